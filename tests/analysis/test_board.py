"""The board, its pruning rules and the safe moves, against plain exhaustive search."""

import pytest

from bot.analysis.action_moves import moves_for
from bot.analysis.board import DRAW_ACTION, SearchState
from bot.engine.rules import ALL_RULES
from bot.engine.shortcuts import home_moves, is_safe_home
from tests.analysis.endgames import high_endgames, low_endgames, sorted_columns
from tests.games import random_record, table

every_rule_set = pytest.mark.parametrize("rules", ALL_RULES, ids=lambda rules: rules.key)


def endgames(rules):
    return [*high_endgames(rules), *low_endgames(rules)]


def contents(board):
    """All that a board holds, whichever column is which."""
    piles = board.columns, board.loose, board.places, board.homeless
    whole = board.spaces, board.waste, board.stock, board.foundations
    return (*(tuple(sorted(pile)) for pile in piles), *whole)


def boards_reached(start):
    reached, pending = {}, [start]
    while pending:
        board = pending.pop()
        if board.key() not in reached:
            reached[board.key()] = board
            pending += map(board.after, board.actions() + [DRAW_ACTION] * bool(board.stock))
    return reached.values()


@every_rule_set
def test_actions_reach_exactly_the_boards_that_moves_reach(rules):
    for game in endgames(rules):
        by_moves = {contents(SearchState.all_seeing(position)) for position in game.positions}
        by_actions = set(map(contents, boards_reached(SearchState.all_seeing(game.start))))
        assert by_actions == by_moves


@every_rule_set
def test_positions_with_one_board_are_all_winnable_or_all_lost(rules):
    for game in endgames(rules):
        won = {contents(SearchState.all_seeing(position)) for position in game.winnable}
        lost = {contents(SearchState.all_seeing(each)) for each in game.positions - game.winnable}
        assert won.isdisjoint(lost)


@every_rule_set
def test_a_safe_move_home_never_costs_the_win(rules):
    safe = 0
    for game in endgames(rules):
        for position in game.winnable:
            for move, card in home_moves(position.view).items():
                if is_safe_home(position.view, card):
                    safe += 1
                    assert sorted_columns(position.play(move)) in game.winnable
    assert safe > 100


def test_the_endgames_hold_unsafe_moves_home_that_do_cost_the_win():
    assert any(
        sorted_columns(position.play(move)) not in game.winnable
        for rules in ALL_RULES
        for game in endgames(rules)
        for position in game.winnable
        for move in home_moves(position.view)
    )


@every_rule_set
def test_a_forced_choice_keeps_the_win(rules):
    for game in endgames(rules):
        for position in game.winnable:
            board = SearchState.all_seeing(position)
            if board.choices() != board.actions():
                after = position.play_all(moves_for(position, board.choices()))
                assert sorted_columns(after) in game.winnable


@pytest.mark.parametrize("seed", range(60))
def test_every_action_can_be_carried_out_by_legal_moves(seed):
    position = random_record(seed).end
    board = SearchState.all_seeing(position)
    for action in board.actions():
        after = position.play_all(moves_for(position, [action]))
        assert contents(SearchState.all_seeing(after)) == contents(board.after(action))


def test_a_face_down_card_is_not_part_of_the_sequence_that_it_would_fit():
    board = SearchState.all_seeing(table("KD [TS] 9H"))
    assert not board.loose
