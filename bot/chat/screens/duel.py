"""A duel's card, from the invitation to the result."""

from bot.analysis.difficulty import Difficulty
from bot.chat.drawing import marked_up
from bot.chat.markup import lines, moment, shown_name
from bot.chat.screen import Button, Screen, action, main_button
from bot.chat.screens.contest import contest_podium, game_and_difficulty, scoring, standing_lines
from bot.language import _, ngettext, pgettext
from bot.present.ranked import duel_verdict
from bot.services.challenges.duels import DuelSheet
from bot.storage.challenges import Challenge, State


def duel_screen(sheet: DuelSheet, reader_id: int | None = None) -> Screen:
    """The card for everyone, or a private copy with only the buttons that its reader can use."""
    duel = sheet.table.challenge
    if duel.state != State.ON:
        return Screen(f"⚔️ {_fate(sheet)}") if sheet.table.final else _invitation(sheet, reader_id)
    if sheet.table.final:
        return _result(sheet, reader_id)
    # Scores stay hidden until the end, so that the second player does not know the score to beat.
    note = _("The result shows when both have finished, or {time}.", time=moment(duel.ends_at))
    buttons = [play_button(duel)] if reader_id in (None, duel.host_id, duel.guest_id) else []
    # Translators: a button that brings a duel's message up to date.
    buttons.append(Button(_("Refresh"), action("card", duel.id)))
    return Screen(lines(_pairing(sheet), _terms(duel), f"-# {note}"), [buttons])


def finished_card(sheet: DuelSheet) -> Screen:
    """What the card becomes once the result has a message of its own."""
    result = Button(_("Duel result"), action("table", sheet.table.challenge.id))
    return Screen(lines(_pairing(sheet), "-# " + _("This duel is over.")), [[result]])


def play_button(duel: Challenge) -> Button:
    return main_button(pgettext("button: start or resume a game", "Play"), action("duel", duel.id))


def bold_name(name: str) -> str:
    return f"**{shown_name(name)}**"


def _invitation(sheet: DuelSheet, reader_id: int | None) -> Screen:
    duel, host = sheet.table.challenge, bold_name(sheet.host)
    if sheet.guest:
        heading = _("{host} challenges {guest}", host=host, guest=bold_name(sheet.guest))
    else:
        heading = _("{host} challenges anyone", host=host)
    # Translators: about a challenge to a duel. {time} is a date with a time of day.
    expiry = _("Expires {time}.", time=moment(duel.closes_at))
    buttons = []
    if reader_id != duel.host_id and (reader_id in (None, duel.guest_id) or not duel.guest_id):
        buttons.append(main_button(_("Accept"), action("accept", duel.id)))
    if duel.guest_id and reader_id in (None, duel.guest_id):
        buttons.append(Button(_("Decline"), action("decline", duel.id)))
    if reader_id in (None, duel.host_id):
        # Translators: a button. The player who made a challenge takes it back.
        buttons.append(Button(_("Withdraw"), action("withdraw", duel.id)))
    return Screen(lines(f"⚔️ {heading}", _terms(duel), f"-# {expiry}"), [buttons])


def _fate(sheet: DuelSheet) -> str:
    state, host = sheet.table.challenge.state, bold_name(sheet.host)
    if not sheet.guest:
        if state == State.INVITED:
            return _("{host}'s challenge to anyone expired.", host=host)
        return _("{host}'s challenge to anyone was withdrawn.", host=host)
    guest = bold_name(sheet.guest)
    if state == State.INVITED:
        return _("{host}'s challenge to {guest} expired.", host=host, guest=guest)
    if state == State.DECLINED:
        return _("{host}'s challenge to {guest} was declined.", host=host, guest=guest)
    return _("{host}'s challenge to {guest} was withdrawn.", host=host, guest=guest)


def _pairing(sheet: DuelSheet) -> str:
    host, guest = bold_name(sheet.host), bold_name(sheet.guest or "")
    return "⚔️ " + _("{host} against {guest}", host=host, guest=guest)


def _terms(duel: Challenge) -> str:
    # Translators: the last of a duel's terms, after "Alternations · medium".
    tries = _("same puzzle, one try each") if duel.puzzle else _("same deal, one try each")
    return " · ".join([*game_and_difficulty(duel), tries])


def _result(sheet: DuelSheet, reader_id: int | None) -> Screen:
    table, duel = sheet.table, sheet.table.challenge
    buttons = []
    if duel.host_id and duel.guest_id and reader_id in (None, duel.host_id, duel.guest_id):
        buttons.append(main_button(_("Rematch"), action("rematch", duel.id)))
    if not table.standings and all(each.place == 1 for each in table.idle):
        return Screen(lines(_pairing(sheet), _("No result: no move was played.")), [buttons])
    text = lines(
        _pairing(sheet),
        marked_up(duel_verdict(table)),
        standing_lines(table.standings, None),
        *(_("{name} made no move.", name=shown_name(each.name)) for each in table.idle),
        _head_to_head(sheet),
        f"-# {scoring(duel)}",
    )
    if any(reader_id in (None, each.player_id) for each in table.standings):
        buttons.append(Button(_("My game"), action("duel", duel.id)))
    code = table.deal_codes[0]
    again = _("Play this puzzle") if duel.puzzle else _("Play this deal")
    practice = [Button(again, action("deal", code))]
    if duel.difficulty != Difficulty.SHUFFLED:
        practice.append(Button(_("Solution"), action("solution-of", code)))
    return Screen(text, [buttons, practice], contest_podium(table) if table.standings else None)


def _head_to_head(sheet: DuelSheet) -> str | None:
    wins, losses, ties = sheet.record
    if not sheet.guest or not any(sheet.record):
        return None
    leader = shown_name(sheet.host if wins > losses else sheet.guest)
    lead = {"leader": leader, "wins": max(wins, losses), "losses": min(wins, losses)}
    text = _("Head to head: {leader} leads {wins} to {losses}", **lead)
    if wins == losses:
        # Translators: how many duels each of two players has won against the other.
        text = _("Head to head: level at {wins} to {wins}", wins=wins)
    return f"{text} · {ngettext('{n} tie', '{n} ties', ties)}" if ties else text
