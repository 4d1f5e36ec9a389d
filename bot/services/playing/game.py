"""A stored game, opened for play, and the questions that each kind of game answers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bot.analysis.difficulty import difficulty_name
from bot.analysis.finishing import batches
from bot.analysis.hints import Hint, hint
from bot.analysis.puzzles.clashes import TableCard
from bot.engine.layouts import parse_start
from bot.engine.moves import DRAW, Move
from bot.engine.position import Position
from bot.engine.records import Record
from bot.engine.rules import Rules
from bot.engine.view import View
from bot.language import N_, _
from bot.services.errors import NoGame
from bot.services.playing.history import History
from bot.services.playing.kinds import Action, GameKind
from bot.services.playing.searches import Searches
from bot.services.playing.tips import Tip
from bot.services.rating.attempts import MOST_SLIPS
from bot.services.rating.shown import RatingChange
from bot.services.titles import challenge_title
from bot.storage.challenges import Challenge
from bot.storage.db.database import Session
from bot.storage.games import GameRow
from bot.storage.players import HELPFUL_ORDER, Player

_LOOKING_BACK = (Action.SOLUTION, Action.REVIEW, Action.REPLAY, Action.RETRY, Action.SHOW_SLIP)
NOT_OVER = N_("That waits until you finish or resign")
REFUSED_IF_RANKED = {
    Action.HINT: N_("There are no hints in a ranked game"),
    Action.RESTART: N_("A ranked game is one try, so it can't be restarted"),
    Action.SOLUTION: NOT_OVER,
    Action.SHOW_SLIP: NOT_OVER,
}


class Outcome(StrEnum):
    PLAYING = "playing"
    WON = "won"
    LOST = "lost"
    RESIGNED = "resigned"
    EXPIRED = "expired"


class Slip(NamedTuple):
    """A move that threw the win away, and was taken back."""

    move: Move
    reason: str
    charged: bool
    """False if the player had made it before, so that it cost nothing."""
    named: tuple[TableCard, ...] = ()
    """The cards that `reason` names."""
    idea: str = ""
    """The idea that it missed."""


class Referee(ABC):
    """How one kind of game is played. Its first five methods are what `Play` asks in a turn."""

    kind: GameKind
    refused: Mapping[Action, str]
    """Why each of these is not allowed during the game. In English, and translated when shown."""
    refused_after: Mapping[Action, str] = {}
    """The same, for the ways to look back at a finished game."""
    finishes_early = False
    """Whether Finish is offered before every card has been seen."""
    counts = True
    """Whether it takes one of a player's places for games, and a second try is assisted."""
    longest_batch: int | None = None
    adviser: Callable[[View], Hint] = staticmethod(hint)

    @abstractmethod
    async def judge(self, game: "Game", move: Move, searches: Searches) -> "Game":
        """The game after `move`, or with it as its `slip`. Raises `IllegalMove`."""

    def follow(self, game: "Game", autoplay: bool) -> "Game":
        """With the moves that follow a press by themselves, if judging has not played them."""
        return game

    @abstractmethod
    def count(self, game: "Game") -> int:
        """How many moves count as made."""

    @abstractmethod
    def outcome(self, game: "Game") -> Outcome:
        """Whether the game is over after the turn that has just been played, and how."""

    async def record(self, db: Session, row: GameRow, now: int) -> RatingChange | None:
        """Store what the game's end changes, in the transaction that ends it."""
        return None

    @abstractmethod
    def title(self, game: "Game") -> str: ...

    def start(self, rules: Rules, deck: str) -> Position:
        """The first position, from a deal's stored cards."""
        return Position.deal(rules, parse_start(deck))

    async def recall(self, game: "Game", searches: Searches) -> "Game":
        """The game with its last slip filled in, unless a move has stood since."""
        return game

    def tips(self, game: "Game") -> list[Tip]:
        return []

    def check_export(self, game: "Game") -> None:
        """Raises `Refusal` if the game may not be written as a record now."""
        return

    @abstractmethod
    def over(self, game: "Game") -> NoGame:
        """The refusal of a move in a finished game."""

    def shows_code(self, game: "Game") -> bool:
        return game.is_over and not game.secret

    def par(self, game: "Game") -> int | None:
        return game.row.par or None

    def rating_words(self, game: "Game") -> tuple[str, str]:
        """A word for the heading on whether it is rated, and a line if there is news of that."""
        return "", ""

    def refusal(self, action: Action) -> str | None:
        """Why this kind does not allow `action` during a game; None if it does."""
        return _(self.refused[action]) if action in self.refused else None


@dataclass(frozen=True)
class Game:
    """It holds the hidden cards, so what a player is shown comes from its `Snapshot`."""

    row: GameRow
    history: History
    referee: Referee
    challenge: Challenge | None
    secret: bool
    """Whether its challenge is still on, so that its deal may not be shown."""
    tips_learned: str | None = None
    """The player's, if the move that has just led here changed them."""
    slip: Slip | None = None
    """The move that has just been tried here, if it was a slip."""
    became_assisted: bool = False
    """Whether the action that has just led here made it assisted."""
    ends_soon: bool = False
    """Whether its challenge is in its last hour."""
    rating: RatingChange | None = None
    """What a puzzle did to its player's rating, once it has been rated."""
    finish_stopped: bool = False
    """Whether Finish has just handed it back, because the win was no longer sure."""
    brought_back: bool = False
    """Whether its player has just asked for another rated puzzle, and got this open one."""

    @property
    def id(self) -> int:
        return self.row.id

    @property
    def kind(self) -> GameKind:
        return self.referee.kind

    @property
    def view(self) -> View:
        return self.history.position.view

    @property
    def open_table(self) -> bool:
        """Whether it began with every card face up, so that the whole waste is shown."""
        return not self.history.start.view.unseen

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
        return self.referee.title(self)

    def titled(self, name: str) -> str:
        """`name`, with the game's challenge before it, and its rules after it."""
        parts = [name, self.view.rules.title, difficulty_name(self.row.difficulty)]
        if self.challenge:
            parts = [challenge_title(self.challenge), name * (self.challenge.rounds > 1), parts[1]]
        return " · ".join(filter(None, parts))

    @property
    def record(self) -> Record:
        return Record(self.view.rules, parse_start(self.row.deck), self.history.moves)

    @property
    def restart_is_help(self) -> bool:
        """Whether a restart would make a clean game assisted, since cards have been revealed."""
        return not self.row.assisted and self.history.start.view.unseen > self.view.unseen

    @property
    def may_be_decided(self) -> bool:
        """Whether it is worth checking if the deal is as good as won."""
        return self.referee.finishes_early and not self.is_over and bool(batches(self.view))

    @property
    def is_decided(self) -> bool:
        """Whether a check found it as good as won, after turns that have not been undone since."""
        checked = self.row.decided_after
        return bool(checked) and f"{self.history.text} ".startswith(f"{checked} ")

    def obstacle(self, action: Action) -> str | None:
        """Why the player may not do `action` now; None if they may."""
        if action is Action.SHOW_SLIP and not self.row.slipped:
            return _("There is no slip to show")
        if self.is_over and action in _LOOKING_BACK:
            return self._looking_back_obstacle(action)
        if refusal := self.referee.refusal(action):
            return refusal
        if action is Action.RESTART and not self.history.last_turn:
            return _("No move has been played yet")
        if action in (Action.UNDO, Action.RESTART):
            return self._going_back_obstacle(action)
        if self.is_over:
            return _("This game is over")
        if action is Action.REDO and not self.row.undone:
            return _("There is nothing to redo: Redo follows an undo or a restart")
        return None

    def wants_helpful_order(self, player: Player) -> bool:
        """Whether the player's setting applies: never in a ranked game or a puzzle."""
        return player.move_order == HELPFUL_ORDER and self.kind is GameKind.CASUAL_DEAL

    def _looking_back_obstacle(self, action: Action) -> str | None:
        if self.secret:
            return _("This deal is ranked, and stays secret until its challenge ends")
        if reason := self.referee.refused_after.get(action):
            return _(reason)
        if action is Action.SOLUTION and not self.row.par:
            return _("That deal was shuffled, so no solution is stored for it")
        return None

    def _going_back_obstacle(self, action: Action) -> str | None:
        turn = self.history.last_turn
        by_finish = self.view.is_won and self.row.finished_early and self.is_decided
        may_reopen = self.outcome is Outcome.LOST or (by_finish and action is Action.UNDO)
        if self.is_over and (self.challenge or not may_reopen):
            return _("This game is over, so there is nothing to undo")
        if not turn:
            return _("There is no move to undo yet")
        if self.challenge and any(step.move == DRAW or step.reveals for step in turn):
            return _("In a ranked game, undo never crosses a draw or a turned card")
        return None
