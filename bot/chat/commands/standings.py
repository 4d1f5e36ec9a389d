"""Leaderboards and stats."""

import discord
from discord import app_commands

from bot.chat.answering.reply import Reply, visitor_of
from bot.chat.answering.router import component
from bot.chat.drawing import drawn
from bot.chat.feature import Feature, Interaction
from bot.chat.options.choices import DAILIES, choices
from bot.chat.showing.contest_tables import own_table
from bot.language import speaking
from bot.present.stats import stats_screen
from bot.present.tables import Leaderboard
from bot.services.league.leaderboards import PERIODS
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

    @component("table")
    async def show_table(self, reply: Reply, challenge_id: int) -> None:
        await reply.send(await own_table(self.services, challenge_id, reply.visitor.id))

    @app_commands.command()
    @app_commands.describe(user="Someone else")
    async def stats(self, interaction: Interaction, user: discord.User | None = None) -> None:
        """See wins, streaks, titles, best results and the puzzle rating."""
        reply, player = Reply.of(interaction), visitor_of(user or interaction.user)
        with speaking(await reply.server_language()):
            screen = await stats_screen(self.reader(reply, public=True), player)
            await reply.send(drawn(screen), private=False)
