"""Built deals, made once for all the tests that need one."""

from functools import cache
from random import Random

from bot.analysis.builder import Difficulty, build_deal
from bot.engine.records import Record
from bot.engine.rules import rules_for


@cache
def built(rules, difficulty=None):
    """A built deal, with its solution as the moves. House rules get hard ones, which come fast."""
    if difficulty is None:
        return built(rules, Difficulty.EASY if rules == rules_for(rules.game) else Difficulty.HARD)
    return Record(rules, *build_deal(rules, difficulty, Random(1)))
