"""What a daily, duel, race or competition is called, in the reader's language."""

from bot.language import _, pgettext
from bot.storage.challenges import Challenge, Kind
from bot.storage.results import Result


def challenge_title(challenge: Challenge | Result) -> str:
    """`Daily #12`, `Daily puzzle #12`, `Duel`, `Puzzle duel`, `Race`, or a competition's name.

    A competition's name is a user's text, so escape the result before it goes in a message.
    """
    if challenge.kind == Kind.DUEL:
        return _("Puzzle duel") if challenge.puzzle else pgettext("a match of two players", "Duel")
    if challenge.kind == Kind.RACE:
        return pgettext("a contest of speed", "Race")
    if challenge.kind == Kind.DAILY and challenge.number:
        if challenge.puzzle:
            return _("Daily puzzle #{number}", number=challenge.number)
        # Translators: the day's ranked deal. The first day is number 1.
        return _("Daily #{number}", number=challenge.number)
    return challenge.title
