"""Channel posts that are owed. Whoever claims one has it to themselves for a while."""

from bot.services.calendar import MINUTE
from bot.services.context import Context
from bot.services.dailies import GRACE_SECONDS
from bot.storage import posts, servers
from bot.storage.database import Session
from bot.storage.posts import Post, PostKind

CLAIM_SECONDS = 2 * MINUTE
RETRY_AFTER_PROBLEM = 10 * MINUTE


class Outbox:
    """A server's row is always written before its posts, so that no two writers deadlock."""

    def __init__(self, context: Context) -> None:
        self.context = context

    async def queue_dailies(self, db: Session) -> None:
        """Owe each server today's post, once yesterday's grace is over and its podium final."""
        calendar, now, today = self.context.calendar, self.context.now(), self.context.today()
        if now >= calendar.start(today) + GRACE_SECONDS:
            for server in await servers.claim_day(db, str(today)):
                where = server.guild_id, server.channel_id or 0
                await posts.add(
                    db, Post(PostKind.DAILY, str(today), *where, now, calendar.end(today))
                )
        await posts.remove_expired(db, now)

    async def due(self) -> list[Post]:
        async with self.context.database.reading() as db:
            return await posts.due(db, self.context.now())

    async def claim(self, post: Post) -> bool:
        """Take the post for one try. If the try is never heard of again, the claim runs out."""
        now = self.context.now()
        async with self.context.database.transaction() as db:
            return await posts.claim(db, post, now, now + CLAIM_SECONDS)

    async def done(self, post: Post) -> None:
        async with self.context.database.transaction() as db:
            # If another of the server's posts is still stuck, its next try says so again.
            await servers.update(db, post.guild_id, problem=None, problem_at=None)
            await posts.remove(db, post.kind, post.subject, post.guild_id)

    async def blocked(self, post: Post, problem: str) -> None:
        """Discord surely did not take the post. Tell the admins why, and try again later."""
        now = self.context.now()
        async with self.context.database.transaction() as db:
            await servers.update(db, post.guild_id, problem=problem, problem_at=now)
            await posts.release(db, post, now + RETRY_AFTER_PROBLEM)
