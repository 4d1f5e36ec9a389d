"""The simulated players: those behind hints and Finish, and those who build and grade deals."""

from typing import NamedTuple

from bot.analysis.board import SearchState
from bot.analysis.judgement import Burden, Weights


class Style(NamedTuple):
    weights: Weights
    depth: int  # how many actions it looks ahead
    width: int  # how many of the best lines it follows at each step
    effort: float = 0.5  # what an action must gain to be worth a press
    wavering: float = 0  # the standard deviation of the error added to each score
    oversight: float = 0  # the chance that it misses an action while it can still draw


BALANCED = Weights(
    column=Burden(card=6, low_card=0, on_low_cards=1, on_lower_rank=0.3, on_own_suit=2),
    waste=Burden(card=6, low_card=0.2, on_low_cards=0.3, on_lower_rank=0.3, on_own_suit=2),
    unseen=3,
    home=4,
    uneven_home=0.3,
    twin_gap=0.5,
    space=8,
    first_space=4,
    place_rank=0.03,
    homeless_rank=0.03,
    variety=0.5,
    awaited=0.3,
)

# Fitted by self-play: this one for the most cards home from a plain shuffle,
_DIGGING = Weights(
    column=Burden(card=0.1, low_card=0.5, on_low_cards=0.6, on_lower_rank=0.6, on_own_suit=1),
    waste=Burden(card=3.8, low_card=0.3, on_low_cards=-0.4, on_lower_rank=0.45, on_own_suit=-1.5),
    unseen=3,
    home=9.8,
    uneven_home=0.13,
    twin_gap=0,
    space=3.2,
    first_space=8,
    place_rank=-0.06,
    homeless_rank=0.055,
    variety=2.6,
    awaited=0.47,
)
# and this one for the fewest presses to a win once two columns are cleared.
_COASTING = Weights(
    column=Burden(card=3.7, low_card=0.45, on_low_cards=1.7, on_lower_rank=0.7, on_own_suit=2.7),
    waste=Burden(card=0.7, low_card=1, on_low_cards=0.33, on_lower_rank=0.1, on_own_suit=0),
    unseen=5.3,
    home=0,
    uneven_home=0.03,
    twin_gap=0,
    space=0.3,
    first_space=1.3,
    place_rank=-0.03,
    homeless_rank=0.02,
    variety=0.25,
    awaited=0.07,
)
_CLEARED_TO_COAST = 2


def adviser(board: SearchState) -> Style:
    """The style behind a hint in this state."""
    sequences_split = board.setting.sequences_split
    if board.columns.count(b"") >= _CLEARED_TO_COAST and not board.setting.rules.redeals:
        return Style(_COASTING, depth=6, width=6, effort=1 if sequences_split else 2)
    if sequences_split:
        return Style(_DIGGING, depth=6, width=6, effort=0.3)
    return Style(BALANCED, depth=6, width=6)


# Fitted by self-play for the most wins of Alternations once no column hides a card.
_FINISHING = Weights(
    column=Burden(card=8, low_card=0.35, on_low_cards=2, on_lower_rank=-0.5, on_own_suit=-1),
    waste=Burden(card=12, low_card=0.9, on_low_cards=0.7, on_lower_rank=0.3, on_own_suit=1.5),
    unseen=0,
    home=5,
    uneven_home=0.12,
    twin_gap=-0.7,
    space=9.5,
    first_space=13,
    place_rank=0.04,
    homeless_rank=0.15,
    variety=2.1,
    awaited=-0.25,
)
_AT_EASE = Style(_FINISHING, depth=1, width=1, effort=-2.5)
_IN_TROUBLE = _AT_EASE._replace(depth=4, width=3)
_AMONG_KINGS = Style(BALANCED, depth=3, width=2)
_SHORT_WASTE = 2


def finishing_style(board: SearchState) -> Style:
    """The style behind Finish. One check plays many games, so it looks ahead only when it must."""
    if not board.setting.sequences_split:
        return _AMONG_KINGS
    return _AT_EASE if board.spaces and len(board.waste) <= _SHORT_WASTE else _IN_TROUBLE


BUILDERS = (
    Style(BALANCED, depth=2, width=2, wavering=2),
    Style(BALANCED, depth=1, width=1, wavering=2),
    Style(_DIGGING, depth=1, width=1, wavering=1),
)
# A deal that suits several players who overlook different moves does not depend on any one move.
FORGETFUL_BUILDERS = tuple(style._replace(depth=1, oversight=0.1) for style in BUILDERS * 2)

_HASTY = BALANCED._replace(home=12, uneven_home=0, twin_gap=0)
_DIGGER = BALANCED._replace(unseen=11, space=4)
_TIDY = BALANCED._replace(waste=BALANCED.waste._replace(card=12))
_CAREFUL = BALANCED._replace(space=11, uneven_home=0.45)
PANEL = {
    "hasty": Style(_HASTY, depth=1, width=1, wavering=2, oversight=0.02),
    "digger": Style(_DIGGER, depth=2, width=2, wavering=2, oversight=0.02),
    "tidy": Style(_TIDY, depth=2, width=2, wavering=2, oversight=0.02),
    "careful": Style(_CAREFUL, depth=3, width=2, wavering=1, oversight=0.01),
}
