"""Many races at once, on a bot in a process of its own, with Discord's rate limits on.

Run as `python -m benchmarks.races`, which needs the `test` extra. It exits 1 if a target is missed.
"""

import asyncio
import sys
import time
from argparse import ArgumentParser, Namespace
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import pairwise, permutations, product
from random import Random
from zoneinfo import ZoneInfo

from benchmarks.load_players import Tally, Targets, puzzle_presses
from benchmarks.memory import usage
from bot.analysis.puzzles.builder import BuiltPuzzle
from bot.cli.wiring import spare_collector
from bot.engine.cards import Card
from bot.engine.layouts import Layout
from bot.engine.moves import Move
from bot.engine.records import Record
from bot.playground.stand_in.errors import NoAnswer
from bot.playground.stand_in.messages import Message
from bot.playground.stand_in.seat import Seat
from bot.playground.stand_in.server import StandIn
from bot.services.calendar import Calendar
from bot.services.context import Context
from bot.services.deals.dealing import store
from bot.services.deals.starters import starter_set
from bot.storage.db.database import Database
from bot.storage.db.opening import opened
from harness.race_cards import is_final, rows_on
from harness.rig import BotProcess, position_of, scratch_database, solution_of, stock_pool

P99_TARGET, BEHIND_TARGET, LEAST_GAP = 0.25, 5, 3
# Discord has allowed about five posts or edits in five seconds, for each channel or token.
RATE, RATE_SECONDS = 5, 5
_Score = tuple[int, int]
"""Puzzles solved, and slips."""

_LINES: dict[Layout, list[Move]] = {}
"""The presses for each stocked puzzle, worked out beforehand so that the stand-in never waits."""


@dataclass
class Figures:
    presses: Tally = field(default_factory=Tally)
    first_boards: Tally = field(default_factory=Tally)
    """From the end of the countdown to each player's board."""
    behind: list[float] = field(default_factory=list)
    """From each press that solved a puzzle or slipped, to the first edit that showed it."""
    gaps: list[float] = field(default_factory=list)
    idle_edits: int = 0


class Race:
    """One channel's race. Its players slip once in each puzzle, and then solve it."""

    def __init__(
        self, seats: list[Seat], database: Database, figures: Figures, options: Namespace
    ) -> None:
        self.seats, self.database, self.figures, self.options = seats, database, figures, options
        self.edits: list[tuple[float, Message]] = []
        self._waiting: dict[Seat, Message] = {}
        self._lines: dict[int, list[Move]] = {}
        self._unshown: dict[str, list[tuple[float, _Score]]] = defaultdict(list)

    async def gather(self) -> None:
        host, *guests = self.seats
        terms = {"puzzles": self.options.puzzles, "minutes": self.options.minutes}
        self.card = (await host.command("race", **terms)).message
        for seat in guests:
            self._waiting[seat] = (await seat.press(self.card, "Join")).message

    async def run(self, delay: float) -> None:
        await asyncio.sleep(delay)
        host = self.seats[0]
        self._waiting[host] = told = (await host.press(self.card, "Start")).message
        self._opens_at = int(told.content.partition("<t:")[2].partition(":")[0])
        await asyncio.gather(*map(self._play, self.seats))
        await host.wait_for(lambda new: new.id == self.card.id and is_final(new), 60)
        self.figures.behind += [float("inf") for each in self._unshown.values() if each]
        for (before, old), (after, new) in pairwise(self.edits):
            self.figures.gaps.append(after - before)
            self.figures.idle_edits += (old.content, old.buttons) == (new.content, new.buttons)

    def note_edit(self, card: Message) -> None:
        now = time.time()
        self.edits.append((now, card))
        for name, row in rows_on(card).items():
            unshown, shown = self._unshown[name], (row.squares.count("🟩"), row.slips)
            while unshown and unshown[0][1] <= shown:
                self.figures.behind.append(now - unshown.pop(0)[0])

    async def _play(self, seat: Seat) -> None:
        waiting, rng = self._waiting[seat], Random(seat.user.name)
        board = await seat.wait_for(lambda new: new.id == waiting.id and new.attachments, 60)
        self.figures.first_boards.seconds.append(time.time() - self._opens_at)
        closes_at, solved, slips = self._opens_at + 60 * self.options.minutes, 0, 0
        moves = await self._line(seat, 0)
        while solved < self.options.puzzles:
            await asyncio.sleep(rng.uniform(0, 2 * self.options.period))
            if (pressed_at := time.time()) > closes_at - 1:
                return
            move = moves and ":".join(map(str, ("move", *position_of(board), moves[0])))
            if not (answer := await self._press(seat, board, move or "")):
                continue
            board, moves = answer, moves[1:] if move else await self._line(seat, solved)
            solves, slipped = bool(move and not moves), "is a slip" in board.content
            if solves or slipped:
                solved, slips = solved + solves, slips + slipped
                self._unshown[seat.user.name].append((pressed_at, (solved, slips)))

    async def _press(self, seat: Seat, board: Message, move: str) -> Message | None:
        """A move by its button's id, or else Next puzzle. None if no board came."""
        tally, began = self.figures.presses, time.perf_counter()
        try:
            answer = await (
                seat.press_id(board, move) if move else seat.press(board, "Next puzzle")
            )
        except NoAnswer:
            tally.outcomes["missed"] += 1
            return None
        tally.seconds.append(time.perf_counter() - began)
        tally.outcomes["board" if answer.message.attachments else answer.message.content] += 1
        return answer.message if answer.message.attachments else None

    async def _line(self, seat: Seat, number: int) -> list[Move]:
        if number not in self._lines:
            record = await solution_of(self.database, seat.user.id)
            self._lines[number] = _LINES.get(record.deck) or puzzle_presses(record)
        return self._lines[number]


async def _stock_puzzles(database: Database) -> None:
    """Puzzles of real size: the starter set's, with their suits swapped in every other way."""
    context = Context(database, time.time, Random(0), Calendar(ZoneInfo("UTC")))
    colours = [list(permutations((0, 3))), list(permutations((1, 2)))]
    _same, *swaps = (
        (clubs, diamonds, hearts, spades)
        for first, second in permutations(colours)
        for (clubs, spades), (diamonds, hearts) in product(first, second)
    )
    async with database.transaction() as db:
        for rules, grade, built in starter_set():
            if isinstance(built, BuiltPuzzle):
                presses = puzzle_presses(Record(rules, built.layout, built.solution))
                for suits in swaps:
                    *columns, waste = (
                        tuple(Card.of(card.rank, suits[card.suit]) for card in pile)
                        for pile in (*built.layout.columns, built.layout.waste)
                    )
                    layout = Layout(tuple(columns), waste)
                    _LINES[layout] = presses
                    await store(db, context, rules, grade, built._replace(layout=layout), True)
        # As the builder leaves them. Otherwise a worker would be rating them throughout.
        await db.execute("UPDATE deals SET measured = 1 WHERE puzzle = 1")


async def measure(options: Namespace) -> bool:
    async with (
        StandIn() as discord,
        scratch_database(options.postgres) as url,
        opened(url) as database,
    ):
        discord.rates.limit, discord.rates.seconds = RATE, RATE_SECONDS
        await stock_pool(database, each=2, puzzles=0)
        await _stock_puzzles(database)
        figures, races = Figures(), []
        for number in range(options.races):
            channel = discord.add_channel(discord.add_guild(f"Server {number}"), "general")
            users = (discord.add_user(f"Player {number}-{nth}") for nth in range(options.players))
            seats = [discord.seat(user, channel) for user in users]
            races.append(Race(seats, database, figures, options))
        async with BotProcess(discord, url) as bot:
            await bot.ready()
            await asyncio.gather(*(race.gather() for race in races))
            cards = {race.card.id: race for race in races}
            discord.history.watchers.append(
                lambda message: message.id in cards and cards[message.id].note_edit(message)
            )
            spare_collector()
            cpu, apart = bot.cpu_seconds(), options.within / options.races
            await asyncio.gather(*(race.run(nth * apart) for nth, race in enumerate(races)))
            cpu, megabytes = bot.cpu_seconds() - cpu, usage(bot).shared_out
    print(f"{options.races} races of {options.players}, started within {options.within:g} s")
    each = cpu / figures.presses.presses * 1000
    print(f"  {cpu:.1f} s of CPU, {each:.1f} ms a press; with its workers, {megabytes:.0f} MB")
    return _judged(figures, discord.rates.refused)


def _judged(figures: Figures, rate_limited: int) -> bool:
    presses, boards, targets = figures.presses, figures.first_boards, Targets()
    print(
        f"  first boards: median {boards.percentile(0.5):.2f} s, most {max(boards.seconds):.2f} s"
    )
    print(f"  presses: {dict(presses.outcomes)}, median {presses.percentile(0.5) * 1000:.0f} ms")
    print(f"  {len(figures.gaps)} edits, at least {min(figures.gaps):.2f} s apart")
    targets.judge("429s", rate_limited, 0)
    targets.judge("most seconds that a card was behind", max(figures.behind), BEHIND_TARGET)
    targets.judge("edits too soon", sum(gap < LEAST_GAP for gap in figures.gaps), 0)
    targets.judge("edits that changed nothing", figures.idle_edits, 0)
    targets.judge("presses without a board", presses.presses - presses.outcomes["board"], 0)
    targets.judge("p99 seconds", presses.percentile(0.99), P99_TARGET)
    return targets.met


def main() -> int:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--races", type=int, default=20)
    parser.add_argument("--players", type=int, default=30, help="in each race")
    parser.add_argument("--puzzles", type=int, default=3)
    parser.add_argument("--minutes", type=int, default=3, help="each race's time limit")
    parser.add_argument("--period", type=float, default=8, help="mean seconds between presses")
    parser.add_argument("--within", type=float, default=10, help="seconds in which all start")
    parser.add_argument("--postgres", metavar="URL", help="a server to make a scratch database on")
    return 0 if asyncio.run(measure(parser.parse_args())) else 1


if __name__ == "__main__":
    sys.exit(main())
