"""One-line tips, each shown when its rule matters and dropped once the player has used it."""

from collections.abc import Callable
from typing import NamedTuple

from bot.engine.moves import COLUMNS, DRAW, HOME, Move
from bot.engine.rules import BUILD_NAMES, Spaces
from bot.engine.view import View
from bot.services.game import Game
from bot.services.history import Turn
from bot.storage.players import Player


class Lesson(NamedTuple):
    name: str
    text: str
    matters: bool
    shown_by: Callable[[Move], bool] | None = None
    """Which moves prove it learned. Without this, seeing it once is enough."""


def tip_for(player: Player, game: Game) -> str:
    known = set((game.learned or player.lessons).split())
    lesson = _next_lesson(known, _lessons(game)) if player.tips else None
    return lesson.text if lesson else ""


def after_turn(player: Player, game: Game, turn: Turn) -> str | None:
    """What the player knows once they have played `turn` in `game`; None if nothing new."""
    if not player.tips:
        return None
    lessons = _lessons(game)
    known = set(player.lessons.split())
    shown = _next_lesson(known, lessons)
    learned = {
        lesson.name
        for lesson in lessons
        if (
            lesson.matters and lesson.shown_by(turn[0].move) if lesson.shown_by else lesson is shown
        )
    }
    return None if learned <= known else " ".join(sorted(known | learned))


def _next_lesson(known: set[str], lessons: list[Lesson]) -> Lesson | None:
    return next((each for each in lessons if each.matters and each.name not in known), None)


def _lessons(game: Game) -> list[Lesson]:
    view, last = game.view, game.history.last_turn
    rules, moves = view.rules, view.legal_moves()
    filler = "any card or run" if rules.spaces is Spaces.ANY else "only a King, with its run"

    def builds(move: Move) -> bool:
        return move.target < COLUMNS and bool(view.columns[move.target])

    def fills(move: Move) -> bool:
        return move.target < COLUMNS and not view.columns[move.target]

    return [
        Lesson(
            "ranked",
            "Ranked: one try, no hints. Get home all you can; fewer moves break ties.",
            game.challenge is not None,
        ),
        Lesson(
            "goal",
            "Send all 104 cards home to the eight piles at the top, Ace up to King. "
            "The buttons are your legal moves.",
            True,
        ),
        Lesson(
            "automatic",
            "Cards that no column can need any more go home by themselves.",
            len(last) > 1 and last[0].move.target != HOME and last[-1].move.target == HOME,
        ),
        Lesson(
            f"spaces-{rules.spaces}", f"An empty column takes {filler}.", () in view.columns, fills
        ),
        Lesson(
            "home",
            "A card can go home: each suit has two piles there, each from its Ace upward.",
            any(move.target == HOME for move in moves),
            lambda move: move.target == HOME,
        ),
        Lesson(
            f"build-{rules.build}",
            f"Columns build downward, {BUILD_NAMES[rules.build]}. "
            "Aim to uncover the face-down cards.",
            any(map(builds, moves)),
            builds,
        ),
        _stock_lesson(view, moves),
    ]


def _stock_lesson(view: View, moves: list[Move]) -> Lesson:
    if view.rules.redeals:
        name, more = "redeal", "When the stock runs out, Draw turns the waste over."
    else:
        name, more = "draw", "You go through the stock only once."
    text = f"Nothing moves, so draw. Only the waste's top card plays. {more}"
    return Lesson(name, text, moves == [DRAW], lambda move: move == DRAW)
