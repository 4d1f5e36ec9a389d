"""Writes the fixture of the newest schema version: `python -m tests.storage.make_fixture`.

Run it once for each new migration. The fixtures of earlier versions are never rewritten.
"""

import asyncio
import gzip
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.services.calendar import DAY, HOUR
from bot.storage.db import backups, schema
from tests.arena import MONDAY_NOON, Arena, Clock
from tests.games import DATA


async def play(arena):
    player = arena.player(user=arena.discord.add_user("Player 1", id=1), admin=True)
    rival = arena.player(user=arena.discord.add_user("Player 2", id=2))
    await player.command("admin channel")
    await player.command("settings", global_boards=True, theme="wine")
    await player.command("admin settings", hour=18, zone="Europe/Paris", language="auto")
    await rival.command("remind", hour=9, zone="Asia/Tokyo")
    await player.command("daily", game="alternations")
    await player.play_out()
    await player.command("daily", game="puzzle")
    await player.slip()
    await player.play_out()
    await player.press("Share result")
    await rival.command("puzzle", run=True)
    await rival.play_out()
    await rival.press("Next puzzle")
    await rival.slip()
    await rival.command("puzzle", difficulty="easy")
    await rival.resign()
    await rival.command("puzzle", missed=True)
    await player.command("competition create", name="Cup", length="1h")
    await player.press("Join and play")
    await player.play_out(40)
    card = await player.command("duel")
    await rival.press("Accept", card)
    await rival.play_out(10)
    await player.press("Play", arena.discord.current(card))
    await player.play_out(40)
    await player.command("review")
    await arena.wait(20 * HOUR)
    await player.command("play")
    await player.play_out(30, resign=False)


async def main():
    with TemporaryDirectory() as folder:
        copy = Path(folder, "copy.db")
        async with Arena(f"sqlite:///{folder}/live.db", clock=Clock(MONDAY_NOON - DAY)) as arena:
            await play(arena)
            await backups.back_up(arena.services.context.database, copy)
        with (DATA / f"schema-{len(schema.migrations()):04}.db.gz").open("xb") as fixture:
            fixture.write(gzip.compress(copy.read_bytes(), mtime=0))


if __name__ == "__main__":
    asyncio.run(main())
