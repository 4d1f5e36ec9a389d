"""A player's titles: the first few for their statistics, and pages of them all."""

from bot.language import _, ngettext
from bot.present.screen import Choice, Screen
from bot.present.season import month_name
from bot.present.tables import page_number
from bot.present.targets import Id, Number, Page, Reader
from bot.present.text import Line, Text, dotted, item, line, named, nphrase, strong
from bot.services.league.leaderboards import PAGE_SIZE, page_within
from bot.services.league.stats import Stats, stats_of

TITLES_NAMED = 3


class Titles(Page):
    name = "titles"
    player: Id
    number: Number = 0

    async def screen(self, reader: Reader) -> Screen:
        player = await reader.services.players.get(self.player)
        titles = _titles(await stats_seen_by(reader, self.player))
        nth, pages = page_within(self.number, len(titles))
        count = ngettext("{n} title", "{n} titles", len(titles))
        return Screen(
            dotted(strong(named(player.name)), count, icon="🏆"),
            lines=[item(title) for title in titles[nth * PAGE_SIZE :][:PAGE_SIZE]],
            footer=[page_number(nth, pages)],
            choices=[self.paging(nth, pages)],
        )


async def stats_seen_by(reader: Reader, player_id: int) -> Stats:
    to_self = (reader.alone or reader.in_browser) and player_id == reader.visitor.id
    return await stats_of(reader.services.context, player_id, reader.visitor.guild_id, to_self)


def titles_line(stats: Stats) -> Line:
    titles, others = _titles(stats), stats.other_titles
    first = line(*titles[:TITLES_NAMED], between=", ")
    here = nphrase("{n} title: {titles}", "{n} titles: {titles}", len(titles), titles=first)
    elsewhere = ngettext("{n} title in another server", "{n} titles in other servers", others)
    return dotted(here if titles else None, elsewhere if others else None, icon="🏆")


def titles_choices(stats: Stats, player_id: int) -> list[Choice]:
    """The way to the titles that `titles_line` leaves out, if there are any."""
    more = _titles(stats)[TITLES_NAMED:]
    return [Choice(_("All titles"), Titles(player=player_id))] if more else []


def _titles(stats: Stats) -> list[Text]:
    # Translators: a title. The month is like "March 2027".
    months = [_("{month} champion", month=month_name(each)) for each in stats.seasons]
    return [*months, *map(named, stats.titles)]
