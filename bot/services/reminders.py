"""Reminders that players ask for."""

from bot.services.context import Context


class Reminders:
    def __init__(self, context: Context) -> None:
        self.context = context
