"""The discord.py client, with the parts that answers, posts and races all need."""

from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat.answering.delivery import UNDELIVERED, Ages, retried
from bot.chat.answering.presenter import Presenter
from bot.chat.answering.responses import Responses
from bot.chat.internals import get_member
from bot.chat.metrics import Metrics
from bot.services.hub import Services

_UNKNOWN_MEMBER, _UNKNOWN_USER = 10007, 10013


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
        """Whether the server is on one of this process's shards. It has none until it connects."""
        return bool(self.shards) and (guild_id >> 22) % self.shard_count in self.shards

    async def is_member(self, guild_id: int, user_id: int) -> bool | None:
        """None if Discord can't say just now. Where the bot is no member, everyone counts."""
        if not self.is_ready():
            return None
        if self.serves(guild_id) and self.get_guild(guild_id) is None:
            return True
        try:
            await retried(lambda: get_member(self, guild_id, user_id))
        except (discord.NotFound, discord.Forbidden) as error:
            return error.code not in (_UNKNOWN_MEMBER, _UNKNOWN_USER)
        except UNDELIVERED:
            return None
        return True
