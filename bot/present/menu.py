"""The screens that a browser's menu leads to. In chat, each has a command."""

from bot.language import _
from bot.present.lessons import Lessons
from bot.present.past_games import past_games_choice
from bot.present.screen import Choice
from bot.present.season import Season
from bot.present.settings import Settings
from bot.present.stats import OwnStats
from bot.present.tables import Leaderboard


def own_pages() -> list[Choice]:
    return [
        Choice(_("Learn"), Lessons()),
        past_games_choice(),
        Choice(_("Statistics"), OwnStats()),
        Choice(_("Season"), Season()),
        Choice(_("Leaderboard"), Leaderboard()),
        Choice(_("Settings"), Settings()),
    ]
