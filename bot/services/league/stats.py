"""A player's record."""

from collections import Counter
from datetime import date
from typing import NamedTuple

from bot.engine.rules import VARIANTS
from bot.services.calendar import ONE_DAY, Streak, month_start, streak_of
from bot.services.challenges.duels import HeadToHead
from bot.services.challenges.race import RaceRecord
from bot.services.context import Context
from bot.services.league.daily_days import current_day
from bot.services.league.medals import Medal, medals_earned
from bot.services.rating.progress import Progress, progress_of
from bot.storage import daily_results, races, results, seasons, standings, uptime
from bot.storage.daily_results import PUZZLE
from bot.storage.results import PuzzleTally, Tally

RECENT_DAYS = 14


class Stats(NamedTuple):
    tallies: list[Tally]
    streak: Streak
    """Of days with a move in a daily."""
    winning_streak: Streak
    """Of days with a daily won or solved."""
    recent: list[tuple[date, dict[str, int]]]
    """Cards home in each finished daily deal, by day and then by the game's title."""
    duels: HeadToHead
    titles: list[str]
    """The competitions won, latest first."""
    seasons: tuple[date, ...]
    """The first day of each season won, latest first."""
    puzzles: PuzzleTally
    progress: Progress
    races: RaceRecord
    other_titles: int
    """How many titles were won in other servers, which are theirs to name."""
    medals: Counter[Medal]


async def stats_of(
    context: Context, player_id: int, guild_id: int | None = None, to_self: bool = False
) -> Stats:
    """Everything that `/stats` shows in a server, or outside any. Games with no move don't count.

    Only that server's titles are named, unless nobody but the player reads it (`to_self`).
    """
    async with context.database.reading() as db:
        today = await current_day(db, context)
        tallies = await results.tallies(db, player_id)
        puzzles = await results.puzzle_tally(db, player_id)
        progress = await progress_of(db, player_id, context.now())
        dailies = await daily_results.of_player(db, player_id)
        played = await daily_results.days_played(db, player_id)
        excused = await uptime.outage_days(db)
        duels = HeadToHead.of(await standings.duel_results(db, player_id))
        titles = await standings.titles(db, player_id)
        raced = RaceRecord.of(await races.finishes(db, player_id))
        months = await seasons.won_by(db, player_id)
    days = [today - back * ONE_DAY for back in reversed(range(RECENT_DAYS))]
    recent: dict[str, dict[str, int]] = {str(day): {} for day in days}
    for result in dailies:
        if result.day in recent and result.game != PUZZLE:
            recent[result.day][VARIANTS[result.game].title] = result.home
    titles_here = [name for where, name in titles if to_self or where == guild_id]
    months_here = [month for where, month in months if to_self or where == guild_id]
    return Stats(
        tallies,
        streak_of(played, excused, today),
        streak_of((result.day for result in dailies if result.won), excused, today),
        list(zip(days, recent.values(), strict=True)),
        duels,
        titles_here,
        tuple(map(month_start, months_here)),
        puzzles,
        progress,
        raced,
        len(titles + months) - len(titles_here + months_here),
        medals_earned(dailies),
    )
