"""Reads the month that someone typed: `2027-03`, `3/2027`, `March` or `mar 2027`."""

import re
import unicodedata
from datetime import date

from bot.engine.errors import Refusal, quoted
from bot.language import _, format_date, speaking
from bot.language.catalogue import ENGLISH
from bot.services.calendar import month_key


def months_named(typed: str, months: list[date]) -> list[date]:
    """Those of `months` that the text can mean, latest first. Empty text means any of them.

    A month's name may be cut short, and be in the reader's language or in English.
    """
    words = _words(typed)
    return [month for month in reversed(months) if all(_fits(word, month) for word in words)]


def read_month(typed: str, months: list[date]) -> date:
    """The latest of `months`, which run from earliest to latest, that the text can mean.

    Refuses text that means none of them, or that could be months of different names.
    """
    found = months_named(typed, months)
    if found and (not typed.strip() or len({month.month for month in found}) == 1):
        return found[0]
    raise Refusal(
        _(
            "{text} does not name one season here. Pick a suggestion, or type a month like {month}",
            text=quoted(typed),
            month=month_key(months[-1]),
        )
    )


def _words(text: str) -> list[str]:
    """Numbers and words, in lower case and without accents."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    bare = "".join(each for each in letters if not unicodedata.combining(each))
    return re.findall(r"[0-9]+|[^\W\d_]+", bare)


def _fits(word: str, month: date) -> bool:
    if word.isascii() and word.isdigit():
        return word.lstrip("0") in (str(month.month), str(month.year))
    names = format_date(month, "LLLL MMMM")
    with speaking(ENGLISH):
        names += f" {format_date(month, 'LLLL')}"
    return any(name.startswith(word) for name in _words(names))
