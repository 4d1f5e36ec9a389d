"""A simulated player, who sees no hidden card and looks a few actions ahead."""

from operator import itemgetter
from random import Random
from typing import NamedTuple

from bot.analysis.board import DRAW_ACTION, Action, SearchState
from bot.analysis.judgement import Judge
from bot.analysis.styles import Style
from bot.engine.decks import DECK_SIZE, Deck
from bot.engine.moves import WASTE
from bot.engine.position import DEALT_HEIGHT, Position
from bot.engine.rules import Rules


class Player:
    def __init__(self, rules: Rules, style: Style) -> None:
        self.style = style
        self.score = Judge(rules, style.weights).score

    def prospects(self, board: SearchState, actions: list[Action]) -> dict[Action, float]:
        """For each action, the best score of the lines found that begin with it."""
        score, style = self.score, self.style
        lines = [
            (score(after := board.after(first)) - style.effort, first, after) for first in actions
        ]
        best = {first: value for value, first, _ in lines}
        seen = set()
        for length in range(2, style.depth + 1):
            lines.sort(key=itemgetter(0), reverse=True)
            kept, lines = lines[: style.width], []
            for _, first, before in kept:
                for action in before.choices():
                    after = before.after(action)
                    if (key := after.key()) not in seen:
                        seen.add(key)
                        value = score(after) - style.effort * length
                        lines.append((value, first, after))
                        if value > best[first]:
                            best[first] = value
        return best

    def choose(self, board: SearchState, rng: Random) -> Action | None:
        """What it does next, or None when nothing is left."""
        actions, style = board.choices(), self.style
        if len(actions) == 1 and (not board.stock or board.is_safe(actions[0])):
            return actions[0]
        if board.stock and style.oversight:
            actions = [action for action in actions if rng.random() >= style.oversight]
        if not actions:
            return DRAW_ACTION if board.stock else None
        values = self.prospects(board, actions)
        if board.stock:
            values[DRAW_ACTION] = self.score(board)
        return max(values, key=lambda action: values[action] + rng.gauss(0, style.wavering))


class Game(NamedTuple):
    actions: list[Action]
    end: SearchState


def play_deal(player: Player, start: SearchState, deck: Deck, rng: Random) -> Game:
    """One game from a deal's `opening`."""
    board, actions = start, []
    while action := player.choose(board, rng):
        board = after_dealing(board, action, deck)
        actions.append(action)
    return Game(actions, board)


def opening(rules: Rules, deck: Deck) -> SearchState:
    return SearchState.blind(Position.deal(rules, deck).view)


def after_dealing(board: SearchState, action: Action, deck: Deck) -> SearchState:
    """The player's state after `action`, showing whichever card of `deck` it turned up."""
    board = board.after(action)
    if board.awaits_card(pile := turning_pile(action)):
        return board.turned(pile, deck[place_in_deck(board, pile)])
    return board


def turning_pile(action: Action) -> int:
    """The pile on which `action` may turn up a card."""
    return WASTE if action == DRAW_ACTION else action.source


def place_in_deck(board: SearchState, pile: int) -> int:
    """Where the card being turned up on `pile` was dealt from."""
    if pile == WASTE:
        return DECK_SIZE - len(board.stock) - 1
    return pile * DEALT_HEIGHT + len(board.columns[pile]) - 1
