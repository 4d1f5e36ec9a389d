"""The web board's server: a move's cost beside a press, a crowd, and a flood of bad requests.

Run as `python -m benchmarks.web_server`, which needs the `test` extra. It exits 1 if a target is
missed.
"""

import asyncio
import sys
import time
from argparse import ArgumentParser, Namespace
from collections import Counter
from itertools import cycle
from random import Random

from aiohttp import ClientError, ClientSession, TCPConnector

from benchmarks.load_players import Presser, Tally, Targets
from bot.cli.wiring import spare_collector
from bot.engine.moves import DRAW
from bot.playground.stand_in.seat import Seat
from bot.playground.stand_in.server import StandIn
from bot.storage.db.database import Database
from bot.storage.db.opening import opened
from harness.rig import BotProcess, known_wins, position_of, scratch_database, stock_pool
from harness.web import Browser, free_web_url, link_in

MOVE_PERIOD, PRESS_PERIOD = 2.0, 4.0
CHAT_PLAYERS, SERVERS, FLOODERS = 100, 100, 200
COST_TARGET, P99_TARGET = 0.333, 0.15


class Mover(Presser):
    """Starts a deal in chat, so that it has a board there, and plays it in a browser."""

    def __init__(self, seat: Seat, database: Database, rng: Random, http: ClientSession) -> None:
        super().__init__(seat, database, rng)
        self.browser = Browser(http)

    async def open_browser(self) -> None:
        link = link_in((await self.seat.command("web")).message)
        assert link and await self.browser.sign_in(link)
        self.game_id, self.version = position_of(self.board)

    async def press(self, tally: Tally) -> None:
        began = time.perf_counter()
        status, game = await self.browser.move(self.game_id, self.version, self.moves[0])
        tally.seconds.append(time.perf_counter() - began)
        tally.outcomes["played" if status == 200 else f"status {status}"] += 1
        if status == 200:
            assert game["version"] == self.version + 1
            self.version += 1
            del self.moves[0]


async def sit_down(player: Presser, moves_needed: int) -> None:
    """Begin at a random stage of a deal, with enough of it left."""
    await player.seat.command("settings", autoplay=False)
    await player.start(player.rng.choice(known_wins()))
    await player.skip(player.rng.randrange(len(player.moves) - moves_needed))
    if isinstance(player, Mover):
        await player.open_browser()


async def steadily(players: list[Presser], period: float, seconds: float) -> Tally:
    tally, times = Tally(), round(seconds / period)
    await asyncio.gather(*(each.press_every(period, times, tally) for each in players))
    return tally


async def flood(url: str, http: ClientSession, statuses: Counter[int | str]) -> None:
    """Bad requests, each as soon as the last is answered, until cancelled."""
    browser = Browser(http)
    browser.url, browser.token = url, "no-such-token"
    requests = [
        ("GET", "game", None),
        ("POST", "session", {"link": "no-such-link"}),
        ("POST", "session", {"link": "x" * 10_000}),
        ("POST", "games/1/moves", {"version": 0, "move": str(DRAW)}),
        ("GET", "nothing", None),
    ]
    for request in cycle(requests):
        try:
            statuses[(await browser.call(*request))[0]] += 1
        except ClientError:
            statuses["closed"] += 1


def report(name: str, tally: Tally) -> None:
    median, p99 = (tally.percentile(share) * 1000 for share in (0.5, 0.99))
    print(f"{name}: {dict(tally.outcomes)}; median {median:.0f} ms, p99 {p99:.0f} ms")


async def measure(options: Namespace) -> bool:
    targets, url, seconds = Targets(), free_web_url(), options.seconds
    async with (
        StandIn() as discord,
        scratch_database(options.postgres) as database_url,
        opened(database_url) as database,
        ClientSession(connector=TCPConnector(limit=0)) as http,
    ):
        await stock_pool(database)
        guilds = [discord.add_guild(f"Server {number}") for number in range(SERVERS)]
        channels = cycle([discord.add_channel(guild, "general") for guild in guilds])

        def newcomer(number: int) -> tuple[Seat, Database, Random]:
            user = discord.add_user(f"Player {number}")
            return discord.seat(user, next(channels)), database, Random(number)

        pressers = [Presser(*newcomer(number)) for number in range(CHAT_PLAYERS)]
        movers = [Mover(*newcomer(CHAT_PLAYERS + each), http) for each in range(options.players)]
        async with BotProcess(discord, database_url, WEB_URL=url) as bot:
            await bot.ready()
            for player in pressers + movers:
                await sit_down(player, round(2 * seconds / MOVE_PERIOD))
            spare_collector()

            cpu = bot.cpu_seconds()
            report("chat", pressed := await steadily(pressers, PRESS_PERIOD, seconds))
            press_cost, cpu = (bot.cpu_seconds() - cpu) / pressed.presses, bot.cpu_seconds()
            edits: list[object] = []
            discord.history.watchers.append(edits.append)
            report("web", moved := await steadily(movers, MOVE_PERIOD, seconds))
            move_cost = (bot.cpu_seconds() - cpu) / moved.presses
            print(f"  CPU a press {press_cost * 1000:.2f} ms, a move {move_cost * 1000:.2f} ms,")
            print(f"  which includes {len(edits)} edits of boards in Discord")
            targets.judge("CPU a move / a press", move_cost / press_cost, COST_TARGET)
            targets.judge("p99 seconds", moved.percentile(0.99), P99_TARGET)
            targets.judge("moves not played", moved.presses - moved.outcomes["played"], 0)

            statuses: Counter[int | str] = Counter()
            flooding = [asyncio.create_task(flood(url, http, statuses)) for _ in range(FLOODERS)]
            pressed, moved = await asyncio.gather(
                steadily(pressers, PRESS_PERIOD, seconds),
                steadily(movers[: options.players // 6], MOVE_PERIOD, seconds),
            )
            for task in flooding:
                task.cancel()
            await asyncio.wait(flooding)
    print(f"flood: {statuses.total() / seconds:.0f} bad requests a second, {dict(statuses)}")
    report("  chat", pressed)
    report("  web", moved)
    targets.judge("missed deadlines", pressed.outcomes["missed"], 0)
    targets.judge("moves not played", moved.presses - moved.outcomes["played"], 0)
    return targets.met


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=300, help="in browsers")
    parser.add_argument("--seconds", type=float, default=20, help="of each of the three parts")
    parser.add_argument("--postgres", metavar="URL", help="a server to make a scratch database on")
    return 0 if asyncio.run(measure(parser.parse_args())) else 1


if __name__ == "__main__":
    sys.exit(main())
