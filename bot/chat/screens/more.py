"""What lies behind More…: the moves by pile, and the buttons that are needed less often."""

from itertools import groupby

from bot.chat.screen import MENU_OPTIONS, Button, Menu, Option, action, main_button
from bot.chat.screens.controls import on
from bot.engine.moves import WASTE, Move
from bot.engine.ordering import neutral_order
from bot.engine.wording import describe
from bot.language import _, listed, ngettext, pgettext
from bot.services.playing.kinds import Action
from bot.services.playing.snapshot import Snapshot

# A message has five rows, and the buttons take two.
MENUS = 3
# Piles share a menu up to this many moves, which is as many as a phone shows without scrolling.
SHORT_MENU = 8


def every_move_rows(game: Snapshot) -> list[list[Button] | Menu]:
    """Menus of the moves, each for one or more whole piles, and then the other buttons."""
    moves = [move for move in neutral_order(game.view) if move not in game.known_slips]
    menus = [
        Menu(_title(group), on(game, "pick", number), [_option(game, move) for move in group])
        for number, group in enumerate(_grouped(moves))
    ]
    return [*menus, _tools(game), _ways_out(game)]


def _grouped(moves: list[Move]) -> list[list[Move]]:
    """Whole piles in as many short menus as there is room for. The waste comes first."""
    in_order = sorted(moves, key=lambda move: (move.source != WASTE, move.source))
    piles = [list(pile) for _source, pile in groupby(in_order, lambda move: move.source)]
    for size in range(SHORT_MENU, MENU_OPTIONS + 1):
        groups: list[list[Move]] = []
        for pile in piles:
            if groups and len(groups[-1]) + len(pile) <= size:
                groups[-1] = groups[-1] + pile
            else:
                groups.append(pile)
        if len(groups) <= MENUS:
            return groups
    # The last moves of the neutral order are parts of runs, which can still be typed.
    return _grouped(moves[:-1])


def _title(moves: list[Move]) -> str:
    sources = dict.fromkeys(move.source for move in moves)
    columns = [str(source + 1) for source in sources if source != WASTE]
    if not columns:
        return _("Moves from the waste")
    if WASTE in sources:
        return ngettext(
            "Moves from the waste and column {columns}",
            "Moves from the waste and columns {columns}",
            len(columns),
            columns=listed(columns),
        )
    return ngettext(
        "Moves from column {columns}",
        "Moves from columns {columns}",
        len(columns),
        columns=listed(columns),
    )


def _option(game: Snapshot, move: Move) -> Option:
    pile = _("From column {number}", number=move.source + 1)
    return Option(
        describe(game.view, move), str(move), _("From the waste") if move.source == WASTE else pile
    )


def _tools(game: Snapshot) -> list[Button]:
    """None of these leads to the board, whose Draw lies in this row."""
    tools = [
        Button(pgettext("button: type moves", "Type"), on(game, "type")),
        Button(pgettext("button: find a card", "Find"), on(game, "find")),
    ]
    if Action.REDO in game.actions:
        tools.append(Button(_("Redo"), on(game, "redo")))
    if Action.SOLUTION in game.actions:
        tools.append(Button(_("Solution"), action("solution-of", game.code)))
    if Action.RESTART in game.actions:
        tools.append(Button(_("Restart"), on(game, "restart")))
    return tools


def _ways_out(game: Snapshot) -> list[Button]:
    """A double tap on More… lands here, so each of these is harmless or asks first."""
    row = [main_button(pgettext("button: return to the board", "Back"), on(game, "board"))]
    if not game.open_table:
        row.append(Button(pgettext("button: see the waste", "Waste"), on(game, "waste")))
    return [*row, Button(_("Resign"), on(game, "resign"))]
