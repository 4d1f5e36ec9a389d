"""The buttons under a game that is being played."""

from discord import ButtonStyle

from bot.analysis.hints import likeliest_first
from bot.chat.screen import MENU_OPTIONS, Button, Menu, Option, action, main_button
from bot.engine import shortcuts
from bot.engine.moves import COLUMNS, DRAW, HOME, WASTE, Move
from bot.engine.view import View
from bot.engine.wording import describe, route
from bot.services.game import Game

MOVE_BUTTONS, MENUS = 9, 4


def on(game: Game, name: str, *arguments: object) -> str:
    """The id of an action on this very position."""
    return action(name, game.id, game.version, *arguments)


def playing_rows(game: Game, hinted: Move | None, on_waste: bool) -> list[list[Button]]:
    """Always four rows, with the moves above Draw.

    A chat is pinned to its bottom edge, so only what lies below the moves keeps still while
    their number changes. Draw is therefore the same row, and the same spot under a thumb.
    """
    view, legal = game.view, offered_moves(game)
    ordinary = [move for move in legal if move == hinted or _is_ordinary(view, move)]
    shown = sorted(ordinary, key=lambda move: move != hinted)[:MOVE_BUTTONS]
    moves = [
        _move_button(game, label, move, hinted)
        for move, label in zip(shown, _labels(view, shown), strict=True)
    ] or [Button("No card can move", on(game, "board", "idle"), enabled=False)]
    # Three fit across a phone.
    split = max(3, len(moves) - 4)
    draw = _move_button(game, "Draw", DRAW, hinted, ButtonStyle.primary)
    steady = [
        draw._replace(enabled=view.can_draw),
        Button("Keep drawing", on(game, "draws"), enabled=view.can_draw),
        Button("Undo", on(game, "undo"), enabled=not game.undo_obstacle),
        Button("More…", on(game, "more"), enabled=len(shown) < len(legal)),
    ]
    return [moves[:split], [*moves[split:], _home_button(game)], steady, _tools(game, on_waste)]


def every_move_rows(game: Game) -> list[list[Button] | Menu]:
    view = game.view
    # Should even four menus overflow, what goes is the choice between two empty columns.
    moves = sorted(_table_order(view), key=lambda move: _is_spare_space(view, move))
    options = [Option(describe(view, move), str(move), route(move)) for move in moves]
    menus = [
        Menu(
            f"Moves {start + 1} to {min(start + MENU_OPTIONS, len(options))}",
            on(game, "pick", start),
            options[start : start + MENU_OPTIONS],
        )
        for start in range(0, len(options), MENU_OPTIONS)
    ]
    return [*menus[:MENUS], [Button("Back", on(game, "board"))]]


def offered_moves(game: Game) -> list[Move]:
    """Likeliest first; but in a ranked game that would be a hint, so in the table's order."""
    return _table_order(game.view) if game.challenge else likeliest_first(game.view)


def _move_button(
    game: Game,
    label: str,
    move: Move,
    hinted: Move | None,
    style: ButtonStyle = ButtonStyle.secondary,
) -> Button:
    if move == hinted:
        return Button(label, on(game, "follow", move), ButtonStyle.success)
    return Button(label, on(game, "move", move), style)


def _home_button(game: Game) -> Button:
    if shortcuts.finishing_moves(game.view):
        return Button("Finish!", on(game, "finish"), ButtonStyle.success)
    possible = shortcuts.undisputed_home_move(game.view) is not None
    return Button("All home", on(game, "home"), enabled=possible)


def _tools(game: Game, on_waste: bool) -> list[Button]:
    tools = [
        Button("Type", on(game, "type")),
        main_button("Board", on(game, "board")) if on_waste else Button("Waste", on(game, "waste")),
        Button("Find", on(game, "find")),
        Button("Resign", on(game, "resign")),
    ]
    return tools if game.challenge else [Button("Hint", on(game, "hint")), *tools]


def _table_order(view: View) -> list[Move]:
    moves = [move for move in view.legal_moves() if move != DRAW]
    return sorted(moves, key=lambda move: move.count > 0)


def _is_spare_space(view: View, move: Move) -> bool:
    empty = move.target < COLUMNS and not view.columns[move.target]
    return empty and move.target != view.columns.index(())


def _is_ordinary(view: View, move: Move) -> bool:
    whole_column = move.count > 0 and move.count == len(view.columns[move.source])
    return not whole_column and not _is_spare_space(view, move)


def _labels(view: View, moves: list[Move]) -> list[str]:
    """By card. Where twins would read alike, the twin's pile is added."""
    names = [
        (
            str(view.lifted(move)[0]),
            "home" if move.target == HOME else str(view.top(move.target) or "empty"),
        )
        for move in moves
    ]
    labels = []
    for move, (card, onto) in zip(moves, names, strict=True):
        alike = [other for other, name in zip(moves, names, strict=True) if name == (card, onto)]
        if any(other.source != move.source for other in alike):
            card += " (waste)" if move.source == WASTE else f" ({move.source + 1})"
        if any(other.target != move.target for other in alike):
            onto += f" ({move.target + 1})"
        labels.append(f"{card} → {onto}")
    return labels
