"""What each game ought to be, kept from the player's side and sharing only the rules engine."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.engine.moves import Move
from bot.engine.position import Position
from bot.engine.records import Record
from bot.playground.messages import Message
from bot.render.text import alt_text
from bot.storage.database import Row, Session

_HEADING = re.compile(r"\*\*(?P<name>.+?)\*\* · .*\n-# (\d+) of 104 home · ([\d,]+) move")
_ON_A_POSITION = re.compile(r"[a-z]+:(\d{10,}):(\d+)")


class Shown(NamedTuple):
    name: str
    home: int
    moves: int
    game_id: int
    version: int


def shown_by(message: Message) -> Shown | None:
    """What a board says, or None for any other message."""
    heading = _HEADING.match(message.content)
    ids = (_ON_A_POSITION.match(button.custom_id or "") for button in message.buttons)
    if not heading or not (position := next(filter(None, ids), None)):
        return None
    numbers = (*heading.groups()[1:], *position.groups())
    return Shown(heading["name"], *(int(number.replace(",", "")) for number in numbers))


class State(NamedTuple):
    position: Position
    turns: tuple[tuple[Move, ...], ...] = ()
    resigned: bool = False

    @property
    def moves(self) -> list[Move]:
        return [move for turn in self.turns for move in turn]

    @property
    def status(self) -> str:
        return "won" if self.position.view.is_won else "resigned" if self.resigned else "playing"


@dataclass
class Ledger:
    """One player's only game. Each thing that they ask for, however often, is one version."""

    player_id: int
    ranked: bool
    record: Record | None = None
    versions: list[State] = field(default_factory=list)
    shares: int = 0

    @property
    def now(self) -> State:
        return self.versions[-1]

    def begin(self, record: Record) -> None:
        self.record = record
        self.versions.append(State(Position.deal(record.rules, record.deck)))

    def play(self, moves: tuple[Move, ...]) -> None:
        turns = (*self.now.turns, *((move,) for move in moves))
        self.versions.append(State(self.now.position.play_all(moves), turns))

    def undo(self) -> None:
        before = self.now._replace(turns=self.now.turns[:-1])
        position = self.versions[0].position.play_all(before.moves)
        self.versions.append(before._replace(position=position))

    def resign(self) -> None:
        self.versions.append(self.now._replace(resigned=True))


class Model:
    def __init__(self) -> None:
        self.ledgers: dict[str, Ledger] = {}
        self.wrongs: list[str] = []
        self.boards_checked = 0

    def watch(self, message: Message) -> None:
        """Every board that appears must be a position that its player asked for."""
        shown = shown_by(message)
        if not shown or not (versions := self.ledgers[shown.name].versions):
            return
        self.boards_checked += 1
        if shown.version >= len(versions):
            self.wrongs.append(f"{shown} was never asked for")
            return
        state = versions[shown.version]
        view = state.position.view
        described = [attachment.description for attachment in message.attachments]
        if (shown.home, shown.moves, described) != (view.home, len(state.moves), [alt_text(view)]):
            self.wrongs.append(f"{shown} should show {len(state.moves)} moves: {described}")

    def check_shares(self, messages: list[Message]) -> None:
        results = (m for m in messages if any(a.filename == "result.png" for a in m.attachments))
        for name, count in Counter(m.origin.user.name for m in results if m.origin).items():
            if count > self.ledgers[name].shares:
                self.wrongs.append(f"{name}'s result was shared {count} times")

    async def check_stored(self, db: Session) -> None:
        for name, ledger in self.ledgers.items():
            own = {"id": ledger.player_id}
            games = await db.rows("SELECT * FROM games WHERE player_id = :id", **own)
            totals = await db.rows("SELECT * FROM totals WHERE player_id = :id", **own)
            if not _agrees(ledger, games, totals):
                self.wrongs.append(f"{name} has {games} and {totals}, not {ledger.versions[-1:]}")


def _agrees(ledger: Ledger, games: list[Row], totals: list[Row]) -> bool:
    if not ledger.versions:
        # The player gave up on a start that went unanswered.
        return len(games) <= 1 and not any(game["version"] for game in games)
    now = ledger.now
    score = now.position.view.home, len(now.moves)
    stored = [
        (game["version"], game["status"], game["home"], game["moves"], game["turns"])
        for game in games
    ]
    counted = {(*score, int(now.status == "won"))} if ledger.ranked else set()
    return stored == [
        (len(ledger.versions) - 1, now.status, *score, " ".join(map(str, now.moves)))
    ] and counted == {(total["home"], total["moves"], total["wins"]) for total in totals}
