"""What a review says of its better move."""

import pytest

from bot.analysis.action_moves import action_of, actions_of, winning_moves
from bot.analysis.hindsight import hindsight
from bot.analysis.hints import hint
from bot.analysis.puzzles.par import shortest_solution
from bot.analysis.puzzles.tree import Tree
from bot.engine.layouts import parse_start
from bot.engine.moves import DRAW, WASTE, moves_from_codes
from bot.engine.records import Record
from bot.engine.rules import rules_for
from tests.games import finished_record


@pytest.mark.parametrize(
    ("game", "layout", "played", "achievement"),
    [
        (
            "alternations",
            "KH JC KS TS / 9C JC 8S QS / KD 8C KH KS QH / JS TD QC KC / JS QC QS JD / 9C TC QD"
            " / KC JH TC 9S |",
            "15",
            "It leaves J♦ free for 10♣ (column 6).",
        ),
        (
            "alternations",
            "QH 7H KS KD / KC JS KC 9H / KH 9H / - / JH KD KH QC / 8H JD JH TD / 8H"
            " | QH TH 7H QS 8D 9D QD TH",
            "w4",
            "It leaves the empty column for K♠.",
        ),
    ],
)
def test_it_names_the_card_that_needed_what_was_used_up(game, layout, played, achievement):
    record = Record(rules_for(game), parse_start(layout), moves_from_codes(played))
    win = shortest_solution(Tree(), record.start.view)
    assert hindsight(record, 0, win) == (
        achievement,
        "Every card had been seen, so it could be worked out.",
    )
    assert hindsight(record._replace(moves=()), 0, win).foresight == ""


def test_a_move_could_be_told_if_a_hint_gives_it_and_was_luck_if_a_hint_gives_the_other():
    record, verdicts = finished_record(), set()
    for at in range(0, 60, 4):
        position = record.start.play_all(record.moves[:at])
        win = winning_moves(position, actions_of(position, record.moves[at:]))
        hinted = hint(position.view).move
        others = [move for move in position.view.legal_moves() if move != win[0]]
        played = next(iter(others), None) if hinted == win[0] else hinted
        actions = [move and action_of(position, move) for move in (played, win[0])]
        if None in actions or actions[0] == actions[1]:
            continue
        found = hindsight(record._replace(moves=(*record.moves[:at], played)), at, win)
        verdict = "It could be told" if hinted == win[0] else "That was luck"
        assert found.foresight.startswith(verdict)
        verdicts.add(verdict)
    assert len(verdicts) == 2


def test_a_draw_is_said_to_bring_up_its_card():
    record = finished_record()
    at = record.moves.index(DRAW)
    drawn = record.start.play_all(record.moves[: at + 1]).view.top(WASTE)
    stopped = record._replace(moves=record.moves[:at])
    assert hindsight(stopped, at, record.moves[at:]) == (f"It brings up {drawn}.", "")
