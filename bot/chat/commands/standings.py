"""Leaderboards, tables and stats."""

import discord
from discord import app_commands

from bot.chat.choices import DAILIES, choices
from bot.chat.feature import Feature, Interaction
from bot.chat.reply import Reply, visitor_of
from bot.chat.router import component
from bot.chat.screen import Screen
from bot.chat.screens.competition import standings_screen
from bot.chat.screens.duel import duel_screen
from bot.chat.screens.stats import stats_screen
from bot.chat.screens.tables import leaderboard_screen
from bot.engine.errors import Refusal
from bot.services.leaderboards import PERIODS
from bot.services.stats import stats_of
from bot.storage.challenges import Kind


class Standings(Feature):
    @app_commands.command()
    @app_commands.describe(
        period="Today unless you choose another",
        game="Both games added up, unless you choose one",
        scope="This server, or everyone who has opted in",
    )
    @app_commands.choices(
        period=choices(PERIODS), game=DAILIES, scope=choices(("server", "global"))
    )
    async def leaderboard(
        self, interaction: Interaction, period: str = "today", game: str = "", scope: str = ""
    ) -> None:
        """See who leads in the dailies."""
        reply = Reply.of(interaction)
        await reply.send(await self._leaderboard(reply, period, game, scope, 0), private=False)

    @component("ranks")
    async def open_leaderboard(self, reply: Reply) -> None:
        await reply.send(await self._leaderboard(reply, "today", "", "", 0))

    @component("page")
    async def turn_page(
        self, reply: Reply, period: str, game: str, scope: str, number: int
    ) -> None:
        screen = await self._leaderboard(reply, period, game, scope, number)
        pressed = reply.interaction.message
        asked = pressed.interaction_metadata if pressed else None
        # The page marks its asker's place, so anyone else who turns it gets a copy of their own.
        await (reply.send if asked and asked.user.id != reply.visitor.id else reply.edit)(screen)

    @component("table")
    async def show_table(self, reply: Reply, challenge_id: int) -> None:
        table = await self.services.challenges.table(challenge_id)
        if table.challenge.kind == Kind.DUEL:
            await reply.send(duel_screen(await self.services.duels.sheet(challenge_id)))
        else:
            await reply.send(standings_screen(table, self.services.context.now(), reply.visitor.id))

    @app_commands.command()
    @app_commands.describe(user="Someone else")
    async def stats(self, interaction: Interaction, user: discord.User | None = None) -> None:
        """See wins, streaks and best results."""
        player = visitor_of(user or interaction.user)
        stats = await stats_of(self.services.context, player.id)
        await Reply.of(interaction).send(stats_screen(player.name, stats), private=False)

    async def _leaderboard(
        self, reply: Reply, period: str, game: str, scope: str, number: int
    ) -> Screen:
        visitor = reply.visitor
        scope = scope or ("server" if visitor.guild_id else "global")
        if scope == "server" and not visitor.guild_id:
            raise Refusal("This is not a server, so there is only the global board here")
        guild_id = visitor.guild_id if scope == "server" else None
        page = await self.services.leaderboards.page(visitor.id, guild_id, period, game, number)
        return leaderboard_screen(page, period, game, scope, (await reply.player()).global_boards)
