"""The services alone, with daily results written straight into the database."""

from contextlib import asynccontextmanager
from datetime import date
from itertools import count

from bot.cli.wiring import built_services
from bot.config import load_settings
from bot.services.league.dailies import game_of
from bot.services.league.daily_days import ensure_day
from bot.services.league.leaderboards import leaderboard_page, record_results, refresh_totals
from bot.storage import challenges, deals, games, players, servers
from bot.storage.deals import Deal
from tests.arena import Clock
from tests.games import DATA

DEAL_PAR, PUZZLE_PAR = 200, 10
_ids = count(1)


@asynccontextmanager
async def league(database_url, clock=None, **environment):
    clock = clock or Clock()
    environment |= {"DATABASE_URL": database_url, "POOL_SIZE": "0"}
    async with built_services(load_settings(environment, DATA / "no.env"), clock) as services:
        yield League(services, clock)


class League:
    def __init__(self, services, clock):
        self.services, self.context, self.clock = services, services.context, clock

    async def go_to(self, moment):
        self.clock.now = Clock.at(moment).now
        await self.services.keep_up()

    async def join(self, player_id, *guild_ids, name=None):
        async with self.context.database.transaction() as db:
            await players.register(db, player_id, name or f"P{player_id}")
            for guild_id in guild_ids:
                await servers.join(db, guild_id, player_id)
            await refresh_totals(db, player_id, self.context.today())

    async def play(
        self,
        player_id,
        game="alternations",
        *,
        home=104,
        moves=None,
        slips=0,
        day=None,
        record=True,
    ):
        """Finish a daily with these figures, by default a win at par. Returns the game's id."""
        day = date.fromisoformat(day) if day else await self.services.dailies.today()
        async with self.context.database.transaction() as db:
            (daily,) = (d for d in await ensure_day(db, self.context, day) if game_of(d) == game)
            code, par = f"D{daily.id}", PUZZLE_PAR if daily.puzzle else DEAL_PAR
            await deals.add(
                db, Deal(code, daily.rules, "easy", False, code, "", "", daily.puzzle, par)
            )
            await challenges.add_round(db, daily.id, 1, code)
            await games.add(
                db,
                id=(game_id := next(_ids)),
                player_id=player_id,
                deal_code=code,
                challenge_id=daily.id,
                status="won" if home == 104 else "resigned",
                home=home,
                moves=par if moves is None else moves,
                slips=slips,
                **dict.fromkeys(("round", "private", "version"), 1),
                **dict.fromkeys(("started_at", "assisted"), 0),
                **dict.fromkeys(("checkpoint", "turns"), ""),
            )
        if record:
            await self.record(game, [player_id], day)
        return game_id

    async def record(self, game, player_ids, day=None):
        """Count these players' games of a daily twice, which must be the same as once."""
        day = day or await self.services.dailies.today()
        async with self.context.database.transaction() as db:
            (daily,) = (d for d in await ensure_day(db, self.context, day) if game_of(d) == game)
            for _ in range(2):
                await record_results(db, daily, player_ids)

    async def board(self, guild_id, period, game=None, **how):
        """Each row of the first page as its place, player and points."""
        page = await leaderboard_page(self.services.context, 0, guild_id, period, game, 0, **how)
        return [(each.place, each.player_id, each.points) for each in page.standings]

    async def query(self, sql):
        async with self.context.database.reading() as db:
            return await db.rows(sql)
