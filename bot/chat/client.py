"""The discord.py client, with the parts that hang on it."""

import asyncio
import logging

import discord
from discord import InteractionType, app_commands
from discord.ext import commands

from bot.chat.boards import Boards
from bot.chat.commands import FEATURES
from bot.chat.connection import check_logins_left
from bot.chat.delivery import UNDELIVERED, Ages, retried
from bot.chat.errors import report
from bot.chat.feature import Interaction
from bot.chat.gate import Gate
from bot.chat.metrics import Metrics
from bot.chat.presenter import Presenter
from bot.chat.reply import Reply
from bot.chat.router import Router
from bot.chat.scheduler import Scheduler
from bot.services.hub import Services

log = logging.getLogger(__name__)
SYNC_RETRY_SECONDS = 60


class Tree(app_commands.CommandTree["SolitaireBot"]):
    async def interaction_check(self, interaction: Interaction) -> bool:
        return await self.client.gate.admit(Reply(interaction))

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        await report(Reply.of(interaction), error)


class SolitaireBot(commands.AutoShardedBot):
    def __init__(
        self, services: Services, shard_count: int | None, shard_ids: list[int] | None
    ) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            max_messages=None,
            guild_ready_timeout=0.5,
        )
        self.shard_count, self.shard_ids = shard_count, shard_ids  # type: ignore[assignment]
        self.services = services
        self.metrics = Metrics()
        self.ages = Ages(services.context.clock)
        self.presenter = Presenter()
        self.gate = Gate(services.context.limits)
        self.boards = Boards(services, self.http)
        self.router = Router(services.games, self.boards)
        self.scheduler = Scheduler(self)
        self._chores: list[asyncio.Task[None]] = []

    def is_connected(self) -> bool:
        return self.is_ready() and not any(shard.is_closed() for shard in self.shards.values())

    def trouble(self) -> str | None:
        """Why nobody can play just now, as far as the bot knows."""
        if not self.is_connected():
            return "not connected to Discord"
        return "the database refuses writes" if self.scheduler.database_failed else None

    def serves(self, guild_id: int) -> bool:
        """Whether the server is on one of this process's shards."""
        return (guild_id >> 22) % self.shard_count in self.shards

    async def setup_hook(self) -> None:
        for make_feature in FEATURES:
            feature = make_feature(self)
            await self.add_cog(feature)
            self.router.include(feature)
        await self._settle_shard_count()
        chores = [self.scheduler.run(), self.services.dealer.run(), self.services.coach.warm_up()]
        if 0 in (self.shard_ids or [0]) and not await self._sync_commands():
            chores.append(self._keep_syncing())
        self._chores = [asyncio.create_task(chore) for chore in chores]

    async def on_ready(self) -> None:
        log.info(
            "Connected as %s, in %d servers, on shards %s",
            self.user,
            len(self.guilds),
            sorted(self.shards),
        )

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in (InteractionType.component, InteractionType.modal_submit):
            reply = Reply(interaction)
            try:
                if await self.gate.admit(reply):
                    await self.router.dispatch(reply)
            except Exception as error:
                await report(reply, error)

    async def close(self) -> None:
        for chore in self._chores:
            chore.cancel()
        await self.gate.drain()
        await asyncio.gather(*self._chores, return_exceptions=True)
        await super().close()
        self.presenter.close()

    async def _settle_shard_count(self) -> None:
        """Ask Discord ourselves: if discord.py did, it would bypass a gateway proxy."""
        try:
            recommended, _, logins = await retried(self.http.get_bot_gateway)
        except discord.NotFound:
            self.shard_count = self.shard_count or 1
            return
        self.shard_count = self.shard_count or recommended
        check_logins_left(logins, len(self.shard_ids or range(self.shard_count)))

    async def _sync_commands(self) -> bool:
        try:
            await retried(self.tree.sync)
        except UNDELIVERED as error:
            if (
                isinstance(error, discord.HTTPException)
                and error.status == 400
                and self.tree.allowed_installs.user
            ):
                log.warning(
                    "Commands work in servers only: turn on User Install in the developer portal"
                )
                self.tree.allowed_installs.user = False
                return await self._sync_commands()
            log.warning("Could not sync the commands; trying again in a minute: %s", error)
            return False
        return True

    async def _keep_syncing(self) -> None:
        await asyncio.sleep(SYNC_RETRY_SECONDS)
        while not await self._sync_commands():
            await asyncio.sleep(SYNC_RETRY_SECONDS)
