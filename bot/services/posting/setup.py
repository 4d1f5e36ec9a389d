"""A server's daily post and roles as its admins set them up, and the posts that went wrong."""

from dataclasses import replace
from datetime import date
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.services.calendar import ONE_DAY
from bot.services.context import Context
from bot.services.league.daily_days import current_day, ensure_day
from bot.services.posting.outbox import CLAIM_SECONDS, daily_post_for
from bot.services.posting.problems import Cause, Obstacle
from bot.services.posting.schedule import zone_of
from bot.storage import challenges, posts, servers
from bot.storage.challenges import Challenge
from bot.storage.db.database import Session
from bot.storage.posts import Post, PostKind
from bot.storage.servers import Server

_IN_DAILY_CHANNEL = (PostKind.DAILY, PostKind.SEASON)


class Failure(NamedTuple):
    """A post that is stuck, or was given up."""

    post: Post
    challenge: Challenge | None
    """The duel or competition that it is about."""
    problem: Obstacle
    given_up: bool


class Setup(NamedTuple):
    server: Server
    zone: ZoneInfo
    next_post_at: int
    """When the next daily post is due, or would be if the server had a channel."""
    usual_post_at: int
    """When tomorrow's is due."""
    day_ends_at: int
    failures: list[Failure]
    """Stuck posts first, and then the latest."""
    hidden: list[str]


async def read_setup(db: Session, context: Context, guild_id: int) -> Setup:
    """Makes today's and tomorrow's dailies if they are missing, so `db` is a transaction."""
    now, today = context.now(), await current_day(db, context)
    server, waiting = await servers.get(db, guild_id), await posts.waiting(db, guild_id)
    dailies = [(await ensure_day(db, context, day))[0] for day in (today, today + ONE_DAY)]
    todays, tomorrows = (daily_post_for(context.calendar, server, each).due_at for each in dailies)
    owed = server.queued_day < str(today) or any(
        (post.kind, post.subject) == (PostKind.DAILY, str(today)) for post in waiting
    )
    failures = [
        Failure(post, await _challenge_of(db, post), problem, post.expires_at <= now)
        for post in waiting
        if (problem := _problem_of(post, now))
    ]
    return Setup(
        server,
        zone_of(server, context.calendar),
        max(todays, now) if owed else tomorrows,
        tomorrows,
        dailies[0].closes_at,
        sorted(failures, key=lambda each: (each.given_up, -each.post.expires_at)),
        await servers.hidden_names(db, guild_id),
    )


async def redirect_posts(db: Session, context: Context, guild_id: int) -> None:
    """Make the unsent daily and season posts follow the server's present channel and hour."""
    server, now = await servers.get(db, guild_id), context.now()
    for post in await posts.waiting(db, guild_id):
        if post.kind not in _IN_DAILY_CHANNEL or post.expires_at <= now:
            continue
        may_be_out = post.tried_at is not None
        if may_be_out and post.channel_id == server.channel_id:
            continue
        await posts.remove_one(db, post)
        if server.channel_id:
            due_at = max(now, await _due_at(db, context, server, post))
            moved = replace(post, channel_id=server.channel_id, due_at=due_at, tried_at=None)
            still_stuck = post.channel_id == server.channel_id and due_at == now
            await posts.add(db, moved if still_stuck else replace(moved, problem=None))
        elif post.kind == PostKind.DAILY and not may_be_out:
            await servers.update(db, guild_id, queued_day="")


async def _due_at(db: Session, context: Context, server: Server, post: Post) -> int:
    if post.kind != PostKind.DAILY:
        return context.now()
    daily, *_ = await ensure_day(db, context, date.fromisoformat(post.subject))
    return daily_post_for(context.calendar, server, daily).due_at


async def _challenge_of(db: Session, post: Post) -> Challenge | None:
    if post.kind in (*_IN_DAILY_CHANNEL, PostKind.ROLE, PostKind.WELCOME):
        return None
    # A subject starts with the challenge's id, and may go on with the number of a round.
    return await challenges.get(db, int(post.subject.partition(":")[0]))


def _problem_of(post: Post, now: int) -> Obstacle | None:
    if post.problem:
        return Obstacle.decoded(post.problem)
    if post.tried_at is not None and now - post.tried_at >= CLAIM_SECONDS:
        return Obstacle(Cause.NO_ANSWER)
    if post.expires_at <= now:
        return Obstacle(Cause.NOT_TRIED)
    return None
