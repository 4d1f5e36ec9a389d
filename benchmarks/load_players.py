"""Players who press their way through deals and puzzles, and the games stored before they came."""

import asyncio
import time
from collections import Counter
from dataclasses import dataclass, field
from random import Random

from bot.analysis.difficulty import GRADES
from bot.analysis.puzzles.builder import PUZZLE_GAMES
from bot.analysis.puzzles.judging import hand_moves
from bot.engine.decks import format_cards
from bot.engine.layouts import Layout
from bot.engine.moves import Move, format_moves
from bot.engine.records import Record
from bot.playground.stand_in.errors import NoAnswer
from bot.playground.stand_in.interactions import Answer, Callback
from bot.playground.stand_in.messages import Message
from bot.playground.stand_in.seat import Seat
from bot.services.league.daily_days import DAILY_GAMES
from bot.storage.db.database import Database, insertion
from harness.rig import final, known_wins, position_of, slips_in, solution_of

GAMES_A_STORED_PLAYER = 50
_PICTURE_EVERY = 20
_TOO_BUSY = "very busy, so nothing was played"
_STILL_OPEN = "rated puzzle is still open"


@dataclass
class Tally:
    seconds: list[float] = field(default_factory=list)
    """From each press to the board or refusal that answered it."""
    acknowledged: list[float] = field(default_factory=list)
    outcomes: Counter[str] = field(default_factory=Counter)
    pictures: list[bytes] = field(default_factory=list)

    @property
    def presses(self) -> int:
        return self.outcomes.total()

    def percentile(self, share: float) -> float:
        return sorted(self.seconds)[int(share * (len(self.seconds) - 1))]


class Targets:
    """Prints each figure beside its target, and remembers whether all were met."""

    def __init__(self) -> None:
        self.met = True

    def judge(self, name: str, figure: float, most: float) -> None:
        self.met &= figure <= most
        print(f"  {name}: {figure:.3g} (at most {most}){'' if figure <= most else ' MISSED'}")


class Presser:
    """Plays whole deals, or else puzzles. It reads a dealt game's solution from the database."""

    board: Message

    def __init__(
        self,
        seat: Seat,
        database: Database,
        rng: Random,
        puzzles: bool = False,
        daily: bool = False,
    ) -> None:
        self.seat, self.database, self.rng = seat, database, rng
        self.puzzles, self.begins_with_a_daily = puzzles, daily
        self.moves: list[Move] = []

    async def sit_down(self) -> None:
        """Begin part of the way through a deal, so that a run meets every stage of one."""
        await self.seat.command("settings", autoplay=False)
        if self.begins_with_a_daily:
            await self._start_dealt("daily", game="puzzle" if self.puzzles else DAILY_GAMES[0])
        elif self.puzzles:
            await self.start_another()
        else:
            await self.start(self.rng.choice(known_wins()))
        if not self.puzzles:
            await self.skip(self.rng.randrange(len(self.moves) - 1))

    async def start(self, record: Record) -> bool:
        """False if the bot is too busy."""
        self.moves = []
        if await self._command("play", game=record.rules.game, deal=format_cards(record.deck)):
            self.moves = list(record.moves)
        return bool(self.moves)

    async def abandon_a_daily(self) -> None:
        """Make one move in a daily, and then go on with a casual game."""
        await self._start_dealt("daily", game=DAILY_GAMES[1])
        await self.skip(1)
        await self.start_another()

    async def start_another(self) -> bool:
        """A casual game. False if the bot is too busy."""
        if not self.puzzles:
            return await self.start(self.rng.choice(known_wins()))
        game, grade = self.rng.choice(PUZZLE_GAMES), self.rng.choice(GRADES)
        return await self._start_dealt("puzzle", game=game, difficulty=grade.value)

    async def skip(self, count: int) -> None:
        """Type the next `count` moves in one go."""
        if count:
            assert await self._command("move", moves=format_moves(self.moves[:count]))
            del self.moves[:count]

    async def press(self, tally: Tally) -> None:
        """Send the id of the next move's button. A move behind More… has the same effect."""
        try:
            if not self.moves and not await self.start_another():
                tally.outcomes["refused"] += 1
                return
            custom_id = ":".join(map(str, ("move", *position_of(self.board), self.moves[0])))
            began = time.perf_counter()
            answer = await self.seat.press_id(self.board, custom_id)
        except NoAnswer:
            tally.outcomes["missed"] += 1
            self.moves = []
            return
        tally.seconds.append(time.perf_counter() - began)
        tally.acknowledged.append(answer.seconds)
        self._take(answer, tally)

    async def press_every(self, period: float, times: int, tally: Tally) -> None:
        """At a random moment of each period, whatever the other players do."""
        began = time.monotonic()
        for number in range(times):
            await asyncio.sleep(began + (number + self.rng.random()) * period - time.monotonic())
            await self.press(tally)

    async def _command(self, name: str, **options: object) -> bool:
        """Ask for a board. False if the bot is too busy."""
        message = await final(self.seat, self.seat.command(name, **options))
        if _TOO_BUSY in message.content:
            return False
        assert message.attachments, message.content
        self.board = message
        return True

    async def _start_dealt(self, name: str, **options: object) -> bool:
        if not await self._command(name, **options):
            return False
        if _STILL_OPEN in self.board.content:
            await self.seat.press_id(self.board, "resigned:{}:{}".format(*position_of(self.board)))
            return await self._start_dealt(name, **options)
        record = await solution_of(self.database, self.seat.user.id)
        self.moves = puzzle_presses(record) if isinstance(record.deck, Layout) else [*record.moves]
        return True

    def _take(self, answer: Answer, tally: Tally) -> None:
        assert answer.message
        if not answer.message.attachments:
            refused = _TOO_BUSY in answer.message.content
            tally.outcomes["refused" if refused else answer.message.content] += 1
            return
        game_id, version = position_of(self.board)
        solved = len(self.moves) == 1 and "🧩" in answer.message.content
        moved_on = solved or position_of(answer.message) == (game_id, version + 1)
        assert moved_on, "the board stood still"
        tally.outcomes["at once" if answer.type == Callback.UPDATE else "deferred"] += 1
        self.board = answer.message
        del self.moves[0]
        if tally.presses % _PICTURE_EVERY == 0 and len(tally.pictures) < 200:
            tally.pictures.append(self.board.attachments[0].data)


def puzzle_presses(record: Record) -> list[Move]:
    """One slip, if the first move can be one, and then the solution."""
    view = record.deck.view(record.rules)
    return [*slips_in(view)[:1], *(turn[0] for turn in hand_moves(view, record.moves))]


async def store_games(
    database: Database, count: int, player_ids: list[int], own_every: int = 5
) -> None:
    """Won games, each of its own deal. One in `own_every` belongs to one of `player_ids`."""
    wins, others = known_wins(), count // GAMES_A_STORED_PLAYER + 1
    texts = [(win, format_cards(win.deck), format_moves(win.moves)) for win in wins]
    players = [{"id": id, "name": "Player"} for id in (*player_ids, *range(1, others + 1))]
    deals, games = [], []
    for number in range(count):
        (win, deck, moves), code = texts[number % len(texts)], f"S{number:07}"
        nth, is_others = divmod(number, own_every)
        owner = number % others + 1 if is_others else player_ids[nth % len(player_ids)]
        deals.append(
            {"code": code, "rules": win.rules.key, "difficulty": "easy", "pooled": 0}
            | {"fingerprint": code, "deck": deck, "solution": moves}
        )
        games.append(
            {"id": number + 1, "player_id": owner, "deal_code": code, "private": 0}
            | {"started_at": 0, "version": len(win.moves), "status": "won", "assisted": 0}
            | {"home": 104, "moves": len(win.moves), "checkpoint": "", "turns": moves}
        )
    async with database.transaction() as db:
        for table, rows in (("players", players), ("deals", deals), ("games", games)):
            await db.execute_many(insertion(table, list(rows[0])), rows)
