"""The leaderboards of puzzle ratings and of best runs."""

from bot.services.context import Context
from bot.services.league.leaderboards import PAGE_SIZE, Absence, Page, page_within
from bot.services.rating.shown import is_provisional, rating_at
from bot.storage import players, puzzle_tables, ratings, servers
from bot.storage.db.database import Row, Session
from bot.storage.puzzle_tables import PuzzleRanking
from bot.storage.standings import Standing
from bot.storage.totals import GLOBAL


async def puzzle_page(
    context: Context, player_id: int, guild_id: int | None, by: PuzzleRanking, number: int
) -> Page:
    """A page of a server's table, or with no server of the global one.

    A page past either end gives the nearest one.
    """
    scope, now = guild_id or GLOBAL, context.now()

    async def read(db: Session) -> Page:
        counts = await puzzle_tables.counts(db, scope, by)
        nth, pages = page_within(number, sum(counts.values()))
        rows = await puzzle_tables.page(db, scope, by, PAGE_SIZE, nth * PAGE_SIZE)
        own = await puzzle_tables.row_of(db, scope, by, player_id)
        rated = await ratings.of_players(db, [player_id, *(row["player_id"] for row in rows)])
        absence = None if own else await _absence(db, player_id, scope)

        def standing(row: Row) -> Standing:
            worth = row.pop("worth")
            place = 1 + sum(count for other, count in counts.items() if other > worth)
            unsure = is_provisional(rating_at(rated.get(row["player_id"]), now))
            return Standing(place, **row, home=0, moves=0, points=worth, provisional=unsure)

        return Page(list(map(standing, rows)), standing(own) if own else None, nth, pages, absence)

    return await context.table(guild_id, read, lambda page: page.standings)


async def _absence(db: Session, player_id: int, scope: int) -> Absence | None:
    """None if the table's own conditions are the reason."""
    if scope == GLOBAL:
        return None if (await players.get(db, player_id)).global_boards else Absence.NOT_OPTED_IN
    return None if (await servers.memberships(db, player_id)).get(scope, True) else Absence.HIDDEN
