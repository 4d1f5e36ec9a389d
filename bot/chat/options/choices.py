"""The fixed choices of options that several commands share."""

from collections.abc import Iterable

from discord.app_commands import Choice

from bot.analysis.difficulty import DEAL_DIFFICULTIES
from bot.engine.rules import BUILD_NAMES, SPACES_NAMES, VARIANTS
from bot.language import language_name
from bot.language.catalogue import LANGUAGES
from bot.present.settings import AUTOMATIC
from bot.services.league.daily_days import DAILY_GAMES


def choices(words: Iterable[str]) -> list[Choice[str]]:
    return [Choice(name=word.capitalize(), value=str(word)) for word in words]


GAMES = [Choice(name=variant.title, value=game) for game, variant in VARIANTS.items()]
DAILIES = [*(choice for choice in GAMES if choice.value in DAILY_GAMES), *choices(["puzzle"])]
DIFFICULTIES = choices(DEAL_DIFFICULTIES)
BUILDS = [Choice(name=name.capitalize(), value=rule.value) for rule, name in BUILD_NAMES.items()]
SPACES = [Choice(name=name.capitalize(), value=rule.value) for rule, name in SPACES_NAMES.items()]
HOUSE_RULE_HELP = {
    "build": "House rule for Alternations: what goes on what",
    "spaces": "House rule for Alternations: what fills an empty column",
}
LANGUAGE_CHOICES = [
    *choices([AUTOMATIC]),
    *(Choice(name=language_name(each), value=each) for each in LANGUAGES),
]
