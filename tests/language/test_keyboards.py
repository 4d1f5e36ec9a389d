"""Cards, moves and codes as each language's keyboard types them."""

import pytest

from bot.engine.cards import FACES, Card
from bot.engine.errors import IllegalMove, Unreadable
from bot.engine.moves import HOME
from bot.engine.notation import Shortcut, read_moves, resolve, unplayed
from bot.language import _, speaking
from bot.language.catalogue import LANGUAGES
from bot.services.deals.dealing import code_in
from tests.games import finished_record, table

CYRILLIC = str.maketrans("ABCEHJKMPSTXY", "АВСЕНЈКМРЅТХУ")
GREEK = str.maketrans("ABEHKMNPTXYZ", "ΑΒΕΗΚΜΝΡΤΧΥΖ")
TABLE = table("AS", "KH", "QS", "JD", "TS", "", "9H", waste="3D", stock="2D 4D")


def meaning(text):
    return " ".join(str(resolve(TABLE.view, typed)) for typed in read_moves(text))


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("alphabet", [CYRILLIC, GREEK], ids=["Cyrillic", "Greek"])
def test_what_looks_like_a_card_or_a_code_is_read_as_that(language, alphabet):
    with speaking(language):
        for card in FACES:
            for written in (str(card), card.code):
                typed = written.translate(alphabet)
                assert Card.parse(typed) == Card.parse(typed.lower()) == card
        assert meaning("Q♠ → K♥, A♠ home, 9H TS, 26X1".translate(alphabet)) == "32 1f 75 26x1"
        for code in ("ABCEHK", "MNPTXY", "2T3Z4S"):
            assert code_in(code.translate(alphabet)) == code
            assert code_in(f"расклад {code.translate(alphabet)}") == code


@pytest.mark.parametrize(
    ("language", "card", "spellings"),
    [
        ("ru", "QH", ["Д♥", "д ♥", "Д червей", "червовая дама", "червонную даму"]),
        ("ru", "QS", ["пиковая дама", "Пиковой даме", "дама пик"]),
        ("ru", "JC", ["В♣", "B♣", "трефовый валет", "крестового валета"]),
        ("ru", "8D", ["бубновая восьмёрка", "бубновая 8"]),
        ("ru", "AS", ["Т♠", "т пик", "пиковый туз"]),
        ("ru", "TS", ["T♠", "10♠"]),
        ("en", "TS", ["Т♠"]),
        ("de", "JC", ["B♣", "Kreuz B", "♣B"]),
        ("de", "QH", ["Herz D", "D♥", "Herz-D"]),
        ("fr", "JS", ["V♠", "V de pique"]),
        ("fr", "KH", ["R♥", "R coeur"]),
        ("pt_BR", "QD", ["D♦", "D de ouros"]),
        ("es", "QC", ["D♣"]),
    ],
)
def test_a_language_has_its_own_rank_letters_and_adjectives(language, card, spellings):
    with speaking(language):
        assert [Card.parse(text).code for text in spellings] == [card] * len(spellings)


@pytest.mark.parametrize(
    ("language", "text", "moves"),
    [
        ("ru", "Д♠ на К♥", "32"),
        ("ru", "Д♠ К♥ В♦ Д♠", "32 43"),
        ("ru", "Т♠ в дом", "1f"),
        ("ru", "пиковую даму на червового короля", "32"),
        ("ru", "бубновый валет к пиковой даме", "43"),
        ("ru", "с 3 на 2, 3на 2, 3 к 2, 3 в 2", "32 32 32 32"),
        ("de", "d Pik D auf Herz K d", "d 32 d"),
        ("de", "dd B♦ D♠", "d d 43"),
        ("fr", "d D♠ sur R♥ d V de carreau sur D de pique", "d 32 d 43"),
    ],
)
def test_those_letters_are_read_in_moves_beside_words_that_look_like_them(language, text, moves):
    with speaking(language):
        assert meaning(text) == moves


def test_a_letter_that_could_be_two_ranks_is_refused():
    # Rey or Reina.
    with speaking("es"), pytest.raises(Unreadable, match="R♥"):
        Card.parse("R♥")


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_labels_of_the_shortcuts_are_read_among_moves(language):
    with speaking(language):
        text = f"{_('All home')}, d {_('Keep drawing')} 32 ALL HOME"
        home, drawing = Shortcut.ALL_HOME, Shortcut.KEEP_DRAWING
        assert [each.shortcut for each in read_moves(text)] == [home, None, drawing, None, home]
        assert unplayed(text, 2) == f"{_('Keep drawing')} 32 ALL HOME"


def test_a_shortcut_is_never_taken_for_one_move():
    with pytest.raises(IllegalMove, match="“Keep drawing” stands for several moves"):
        meaning("Keep drawing")


async def test_a_shortcuts_label_plays_what_its_button_plays(arena):
    record = finished_record("alternations")
    before_going_home = next(n for n, move in enumerate(record.moves) if move.target == HOME and n)
    typist, presser = arena.player(), arena.player()
    for player in (typist, presser):
        await player.deal(record)
        await player.type_moves(record.moves[:before_going_home])
    for button in ("home", "draws"):
        game = await presser.game()
        assert (await presser.press_id(f"{button}:{game.id}:{game.version}", presser.last)).buttons
    typist.seat.locale = "ru"
    await typist.command("move", moves="Всё в дом, листать")
    assert (await typist.game()).history.text == (await presser.game()).history.text

    await presser.command("puzzle", difficulty="easy")
    assert "give each by itself" in (await presser.command("move", moves="all home")).text
    assert (await presser.game()).row.moves == 0


async def test_settings_are_named_in_the_players_language_beside_their_options(arena):
    listed = (await arena.player().command("settings", language="ru")).text.splitlines()[1:-1]
    assert "- Автоходы (`autoplay`): **вкл.**" in listed
    assert not [line for line in listed if line.partition("(`")[0].isascii()]
