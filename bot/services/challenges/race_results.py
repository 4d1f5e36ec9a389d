"""Recording a race's results, inside the transaction that finishes a game or settles the race."""

from bot.engine.errors import Refusal
from bot.language import _
from bot.services.challenges.race import placed, read_race
from bot.services.playing.game import Outcome
from bot.storage import games, races
from bot.storage.challenges import Challenge, Kind
from bot.storage.db.database import Session


def check_in_time(challenge: Challenge, pressed_at: float) -> None:
    """A race stays open a moment past its time, but only for presses that were made before it."""
    if challenge.kind == Kind.RACE and pressed_at >= challenge.closes_at:
        raise Refusal(_("Time is up, so nothing was played"))


async def count_puzzle(db: Session, race: Challenge, player_id: int, pressed_at: float) -> None:
    """Stop the player's time at `pressed_at`, if that press solved their latest puzzle."""
    if (await games.attempts(db, race.id, player_id))[-1].status == Outcome.WON:
        solved_ms = max(round((pressed_at - race.opens_at) * 1000), 0)
        await races.note_solve(db, race.id, player_id, solved_ms)


async def freeze_places(db: Session, race_id: int, now: int) -> None:
    """Store the places, so that they stay as they are if a player deletes their data."""
    racers = placed((await read_race(db, race_id, now)).racers)
    await races.freeze(db, race_id, {each.player_id: each.place for each in racers if each.place})
    await races.update(db, race_id, contested=sum(each.has_moved for each in racers) > 1)
