import pickle
from random import Random

import pytest

from bot.analysis.review import Review, review
from bot.analysis.search import Finding, Verdict, search
from bot.analysis.solver import solve
from bot.engine.decks import shuffled_deck
from bot.engine.moves import DRAW
from bot.engine.records import Record
from bot.engine.rules import rules_for
from tests.analysis.deals import drafted

AMPLE = 20
LATE = 140
INTERCHANGE = rules_for("interchange")


def thrown_away(record, played):
    """The solution for `played` moves, and then nothing but draws."""
    game = record._replace(moves=record.moves[:played])
    return game._replace(moves=game.moves + (DRAW,) * len(game.end.view.stock))


def position_at(record, played):
    return record.start.play_all(record.moves[:played])


@pytest.mark.parametrize("knows_solution", [True, False])
def test_the_move_that_lost_the_game_is_found(knows_solution):
    deal = drafted(INTERCHANGE)
    game = thrown_away(deal, LATE)
    result = at, line, after, lost_from = review(game, deal.moves if knows_solution else (), AMPLE)
    assert LATE <= at < len(game.moves)
    assert position_at(game, at).play_all(line).view.is_won
    assert line[0] != game.moves[at]
    assert after is solve(position_at(game, at + 1), AMPLE).verdict is Verdict.LOST
    assert lost_from == at + 1
    assert pickle.loads(pickle.dumps(result)) == result


@pytest.mark.parametrize("game", ["alternations", "interchange", "unlimited"])
def test_a_won_game_has_no_mistake(game):
    record = drafted(rules_for(game))
    assert review(record, record.moves, AMPLE) == Review(len(record.moves), (), Verdict.WON, None)


@pytest.mark.parametrize("game", ["alternations", "unlimited"])
def test_a_game_given_up_while_winnable_gets_the_rest_of_the_win(game):
    deal = drafted(rules_for(game))
    resigned = deal._replace(moves=deal.moves[:LATE])
    at, line, after, lost_from = review(resigned, (), AMPLE)
    assert (at, after, lost_from) == (LATE, Verdict.WON, None)
    assert resigned.end.play_all(line).view.is_won


def test_with_no_time_the_known_solution_still_gives_a_win_but_no_proof():
    deal = drafted(rules_for("alternations"))
    game = thrown_away(deal, LATE)
    at, line, after, lost_from = review(game, deal.moves, 0)
    assert at >= LATE
    assert position_at(game, at).play_all(line).view.is_won
    assert line[0] != game.moves[at]
    assert (after, lost_from) == (Verdict.UNKNOWN, None)


def test_a_deal_proved_lost_is_told_apart_from_one_with_no_win_found():
    record = Record(INTERCHANGE, shuffled_deck(Random(1000)), (DRAW,) * 5)
    assert review(record, (), AMPLE) == Review(None, (), Verdict.LOST, 0)
    assert review(record, (), 0) == Review(None, (), Verdict.UNKNOWN, None)


def test_a_review_that_runs_out_of_memory_claims_nothing_and_does_not_search_again(monkeypatch):
    searched = []

    def noted(board, *limits):
        searched.append(board.key())
        return search(board, *limits)

    monkeypatch.setattr("bot.analysis.review._SEARCH_MEGABYTES", 0.02)
    monkeypatch.setattr("bot.analysis.review.search", noted)
    record = Record(rules_for("alternations"), shuffled_deck(Random(0)), (DRAW,) * 3)
    assert review(record, (), AMPLE) == Review(None, (), Verdict.UNKNOWN, None)
    assert len(searched) == len(set(searched)) == 4


def test_a_late_loss_is_proved_though_the_positions_before_it_are_too_hard(monkeypatch):
    game = Record(INTERCHANGE, shuffled_deck(Random(1000)), (DRAW,) * 40)
    left_at_move_30 = len(position_at(game, 30).view.stock)

    def hard_until_move_30(board, *limits):
        is_hard = len(board.stock) > left_at_move_30
        return Finding(Verdict.UNKNOWN) if is_hard else search(board, *limits)

    monkeypatch.setattr("bot.analysis.review.search", hard_until_move_30)
    assert review(game, (), AMPLE) == Review(None, (), Verdict.UNKNOWN, 30)
