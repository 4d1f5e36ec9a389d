"""Leaderboards and stats."""

from collections.abc import Callable
from functools import partial

import discord
from discord import app_commands

from bot.chat.answering.reply import Reply, visitor_of
from bot.chat.answering.router import component
from bot.chat.feature import Feature, Interaction
from bot.chat.options.choices import DAILIES, choices
from bot.chat.posts.leaders import try_checking_leaders
from bot.chat.screen import Screen
from bot.chat.screens.puzzle_tables import puzzle_table_screen
from bot.chat.screens.stats import stats_screen
from bot.chat.screens.tables import leaderboard_screen
from bot.chat.screens.titles import titles_screen
from bot.chat.showing.contest_tables import own_table
from bot.engine.errors import Refusal
from bot.language import _, speaking
from bot.services.errors import check_choices
from bot.services.league.leaderboards import PERIODS
from bot.services.league.stats import Stats, stats_of
from bot.services.rating.tables import puzzle_page
from bot.storage.daily_results import PUZZLE
from bot.storage.puzzle_tables import PuzzleRanking
from bot.storage.totals import Ranking

_CHOICES = {
    "by": [*Ranking, *PuzzleRanking],
    "game": ["", *(each.value for each in DAILIES)],
    "scope": ["", "server", "global"],
}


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
        reply = Reply.of(interaction)
        screen = await self._leaderboard(reply, by, period, game, scope, 0)
        with speaking(await reply.server_language()):
            await reply.send(screen(interaction.context.dm_channel), private=False)

    @component("ranks")
    async def open_leaderboard(self, reply: Reply) -> None:
        await self.show_own_place(reply, Ranking.POINTS, "today", "", "")

    @component("my-place")
    async def show_own_place(
        self, reply: Reply, by: str, period: str, game: str, scope: str
    ) -> None:
        screen = await self._leaderboard(reply, by, period, game, scope, 0)
        await reply.send(screen(True))

    @component("ranking")
    async def turn_ranking(
        self, reply: Reply, by: str, period: str, game: str, scope: str, number: int
    ) -> None:
        screen = await self._leaderboard(reply, by, period, game, scope, number)
        pressed = reply.interaction.message
        asked = pressed.interaction_metadata if pressed else None
        if reply.interaction.context.dm_channel or (pressed and pressed.flags.ephemeral):
            await reply.edit(screen(True))
        elif asked and asked.user.id == reply.visitor.id:
            with speaking(await reply.server_language()):
                await reply.edit(screen(False))
        else:
            # Only its asker turns a public table. Anyone else gets a copy of their own.
            await reply.send(screen(True))

    @component("page")
    async def turn_page(
        self, reply: Reply, period: str, game: str, scope: str, number: int
    ) -> None:
        """The buttons of leaderboards that release 1.0.0 posted, which ranked by cards."""
        await self.turn_ranking(reply, Ranking.CARDS, period, game, scope, number)

    @component("table")
    async def show_table(self, reply: Reply, challenge_id: int) -> None:
        await reply.send(await own_table(self.services, challenge_id, reply.visitor.id))

    @app_commands.command()
    @app_commands.describe(user="Someone else")
    async def stats(self, interaction: Interaction, user: discord.User | None = None) -> None:
        """See wins, streaks, titles, best results and the puzzle rating."""
        reply, player = Reply.of(interaction), visitor_of(user or interaction.user)
        stats = await self._stats(reply, player.id)
        with speaking(await reply.server_language()):
            screen = stats_screen(player.name, stats, player.username, player.id)
            await reply.send(screen, private=False)

    @component("titles")
    async def show_titles(self, reply: Reply, player_id: int) -> None:
        await reply.send(await self._titles(reply, player_id, 0))

    @component("titles-page")
    async def turn_titles(self, reply: Reply, player_id: int, page: int) -> None:
        await reply.edit(await self._titles(reply, player_id, page))

    async def _stats(self, reply: Reply, player_id: int) -> Stats:
        to_self = reply.interaction.context.dm_channel and player_id == reply.visitor.id
        return await stats_of(self.services.context, player_id, reply.visitor.guild_id, to_self)

    async def _titles(self, reply: Reply, player_id: int, page: int) -> Screen:
        player = await self.services.players.get(player_id)
        stats = await self._stats(reply, player_id)
        return titles_screen(player.name, player_id, stats, page)

    async def _leaderboard(
        self, reply: Reply, by: str, period: str, game: str, scope: str, number: int
    ) -> Callable[[bool], Screen]:
        """Reads a page, and returns what words it for a private or a public message."""
        check_choices(_CHOICES, by=by, game=game, scope=scope)
        visitor = reply.visitor
        scope = scope or ("server" if visitor.guild_id else "global")
        if scope == "server" and not visitor.guild_id:
            raise Refusal(_("This is not a server, so there is only the global board here"))
        guild_id = visitor.guild_id if scope == "server" else None
        if by in list(PuzzleRanking):
            table = PuzzleRanking(by)
            page = await puzzle_page(self.services.context, visitor.id, guild_id, table, number)
            return partial(puzzle_table_screen, page, table, scope)
        if guild_id:
            await try_checking_leaders(self.bot, guild_id)
        # Puzzles have no table of cards home.
        ranking = Ranking.POINTS if game == PUZZLE else Ranking(by)
        page = await self.services.leaderboards.page(
            visitor.id, guild_id, period, game, number, ranking
        )
        return partial(leaderboard_screen, page, period, game, scope, True, ranking)
