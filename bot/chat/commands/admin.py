"""A server's set-up, and its rulings on results."""

import discord
from discord import app_commands

from bot.chat.feature import (
    Feature,
    Interaction,
    check_may_attach,
    managed_server,
    matching,
    server_group,
    suggesting,
)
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
        ruled = await self.services.admin.set_void(guild_id, player.id, _game_id(result), not undo)
        fate = "counts again" if undo else "no longer counts"
        text = f"{plain(visitor_of(player).name)}'s {plain(_named(ruled))} {fate} in this server."
        await Reply.of(interaction).send(Screen(text))

    @admin.command()
    @app_commands.describe(player="Whose result", result="Which one")
    async def record(self, interaction: Interaction, player: discord.User, result: str) -> None:
        """Get the moves behind a result, once its challenge has ended."""
        reply, guild_id = Reply.of(interaction), managed_server(interaction)
        check_may_attach(reply)
        found = await self.services.admin.result(guild_id, player.id, _game_id(result))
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
        rulings = await self.services.admin.rulings(guild_id, player.id) if player else []
        named = [
            (_named(each) + (" (void)" if void else ""), str(each.game_id))
            for each, void in rulings
        ]
        return matching(named, typed)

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


def _game_id(result: str) -> int:
    if not (result.isascii() and result.isdigit() and len(result) < 20):
        raise Refusal("Choose the player first, then pick the result from the suggestions")
    return int(result)


def _named(result: Result) -> str:
    deal = f", deal {result.round}" if result.round > 1 else ""
    game = rules_from_key(result.rules).title
    return f"{result.title}{deal} · {game} · {result.home} home, {counted(result.moves, 'move')}"
