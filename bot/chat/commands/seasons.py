"""Seasons."""

from bot.chat.feature import Feature


class Seasons(Feature):
    pass
