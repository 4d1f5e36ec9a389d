"""A duel's card, from the invitation to the result."""

from bot.analysis.difficulty import Difficulty
from bot.chat.markup import lines, moment, plain
from bot.chat.screen import Button, Screen, action, main_button
from bot.chat.screens.tables import SCORING, podium, standing_lines
from bot.engine.rules import rules_from_key
from bot.engine.wording import counted
from bot.services.duels import DuelSheet
from bot.storage.challenges import State


def duel_screen(sheet: DuelSheet) -> Screen:
    duel = sheet.table.challenge
    host = f"**{plain(sheet.host)}**"
    guest = f"**{plain(sheet.guest)}**" if sheet.guest else "anyone"
    terms = f"{rules_from_key(duel.rules).title} · {duel.difficulty} · same deal, one try each"
    if duel.state == State.INVITED and not sheet.table.final:
        text = lines(f"⚔️ {host} challenges {guest}", terms, f"-# Expires {moment(duel.closes_at)}.")
        refuse = Button("Decline" if sheet.guest else "Withdraw", action("decline", duel.id))
        return Screen(text, [[main_button("Accept", action("accept", duel.id)), refuse]])
    if duel.state != State.ON:
        fate = {State.INVITED: "expired", State.DECLINED: "was declined"}.get(
            State(duel.state), "was withdrawn"
        )
        return Screen(f"⚔️ {host}'s challenge to {guest} {fate}.")
    heading = f"⚔️ {host} against {guest}"
    if sheet.table.final:
        return _result(sheet, heading)
    # Scores stay hidden, or the second player would know just what to beat.
    text = lines(
        heading, terms, f"-# The result shows when both have finished, or {moment(duel.ends_at)}."
    )
    buttons = [
        main_button("Play", action("duel", duel.id)),
        Button("Refresh", action("card", duel.id)),
    ]
    return Screen(text, [buttons])


def _result(sheet: DuelSheet, heading: str) -> Screen:
    duel, standings, _, codes = sheet.table
    buttons = [main_button("Rematch", action("rematch", duel.id))]
    if all(each.place == 1 and not each.moves for each in standings):
        return Screen(lines(heading, "No result: no move was played."), [buttons])
    winner = standings[0].name if standings[0].place == 1 else "Deleted player"
    text = lines(
        heading,
        "**It's a tie!**" if standings[0].tied else f"🏆 **{plain(winner)}** wins!",
        standing_lines(standings, None),
        _head_to_head(sheet),
        f"-# {SCORING}",
    )
    buttons.append(Button("My game", action("duel", duel.id)))
    practice = [Button("Play this deal", action("deal", codes[0]))]
    if duel.difficulty != Difficulty.SHUFFLED:
        practice.append(Button("Solution", action("solution-of", codes[0])))
    return Screen(
        text, [buttons, practice], podium("Duel", [(rules_from_key(duel.rules).title, standings)])
    )


def _head_to_head(sheet: DuelSheet) -> str | None:
    wins, losses, ties = sheet.record
    if not sheet.guest or not any(sheet.record):
        return None
    leader = plain(sheet.host if wins > losses else sheet.guest)
    lead = "level at" if wins == losses else f"{leader} leads"
    drawn = f", with {counted(ties, 'tie')}" if ties else ""
    return f"Head to head: {lead} {max(wins, losses)} to {min(wins, losses)}{drawn}"
