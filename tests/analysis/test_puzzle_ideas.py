"""Ideas, reasons, purposes and dead ends, checked against a plain search of the engine's moves."""

import re
from functools import cache

import pytest

from bot.analysis.puzzles.builder import PUZZLE_GAMES
from bot.analysis.puzzles.dead_ends import dead_end
from bot.analysis.puzzles.explanations import explain_slip, purposes
from bot.analysis.puzzles.ideas import Idea, idea_of, main_idea, turns_of
from bot.analysis.puzzles.judging import hand_moves
from bot.analysis.puzzles.par import shortest_solution
from bot.analysis.puzzles.tree import Tree
from bot.engine.cards import Card
from bot.engine.layouts import parse_start
from bot.engine.moves import HOME, WASTE, Move
from bot.engine.ordering import neutral_order
from bot.engine.position import Position
from bot.engine.rules import rules_for
from tests.analysis.claims import NAME, head_of, is_true_cause, slips_of, spots_named
from tests.analysis.open_endgames import built_puzzles, can_win, pile_of, reachable_views

both_games = pytest.mark.parametrize("game", PUZZLE_GAMES)
# Built puzzles in which one suit has barely begun.
LATE_SUIT = {
    "alternations": "KH KS 4C / QC JH JS 8C / 6C JC QD / 2C TC 9C QC / KD 9C TS 8C / 7C TC 5C KC"
    " / JC 6C QS 3C | KS QH 4C 3C 7C KC 5C",
    "interchange": "QD QS 4D 2D / QS TD KH 3D / JD 7D KC 5D / JD 6D 8D KS / 6D QC TD 4D"
    " / KC JC 9D 8D / QD 3D AD KD | 5D QC KS 9D 7D KD",
}


@cache
def solved(game):
    late_suit = Position.deal(rules_for(game), parse_start(LATE_SUIT[game]))
    starts = [*built_puzzles(game), late_suit]
    return [(each, shortest_solution(Tree(), each.view)) for each in starts]


def turns(start, solution):
    """Each position at which a move is made by hand, with the rest of the solution."""
    played = 0
    for turn in hand_moves(start.view, solution):
        yield start.play_all(solution[:played]), solution[played:]
        played += len(turn)


def slips_in(position):
    return [move for move in neutral_order(position.view) if not can_win(position.play(move))]


def every_slip(game):
    for start, solution in solved(game):
        for position, _ in turns(start, solution):
            yield from ((position, slip) for slip in slips_in(position))


@both_games
def test_every_reason_purpose_and_dead_end_is_true(game):
    """One test, since its three parts share the plain search's answers."""
    slips = list(every_slip(game))
    assert len(slips) >= 20
    for position, slip in slips:
        check_reason(position, slip)
        check_dead_end(position, slip)
    for start, solution in solved(game):
        found = purposes(start.view, solution)
        for (position, rest), purpose in zip(turns(start, solution), found, strict=True):
            assert bool(purpose.text) == bool(slips_in(position))
            check_marks(position, purpose)
            assert not purpose.text or is_true_purpose(position, rest, purpose.text), purpose


def check_reason(position, slip):
    reason = explain_slip(position.view, slip)
    cause = reason.text.split(". ")[1]
    assert cause.startswith(str(position.view.lifted(slip)[0]))
    assert is_true_cause(position, cause), cause
    assert reason.cards
    check_marks(position, reason)


def check_marks(position, explanation):
    for card, pile, row in explanation.cards:
        assert pile_of(position.view, pile)[row] == card
        assert str(card) in explanation.text


def check_dead_end(position, slip):
    steps, ((card, pile, row), cover) = dead_end(position.view, slip)
    assert steps[0][0] == slip
    end = position.play_all(move for step in steps for move in step)
    assert end.view.home == max(view.home for view in reachable_views(position.play(slip)))
    for view in reachable_views(end):
        assert pile_of(view, pile)[row] == card
        assert cover in pile_of(view, pile)[row + 1 :]


def is_true_purpose(position, rest, text):
    view, move = position.view, rest[0]
    source, row = head_of(view, move)
    if dug := re.search(r"(?:dig out|digs towards) (\S+?)[.,]", text):
        assert Card.parse(dug[1]) in pile_of(view, source)[:row]
    if found := re.fullmatch(rf"It digs towards \S+, while {NAME} has to wait\.", text):
        return bool(slips_of(position, found[1]))
    if found := re.fullmatch(rf"It takes (this place|the empty column) ahead of {NAME}, .*", text):
        assert bool(view.columns[move.target]) == (found[1] == "this place")
        return any(slip.target != HOME for slip in slips_of(position, found[2]))
    if text.startswith("This twin goes first"):
        assert dug or (row == 0 and text.endswith(f"to empty column {source + 1}."))
        rivals = slips_of(position, str(view.lifted(move)[0]))
        return any(slip.source != source for slip in rivals)
    if found := re.fullmatch(rf"It only borrows the empty column: .* again for {NAME}\.", text):
        heirs = spots_named(view, found[1]).intersection(later_fillers(position, rest))
        return not view.columns[move.target] and bool(heirs)
    return is_true_cause(position, text)


def later_fillers(position, moves):
    """The spots of cards that fill an empty column once the first move's could leave theirs."""
    is_back, position, lent = False, position.play(moves[0]), moves[0].target
    for move in moves[1:]:
        view = position.view
        away = [each for each in view.moves_from(lent) if not each.count]
        is_back = is_back or not view.columns[lent] or (lent, 0) in [head_of(view, m) for m in away]
        if is_back and move.target < WASTE and not view.columns[move.target]:
            yield head_of(view, move)
        position = position.play(move)


EXAMPLES = [
    (
        "interchange",
        "JH JD / - / KD QH 9D / - / QS KS QD / KS KC QC / KC QD | 8D KD JD KH JC TD TD 9D",
        "3f",
        Idea.TWIN,
        "9♦ (column 3) has to wait: 9♦ (waste) must go home first.",
    ),
    (
        "interchange",
        "JH JD / - / KD QH 9D / - / QS KS QD / KS KC QC / KC QD | 8D KD JD KH JC TD",
        "1f",
        Idea.WAIT,
        "J♦ (column 1) has to wait: 10♦ needs it to land on.",
    ),
    (
        "alternations",
        "KH JC KS TS / 9C JC 8S QS / KD 8C KH KS QH / JS TD QC KC / JS QC QS JD / 9C TC QD"
        " / KC JH TC 9S |",
        "15",
        Idea.PLACE,
        "10♠ has to wait: 10♣ (column 6) needs the place on J♦.",
    ),
    (
        "alternations",
        "KD QS TC / - / QS KS QD JC / KH 9C JS / KC / KS / QH KD QC 9S | 8S JD 6S 7S JS 8C TS TS",
        "72x1",
        Idea.SPACE,
        "9♠ has to wait: 10♠ needs the empty column.",
    ),
    (
        "alternations",
        "KH / TD QD / KS TH / KH 9D JD KC / JS 9H 7D JH TS / - / 9S QH KS | QC QS QS QH 8D KD",
        "w6",
        Idea.BORROW,
        "K♦ has to wait: J♥ must borrow the empty column, and give it back.",
    ),
]


@pytest.mark.parametrize(("game", "layout", "code", "idea", "cause"), EXAMPLES)
def test_a_slip_is_put_down_to_what_it_takes_from_the_win(game, layout, code, idea, cause):
    view, slip = parse_start(layout).view(rules_for(game)), Move.from_code(code)
    first, *_ = turns_of(view, shortest_solution(Tree(), view))
    assert [idea_of(clash) for clash in first.clashes if clash.slip == slip] == [idea]
    assert explain_slip(view, slip).text.endswith(cause)


@both_games
def test_the_main_idea_is_the_one_that_most_slips_miss_with_twins_counting_half(game):
    for start, solution in solved(game):
        missed = [idea_of(each) for turn in turns_of(start.view, solution) for each in turn.clashes]
        weights = {idea: missed.count(idea) * (1 if idea is Idea.TWIN else 2) for idea in Idea}
        assert weights[main_idea(start.view, solution)] == max(weights.values())


def test_a_king_that_stays_in_its_column_while_another_leaves_is_not_said_to_borrow_it():
    layout = (
        "KH QC JH / KD / QH / QD QD 9H KC QH / - / JD JC KH JD / 7H 8H JH TH | TH TD KS TD 9H KD"
    )
    start = Position.deal(rules_for("alternations"), parse_start(layout))
    solution = shortest_solution(Tree(), start.view)
    purpose = purposes(start.view, solution)[0].text
    assert is_true_purpose(start, solution, purpose), purpose


@pytest.mark.parametrize("explain", [explain_slip, dead_end])
def test_a_move_that_keeps_the_win_is_not_explained_as_a_slip(explain):
    start, solution = solved("interchange")[0]
    with pytest.raises(ValueError, match="no slip"):
        explain(start.view, solution[0])
