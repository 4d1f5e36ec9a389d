"""When a server's daily post is due."""

from datetime import date, datetime, time, tzinfo
from zoneinfo import ZoneInfo

from bot.services.calendar import HOUR, ONE_DAY, Calendar
from bot.services.dailies import GRACE_SECONDS
from bot.storage.servers import Server


def next_hour(moment: int, hour: int, zone: tzinfo) -> int:
    """The first time from `moment` on that clocks in `zone` reach `hour` o'clock.

    An hour that a clock change skips comes an hour later. One that it repeats counts once.
    """
    day = datetime.fromtimestamp(moment, zone).date()
    times = (datetime.combine(day + ahead * ONE_DAY, time(hour), zone) for ahead in range(3))
    return next(int(each.timestamp()) for each in times if each.timestamp() >= moment)


def daily_post_time(calendar: Calendar, server: Server, day: date) -> int:
    """The server's hour within the bot's `day`, but not before yesterday's results are final."""
    start, end = calendar.start(day), calendar.end(day)
    earliest = start + GRACE_SECONDS
    if server.post_hour is None:
        return earliest
    zone = ZoneInfo(server.zone) if server.zone else calendar.zone
    wanted = next_hour(start, server.post_hour, zone)
    # Where a clock changes, the hour may not occur in this day at all.
    return max(earliest, wanted) if wanted < end else end - HOUR
