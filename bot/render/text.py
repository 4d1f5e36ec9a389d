"""The board in words that a screen reader speaks well."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from bot.engine.cards import RANK_NAMES, SUIT_NAMES, Card
from bot.engine.decks import DECK_SIZE
from bot.engine.rules import BUILD_NAMES, SPACES_NAMES
from bot.engine.view import Pile, View
from bot.engine.wording import counted
from bot.render.layout import WASTE_PEEK

ALT_TEXT_LIMIT, BOARD_LIMIT = 1024, 1400
_SHORTEST_RUN = 3


class _Wording(NamedTuple):
    """`depth` is how many parts of a column are said; a run is one part."""

    of: str = " of "
    face_down: str = "face down"
    column_order: str = "Columns, each from its exposed card inward:"
    depth: int = 19


_FULL = _Wording()
_TERSE = _Wording(" ", "hidden", "Exposed cards first.")


def text_board(view: View) -> str:
    """Everything that the picture shows, a pile a line."""
    # The rules come last, where a listener who knows them need not wait through them.
    build, spaces = BUILD_NAMES[view.rules.build], SPACES_NAMES[view.rules.spaces]
    rules = "" if view.is_won else f"\nBuild down by {build}; an empty column takes {spaces}."
    full = _board(view, _FULL) + rules
    return full if len(full) <= BOARD_LIMIT else _board(view, _TERSE) + rules


def alt_text(view: View) -> str:
    """The piles of the text board; where that is too long, without the most deeply buried cards."""
    wordings = (_FULL, _TERSE, *(_TERSE._replace(depth=depth) for depth in (5, 3, 1)))
    for wording in wordings:
        if len(text := _board(view, wording)) <= ALT_TEXT_LIMIT:
            break
    return text.replace("\n", " ")


def text_waste(view: View, spoken: bool) -> str:
    """The whole waste and, after a redeal, the stock. `spoken` puts words for suit signs."""

    def listed(cards: Iterable[Card]) -> str:
        return ", ".join(card.spoken if spoken else str(card) for card in cards)

    lines = ["The waste is empty."]
    if view.waste:
        lines = [
            f"Waste, {counted(len(view.waste), 'card')}, from the top: {listed(view.waste[::-1])}."
        ]
    if seen := list(filter(None, reversed(view.stock))):
        lines.append(f"Stock, {counted(len(seen), 'card')}, next card first: {listed(seen)}.")
    return "\n".join(lines)


def _board(view: View, wording: _Wording) -> str:
    if view.is_won:
        return f"{view.rules.title}, won. All {DECK_SIZE} cards are home."
    columns = (
        f"Column {number}: {_column(view, cards, wording)}."
        for number, cards in enumerate(view.columns, 1)
    )
    return "\n".join(
        (_home(view), _stock(view), _waste(view, wording), wording.column_order, *columns)
    )


def _home(view: View) -> str:
    suits = []
    for suit, name in enumerate(SUIT_NAMES):
        if tops := [RANK_NAMES[top] for top in view.foundations[suit * 2 : suit * 2 + 2] if top]:
            suits.append(f"{name} {' and '.join(tops)}")
    return f"Home, {view.home} of {DECK_SIZE}" + (f": {', '.join(suits)}." if suits else ".")


def _stock(view: View) -> str:
    if view.stock:
        return f"Stock: {counted(len(view.stock), 'card')}."
    return "Stock: empty; draw to turn the waste over." if view.can_draw else "Stock: empty."


def _waste(view: View, wording: _Wording) -> str:
    if not view.waste:
        return "Waste: empty."
    top, *beneath = (_name(card, wording) for card in view.waste[::-1][: WASTE_PEEK + 1])
    if (rest := len(view.waste) - 1 - WASTE_PEEK) > 0:
        beneath.append(f"and {rest} more")
    return f"Waste: {top}" + (f", over {', '.join(beneath)}." if beneath else ".")


def _column(view: View, cards: Pile, wording: _Wording) -> str:
    parts = list(_parts(view, cards))
    said = [_run(part, wording) if part else wording.face_down for part in parts[: wording.depth]]
    if rest := sum(len(part) or 1 for part in parts[wording.depth :]):
        said.append(f"{rest} more")
    return "; ".join(said) or "empty"


def _parts(view: View, cards: Pile) -> Iterator[tuple[Card, ...]]:
    """From the exposed card inward: runs, lowest card first; lone cards; `()` if face down."""
    while cards:
        run = view._replace(columns=(cards,)).run(0)[::-1]
        part = run if len(run) >= _SHORTEST_RUN else run[:1]
        yield part
        cards = cards[: -max(len(part), 1)]


def _run(run: tuple[Card, ...], wording: _Wording) -> str:
    if len(run) == 1:
        return _name(run[0], wording)
    ranks = f"{RANK_NAMES[run[0].rank]} up to {RANK_NAMES[run[-1].rank]}"
    suits = [SUIT_NAMES[card.suit] for card in run]
    return f"{ranks} of {suits[0]}" if len(set(suits)) == 1 else f"{ranks} in {', '.join(suits)}"


def _name(card: Card, wording: _Wording) -> str:
    return card.spoken.replace(" of ", wording.of)
