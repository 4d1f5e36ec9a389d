"""Places and scores as lines of text, and as a podium."""

from collections.abc import Sequence
from functools import partial

from bot.chat.markup import clipped, lines, ordinal, plain
from bot.chat.screen import Button, Picture, Screen, action
from bot.engine.rules import VARIANTS
from bot.engine.wording import counted
from bot.render.results import Entry, podium_picture
from bot.render.text import ALT_TEXT_LIMIT
from bot.services.leaderboards import PERIODS, Page
from bot.storage.standings import Standing

PODIUM = 3
SCORING = "Most cards home, then fewest moves; ties share a place."
_PERIOD_NAMES = dict(zip(PERIODS, ("Today", "This week", "This month", "All time"), strict=True))


def standing_line(standing: Standing, own: bool = False) -> str:
    name = plain(standing.name) + (" (you)" if own else "")
    score = f"{standing.home:,} home · {counted(standing.moves, 'move')}"
    return f"**{ordinal(standing.place)}** {name} · {score}"


def standing_lines(shown: Sequence[Standing], own: Standing | None) -> str:
    """`own` is added beneath if it is not among them."""
    listed = [standing_line(each, each == own) for each in shown]
    return lines(*listed, standing_line(own, True) if own and own not in shown else None)


def podium(title: str, boards: Sequence[tuple[str, Sequence[Standing]]]) -> Picture:
    tops = [
        (heading, [Entry(each.place, each.name, each.home, each.moves) for each in table[:PODIUM]])
        for heading, table in boards
    ]
    alt = " ".join(
        f"{heading}: {', '.join(f'{ordinal(each.place)} {each.name}' for each in top) or 'nobody'}."
        for heading, top in tops
    )
    draw = partial(podium_picture, title, tops)
    return Picture(draw, clipped(f"{title}. {alt}", ALT_TEXT_LIMIT), name="podium.png")


def leaderboard_screen(page: Page, period: str, game: str, scope: str, listed: bool) -> Screen:
    """`game` is empty for both games. `listed` is whether the asker is on global boards."""
    where = "This server" if scope == "server" else "Global"
    heading = f"🏅 **{_PERIOD_NAMES[period]}** · {where} · "
    heading += VARIANTS[game].title if game else "both games"
    absent = "You have no finished daily here yet."
    if scope == "global" and not listed:
        absent = "Global boards list only those who opt in: `/settings global_boards:True`."
    text = lines(
        heading,
        standing_lines(page.standings, page.own) or "Nobody is on this board yet.",
        None if page.own else absent,
        f"-# Dailies only, added up. {SCORING}"
        + (f" Page {page.number + 1:,} of {page.pages:,}." if page.pages > 1 else ""),
    )

    def turn(label: str, period: str, number: int, enabled: bool) -> Button:
        return Button(label, action("page", period, game, scope, number, label), enabled=enabled)

    paging = [
        turn("Previous", period, page.number - 1, page.number > 0),
        turn("Next", period, page.number + 1, page.number + 1 < page.pages),
    ]
    periods = [
        turn(name.removeprefix("This ").capitalize(), each, 0, each != period)
        for each, name in _PERIOD_NAMES.items()
    ]
    play = [Button("Play the daily", action("daily", game))]
    return Screen(text, [periods, (paging if page.pages > 1 else []) + play])
