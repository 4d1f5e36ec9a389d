"""Undoes what a clock that ran ahead has left in the database, once the clock is right again."""

from dataclasses import replace

from bot.services.calendar import DAY, HOUR, ONE_DAY
from bot.services.context import Context
from bot.services.league.daily_days import DAYS_AHEAD, ZONES_APART, current_day, ensure_day
from bot.services.posting.outbox import daily_post_for
from bot.storage import challenges, posts, reminders, servers, uptime
from bot.storage.db.database import Session


async def repair(db: Session, context: Context) -> None:
    """Call it before the rest of upkeep, which records that the bot is up now."""
    today, now = await current_day(db, context), context.now()
    await challenges.remove_unused_dailies(db, str(today + DAYS_AHEAD * ONE_DAY))
    was_ahead = context.calendar.day(await uptime.last_seen(db) or now) > context.today()
    await uptime.remove_outage_days_from(db, str(today if was_ahead else today + ONE_DAY))
    for server in await servers.claim_day_again(db, str(today), str(today + ZONES_APART)):
        daily, *_ = await ensure_day(db, context, today)
        # Today's post may be out already. `tried_at` makes the courier look for it first.
        post = daily_post_for(context.calendar, server, daily)
        await posts.add(db, replace(post, tried_at=daily.opens_at))
    await posts.retry_failed_in_future(db, now, now + HOUR)
    await reminders.bring_forward(db, now, now + 2 * DAY)
