"""The discord.py client, with the parts that answers, posts and races all need."""

from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat.answering.delivery import Ages
from bot.chat.answering.presenter import Presenter
from bot.chat.answering.responses import Responses
from bot.chat.metrics import Metrics
from bot.services.hub import Services


class BaseClient(commands.AutoShardedBot):
    def __init__(self, services: Services, tree: type[app_commands.CommandTree[Any]]) -> None:
        timekeeper = services.context.timekeeper
        self.responses = Responses(self, timekeeper)
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            max_messages=None,
            guild_ready_timeout=0.5,
            http_trace=self.responses.trace,
        )
        self.services = services
        self.metrics = Metrics()
        self.ages = Ages(timekeeper.discord_time)
        self.presenter = Presenter()

    def is_connected(self) -> bool:
        return self.is_ready() and not any(shard.is_closed() for shard in self.shards.values())

    def serves(self, guild_id: int) -> bool:
        """Whether the server is on one of this process's shards."""
        return (guild_id >> 22) % self.shard_count in self.shards
