"""The announcement of a season's end."""

from collections import Counter
from datetime import date

from bot.chat.drawing import button, marked_up
from bot.chat.markup import lines
from bot.chat.screen import Screen
from bot.chat.screens.tables import standing_lines
from bot.language import _
from bot.present.medals import medals_line
from bot.present.scores import podium, points_score
from bot.present.screen import Choice
from bot.present.season import Season, champions_line, month_name, play_choice, season_title
from bot.services.calendar import month_key
from bot.services.league.leaderboards import PAGE_SIZE
from bot.services.league.medals import Medal
from bot.storage.standings import Standing


def season_end_screen(month: date, top: list[Standing], medals: Counter[Medal]) -> Screen:
    """A public message. `top` is the start of the table, with every tie for its third place."""
    text = lines(
        f"## 🏆 {_('The {month} season is over', month=month_name(month))}",
        marked_up(champions_line([each for each in top if each.place == 1 and each.points])),
        standing_lines(top[:PAGE_SIZE], None, points_score),
        marked_up(medals_line(medals)),
        f"-# {_('A new season has begun, and everyone starts from 0.')}",
    )
    table = Choice(_("Full table"), Season(month=month_key(month)))
    picture = podium(season_title(month), [(_("Final standings"), top)], points_score)
    return Screen(text, [[button(table), button(play_choice())]], picture)
