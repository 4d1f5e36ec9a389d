"""Seasons: each calendar month of dailies in a server."""

from bot.services.context import Context


class Seasons:
    def __init__(self, context: Context) -> None:
        self.context = context
