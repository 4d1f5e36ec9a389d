"""What a result and the end do in a daily: each game goes to the league as it ends."""

from collections.abc import Awaitable, Callable

from bot.language import _
from bot.services.challenges.challenges import ChallengeKind
from bot.services.context import Context
from bot.storage.challenges import Challenge
from bot.storage.db.database import Session

RecordResults = Callable[[Session, Challenge, list[int]], Awaitable[None]]
"""Gives these players' finished games of a daily their points."""


class DailyKind(ChallengeKind):
    def __init__(self, context: Context, record_results: RecordResults) -> None:
        super().__init__(context)
        self._record_results = record_results

    def why_shut(self, challenge: Challenge) -> str:
        return _("This daily has closed")

    async def count_result(self, db: Session, challenge: Challenge, player_id: int) -> bool:
        await self._record_results(db, challenge, [player_id])
        return False

    async def count_expired(self, db: Session, challenge: Challenge, player_ids: list[int]) -> None:
        await self._record_results(db, challenge, player_ids)
