"""Delivers the posts that are owed, each exactly once."""

import asyncio
import hashlib
import logging
from datetime import UTC, date, datetime
from typing import TYPE_CHECKING

import discord

from bot.chat.delivery import NO_UPLOADS, retried
from bot.chat.permissions import OPTIONAL, missing_permissions
from bot.chat.screen import TAG_SEPARATOR, Screen
from bot.chat.screens.competition import competition_screen, standings_screen
from bot.chat.screens.daily import daily_post
from bot.chat.screens.duel import duel_screen
from bot.services.outbox import CLAIM_SECONDS
from bot.storage.challenges import Kind
from bot.storage.players import Player
from bot.storage.posts import Post, PostKind

if TYPE_CHECKING:
    from bot.chat.client import SolitaireBot

log = logging.getLogger(__name__)
AT_ONCE = 4
HISTORY_SEARCHED = 1000
CLOCK_SLACK_SECONDS = 300
# Discord drops a repeated nonce for "a few minutes".
NONCE_SECONDS = 180
_EVERYONE = Player(0, "")


class Courier:
    def __init__(self, bot: "SolitaireBot") -> None:
        self.bot = bot
        self.services = bot.services
        self._slots = asyncio.Semaphore(AT_ONCE)

    async def deliver_due(self) -> None:
        due = [post for post in await self.services.outbox.due() if self.bot.serves(post.guild_id)]
        await asyncio.gather(*map(self._deliver_alone, due))

    async def _deliver_alone(self, post: Post) -> None:
        """One server's trouble stops no other. A post left claimed is tried again later."""
        try:
            async with self._slots, asyncio.timeout(CLAIM_SECONDS / 2):
                await self._deliver(post)
        except Exception as error:
            self.bot.metrics.errors.labels("post").inc()
            log.warning("The %s post for server %s failed: %r", post.kind, post.guild_id, error)

    async def _deliver(self, post: Post) -> None:
        outbox, guild = self.services.outbox, self.bot.get_guild(post.guild_id)
        if guild is None or guild.unavailable:
            # Asking would only earn a 403, and Discord bans an address for too many of those.
            await self._blocked(post, "I was not in this server, or Discord had it offline.")
            return
        try:
            missing = await self._missing_permissions(post)
        except (discord.Forbidden, discord.NotFound) as error:
            await self._blocked(post, _problem(post, error))
            return
        if set(missing) - set(OPTIONAL):
            await self._blocked(post, f"I need {', '.join(missing)} in <#{post.channel_id}>.")
            return
        if not await outbox.claim(post):
            return
        channel = self.bot.get_partial_messageable(post.channel_id)
        try:
            if not await self._may_have_arrived(post, channel, "Read Message History" in missing):
                await self._send(post, channel, "Attach Files" not in missing)
        except discord.HTTPException as error:
            if error.status not in (400, 403, 404):
                raise
            await self._blocked(post, _problem(post, error))
        else:
            await outbox.done(post)

    async def _send(
        self, post: Post, channel: discord.PartialMessageable, may_attach: bool
    ) -> None:
        tag = _tag(post)
        screen = _tagged(await self._screen(post), tag)
        shown = await self.bot.presenter.present(screen, _EVERYONE, may_attach)
        try:
            await retried(
                lambda: channel.send(shown.content, view=shown.view, files=shown.files(), nonce=tag)
            )
        except discord.HTTPException as error:
            if not (error.code in NO_UPLOADS and may_attach and shown.download):
                raise
            await self._send(post, channel, may_attach=False)

    async def _missing_permissions(self, post: Post) -> list[str]:
        # discord.py forgets a thread once it is archived.
        channel = self.bot.get_channel(post.channel_id) or await retried(
            lambda: self.bot.fetch_channel(post.channel_id)
        )
        if isinstance(channel, discord.abc.GuildChannel | discord.Thread):
            return missing_permissions(channel.permissions_for(channel.guild.me), channel)
        return []

    async def _blocked(self, post: Post, problem: str) -> None:
        log.info("The %s post for server %s is held up: %s", post.kind, post.guild_id, problem)
        await self.services.outbox.blocked(post, problem)

    async def _may_have_arrived(
        self, post: Post, channel: discord.PartialMessageable, blind: bool
    ) -> bool:
        """Whether an earlier try got through. If there is no telling, better none than two."""
        if post.tried_at is None:
            return False
        if blind:
            return self.services.context.now() - post.tried_at > NONCE_SECONDS
        tag, since = _tag(post), datetime.fromtimestamp(post.tried_at - CLOCK_SLACK_SECONDS, UTC)
        async for message in channel.history(after=since, limit=HISTORY_SEARCHED):
            rows = [row for row in message.components if isinstance(row, discord.ActionRow)]
            if any((item.custom_id or "").endswith(tag) for row in rows for item in row.children):
                return True
        return False

    async def _screen(self, post: Post) -> Screen:
        services = self.services
        if post.kind == PostKind.DAILY:
            day = date.fromisoformat(post.subject)
            return daily_post(await services.dailies.recap(post.guild_id, day))
        table = await services.challenges.table(int(post.subject))
        if table.challenge.kind == Kind.DUEL:
            return duel_screen(await services.duels.sheet(table.challenge.id))
        if post.kind == PostKind.START:
            return competition_screen(table.challenge, services.context.now())
        return standings_screen(table, services.context.now())


def _tag(post: Post) -> str:
    return hashlib.sha256(f"{post.kind} {post.subject} {post.guild_id}".encode()).hexdigest()[:20]


def _tagged(screen: Screen, tag: str) -> Screen:
    """Hide `tag` in the first button's id, by which the post can be known again."""
    buttons, *rest = screen.rows
    assert isinstance(buttons, list)
    first = buttons[0]._replace(action=f"{buttons[0].action}{TAG_SEPARATOR}{tag}")
    return screen._replace(rows=[[first, *buttons[1:]], *rest])


def _problem(post: Post, error: discord.HTTPException) -> str:
    if isinstance(error, discord.NotFound):
        advice = " Choose another with `/admin channel`." if post.kind == PostKind.DAILY else ""
        return f"Its channel has been deleted.{advice}"
    return f"Discord refused it in <#{post.channel_id}>: {error.text[:200]}."
