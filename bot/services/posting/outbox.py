"""What the bot still has to send or edit by itself.

A service queues a post with `posts.add` in the transaction that makes it necessary. The courier
claims it, which keeps others off it for a while, and then reports it done or blocked.
"""

from dataclasses import replace

from bot.services.calendar import DAY, HOUR, MINUTE, ONE_DAY, WEEK, Calendar
from bot.services.context import Context
from bot.services.league.daily_days import GRACE_SECONDS, current_day, ensure_day
from bot.services.posting.direct_channels import DirectChannels
from bot.services.posting.schedule import post_time_between
from bot.storage import challenges, live_messages, posts, role_holders, servers
from bot.storage.challenges import Challenge
from bot.storage.db.database import Session
from bot.storage.live_messages import LiveMessage
from bot.storage.posts import Post, PostKind
from bot.storage.role_holders import RoleChange
from bot.storage.servers import Server

CLAIM_SECONDS = 2 * MINUTE
RETRY_AFTER_PROBLEM = 10 * MINUTE
DAILY_CHECK_SECONDS = 10 * MINUTE
# Discord limits edits of messages that are over an hour old, and of published announcements.
OLD_MESSAGE_SECONDS = HOUR
OLD_EDIT_GAP_SECONDS = HOUR
_OLD_CARD_GAP_SECONDS = 20 * MINUTE
_LIVE_AFTER_CLOSING = GRACE_SECONDS + 2 * OLD_EDIT_GAP_SECONDS
FAILURES_KEPT_SECONDS = WEEK
# A bot that was offline when it was added still says hello, unless it is this late.
_STILL_NEW_SECONDS = DAY


def daily_post_for(calendar: Calendar, server: Server, daily: Challenge) -> Post:
    """The server's post for a daily's day. It is edited until it shows the final results."""
    where = server.guild_id, server.channel_id or 0
    times = post_time_between(calendar, server, daily.opens_at, daily.closes_at), daily.closes_at
    live_until = daily.closes_at + _LIVE_AFTER_CLOSING
    return Post(PostKind.DAILY, daily.day or "", *where, *times, live_until=live_until)


class Outbox:
    """A server's row is always written before its posts, so that no two writers deadlock."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.direct_channels = DirectChannels(context)

    async def keep_up(self, db: Session) -> None:
        """Queue what the clock has made due, and drop what it has made pointless."""
        now = self.context.now()
        await self.queue_dailies(db)
        await role_holders.forget_overdue_removals(db, now)
        await posts.remove_expired(db, now, FAILURES_KEPT_SECONDS)
        await live_messages.remove_expired(db, now)
        for guild_id in await role_holders.servers_with_changes(db):
            await posts.add(db, Post(PostKind.ROLE, "", guild_id, 0, now, now + WEEK))

    async def queue_dailies(self, db: Session) -> None:
        """Queue each server's post for today, once yesterday's results are final."""
        calendar, today = self.context.calendar, await current_day(db, self.context)
        daily, *_ = await ensure_day(db, self.context, today)
        if self.context.now() < daily.opens_at + GRACE_SECONDS:
            return
        # The hour may have struck since this round of upkeep settled what had ended.
        if not all(each.settled for each in await challenges.dailies(db, str(today - ONE_DAY))):
            return
        for server in await servers.claim_day(db, str(today)):
            await posts.add(db, daily_post_for(calendar, server, daily))

    async def due(self) -> list[Post]:
        """The posts to try now, in every server, oldest first."""
        return await self.context.read(posts.due, self.context.now())

    async def claim(self, post: Post) -> bool:
        """Take the post for one try; False if it is taken. An unreported claim runs out."""
        now = self.context.now()
        return await self.context.write(posts.claim, post, now, now + CLAIM_SECONDS)

    async def done(self, post: Post, sent: LiveMessage | None = None) -> None:
        """The post is out, or is no longer wanted. `sent` is its message, if it has one."""
        now = self.context.now()
        async with self.context.database.transaction() as db:
            await posts.remove_one(db, post)
            if post.kind == PostKind.START:
                await live_messages.refresh(db, PostKind.COMPETITION_CARD, post.subject, now)
            if sent and post.live_until:
                # Due at once, in case its subject changed while it was on its way.
                as_sent = replace(sent.post, due_at=now)
                await live_messages.add(db, as_sent, sent.message_id, sent.digest, due_at=now)

    async def blocked(self, post: Post, problem: str) -> None:
        """Discord surely did not take the post. Store why for the admins, and try again later."""
        now = self.context.now()
        async with self.context.database.transaction() as db:
            failed = replace(post, problem=problem, problem_at=now)
            await posts.release(db, failed, now + RETRY_AFTER_PROBLEM)

    async def postpone(self, post: Post, until: int) -> None:
        """The claimed post was surely not sent, and has to wait its turn."""
        await self.context.write(posts.release, post, until)

    async def due_edits(self) -> list[LiveMessage]:
        """The messages that may be out of date, in every server.

        A daily post waits while its day is being settled, since this edit may be its last.
        """
        now = self.context.now()
        async with self.context.database.reading() as db:
            settling = {(PostKind.DAILY, each.day) for each in await challenges.to_settle(db, now)}
            due = await live_messages.due(db, now)
        return [each for each in due if (each.post.kind, each.post.subject) not in settling]

    async def up_to_date(self, message: LiveMessage, digest: str, published: bool = False) -> None:
        """The message shows what `digest` stands for. A daily post is checked again later."""
        now, post = self.context.now(), message.post
        limited = published or now - post.due_at >= OLD_MESSAGE_SECONDS
        due_at = _next_check(post, now, rationed=limited and digest != message.digest)
        await self.context.write(live_messages.reschedule, message._replace(digest=digest), due_at)

    async def postpone_edit(self, message: LiveMessage, seconds: int) -> None:
        """The edit failed, and may work later."""
        await self.context.write(live_messages.reschedule, message, self.context.now() + seconds)

    async def stop_editing(self, message: LiveMessage) -> None:
        """The message is gone, or there is nothing more to show in it."""
        await self.context.write(live_messages.remove, message.message_id)

    async def role_changes(self, guild_id: int) -> list[RoleChange]:
        """Whom the champion's role has yet to be taken from, and then given to."""
        return await self.context.read(role_holders.changes, guild_id)

    async def role_changed(self, change: RoleChange) -> None:
        """Discord has made the change."""
        await self.context.write(role_holders.record, change)

    async def drop_role_change(self, change: RoleChange) -> None:
        """The member or the role is gone, so there is nothing to change."""
        await self.context.write(role_holders.forget, change)


async def queue_welcome(context: Context, guild_id: int, channel_id: int, added_at: int) -> bool:
    """Queue the welcome for the bot's being added at `added_at`, and say whether that was done.

    It is not done twice, nor late, nor in a server that has its daily post already.
    """
    now, until = context.now(), added_at + _STILL_NEW_SECONDS
    if now >= until:
        return False
    async with context.locking(guild_id) as db:
        server = await servers.get(db, guild_id)
        if server.welcomed_at == added_at or server.channel_id:
            return False
        await servers.update(db, guild_id, welcomed_at=added_at)
        await posts.add(db, Post(PostKind.WELCOME, str(added_at), guild_id, channel_id, now, until))
    return True


def _next_check(post: Post, now: int, rationed: bool) -> int | None:
    """When to look at a message again. `rationed` says that it has just used up a scarce edit."""
    if now >= (live_until := post.live_until or 0):
        return None
    if post.kind == PostKind.DAILY:
        later = now + (OLD_EDIT_GAP_SECONDS if rationed else DAILY_CHECK_SECONDS)
        closes_at = live_until - _LIVE_AFTER_CLOSING
        return min(later, closes_at) if now < closes_at else later
    # Until then, a `refresh` that is `in_turn` waits.
    lists_players = post.kind in (PostKind.START, PostKind.COMPETITION_CARD)
    return now + _OLD_CARD_GAP_SECONDS if lists_players and rationed else None
