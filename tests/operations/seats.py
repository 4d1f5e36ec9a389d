"""For tests whose answers may be deferred, or whose bot is another process."""

import asyncio

from harness.faults_model import shown_by
from harness.rig import final

# Its first draws send nothing home, so each is one move.
SEED = "plain"


def sit(discord, channel, name="Player", admin=False):
    return discord.seat(discord.add_user(name), channel, admin)


async def new_game(seat):
    return await final(seat, seat.command("play", seed=SEED))


async def draw(seat, board):
    return await final(seat, seat.press(board, "Draw"))


def moves_on(board):
    return shown_by(board).moves


async def eventually(check):
    """Ask until the answer is something, and return that."""
    async with asyncio.timeout(60):
        while not (found := await check()):
            await asyncio.sleep(0.05)
    return found
