"""What a player can see, and the moves it allows. No hidden card is in here."""

from typing import NamedTuple

from bot.engine.cards import Card
from bot.engine.decks import DECK_SIZE
from bot.engine.moves import DRAW, HOME, WASTE, Move
from bot.engine.rules import Rules

Pile = tuple[Card | None, ...]
"""Cards from the bottom up. `None` is a card not yet seen."""


class View(NamedTuple):
    """The table as the player sees it.

    Every pile ends with the card that comes off next. The stock's cards are known only after
    a redeal. `foundations` holds top ranks, two a suit in suit order, the higher one first.
    """

    rules: Rules
    columns: tuple[Pile, ...]
    stock: Pile
    waste: tuple[Card, ...]
    foundations: tuple[int, ...]

    @property
    def home(self) -> int:
        """How many cards are on the foundations."""
        return sum(self.foundations)

    @property
    def is_won(self) -> bool:
        """Whether all 104 cards are home."""
        return self.home == DECK_SIZE

    @property
    def unseen(self) -> int:
        """How many cards the player has not seen."""
        return self.stock.count(None) + sum(column.count(None) for column in self.columns)

    @property
    def can_draw(self) -> bool:
        """Whether the stock has a card, or the waste may be turned over."""
        return bool(self.stock or (self.rules.redeals and self.waste))

    def top(self, pile: int) -> Card | None:
        """The exposed card of a column or of the waste; None if that pile is empty."""
        cards = self.waste if pile == WASTE else self.columns[pile]
        return cards[-1] if cards else None

    def sequence(self, pile: int) -> tuple[Card, ...]:
        """The longest sequence that may leave a column or the waste, highest card first."""
        if pile == WASTE:
            return self.waste[-1:]
        needs, offers = self.rules.needs, self.rules.offers
        sequence: list[Card] = []
        for card in reversed(self.columns[pile]):
            if card is None or (sequence and needs[sequence[-1]] != offers[card]):
                break
            sequence.append(card)
        return tuple(reversed(sequence))

    def goes_home(self, card: Card) -> bool:
        """Whether a foundation needs `card` next, wherever the card lies."""
        pair = card.suit * 2
        return card.rank - 1 in self.foundations[pair : pair + 2]

    def moves_from(self, source: int) -> list[Move]:
        """The legal moves from a column or the waste: home first, then to each column."""
        sequence = self.sequence(source)
        if not sequence:
            return []
        moves = [Move(source, HOME)] if self.goes_home(sequence[-1]) else []
        offers = self.rules.offers
        wanted = [self.rules.needs[card] for card in sequence]
        for target, column in enumerate(self.columns):
            if not column:
                moves += [
                    Move(source, target, 0 if source == WASTE else len(sequence) - index)
                    for index, card in enumerate(sequence)
                    if self.rules.fills_space(card)
                ]
            elif (top := column[-1]) is not None and offers[top] in wanted:
                moves.append(Move(source, target))
        return moves

    def legal_moves(self) -> list[Move]:
        """Every legal move: the waste's, then each column's from the left, then the draw."""
        moves = [move for source in (WASTE, *range(WASTE)) for move in self.moves_from(source)]
        return [*moves, DRAW] if self.can_draw else moves

    def allows(self, move: Move) -> bool:
        """Whether `move` is one of `legal_moves`."""
        if move == DRAW:
            return self.can_draw
        return 0 <= move.source <= WASTE and move in self.moves_from(move.source)

    def lifted(self, move: Move) -> tuple[Card, ...]:
        """The cards that a legal move carries, highest first; none for a draw."""
        if move == DRAW:
            return ()
        sequence = self.sequence(move.source)
        onto = None if move.target == HOME else self.top(move.target)
        count = onto.rank - sequence[-1].rank if onto else move.count or 1
        return sequence[-count:]
