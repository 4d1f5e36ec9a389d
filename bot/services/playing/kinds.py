"""The names of the kinds of game, and of what can be done with one."""

from enum import StrEnum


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
    LESSON = "lesson"
