"""Reminders."""

from bot.chat.feature import Feature


class Reminders(Feature):
    pass
