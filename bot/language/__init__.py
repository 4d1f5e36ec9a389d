"""Sentences, numbers and dates in the reader's language.

Each task has a current language, which is English until it is set. So a sentence is worded where
it is made, and two players who press at once never share a language. Never store what these
functions return, and never call them when a module is imported: use `N_` there.
"""

import datetime
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from gettext import NullTranslations
from typing import Literal

from babel import Locale, dates, lists, numbers

from bot.language.catalogue import ENGLISH, LANGUAGES, locale_of, translations

_current: ContextVar[str] = ContextVar("language", default=ENGLISH)


def current_language() -> str:
    return _current.get()


def current_translations() -> NullTranslations:
    return translations(_current.get())


def speak(language: str) -> None:
    """Use `language` for the rest of this task, and in the tasks that it starts."""
    _current.set(language)


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Use `language` inside the block."""
    before = _current.set(language)
    try:
        yield
    finally:
        _current.reset(before)


def language_for(*wishes: object) -> str:
    """The language of the first wish that is given, such as `de` or `es-419`; else English."""
    wish = str(next(filter(None, wishes), ENGLISH)).replace("-", "_")
    language = wish if wish in LANGUAGES else wish.partition("_")[0]
    return language if language in LANGUAGES else ENGLISH


def language_name(language: str) -> str:
    """What its own speakers call it: `Deutsch`."""
    name = Locale.parse(language).get_display_name() or language
    return name[0].upper() + name[1:]


def _(message: str, /, **fields: object) -> str:
    """`message` in the current language, with its `{named}` fields filled in."""
    return current_translations().gettext(message).format_map(fields)


def ngettext(singular: str, plural: str, n: int, /, **fields: object) -> str:
    """The plural form that suits `n`, which fills the field `{n}` as a local number."""
    form = current_translations().ngettext(singular, plural, n)
    return form.format_map({"n": number(n), **fields})


def pgettext(context: str, message: str, /, **fields: object) -> str:
    """As `_`, for words with several meanings. `context` tells the translator which is meant."""
    return current_translations().pgettext(context, message).format_map(fields)


def N_(message: str) -> str:
    """Mark a constant for the catalogues. Pass it to `_` where it is shown."""
    return message


def number(value: int) -> str:
    """A whole number with the language's separator of thousands."""
    if -1000 < value < 1000:
        return str(value)
    return numbers.format_decimal(value, locale=locale_of(_current.get()))


def ordinal(value: int) -> str:
    """A place in a table: `1st`, `22nd`."""
    n = number(value)
    match locale_of(_current.get()).ordinal_form(value):
        case "one":
            return pgettext("place in a table, ordinal class 'one'", "{n}st", n=n)
        case "two":
            return pgettext("place in a table, ordinal class 'two'", "{n}nd", n=n)
        case "few":
            return pgettext("place in a table, ordinal class 'few'", "{n}rd", n=n)
    return pgettext("place in a table, ordinal class 'other'", "{n}th", n=n)


def listed(items: Sequence[str], style: Literal["standard", "or"] = "standard") -> str:
    """`a, b and c`, or `a, b or c`."""
    return lists.format_list(list(items), style, locale_of(_current.get()))


def format_date(day: datetime.date, pattern: str) -> str:
    """`pattern` is the English date pattern, such as `EEEE` for the weekday or `d MMM y`.

    With a day of the month, another language gets the same fields in its own form: `3. März`.
    """
    locale = locale_of(_current.get())
    if "d" in pattern and _current.get() != ENGLISH:
        return dates.format_skeleton(pattern.replace(" ", ""), day, locale=locale)
    return dates.format_date(day, pattern, locale)
