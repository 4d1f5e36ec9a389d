"""Winnable deals, made once for all the tests that need one."""

from functools import cache
from random import Random

from bot.analysis.action_moves import moves_for
from bot.analysis.builder import build_deal
from bot.analysis.dealer import Help, draft_deal
from bot.engine.position import Position
from bot.engine.records import Record

# Any seed gives an easy deal, but most take several times as long as these.
QUICK_EASY_SEEDS = {"alternations": 27, "interchange": 11, "unlimited": 11}


@cache
def built(rules, difficulty):
    """A graded deal, with its solution as the moves."""
    seed = QUICK_EASY_SEEDS[rules.game] if difficulty == "easy" else 3
    return Record(rules, *build_deal(rules, difficulty, Random(seed)))


@cache
def drafted(rules):
    """An ungraded deal, which comes far sooner, with its builder's win as the moves."""
    rng, draft = Random(0), None
    while not draft:
        draft = draft_deal(rules, Help(sample=16, waiting=5), rng)
    return Record(rules, draft.deck, moves_for(Position.deal(rules, draft.deck), draft.win))
