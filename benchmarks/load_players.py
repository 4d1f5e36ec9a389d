"""Players who press their way through known wins, and the games stored before they came."""

import asyncio
import time
from collections import Counter
from dataclasses import dataclass, field
from random import Random

from bot.engine.decks import format_cards
from bot.engine.moves import Move, format_moves
from bot.engine.records import Record
from bot.playground.interactions import Answer, Callback
from bot.playground.messages import Message
from bot.playground.seat import Seat
from bot.playground.stand_in import NoAnswer
from bot.storage.database import Database, insertion
from harness.rig import known_wins

GAMES_A_STORED_PLAYER = 50
_PICTURE_EVERY = 20
_TOO_BUSY = "very busy, so nothing was played"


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
    board: Message

    def __init__(self, seat: Seat, rng: Random) -> None:
        self.seat, self.rng = seat, rng
        self.moves: list[Move] = []

    async def sit_down(self) -> None:
        """Begin part of the way through a game, so that a run meets every stage of one."""
        await self.seat.command("settings", autoplay=False)
        record = self.rng.choice(known_wins())
        await self.start(record, self.rng.randrange(len(record.moves) - 1))

    async def start(self, record: Record, played: int = 0) -> bool:
        """False if the bot is too busy."""
        deck = format_cards(record.deck)
        answer = await self.seat.command("play", game=record.rules.game, deal=deck)
        if played:
            answer = await self.seat.command("move", moves=format_moves(record.moves[:played]))
        assert answer.message
        if _TOO_BUSY in answer.message.content:
            return False
        self.board = answer.message
        if not self.board.attachments:
            self.board = await self.seat.wait_for(
                lambda message: message.id > self.board.id and message.attachments
            )
        self.moves = list(record.moves[played:])
        return True

    async def press(self, tally: Tally) -> None:
        """The next move's button, or else the list of every move and then a choice from it."""
        if not self.moves and not await self.start(self.rng.choice(known_wins())):
            tally.outcomes["refused"] += 1
            return
        code, began = str(self.moves[0]), time.perf_counter()
        ids = (button.custom_id or "" for button in self.board.buttons)
        own = next((id for id in ids if id.startswith("move:") and id.endswith(f":{code}")), None)
        plays = bool(own or self.board.selects)
        try:
            if self.board.selects:
                answer = await self.seat.choose(self.board, code)
            else:
                answer = await self.seat.press(self.board, own or "More…")
        except NoAnswer:
            tally.outcomes["missed"] += 1
            self.moves = []
            return
        tally.seconds.append(time.perf_counter() - began)
        tally.acknowledged.append(answer.seconds)
        self._take(answer, plays, tally)

    async def press_every(self, period: float, times: int, tally: Tally) -> None:
        """At a random moment of each period, whatever the other players do."""
        began = time.monotonic()
        for number in range(times):
            await asyncio.sleep(began + (number + self.rng.random()) * period - time.monotonic())
            await self.press(tally)

    def _take(self, answer: Answer, plays: bool, tally: Tally) -> None:
        assert answer.message
        if not answer.message.attachments:
            refused = _TOO_BUSY in answer.message.content
            tally.outcomes["refused" if refused else answer.message.content] += 1
            return
        assert answer.message.content != self.board.content or not plays, "the board stood still"
        tally.outcomes["at once" if answer.type == Callback.UPDATE else "deferred"] += 1
        self.board = answer.message
        self.moves = self.moves[plays:]
        if tally.presses % _PICTURE_EVERY == 0 and len(tally.pictures) < 200:
            tally.pictures.append(self.board.attachments[0].data)


async def store_games(database: Database, count: int, player_ids: list[int]) -> None:
    """Won games, each of its own deal. One in five is of a player who is about to press."""
    wins, others = known_wins(), count // GAMES_A_STORED_PLAYER
    texts = [(win, format_cards(win.deck), format_moves(win.moves)) for win in wins]
    players = [{"id": id, "name": "Player"} for id in (*player_ids, *range(1, others + 2))]
    deals, games = [], []
    for number in range(count):
        (win, deck, moves), code = texts[number % len(texts)], f"S{number:07}"
        owner = number % others + 1 if number % 5 else player_ids[number // 5 % len(player_ids)]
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
