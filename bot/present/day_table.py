"""A server's table of one daily."""

from bot.engine.errors import Refusal
from bot.language import _, ngettext, pgettext
from bot.present import scores
from bot.present.screen import Choice, Screen
from bot.present.season import Season
from bot.present.tables import Leaderboard, daily_name, date_of, full_name, paged, scoring_choice
from bot.present.targets import Day, Number, Page, Reader, Target, Word
from bot.present.text import strong
from bot.services.calendar import ONE_DAY, month_key
from bot.services.league.dailies import game_of
from bot.services.league.daily_days import day_of
from bot.storage.challenges import Challenge
from bot.storage.standings import Standing


class BestGame(Target):
    """The replay of a server's best game of an ended day. Only chat offers it."""

    name = "best-game"
    day: Day


class DayTable(Page):
    """A server's table of one daily, with a tab for each other daily of that day."""

    name = "day"
    day: Day
    game: Word = ""
    number: Number = 0

    async def screen(self, reader: Reader) -> Screen:
        visitor = reader.visitor
        if not visitor.guild_id:
            raise Refusal(
                _("Only a server has a day's table. Here, /leaderboard has the global one")
            )
        daily, page, played, won, dailies = await reader.services.dailies.page(
            visitor.id, visitor.guild_id, self.day, self.game, self.number
        )
        solved = ngettext("{n} solved", "{n} solved", won)
        wins = solved if daily.puzzle else ngettext("{n} won", "{n} won", won)
        shown = self.but(game=game_of(daily))
        tabs = [shown.tab(daily_name(each), game=game_of(each)) for each in dailies]
        more = [*shown.paging(page.number, page.pages), Choice(_("Leaderboard"), Leaderboard())]
        more.append(
            Choice(pgettext("a month's table", "Season"), Season(month=month_key(self.day)))
        )
        day_before = DayTable(day=self.day - ONE_DAY)
        earlier = [Choice(_("Day before"), day_before, turns=True)] if daily.number > 1 else []
        has_best = (
            played and daily.has_ended(reader.services.context.now()) and not reader.in_browser
        )
        replay = [Choice(_("Replay the best game"), BestGame(day=self.day))] if has_best else []
        score = _points_first if reader.in_browser else scores.daily_score
        return paged(page, score, reader)._replace(
            title=strong(full_name(daily)),
            figures=[date_of(daily), ngettext("{n} played", "{n} played", played), wins],
            choices=[tabs, more, [*earlier, *replay, scoring_choice()]],
        )


def table_choice(daily: Challenge) -> Choice:
    table = DayTable(day=day_of(daily), game=game_of(daily))
    return Choice(pgettext("list of places", "Table"), table)


def _points_first(standing: Standing) -> list[str]:
    """A browser gives a row's first figure a column of its own."""
    *how, points = scores.daily_score(standing)
    return [points, *how]
