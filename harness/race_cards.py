"""Reads a race's card as a person in its channel would."""

import re
from typing import NamedTuple

from bot.playground.stand_in.messages import Message

_ROW = re.compile(
    r"(?P<squares>[🟩❌🔹⬜]+) (?:(?P<place>\d+)\w\w )?(?P<name>.+?)"
    r"(?: · (?P<minutes>\d+):(?P<seconds>[\d.]+))?(?: · (?P<slips>\d+) slips?)?"
)


class Row(NamedTuple):
    squares: str
    place: int | None
    seconds: float | None
    slips: int


def rows_on(card: Message) -> dict[str, Row]:
    """Each player's row, by name and in the card's order."""
    found = filter(None, map(_ROW.fullmatch, card.content.splitlines()))
    return {
        row["name"]: Row(
            row["squares"],
            int(row["place"]) if row["place"] else None,
            60 * int(row["minutes"]) + float(row["seconds"]) if row["minutes"] else None,
            int(row["slips"] or 0),
        )
        for row in found
    }


def is_final(card: Message) -> bool:
    return any(button.label == "Rematch" for button in card.buttons)
