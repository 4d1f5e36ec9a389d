"""What a result and the end do in a competition."""

from dataclasses import replace
from zoneinfo import ZoneInfo

from bot.language import _
from bot.services.calendar import ONE_DAY, Calendar
from bot.services.challenges import competition_posts
from bot.services.challenges.challenges import ChallengeKind
from bot.storage import challenges, standings
from bot.storage.challenges import Challenge, State
from bot.storage.db.database import Session


class CompetitionKind(ChallengeKind):
    def why_shut(self, challenge: Challenge) -> str:
        if challenge.state == State.ON:
            return _("This competition has closed")
        return _("This competition has been called off")

    async def count_result(self, db: Session, challenge: Challenge, player_id: int) -> bool:
        await competition_posts.note_result(db, challenge, player_id, self.context.now())
        return False

    async def close(self, db: Session, challenge: Challenge, ended_by: int | None) -> None:
        await competition_posts.close(db, challenge, self.context.now())
        if challenge.state == State.ON:
            await standings.freeze(db, challenge.id, await self.live_table(db, challenge))
            if challenge.weekly:
                await self._schedule_next_week(db, challenge)

    async def _schedule_next_week(self, db: Session, last: Challenge) -> None:
        """Repeat at the first week's time on the clock, skipping weeks that the bot was down."""
        calendar = Calendar(ZoneInfo(last.zone)) if last.zone else self.context.calendar
        # Count from the first week: a clock change may have skipped a later week's start time.
        first = await challenges.first_of_series(db, last.id)
        opens = calendar.local(first.opens_at)
        ends = calendar.local(first.planned_end or first.ends_at)
        while ends.timestamp() <= self.context.now() or opens.date() <= calendar.day(last.opens_at):
            opens, ends = opens + 7 * ONE_DAY, ends + 7 * ONE_DAY
        opens_at, ends_at = int(opens.timestamp()), int(ends.timestamp())
        following = replace(
            last,
            id=self.context.new_id(),
            opens_at=opens_at,
            closes_at=ends_at,
            ends_at=ends_at,
            follows=last.id,
            planned_end=None,
        )
        await challenges.add(db, following)
        await competition_posts.queue_start(db, following)
        await competition_posts.queue_rounds(db, following)
