"""Who is in a competition, the calls to its players and its host, and the question of ending it."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.chat.markup import lines, shown_name
from bot.chat.screen import Button, Screen, action
from bot.language import _, listed, ngettext
from bot.services.challenges.competition_posts import CALLED_AT_ONCE
from bot.storage.challenges import Challenge, State
from bot.storage.standings import Competitor, all_finished

_MOST_NAMED = 15


def to_call(players: Sequence[Competitor], page: int = 0) -> tuple[int, ...]:
    """Whom the start post calls or, from page 1, each post that follows it."""
    willing = [each.id for each in players if each.pings]
    return tuple(willing[page * CALLED_AT_ONCE :][:CALLED_AT_ONCE])


def joined_line(players: Sequence[Competitor], called: Sequence[int] = ()) -> str | None:
    """Those who are `called` are mentioned, and the others named."""
    names = [f"<@{each}>" for each in called]
    silent = [shown_name(each.name) for each in players if each.id not in called]
    names += silent[: max(_MOST_NAMED - len(names), 0)]
    if others := len(players) - len(names):
        names.append(ngettext("{n} other", "{n} others", others))
    if not names:
        return None
    # Translators: the players of a competition.
    return "👥 " + ngettext(
        "**{n} joined:** {names}", "**{n} joined:** {names}", len(players), names=listed(names)
    )


def standings_button(competition: Challenge) -> Button:
    return Button(_("Standings"), action("table", competition.id))


def end_button(competition: Challenge) -> Button:
    # Translators: a button that leads to the question of ending a competition early.
    return Button(_("End now…"), action("end-early", competition.id))


def cancelled_screen(competition: Challenge) -> Screen:
    return Screen(_("**{name}** was cancelled.", name=shown_name(competition.title)))


def over_screen(competition: Challenge) -> Screen:
    """What a post that called for play becomes."""
    if competition.state == State.CANCELLED:
        return cancelled_screen(competition)
    text = _("**{name}** is over.", name=shown_name(competition.title))
    return Screen(f"🏁 {text}", [[standings_button(competition)]])


def call_screen(competition: Challenge, called: tuple[int, ...]) -> Screen:
    """Follows the start post, for the players who did not fit in it."""
    news = _("**{name}** has started.", name=shown_name(competition.title))
    text = lines(f"🏁 {news}", " ".join(f"<@{each}>" for each in called))
    return Screen(text, [[standings_button(competition)]], pings=called)


def all_finished_screen(competition: Challenge, players: list[Competitor], now: int) -> Screen:
    """The public offer to the host. It is taken back if someone else joins."""
    if competition.has_ended(now):
        return over_screen(competition)
    name, host = shown_name(competition.title), competition.organiser_id
    if not all_finished(players):
        text = _("**{name}** goes on: more players have joined.", name=name)
        return Screen(f"🏁 {text}", [[standings_button(competition)]])
    text = lines(
        f"🏁 **{name}** · {_('Everyone who joined has finished.')}",
        _(
            "{host} can end it now, or leave it open for latecomers until {time}.",
            host=f"<@{host}>" if host else _("An admin"),
            time=f"<t:{competition.ends_at}:f>",
        ),
    )
    buttons = [standings_button(competition), end_button(competition)]
    return Screen(text, [buttons], pings=(host,) if host else ())


def end_question(competition: Challenge, players: Sequence[Competitor]) -> Screen:
    """A private message."""
    playing = sum(not each.finished for each in players)
    unfinished = ngettext(
        "{n} player has not finished. Games count as they stand.",
        "{n} players have not finished. Games count as they stand.",
        playing,
    )
    text = lines(
        _("End **{name}** now, and post its final table?", name=shown_name(competition.title)),
        f"⚠️ {unfinished}" if playing else None,
        _("It will still run again next week.") if competition.weekly else None,
    )
    end = Button(_("Yes, end it"), action("ended-early", competition.id), ButtonStyle.danger)
    return Screen(text, [[end]])
