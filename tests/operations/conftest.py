import socket

import pytest

from bot.playground.stand_in.server import StandIn

# Far beyond any answer, so that a busy machine fails no test. benchmarks/load.py keeps to 3 s.
LONG_DEADLINE = 30


@pytest.fixture
def rough(arena):
    """An arena in which Discord is expected to refuse things, but the bot to meet no bug."""
    arena.expect_faults = True
    arena.discord.interactions.deadline = LONG_DEADLINE
    yield arena
    assert not arena.errors("bug")


@pytest.fixture
async def discord():
    """A stand-in for bots that run as processes."""
    async with StandIn() as running:
        running.interactions.deadline = LONG_DEADLINE
        yield running


@pytest.fixture
def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]
