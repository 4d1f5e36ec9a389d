"""Refusals. Each message is written for the player and names only cards they can see."""


class Refusal(Exception):
    """A request that was turned down, with the cause in plain words."""


class Unreadable(Refusal):
    """Text that is not a card, a deck, a move or a record."""


class IllegalMove(Refusal):
    """A readable move that the rules forbid here."""


class AmbiguousMove(Refusal):
    """A move named by cards that has two legal readings."""


def quoted(text: str, limit: int = 24) -> str:
    """Someone's text, short and on one line, for use inside a refusal."""
    line = "".join(char if char.isprintable() else " " for char in text[: limit + 1])
    return f"“{line[:limit]}…”" if len(line) > limit else f"“{line}”"
