"""A player's latest puzzles, and how each went."""

from bot.analysis.difficulty import difficulty_name
from bot.language import _, ngettext, pgettext
from bot.present.scores import slips_text
from bot.present.screen import Choice, Menu, Screen
from bot.present.starts import Puzzle, Resume
from bot.present.targets import Page, Reader
from bot.present.text import strong
from bot.services.playing.game import Outcome
from bot.services.playing.kinds import GameKind
from bot.services.playing.puzzles import MISSED
from bot.services.playing.snapshot import Snapshot, snapshot_of


class RecentPuzzles(Page):
    name = "recent"

    async def screen(self, reader: Reader) -> Screen:
        games = [
            snapshot_of(each) for each in await reader.services.puzzles.recent(reader.visitor.id)
        ]
        if not games:
            play = Choice(_("Solve a puzzle"), Puzzle(), "main")
            return Screen(_("You have played no puzzle yet."), choices=[[play]])
        lines, opened = [], []
        for nth, game in enumerate(games, 1):
            sign, how = _how_it_went(game)
            lines.append(f"{nth}. {sign} {_name(game)}: {how}")
            opened.append(Choice(f"{nth}. {_name(game)}", Resume(id=game.id), detail=how))
        choices = Menu(_("Open a puzzle"), opened), await misses_choices(reader)
        return Screen(strong(_("Recent puzzles")), lines=lines, choices=choices)


async def misses_choices(reader: Reader) -> list[Choice]:
    """The way to the puzzles that wait to be solved cleanly, if any do."""
    misses = await reader.services.puzzles.count_misses(reader.visitor.id)
    label = ngettext("Retry {n} miss", "Retry {n} misses", misses)
    return [Choice(label, Puzzle(practising=MISSED))] if misses else []


def _name(game: Snapshot) -> str:
    """Most are practice puzzles, and without those words each fits one line of a phone."""
    if game.kind is GameKind.PRACTICE_PUZZLE:
        return f"{game.view.rules.title}, {difficulty_name(game.difficulty)}"
    return game.title


def _how_it_went(game: Snapshot) -> tuple[str, str]:
    """A sign, and the same in words."""
    if not game.is_over:
        sign, outcome = "⬜", pgettext("a puzzle", "unfinished")
    elif game.outcome is Outcome.WON:
        sign, outcome = "🟨" if game.slips or game.helped else "🟩", pgettext("a puzzle", "solved")
    else:
        sign, outcome = "🟥", pgettext("a puzzle", "not solved")
    parts = [outcome, slips_text(game.slips) if game.slips else "", _("assisted") * game.helped]
    change = f" ({game.rating.change:+})" if game.rating else ""
    return sign, ", ".join(filter(None, parts)) + change
