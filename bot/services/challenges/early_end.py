"""Ending a competition before its time."""

from bot.engine.errors import Refusal
from bot.language import _
from bot.services.challenges import competition_posts
from bot.services.challenges.challenges import end_now, locked_challenge, stored_challenge
from bot.services.challenges.competition import check_same_server
from bot.services.context import Context, Visitor
from bot.services.deals.rounds import rounds_open
from bot.storage import challenges, competitors
from bot.storage.challenges import Challenge, State
from bot.storage.competitors import Competitor
from bot.storage.db.database import Session


async def before_ending(
    context: Context, visitor: Visitor, competition_id: int, manages: bool
) -> tuple[Challenge, list[Competitor]]:
    """The competition and its players, for a last question. Refuses what `end_early` does."""
    async with context.database.reading() as db:
        competition = await stored_challenge(db, competition_id)
        _check_ending(competition, visitor, manages, context.now())
        return competition, await competitors.of(db, competition)


async def end_early(
    context: Context, visitor: Visitor, competition_id: int, manages: bool
) -> Challenge:
    """End a running competition with its table as it stands. A weekly one still repeats.

    Raises `Refusal` unless it is running, and the visitor is its host or `manages` its server.
    """
    async with context.database.transaction() as db:
        competition, now = await locked_challenge(db, competition_id), context.now()
        _check_ending(competition, visitor, manages, now)
        await challenges.update(db, competition.id, planned_end=competition.ends_at)
        return await stop(db, competition, now, State.ON)


async def stop(db: Session, competition: Challenge, now: int, state: State) -> Challenge:
    """End or cancel a locked competition. The deals that nobody saw go back to the pool."""
    await competition_posts.withdraw(db, competition)
    seen = await challenges.last_round_begun(db, competition.id)
    if await challenges.has_spent_attempts(db, competition.id):
        # A player who deleted their data may have seen any deal that was open.
        seen = max(seen, rounds_open(competition, now))
    await challenges.return_deals(db, competition.id, seen)
    return await end_now(db, competition, now, state)


def _check_ending(competition: Challenge, visitor: Visitor, manages: bool, now: int) -> None:
    check_same_server(competition, visitor)
    if not manages and visitor.id != competition.organiser_id:
        raise Refusal(_("Only its host, or someone with Manage Server, can end a competition"))
    if competition.state != State.ON:
        raise Refusal(_("This competition has been called off"))
    if competition.has_ended(now):
        raise Refusal(_("That competition has ended, and its table is final"))
    if now < competition.opens_at:
        raise Refusal(_("That competition has not started; /competition cancel calls it off"))
