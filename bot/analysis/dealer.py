"""Drafts of a deal, whose hidden cards are named only as blind players turn them up."""

from random import Random

from bot.analysis.board import DRAW_ACTION, Board
from bot.analysis.player import Player, place_in_deck, turning_pile
from bot.analysis.styles import builder
from bot.engine.cards import Card
from bot.engine.decks import Deck, shuffled_deck
from bot.engine.moves import COLUMNS, WASTE
from bot.engine.position import DEALT_HEIGHT, Position
from bot.engine.rules import Rules

_STOCK_START = COLUMNS * DEALT_HEIGHT
_FACE_DOWN = [place for place in range(_STOCK_START) if place % DEALT_HEIGHT % 2]


def draft_deal(
    rules: Rules, help_: float, rng: Random, crowd: int = 1, waver: float = 0
) -> Deck | None:
    """A deck that its builder won, or None. Each hidden card is the best of `help_` sampled."""
    deck = list(shuffled_deck(rng))
    unnamed = {*_FACE_DOWN, *range(_STOCK_START, len(deck))}
    player = Player(rules, builder(rules)._replace(wavering=waver))

    def usefulness(board: Board, pile: int, card: Card) -> float:
        turned = board.turned(pile, card)
        actions = [a for a in turned.actions() if a.source == pile or pile != WASTE]
        return max([player.score(turned), *player.prospects(turned, actions).values()])

    def name(boards: list[Board], pile: int) -> Card:
        place = place_in_deck(boards[0], pile)
        if place in unnamed:
            count = min(len(unnamed), int(help_ + rng.random()))
            sample = rng.sample(sorted(unnamed), count)
            best = max(
                sample, key=lambda other: sum(usefulness(b, pile, deck[other]) for b in boards)
            )
            deck[place], deck[best] = deck[best], deck[place]
            unnamed.remove(place)
        return deck[place]

    def play_until_draw(board: Board) -> Board:
        while (action := player.choose(board, rng)) and action is not DRAW_ACTION:
            board = board.after(action)
            if board.awaits_card(pile := turning_pile(action)):
                board = board.turned(pile, name([board], pile))
        return board

    boards = [
        play_until_draw(Board.blind(Position.deal(rules, tuple(deck)).view)) for _ in range(crowd)
    ]
    while boards[0].stock:
        boards = [board.after(DRAW_ACTION) for board in boards]
        card = name(boards, WASTE)
        boards = [play_until_draw(board.turned(WASTE, card)) for board in boards]
    return tuple(deck) if any(board.is_won for board in boards) else None
