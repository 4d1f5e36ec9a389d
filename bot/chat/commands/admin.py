"""A server's set-up, and its rulings on results."""

import discord
from discord import app_commands

from bot.chat.access import check_may_attach, managed_server, server_group
from bot.chat.autocomplete import matching, picked, suggesting
from bot.chat.feature import Feature, Interaction
from bot.chat.markup import clipped, lines, plain
from bot.chat.permissions import check_may_post
from bot.chat.reply import Reply, visitor_of
from bot.chat.screen import Download, Screen
from bot.engine.errors import Refusal
from bot.engine.rules import rules_from_key
from bot.engine.wording import counted
from bot.services.dailies import GRACE_SECONDS
from bot.storage.results import Result


class Admin(Feature):
    admin = server_group("admin", "Set up this server", discord.Permissions(manage_guild=True))

    @admin.command()
    @app_commands.describe(channel="This channel, unless you choose another")
    async def channel(
        self, interaction: Interaction, channel: discord.TextChannel | None = None
    ) -> None:
        """Choose where the daily post goes."""
        guild_id, chosen = managed_server(interaction), channel or interaction.channel
        if not isinstance(chosen, discord.TextChannel):
            raise Refusal("The daily post needs a text channel; choose one with the channel option")
        check_may_post(chosen.permissions_for(chosen.guild.me), chosen)
        await self.services.admin.set_channel(guild_id, chosen.id)
        context = self.services.context
        due = context.calendar.start(context.today()) + GRACE_SECONDS
        text = f"The daily post will go to {chosen.mention}, each day at <t:{due}:t>."
        await Reply.of(interaction).send(Screen(text))
        self.bot.scheduler.wake()

    @admin.command()
    async def stop(self, interaction: Interaction) -> None:
        """Stop the daily post. The dailies themselves go on."""
        await self.services.admin.set_channel(managed_server(interaction), None)
        await Reply.of(interaction).send(
            Screen("The daily post is off. `/admin channel` starts it.")
        )

    @admin.command()
    async def status(self, interaction: Interaction) -> None:
        """See the set-up, and why a post failed."""
        server, hidden = await self.services.admin.status(managed_server(interaction))
        text = lines(
            f"The daily post goes to <#{server.channel_id}>."
            if server.channel_id
            else "There is no daily post. `/admin channel` starts it.",
            f"⚠️ A post failed <t:{server.problem_at}:R>. {server.problem}"
            if server.problem
            else "No post has failed.",
            f"Left off the boards: {plain(clipped(', '.join(hidden), 700))}" if hidden else None,
        )
        await Reply.of(interaction).send(Screen(text))

    @admin.command()
    @app_commands.describe(player="Whose result", result="Which one", undo="Count it again")
    async def void(
        self, interaction: Interaction, player: discord.User, result: str, undo: bool = False
    ) -> None:
        """Take one result off this server's boards."""
        guild_id = managed_server(interaction)
        game_id = await self._game_id(guild_id, player.id, result)
        ruled = await self.services.admin.set_void(guild_id, player.id, game_id, not undo)
        fate = "counts again" if undo else "no longer counts"
        text = f"{plain(visitor_of(player).name)}'s {plain(_named(ruled))} {fate} in this server."
        await Reply.of(interaction).send(Screen(text))

    @admin.command()
    @app_commands.describe(player="Whose result", result="Which one")
    async def record(self, interaction: Interaction, player: discord.User, result: str) -> None:
        """Get the moves behind a result, once its challenge has ended."""
        reply, guild_id = Reply.of(interaction), managed_server(interaction)
        check_may_attach(reply)
        game_id = await self._game_id(guild_id, player.id, result)
        found = await self.services.admin.result(guild_id, player.id, game_id)
        record = await self.services.games.export(
            await self.services.games.own(player.id, found.game_id)
        )
        await reply.send(
            Screen(plain(_named(found)), download=Download("result.txt", record.encode()))
        )

    @void.autocomplete("result")
    @record.autocomplete("result")
    @suggesting
    async def suggest_results(self, interaction: Interaction, typed: str) -> list[tuple[str, str]]:
        guild_id, player = managed_server(interaction), interaction.namespace.player
        return matching(await self._results(guild_id, player.id), typed) if player else []

    @admin.command()
    @app_commands.describe(player="Who", undo="List them again")
    async def hide(
        self, interaction: Interaction, player: discord.User, undo: bool = False
    ) -> None:
        """Leave a player off this server's boards. They can still play."""
        visitor = visitor_of(player)
        await self.services.admin.set_hidden(managed_server(interaction), visitor, not undo)
        fate = "is back on" if undo else "is left off"
        await Reply.of(interaction).send(
            Screen(f"{plain(visitor.name)} {fate} this server's boards.")
        )

    @Feature.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """Or posts and deals would be made for it for ever."""
        await self.services.admin.set_channel(guild.id, None)
        await self.services.competitions.stop_repeats(guild.id)

    async def _results(self, guild_id: int, player_id: int) -> list[tuple[str, str]]:
        return [
            (_named(each) + (" (void)" if void else ""), str(each.game_id))
            for each, void in await self.services.admin.rulings(guild_id, player_id)
        ]

    async def _game_id(self, guild_id: int, player_id: int, given: str) -> int:
        result = picked(await self._results(guild_id, player_id), given)
        if not (result.isascii() and result.isdigit() and len(result) < 20):
            raise Refusal("Choose the player first, then pick the result from the suggestions")
        return int(result)


def _named(result: Result) -> str:
    deal = f", deal {result.round}" if result.round > 1 else ""
    game = rules_from_key(result.rules).title
    return f"{result.title}{deal} · {game} · {result.home} home, {counted(result.moves, 'move')}"
