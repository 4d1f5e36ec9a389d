"""A label means one move: whatever the bot calls a move can be typed back, in every language."""

from functools import cache

import pytest

from bot.chat.markup import sentence, spoken
from bot.chat.options.suggestions import suggested_moves
from bot.engine.cards import FACES, Card
from bot.engine.errors import Refusal
from bot.engine.moves import DRAW, Move
from bot.engine.notation import read_moves, resolve, unplayed
from bot.engine.ordering import neutral_order
from bot.engine.records import parse_record
from bot.engine.wording import describe, label, route
from bot.language import speaking
from bot.language.catalogue import ENGLISH, LANGUAGES
from harness.deals import conformance_games, record_of
from tests.games import DATA, table

TWINS = parse_record((DATA / "twin-eights.txt").read_text()).end.view


@cache
def every_move():
    """The legal moves of the conformance games, but none that repeats an earlier one's twins."""
    cases = {}
    for record in map(record_of, conformance_games()):
        for view in (step.before.view for step in record.steps()):
            sequences, tops = (
                [view.sequence(pile) for pile in range(8)],
                list(map(view.top, range(7))),
            )
            for move in view.legal_moves():
                cards, onto = view.lifted(move), tops[move.target : move.target + 1]
                twins = [
                    (pile, cards[0] == sequence[-1])
                    for pile, sequence in enumerate(sequences)
                    if cards and cards[0] in sequence
                ]
                alike = sum([top] == onto for top in tops)
                turns_over = move == DRAW and not view.stock
                cases[move, turns_over, onto == [None], alike, *twins] = view, move
    return list(cases.values())


@cache
def one_move_of_each_form():
    """Moves whose wordings differ by more than their cards and column numbers."""
    forms = {}
    with speaking(ENGLISH):
        for view, move in every_move():
            words = f"{label(view, move)} {describe(view, move)} {route(move)}"
            form = "".join(char for char in words if char.islower() or char == "(")
            forms[form, len(view.lifted(move))] = view, move
    return list(forms.values())


def meaning(view, text):
    try:
        return [resolve(view, typed) for typed in read_moves(text)]
    except Refusal as error:
        return f"{text!r} is refused: {error}"


def wordings(view, move):
    phrase = describe(view, move)
    suggestion, _ = suggested_moves(view, [] if move == DRAW else [move], "")[0]
    written = [label(view, move), phrase, route(move), suggestion]
    written += [f"💡 **{sentence(phrase)}**", f"**{phrase}** ({route(move)})", f"{move} ({phrase})"]
    return [*written, *map(spoken, written)]


def test_the_label_and_the_phrase_of_every_legal_move_mean_that_move():
    for view, move in every_move():
        for text in (label(view, move), describe(view, move)):
            assert meaning(view, text) == [move], text


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_wording_of_a_move_means_that_move(language):
    assert len(one_move_of_each_form()) > 50
    with speaking(language):
        for view, move in one_move_of_each_form():
            for text in wordings(view, move):
                assert meaning(view, text) == [move], text


@pytest.mark.parametrize("language", LANGUAGES)
def test_english_wordings_are_read_in_every_language(language):
    for view, move in one_move_of_each_form()[::3]:
        texts = wordings(view, move)
        with speaking(language):
            for text in texts:
                assert meaning(view, text) == [move], text


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_card_is_read_by_its_spoken_name_and_its_code(language):
    with speaking(language):
        for card in FACES:
            for name in (card.spoken, card.spoken.upper(), str(card), card.code.lower()):
                assert Card.parse(name) == card
                assert (
                    read_moves(f"{name} f")[0].source == read_moves(f"3 {name}")[0].target == card
                )


@pytest.mark.parametrize("language", LANGUAGES)
def test_labels_may_follow_one_another_with_only_spaces_between(language):
    moves = TWINS.legal_moves()
    with speaking(language):
        for word in (label, describe):
            texts = [word(TWINS, move) for move in moves]
            assert meaning(TWINS, " ".join(texts)) == moves
            assert unplayed(" ".join(texts), 5) == " ".join(texts[5:])


def test_a_twin_is_told_apart_from_a_move_that_has_no_button():
    first, sixth = Move.from_code("15"), Move.from_code("65")
    assert first not in neutral_order(TWINS)[:8]
    assert (label(TWINS, first), label(TWINS, sixth)) == ("8♥ (1) → 9♣", "8♥ (6) → 9♣")
    assert describe(TWINS, sixth) == "8♥ (column 6) and 3 more onto 9♣"
    assert "could be 15 (column 1 to column 5) or 65" in meaning(TWINS, "8♥ → 9♣")


def test_a_pile_is_named_only_where_it_is_needed():
    view = table("2C AS", "9H", "TS", "TS", "KD 9H 2D", waste="AS").view
    labels = {str(move): label(view, move) for move in view.legal_moves()}
    assert [labels[code] for code in ("wf", "1f", "23", "56x1", "57x1")] == [
        "A♠ (waste) → home",
        "A♠ (1) → home",
        "9♥ → 10♠ (3)",
        "2♦ → empty",
        "2♦ → empty (7)",
    ]


def test_moves_are_ordered_by_kind_and_then_as_they_lie_on_the_table():
    view = table("KD 2H AS", "[5C] 9H 8S", "9D", "KC TS", "AD", home=(0, 0, 0, 0, 1, 0, 0, 0)).view
    assert " ".join(map(str, neutral_order(view))) == ("1f 5f 24 34 16x2 26x2 46x1 16x1 23 26x1")


@pytest.mark.parametrize(
    ("typed", "values"),
    [
        ("8h9", ["65", "15"]),
        ("8♥ (6) → 9", ["65"]),
        ("8 of hearts and 4 more on", ["15"]),
        ("10 of dia", ["54x2"]),
        ("column 6 to", ["65"]),
        ("dr", ["d"]),
        ("d d", ["d d"]),
        ("zebra", []),
    ],
)
def test_suggestions_follow_whichever_wording_is_being_typed(typed, values):
    assert [value for _, value in suggested_moves(TWINS, neutral_order(TWINS), typed)] == values
