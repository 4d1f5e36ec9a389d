"""How a player's puzzles are going: the rating's curve, and the idea that they slip on most."""

from typing import NamedTuple

from bot.analysis.glicko import Rating
from bot.services.rating.shown import current_rating, is_provisional
from bot.storage import puzzle_history, ratings
from bot.storage.db.database import Session

CURVE_RESULTS = 100


class Progress(NamedTuple):
    """The defaults are a newcomer's."""

    curve: tuple[int, ...] = (round(Rating().rating),)
    """The rating before the latest results, and after each of them."""
    provisional: bool = True
    results: int = 0
    weakest_idea: str = ""
    """The idea that the most slips missed. Empty if there were none."""
    weakest_slips: int = 0

    @property
    def rating(self) -> int:
        return self.curve[-1]


async def progress_of(db: Session, player_id: int, now: int) -> Progress:
    idea, slips = next(iter(await puzzle_history.slips_by_idea(db, player_id, now)), ("", 0))
    latest = await ratings.latest_results(db, player_id, CURVE_RESULTS)
    if not latest:
        return Progress(weakest_idea=idea, weakest_slips=slips)
    curve = round(latest[0].rating_before), *(round(each.rating) for each in latest)
    provisional = is_provisional(await current_rating(db, player_id, now))
    return Progress(curve, provisional, latest[-1].number, idea, slips)
