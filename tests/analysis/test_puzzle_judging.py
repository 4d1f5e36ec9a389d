"""Verdicts, reasons and play-outs, checked against a plain search of the engine's own moves."""

import re
from functools import cache
from random import Random

import pytest

from bot.analysis.puzzles import PUZZLE_GAMES, judge, puzzle_hint
from bot.engine.cards import Card
from bot.engine.errors import IllegalMove
from bot.engine.layouts import Layout
from bot.engine.moves import COLUMNS, HOME, WASTE, Move
from bot.engine.position import Position
from bot.engine.records import parse_record
from bot.engine.rules import rules_for
from bot.engine.shortcuts import automatic_moves, safe_move
from tests.analysis.open_endgames import built_puzzles, can_win, pile_of, reachable_views
from tests.games import OPEN_RECORD

both_games = pytest.mark.parametrize("game", PUZZLE_GAMES)
STUCK = re.compile(r"(\S+) would be stuck under (\S+) in (?:column (\d)|the waste)\.")


@cache
def judged_moves(game):
    """Positions that can be won, each with a legal move and its judgement."""
    rng = Random(0)
    return [
        (position, move, judge(position.view, move))
        for start in built_puzzles(game)
        for position in _walk(start, rng)
        for move in position.view.legal_moves()
    ]


def _walk(position, rng):
    """The positions of an attempt that makes no slip, and mostly follows hints."""
    while not position.view.is_won:
        yield position
        moves = [move for move in position.view.legal_moves() if can_win(position.play(move))]
        move = rng.choice(moves) if rng.random() < 0.3 else puzzle_hint(position.view).move
        position = position.play_all([move, *judge(position.view, move).follow])


@both_games
def test_a_move_is_a_slip_exactly_if_no_series_of_moves_wins_after_it(game):
    verdicts = [
        (judgement.slip, not can_win(position.play(move)))
        for position, move, judgement in judged_moves(game)
    ]
    assert set(verdicts) == {(True, True), (False, False)}
    assert verdicts.count((True, True)) >= 10


@both_games
def test_the_reason_for_a_slip_is_true_in_every_position_that_can_follow(game):
    named = 0
    for position, move, (slip, reason, follow) in judged_moves(game):
        if not slip:
            continue
        assert follow == ()
        after = position.play(move)
        views = reachable_views(after)
        if stuck := STUCK.fullmatch(reason):
            named += 1
            card, cover = Card.parse(stuck[1]), Card.parse(stuck[2])
            pile = int(stuck[3]) - 1 if stuck[3] else WASTE
            for view in views:
                cards = pile_of(view, pile)
                assert cover in cards[cards.index(card) + 1 :]
        else:
            assert int(re.search(r"\d+", reason)[0]) == 104 - max(view.home for view in views)
    assert named >= 10


@both_games
def test_the_bot_plays_only_safe_moves_or_a_whole_ending_in_which_nothing_obvious_loses(game):
    endings = 0
    for position, move, (slip, _, follow) in judged_moves(game):
        if slip:
            continue
        position = position.play(move)
        assert not safe_move(position.play_all(follow).view)
        ends = position.play_all(follow).view.is_won
        for played in follow:
            view = position.view
            if played != safe_move(view):
                assert ends
                endings += 1
                legal = view.legal_moves()
                # A card that can go home is what anyone would play; else anything might be.
                obvious = [each for each in legal if each.target == HOME] or legal
                if played.target == HOME or not a_sequence_holds_a_card_for_home(view):
                    assert all(can_win(position.play(each)) for each in obvious)
            position = position.play(played)
    assert endings >= 10


def a_sequence_holds_a_card_for_home(view):
    return any(view.goes_home(card) for column in range(COLUMNS) for card in view.sequence(column))


@both_games
def test_following_hints_wins_from_any_position_that_can_be_won(game):
    for position in built_puzzles(game):
        seen = set()
        while move := puzzle_hint(position.view).move:
            position = position.play(move)
            assert position not in seen
            seen.add(position)
        assert position.view.is_won


@both_games
def test_a_hint_names_only_moves_that_keep_the_win(game):
    named = 0
    for position in {position for position, _, _ in judged_moves(game)}:
        move, reason = puzzle_hint(position.view)
        if not (promise := re.fullmatch(r"It lets (\S+) (go home|move) next\.", reason)):
            continue
        after = position.play(move)
        for each in (after, after.play_all(automatic_moves(after))):
            for next_move in each.view.legal_moves():
                is_the_card = str(each.view.lifted(next_move)[0]) == promise[1]
                if is_the_card and (next_move.target == HOME) == (promise[2] == "go home"):
                    named += 1
                    assert can_win(each.play(next_move)), reason
    assert named >= 10


@both_games
def test_a_lost_position_gets_no_hint(game):
    for position, move, judgement in judged_moves(game):
        if judgement.slip:
            advice = puzzle_hint(position.play(move).view)
            assert advice == (None, "No series of moves wins from here.")


def test_a_position_too_large_to_settle_still_gets_a_hint(monkeypatch):
    monkeypatch.setattr("bot.analysis.puzzles.hints.STATE_LIMIT", 2)
    view = parse_record(OPEN_RECORD).start.view
    assert view.allows(puzzle_hint(view).move)


@pytest.mark.parametrize("game", ["alternations", "unlimited"])
def test_hints_win_a_position_with_every_card_out(game):
    cards = [Card.of(rank, suit) for rank in range(13, 0, -1) for suit in (0, 1, 2, 3) * 2]
    layout = Layout(tuple(tuple(cards[column::8]) for column in range(7)), tuple(cards[7::8]))
    position = Position.deal(rules_for(game), layout)
    while move := puzzle_hint(position.view).move:
        position = position.play(move)
    assert position.view.is_won


def test_an_illegal_move_is_refused_and_not_judged():
    with pytest.raises(IllegalMove):
        judge(parse_record(OPEN_RECORD).start.view, Move.from_code("1f"))
