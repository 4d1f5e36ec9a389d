"""Help, the rules, and the welcome."""

import discord
from discord import app_commands

from bot.chat.answering.reply import Reply
from bot.chat.feature import Feature, Interaction
from bot.chat.options.choices import GAMES
from bot.present.help import GameRules, Help
from bot.services.posting.outbox import queue_welcome


class Guide(Feature):
    @app_commands.command()
    async def help(self, interaction: Interaction) -> None:
        """See what I can do."""
        await self.show_page(Reply.of(interaction), Help())

    @app_commands.command()
    @app_commands.describe(game="The game you are playing, unless you choose another")
    @app_commands.choices(game=GAMES)
    async def rules(self, interaction: Interaction, game: str = "") -> None:
        """See the rules, with a picture."""
        await self.show_page(Reply.of(interaction), GameRules(game=game))

    @Feature.listener("on_guild_join")
    @Feature.listener("on_guild_available")
    async def _welcome(self, guild: discord.Guild) -> None:
        """A server that added the bot while it was offline arrives as available, not as joined."""
        channel, added = guild.system_channel, guild.me.joined_at
        if not (channel and added and channel.permissions_for(guild.me).send_messages):
            return
        if await queue_welcome(self.services.context, guild.id, channel.id, int(added.timestamp())):
            self.bot.scheduler.wake()
