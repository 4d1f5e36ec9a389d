"""The daily post, a shared result, and the archive."""

from datetime import date
from functools import partial

from bot.chat.cards.tables import PODIUM, podium, standing_lines
from bot.chat.markup import counted, lines, moment, plain
from bot.chat.screen import Button, Menu, Option, Picture, Screen, action, main_button
from bot.engine.decks import DECK_SIZE
from bot.engine.rules import rules_from_key
from bot.render.results import result_picture
from bot.services.calendar import Streak
from bot.services.dailies import PastDaily, Recap
from bot.services.game import Game
from bot.storage.challenges import Challenge

BAR_SQUARES = 8


def play_buttons(dailies: list[Challenge]) -> list[Button]:
    games = [rules_from_key(daily.rules) for daily in dailies]
    return [main_button(f"Play {rules.title}", action("daily", rules.game)) for rules in games]


def daily_post(recap: Recap) -> Screen:
    today = recap.today[0]
    parts = [
        f"## {today.title} · {today.difficulty}",
        f"One try at each deal, until {moment(today.closes_at)}.",
        f"-# A game under way by then may be finished until <t:{today.ends_at}:t>.",
    ]
    boards = [
        (rules_from_key(daily.rules).title, table) for daily, table in recap.yesterday if table
    ]
    for game, table in boards:
        won = sum(standing.wins for standing in table)
        parts.append(f"**Yesterday's {game}** · {len(table)} played · {won} won")
        top = [standing for standing in table if standing.place <= PODIUM][: 2 * PODIUM]
        parts.append(standing_lines(top, None))
    if recap.streak.current:
        parts.append(f"🔥 Server streak: {counted(recap.streak.current, 'day')}")
    picture = podium(recap.yesterday[0][0].title, boards) if boards else None
    buttons = [*play_buttons(recap.today), Button("Leaderboard", action("ranks"))]
    return Screen(lines(*parts), [buttons], picture)


def shared_result(game: Game, name: str, streak: Streak) -> Screen:
    """It says how far the player got, and nothing of the cards."""
    home, moves = game.view.home, game.row.moves
    filled = home * BAR_SQUARES // DECK_SIZE
    reached = "Won" if game.view.is_won else f"{home} of {DECK_SIZE} home"
    score = f"{reached} in {counted(moves, 'move')}"
    note = f"{streak.current}-day streak" if streak.current > 1 else ""
    text = lines(
        f"**{plain(name)}** · {plain(game.title)}",
        f"{'🟩' * filled}{'⬛' * (BAR_SQUARES - filled)} {score}"
        + (f" · 🔥 {note}" if note else ""),
    )
    draw = partial(result_picture, game.title, name, home, moves, note)
    picture = Picture(draw, f"{name}, {game.title}: {score}.", name="result.png")
    play = main_button("Play the daily", action("daily", game.view.rules.game))
    return Screen(text, [[play]], picture)


def archive_screen(dailies: list[PastDaily], page: int, older: bool) -> Screen:
    if not dailies:
        play = main_button("Play today's", action("daily"))
        return Screen("No daily has ended yet. Past days will gather here.", [[play]])
    options = [Option(_name(past), str(past.challenge.id), _summary(past)) for past in dailies]
    paging = [
        Button("Newer", action("archive", page - 1), enabled=page > 0),
        Button("Older", action("archive", page + 1), enabled=older),
    ]
    text = "**Past dailies**\nPick one to practise it, unranked, or to see its solution."
    return Screen(text, [Menu("Pick a daily", action("past", page), options), paging])


def past_daily_screen(past: PastDaily, page: int) -> Screen:
    buttons = [
        main_button("Practise", action("deal", past.deal_code)),
        Button("Solution", action("solution", past.deal_code, 0)),
    ]
    if past.played:
        buttons.append(Button("My game", action("open", past.played.id)))
    text = f"**{_name(past)}**\n{_summary(past)} · deal {past.deal_code}"
    return Screen(text, [[*buttons, Button("Back", action("archive", page))]])


def _name(past: PastDaily) -> str:
    return f"{past.challenge.title} · {rules_from_key(past.challenge.rules).title}"


def _summary(past: PastDaily) -> str:
    day = date.fromisoformat(past.challenge.day or "")
    result = f"you got {past.played.home} home" if past.played else "not played"
    return f"{day:%a} {day.day} {day:%b %Y}, {past.challenge.difficulty}, {result}"
