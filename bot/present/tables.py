"""The leaderboards, and how points are earned."""

from collections.abc import Sequence
from typing import Literal

from bot.engine.errors import Refusal
from bot.engine.rules import rules_from_key
from bot.language import _, format_date, ngettext, number, pgettext
from bot.present import scores
from bot.present.scores import Score, absence_text, game_name, rows_of
from bot.present.screen import Choice, Menu, Screen
from bot.present.starts import Daily, Puzzle, Run
from bot.present.targets import Number, Page, Reader, Word
from bot.present.text import Text, aside, dotted, item, phrase, strong
from bot.services.errors import check_choices
from bot.services.league import leaderboards, points
from bot.services.league.dailies import game_of
from bot.services.league.daily_days import DAILY_GAMES, day_of
from bot.services.league.leaderboards import Absence, leaderboard_page
from bot.services.league.medals import Medal
from bot.services.league.puzzle_tables import puzzle_page
from bot.services.titles import challenge_title
from bot.storage.challenges import Challenge
from bot.storage.daily_results import PUZZLE
from bot.storage.puzzle_tables import FEWEST_RESULTS, PuzzleRanking
from bot.storage.standings import Standing
from bot.storage.totals import Ranking


class Leaderboard(Page):
    """`game` is empty for every daily. With no `scope`, it is the server's where there is one."""

    name = "leaderboard"
    by: Ranking | PuzzleRanking = Ranking.POINTS
    period: Word = "today"
    game: Word = ""
    scope: Literal["", "server", "global"] = ""
    number: Number = 0

    async def screen(self, reader: Reader) -> Screen:
        check_choices({"game": ["", PUZZLE, *DAILY_GAMES]}, game=self.game)
        guild_id = None if self.scope == "global" else reader.visitor.guild_id
        if self.scope == "server" and not guild_id:
            raise Refusal(_("This is not a server, so there is only the global board here"))
        if isinstance(self.by, PuzzleRanking):
            return await self._of_puzzles(reader, guild_id, self.by)
        # Puzzles have no table of cards home.
        by = Ranking.POINTS if self.game == PUZZLE else self.by
        return await self._of_dailies(reader, guild_id, by)

    async def _of_dailies(self, reader: Reader, guild_id: int | None, by: Ranking) -> Screen:
        page = await leaderboard_page(
            reader.services.context,
            reader.visitor.id,
            guild_id,
            self.period,
            self.game,
            self.number,
            by,
        )
        today, all_time = pgettext("leaderboard", "Today"), pgettext("leaderboard", "All time")
        week, month = pgettext("leaderboard", "Week"), pgettext("leaderboard", "Month")
        labels = {"today": today, "week": week, "month": month, "all": all_time}
        heading = (labels | {"week": _("This week"), "month": _("This month")})[self.period]
        play = [Choice(_("Play the daily"), Daily(game=self.game))]
        if by is Ranking.CARDS:
            terms = aside(_("Dailies only, added up."), _(scores.SCORING))
            every, screen = _("both games"), paged(page, scores.game_score, reader, terms)
        else:
            every, screen = _("all dailies"), paged(page, scores.points_score, reader)
            play.append(scoring_choice())
        what = game_name(self.game) if self.game else every
        tabs = [self.tab(label, period=each) for each, label in labels.items()]
        title = dotted(strong(heading), _where(guild_id), what, icon="🏅")
        return screen._replace(title=title, choices=[tabs, *self._more(page, reader), play])

    async def _of_puzzles(self, reader: Reader, guild_id: int | None, by: PuzzleRanking) -> Screen:
        context = reader.services.context
        page = await puzzle_page(context, reader.visitor.id, guild_id, by, self.number)
        names = {PuzzleRanking.RATING: _("Puzzle rating"), PuzzleRanking.RUNS: _("Best runs")}
        if by is PuzzleRanking.RATING:
            score, play = _rating_score, Choice(_("Solve a puzzle"), Puzzle())
            terms = ngettext(
                "It takes {n} rated puzzle to be listed.",
                "It takes {n} rated puzzles to be listed.",
                FEWEST_RESULTS,
            )
        else:
            score, play = _run_score, Choice(_("Start a run"), Run())
            terms = _("The most puzzles solved in one run, before the third slip.")
        tabs = [self.tab(label, by=each) for each, label in names.items()]
        return paged(page, score, reader, aside(terms))._replace(
            title=dotted(strong(names[by]), _where(guild_id), icon="🧩"),
            choices=[tabs, *self._more(page, reader), [play]],
        )

    def _more(self, page: leaderboards.Page, reader: Reader) -> list[Sequence[Choice] | Menu]:
        own = [Choice(_("My place"), self.but(number=0))] if reader.public else []
        paging = [*self.paging(page.number, page.pages), *own]
        return [paging, self._other_boards(reader)] if reader.in_browser else [paging]

    def _other_boards(self, reader: Reader) -> Menu:
        """In chat, the command's options lead to these."""
        others = {_("Puzzle rating"): self.but(by=PuzzleRanking.RATING)}
        if isinstance(self.by, PuzzleRanking):
            others = {_("Dailies"): self.but(by=Ranking.POINTS)}
        if reader.visitor.guild_id and self.scope == "global":
            others[_where(reader.visitor.guild_id)] = self.but(scope="")
        elif reader.visitor.guild_id:
            others[_where(None)] = self.but(scope="global")
        choices = [Choice(label, board.but(number=0)) for label, board in others.items()]
        return Menu(_("Other leaderboards"), choices)


class Scoring(Page):
    name = "scoring"

    async def screen(self, reader: Reader) -> Screen:
        rules = (
            phrase(
                "**A puzzle solved** is {points} points at par, the fewest moves possible. Each "
                "slip costs {slip}, and each extra move {move}.",
                points=points.WIN_AT_PAR,
                slip=points.PER_SLIP,
                move=points.PER_PUZZLE_MOVE,
            ),
            phrase(
                "**A deal won** is {points} points at par, the length of my own solution. Each "
                "move fewer adds 1, and each extra move costs 1, down to {least}.",
                points=points.WIN_AT_PAR,
                least=points.LEAST_WIN,
            ),
            phrase("**A loss** is up to {most} points, by how far it got.", most=points.BEST_LOSS),
            _(
                "A day is its puzzle plus its better deal. A week counts its best {week} days, a "
                "month its best {month}.",
                **points.BEST_DAYS,
            ),
            phrase(
                "**A medal** is yours for a month of {bronze} points (bronze), {silver} (silver) "
                "or {gold} (gold).",
                **{medal.name.lower(): number(medal) for medal in Medal},
            ),
            _("Only dailies earn points. There is no clock, and ties share a place."),
        )
        return Screen(strong(_("Scoring")), lines=[item(rule) for rule in rules])


def scoring_choice() -> Choice:
    # Translators: a button that explains how points are earned.
    return Choice(_("Scoring"), Scoring())


def paged(page: leaderboards.Page, score: Score, reader: Reader, terms: Text = None) -> Screen:
    """A page's rows and the reader's own, and why they are missing from it if they are."""
    rows, absence = rows_of(page.standings, page.own, score), page.absence
    if reader.public:
        rows = [row._replace(own=False) for row in rows]
        absence = absence if absence is Absence.NOT_OPTED_IN else None
    if not rows and absence is Absence.NOT_PLAYED:
        absence = None
    empty = None if rows else _("Nobody is on this board yet.")
    footer = [empty, absence_text(absence), page_number(page.number, page.pages), terms]
    return Screen(table=rows, footer=footer)


def page_number(nth: int, pages: int) -> str:
    text = _("Page {page} of {pages}", page=number(nth + 1), pages=number(pages))
    return text if pages > 1 else ""


def daily_name(daily: Challenge) -> str:
    """`Puzzle`, or the name of the deal's game."""
    return game_name(game_of(daily))


def full_name(challenge: Challenge) -> str:
    return f"{challenge_title(challenge)} · {rules_from_key(challenge.rules).title}"


def date_of(daily: Challenge) -> str:
    return format_date(day_of(daily), "EEE d MMM y")


def _where(guild_id: int | None) -> str:
    return _("This server") if guild_id else pgettext("leaderboard", "Global")


def _rating_score(standing: Standing) -> list[str]:
    return [str(standing.points), *([pgettext("a rating", "provisional")] * standing.provisional)]


def _run_score(standing: Standing) -> list[str]:
    return [ngettext("{n} solved", "{n} solved", standing.points)]
