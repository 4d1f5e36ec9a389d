"""Skipping time in the playground, and what it keeps over a restart, with the real bot."""

from contextlib import asynccontextmanager
from datetime import date

import pytest

from bot.playground.memory import MESSAGES_KEPT, Memory
from bot.playground.server import Playground
from bot.playground.skipping import Skip
from bot.playground.stand_in.history import Draft
from tests.arena import Arena, Clock, posts


@pytest.fixture
def database(tmp_path):
    return tmp_path / "playground.db"


@asynccontextmanager
async def started(database, at):
    clock = Clock.at(f"2027-03-10T{at}+00:00")
    async with (
        Playground(0, clock=clock, memory=Memory.beside(database)) as playground,
        Arena(
            f"sqlite:///{database}", clock=playground.clock, discord=playground.stand_in
        ) as arena,
    ):
        playground.allow_skipping(arena.services, arena.bot.scheduler.tick)
        here = playground.channels[0]
        yield playground, arena, [arena.player(here, user=each.user) for each in playground.players]


async def test_skips_bring_the_posts_and_a_restart_keeps_the_time_and_the_invitation(database):
    async with started(database, "12:00") as (playground, arena, (first, second, _)):
        here = playground.channels[0]
        await first.command("daily", game="alternations")
        await first.play_out()
        await playground.skip(Skip.DAY, here)
        assert arena.services.context.today() == date(2027, 3, 11)
        (post,) = posts(here)
        assert "Player 1" in post.text
        await playground.skip(Skip.MONTH, here)
        assert arena.services.context.today() == date(2027, 4, 1)
        assert len(posts(here)) > 1
        assert await arena.query("SELECT day FROM outage_days") == []
        await first.command("duel")
        chat, time = here.messages, playground.clock()

    async with started(database, "12:01") as (playground, arena, (first, second, _)):
        here = playground.channels[0]
        assert (here.messages, playground.clock()) == (chat, time + 60)
        card = await second.press("Accept", here.messages[-1])
        assert "**Player 1** against **Player 2**" in card.text
        await playground.skip(Skip.HOUR, here)
        assert playground.clock() == time + 60 + 3600


def test_only_the_latest_readable_messages_return_and_none_without_the_database(database):
    def restarted():
        playground = Playground(memory=Memory.beside(database))
        return playground, playground.channels[1]

    database.touch()
    playground, channel = restarted()
    history = playground.stand_in.history
    sent = [history.create(channel, Draft({"content": str(n)})) for n in range(MESSAGES_KEPT + 3)]
    history.delete(channel, sent.pop().id)
    (database.parent / "playground-chat" / f"{sent.pop().id}.json").write_text("{")
    assert restarted()[1].messages == sent[1:]
    database.unlink()
    assert restarted()[1].messages == []
