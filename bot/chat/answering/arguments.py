"""Reads a handler's arguments from a component's id. A modified Discord app can send any id."""

from collections.abc import Sequence
from datetime import date
from inspect import Parameter
from typing import Annotated, Any, get_args

from bot.engine.errors import Refusal
from bot.language import _

# Far enough from the first and last dates that a day or a month can be added or taken away.
_YEARS = range(1970, 3000)


def _is_day(word: str) -> bool:
    day = date.fromisoformat(word)
    return str(day) == word and day.year in _YEARS


DayKey = Annotated[str, _is_day]
"""`2027-03-05`."""


def unknown_button() -> Refusal:
    return Refusal(_("That button is from another version of me; /board brings a fresh one"))


def read_arguments(parameters: Sequence[Parameter], words: Sequence[str]) -> list[Any]:
    """Words may run out early, which leaves the defaults. Raises `Refusal` if they don't fit."""
    if any(each.default is each.empty for each in parameters[len(words) :]):
        raise unknown_button()
    try:
        return [_read(*each) for each in zip(parameters, words, strict=False)]
    except ValueError:
        raise unknown_button() from None


def _read(parameter: Parameter, word: str) -> object:
    if word == parameter.default:
        return word
    kind, *checks = get_args(parameter.annotation) or [parameter.annotation]
    value = kind(word)
    # An id must fit its column. Any other number, such as a page's, must leave room for sums.
    bits = 63 if parameter.name.endswith("_id") else 31
    too_long = isinstance(value, int) and value.bit_length() > bits
    if too_long or "\0" in word or not all(check(word) for check in checks):
        raise ValueError(word)
    return value
