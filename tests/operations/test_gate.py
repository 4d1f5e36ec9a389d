"""Limits on presses, and overload."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from bot.chat import client
from tests.arena import Arena
from tests.operations.conftest import LONG_DEADLINE
from tests.operations.seats import SEED, draw, moves_on


@asynccontextmanager
async def limited(url, **limits):
    async with Arena(url, **{f"LIMIT_{name}": str(most) for name, most in limits.items()}) as arena:
        arena.discord.interactions.deadline = LONG_DEADLINE
        yield arena


@asynccontextmanager
async def stuck(arena, *players):
    """A press by each of them is in progress until the block ends."""
    async with asyncio.TaskGroup() as group, arena.services.context.database.transaction():
        presses = [group.create_task(draw(player.seat, player.last)) for player in players]
        busy = arena.bot.services.presses.in_progress
        await arena.discord.wait_until(
            lambda: all(busy(player.user.id) == players.count(player) for player in players)
        )
        yield presses


async def seated(arena, count):
    players = [arena.player() for _ in range(count)]
    for player in players:
        await player.command("play", seed=SEED)
    return players


async def test_one_players_flood_is_refused_while_others_are_served(sqlite_url):
    async with limited(sqlite_url, PRESSES_AT_ONCE=3) as arena:
        eager, calm = await seated(arena, 2)
        async with stuck(arena, eager, eager, eager):
            assert "this one did nothing" in (await draw(eager.seat, eager.last)).text
            assert (await calm.press_more("Waste")).attachments
        assert (await eager.game()).row.moves == 1


async def test_too_many_presses_a_minute_are_refused_until_the_next(sqlite_url, monkeypatch):
    async with limited(sqlite_url, PRESSES_PER_MINUTE=2) as arena:
        eager, calm = await seated(arena, 2)
        board = await eager.press("Draw")
        assert "over 2 presses a minute" in (await eager.press("Draw")).text
        assert moves_on(await calm.press("Draw")) == 1
        monkeypatch.setattr("bot.services.presses.WINDOW_SECONDS", 0)
        assert moves_on(await eager.press("Draw", board)) == 2


async def test_overload_is_refused_in_words_and_passes(sqlite_url):
    async with limited(sqlite_url, PRESSES_IN_PROGRESS=2) as arena:
        *early, late = await seated(arena, 3)
        async with stuck(arena, *early) as presses:
            refusal = await draw(late.seat, late.last)
        assert refusal.ephemeral
        assert "very busy, so nothing was played" in refusal.text
        assert [moves_on(press.result()) for press in presses] == [1, 1]
        assert moves_on(await late.press("Draw")) == 1
        assert arena.errors("turned_away") == 1


@pytest.mark.parametrize(("finishes", "words"), [(True, "1 move"), (False, "had to restart")])
async def test_closing_finishes_a_press_in_hand_or_says_so(rough, monkeypatch, finishes, words):
    monkeypatch.setattr(client, "DRAIN_SECONDS", 30 if finishes else 0)
    early, late = await seated(rough, 2)
    async with stuck(rough, early) as (press,):
        draining = asyncio.create_task(rough.bot.drain())
        assert "restarting, so nothing was played" in (await draw(late.seat, late.last)).text
    await draining
    assert words in press.result().text
    assert (await early.game()).row.moves == finishes
