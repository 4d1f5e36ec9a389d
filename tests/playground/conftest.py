import asyncio
import contextlib

import pytest

from bot.playground.server import Playground
from bot.playground.stand_in.server import StandIn
from tests.arena import Clock
from tests.playground.toy_bot import running


@pytest.fixture
def clock():
    return Clock(1_800_000_000.0)


@pytest.fixture
async def stand_in(clock):
    async with StandIn(clock=clock) as stand_in:
        stand_in.patience = 10
        yield stand_in


@pytest.fixture
def channel(stand_in):
    return stand_in.add_channel(stand_in.add_guild("Server"), "general")


@pytest.fixture
async def bot(stand_in, channel):
    async with running(stand_in) as bot:
        await stand_in.wait_until_ready()
        yield bot


@pytest.fixture
def seat(stand_in, channel, bot):
    return stand_in.seat(stand_in.add_user("player"), channel)


@pytest.fixture
async def intercept(bot):
    """Starts a person's action; gives the bot's side of it and the task that awaits the answer."""
    tasks = []

    async def intercept(action):
        tasks.append(asyncio.create_task(action))
        return await asyncio.wait_for(bot.inbox.get(), 10), tasks[-1]

    yield intercept
    for task in tasks:
        task.cancel()
    await asyncio.gather(*tasks, return_exceptions=True)


@pytest.fixture
async def playground(clock):
    """A playground with a toy bot, which is its `bot`."""
    async with Playground(port=0, clock=clock) as playground, running(playground.stand_in) as bot:
        await playground.stand_in.wait_until_ready()
        playground.bot = bot
        yield playground


@contextlib.contextmanager
def refused(status, code):
    with pytest.raises(Exception) as caught:
        yield
    assert (caught.value.status, caught.value.code) == (status, code), caught.value
