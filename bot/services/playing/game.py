"""A stored game, opened for play."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bot.analysis.difficulty import difficulty_name
from bot.analysis.puzzles.clashes import TableCard
from bot.engine.layouts import parse_start
from bot.engine.moves import DRAW, Move
from bot.engine.records import Record
from bot.engine.view import View
from bot.language import _
from bot.services.calendar import HOUR
from bot.services.playing.history import History
from bot.services.playing.kinds import Action, GameKind
from bot.services.playing.recent import history_of
from bot.services.rating.shown import RatingChange, change_by
from bot.services.titles import challenge_title
from bot.storage import challenges
from bot.storage.challenges import Challenge
from bot.storage.db.database import Session
from bot.storage.games import GameRow

# This many slips end a puzzle, or a run of puzzles.
MOST_SLIPS = 3
_LOOKING_BACK = (Action.SOLUTION, Action.REVIEW, Action.REPLAY, Action.RETRY, Action.SHOW_SLIP)


class Outcome(StrEnum):
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"
    RESIGNED = "resigned"
    EXPIRED = "expired"


class Slip(NamedTuple):
    """A puzzle move that threw the win away, and was taken back."""

    move: Move
    reason: str
    charged: bool
    """False if the player had made it before, so that it cost nothing."""
    named: tuple[TableCard, ...] = ()
    """The cards that `reason` names."""
    idea: str = ""
    """The idea that it missed."""


@dataclass(frozen=True)
class Game:
    """It holds the hidden cards, so what a player is shown comes from its `Snapshot`."""

    row: GameRow
    history: History
    challenge: Challenge | None
    secret: bool
    """Whether its challenge is still on, so that its deal may not be shown."""
    learned: str | None = None
    """The player's lessons, if the move that has just led here changed them."""
    slip: Slip | None = None
    """The move that has just been tried here, if it was a slip."""
    became_assisted: bool = False
    """Whether the action that has just led here made it assisted."""
    ends_soon: bool = False
    """Whether its challenge is in its last hour."""
    rating: RatingChange | None = None
    """What a puzzle did to its player's rating, once it has been rated."""
    brought_back: bool = False
    """Whether its player has just asked for another rated puzzle, and got this open one."""

    @property
    def id(self) -> int:
        return self.row.id

    @property
    def kind(self) -> GameKind:
        return GameKind(self.row.kind)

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
    def will_be_rated(self) -> bool:
        return self.row.to_rate and not self.rating

    @property
    def rating_at_stake(self) -> bool:
        """Whether help or giving up would now score 0 for its player's rating."""
        return self.will_be_rated and not self.is_over

    @property
    def slips_left(self) -> int:
        return MOST_SLIPS - self.row.earlier_slips - self.row.slips

    @property
    def title(self) -> str:
        """What it is, in the current language. It may hold an admin's text."""
        row, rules = self.row, self.view.rules.title
        if self.challenge:
            parts = [challenge_title(self.challenge), self._round_name(self.challenge), rules]
        else:
            parts = [self._puzzle_name(), rules, row.difficulty and difficulty_name(row.difficulty)]
        return " · ".join(filter(None, parts))

    @property
    def record(self) -> Record:
        return Record(self.view.rules, parse_start(self.row.deck), self.history.moves)

    @property
    def undo_obstacle(self) -> str | None:
        """Why the last turn can't be taken back; None if it can."""
        return self.obstacle(Action.UNDO)

    @property
    def restart_is_help(self) -> bool:
        """Whether a restart would make a clean game assisted, since cards have been revealed."""
        return not self.row.assisted and self.history.start.view.unseen > self.view.unseen

    def obstacle(self, action: Action) -> str | None:
        """Why the player may not do `action` now; None if they may."""
        if action is Action.SHOW_SLIP and not self.row.slipped:
            return _("There is no slip to show")
        if self.is_over and action in _LOOKING_BACK:
            return self._looking_back_obstacle(action)
        if refusal := self.kind.refusal(action):
            return refusal
        if action is Action.RESTART and not self.history.last_turn:
            return _("No move has been played yet")
        if action in (Action.UNDO, Action.RESTART):
            return self._going_back_obstacle()
        if self.is_over:
            return _("This game is over")
        if action is Action.REDO and not self.row.undone:
            return _("There is nothing to redo: Redo follows an undo or a restart")
        return None

    def _looking_back_obstacle(self, action: Action) -> str | None:
        if self.secret:
            return _("This deal is ranked, and stays secret until its challenge ends")
        if action is Action.SOLUTION and not self.row.par:
            return _("That deal was shuffled, so no solution is stored for it")
        return self.kind.refusal(action) if action is Action.REVIEW and self.row.puzzle else None

    def _going_back_obstacle(self) -> str | None:
        turn = self.history.last_turn
        if self.is_over and (self.challenge or self.outcome is not Outcome.LOST):
            return _("This game is over, so there is nothing to undo")
        if not turn:
            return _("There is no move to undo yet")
        if self.challenge and any(step.move == DRAW or step.reveals for step in turn):
            return _("In a ranked game, undo never crosses a draw or a turned card")
        return None

    def _round_name(self, challenge: Challenge) -> str:
        if challenge.rounds == 1:
            return ""
        if challenge.puzzle:
            return _("puzzle {number} of {total}", number=self.row.round, total=challenge.rounds)
        return _("deal {number} of {total}", number=self.row.round, total=challenge.rounds)

    def _puzzle_name(self) -> str:
        if self.row.run_id:
            return _("Run, puzzle {number}", number=self.row.round)
        return _("Practice puzzle") if self.row.puzzle else ""


async def open_game(db: Session, row: GameRow, now: int) -> Game:
    """The game of a stored row, as it stands at `now`."""
    challenge = await challenges.get(db, row.challenge_id) if row.challenge_id else None
    secret = challenge is not None and not challenge.has_ended(now)
    soon = challenge is not None and challenge.ends_at - now <= HOUR
    may_be_rated = row.puzzle and (row.slips or row.assisted or row.status != Outcome.PLAYING)
    rating = await change_by(db, row.id) if may_be_rated else None
    return Game(row, history_of(row), challenge, secret, ends_soon=soon, rating=rating)
