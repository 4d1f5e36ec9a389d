"""A competition's card, its standings, and the list of them."""

from bot.analysis.difficulty import Difficulty
from bot.chat.markup import clipped, lines, moment, plain
from bot.chat.screen import MENU_OPTIONS, Button, Menu, Option, Screen, action, main_button
from bot.chat.screens.tables import SCORING, podium, standing_lines
from bot.engine.rules import rules_from_key
from bot.engine.wording import counted
from bot.services.challenges import Table
from bot.storage.challenges import Challenge, State

TABLE_ROWS, LIST_ROWS = 10, 10


def competition_screen(competition: Challenge, now: int) -> Screen:
    begun = now >= competition.opens_at
    text = lines(
        f"## 🏁 {plain(competition.title)}",
        _terms(competition),
        f"{'Started' if begun else 'Starts'} {moment(competition.opens_at)}",
        f"Ends {moment(competition.ends_at)}",
        f"-# One try at each deal, no hints. {SCORING}",
    )
    buttons = [
        main_button("Join and play" if begun else "Join", action("compete", competition.id)),
        Button("Standings", action("table", competition.id)),
    ]
    return Screen(text, [buttons])


def standings_screen(table: Table, now: int, asker_id: int | None = None) -> Screen:
    competition, standings, final, codes = table
    title = plain(competition.title)
    if competition.state == State.CANCELLED:
        return Screen(f"**{title}** was cancelled.")
    own = next((each for each in standings if each.player_id == asker_id), None)
    listed = standing_lines(standings[:TABLE_ROWS], own) or "Nobody has joined."
    footer = f"-# {counted(len(standings), 'player')}. {SCORING}"
    if not final:
        heading = f"🏁 **{title}** · {_stage(competition, now)}"
        play = main_button("Play" if own else "Join", action("compete", competition.id))
        return Screen(lines(heading, listed, footer), [[play]])
    winners = [each.name for each in standings if each.place == 1 and each.home]
    crown = plain(clipped(" and ".join(winners), 100))
    text = lines(
        f"## 🏁 {title}: final table",
        f"🏆 **{crown}** {'wins' if len(winners) == 1 else 'share'} the title!"
        if winners
        else None,
        listed,
        footer,
    )
    rows: list[list[Button] | Menu] = [[Button("My place", action("table", competition.id))]]
    if codes:
        deals = [Option(f"Deal {number}", code) for number, code in enumerate(codes, 1)]
        rows.append(Menu("Practise a deal", action("deal"), deals))
        if competition.difficulty != Difficulty.SHUFFLED:
            rows.append(Menu("See a deal's solution", action("solution-of"), deals))
    boards = [(rules_from_key(competition.rules).title, standings)]
    return Screen(text, rows, podium(competition.title, boards) if winners else None)


def list_screen(competitions: list[Challenge], now: int) -> Screen:
    if not competitions:
        return Screen(
            "No competitions here yet. An admin can start one with `/competition create`."
        )
    shown = competitions[:LIST_ROWS]
    text = lines(*(f"**{plain(each.title)}** · {_stage(each, now)}" for each in shown))
    options = [
        Option(each.title, str(each.id), _terms(each)) for each in competitions[:MENU_OPTIONS]
    ]
    return Screen(text, [Menu("Open a competition", action("table"), options)])


def _terms(competition: Challenge) -> str:
    terms = [rules_from_key(competition.rules).title, competition.difficulty]
    terms.append(counted(competition.rounds, "deal"))
    return ", ".join([*terms, "every week"] if competition.weekly else terms)


def _stage(competition: Challenge, now: int) -> str:
    if now < competition.opens_at:
        return f"starts <t:{competition.opens_at}:R>"
    return f"{'ends' if now < competition.ends_at else 'ended'} <t:{competition.ends_at}:R>"
