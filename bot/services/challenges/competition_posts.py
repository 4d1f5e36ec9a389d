"""Queues, refreshes and withdraws a competition's posts."""

from dataclasses import replace

from bot.services.calendar import WEEK
from bot.services.deals.rounds import round_opens_at
from bot.storage import games, live_messages, posts, standings
from bot.storage.challenges import Challenge, State
from bot.storage.db.database import Session
from bot.storage.posts import Post, PostKind

# Fifty mentions take 1,200 of a message's 2,000 characters.
CALLED_AT_ONCE = 50
_ABOUT_PLAYERS = (PostKind.COMPETITION_CARD, PostKind.START, PostKind.ALL_FINISHED)


async def queue_start(db: Session, competition: Challenge) -> None:
    await posts.add(db, live_post(competition, PostKind.START, competition.opens_at))


async def queue_rounds(db: Session, competition: Challenge) -> None:
    """At one deal a day, post each deal after the first as it opens.

    A post expires when the next deal opens, so an outage is followed by one post and not several.
    """
    if not competition.paced:
        return
    for number in range(2, competition.rounds + 1):
        due = round_opens_at(competition, number)
        until = min(round_opens_at(competition, number + 1), competition.ends_at)
        post = live_post(competition, PostKind.ROUND, due)
        await posts.add(db, replace(post, subject=_subject(competition, number), expires_at=until))


async def note_entrant(db: Session, competition: Challenge, now: int) -> None:
    """Show a new player on the card, and make room for them in the call at the start."""
    subject = str(competition.id)
    await posts.remove(db, PostKind.ALL_FINISHED, subject, competition.guild_id or 0)
    for kind in _ABOUT_PLAYERS:
        await live_messages.refresh(db, kind, subject, now, in_turn=True)
    if now < competition.opens_at and (page := await _last_call(db, competition)):
        call = live_post(competition, PostKind.CALL, competition.opens_at + 1)
        await posts.add(db, replace(call, subject=_subject(competition, page), live_until=None))


async def note_result(db: Session, competition: Challenge, player_id: int, now: int) -> None:
    """If this game was the last that anyone had to play, offer the host to end the competition."""
    if len(await games.attempts(db, competition.id, player_id)) < competition.rounds:
        return
    # Of two players who finish at once, the second must see the result of the first.
    await db.lock(competition.id)
    players, subject = await standings.competitors(db, competition), str(competition.id)
    if not standings.all_finished(players):
        return
    for kind in _ABOUT_PLAYERS:
        await live_messages.refresh(db, kind, subject, now)
    # The first to arrive often finishes before anyone else has joined.
    if players[1:] and not await live_messages.exists(db, PostKind.ALL_FINISHED, subject):
        offer = live_post(competition, PostKind.ALL_FINISHED, now)
        await posts.add(db, replace(offer, player_id=competition.organiser_id))


async def close(db: Session, competition: Challenge, now: int) -> None:
    """Post the final table, and have each post that is out say that it is over or cancelled."""
    if competition.state == State.ON:
        final = live_post(competition, PostKind.FINAL, now)
        await posts.add(db, replace(final, expires_at=now + WEEK, live_until=None))
    for kind in _ABOUT_PLAYERS:
        await live_messages.refresh(db, kind, str(competition.id), now)
    for subject in _round_subjects(competition):
        await live_messages.refresh(db, PostKind.ROUND, subject, now)


async def withdraw(db: Session, competition: Challenge) -> None:
    """Remove the unsent posts that ask anyone to play the competition, or to end it."""
    guild_id = competition.guild_id or 0
    for kind in _ABOUT_PLAYERS:
        await posts.remove(db, kind, str(competition.id), guild_id)
    for subject in _round_subjects(competition):
        await posts.remove(db, PostKind.ROUND, subject, guild_id)
    for page in range(await _last_call(db, competition)):
        await posts.remove(db, PostKind.CALL, _subject(competition, page + 1), guild_id)


def live_post(competition: Challenge, kind: PostKind, due: int) -> Post:
    """A post in the competition's channel, which is kept up to date until after the end."""
    where, end = (competition.guild_id or 0, competition.channel_id or 0), competition.ends_at
    return Post(kind, str(competition.id), *where, due, end, live_until=end + WEEK)


def round_of(post: Post) -> tuple[int, int]:
    """The competition's id, and the number of the deal or of the further call."""
    competition_id, number = post.subject.split(":")
    return int(competition_id), int(number)


async def _last_call(db: Session, competition: Challenge) -> int:
    """How many calls have to follow the start post."""
    return max(await standings.count_entrants(db, competition.id) - 1, 0) // CALLED_AT_ONCE


def _round_subjects(competition: Challenge) -> list[str]:
    numbers = range(2, competition.rounds + 1) if competition.paced else ()
    return [_subject(competition, number) for number in numbers]


def _subject(competition: Challenge, number: int) -> str:
    return f"{competition.id}:{number}"
