"""A stored game, opened for play."""

from dataclasses import dataclass
from enum import StrEnum

from bot.engine.decks import parse_cards
from bot.engine.moves import DRAW
from bot.engine.position import Position
from bot.engine.records import Record
from bot.engine.rules import rules_from_key
from bot.engine.view import View
from bot.services.history import History
from bot.storage import challenges
from bot.storage.challenges import Challenge
from bot.storage.database import Session
from bot.storage.games import GameRow


class Outcome(StrEnum):
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"
    RESIGNED = "resigned"
    EXPIRED = "expired"


@dataclass(frozen=True)
class Game:
    row: GameRow
    history: History
    challenge: Challenge | None
    secret: bool
    """Whether its challenge is still on, so that its deal may not be shown."""
    learned: str | None = None
    """The player's lessons, if the move that has just led here changed them."""

    @property
    def id(self) -> int:
        return self.row.id

    @property
    def view(self) -> View:
        return self.history.position.view

    @property
    def outcome(self) -> Outcome:
        stored = Outcome(self.row.status)
        ran_out = stored is Outcome.PLAYING and self.challenge and not self.secret
        return Outcome.EXPIRED if ran_out else stored

    @property
    def version(self) -> int:
        """Running out of time counts as a change at once, before it has been stored."""
        return self.row.version + (self.outcome != self.row.status)

    @property
    def is_over(self) -> bool:
        return self.outcome is not Outcome.PLAYING

    @property
    def title(self) -> str:
        rules = self.view.rules.title
        if not self.challenge:
            return f"{rules} · {self.row.difficulty}"
        rounds = self.challenge.rounds
        number = f" · deal {self.row.round} of {rounds}" if rounds > 1 else ""
        return f"{self.challenge.title}{number} · {rules}"

    @property
    def record(self) -> Record:
        return Record(self.view.rules, parse_cards(self.row.deck), self.history.moves)

    @property
    def undo_obstacle(self) -> str | None:
        turn = self.history.last_turn
        if self.is_over and (self.challenge or self.outcome is not Outcome.LOST):
            return "This game is over, so there is nothing to undo"
        if not turn:
            return "There is no move to undo yet"
        if self.challenge and any(step.move == DRAW or step.reveals for step in turn):
            return "In a ranked game, undo never crosses a draw or a turned card"
        return None


async def open_game(db: Session, row: GameRow, now: int) -> Game:
    start = Position.deal(rules_from_key(row.rules), parse_cards(row.deck))
    challenge = await challenges.get(db, row.challenge_id) if row.challenge_id else None
    secret = challenge is not None and now < challenge.ends_at
    return Game(row, History.load(start, row.turns, row.checkpoint), challenge, secret)
