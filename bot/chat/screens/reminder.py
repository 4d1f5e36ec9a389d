"""A player's reminder, and its set-up. All are private."""

from zoneinfo import ZoneInfo

from bot.chat.drawing import button
from bot.chat.markup import lines
from bot.chat.options.clock_options import hour_label, time_label, zone_label
from bot.chat.screen import Button, Screen, action, main_button
from bot.language import _, ngettext
from bot.present.next_games import daily_choice
from bot.services.posting.hours import Advice, reminder_advice
from bot.services.posting.reminders import Unplayed
from bot.services.posting.schedule import next_hour
from bot.storage.reminders import Reminder


def reminder_screen(unplayed: Unplayed) -> Screen:
    """The direct message itself."""
    days, when = unplayed.streak.current, f"<t:{unplayed.dailies[0].closes_at}:R>"
    streak = ngettext(
        "Play one to keep your streak of {n} day.",
        "Play one to keep your streak of {n} days.",
        days,
    )
    news = (
        _("**New dailies have opened.** They close {when}.", when=when)
        if unplayed.just_opened
        else _("**You have not played today's dailies.** They close {when}.", when=when)
    )
    text = lines(f"⏰ {news}", f"🔥 {streak}" if days else None)
    play = [button(daily_choice(each)._replace(style="main")) for each in unplayed.dailies]
    return Screen(text, [play, [_stop_button()]])


def reminder_on_screen(reminder: Reminder, turns_at: int) -> Screen:
    """It says when the dailies next turn, and offers a better hour for a poor one."""
    zone, buttons = ZoneInfo(reminder.zone), [_stop_button()]
    advice = reminder_advice(reminder.hour, zone, turns_at)
    if advice:
        label = _("Move it to {hour}", hour=hour_label(advice.better_hour))
        buttons.append(main_button(label, action("remind-at", advice.better_hour, reminder.zone)))
    text = lines(
        "⏰ "
        + _(
            "**Your reminder is on.** On a day that you have not played, I'll send you a direct "
            "message at **{hour}** ({zone}).",
            hour=hour_label(reminder.hour),
            zone=zone_label(reminder.zone),
        ),
        _("The dailies turn at **{time}** in that zone.", time=time_label(turns_at, reminder.zone)),
        f"💡 {_advice(advice)}" if advice else None,
        _(
            "Your reminder's hour is {time} on your own clock. To change it, use `/remind` with "
            "`hour` and `zone`.",
            # On a day when the clocks change, `next_at` may be an hour early.
            time=f"<t:{next_hour(reminder.next_at, reminder.hour, zone)}:t>",
        ),
        "-# " + _("If your direct messages are closed to me, the reminder turns itself off."),
    )
    return Screen(text, [buttons])


def reminder_off_screen() -> Screen:
    text = lines(
        "⏰ "
        + _(
            "**Your reminder is off.** I can send you a direct message on each day that you have "
            "not played a daily."
        ),
        _("To pick its time, use `/remind` with `hour` and `zone`."),
    )
    return Screen(text, [[main_button(_("Remind me daily at this hour"), action("remind"))]])


def _advice(advice: Advice) -> str:
    better = hour_label(advice.better_hour)
    if advice.too_late:
        return _("Your hour leaves little time to play. {hour} would be safer.", hour=better)
    return _(
        "Your hour is just after that, too late to save a streak that is about to end. "
        "{hour} would be safer.",
        hour=better,
    )


def _stop_button() -> Button:
    return Button(_("Stop reminders"), action("remind-stop"))
