"""The whole bot: it takes interactions in, and runs the chores. Only commands import it."""

import asyncio
import logging
from collections.abc import Callable, Iterable
from functools import partial
from typing import TypeAlias

import discord
from discord import InteractionType, app_commands
from discord.ext import commands

from bot.chat.answering.errors import report
from bot.chat.answering.gate import DRAIN_SECONDS, Gate
from bot.chat.answering.reply import Reply
from bot.chat.answering.router import Router
from bot.chat.base_client import BaseClient
from bot.chat.connection import shard_count_for
from bot.chat.members import is_member
from bot.chat.racing.watch import Watches
from bot.chat.registration import Registration
from bot.chat.scheduler import Scheduler
from bot.chat.showing.boards import Boards
from bot.chat.showing.follower import Follower
from bot.services.hub import Services

log = logging.getLogger(__name__)
# Shorter global rate limits are routine, so `/health` does not report them.
LONG_LIMIT_SECONDS = 10
_Interaction: TypeAlias = discord.Interaction["SolitaireBot"]


class Tree(app_commands.CommandTree["SolitaireBot"]):
    async def interaction_check(self, interaction: _Interaction) -> bool:
        return await self.client.gate.admit(Reply(interaction))

    async def on_error(
        self, interaction: _Interaction, error: app_commands.AppCommandError
    ) -> None:
        await report(Reply.of(interaction), error)


class SolitaireBot(BaseClient):
    def __init__(
        self,
        services: Services,
        features: Iterable[Callable[["SolitaireBot"], commands.Cog]],
        shard_count: int | None,
        shard_ids: list[int] | None,
        web_url: str | None,
    ) -> None:
        super().__init__(services, Tree)
        self.shard_count, self.shard_ids = shard_count, shard_ids  # type: ignore[assignment]
        services.context.membership.ask = partial(is_member, self)
        self.web_url = web_url
        self.gate = Gate(services.presses)
        self.boards = Boards(services, web=bool(web_url))
        self.follower = Follower(self, self.boards)
        self.router = Router(self.boards)
        self.races = Watches(self, self.boards, self.follower)
        self.scheduler = Scheduler(self, self.races)
        self.registration = Registration(self.tree, writes=0 in (shard_ids or [0]))
        self._features = [make(self) for make in features]
        self._chores: list[asyncio.Task[None]] = []

    def trouble(self) -> str | None:
        """What an operator should know is wrong just now, the most serious thing first."""
        if not self.is_connected():
            return "not connected to Discord"
        if self.services.upkeep.database_failed:
            return "the database refuses writes"
        if self.services.workers.problem:
            return self.services.workers.problem
        if self.registration.failure:
            return f"the commands could not be synced: {self.registration.failure}"
        if (seconds := self.responses.limited_for()) > LONG_LIMIT_SECONDS:
            return f"Discord's global rate limit holds up posts for {seconds:.0f} s more"
        return self.services.context.timekeeper.problem()

    def mention(self, command: str) -> str:
        """A command such as `admin channel`, written so that it can be tapped in a message."""
        return self.registration.mention(command)

    async def setup_hook(self) -> None:
        for feature in self._features:
            await self.add_cog(feature)
            self.router.include(feature)
        self.shard_count = await shard_count_for(self)
        await self.registration.start()
        chores = [self.scheduler.run(), self.follower.run(), self.registration.keep_trying()]
        self._chores = [asyncio.create_task(chore) for chore in chores]

    async def on_ready(self) -> None:
        log.info(
            "Connected as %s, in %d servers, on shards %s",
            self.user,
            len(self.guilds),
            sorted(self.shards),
        )

    async def on_guild_available(self, guild: discord.Guild) -> None:
        """Servers can arrive after the bot is ready, with posts that are already due."""
        if self.is_ready():
            self.scheduler.wake()

    async def on_interaction(self, interaction: _Interaction) -> None:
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
        if self._chores:
            await asyncio.wait(self._chores, timeout=DRAIN_SECONDS)
        await super().close()
        self.presenter.close()
