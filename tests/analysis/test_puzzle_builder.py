import pickle
from functools import cache
from random import Random

import pytest

from bot.analysis.difficulty import GRADES, Difficulty
from bot.analysis.puzzles.builder import PUZZLE_GAMES, TARGETS, build_puzzle
from bot.analysis.puzzles.first_rating import first_rating
from bot.analysis.puzzles.judging import hand_moves, judge
from bot.engine.layouts import impossible_card
from bot.engine.ordering import neutral_order
from bot.engine.position import Position
from bot.engine.records import Record, format_record, parse_record
from bot.engine.rules import rules_for
from bot.engine.shortcuts import safe_move
from bot.services.deals.starters import starter_set
from harness.deals import quick_puzzle

KINDS = [("alternations", Difficulty.MEDIUM), *(("interchange", grade) for grade in GRADES)]
each_kind = pytest.mark.parametrize(("game", "grade"), KINDS)


@cache
def built(game, grade):
    # Any seed gives a puzzle, but most take several times as long as these.
    seed = f"build {rules_for(game).key} {grade} {1 if grade is Difficulty.BEGINNER else 12}"
    return build_puzzle(rules_for(game), grade, Random(seed))


def play_by_hand(rules, puzzle):
    """Press the solution's moves as a player would. Returns the views at which a press is due."""
    position, played, views = Position.deal(rules, puzzle.layout), [], []
    while not position.view.is_won:
        views.append(position.view)
        move = puzzle.solution[len(played)]
        slip, _, follow = judge(position.view, move)
        assert not slip
        position = position.play_all([move, *follow])
        played += [move, *follow]
    assert tuple(played) == puzzle.solution
    return views


@each_kind
def test_a_puzzle_is_a_possible_position_whose_solution_sends_every_card_home(game, grade):
    layout, solution, _ = puzzle = built(game, grade)
    record = Record(rules_for(game), layout, solution)
    assert 30 <= len(layout.cards) <= 40
    assert not impossible_card(layout)
    assert not safe_move(record.start.view)
    assert parse_record(format_record(record)).end.view.home == 104
    assert pickle.loads(pickle.dumps(puzzle)) == puzzle


@each_kind
def test_the_solution_takes_par_presses_and_passes_enough_decisions(game, grade):
    puzzle, target = built(game, grade), TARGETS[grade]
    views = play_by_hand(rules_for(game), puzzle)
    assert target.par[0] <= len(views) == puzzle.par <= target.par[1]
    assert len(hand_moves(views[0], puzzle.solution)) == puzzle.par
    risky = [view for view in views if any(judge(view, move).slip for move in neutral_order(view))]
    assert len(risky) >= target.decisions[0]
    assert len(risky) > puzzle.par / 2


@pytest.mark.parametrize("game", PUZZLE_GAMES)
def test_a_beginners_puzzle_has_few_cards_few_moves_and_one_decision(game):
    rules = rules_for(game)
    shipped = [each.built for each in starter_set() if each[:2] == (rules, Difficulty.BEGINNER)]
    assert shipped
    for puzzle in (built(game, Difficulty.BEGINNER), *shipped):
        views = play_by_hand(rules, puzzle)
        assert len(puzzle.layout.cards) <= 20
        assert len(views) == puzzle.par <= 6
        assert not safe_move(views[0])
        slips = [[judge(view, move).slip for move in neutral_order(view)] for view in views]
        assert sum(map(any, slips)) == 1
        assert 800 < first_rating(views[0], puzzle.solution) < 1200


def test_in_some_puzzles_but_not_all_one_suit_has_barely_begun():
    def slowest_suit(game, grade):
        tops = built(game, grade).layout.view(rules_for(game)).foundations
        return min(tops[::2])

    assert {slowest_suit(*kind) <= 4 for kind in KINDS} == {True, False}


def test_no_attempt_is_shorter_than_par():
    puzzle = built("interchange", Difficulty.EASY)
    positions = {Position.deal(rules_for("interchange"), puzzle.layout)}
    for _ in range(puzzle.par - 1):
        positions = {
            position.play_all([move, *judgement.follow])
            for position in positions
            for move in position.view.legal_moves()
            if not (judgement := judge(position.view, move)).slip
        }
        assert positions
        assert not any(position.view.is_won for position in positions)


@pytest.mark.parametrize(
    ("rules", "grade"),
    [
        (rules_for("unlimited"), Difficulty.EASY),
        (rules_for("alternations", "any"), Difficulty.EASY),
        (rules_for("interchange"), Difficulty.SHUFFLED),
    ],
)
def test_other_rules_and_plain_shuffles_have_no_puzzles(rules, grade):
    with pytest.raises(ValueError, match="there are no"):
        build_puzzle(rules, grade, Random(0))


@pytest.mark.parametrize("game", PUZZLE_GAMES)
def test_quick_puzzles_vary_and_open_with_three_slips(game):
    rules, rng = rules_for(game), Random(0)
    puzzles = [quick_puzzle(rules, Difficulty.EASY, rng) for _ in range(3)]
    assert len(set(puzzles)) == 3
    for puzzle in puzzles:
        views = play_by_hand(rules, puzzle)
        assert len(views) == puzzle.par
        assert sum(judge(views[0], move).slip for move in neutral_order(views[0])) >= 3
