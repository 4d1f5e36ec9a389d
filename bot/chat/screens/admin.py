"""A server's set-up and its players' results, as its admins see them. All are private."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date
from typing import NamedTuple

from bot.chat.markup import lines, plain, shown_name
from bot.chat.options.clock_options import hour_label, time_label, zone_label
from bot.chat.screen import Download, Screen
from bot.chat.screens.problems import failure_lines, reason
from bot.engine.rules import rules_from_key
from bot.language import _, language_name, listed, ngettext, number, pgettext
from bot.language.catalogue import LANGUAGES
from bot.present.scores import moves_text, slips_text
from bot.present.season import month_name
from bot.present.text import clipped
from bot.services.admin import Activity, Ruling
from bot.services.calendar import HOUR, MINUTE
from bot.services.playing.game import Outcome
from bot.services.posting.hours import post_advice
from bot.services.posting.problems import Obstacle
from bot.services.posting.setup import Setup
from bot.services.titles import challenge_title
from bot.storage.effort import Effort
from bot.storage.results import Result

HIDDEN_LIMIT = 400
_CHANNELS_NAMED = 8


class Warnings(NamedTuple):
    """What would go wrong if the bot acted now."""

    channel: Sequence[Obstacle] = ()
    ping: Sequence[Obstacle] = ()
    champion: Sequence[Obstacle] = ()
    clock_error: float = 0
    """Seconds by which the host's clock differs from Discord's."""
    unchecked_channels: int = 0
    """How many channels hide what the champion's role may do in them."""
    opened_channels: Sequence[int] = ()
    """The private channels that the champion's role lets one see."""


def channel_screen(
    setup: Setup, warnings: Warnings, now: int, mention: Callable[[str], str]
) -> Screen:
    """The answer to choosing a channel, which is an admin's first step.

    `mention` turns a command's name into something that can be tapped.
    """
    text = lines(
        _(
            "The daily post will go to {channel}, each day at {time}.",
            channel=f"<#{setup.server.channel_id}>",
            time=f"<t:{setup.usual_post_at}:t>",
        ),
        _("Today's is on its way.")
        if setup.next_post_at <= now
        else _("The next one comes {when}.", when=f"<t:{setup.next_post_at}:R>"),
        *_warning_lines(warnings.ping),
        _("**Your league is running:** each month is a season, and ends with a champion."),
        _("If you like:"),
        "- "
        + _(
            "{command} sets the post's hour, the time zone and the language.",
            command=mention("admin settings"),
        ),
        "- " + _("{command} has the post ping a role.", command=mention("admin ping")),
        "- "
        + _("{command} names a role for each month's winner.", command=mention("admin champion")),
    )
    return Screen(text)


def status_screen(
    setup: Setup, warnings: Warnings, news: str | None, weeks: Sequence[Activity]
) -> Screen:
    """`news` says what has just been changed. `weeks` are this one and the last, or none."""
    server = setup.server
    stated = failure_lines(setup.failures)

    def unless_stated(obstacles: Sequence[Obstacle]) -> list[str]:
        return [each for each in _warning_lines(obstacles, server.channel_id) if each not in stated]

    hidden = clipped(", ".join(map(shown_name, setup.hidden)), HIDDEN_LIMIT)
    text = lines(
        f"✅ {news}" if news else None,
        _("The daily post goes to {channel}.", channel=f"<#{server.channel_id}>")
        if server.channel_id
        else _("There is no daily post. `/admin channel` starts it."),
        *unless_stated(warnings.channel),
        stated,
        _clock_warning(warnings.clock_error),
        _hour_advice(setup),
        _activity(*weeks) if weeks else None,
        f"### {_('Settings')}",
        *(f"- {each}" for each in _settings(setup)),
        "- " + _("Pinged role: {role}", role=_role(server.ping_role_id, "ping")),
        *_warning_lines(warnings.ping),
        "- " + _("Champion's role: {role}", role=_role(server.champion_role_id, "champion")),
        *unless_stated(warnings.champion),
        _opened_warning(warnings.opened_channels),
        _unchecked_warning(warnings.unchecked_channels),
        _("Left off the boards: {names}", names=hidden) if hidden else None,
        "-# "
        + _(
            "`/admin settings` changes these. The dailies turn at the same moment everywhere: "
            "{hour} in this server's zone, and {time} on your clock.",
            hour=time_label(setup.day_ends_at, setup.zone.key),
            time=f"<t:{setup.day_ends_at}:t>",
        ),
    )
    return Screen(text)


def role_refused_screen(obstacles: Sequence[Obstacle]) -> Screen:
    """Names everything that is missing, so that one visit to the server's settings is enough."""
    return Screen(
        lines(*_warning_lines(obstacles), _("Nothing was saved, so run this again afterwards."))
    )


def result_name(result: Result) -> str:
    """One ranked game, as an admin picks it. It holds a user's text, and is not escaped."""
    title = challenge_title(result)
    if result.round > 1 and result.puzzle:
        title = _("{title}, puzzle {number}", title=title, number=result.round)
    elif result.round > 1:
        title = _("{title}, deal {number}", title=title, number=result.round)
    how = [ngettext("{n} home", "{n} home", result.home)]
    if result.puzzle:
        won = result.status == Outcome.WON
        state = pgettext("a puzzle", "solved") if won else pgettext("a puzzle", "not solved")
        how = [state, slips_text(result.slips)]
    game = rules_from_key(result.rules).title
    return f"{title} · {game} · {', '.join([*how, moves_text(result.moves)])}"


def ruling_names(rulings: Iterable[Ruling]) -> list[tuple[str, str]]:
    """Each one's name and value, as a suggestion."""
    named = []
    for result, void in rulings:
        name = result_name(result)
        # Translators: an admin has ruled that the result does not count.
        named.append((_("{result} (void)", result=name) if void else name, str(result.game_id)))
    return named


def record_screen(result: Result, effort: Effort, record: str | None) -> Screen:
    """`record` holds the moves, and is None while they are secret."""
    presses = ngettext("{n} press", "{n} presses", effort.presses)
    text = lines(
        plain(result_name(result)),
        f"⏱️ {_duration(effort.seconds)} · {presses}" if effort.seconds is not None else presses,
        _typing(effort),
        None if record else "-# " + _("The moves stay secret until the challenge has ended."),
    )
    return Screen(text, download=Download("result.txt", record.encode()) if record else None)


def ruling_screen(name: str, result: Result, void: bool, ended_season: date | None) -> Screen:
    """`ended_season` is the result's, if the ruling has come too late for it."""
    names = {"name": shown_name(name), "result": plain(result_name(result))}
    if not ended_season:
        return Screen(
            _("{name}'s {result} no longer counts in this server.", **names)
            if void
            else _("{name}'s {result} counts again in this server.", **names)
        )
    final = _(
        "The {month} season has ended, so its table and champion stay as they are.",
        month=month_name(ended_season),
    )
    news = (
        _("{name}'s {result} is off that day's table and the leaderboards.", **names)
        if void
        else _("{name}'s {result} is back on that day's table and the leaderboards.", **names)
    )
    return Screen(lines(news, final))


def _activity(this_week: Activity, last_week: Activity) -> str:
    weeks = {_("This week"): this_week, _("Last week"): last_week}
    rows = (
        # Translators: each figure is a number of people, and may be 0 or 1.
        _(
            "{week}: {played} played · {began_a_lesson} began a lesson · {came_back} came back",
            week=name,
            **{field: number(count) for field, count in week._asdict().items()},
        )
        for name, week in weeks.items()
    )
    note = _("Weeks begin on Monday. To come back is to play on a later day than one's first.")
    return lines(f"### {_('Players')}", *(f"- {row}" for row in rows), f"-# {note}")


def _settings(setup: Setup) -> list[str]:
    server, time = setup.server, f"<t:{setup.usual_post_at}:t>"
    hour = _("Post's hour: **earliest**, at {time} on your clock", time=time)
    if server.post_hour is not None:
        hour = _(
            "Post's hour: **{hour}**, sent at {time} on your clock",
            hour=hour_label(server.post_hour),
            time=time,
        )
    return [
        hour,
        _("Time zone: **{zone}**", zone=zone_label(setup.zone.key)),
        _("Language: **{language}**", language=language_name(server.language))
        if server.language in LANGUAGES
        else _("Language: **as this server's Discord setting**"),
        _("Casual boards: **private** unless a player chooses")
        if server.private_boards
        else _("Casual boards: **public** unless a player chooses"),
        _("Races: started by **any member**")
        if server.members_race
        else _("Races: started by **managers only**"),
    ]


def _hour_advice(setup: Setup) -> str | None:
    hour = setup.server.post_hour
    advice = None if hour is None else post_advice(hour, setup.zone, setup.day_ends_at)
    if advice is None:
        return None
    return "💡 " + _(
        "The dailies turn at {turn}, soon after the post. At {hour} it would leave more time to "
        "play.",
        turn=time_label(setup.day_ends_at, setup.zone.key),
        hour=hour_label(advice.better_hour),
    )


def _opened_warning(channel_ids: Sequence[int]) -> str | None:
    names = [f"<#{each}>" for each in channel_ids[:_CHANNELS_NAMED]]
    if others := len(channel_ids) - len(names):
        names.append(ngettext("{n} other", "{n} others", others))
    text = _("That role also lets a champion into {channels}.", channels=listed(names))
    return f"🔓 {text}" if names else None


def _unchecked_warning(channels: int) -> str | None:
    if not channels:
        return None
    return "⚠️ " + ngettext(
        "I could not check {n} channel that is hidden from me. Make sure that the champion's role "
        "has no moderators' permissions there.",
        "I could not check {n} channels that are hidden from me. Make sure that the champion's "
        "role has no moderators' permissions there.",
        channels,
    )


def _clock_warning(seconds: float) -> str | None:
    if not seconds:
        return None
    return "⚠️ " + ngettext(
        "My computer's clock is {n} minute off, so I go by Discord's. Tell whoever runs me.",
        "My computer's clock is {n} minutes off, so I go by Discord's. Tell whoever runs me.",
        max(1, round(abs(seconds) / MINUTE)),
    )


def _role(role_id: int | None, command: str) -> str:
    # Translators: no role is chosen, and the command would choose one.
    return f"<@&{role_id}>" if role_id else _("none ({command})", command=f"`/admin {command}`")


def _warning_lines(obstacles: Sequence[Obstacle], channel_id: int | None = None) -> list[str]:
    return [f"⚠️ {reason(each, channel_id)}" for each in obstacles]


def _duration(seconds: int) -> str:
    time = f"{seconds // HOUR}:{seconds % HOUR // MINUTE:02}:{seconds % MINUTE:02}"
    # Translators: how long a game took. The time is like 0:02:15.
    return _("{time} from opening it to the last press", time=time)


def _typing(effort: Effort) -> str | None:
    if effort.longest_batch is None:
        return None
    if effort.typed_in_one_batch:
        return "⌨️ " + _("It was typed in one batch.")
    if effort.longest_batch < 2:
        return _("No batch of moves was typed.")
    return "⌨️ " + ngettext(
        "The longest typed batch played {n} move.",
        "The longest typed batch played {n} moves.",
        effort.longest_batch,
    )
