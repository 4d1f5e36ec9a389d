"""When a daily post or a reminder is due."""

from datetime import datetime, time, tzinfo
from zoneinfo import ZoneInfo

from bot.services.calendar import HOUR, ONE_DAY, Calendar
from bot.services.league.daily_days import GRACE_SECONDS
from bot.storage.servers import Server


def zone_of(server: Server, calendar: Calendar) -> ZoneInfo:
    """The zone that the server's admins chose, or else the bot's."""
    return ZoneInfo(server.zone or str(calendar.zone))


def next_hour(moment: int, hour: int, zone: tzinfo) -> int:
    """The first time from `moment` on that clocks in `zone` reach `hour` o'clock.

    An hour that a clock change skips comes an hour later. One that it repeats counts once.
    """
    day = datetime.fromtimestamp(moment, zone).date()
    times = (datetime.combine(day + ahead * ONE_DAY, time(hour), zone) for ahead in range(3))
    return next(int(each.timestamp()) for each in times if each.timestamp() >= moment)


def hour_between(hour: int, zone: tzinfo, opens_at: int, closes_at: int) -> list[int]:
    """Each time that clocks in `zone` reach `hour` o'clock while a daily is open.

    Where a clock changes, that may happen twice, or not at all. In that case the daily's last hour
    takes its place.
    """
    times = [next_hour(opens_at, hour, zone)]
    while times[-1] < closes_at:
        times.append(next_hour(times[-1] + 1, hour, zone))
    return times[:-1] or [closes_at - HOUR]


def post_time_between(calendar: Calendar, server: Server, opens_at: int, closes_at: int) -> int:
    """The server's hour while a daily is open, but not before yesterday's results are final."""
    earliest = opens_at + GRACE_SECONDS
    if server.post_hour is None:
        return earliest
    wanted, *_ = hour_between(server.post_hour, zone_of(server, calendar), opens_at, closes_at)
    return max(earliest, wanted)
