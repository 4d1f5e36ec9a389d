"""A player's record."""

from datetime import date
from typing import NamedTuple

from bot.engine.rules import rules_from_key
from bot.services.calendar import ONE_DAY, Streak, streak_of
from bot.services.context import Context
from bot.services.duels import HeadToHead
from bot.services.game import Outcome
from bot.storage import results, standings, uptime
from bot.storage.results import Tally

RECENT_DAYS = 14


class Stats(NamedTuple):
    tallies: list[Tally]
    streak: Streak
    winning_streak: Streak
    recent: list[tuple[date, dict[str, int]]]
    """Cards home in each finished daily, by day and then by the game's title."""
    duels: HeadToHead
    titles: list[str]


async def stats_of(context: Context, player_id: int) -> Stats:
    today = context.today()
    async with context.database.reading() as db:
        tallies = await results.tallies(db, player_id)
        dailies = [(each.day, each) for each in await results.ranked(db, player_id) if each.day]
        excused = await uptime.outage_days(db)
        duels = HeadToHead.of(await standings.duel_results(db, player_id))
        titles = await standings.titles(db, player_id)
    days = [today - back * ONE_DAY for back in reversed(range(RECENT_DAYS))]
    recent: dict[str, dict[str, int]] = {str(day): {} for day in days}
    for day, result in dailies:
        if day in recent and result.status != Outcome.PLAYING:
            recent[day][rules_from_key(result.rules).title] = result.home
    return Stats(
        tallies,
        streak_of((day for day, _ in dailies), excused, today),
        streak_of((day for day, each in dailies if each.status == Outcome.WON), excused, today),
        list(zip(days, recent.values(), strict=True)),
        duels,
        titles,
    )
