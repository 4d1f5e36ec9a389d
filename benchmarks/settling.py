"""Settling the unfinished dailies of players with long histories, while someone else plays."""

import argparse
import asyncio
import shutil
import statistics
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tqdm import tqdm

from benchmarks.leaderboard_data import (
    GAMES,
    NO_MOVES,
    NOW,
    WHOLE_GAME,
    add_dailies,
    add_player,
    add_results,
    game_row,
)
from bot.cli.wiring import built_services, spare_collector
from bot.config import Settings
from bot.engine.moves import DRAW
from bot.services.calendar import HOUR
from bot.services.context import Visitor
from bot.services.hub import Services
from bot.services.league.dailies import game_of
from bot.services.playing.games import Request
from bot.storage.challenges import Challenge
from bot.storage.db.database import Session
from bot.storage.totals import GLOBAL

SECONDS_BETWEEN_MOVES = 0.1
# So many players get a random history. Making one each would take a quarter of an hour.
ORIGINALS = 100
DAILIES_A_COMMIT = 100


async def fill(services: Services, players: int, history: int, servers: int) -> None:
    """Each player is on the global board and in a server, or two for one player in three.

    They have finished the latest `history` dailies, and left today's Alternations unfinished.
    """
    context, rng = services.context, Random(1)
    dailies = await add_dailies(context, history // len(GAMES) + 2, rng)
    unfinished = dailies.pop(GAMES.index("alternations"))
    async with context.database.transaction() as db:
        await db.execute("PRAGMA cache_size = -300000")
        for player in range(1, players + 1):
            others = [rng.randint(1, servers)] if player % 3 == 0 else []
            await add_player(db, player, [player % servers + 1, *others])
            if player <= ORIGINALS:
                # Settling never reads an old game's moves, and they would take gigabytes.
                await add_results(db, context, player, dailies[:history], rng, NO_MOVES)
                row = game_row(context, player, unfinished, rng, WHOLE_GAME)
                await db.insert("games", **row | {"status": "playing", "home": rng.randrange(104)})
    # Daily by daily, so that a player's rows lie as far apart as they do in real use.
    in_order = [*reversed(dailies[:history]), unfinished]
    for first in tqdm(range(0, len(in_order), DAILIES_A_COMMIT), "filling", disable=None):
        async with context.database.transaction() as db:
            for nth, daily in enumerate(in_order[first : first + DAILIES_A_COMMIT], first):
                await copy_daily(db, daily.challenge, nth * players)
    async with context.database.transaction() as db:
        in_global = f"scope = {GLOBAL}"
        await copy(db, "totals", in_global)
        in_servers = f"{in_global} AND members.player_id = players.id"
        await copy(db, "totals", in_servers, "CROSS JOIN members", scope="guild_id")


async def copy_daily(db: Session, daily: Challenge, ids_used: int) -> None:
    game_id = f"{ids_used} + players.id"
    await copy(db, "games", f"challenge_id = {daily.id}", id=game_id)
    condition = f"day = '{daily.day}' AND game = '{game_of(daily)}'"
    await copy(db, "daily_results", condition, game_id=game_id)


async def copy(db: Session, table: str, condition: str, join: str = "", **changed: str) -> None:
    """Give every later player these rows of one of the originals, with some columns changed."""
    changed["player_id"] = "players.id"
    columns = ", ".join(changed.get(name, f"{table}.{name}") for name in await db.columns(table))
    await db.execute(
        f"""INSERT INTO {table} SELECT {columns} FROM players CROSS JOIN {table} {join}
            WHERE players.id > {ORIGINALS} AND {table}.player_id = players.id % {ORIGINALS} + 1
              AND {condition}"""
    )


async def play(services: Services, player: Visitor, waits: list[float]) -> None:
    await services.games.start(player, Request("unlimited", seed="a"))
    while True:
        began = time.perf_counter()
        game = await services.games.current(player.id)
        await services.play.move(await services.players.get(player.id), game, DRAW)
        waits.append((time.perf_counter() - began) * 1000)
        await asyncio.sleep(SECONDS_BETWEEN_MOVES)


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=10_000)
    parser.add_argument("--history", type=int, default=700, help="earlier results of each player")
    parser.add_argument("--servers", type=int, default=2_000)
    parser.add_argument("--keep", type=Path, help="a file for the filled database, to use again")
    options = parser.parse_args()
    now, waits = NOW, []
    with TemporaryDirectory() as folder:
        filled, path = options.keep or Path(folder, "filled.db"), Path(folder, "settling.db")
        if not filled.exists():
            settings = Settings(database_url=f"sqlite:///{filled}")
            async with built_services(settings, lambda: now) as services:
                await fill(services, options.players, options.history, options.servers)
        shutil.copy(filled, path)
        async with built_services(
            Settings(database_url=f"sqlite:///{path}"), lambda: now
        ) as services:
            spare_collector()
            now += 13 * HOUR
            playing = asyncio.create_task(play(services, Visitor(10**9, "Player"), waits))
            for name, work in (
                ("settling", services.challenges.settle_ended),
                ("freezing the season", services.seasons.close_ended),
            ):
                cpu, wall = time.process_time(), time.perf_counter()
                await work()
                cpu, wall = time.process_time() - cpu, time.perf_counter() - wall
                print(f"{name:20} {cpu:6.2f} s CPU   {wall:6.2f} s in all")
            playing.cancel()
            async with services.context.database.reading() as db:
                counted = await db.value("SELECT count(*) FROM daily_results")
                frozen = await db.value("SELECT count(DISTINCT guild_id) FROM season_places")
    print(f"{counted - options.players * options.history:,} dailies settled, {frozen:,} seasons")
    print(
        f"{len(waits)} moves meanwhile: median {statistics.median(waits):.1f} ms, "
        f"worst {max(waits):.1f} ms"
    )


if __name__ == "__main__":
    asyncio.run(main())
