"""The kinds of game, and what each kind allows."""

from enum import StrEnum

from bot.language import N_, _


class Action(StrEnum):
    """Something that a player can do with a game."""

    MOVE = "move"
    KEEP_DRAWING = "keep-drawing"
    ALL_HOME = "all-home"
    FINISH = "finish"
    UNDO = "undo"
    REDO = "redo"
    HINT = "hint"
    RESTART = "restart"
    RESIGN = "resign"
    SOLUTION = "solution"
    SHOW_SLIP = "show-slip"
    """Watch a slip played out to its dead end."""
    REVIEW = "review"
    REPLAY = "replay"
    RETRY = "retry"
    """Start a new game of the same deal."""


class GameKind(StrEnum):
    CASUAL_DEAL = "casual-deal"
    RANKED_DEAL = "ranked-deal"
    PRACTICE_PUZZLE = "practice-puzzle"
    RUN_PUZZLE = "run-puzzle"
    RANKED_PUZZLE = "ranked-puzzle"

    @property
    def is_puzzle(self) -> bool:
        return self not in (GameKind.CASUAL_DEAL, GameKind.RANKED_DEAL)

    def refusal(self, action: Action) -> str | None:
        """Why a game of this kind does not allow `action` while it is played; None if it does."""
        reason = _REFUSED[self].get(action)
        return _(reason) if reason else None


_ONE_BY_ONE = N_("In a puzzle, each move is played by itself")
_NO_REVIEW_YET = N_("A review shows hidden cards, so it waits until you finish or resign")
_NOT_OVER = N_("That waits until you finish or resign")
_ANY = {Action.REPLAY: _NOT_OVER, Action.RETRY: _NOT_OVER}
_DEAL = _ANY | {
    Action.REVIEW: _NO_REVIEW_YET,
    Action.SOLUTION: _NOT_OVER,
    Action.SHOW_SLIP: N_("There is no slip to show"),
}
_PUZZLE = _ANY | {
    Action.KEEP_DRAWING: _ONE_BY_ONE,
    Action.ALL_HOME: _ONE_BY_ONE,
    Action.FINISH: _ONE_BY_ONE,
    Action.UNDO: N_("A puzzle needs no undo: every move that stands keeps the win"),
    Action.RESTART: N_("A puzzle needs no restart: it can still be won from here"),
    Action.REVIEW: N_("A puzzle needs no review: each move is judged as it is made"),
}
_RANKED = {
    Action.HINT: N_("There are no hints in a ranked game"),
    Action.RESTART: N_("A ranked game is one try, so it can't be restarted"),
    Action.SOLUTION: _NOT_OVER,
    Action.SHOW_SLIP: _NOT_OVER,
}
_RUN = {
    Action.HINT: N_("There are no hints in a run"),
    Action.SOLUTION: _NOT_OVER,
    Action.SHOW_SLIP: _NOT_OVER,
}
_REFUSED: dict[GameKind, dict[Action, str]] = {
    GameKind.CASUAL_DEAL: _DEAL,
    GameKind.RANKED_DEAL: _DEAL | _RANKED,
    GameKind.PRACTICE_PUZZLE: _PUZZLE,
    GameKind.RUN_PUZZLE: _PUZZLE | _RUN,
    GameKind.RANKED_PUZZLE: _PUZZLE | _RANKED,
}
