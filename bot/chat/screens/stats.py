"""A player's record as a message."""

from functools import partial

from bot.analysis.difficulty import Difficulty, difficulty_name
from bot.chat.markup import lines, shown_name
from bot.chat.screen import Screen, action, main_button
from bot.chat.screens.progress import curve_in_words, progress_buttons, progress_lines
from bot.chat.screens.race import record_line
from bot.chat.screens.titles import titles_buttons, titles_line
from bot.engine.rules import VARIANTS, rules_from_key
from bot.language import _, format_date, ngettext, number, pgettext
from bot.present.screen import Picture
from bot.render.results import stats_picture
from bot.services.league.stats import Stats
from bot.storage.results import PuzzleTally, Tally

DAYS_IN_WORDS = 7


def stats_screen(name: str, stats: Stats, username: str = "", player_id: int = 0) -> Screen:
    played, won = sum(t.played for t in stats.tallies), sum(t.won for t in stats.tallies)
    progress, has_puzzles = stats.progress, stats.puzzles.played or stats.progress.results
    if not played and not has_puzzles:
        start = main_button(_("Start my own game"), action("new"))
        return Screen(_("**{name}** has not played yet.", name=shown_name(name)), [[start]])
    heading = [f"📊 **{shown_name(name)}**"]
    if played:
        heading += [ngettext("{n} played", "{n} played", played), _wins(stats.tallies)]
    text = lines(
        " · ".join(heading),
        _streaks(stats),
        _puzzles(stats.puzzles),
        progress_lines(progress),
        _duels(stats),
        record_line(stats.races),
        titles_line(stats),
        *_by_game(stats.tallies),
    )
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
    draw = partial(stats_picture, name, figures, stats.recent, username=username, ratings=curve)
    words = lines(curve_in_words(progress) if curve else None, _recent_in_words(stats))
    buttons = [*(progress_buttons(progress) if curve else []), *titles_buttons(stats, player_id)]
    return Screen(text, [buttons], Picture(draw, words, lambda: words, "stats.png"))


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


def _streaks(stats: Stats) -> str:
    played = _("Daily streak {current} (best {best})", **stats.streak._asdict())
    won = _("daily winning streak {current} (best {best})", **stats.winning_streak._asdict())
    return f"🔥 {played} · {won}"


def _puzzles(tally: PuzzleTally) -> str | None:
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
    return f"🧩 {' · '.join(parts)}"


def _duels(stats: Stats) -> str | None:
    won, lost, tied = map(number, stats.duels)
    record = _("Duels: {won} won, {lost} lost, {tied} tied", won=won, lost=lost, tied=tied)
    return f"⚔️ {record}" if any(stats.duels) else None


def _by_game(tallies: list[Tally]) -> list[str]:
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
                # Translators: {best} is like "best 210 moves".
                row = _(
                    "{game}, {difficulty}: won {won} of {played}, {best}",
                    game=variant.title,
                    difficulty=difficulty_name(difficulty),
                    won=number(sum(each.won for each in group)),
                    played=number(sum(each.played for each in group)),
                    best=_best(group),
                )
                rows.append(f"- {row}")
    return rows


def _best(group: list[Tally]) -> str:
    """The best clean win if there is one. Any result that needed help says so."""
    if clean := min(filter(None, (each.fewest_clean_moves for each in group)), default=None):
        return ngettext("best {n} move", "best {n} moves", clean)
    if moves := min(filter(None, (each.fewest_moves for each in group)), default=None):
        return ngettext("best {n} move (assisted)", "best {n} moves (assisted)", moves)
    home = max(each.best_home for each in group)
    if any(each.best_clean_home == home for each in group):
        return ngettext("best {n} home", "best {n} home", home)
    return ngettext("best {n} home (assisted)", "best {n} home (assisted)", home)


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
