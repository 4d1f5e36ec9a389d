"""A competition's card, its standings, and the list of them."""

from collections.abc import Sequence
from datetime import datetime, tzinfo

from bot.analysis.difficulty import Difficulty
from bot.chat.drawing import marked_up
from bot.chat.markup import from_now, lines, moment, shown_name
from bot.chat.screen import (
    MENU_OPTIONS,
    TAG_SEPARATOR,
    Button,
    Menu,
    Option,
    Screen,
    action,
    main_button,
)
from bot.chat.screens.competition_news import (
    cancelled_screen,
    end_button,
    joined_line,
    over_screen,
    standings_button,
    to_call,
)
from bot.chat.screens.contest import contest_podium, game_and_difficulty, scoring, standing_lines
from bot.engine.names import isolated
from bot.language import _, format_date, listed, ngettext, pgettext
from bot.present.ranked import next_opening
from bot.present.scores import top_places
from bot.present.tables import page_number
from bot.services.challenges.challenges import Table
from bot.services.challenges.competitions import TABLE_ROWS, CompetitionSheet
from bot.services.league.leaderboards import page_within
from bot.storage.challenges import Challenge, State
from bot.storage.standings import Competitor, all_finished

LIST_ROWS = 10
WINNERS_NAMED = 3


def competition_screen(
    competition: Challenge, now: int, players: Sequence[Competitor] = (), calling: bool = False
) -> Screen:
    """The public card. Once the competition is over it has no Join button.

    As the post of the start it is `calling`, and pings the players.
    """
    if competition.state == State.CANCELLED:
        return cancelled_screen(competition)
    begun, ended = now >= competition.opens_at, competition.has_ended(now)
    called, done = to_call(players) if calling and not ended else (), all_finished(players)
    start, end = moment(competition.opens_at), moment(competition.ends_at)
    if competition.puzzle:
        tries = _("One try at each puzzle, no hints.")
    else:
        tries = _("One try at each deal, no hints.")
    text = lines(
        f"## 🏁 {shown_name(competition.title)}",
        _terms(competition),
        # Translators: when a competition begins or ends. {time} is a date with a time of day.
        _("Started {time}", time=start) if begun else _("Starts {time}", time=start),
        _("Ended {time}", time=end) if ended else _("Ends {time}", time=end),
        joined_line(players, called),
        _("Everyone who joined has finished.") if done and not ended else None,
        f"-# {tries} {scoring(competition)}",
    )
    join = main_button(
        # Translators: buttons that enter the player in a competition.
        _("Join and play") if begun else _("Join"),
        action("compete", competition.id),
    )
    table, offer = standings_button(competition), [end_button(competition)] if done else []
    return Screen(text, [[table] if ended else [join, table, *offer]], pings=called)


def round_screen(table: Table, number: int) -> Screen:
    """The post that says that a paced competition's next deal is open, with the leaders so far."""
    competition = table.challenge
    if table.final:
        return over_screen(competition)
    if competition.puzzle:
        news = _("Puzzle {number} of {total} is open.", number=number, total=competition.rounds)
    else:
        news = _("Deal {number} of {total} is open.", number=number, total=competition.rounds)
    text = lines(
        f"🏁 **{shown_name(competition.title)}** · {news}",
        _("Leaders when this was posted:") if table.standings else None,
        standing_lines(top_places(table.standings), None),
        "-# " + _("Anyone can still join, and catch up from the start."),
    )
    play = pgettext("button: start or resume a game", "Play")
    buttons = [
        main_button(play, action("compete", competition.id)),
        standings_button(competition),
    ]
    return Screen(text, [buttons])


def standings_screen(table: Table, now: int) -> Screen:
    """The first page of a final table, as it is posted for everyone to read."""
    # Translators: a button that shows the player their own place in a table.
    own = Button(_("My place"), action("table", table.challenge.id))
    return _table_page(table, now, None, 0, [own])


def own_standings_screen(sheet: CompetitionSheet, now: int, asker_id: int, page: int) -> Screen:
    """A private page of a table, with the asker's place and what they can do next."""
    table, competition = sheet.table, sheet.table.challenge
    buttons = []
    if sheet.may_play:
        joined = any(each.player_id == asker_id for each in (*table.standings, *table.idle))
        label = pgettext("button: start or resume a game", "Play") if joined else _("Join")
        buttons.append(main_button(label, action("compete", competition.id)))
    elif sheet.has_played and table.final:
        buttons.append(Button(_("My game"), action("last-game", competition.id)))
    if sheet.all_finished and not table.final and asker_id == competition.organiser_id:
        buttons.append(end_button(competition))
    if competition.follows:
        # Translators: a button that shows a weekly competition's previous week.
        buttons.append(Button(_("Week before"), action("standings", competition.follows, 0)))
    if sheet.next_week_id:
        # Translators: a button that shows a weekly competition's next week.
        buttons.append(Button(_("Week after"), action("standings", sheet.next_week_id, 0)))
    return _table_page(table, now, asker_id, page, buttons)


def deals_screen(table: Table) -> Screen:
    """The menus of an ended competition's deals, when there are too many to go under its table."""
    return Screen(f"🏁 **{shown_name(table.challenge.title)}**", _deal_menus(table))


def list_screen(competitions: list[Challenge], now: int, zone: tzinfo, page: int) -> Screen:
    """A page of the server's competitions. Dates in the menu are in `zone`."""
    if not competitions:
        return Screen(
            _("No competitions here yet. An admin can start one with `/competition create`.")
        )
    page, pages = page_within(page, len(competitions), LIST_ROWS)
    shown = competitions[page * LIST_ROWS :][:LIST_ROWS]
    text = lines(*(f"**{shown_name(each.title)}** · {_stage(each, now)}" for each in shown))
    options = [
        Option(
            dated_name(each, zone) if _is_a_week(each) else isolated(each.title),
            str(each.id),
            _terms(each),
        )
        for each in shown
    ]
    paging = _paging(page, pages, "competitions")
    return Screen(text, [Menu(_("Open a competition"), action("table"), options), paging])


def dated_name(competition: Challenge, zone: tzinfo) -> str:
    """The name and the start, which tell a weekly competition's weeks apart in a menu."""
    start = datetime.fromtimestamp(competition.opens_at, zone)
    return f"{isolated(competition.title)} ({format_date(start.date(), 'dd MMM')} {start:%H:%M})"


def _paging(nth: int, pages: int, name: str, *to: object) -> list[Button]:
    """Previous and Next, if there are several pages. `name` and `to` begin their ids."""
    ways = {pgettext("page", "Previous"): nth - 1, pgettext("page", "Next"): nth + 1}
    buttons = [Button(k, action(name, *to, n), enabled=0 <= n < pages) for k, n in ways.items()]
    return buttons if pages > 1 else []


def _table_page(
    table: Table, now: int, asker_id: int | None, page: int, buttons: list[Button]
) -> Screen:
    competition, standings = table.challenge, table.standings
    if competition.state == State.CANCELLED:
        return cancelled_screen(competition)
    page, pages = page_within(page, len(standings), TABLE_ROWS)
    own = next((each for each in standings if each.player_id == asker_id), None)
    left_out = asker_id and table.final and standings and not own
    footer = [ngettext("{n} player.", "{n} players.", len(standings))] if standings else []
    footer.append(scoring(competition))
    text = lines(
        _final_heading(table) if table.final else _live_heading(competition, now),
        standing_lines(standings[page * TABLE_ROWS :][:TABLE_ROWS], own),
        _absentees(table),
        _("You have no score here.") if left_out else None,
        page_number(page, pages),
        f"-# {' '.join(footer)}",
    )
    paging = _paging(page, pages, "standings", competition.id)
    rows: list[list[Button] | Menu] = [paging, buttons] if buttons[2:] else [[*paging, *buttons]]
    if not table.deal_codes or (len(table.deal_codes) <= MENU_OPTIONS and pages == 1):
        rows += _deal_menus(table)
    else:
        # Up to four menus, or a full page above them, would push the winner off a phone's screen.
        label = _("Practise the puzzles") if competition.puzzle else _("Practise the deals")
        rows.append([Button(label, action("deals-of", competition.id))])
    return Screen(text, rows, contest_podium(table) if _winners(table) and not page else None)


def _live_heading(competition: Challenge, now: int) -> str:
    heading = f"🏁 **{shown_name(competition.title)}** · {_stage(competition, now)}"
    return lines(heading, marked_up(next_opening(competition, now)))


def _final_heading(table: Table) -> str:
    competition, winners = table.challenge, _winners(table)
    heading = "## 🏁 " + _("{name}: final table", name=shown_name(competition.title))
    if _is_a_week(competition):
        date = f"<t:{competition.opens_at}:D>"
        week = _("The week of {date}", date=date)
        heading = lines(heading, f"-# {week}")
    if not winners:
        return heading
    if len(winners) == 1:
        # Translators: the title is the championship of a competition.
        crown = _("**{name}** wins the title!", name=winners[0])
    elif len(winners) <= WINNERS_NAMED:
        crown = _("**{names}** share the title!", names=listed(winners))
    else:
        crown = ngettext(
            "**{n} player** shares the title!", "**{n} players** share the title!", len(winners)
        )
    return lines(heading, f"🏆 {crown}")


def _winners(table: Table) -> list[str]:
    """The players in first place, if they have at least one card home or one puzzle solved."""
    first = [each for each in table.standings if each.place == 1 and table.final]
    return [shown_name(each.name) for each in first if (each.solved if each.puzzle else each.home)]


def _absentees(table: Table) -> str | None:
    if table.final:
        return None if table.standings else _("Nobody played.")
    if not table.idle:
        return None if table.standings else _("Nobody has joined.")
    return ngettext(
        "{n} player has joined and not played yet.",
        "{n} players have joined and not played yet.",
        len(table.idle),
    )


def _deal_menus(table: Table) -> list[Menu]:
    competition, numbered = table.challenge, list(enumerate(table.deal_codes, 1))
    if competition.puzzle:
        options = [Option(_("Puzzle {number}", number=each), code) for each, code in numbered]
        prompts = {"deal": _("Practise a puzzle"), "solution-of": _("See a puzzle's solution")}
    else:
        options = [Option(_("Deal {number}", number=each), code) for each, code in numbered]
        prompts = {"deal": _("Practise a deal"), "solution-of": _("See a deal's solution")}
    if competition.difficulty == Difficulty.SHUFFLED:
        del prompts["solution-of"]
    if len(options) <= MENU_OPTIONS:
        return [Menu(prompt, action(name), options) for name, prompt in prompts.items() if options]
    return [
        Menu(
            f"{prompt} · {start + 1}–{min(start + MENU_OPTIONS, len(options))}",
            # Discord refuses two menus with the same id. The router ignores the tag.
            f"{action(name)}{TAG_SEPARATOR}{start}",
            options[start : start + MENU_OPTIONS],
        )
        for name, prompt in prompts.items()
        for start in range(0, len(options), MENU_OPTIONS)
    ]


def _is_a_week(competition: Challenge) -> bool:
    return competition.weekly or competition.follows is not None


def _terms(competition: Challenge) -> str:
    terms = game_and_difficulty(competition)
    if competition.puzzle:
        terms.append(ngettext("{n} puzzle", "{n} puzzles", competition.rounds))
    else:
        terms.append(ngettext("{n} deal", "{n} deals", competition.rounds))
    if competition.paced and competition.rounds > 1:
        # Translators: follows "31 deals" or "31 puzzles" in a list of a competition's terms.
        terms.append(_("one a day"))
    if competition.weekly:
        # Translators: the last of a list of terms: "Alternations, medium, 1 deal, every week".
        terms.append(_("every week"))
    return ", ".join(terms)


def _stage(competition: Challenge, now: int) -> str:
    if competition.has_ended(now):
        # Translators: {time} is like "3 days ago".
        return _("ended {time}", time=from_now(competition.ends_at))
    if now < competition.opens_at:
        # Translators: {time} is like "in 3 days".
        return _("starts {time}", time=from_now(competition.opens_at))
    # Translators: {time} is like "in 3 days".
    return _("ends {time}", time=from_now(competition.ends_at))
