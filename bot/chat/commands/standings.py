"""Leaderboards, statistics and seasons."""

import discord
from discord import app_commands

from bot.chat.answering.reply import Reply, visitor_of
from bot.chat.drawing import drawn
from bot.chat.feature import Feature, Interaction
from bot.chat.options.autocomplete import suggesting
from bot.chat.options.choices import DAILIES, choices
from bot.language import speaking
from bot.present.season import Season, month_name
from bot.present.stats import stats_screen
from bot.present.tables import Leaderboard
from bot.services.calendar import month_key
from bot.services.league.leaderboards import PERIODS
from bot.services.reading.months import months_named, read_month
from bot.storage.puzzle_tables import PuzzleRanking
from bot.storage.totals import Ranking


class Standings(Feature):
    @app_commands.command()
    @app_commands.describe(
        period="Today unless you choose another",
        game="All the dailies, unless you choose one",
        scope="This server, or everyone who has opted in",
        by="Points, unless you choose cards home, puzzle rating or best runs",
    )
    @app_commands.choices(
        period=choices(PERIODS),
        game=DAILIES,
        scope=choices(("server", "global")),
        by=choices((*Ranking, *PuzzleRanking)),
    )
    async def leaderboard(
        self,
        interaction: Interaction,
        period: str = "today",
        game: str = "",
        scope: str = "",
        by: str = "points",
    ) -> None:
        """See who leads in the dailies, or in puzzles."""
        options = {"by": by, "period": period, "game": game, "scope": scope}
        page = Leaderboard.model_validate(options)
        await self.show_page(Reply.of(interaction), page, public=True)

    @app_commands.command()
    @app_commands.describe(user="Someone else")
    async def stats(self, interaction: Interaction, user: discord.User | None = None) -> None:
        """See wins, streaks, titles, best results and the puzzle rating."""
        reply, player = Reply.of(interaction), visitor_of(user or interaction.user)
        with speaking(await reply.server_language()):
            screen = await stats_screen(self.reader(reply, public=True), player)
            await reply.send(drawn(screen), private=False)

    @suggesting
    async def _suggest_months(self, interaction: Interaction, typed: str) -> list[tuple[str, str]]:
        months = await self.services.seasons.months(interaction.guild_id, interaction.user.id)
        return [(month_name(each), month_key(each)) for each in months_named(typed, months)]

    @app_commands.command()
    @app_commands.describe(month="A past season, such as 2027-03")
    @app_commands.autocomplete(month=_suggest_months)
    async def season(self, interaction: Interaction, month: str = "") -> None:
        """See this month's table, your place in it and your calendar."""
        reply = Reply.of(interaction)
        months = await self.services.seasons.months(interaction.guild_id, reply.visitor.id)
        found = read_month(month, months)
        await self.show_page(reply, Season(month=month_key(found) if found else ""))
