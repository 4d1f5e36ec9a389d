"""What is offered beside a game in play: something easier first, or a lesson."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.analysis.difficulty import Difficulty
from bot.language import _
from bot.present.kinds import words_of
from bot.present.screen import Choice
from bot.present.starts import Deal, Learn, Puzzle
from bot.present.targets import Reader
from bot.present.text import Text, aside
from bot.services.playing.game import Game
from bot.services.playing.snapshot import Snapshot


class Offer(NamedTuple):
    choices: Sequence[Choice] = ()
    reason: Sequence[Text] = ()
    """It takes the place of the first board's warning and tip."""


NO_OFFER = Offer()


async def offer(reader: Reader, game: Game, shown: Snapshot) -> Offer:
    name = shown.view.rules.game
    if await reader.services.puzzles.offers_warm_up(game):
        easier = Puzzle(game=name, difficulty=Difficulty.BEGINNER, private=True)
        reason = _("Ranked: one try. It waits while you warm up.")
        return Offer(
            [Choice(_("Warm up first"), easier)], [aside(reason), words_of(shown).guidance()]
        )
    if await reader.services.lessons.offered_before(game):
        easy = Deal(game=name, difficulty=Difficulty.EASY, private=True)
        reason = _(
            "New here? This ranked deal is one try, with no hints. "
            "Before your first move, you can take a lesson or play an easy deal."
        )
        return Offer([Choice(_("Take a lesson"), Learn()), Choice(_("Easy deal"), easy)], [reason])
    return Offer(words_of(shown).beside())
