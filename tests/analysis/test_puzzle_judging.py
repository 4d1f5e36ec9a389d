"""Verdicts, reasons and play-outs, checked against a plain search of the engine's own moves."""

import re
from functools import cache
from random import Random

import pytest

from bot.analysis.puzzles.builder import PUZZLE_GAMES
from bot.analysis.puzzles.hints import puzzle_hint
from bot.analysis.puzzles.judging import judge
from bot.engine.cards import Card
from bot.engine.errors import IllegalMove
from bot.engine.layouts import Layout, parse_start
from bot.engine.moves import COLUMNS, HOME, WASTE, Move
from bot.engine.position import Position
from bot.engine.records import parse_record
from bot.engine.rules import rules_for
from bot.engine.shortcuts import automatic_moves, safe_move
from tests.analysis.claims import NAME, head_of, spots_named
from tests.analysis.open_endgames import built_puzzles, can_win, pile_of, reachable_views
from tests.games import OPEN_RECORD

both_games = pytest.mark.parametrize("game", PUZZLE_GAMES)
STUCK = re.compile(r"(\S+) would be stuck under (\S+) in (?:column (\d)|the waste)\.")
FOLLOW_UP = re.compile(
    rf"(?:It lets {NAME} (go home|move onto \S+|move to an empty column) next"
    rf"|It empties a column, which makes room for {NAME}"
    rf"|It uncovers {NAME}, which can then go home)\."
)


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
def test_every_reading_of_the_move_that_a_hint_names_next_keeps_the_win(game):
    named = 0
    for position in {position for position, _, _ in judged_moves(game)}:
        move, reason = puzzle_hint(position.view)
        if not (promise := FOLLOW_UP.fullmatch(reason)):
            assert not re.search(r"next\.|room", reason)
            continue
        name, how = promise[1] or promise[3] or promise[4], promise[2] or ""
        onto = "home" if how == "go home" or promise[4] else how.removeprefix("move onto ")
        after = position.play(move)
        for each in (after, after.play_all(automatic_moves(after))):
            for following in each.view.legal_moves():
                is_the_card = head_of(each.view, following) in spots_named(each.view, name)
                lands = "home" if following.target == HOME else each.view.top(following.target)
                if is_the_card and (str(lands) == onto if lands else " " in onto or not onto):
                    named += 1
                    assert can_win(each.play(following)), reason
    assert named >= 10


@pytest.mark.parametrize(
    ("layout", "reason"),
    [
        (
            "9D KD / TD 8D KH QS JH / QC / 7D KH KC TH / JH 9H TH / 8H QH KS QH / JD JD KD"
            " | JS QD 8H 9H QD",
            "It empties a column, which makes room for K♦ (column 7).",
        ),
        (
            "JH 9H QC TC / KS 7C QD TS / 8H TH JS KH / 9C QC QD KS / 7S JC JC 8S 8C / KD 7C KD 9C"
            " / KC KH 9S QS QS | 8C QH 6C QH KC JS TS TC",
            "It lets Q♦ (column 2) move onto K♠ next.",
        ),
    ],
)
def test_a_hint_names_the_twin_and_the_target_of_the_next_move(layout, reason):
    assert puzzle_hint(parse_start(layout).view(rules_for("alternations"))).reason == reason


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
