"""The privacy notice."""

from bot.chat.markup import lines
from bot.chat.screen import Screen
from bot.language import _, ngettext


def privacy_screen(backup_days: int) -> Screen:
    stored = (
        _("Your Discord id, display name and username, and your settings."),
        _("Your games, with their moves and the channel and message of each board."),
        _(
            "The servers where you played a daily, your points and titles, your duels and "
            "competitions, and admins' rulings on your results."
        ),
        _("Your puzzle rating and best run, and the servers where you practised puzzles."),
        _("The hour, time zone and language of your reminder, if you ask for one."),
    )
    return Screen(
        lines(
            _("**What I store**"),
            *(f"- {each}" for each in stored),
            _(
                "I can't read your messages. Your results show in those servers, whose admins can "
                "export them with your id, and on global boards only if you opt in. Anyone can "
                "ask for your `/stats`."
            ),
            _(
                "`/privacy export` gives you a copy. `/privacy delete` erases it at once; only a "
                "hash stays, to bar a second try, until each open challenge ends. Messages "
                "already posted are not changed."
            ),
            ngettext(
                "My automatic backups are deleted within {n} day.",
                "My automatic backups are deleted within {n} days.",
                backup_days,
            ),
        )
    )
