"""When each deal of a challenge can be played."""

from zoneinfo import ZoneInfo

from bot.services.calendar import ONE_DAY, Calendar
from bot.storage.challenges import Challenge


def round_opens_at(challenge: Challenge, number: int) -> int:
    """When deal `number`, counted from 1, opens. It stays open until the challenge closes.

    A paced challenge opens one a day, at the same time on the clock of its zone.
    """
    if not challenge.paced:
        return challenge.opens_at
    first = Calendar(ZoneInfo(challenge.zone)).local(challenge.opens_at)
    return int((first + (number - 1) * ONE_DAY).timestamp())


def rounds_open(challenge: Challenge, moment: int) -> int:
    """How many of the challenge's deals have opened by `moment`."""
    numbers = range(1, challenge.rounds + 1)
    return sum(round_opens_at(challenge, number) <= moment for number in numbers)
