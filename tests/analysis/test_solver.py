import pickle
import tracemalloc
from random import Random

import pytest

from bot.analysis import search
from bot.analysis.blockage import stuck_cards
from bot.analysis.board import SearchState
from bot.analysis.search import Verdict
from bot.analysis.solver import Solution, solve
from bot.engine.decks import parse_cards, shuffled_deck
from bot.engine.moves import DRAW
from bot.engine.position import Position
from bot.engine.rules import ALL_RULES, rules_for
from tests.analysis.deals import drafted
from tests.analysis.endgames import SPARE_ACE, high_endgames
from tests.games import finished_record, table

AMPLE = 60
every_rule_set = pytest.mark.parametrize("rules", ALL_RULES, ids=lambda rules: rules.key)


def stuck_besides_walls(board):
    return stuck_cards(board) - {SPARE_ACE}


@every_rule_set
def test_verdicts_agree_with_exhaustive_search(rules, monkeypatch):
    monkeypatch.setattr(search, "stuck_cards", stuck_besides_walls)
    verdicts = set()
    for game in high_endgames(rules):
        for position in {
            SearchState.all_seeing(each).key(): each for each in game.positions
        }.values():
            verdict, moves = solve(position, AMPLE)
            assert verdict is (Verdict.WON if position in game.winnable else Verdict.LOST)
            assert position.play_all(moves).view.is_won == (verdict is Verdict.WON)
            verdicts.add(verdict)
    assert verdicts == {Verdict.WON, Verdict.LOST}


@every_rule_set
def test_no_card_is_called_stuck_in_a_winnable_position(rules):
    for game in high_endgames(rules):
        assert not any(stuck_besides_walls(SearchState.all_seeing(each)) for each in game.winnable)
    assert not any(
        stuck_cards(SearchState.all_seeing(step.before)) for step in drafted(rules).steps()
    )


def test_a_card_on_all_that_could_free_it_is_stuck():
    home = (10, 10, *[13] * 6)
    stuck = table("JC [KC] JC [KC] QC", "QC", home=home, rules=rules_for("interchange"))
    assert stuck_cards(SearchState.all_seeing(stuck)) == set(parse_cards("JC QC KC"))


@pytest.mark.parametrize("game", ["alternations", "interchange", "unlimited"])
def test_a_built_deal_is_solved(game):
    start = drafted(rules_for(game)).start
    solution = solve(start, AMPLE)
    assert start.play_all(solution.moves).view.is_won
    assert pickle.loads(pickle.dumps(solution)) == solution


def test_a_line_with_redeals_does_not_go_round_the_stock_for_every_card():
    assert solve(drafted(rules_for("unlimited")).start, AMPLE).moves.count(DRAW) < 6 * 55


def test_a_won_game_needs_no_moves():
    assert solve(finished_record().end, 0) == Solution(Verdict.WON, ())


def test_running_out_of_time_is_not_a_loss():
    assert solve(drafted(rules_for("alternations")).start, 0) == Solution(Verdict.UNKNOWN, ())


def test_running_out_of_memory_is_not_a_loss(monkeypatch):
    monkeypatch.setattr(search, "BOARD_LIMIT", 50)
    start = Position.deal(rules_for("alternations"), shuffled_deck(Random(0)))
    assert solve(start, AMPLE) == Solution(Verdict.UNKNOWN, ())


@pytest.mark.parametrize(("game", "seed"), [("alternations", 0), ("unlimited", 4)])
def test_a_search_keeps_to_about_the_memory_that_it_is_given(game, seed):
    start = SearchState.all_seeing(Position.deal(rules_for(game), shuffled_deck(Random(seed))))
    tracemalloc.start()
    try:
        assert search.search(start, AMPLE, megabytes=1).verdict is Verdict.UNKNOWN
        assert 0.5e6 < tracemalloc.get_traced_memory()[1] < 1.3e6
    finally:
        tracemalloc.stop()
