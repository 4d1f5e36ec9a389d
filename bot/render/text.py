"""The board in words that a screen reader speaks well."""

from collections.abc import Iterable, Iterator
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from bot.engine.cards import Card, rank_name, suit_in_card_name, suit_name
from bot.engine.decks import DECK_SIZE
from bot.engine.rules import Build, Rules, Spaces
from bot.engine.view import Pile, View
from bot.language import _, current_language, listed, ngettext, pgettext
from bot.render.layout import WASTE_PEEK

ALT_TEXT_LIMIT, BOARD_LIMIT = 1024, 1400
_SHORTEST_SEQUENCE = 3


class _Style(Enum):
    """How a card is named: `Queen of spades`, `Queen spades` or `Q♠`."""

    FULL = auto()
    TERSE = auto()
    SIGNS = auto()


class _Wording(NamedTuple):
    """`depth` is how many parts of a column are said; a sequence is one part."""

    style: _Style
    depth: int = DECK_SIZE


_FULL, _TERSE, _SIGNS = map(_Wording, _Style)
# Each is tried in turn, until the text is short enough.
_BOARD_WORDINGS = (_FULL, _TERSE, _SIGNS)
_ALT_WORDINGS = (_FULL, _TERSE, *(_TERSE._replace(depth=depth) for depth in (5, 3, 1)), _SIGNS)


def text_board(view: View, open_table: bool = False) -> str:
    """Everything that the picture shows, a pile a line.

    `open_table` is for a puzzle: the whole waste is listed, and there is no stock.
    """
    # The rules come last, so that a listener who knows them can stop early.
    rules = "" if view.is_won else "\n" + rules_in_words(view.rules)
    for wording in _BOARD_WORDINGS:
        if len(text := _board(view, wording, open_table) + rules) <= BOARD_LIMIT:
            break
    return text


def alt_text(view: View, open_table: bool = False) -> str:
    """The piles of the text board. If that is too long, the deepest cards are only counted."""
    for wording in _BOARD_WORDINGS if open_table else _ALT_WORDINGS:
        if len(text := _board(view, wording, open_table)) <= ALT_TEXT_LIMIT:
            break
    return text.replace("\n", " ")


def text_waste(view: View, spoken: bool) -> str:
    """The whole waste and, after a redeal, the stock. `spoken` puts words for suit signs."""
    wording = _FULL if spoken else _SIGNS
    lines = [_whole_waste(view, wording) if view.waste else _("The waste is empty.")]
    if seen := list(filter(None, reversed(view.stock))):
        lines.append(
            ngettext(
                "Stock, {n} card, next card first: {cards}.",
                "Stock, {n} cards, next card first: {cards}.",
                len(seen),
                cards=_names(seen, wording),
            )
        )
    return "\n".join(lines)


def _board(view: View, wording: _Wording, open_table: bool) -> str:
    if view.is_won:
        return _won(view.rules, open_table)
    lines = [_home(view)]
    if view.can_draw or not open_table:
        lines.append(_stock(view))
    lines.append((_whole_waste if open_table and view.waste else _waste)(view, wording))
    if wording.style is _Style.FULL:
        lines.append(_("Columns, each from its exposed card inward:"))
    else:
        lines.append(_("Exposed cards first."))
    lines += (_column(view, column, wording) for column in range(len(view.columns)))
    return "\n".join(lines)


def _won(rules: Rules, open_table: bool) -> str:
    if open_table:
        return _("{game}, solved. All 104 cards are home.", game=rules.title)
    return _("{game}, won. All 104 cards are home.", game=rules.title)


def rules_in_words(rules: Rules) -> str:
    match rules.build, rules.spaces:
        case Build.ALTERNATE, Spaces.ANY:
            return _("Build down by alternate colours; an empty column takes any card.")
        case Build.ALTERNATE, Spaces.KINGS:
            return _("Build down by alternate colours; an empty column takes Kings only.")
        case Build.ANY, Spaces.ANY:
            return _("Build down by any suit; an empty column takes any card.")
        case Build.ANY, Spaces.KINGS:
            return _("Build down by any suit; an empty column takes Kings only.")
        case Build.SUIT, Spaces.ANY:
            return _("Build down by same suit; an empty column takes any card.")
    return _("Build down by same suit; an empty column takes Kings only.")


def _home(view: View) -> str:
    suits = []
    for suit in range(4):
        if tops := [rank_name(top) for top in view.foundations[suit * 2 : suit * 2 + 2] if top]:
            # Translators: the top cards of one suit's foundations: "clubs 2 and Ace".
            suits.append(_("{suit} {ranks}", suit=suit_name(suit), ranks=listed(tops)))
    if not suits:
        return _("Home, {home} of 104.", home=view.home)
    return _("Home, {home} of 104: {suits}.", home=view.home, suits=", ".join(suits))


def _stock(view: View) -> str:
    if view.stock:
        return ngettext("Stock: {n} card.", "Stock: {n} cards.", len(view.stock))
    return _("Stock: empty; draw to turn the waste over.") if view.can_draw else _("Stock: empty.")


def _waste(view: View, wording: _Wording) -> str:
    if not view.waste:
        return _("Waste: empty.")
    top, *beneath = view.waste[::-1][: WASTE_PEEK + 1]
    card, cards = _name(top, wording), _names(beneath, wording)
    if (rest := len(view.waste) - 1 - WASTE_PEEK) > 0:
        return ngettext(
            "Waste: {card}, over {cards}, and {n} more.",
            "Waste: {card}, over {cards}, and {n} more.",
            rest,
            card=card,
            cards=cards,
        )
    if beneath:
        return _("Waste: {card}, over {cards}.", card=card, cards=cards)
    return _("Waste: {card}.", card=card)


def _whole_waste(view: View, wording: _Wording) -> str:
    return ngettext(
        "Waste, {n} card, from the top: {cards}.",
        "Waste, {n} cards, from the top: {cards}.",
        len(view.waste),
        cards=_names(view.waste[::-1], wording),
    )


def _column(view: View, column: int, wording: _Wording) -> str:
    return _worded_column(view.rules, view.columns[column], column, wording, current_language())


@lru_cache(maxsize=2048)
def _worded_column(rules: Rules, cards: Pile, column: int, wording: _Wording, language: str) -> str:
    """Cached, since a move changes two columns at most. `language` is only a key for the cache."""
    parts = list(_parts(rules, cards))
    if not parts:
        return _("Column {number}: empty.", number=column + 1)
    said = [_part(part, wording) for part in parts[: wording.depth]]
    if rest := sum(len(part) or 1 for part in parts[wording.depth :]):
        # Translators: ends the list of a column's cards, in place of its deepest ones.
        said.append(ngettext("{n} more", "{n} more", rest))
    return _("Column {number}: {cards}.", number=column + 1, cards="; ".join(said))


def _parts(rules: Rules, cards: Pile) -> Iterator[tuple[Card, ...]]:
    """From the exposed card inward: sequences, lowest card first; lone cards; `()` if face down."""
    while cards:
        sequence = View(rules, (cards,), (), (), ()).sequence(0)[::-1]
        part = sequence if len(sequence) >= _SHORTEST_SEQUENCE else sequence[:1]
        yield part
        cards = cards[: -max(len(part), 1)]


def _part(part: tuple[Card, ...], wording: _Wording) -> str:
    if not part:
        if wording.style is _Style.FULL:
            return pgettext("a card in a column", "face down")
        return pgettext("a card in a column, as short as can be", "hidden")
    if len(part) == 1 or wording.style is _Style.SIGNS:
        return _names(part, wording)
    low, high = rank_name(part[0].rank), rank_name(part[-1].rank)
    suits = [suit_name(card.suit) for card in part]
    if len(set(suits)) == 1:
        # Translators: a sequence in one suit: "9 up to Queen of clubs".
        return _(
            "{low} up to {high} of {suit}", low=low, high=high, suit=suit_in_card_name(part[0].suit)
        )
    # Translators: a sequence, with each card's suit: "9 up to Jack in clubs, hearts, spades".
    return _("{low} up to {high} in {suits}", low=low, high=high, suits=", ".join(suits))


def _names(cards: Iterable[Card], wording: _Wording) -> str:
    return ", ".join(_name(card, wording) for card in cards)


def _name(card: Card, wording: _Wording) -> str:
    if wording.style is _Style.TERSE:
        rank, suit = rank_name(card.rank), suit_in_card_name(card.suit)
        return pgettext("a card, as short as can be", "{rank} {suit}", rank=rank, suit=suit)
    return card.spoken if wording.style is _Style.FULL else str(card)
