"""A position without its arrangement of sequences, so that no action can be undone.

Two cards are of one kind if the same cards can be built on them, and a sequence can move back and
forth between two such cards. Where any card may fill a space, a sequence can also split into a
space and join up again. So it does not matter which card lies on which: only which exposed cards
("places") are free, and which sequences have nowhere to stand but a space. A card that can be moved
about like this is "loose".
No series of actions returns to a state, and a state can be won exactly if its position can.
"""

from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import NamedTuple

from bot.engine.cards import FACES, KING
from bot.engine.decks import DECK_SIZE
from bot.engine.moves import COLUMNS, HOME, STOCK, WASTE
from bot.engine.position import Position
from bot.engine.rules import Rules, Spaces
from bot.engine.shortcuts import is_safe_home
from bot.engine.view import Pile, View

UNSEEN = len(FACES)
# Piles besides the engine's: the loose cards, and wherever the columns have room.
LOOSE, TABLE = STOCK + 1, STOCK + 2
_BYTE = tuple(bytes([number]) for number in range(UNSEEN + 1))

Key = tuple[bytes | int, ...]


class Action(NamedTuple):
    """`card` leaves a column's head, the waste or the loose cards, for home or the table."""

    source: int
    card: int
    target: int


DRAW_ACTION = Action(STOCK, UNSEEN, WASTE)
# Made once, since a search lists many thousands a second.
_TO_HOME, _TO_TABLE = (
    [[Action(source, card, target) for card in range(UNSEEN)] for source in range(LOOSE + 1)]
    for target in (HOME, TABLE)
)


class _Setting(NamedTuple):
    """What no action changes: the rules as tables by card, and the rows dealt face down."""

    rules: Rules
    needs: bytes
    offers: bytes
    fills_space: tuple[bool, ...]
    sequences_split: bool
    safe_home: Callable[[bytes], bytes]
    face_down: tuple[frozenset[int], ...]


class SearchState:
    """Cards are plain numbers, and piles are bytes from the bottom up.

    `columns` holds each column up to the head of its sequence; a head that merely fills a space
    counts as loose instead. `places` lists the kinds of free place, `homeless` the kinds that
    the sequences standing in spaces would need, and `spaces` counts the columns left over.
    With redeals, once the whole stock is known it lies in `waste`, where any card may be played.
    """

    __slots__ = (
        "awaited",
        "columns",
        "foundations",
        "homeless",
        "loose",
        "places",
        "setting",
        "spaces",
        "stock",
        "waste",
    )

    def __init__(self, view: View, columns: list[bytes], stock: bytes) -> None:
        face_down = tuple(
            frozenset(row for row, card in enumerate(column) if card is None)
            for column in view.columns
        )
        self.setting = _setting(view.rules)._replace(face_down=face_down)
        self.columns = columns
        self.stock, self.waste = stock, bytes(view.waste)
        if view.rules.redeals and UNSEEN not in stock:
            self.stock, self.waste = b"", bytes(sorted(stock + self.waste))
        self.foundations = bytes(view.foundations)
        self.loose, self.places, self.homeless = bytearray(), bytearray(), bytearray()
        self.spaces = 0
        self.awaited = _awaited(self)
        for column in range(COLUMNS):
            self._uncover(column, columns[column])

    @classmethod
    def blind(cls, view: View) -> "SearchState":
        """The state as the player knows it: each hidden card is `UNSEEN`."""
        return cls(view, [_pile(column) for column in view.columns], _pile(view.stock))

    @classmethod
    def all_seeing(cls, position: Position) -> "SearchState":
        """The state with every hidden card known."""
        view = position.view
        columns = list(map(_pile, view.columns, position.face_down))
        return cls(view, columns, _pile(view.stock, position.unseen_stock))

    @property
    def cards_out(self) -> int:
        """How many cards are not home."""
        return DECK_SIZE - sum(self.foundations)

    @property
    def is_won(self) -> bool:
        return not self.cards_out

    def key(self) -> Key:
        """Equal for equal states of one game. The loose cards and places follow from the rest."""
        return (*self.columns, self.waste, self.foundations, len(self.stock))

    def actions(self) -> list[Action]:
        """Everything that can be done, except to draw."""
        rules, needs, offers, fills_space, sequences_split, _, _ = self.setting
        places, spaces, waste = self.places, self.spaces, self.waste
        wanted = wanted_home(self.foundations)
        can_split = spaces and sequences_split
        found = [
            _TO_HOME[LOOSE][card]
            for card in wanted
            if card in self.loose and (can_split or offers[card] in places)
        ]
        for source, column in enumerate(self.columns):
            if column and (card := column[-1]) != UNSEEN:
                if card in wanted and (can_split or offers[card] in places):
                    found.append(_TO_HOME[source][card])
                if needs[card] in places or (spaces and fills_space[card]):
                    found.append(_TO_TABLE[source][card])
        for card in dict.fromkeys(waste) if rules.redeals and not self.stock else waste[-1:]:
            if card in wanted:
                found.append(_TO_HOME[WASTE][card])
            if needs[card] in places or (spaces and fills_space[card]):
                found.append(_TO_TABLE[WASTE][card])
        return found

    def choices(self) -> list[Action]:
        """As `actions`, but a safe move home is the only choice."""
        actions = self.actions()
        if safe := self.setting.safe_home(self.foundations):
            for action in actions:
                if action.target == HOME and action.card in safe:
                    return [action]
        return actions

    def is_safe(self, action: Action) -> bool:
        return action.target == HOME and action.card in self.setting.safe_home(self.foundations)

    def after(self, action: Action) -> "SearchState":
        """The state after an action that this one offers."""
        source, card, target = action
        board = self._copy()
        if source == STOCK:
            board.stock, board.waste = self.stock[:-1], self.waste + self.stock[-1:]
            return board
        needs, offers = self.setting.needs[card], self.setting.offers[card]
        if target == HOME:
            board.foundations = _raised(self.foundations, card)
            if source != WASTE:
                board._take_place(offers)
        else:
            board._take_place(needs)
            board.loose.append(card)
        if source == WASTE:
            under, _, over = self.waste.rpartition(_BYTE[card])
            board.waste = under + over
            if target == TABLE:
                board._give_place(offers)
        elif source == LOOSE:
            board.loose.remove(card)
            board._give_place(needs)
        else:
            board._uncover(source, self.columns[source][:-1])
        return board

    def awaits_card(self, pile: int) -> bool:
        """Whether an unseen card lies exposed on a column or the waste."""
        cards = self.waste if pile == WASTE else self.columns[pile] if pile < COLUMNS else b""
        return cards[-1:] == _BYTE[UNSEEN]

    def turned(self, pile: int, card: int) -> "SearchState":
        """The state once the unseen card on `pile` has proved to be `card`."""
        board = self._copy()
        board.awaited = self.awaited.copy()
        board.awaited[self.setting.needs[card]] -= 1
        if pile == WASTE:
            board.waste = self.waste[:-1] + _BYTE[card]
        else:
            board._uncover(pile, self.columns[pile][:-1] + _BYTE[card])
        return board

    def _copy(self) -> "SearchState":
        board = object.__new__(SearchState)
        board.setting = self.setting
        board.columns = self.columns.copy()
        board.stock = self.stock
        board.waste = self.waste
        board.foundations = self.foundations
        board.loose = self.loose.copy()
        board.places = self.places.copy()
        board.homeless = self.homeless.copy()
        board.spaces = self.spaces
        board.awaited = self.awaited
        return board

    def _take_place(self, kind: int) -> None:
        if kind in self.places:
            self.places.remove(kind)
        else:
            self.homeless.append(kind)
            self.spaces -= 1

    def _give_place(self, kind: int) -> None:
        if kind in self.homeless:
            self.homeless.remove(kind)
            self.spaces += 1
        else:
            self.places.append(kind)

    def _uncover(self, column: int, cards: bytes) -> None:
        """Make `cards` the column, and count the sequence that they end in as loose."""
        if not cards:
            self.spaces += 1
        elif (head := cards[-1]) != UNSEEN:
            _, needs, offers, fills_space, _, _, face_down = self.setting
            self._give_place(offers[head])
            row = len(cards) - 1
            while (
                row and needs[head] == offers[cards[row - 1]] and row - 1 not in face_down[column]
            ):
                self.loose.append(head)
                row -= 1
                head = cards[row]
            if row or not fills_space[head]:
                cards = cards[: row + 1]
            else:
                cards = b""
                self.loose.append(head)
                self.spaces += 1
                self._take_place(needs[head])
        self.columns[column] = cards


@lru_cache(maxsize=8192)
def wanted_home(foundations: bytes) -> bytes:
    """The cards that the foundations would take next."""
    cards = {pile // 2 * KING + top for pile, top in enumerate(foundations) if top < KING}
    return bytes(sorted(cards))


def _safe_home(rules: Rules, foundations: bytes) -> bytes:
    view = View(rules, (), (), (), tuple(foundations))
    return bytes(card for card in wanted_home(foundations) if is_safe_home(view, FACES[card]))


def _awaited(board: SearchState) -> bytearray:
    """For each kind of place, how many unseen cards could be built on it."""
    seen = b"".join((*board.columns, board.stock, board.waste))
    awaited = bytearray(256)
    if UNSEEN in seen:
        for card in FACES:
            pair = board.foundations[card.suit * 2 : card.suit * 2 + 2]
            home = (pair[0] >= card.rank) + (pair[1] >= card.rank)
            awaited[board.setting.needs[card]] += 2 - home - seen.count(card)
    return awaited


def _raised(foundations: bytes, card: int) -> bytes:
    suit, below = divmod(card, KING)
    pile = foundations.index(below, suit * 2)
    return foundations[:pile] + _BYTE[below + 1] + foundations[pile + 1 :]


@cache
def _setting(rules: Rules) -> _Setting:
    # An unseen card fits nothing and holds nothing: no real card has kind 0 or 1.
    needs, offers = bytes((*rules.needs, 0)), bytes((*rules.offers, 1))
    fills_space = (*map(rules.fills_space, FACES), False)
    safe_home = lru_cache(maxsize=16384)(partial(_safe_home, rules))
    return _Setting(rules, needs, offers, fills_space, rules.spaces is Spaces.ANY, safe_home, ())


def _pile(cards: Pile, hidden: tuple[int, ...] = ()) -> bytes:
    known = iter(hidden)
    return bytes(next(known, UNSEEN) if card is None else card for card in cards)
