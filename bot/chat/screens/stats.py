"""A player's record as a message."""

from functools import partial

from bot.analysis.difficulty import Difficulty
from bot.chat.markup import lines, plain
from bot.chat.screen import Picture, Screen, action, main_button
from bot.engine.rules import VARIANTS, rules_from_key
from bot.engine.wording import counted
from bot.render.results import stats_picture
from bot.services.stats import Stats
from bot.storage.results import Tally

TITLES_NAMED, DAYS_IN_WORDS = 3, 7


def stats_screen(name: str, stats: Stats) -> Screen:
    played = sum(tally.played for tally in stats.tallies)
    won, clean = sum(each.won for each in stats.tallies), sum(each.clean for each in stats.tallies)
    if not played:
        start = main_button("Start my own game", action("new"))
        return Screen(f"**{plain(name)}** has not played yet.", [[start]])
    streak, winning, duels = stats.streak, stats.winning_streak, stats.duels
    titles = ", ".join(map(plain, stats.titles[:TITLES_NAMED]))
    text = lines(
        f"📊 **{plain(name)}** · {played} played · {won} won"
        + (f" ({clean} clean, {won - clean} assisted)" if won else ""),
        f"🔥 Daily streak {streak.current} (best {streak.best}) · "
        f"winning streak {winning.current} (best {winning.best})",
        f"⚔️ Duels: {duels.wins} won, {duels.losses} lost, {duels.ties} tied"
        if any(duels)
        else None,
        f"🏆 {counted(len(stats.titles), 'title')}: {titles}" if titles else None,
        *_by_game(stats.tallies),
    )
    figures = [
        ("Played", played),
        ("Won", won),
        ("Streak", streak.current),
        ("Best streak", streak.best),
    ]
    draw = partial(stats_picture, name, [(label, str(n)) for label, n in figures], stats.recent)
    recent = _recent_in_words(stats)
    return Screen(text, picture=Picture(draw, recent, lambda: recent, "stats.png"))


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
                fewest = min(filter(None, (each.fewest_moves for each in group)), default=None)
                best = f"{fewest} moves" if fewest else f"{max(e.best_home for e in group)} home"
                won, played = sum(e.won for e in group), sum(e.played for e in group)
                rows.append(f"- {variant.title}, {difficulty}: won {won} of {played}, best {best}")
    return rows


def _recent_in_words(stats: Stats) -> str:
    days = [
        f"{day:%A}: {', '.join(f'{game} {home}' for game, home in sorted(homes.items()))}."
        for day, homes in stats.recent[-DAYS_IN_WORDS:]
        if homes
    ]
    return (
        f"Cards home in recent dailies. {' '.join(days)}" if days else "No dailies this past week."
    )
