"""The blind players: the one behind hints, and the panel that grades deals."""

from typing import NamedTuple

from bot.analysis.judgement import Burden, Weights
from bot.engine.rules import Rules


class Style(NamedTuple):
    weights: Weights
    depth: int  # how many actions it looks ahead
    width: int  # how many lines it keeps in mind at each step
    wavering: float = 0  # the spread of its misjudgement of each choice
    oversight: float = 0  # the chance that it misses an action while it can still draw


_BASE = Weights(
    column=Burden(6, 0, 1, 0.3, 2),
    waste=Burden(6, 0.2, 0.3, 0.3, 2),
    unseen=3,
    home=4,
    uneven_home=0.3,
    twin_gap=0.5,
    space=8,
    first_space=4,
    place_rank=0.03,
    homeless_rank=0.03,
    variety=1,
)


def weights_for(rules: Rules) -> Weights:
    return _BASE


def adviser(rules: Rules) -> Style:
    return Style(weights_for(rules), depth=6, width=6)


def builder(rules: Rules) -> Style:
    return Style(weights_for(rules), depth=2, width=2)


def panel(rules: Rules) -> dict[str, Style]:
    """Players of differing habits, all of whom misjudge and overlook moves."""
    usual = weights_for(rules)
    hasty = usual._replace(home=usual.home * 3, uneven_home=0, twin_gap=0)
    digger = usual._replace(unseen=usual.unseen + 8, space=usual.space / 2)
    tidy = usual._replace(waste=usual.waste._replace(card=usual.waste.card + 6))
    careful = usual._replace(space=usual.space * 1.3, uneven_home=usual.uneven_home * 1.5)
    return {
        "hasty": Style(hasty, depth=1, width=1, wavering=2, oversight=0.02),
        "digger": Style(digger, depth=2, width=2, wavering=2, oversight=0.02),
        "tidy": Style(tidy, depth=2, width=2, wavering=2, oversight=0.02),
        "careful": Style(careful, depth=3, width=2, wavering=1, oversight=0.01),
    }
