"""The buttons under a game that is being played."""

from collections import Counter

from discord import ButtonStyle

from bot.analysis.hints import likeliest_first
from bot.chat.screen import Button, Menu, Option, action, main_button
from bot.engine import shortcuts
from bot.engine.moves import COLUMNS, DRAW, HOME, WASTE, Move
from bot.engine.view import View
from bot.engine.wording import describe, route
from bot.services.game import Game

MOVE_ROWS, MENU_OPTIONS, MENUS = 3, 25, 4


def on(game: Game, name: str, *arguments: object) -> str:
    """The id of an action on this very position."""
    return action(name, game.id, game.version, *arguments)


def playing_rows(game: Game, hinted: Move | None, on_waste: bool) -> list[list[Button]]:
    tools = [
        Button("Type", on(game, "type")),
        main_button("Board", on(game, "board")) if on_waste else Button("Waste", on(game, "waste")),
        Button("Find", on(game, "find")),
        Button("Resign", on(game, "resign")),
    ]
    if not game.challenge:
        tools.insert(0, Button("Hint", on(game, "hint")))
    return [_fixed_row(game, hinted), *_move_rows(game, hinted), tools]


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
    draw = Button("Draw", on(game, "move", DRAW), ButtonStyle.primary, view.can_draw)
    return [[draw, Button("Back", on(game, "board"))], *menus[:MENUS]]


def offered_moves(game: Game) -> list[Move]:
    """Likeliest first; but in a ranked game that would be a hint, so in the table's order."""
    return _table_order(game.view) if game.challenge else likeliest_first(game.view)


def _fixed_row(game: Game, hinted: Move | None) -> list[Button]:
    """These four never change places, so a thumb can rest on them."""
    view = game.view
    draw = Button("Draw", on(game, "move", DRAW), ButtonStyle.primary, view.can_draw)
    if hinted == DRAW:
        draw = Button("Draw", on(game, "follow", DRAW), ButtonStyle.success)
    home = Button("All home", on(game, "home"), enabled=bool(shortcuts.undisputed_home_move(view)))
    if shortcuts.finishing_moves(view):
        home = Button("Finish!", on(game, "finish"), ButtonStyle.success)
    return [
        draw,
        Button("Keep drawing", on(game, "draws"), enabled=view.can_draw),
        home,
        Button("Undo", on(game, "undo"), enabled=not game.undo_obstacle),
    ]


def _move_rows(game: Game, hinted: Move | None) -> list[list[Button]]:
    view, legal = game.view, offered_moves(game)
    if not legal:
        # Keeps the message's height, and so Draw's place on the screen.
        return [[Button("No card can move", on(game, "board", "idle"), enabled=False)]]
    ordinary = [move for move in legal if move == hinted or _is_ordinary(view, move)]
    shown = sorted(ordinary, key=lambda move: move != hinted)[: MOVE_ROWS * 5 - 1]
    buttons = [
        Button(label, on(game, "follow", move), ButtonStyle.success)
        if move == hinted
        else Button(label, on(game, "move", move))
        for move, label in zip(shown, _labels(view, shown), strict=True)
    ]
    if len(shown) < len(legal):
        buttons.append(Button("More moves…", on(game, "more")))
    across = 4 if len(buttons) <= MOVE_ROWS * 4 else 5
    return [buttons[start : start + across] for start in range(0, len(buttons), across)]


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
    """By card. Where twins would read alike, the piles are added."""
    names = [
        f"{view.lifted(move)[0]} → "
        + ("home" if move.target == HOME else str(view.top(move.target) or "empty"))
        for move in moves
    ]
    repeats = Counter(names)
    return [
        f"{name} ({_piles(move)})" if repeats[name] > 1 else name
        for name, move in zip(names, moves, strict=True)
    ]


def _piles(move: Move) -> str:
    source = "waste" if move.source == WASTE else move.source + 1
    return f"from {source}" if move.target == HOME else f"{source} to {move.target + 1}"
