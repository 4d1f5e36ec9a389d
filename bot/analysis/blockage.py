"""A quick proof that a position is lost: some card stays stuck even under relaxed rules.

Under those rules nothing is ever used up. A card that has once been free takes any number of
cards, a foundation that has once wanted a card always does, and one cleared column is room
for all. No move can then do harm, so making every move at once clears all that can be cleared.
"""

from bot.analysis.board import SearchState, wanted_home
from bot.engine.cards import FACES, KING


def stuck_cards(board: SearchState) -> set[int]:
    """Cards that can never leave their piles. Every card must be known."""
    return _RelaxedGame(board).play_out()


class _RelaxedGame:
    def __init__(self, board: SearchState) -> None:
        self._setting = board.setting
        self._columns = [bytearray(column) for column in board.columns]
        self._stock, self._waste = bytearray(board.stock), bytearray(board.waste)
        self._wanted = set(wanted_home(board.foundations))
        self._free: set[int] = set()
        self._places: set[int] = set()
        self._has_space = not all(board.columns)
        for card in (*board.loose, *(column[-1] for column in board.columns if column)):
            self._set_free(card)

    def play_out(self) -> set[int]:
        waste = self._waste
        self._clear_columns()
        while True:
            if (index := self._playable_in_waste()) is not None:
                self._set_free(waste.pop(index))
                self._clear_columns()
            elif self._stock:
                waste.append(self._stock.pop())
            else:
                return set(waste).union(*self._columns)

    def _playable_in_waste(self) -> int | None:
        waste = self._waste
        deepest = 0 if self._setting.rules.redeals else max(0, len(waste) - 1)
        for index in range(deepest, len(waste)):
            if self._can_leave(waste[index]):
                return index
        return None

    def _clear_columns(self) -> None:
        moved = True
        while moved:
            moved = False
            for number, column in enumerate(self._columns):
                while column and (self._can_leave(column[-1]) or self._is_settled(number)):
                    moved = True
                    column.pop()
                    if column:
                        self._set_free(column[-1])
                    else:
                        self._has_space = True

    def _can_leave(self, card: int) -> bool:
        return (
            card in self._wanted
            or self._setting.needs[card] in self._places
            or (self._has_space and self._setting.fills_space[card])
        )

    def _is_settled(self, number: int) -> bool:
        """Whether a column's last card need not leave: it fills a space, or is in a sequence."""
        setting, column = self._setting, self._columns[number]
        if len(column) == 1:
            return setting.fills_space[column[0]]
        return (
            setting.needs[column[-1]] == setting.offers[column[-2]]
            and len(column) - 2 not in setting.face_down[number]
        )

    def _set_free(self, card: int) -> None:
        self._free.add(card)
        self._places.add(self._setting.offers[card])
        while card in self._free and card in self._wanted and FACES[card].rank < KING:
            card += 1
            self._wanted.add(card)
