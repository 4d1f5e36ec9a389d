"""Works through the outbox. Each server, and each reader of direct messages, has its own task."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

import discord

from bot.chat.base_client import BaseClient
from bot.chat.posts.destination import obstacle_from
from bot.chat.posts.editing import edit_message
from bot.chat.posts.roles import move_role
from bot.chat.posts.sending import send_post
from bot.services.league.departures import (
    check_ended_competition,
    check_ended_seasons,
    servers_to_check,
)
from bot.services.posting.problems import Obstacle
from bot.storage.posts import Post, PostKind

log = logging.getLogger(__name__)
AT_ONCE = 8
FINISH_SECONDS = 3
_Job = Callable[[], Awaitable[None]]


class _Lane(NamedTuple):
    """Jobs that are done one after another."""

    traffic: str
    """Posts, direct messages and edits each have their own slots, so none crowds out another."""
    owner_id: int
    """A server's id, or a reader's."""


class Courier:
    def __init__(self, bot: BaseClient) -> None:
        self.bot = bot
        self.services = bot.services
        self._slots: dict[str, asyncio.Semaphore] = defaultdict(lambda: asyncio.Semaphore(AT_ONCE))
        self._running: dict[_Lane, asyncio.Task[None]] = {}
        self._starting = asyncio.Lock()
        self._closing = False

    async def start_due(self) -> None:
        """Start on whatever is due, without waiting for it."""
        async with self._starting:
            await self._start()

    async def deliver_due(self) -> None:
        """Try everything that is due, and return when that is over."""
        async with self._starting:
            await self._wait()
            await self._start()
            await self._wait()

    async def close(self) -> None:
        """Start nothing more, and give what is being sent a moment to finish.

        A post that takes longer is cancelled, and is tried again when its claim runs out.
        """
        self._closing = True
        await self._wait(FINISH_SECONDS)
        for task in self._running.values():
            task.cancel()
        await self._wait()

    async def _wait(self, seconds: float | None = None) -> None:
        if self._running:
            await asyncio.wait(self._running.values(), timeout=seconds)

    async def _start(self) -> None:
        # Noted before reading, since what is read for a busy lane may be out of date.
        self._running = {lane: task for lane, task in self._running.items() if not task.done()}
        for lane, jobs in (await self._due_jobs()).items():
            if lane not in self._running:
                self._running[lane] = asyncio.create_task(self._work(lane, jobs))

    async def _due_jobs(self) -> dict[_Lane, list[_Job]]:
        outbox = self.services.outbox
        lanes: dict[_Lane, list[_Job]] = defaultdict(list)
        for guild_id in filter(self._is_ours, await servers_to_check(self.services.context)):
            check = partial(check_ended_seasons, self.services.context, guild_id)
            lanes[_Lane("post", guild_id)].append(check)
        for post in await outbox.due():
            if self._is_ours(post.guild_id):
                lane = _Lane("direct" if post.is_direct else "post", _owner_id(post))
                lanes[lane].append(partial(self._deliver, post))
        for message in await outbox.due_edits():
            if self._is_ours(message.post.guild_id):
                lane = _Lane("edit", _owner_id(message.post))
                lanes[lane].append(partial(edit_message, self.bot, message))
        return lanes

    def _is_ours(self, guild_id: int) -> bool:
        """Direct messages count as shard 0's, so that one process sends them all."""
        guild = self.bot.get_guild(guild_id)
        # Discord names a server at login and sends it later. Until then its posts just wait.
        return self.bot.serves(guild_id) and not (guild and guild.unavailable)

    async def _work(self, lane: _Lane, jobs: list[_Job]) -> None:
        for job in jobs:
            try:
                async with self._slots[lane.traffic]:
                    if not self._closing:
                        await job()
            except Exception as error:
                self.bot.metrics.count_fault("post")
                log.warning("Delivery failed (%s, %s): %r", lane.traffic, lane.owner_id, error)

    async def _check_names(self, post: Post) -> None:
        """A title waits until Discord has said who is still in the server."""
        if post.kind in (PostKind.SEASON, PostKind.ROLE):
            await check_ended_seasons(self.services.context, post.guild_id)
        elif post.kind == PostKind.FINAL:
            await check_ended_competition(self.services.context, post.guild_id, int(post.subject))

    async def _deliver(self, post: Post) -> None:
        await self._check_names(post)
        try:
            await (move_role if post.kind == PostKind.ROLE else send_post)(self.bot, post)
        except (Obstacle, discord.HTTPException) as error:
            obstacle = obstacle_from(error)
            log.info("The %s post for server %s is held up: %s", post.kind, post.guild_id, obstacle)
            await self.services.outbox.blocked(post, obstacle.encoded())


def _owner_id(post: Post) -> int:
    return post.guild_id or post.player_id or 0
