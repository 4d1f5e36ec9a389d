"""A player's finished and unfinished games, and the ways back to their reviews."""

from bot.language import N_, _, format_date, ngettext, pgettext
from bot.present.screen import Choice, Menu, Screen
from bot.present.starts import Puzzle, Resume
from bot.present.tables import page_number
from bot.present.targets import Analyse, Number, Page, Reader
from bot.present.text import Line, dotted, named, phrase, strong, when
from bot.services.calendar import ONE_DAY
from bot.services.playing.game import Game, Outcome
from bot.services.playing.past import daily_to_review, past_page

_SIGNS = {Outcome.PLAYING: "⬜", Outcome.WON: "🟩"}
# Translators: this and the next are what a past game came to, in a list.
_WON = N_("won")
_UNFINISHED = N_("in play")


class PastGames(Page):
    name = "games"
    number: Number = 0

    async def screen(self, reader: Reader) -> Screen:
        games, nth, pages = await past_page(reader.services.games, reader.visitor.id, self.number)
        title = strong(_("Past games"))
        if not games:
            play = Choice(_("Solve a puzzle"), Puzzle(), "main")
            return Screen(title, lines=[_("You have no game yet")], choices=[[play]])
        ways = [_way_in(reader, game) for game in games]
        # A browser shows each choice with its detail, where chat hides them in a menu.
        lines = [_line(reader, game) for game in games if not reader.in_browser or _waits(game)]
        choices = Menu(_("Open a game"), ways), self.paging(nth, pages)
        return Screen(title, [page_number(nth, pages)], lines, choices=choices)


def past_games_choice() -> Choice:
    return Choice(_("Past games"), PastGames())


async def review_offer(reader: Reader, beside: Game | None = None) -> list[Choice]:
    """The daily whose review has opened since the player played it, if there is one.

    It is not offered `beside` that game's own ending, nor against a race's clock.
    """
    if beside and beside.challenge and beside.challenge.is_timed:
        return []
    game = await daily_to_review(reader.services.games, reader.visitor.id)
    if not (game and game.challenge) or (beside and beside.id == game.id):
        return []
    yesterday = game.challenge.day == str(reader.services.context.today() - ONE_DAY)
    label = _("Yesterday's review") if yesterday else _("Last daily's review")
    return [Choice(label, Analyse(id=game.id, version=game.version), detail=game.title)]


def how_it_went(reader: Reader, game: Game) -> str:
    """`3 Mar · won · 212 moves`"""
    if not game.is_over:
        result = _(_UNFINISHED)
    elif game.row.puzzle:
        solved = game.outcome is Outcome.WON
        result = pgettext("a puzzle", "solved") if solved else pgettext("a puzzle", "not solved")
    else:
        home = ngettext("{n} home", "{n} home", game.view.home)
        result = _(_WON) if game.outcome is Outcome.WON else home
    day = format_date(reader.services.context.calendar.day(game.row.started_at), "d MMM")
    return f"{day} · {result} · {ngettext('{n} move', '{n} moves', game.row.moves)}"


def review_opens(game: Game) -> Line | None:
    """For a finished game whose challenge keeps its cards secret."""
    if not (game.challenge and _waits(game)):
        return None
    # Translators: {time} is like "in 5 hours".
    return phrase("review opens {time}", time=when(game.challenge.ends_at))


def _waits(game: Game) -> bool:
    return game.is_over and game.secret


def _line(reader: Reader, game: Game) -> Line:
    how = None if reader.in_browser else how_it_went(reader, game)
    return dotted(named(game.title), how, review_opens(game), icon=_SIGNS.get(game.outcome, "🟥"))


def _way_in(reader: Reader, game: Game) -> Choice:
    is_open = game.is_over and not game.secret
    target = Analyse(id=game.id, version=game.version) if is_open else Resume(id=game.id)
    return Choice(game.title, target, detail=how_it_went(reader, game))
