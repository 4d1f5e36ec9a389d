"""Where a game was lost: the last position from which a win can be found."""

from itertools import accumulate, pairwise
from time import process_time
from typing import NamedTuple

from bot.analysis.action_moves import actions_of, winning_moves
from bot.analysis.board import Action, SearchState
from bot.analysis.search import SEARCH_SHARE, Verdict, search
from bot.engine.moves import Move
from bot.engine.position import Position
from bot.engine.records import Record

# CPU seconds kept back for writing out the winning line, and too few to start a search with.
RESERVE = 0.05
# A review runs beside the bot, often on a small host.
_SEARCH_MEGABYTES = 50
_FIRST_LOOK = 1 / 8


class Review(NamedTuple):
    """`at` counts the moves played at the last position with a known win, and `line` is that win.

    `after` judges the position after the move played there, or the deal if `at` is None. It is
    `WON` only if the game's last position is itself won or winnable.
    """

    at: int | None
    line: tuple[Move, ...]
    after: Verdict
    lost_from: int | None
    """The moves played at the first position that is proved lost, if any is."""


def review(record: Record, known_solution: tuple[Move, ...], seconds: float) -> Review:
    """Search for at most `seconds` of CPU time. `known_solution` wins the deal, or is empty."""
    deadline = process_time() + seconds - RESERVE
    game = _Game(record)
    if known_solution:
        game.learn(0, actions_of(record.start, known_solution))
    # Every position before a winnable one is winnable too, so bisection finds the last.
    # A quick look comes first, which moves on from a hard position: late ones are easy to prove.
    share = _share((deadline - process_time()) * _FIRST_LOOK, len(game.turns) + 1)
    passed = game.won
    while share > 0 and passed + 1 < game.lost:
        turn = (passed + game.lost) // 2
        if game.search(turn, share) is not Verdict.LOST:
            passed = max(turn, game.won)
    # Whatever time a round leaves goes to another, on the positions that it left open.
    searched = True
    while searched:
        doubtful, searched = game.lost, False
        while game.won + 1 < doubtful and (left := deadline - process_time()) > 0:
            turn = (game.won + doubtful) // 2
            if turn in game.too_large:
                doubtful = turn
                continue
            searched = True
            if game.search(turn, _share(left, doubtful - game.won)) is not Verdict.WON:
                doubtful = turn
    return game.review()


def _share(seconds: float, span: int) -> float:
    """The time for one of the searches that bisect `span` turns."""
    return seconds / (span - 1).bit_length()


class _Turn(NamedTuple):
    """A position at which the player's move changed the state, or at which the game ended."""

    moves_played: int
    position: Position
    board: SearchState


class _Game:
    """A game's turns: those up to `won` have a known win, and those from `lost` on have none."""

    def __init__(self, record: Record) -> None:
        self.turns = _turns(record.start, record.moves)
        self._moves = record.moves
        self.won, self.lost = -1, len(self.turns)
        self.too_large: set[int] = set()
        """The turns whose search ran out of memory, so that more time would not help."""
        self._win: tuple[Action, ...] = ()

    def search(self, turn: int, seconds: float) -> Verdict:
        began = process_time()
        verdict, actions = search(self.turns[turn].board, seconds, _SEARCH_MEGABYTES)
        if verdict is Verdict.WON:
            self.learn(turn, actions)
        elif verdict is Verdict.LOST:
            self.lost = turn
        elif process_time() - began < seconds * SEARCH_SHARE:
            self.too_large.add(turn)
        return verdict

    def learn(self, turn: int, win: tuple[Action, ...]) -> None:
        """Note a win from `turn`, which also serves any later turn that it passes through."""
        boards = accumulate(win, SearchState.after, initial=self.turns[turn].board)
        steps = {board.key(): step for step, board in enumerate(boards)}
        for later in range(turn, len(self.turns)):
            if (step := steps.get(self.turns[later].board.key())) is not None:
                self.won, self._win = later, win[step:]

    def review(self) -> Review:
        after = Verdict.LOST if self.won + 1 == self.lost else Verdict.UNKNOWN
        firsts = [0, *(turn.moves_played + 1 for turn in self.turns[:-1]), None]
        if self.won < 0:
            return Review(None, (), after, firsts[self.lost])
        at, position, _ = self.turns[self.won]
        line = winning_moves(position, self._win)
        if at == len(self._moves):
            return Review(at, line, Verdict.WON, None)
        if line[0] == self._moves[at]:
            # With redeals a win is reordered to save draws, and may then begin as the game went.
            self.learn(self.won, actions_of(position, line))
            return self.review()
        return Review(at, line, after, firsts[self.lost])


def _turns(start: Position, moves: tuple[Move, ...]) -> list[_Turn]:
    positions = accumulate(moves, Position.play, initial=start)
    every = [
        _Turn(count, each, SearchState.all_seeing(each)) for count, each in enumerate(positions)
    ]
    changed = [turn for turn, later in pairwise(every) if turn.board.key() != later.board.key()]
    return [*changed, every[-1]]
