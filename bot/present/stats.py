"""A player's record."""

from functools import partial

from bot.analysis.difficulty import Difficulty, difficulty_name
from bot.analysis.puzzles.ideas import idea_name
from bot.engine.rules import VARIANTS, rules_from_key
from bot.language import _, format_date, ngettext, number, pgettext
from bot.present.medals import medals_line
from bot.present.recent_puzzles import RecentPuzzles
from bot.present.scores import race_time
from bot.present.screen import Choice, Picture, Screen
from bot.present.starts import Deal, Puzzle
from bot.present.targets import Page, Reader
from bot.present.text import Line, dotted, duration, item, line, named, phrase, strong
from bot.present.titles import stats_seen_by, titles_choices, titles_line
from bot.render.results import stats_picture
from bot.services.challenges.race import RaceRecord
from bot.services.context import Visitor
from bot.services.league.stats import Stats
from bot.services.rating.progress import Progress
from bot.services.rating.shown import rating_text
from bot.storage.results import PuzzleTally, Tally

DAYS_IN_WORDS = 7


class OwnStats(Page):
    name = "stats"

    async def screen(self, reader: Reader) -> Screen:
        return await stats_screen(reader, reader.visitor)


async def stats_screen(reader: Reader, player: Visitor) -> Screen:
    """Anyone may see anyone's. So each choice acts for whoever takes it."""
    name, stats = player.name, await stats_seen_by(reader, player.id)
    played, won = sum(t.played for t in stats.tallies), sum(t.won for t in stats.tallies)
    progress, has_puzzles = stats.progress, stats.puzzles.played or stats.progress.results
    if not played and not has_puzzles:
        start = Choice(_("Start my own game"), Deal(), "main")
        return Screen(phrase("**{name}** has not played yet.", name=named(name)), choices=[[start]])
    counts = [ngettext("{n} played", "{n} played", played), _wins(stats.tallies)] if played else []
    lines = [
        _streaks(stats),
        _puzzles(stats.puzzles),
        *_progress(progress),
        _duels(stats),
        _races(stats.races),
        titles_line(stats),
        medals_line(stats.medals),
        *_by_game(stats.tallies),
    ]
    if not played:
        played, won = stats.puzzles.played, stats.puzzles.solved
    figures = [
        (pgettext("how many games", "Played"), number(played)),
        (pgettext("how many games", "Won"), number(won)),
        # Translators: days in a row with a daily. About 12 letters fit, here and in the next.
        (_("Daily streak"), number(stats.streak.current)),
        (_("Best streak"), number(stats.streak.best)),
    ]
    curve = progress.curve if has_puzzles else ()
    draw = partial(
        stats_picture, name, figures, stats.recent, username=player.username, ratings=curve
    )
    words = "\n".join([_curve_in_words(progress)] * bool(curve) + [_recent_in_words(stats)])
    choices = [Choice(_("My recent puzzles"), RecentPuzzles())] if curve else []
    if curve and progress.weakest_idea:
        choices.insert(0, Choice(_("Practise this idea"), Puzzle(practising=progress.weakest_idea)))
    return Screen(
        dotted(strong(named(name)), *counts, icon="📊"),
        lines=lines,
        picture=Picture(draw, words, lambda: words, "stats.png"),
        choices=[[*choices, *titles_choices(stats, player.id)]],
    )


def _wins(tallies: list[Tally]) -> str:
    won, clean = sum(each.won for each in tallies), sum(each.clean for each in tallies)
    if not won:
        return ngettext("{n} won", "{n} won", won)
    # Translators: a clean win is one without hints or other help.
    return ngettext(
        "{n} won ({clean} clean, {assisted} assisted)",
        "{n} won ({clean} clean, {assisted} assisted)",
        won,
        clean=number(clean),
        assisted=number(won - clean),
    )


def _streaks(stats: Stats) -> Line:
    played = _("Daily streak {current} (best {best})", **stats.streak._asdict())
    won = _("daily winning streak {current} (best {best})", **stats.winning_streak._asdict())
    return dotted(played, won, icon="🔥")


def _puzzles(tally: PuzzleTally) -> Line | None:
    if not tally.played:
        return None
    solved, played = number(tally.solved), number(tally.played)
    parts = [_("Puzzles: solved {solved} of {played}", solved=solved, played=played)]
    if tally.flawless:
        parts.append(
            ngettext("{n} with no slip or help", "{n} with no slip or help", tally.flawless)
        )
    if tally.best_run:
        # Translators: the most puzzles solved in one run.
        parts.append(_("best run {puzzles}", puzzles=number(tally.best_run)))
    return dotted(*parts, icon="🧩")


def _duels(stats: Stats) -> Line | None:
    won, lost, tied = map(number, stats.duels)
    record = _("Duels: {won} won, {lost} lost, {tied} tied", won=won, lost=lost, tied=tied)
    return line(record, icon="⚔️") if any(stats.duels) else None


def _races(record: RaceRecord) -> Line | None:
    if not record.raced:
        return None
    parts = [_("Races: won {won} of {raced}", won=number(record.won), raced=number(record.raced))]
    if record.best_tenths is not None:
        best = ngettext(
            "best time {time} for {n} puzzle",
            "best time {time} for {n} puzzles",
            record.best_puzzles,
            time=race_time(record.best_tenths),
        )
        parts.append(best)
    return dotted(*parts, icon="🏁")


def _progress(progress: Progress) -> list[Line]:
    lines = []
    if progress.results:
        rated = ngettext("{n} rated puzzle", "{n} rated puzzles", progress.results)
        rating = rating_text(str(progress.rating), progress.provisional)
        lines.append(dotted(rating, rated, icon="📈"))
    if progress.weakest_idea:
        name, slips = idea_name(progress.weakest_idea), progress.weakest_slips
        # Translators: {idea} is a puzzle's main idea, such as "Keep a card back".
        idea = phrase("Idea with the most slips ({slips}): **{idea}**", slips=slips, idea=name)
        lines.append(line(idea, icon="🎯"))
    return lines


def _by_game(tallies: list[Tally]) -> list[Line]:
    """House rules are counted with their game."""
    rows = []
    for game, variant in VARIANTS.items():
        for difficulty in Difficulty:
            group = [
                each
                for each in tallies
                if rules_from_key(each.rules).game == game and each.difficulty == difficulty
            ]
            if group:
                row = _(
                    "{game}, {difficulty}: won {won} of {played}",
                    game=variant.title,
                    difficulty=difficulty_name(difficulty),
                    won=number(sum(each.won for each in group)),
                    played=number(sum(each.played for each in group)),
                )
                seconds = min(filter(None, (each.best_clean_seconds for each in group)), default=0)
                time = _("best time {time}", time=duration(seconds)) if seconds else None
                rows.append(item(dotted(line(row, _best(group), between=", "), time)))
    return rows


def _best(group: list[Tally]) -> str:
    """The best clean win if there is one. Any result that needed help says so."""
    if clean := min(filter(None, (each.fewest_clean_moves for each in group)), default=None):
        return ngettext("best {n} move", "best {n} moves", clean)
    if moves := min(filter(None, (each.fewest_moves for each in group)), default=None):
        return ngettext("best {n} move (assisted)", "best {n} moves (assisted)", moves)
    if any(each.won for each in group):
        # Only by an early Finish, whose moves don't count.
        return ""
    home = max(each.best_home for each in group)
    if any(each.best_clean_home == home for each in group):
        return ngettext("best {n} home", "best {n} home", home)
    return ngettext("best {n} home (assisted)", "best {n} home (assisted)", home)


def _curve_in_words(progress: Progress) -> str:
    curve = progress.curve
    if len(curve) == 1:
        return _("No puzzle has been rated yet.")
    return ngettext(
        "The last {n} rated puzzle took the rating from {first} to {last}. Its peak was {peak}.",
        "The last {n} rated puzzles took the rating from {first} to {last}. Its peak was {peak}.",
        len(curve) - 1,
        first=str(curve[0]),
        last=str(curve[-1]),
        peak=str(max(curve)),
    )


def _recent_in_words(stats: Stats) -> str:
    days = [
        f"{format_date(day, 'cccc')}: "
        f"{', '.join(f'{game} {home}' for game, home in sorted(homes.items()))}."
        for day, homes in stats.recent[-DAYS_IN_WORDS:]
        if homes
    ]
    if not days:
        return _("No daily deals this past week.")
    return " ".join([_("Cards home in recent dailies."), *days])
