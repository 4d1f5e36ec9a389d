"""Games and tables for tests."""

from functools import cache
from pathlib import Path
from random import Random

from bot.engine.cards import Card
from bot.engine.decks import parse_cards, shuffled_deck
from bot.engine.moves import COLUMNS, Move
from bot.engine.position import Position
from bot.engine.records import Record
from bot.engine.rules import ALL_RULES, rules_for
from bot.engine.view import View
from harness.deals import conformance_games, record_of

DATA = Path(__file__).parent / "data"

OPEN_RECORD = """game: alternations
columns: KS 8H 8S KD / 8H KC KH 9S / 7H 7S 9D KH / 7D TH JD / QD JH KD / TD 8D KS / KC QD JS
waste: QS TS TH 9H 9H JH QH QH
moves: 76 7f
"""


@cache
def finished_record(game="alternations", status="won"):
    """A game under the standard rules that ends as `status`."""
    records = (record_of(each) for each in conformance_games() if each["status"] == status)
    return next(record for record in records if record.rules == rules_for(game))


# Its last move leads to a dead end, and neither draws nor turns a card.
STUCK = record_of(conformance_games()[6])


def table(*columns, waste="", stock="", home=(0,) * 8, rules=None):
    """A position from text. A card in brackets is face down; the stock's last is drawn first."""
    words = [column.split() for column in (*columns, *[""] * (7 - len(columns)))]
    shown = tuple(tuple(None if w[0] == "[" else Card.parse(w) for w in each) for each in words)
    hidden = tuple(tuple(Card.parse(w[1:-1]) for w in each if w[0] == "[") for each in words)
    unseen = parse_cards(stock)
    rules = rules or rules_for("alternations")
    view = View(rules, shown, (None,) * len(unseen), parse_cards(waste), tuple(home))
    return Position(view, hidden, unseen)


def random_record(seed, length=120):
    """A game of random legal moves under any rules."""
    rng = Random(seed)
    rules, deck = rng.choice(ALL_RULES), shuffled_deck(rng)
    position, moves = Position.deal(rules, deck), []
    for _ in range(rng.randrange(length)):
        if legal := position.view.legal_moves():
            moves.append(rng.choice(legal))
            position = position.play(moves[-1])
    return Record(rules, deck, tuple(moves))


def with_hidden_cards_shuffled(record, seed):
    """The same game as the player saw it, with every card still unseen somewhere else."""
    end = record.end
    places = [
        column * 7 + 1 + 2 * depth
        for column, cards in enumerate(end.face_down)
        for depth in range(len(cards))
    ] + list(range(104 - len(end.unseen_stock), 104))
    deck = list(record.deck)
    cards = Random(seed).sample([deck[place] for place in places], len(places))
    for place, card in zip(places, cards, strict=True):
        deck[place] = card
    return record._replace(deck=tuple(deck))


def with_first_empty_columns(record):
    """The record's moves, changed so that each goes to the leftmost empty column, as buttons do."""
    place, position = list(range(COLUMNS + 3)), record.start
    for move in record.moves:
        source, target = place[move.source], place[move.target]
        columns = position.view.columns
        if target < COLUMNS and not columns[target]:
            whole = move.count > 0 and move.count == len(columns[source])
            twin = source if whole else columns.index(())
            other = place.index(twin)
            place[move.target], place[other] = twin, target
            if whole:
                continue
            target = twin
        yield (move := Move(source, target, move.count))
        position = position.play(move)
