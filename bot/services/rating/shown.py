"""A rating as players see it."""

from typing import NamedTuple

from bot.analysis.glicko import Rating
from bot.language import _
from bot.services.calendar import DAY
from bot.storage import ratings
from bot.storage.db.database import Session
from bot.storage.ratings import PlayerRating, RatedResult

PROVISIONAL_DEVIATION = 110
"""A rating is provisional while its deviation is above this."""


class RatingChange(NamedTuple):
    """What one rated puzzle did to its player's rating."""

    rating: int
    change: int
    provisional: bool
    is_latest: bool
    """If not, `rating` is no longer the player's."""

    @classmethod
    def of(cls, result: RatedResult, is_latest: bool) -> "RatingChange":
        rating = round(result.rating)
        provisional = result.deviation > PROVISIONAL_DEVIATION
        return cls(rating, rating - round(result.rating_before), provisional, is_latest)

    @property
    def text(self) -> str:
        if not self.is_latest:
            return _("Rated earlier, at {change}", change=f"{self.change:+}")
        return rating_text(f"{self.rating} ({self.change:+})", self.provisional)


def rating_text(rating: str, provisional: bool) -> str:
    if provisional:
        # Translators: a puzzle rating that is still unsure. {rating} is like "1520 (+12)".
        return _("Rating {rating}, provisional", rating=rating)
    return _("Rating {rating}", rating=rating)


def is_provisional(rating: Rating) -> bool:
    return rating.deviation > PROVISIONAL_DEVIATION


def rating_at(stored: PlayerRating | None, moment: int) -> Rating:
    """Each whole day without a result is a rating period, and makes the rating less sure."""
    if stored is None:
        return Rating()
    days = max(0, moment - stored.rated_at) // DAY
    return Rating(stored.rating, stored.deviation, stored.volatility).rested(days)


async def current_rating(db: Session, player_id: int, now: int) -> Rating:
    return rating_at((await ratings.of_players(db, [player_id])).get(player_id), now)


async def change_by(db: Session, game_id: int) -> RatingChange | None:
    """None for a game that has not been rated."""
    found = await ratings.result_of(db, game_id)
    return RatingChange.of(*found) if found else None
