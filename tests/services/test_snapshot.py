"""What the services let a front end see, and what they refuse whoever calls."""

import asyncio
from dataclasses import replace
from types import SimpleNamespace

import pytest

from bot.analysis.puzzles.explanations import Explanation
from bot.analysis.puzzles.judging import Judgement, judge
from bot.engine.errors import Refusal
from bot.engine.moves import DRAW, Move
from bot.engine.notation import read_moves, resolve
from bot.services.calendar import DAY
from bot.services.context import Visitor
from bot.services.errors import NotYet, Stale
from bot.services.league import stats
from bot.services.playing import slips
from bot.services.playing.game import Game
from bot.services.playing.games import REFEREES, Request
from bot.services.playing.history import History
from bot.services.playing.kinds import Action
from bot.services.playing.searches import Searches
from bot.services.playing.snapshot import snapshot_of
from bot.storage import challenges
from bot.storage.games import GameRow
from bot.storage.players import Player
from tests.games import random_record, table, with_hidden_cards_shuffled
from tests.services.solvers import Solver

OWNER = Visitor(1, "Owner")
ROW = GameRow(1, 1, "", None, None, False, 0, 0, "playing", True, 0, 0, None, None, *[""] * 5)


@pytest.fixture
def database_url(sqlite_url):
    return sqlite_url


def game_of(start, moves=(), **columns):
    history = History.load(start, " ".join(map(str, moves)))
    row = replace(ROW, difficulty="easy", **columns)
    return Game(row, history, REFEREES[row.kind], None, secret=False)


async def dealt(services, start):
    return await services.dealer.when_ready(start), await services.players.get(OWNER.id)


@pytest.mark.parametrize("seed", range(20))
def test_hidden_cards_never_change_a_snapshot(seed):
    record, player = random_record(seed, 50), Player(1, "Owner")
    one, other = (
        snapshot_of(game_of(each.start, each.moves, deal_code=code, deck=code), player)
        for each, code in ((record, "ONE"), (with_hidden_cards_shuffled(record, seed), "OTHER"))
    )
    assert one.view.unseen
    assert one == other


async def test_a_snapshot_lists_what_each_kind_of_game_allows_and_hides_its_code(services):
    moving = {Action.MOVE, Action.RESIGN}
    drawing = {*moving, Action.KEEP_DRAWING}
    starts = [
        (lambda: services.games.start(OWNER, Request()), {*drawing, Action.HINT}),
        (lambda: services.dailies.enter(OWNER, "alternations"), drawing),
        (lambda: services.puzzles.next(OWNER, None, None, False), moving),
        (lambda: services.puzzles.run(OWNER, None, False), moving),
    ]
    for start, actions in starts:
        game, player = await dealt(services, start)
        shown = snapshot_of(game, player)
        assert (shown.actions - {Action.ALL_HOME}, shown.code) == (actions, None)
        over = snapshot_of(await services.play.resign(player, game))
        assert over.code == (None if game.challenge else game.row.deal_code)
        assert bool(over.actions) == (not game.challenge)
    game, player = await dealt(services, lambda: services.puzzles.next(OWNER, None, None, False))
    shown = snapshot_of(game, player)
    assert shown.actions == {*moving, Action.HINT, Action.SOLUTION}
    assert shown.code == game.row.deal_code


async def test_nothing_looks_back_at_a_game_that_is_unfinished_or_secret(services):
    looks = [
        lambda game: services.reviews.analysis(OWNER, game.id),
        lambda game: services.reviews.line(OWNER, game.id),
    ]
    casual, player = await dealt(services, lambda: services.games.start(OWNER, Request()))
    daily, player = await dealt(services, lambda: services.dailies.enter(OWNER, "alternations"))
    daily = await services.play.resign(player, daily)
    for look in looks:
        with pytest.raises(Refusal, match="until you finish or resign"):
            await look(casual)
        with pytest.raises(NotYet):
            await look(daily)
    assert (await services.games.retry(OWNER, casual, (DRAW,))).row.assisted
    assert (await services.games.own(OWNER.id, casual.id)).row.assisted
    puzzle, _ = await dealt(services, lambda: services.puzzles.practise(OWNER, None, None, False))
    puzzle = await services.play.resign(await services.players.get(OWNER.id), puzzle)
    with pytest.raises(Refusal, match="a position that the game went through"):
        await services.games.retry(OWNER, puzzle, (DRAW,))
    with pytest.raises(Refusal, match="easy, medium, hard or shuffled"):
        await services.games.start(OWNER, Request(difficulty="absurd"))


async def test_a_settled_deal_is_public_in_every_way_even_if_the_clock_goes_back(services):
    daily, player = await dealt(services, lambda: services.dailies.enter(OWNER, "alternations"))
    async with services.context.database.transaction() as db:
        await challenges.update(db, daily.challenge.id, settled=True)
    code = daily.row.deal_code
    assert snapshot_of(await services.games.own(OWNER.id, daily.id), player).code == code
    assert (await services.privacy.export(OWNER.id))["games"][0]["deal_code"] == code
    assert (await services.coach.solution(OWNER, code)).record.deck == daily.record.deck
    assert (await services.dailies.past(OWNER.id, daily.challenge.id)).deal_code == code


async def test_a_puzzle_is_never_judged_for_a_press_that_is_then_refused(services, monkeypatch):
    game, player = await dealt(services, lambda: services.dailies.enter(OWNER, "puzzle"))
    judged = []

    async def note(_searches, job, view, move):
        judged.extend([move] * (job is judge))
        await asyncio.sleep(0)
        return job(view, move)

    monkeypatch.setattr(Searches, "result", note)
    first, second = game.view.legal_moves()[:2]
    with pytest.raises(Refusal, match="at most 60 moves"):
        await services.play.typed(player, game, f"{first} " * 61)
    batches = (services.play.typed(player, game, str(move)) for move in (first, second))
    played, refused = await asyncio.gather(*batches, return_exceptions=True)
    assert (played.game.version, type(refused), judged) == (1, Stale, [first])


async def test_a_move_that_cost_a_slip_is_never_charged_again():
    start = table("KS QD", "KC 9H", "KH QD", "KD TS", "JC 5D", home=(0, 0, 11, 0, 0, 0, 0, 0))
    game = game_of(start, puzzle=True)

    async def play(text, is_slip):
        nonlocal game

        async def verdict(job, _view, _move):
            return Judgement(is_slip, "", ()) if job is judge else Explanation("")

        move = resolve(game.view, read_moves(text)[0])
        game = await slips.judged(replace(game, slip=None), move, SimpleNamespace(result=verdict))
        return game.row.slips

    assert await play("1f", True) == 1
    await play("24", False)
    assert not slips.is_known_slip(game, Move.from_code("1f"))
    assert await play("1f", True) == 1
    await play("12", False)
    assert await play("2f", True) == 1
    assert await play("3f", True) == 2
    assert [await play(text, True) for text in ("56", "57")] == [3, 3]
    assert game.row.trail == "x..xx"


async def test_a_game_is_in_the_stats_from_its_players_first_move_and_stays(services):
    async def played():
        record = await stats.stats_of(services.context, OWNER.id)
        return sum(each.played for each in record.tallies)

    play = services.play
    game, player = await dealt(services, lambda: services.games.start(OWNER, Request()))
    assert await played() == 0
    game = await play.restart(player, await play.move(player, game, DRAW))
    assert await played() == 1
    game = await play.resign(player, await play.redo(player, game))
    services.clock.now += DAY
    again = await services.games.retry(OWNER, game, game.history.moves)
    assert await played() == 1
    await play.move(player, again, DRAW)
    assert await played() == 2


async def test_a_restart_is_help_once_a_card_has_been_seen_in_a_clean_game(services):
    game, player = await dealt(services, lambda: services.games.start(OWNER, Request()))
    assert not snapshot_of(game).restart_is_help
    game = await services.play.move(player, game, DRAW)
    assert (snapshot_of(game).restart_is_help, game.row.assisted) == (True, False)
    game = await services.play.redo(player, await services.play.restart(player, game))
    assert (snapshot_of(game).restart_is_help, game.row.assisted) == (False, True)


async def test_a_lost_run_counts_only_the_puzzles_that_were_solved(services):
    solver, counts = Solver(services), []
    for end in (solver.solve, solver.solve, lambda: solver.slip(3)):
        await solver.start(services.puzzles.run, None, False)
        counts.append(snapshot_of(await end()).solved_in_run)
    assert counts == [1, 2, 2]
    assert (await stats.stats_of(services.context, 1)).puzzles.best_run == 2
