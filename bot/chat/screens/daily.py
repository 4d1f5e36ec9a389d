"""The daily post, a shared result, and the archive."""

from datetime import date
from functools import partial

from bot.chat.markup import lines, moment, plain
from bot.chat.screen import Button, Menu, Option, Picture, Screen, action, main_button
from bot.chat.screens.tables import PODIUM, SCORING, podium, standing_lines
from bot.engine.decks import DECK_SIZE
from bot.engine.rules import rules_from_key
from bot.engine.wording import counted
from bot.render.results import result_picture
from bot.services.calendar import Streak
from bot.services.dailies import DayTables, PastDaily, Recap
from bot.services.game import Game
from bot.storage.challenges import Challenge

BAR_SQUARES, DAY_ROWS = 8, 5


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
    tables = [Button("Leaderboard", action("ranks"))]
    if boards:
        tables.append(Button("Yesterday's table", action("day", recap.yesterday[0][0].day)))
    return Screen(lines(*parts), [play_buttons(recap.today), tables], picture)


def day_screen(tables: DayTables, asker_id: int) -> Screen:
    parts = []
    for daily, table in tables:
        own = next((each for each in table if each.player_id == asker_id), None)
        parts.append(f"**{daily.title} · {rules_from_key(daily.rules).title}**")
        parts.append(standing_lines(table[:DAY_ROWS], own) or "Nobody here has finished it.")
    return Screen(lines(*parts, f"-# {SCORING}"), [[Button("Leaderboard", action("ranks"))]])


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
        Button("Solution", action("solution-of", past.deal_code)),
    ]
    if past.played:
        buttons.append(Button("My game", action("open", past.played.id)))
    around = [
        Button("Table", action("day", past.challenge.day)),
        Button("Back", action("archive", page)),
    ]
    text = f"**{_name(past)}**\n{_summary(past)} · deal {past.deal_code}"
    return Screen(text, [buttons, around])


def _name(past: PastDaily) -> str:
    return f"{past.challenge.title} · {rules_from_key(past.challenge.rules).title}"


def _summary(past: PastDaily) -> str:
    day = date.fromisoformat(past.challenge.day or "")
    result = f"you got {past.played.home} home" if past.played else "not played"
    return f"{day:%a} {day.day} {day:%b %Y}, {past.challenge.difficulty}, {result}"
