"""The whole bot: it admits interactions, and runs the chores. Only commands import it.

One player cannot slow the rest, and overload is refused early.
"""

import asyncio
import logging
from collections.abc import Callable, Iterable
from contextlib import ExitStack, suppress
from typing import TypeAlias

import discord
from discord import InteractionType, app_commands
from discord.ext import commands

from bot.chat.answering.errors import report
from bot.chat.answering.reply import Reply
from bot.chat.answering.router import Router
from bot.chat.base_client import BaseClient
from bot.chat.connection import shard_count_for
from bot.chat.racing.watch import Watches
from bot.chat.registration import Registration
from bot.chat.scheduler import Scheduler
from bot.chat.showing.boards import Boards
from bot.chat.showing.follower import Follower
from bot.engine.errors import Refusal
from bot.language import _, speak
from bot.services.errors import TooMany
from bot.services.hub import Services
from bot.storage.db.database import StorageError

log = logging.getLogger(__name__)
# Shorter global rate limits are routine, so `/health` does not report them.
LONG_LIMIT_SECONDS = 10
_Interaction: TypeAlias = discord.Interaction["SolitaireBot"]
DRAIN_SECONDS = 5


class Tree(app_commands.CommandTree["SolitaireBot"]):
    async def interaction_check(self, interaction: _Interaction) -> bool:
        return await self.client.admit(Reply(interaction))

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
        services.context.membership.ask = self.is_member
        self.web_url = web_url
        self.boards = Boards(services, web=bool(web_url))
        self.follower = Follower(self, self.boards)
        self.router = Router(self.boards)
        self.races = Watches(self, self.boards, self.follower)
        self.scheduler = Scheduler(self, self.races)
        self.registration = Registration(self.tree, writes=0 in (shard_ids or [0]))
        self._features = [make(self) for make in features]
        self._inside: dict[asyncio.Task[object], Reply] = {}
        self._closing = False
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
                if await self.admit(reply):
                    await self.router.dispatch(reply)
            except Exception as error:
                await report(reply, error)

    async def admit(self, reply: Reply) -> bool:
        """Whether the interaction may run. If not, the player has been told why.

        The calling task counts as in progress until it ends, and uses the player's language.
        """
        speak(reply.language)
        task, player_id = asyncio.current_task(), reply.visitor.id
        self.services.context.note_press(reply.age)
        assert task is not None
        task.add_done_callback(lambda _task: reply.release())
        leaving = ExitStack()
        try:
            self._check_room()
            leaving.enter_context(self.services.presses.counted(player_id))
        except TooMany as objection:
            self.metrics.count_fault("turned_away")
            await _turn_away(reply, str(objection))
            return False
        self._inside[task] = reply
        leaving.callback(self._inside.pop, task)
        task.add_done_callback(lambda _task: leaving.close())
        if not await reply.is_awaited():
            self.metrics.count_fault("late")
            log.warning("An interaction came %.1f s late, so nothing was done for it", reply.age)
            return False
        # An interaction's own time usually confirms the clock, at no cost.
        sent_at = reply.interaction.created_at.timestamp()
        agrees = self.services.context.timekeeper.agrees_with(sent_at)
        if not (agrees or await self.responses.confirm_clock()):
            reason = _(
                "I can't check the time with Discord, so nothing was played. Please try again"
            )
            await _turn_away(reply, reason)
            return False
        try:
            reply.use_settings(player := await reply.player())
        except StorageError as error:
            await report(reply, error)
            return False
        # If this fails, the next press tries again.
        with suppress(StorageError):
            await self.services.players.follow_locale(player, reply.visitor.locale)
        return True

    async def close(self) -> None:
        for chore in self._chores:
            chore.cancel()
        await self.drain()
        if self._chores:
            await asyncio.wait(self._chores, timeout=DRAIN_SECONDS)
        await super().close()
        self.presenter.close()

    async def drain(self) -> None:
        """Give running interactions time to finish. Cancel the rest, and tell their players."""
        self._closing = True
        if self._inside:
            await asyncio.wait(self._inside, timeout=DRAIN_SECONDS)
        waiting = dict(self._inside)
        for task in waiting:
            task.cancel()
        await asyncio.gather(*map(_tell_of_restart, waiting.values()))

    def _check_room(self) -> None:
        if self._closing:
            raise TooMany(_("I'm restarting, so nothing was played. Please try again in a minute"))
        if len(self._inside) >= self.services.presses.limits.presses_in_progress:
            raise TooMany(_("I'm very busy, so nothing was played. Please try again in a moment"))


async def _tell_of_restart(reply: Reply) -> None:
    speak(reply.language)
    reason = _("I had to restart part-way through that. In a minute, /board shows where you are")
    await _turn_away(reply, reason)


async def _turn_away(reply: Reply, reason: str) -> None:
    # The database may be the cause of the queue, so the refusal doesn't wait for settings.
    reply.use_settings(None)
    await report(reply, Refusal(reason))
