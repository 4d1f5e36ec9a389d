"""Starter deals, at points before and after they are as good as won."""

from functools import cache

from bot.engine.records import Record
from bot.services.deals.starters import starter_set
from tests.games import with_hidden_cards_shuffled


@cache
def _starter(game, number, moves):
    easy = [each for each in starter_set() if (each.rules.game, each.difficulty) == (game, "easy")]
    rules, _, built = easy[number]
    return Record(rules, built.deck, built.solution[:moves])


def undecided():
    """No column hides a card, but about one order of the stock in three is lost."""
    return _starter("interchange", 2, 132)


def decided():
    """The same deal a little later, with 17 cards in the stock."""
    return _starter("interchange", 2, 141)


def nearly_decided():
    """Between the two. Some orders of the stock put the win in doubt."""
    return _starter("interchange", 2, 139)


def decided_early():
    """With 45 cards in the stock."""
    return _starter("alternations", 1, 71)


def with_other_stocks(record, count):
    return [with_hidden_cards_shuffled(record, seed) for seed in range(count)]
