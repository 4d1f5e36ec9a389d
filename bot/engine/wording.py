"""Moves and numbers in the player's words."""

from bot.engine.moves import DRAW, HOME, WASTE, Move
from bot.engine.view import View


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def describe(view: View, move: Move) -> str:
    """A legal move as a phrase: `9♥ onto 10♠`."""
    if move == DRAW:
        return "draw" if view.stock else "turn the waste over"
    cards = view.lifted(move)
    if move.target == HOME:
        return f"{cards[0]} home"
    moved = str(cards[0]) + (f" and {len(cards) - 1} more" if len(cards) > 1 else "")
    onto = view.top(move.target)
    return f"{moved} onto {onto}" if onto else f"{moved} to empty column {move.target + 1}"


def route(move: Move) -> str:
    """The piles of a move, which tell twins apart: `column 3 to column 5`."""
    source = "waste" if move.source == WASTE else f"column {move.source + 1}"
    return f"{source} to " + ("home" if move.target == HOME else f"column {move.target + 1}")
