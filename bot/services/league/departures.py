"""What follows from a player's leaving a server, and the check before a title is announced."""

from functools import partial

from bot.services.context import Context
from bot.services.league.daily_days import current_day
from bot.services.league.leaderboards import PAGE_SIZE, refresh_totals
from bot.services.league.seasons import appoint_champions
from bot.storage import role_holders, seasons, servers, standings
from bot.storage.standings import Standing

# Enough for any likely tie for first place.
_MOST_CHECKED = 100


async def servers_to_check(context: Context) -> list[int]:
    """Those with a season that has just ended, and whose leaders have yet to be asked about."""
    return await context.read(seasons.servers_unchecked)


async def check_ended_seasons(context: Context, guild_id: int) -> None:
    """Strike the leaders who have left. The tables are final from then on. Raises `NoAnswer`."""

    async def top(month: str) -> list[Standing]:
        return _announced(await context.read(seasons.page, guild_id, month, _MOST_CHECKED, 0))

    ended = await context.read(seasons.unchecked, guild_id)
    for month in ended:
        await context.membership.confirm(guild_id, partial(top, month))
        await context.write(seasons.mark_checked, guild_id, month)


async def check_ended_competition(context: Context, guild_id: int, competition_id: int) -> None:
    """As `check_ended_seasons`, before a final table is posted. A duel's is left as it is."""

    async def top() -> list[Standing]:
        async with context.database.reading() as db:
            if competition_id not in await servers.unannounced_competitions(db, guild_id):
                return []
            return _announced(await standings.frozen(db, competition_id))

    await context.membership.confirm(guild_id, top)


async def remove_member(context: Context, guild_id: int, player_id: int) -> None:
    """One who has left is off the server's tables until they play there again."""
    async with context.locking(player_id) as db:
        for competition_id in await servers.unannounced_competitions(db, guild_id):
            await db.lock(competition_id)
            await servers.withdraw_entrant(db, competition_id, player_id)
        await servers.remove_member(db, guild_id, player_id)
        await refresh_totals(db, player_id, await current_day(db, context))
        await role_holders.forget_member(db, guild_id, player_id)
        if await seasons.strike(db, guild_id, player_id):
            await appoint_champions(db, guild_id)


def _announced(table: list[Standing]) -> list[Standing]:
    return table[:PAGE_SIZE] + [each for each in table[:_MOST_CHECKED] if each.place == 1]
