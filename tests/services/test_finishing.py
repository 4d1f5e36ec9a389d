"""Finish, offered as soon as a casual deal is as good as won."""

import asyncio

import pytest

from bot.analysis import finishing
from bot.analysis.builder import BuiltDeal
from bot.engine.errors import Refusal
from bot.engine.moves import DRAW, format_moves
from bot.services.context import Visitor
from bot.services.deals import dealing
from bot.services.errors import NotSure
from bot.services.playing.games import Request
from bot.services.playing.kinds import Action
from bot.services.playing.snapshot import snapshot_of
from bot.storage import games
from tests.decided import decided, nearly_decided, undecided, with_other_stocks

on_sqlite = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


class Table:
    """One player's game, with automatic moves off."""

    def __init__(self, services, number=1):
        self.services, self.visitor = services, Visitor(number, f"P{number}")

    async def deal(self, record):
        request = Request(deal=await stored(self.services, record, pooled=False))
        return await self.play(await self.services.games.start(self.visitor, request), record.moves)

    async def play(self, game, moves):
        await self.services.players.change(self.visitor, autoplay=False)
        self.id, self.player = game.id, await self.services.players.get(self.visitor.id)
        return (await self.services.play.typed(self.player, game, format_moves(moves))).game

    async def checked(self):
        await self.services.finish_checks.check_waiting()
        return await self.services.games.own(self.visitor.id, self.id)

    async def offered_anyway(self, record):
        game = await self.deal(record)
        async with self.services.context.database.one_write() as db:
            await games.update(db, game.id, decided_after=game.history.text)
        return await self.services.games.own(self.visitor.id, self.id)


async def stored(services, record, pooled):
    async with services.context.database.transaction() as db:
        built = BuiltDeal(record.deck, record.moves)
        return (await dealing.store(db, services.context, record.rules, "easy", built, pooled)).code


def offers(game):
    return Action.FINISH in snapshot_of(game).actions


async def test_finish_is_offered_after_the_move_and_wins_cleanly_in_a_turn_that_undo_takes_back(
    services,
):
    table = Table(services)
    moved = await table.deal(decided())
    game = await table.checked()
    assert (offers(moved), offers(game), game.version) == (False, True, moved.version)
    await services.play.finish(table.player, game)
    won = await table.checked()
    assert (won.outcome, won.row.assisted, won.row.finished_early) == ("won", False, True)
    assert won.record.end.view.is_won and won.row.moves == len(won.record.moves)
    assert Action.RESTART not in snapshot_of(won).actions
    back = await services.play.undo(table.player, won)
    assert (back.view, back.outcome, back.row.assisted) == (game.view, "playing", True)
    assert offers(back)
    assert not offers(await services.play.undo(table.player, back))


@on_sqlite
async def test_hidden_cards_never_change_the_offer(services):
    for record, is_offered in ((undecided(), False), (decided(), True)):
        for number, other in enumerate(with_other_stocks(record, 4), 1):
            table = Table(services, number)
            await table.deal(other)
            assert offers(await table.checked()) == is_offered


@on_sqlite
async def test_finish_plays_nothing_unless_it_is_offered(services):
    table = Table(services)
    game = await table.deal(decided())
    with pytest.raises(NotSure):
        await services.play.finish(table.player, game)


@on_sqlite
async def test_an_offer_is_withdrawn_when_the_win_is_no_longer_sure(services):
    table = Table(services)
    game = await table.offered_anyway(undecided())
    with pytest.raises(NotSure):
        await services.play.finish(table.player, game)
    assert not offers(await services.games.own(1, table.id))
    game = await table.offered_anyway(undecided())
    services.finish_checks.note(game)
    assert offers(game) and not offers(await table.checked())


@on_sqlite
async def test_finish_hands_the_game_back_when_a_draw_puts_the_win_in_doubt(services):
    others = with_other_stocks(nearly_decided(), 6)
    record = next(each for each in others if finishing.play_on(each.end)[-1] == DRAW)
    table = Table(services)
    game = await table.offered_anyway(record)
    stopped = await services.play.finish(table.player, game)
    assert (stopped.outcome, snapshot_of(stopped).finish_stopped) == ("playing", True)
    assert not offers(stopped) and not offers(await table.checked())
    assert (await services.play.undo(table.player, stopped)).view == game.view


@on_sqlite
async def test_a_ranked_deal_is_never_finished_early(services):
    record, table, rival = decided(), Table(services), Visitor(2, "Rival")
    await stored(services, record, pooled=True)
    duel = await services.duels.invite(rival, table.visitor, record.rules, "easy", None)
    await services.duels.accept(table.visitor, duel.id)
    await table.play(await services.duels.play(table.visitor, duel.id), record.moves)
    game = await table.checked()
    assert game.view == record.end.view and not offers(game)
    with pytest.raises(Refusal, match="would play nothing"):
        await services.play.finish(table.player, game)


@on_sqlite
async def test_a_hint_goes_ahead_of_the_rest_of_a_check(services):
    table, lane, jobs = Table(services), services.workers.hints, []
    game, run = await table.deal(decided()), lane.run

    async def noting(job, *arguments):
        result = await run(job, *arguments)
        jobs.append(job.__name__)
        return result

    lane.run = noting
    await asyncio.gather(table.checked(), services.coach.hint(game, 1))
    assert jobs.index("hint") < len(jobs) // 2
    assert offers(await table.checked())


@on_sqlite
async def test_a_check_is_skipped_while_a_long_job_runs_or_too_many_wait(services, monkeypatch):
    monkeypatch.setattr("bot.services.playing.finishing._PAUSE_SECONDS", 0)
    first, second = Table(services), Table(services, 2)
    await first.deal(decided())
    async with services.workers.requests._free:
        assert not offers(await first.checked())
    services.finish_checks.most_waiting = 1
    await first.deal(decided())
    await second.deal(decided())
    assert (offers(await first.checked()), offers(await second.checked())) == (True, False)
