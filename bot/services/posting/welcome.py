"""The one post that a server gets when it adds the bot."""

from bot.services.calendar import DAY
from bot.services.context import Context
from bot.storage import posts, servers
from bot.storage.posts import Post, PostKind

# A bot that was offline when it was added still says hello, unless it is this late.
_STILL_NEW_SECONDS = DAY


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
