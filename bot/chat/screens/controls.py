"""The buttons under a game that is being played.

A chat is pinned to its bottom edge, so a second tap lands in the same row, counted from the
bottom, of the next screen. A board's bottom row therefore holds nothing that changes the game, and
every button that leads to a board is in a bottom row.
"""

from collections.abc import Sequence
from typing import Protocol

from discord import ButtonStyle

from bot.chat.drawing import button
from bot.chat.screen import Button, Menu, Screen, action, main_button
from bot.engine.moves import DRAW, Move
from bot.engine.wording import label
from bot.language import _
from bot.present.kinds import show_me
from bot.services.playing.kinds import Action
from bot.services.playing.snapshot import Snapshot

MOVE_BUTTONS, PUZZLE_MOVE_BUTTONS = 8, 12
# Three move buttons fit across a phone.
ACROSS = 3
# A notice above the picture takes the height of a row of buttons.
ROWS_WITH_NOTICE = 2


class Versioned(Protocol):
    @property
    def id(self) -> int: ...
    @property
    def version(self) -> int: ...


def on(game: Versioned, name: str, *arguments: object) -> str:
    """The id of an action on this version of the game."""
    return action(name, game.id, game.version, *arguments)


def playing_rows(
    game: Snapshot, hinted: Move | None, notice: bool = False, offers: Sequence[Button] = ()
) -> list[list[Button]]:
    """The moves, then a deal's row of Draw and Undo, then More….

    The lower rows stay under the thumb while the number of moves changes. With a `notice` on the
    board, fewer moves are shown so that it stays in sight. `offers` go in the bottom row.
    """
    is_open = game.open_table
    extras = _hint_button(game) if is_open else [_button(game, _("All home"), Action.ALL_HOME)]
    if notice and game.draft and not hinted:
        extras = [main_button(_("Edit the rest"), on(game, "type")), *(extras if is_open else [])]
    if game.brought_back:
        extras.append(Button(_("Give up"), on(game, "resign")))
    if game.finishes_early:
        # Not in the row of Draw, where people tap again and again without looking.
        extras.append(_finish_button(game))
    room = (PUZZLE_MOVE_BUTTONS if is_open else MOVE_BUTTONS + 1) - len(extras)
    if notice:
        # A puzzle has no row for Draw, and so one more for moves.
        room = (ROWS_WITH_NOTICE + is_open) * ACROSS - len(extras)
    moves = game.offered_moves
    if hinted and hinted != DRAW:
        moves = [hinted, *(move for move in moves if move != hinted)]
    buttons = [_move_button(game, move, hinted) for move in moves[:room]]
    buttons = buttons or [Button(_("No card can move"), on(game, "board", "idle"), enabled=False)]
    buttons += extras
    rows = _in_rows(buttons)
    if not is_open:
        undo = _button(game, _("Undo"), Action.UNDO)
        rows.append([*_stock_buttons(game, hinted), undo, *_hint_button(game)])
    return [*rows, [*_bottom_row(game, unshown=len(moves) > room), *offers]]


def lesson_rows(game: Snapshot, arrow: Move | None, offers: list[Button]) -> list[list[Button]]:
    """Every move, since there are few, with that of the arrow in green."""
    buttons = [
        _move_button(
            game, move, None, ButtonStyle.success if move == arrow else ButtonStyle.secondary
        )
        for move in [*game.offered_moves, *[DRAW] * game.view.can_draw]
    ]
    return [*_in_rows(buttons), offers]


def _in_rows(buttons: list[Button]) -> list[list[Button]]:
    return [buttons[start : start + ACROSS] for start in range(0, len(buttons), ACROSS)]


def with_browser_button(screen: Screen, game_id: int) -> Screen:
    """With the way to the web board beside More… or All lessons, if the screen has that."""
    *rows, bottom = screen.rows or [[]]
    if isinstance(bottom, Menu) or not (
        bottom and bottom[0].action.startswith(("more:", "lessons"))
    ):
        return screen
    return screen._replace(rows=[*rows, [*bottom, Button(_("Browser"), action("web", game_id))]])


def _bottom_row(game: Snapshot, unshown: bool) -> list[Button]:
    # Blue says that there are moves with no button.
    style = ButtonStyle.primary if unshown else ButtonStyle.secondary
    more = Button(_("More…"), on(game, "more"), style)
    return [more, *map(button, show_me(game))] if game.slip else [more]


def _stock_buttons(game: Snapshot, hinted: Move | None) -> list[Button]:
    keep_drawing = hinted == DRAW and game.only_draws_matter
    draw = _move_button(game, DRAW, None if keep_drawing else hinted, ButtonStyle.primary)
    draw = draw._replace(enabled=game.view.can_draw)
    if Action.FINISH in game.actions and not game.finishes_early:
        return [draw, _finish_button(game)]
    # Translators: draws until a card can be played. Four buttons share a phone's row: be short.
    draws = _button(game, _("Keep drawing"), Action.KEEP_DRAWING)
    if keep_drawing:
        draws = Button(draws.label, on(game, "follow-draws"), ButtonStyle.success)
    return [draw, draws]


def _finish_button(game: Snapshot) -> Button:
    return Button(_("Finish!"), on(game, "finish"), ButtonStyle.success)


def _move_button(
    game: Snapshot, move: Move, hinted: Move | None, style: ButtonStyle = ButtonStyle.secondary
) -> Button:
    words = label(game.view, move)
    if move == hinted:
        return Button(words, on(game, "follow", move), ButtonStyle.success)
    if move in game.known_slips:
        return Button(words, on(game, "move", move), ButtonStyle.danger, enabled=False)
    return Button(words, on(game, "move", move), style)


def _hint_button(game: Snapshot) -> list[Button]:
    return [Button(_("Hint"), on(game, "hint"))] if Action.HINT in game.actions else []


def _button(game: Snapshot, words: str, does: Action) -> Button:
    name = {Action.ALL_HOME: "home", Action.KEEP_DRAWING: "draws"}.get(does, does)
    return Button(words, on(game, name), enabled=does in game.actions)
