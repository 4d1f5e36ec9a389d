"""Lets a sender whose answer was lost learn whether its request was played.

A version is accepted only once, so nothing is played twice. But a refusal for an old version does
not say who moved. A receipt does, and it is saved in the same write as the move.
"""

from dataclasses import replace
from typing import NamedTuple

from bot.services.playing.game import Game

_MOST_SENDERS = 8


class Receipt(NamedTuple):
    sender: str
    number: int
    """The sender's own count of its requests."""
    version: int
    """The game's version after that request."""


def receipts_of(game: Game) -> list[Receipt]:
    """The last receipt of each of the latest senders, newest first."""
    parts = (each.split(":") for each in game.row.receipts.split())
    return [Receipt(sender, int(number), int(version)) for sender, number, version in parts]


def with_receipt(game: Game, sender: str, number: int) -> Game:
    """The game, ready to save a receipt with its next change. `sender` is letters and digits."""
    others = [each for each in receipts_of(game) if each.sender != sender]
    kept = [Receipt(sender, number, game.version + 1), *others][:_MOST_SENDERS]
    text = " ".join(":".join(map(str, each)) for each in kept)
    return replace(game, row=replace(game.row, receipts=text))
