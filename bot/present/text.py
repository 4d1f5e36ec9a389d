"""A line of text as spans, so that each front end marks emphasis, names and times in its own way.

In a catalogue, `**` and backticks show a translator where the emphasis and the commands are.
`phrase` turns them into spans before it fills in any field, so a player's text is never markup.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime, timedelta
from typing import Literal, NamedTuple, TypeAlias

from bot.engine.names import clean_name, isolated
from bot.language import current_translations, listed, number

SpanKind: TypeAlias = Literal["words", "name", "code", "command", "relative", "date", "clock"]
Tone: TypeAlias = Literal["plain", "aside", "item"]
_TOKEN = re.compile(r"(\*\*|`[^`]*`|\{\w+\})")


class Span(NamedTuple):
    text: str
    kind: SpanKind = "words"
    strong: bool = False
    at: int = 0
    """The moment of a `relative`, `date` or `clock` span, which is shown in the reader's zone."""


class Line(NamedTuple):
    spans: tuple[Span, ...] = ()
    icon: str = ""
    tone: Tone = "plain"

    def __bool__(self) -> bool:
        return bool(self.spans)

    def __str__(self) -> str:
        """Its bare words, for a label or a screen reader."""
        return "".join(isolated(s.text) if s.kind == "name" else s.text for s in self.spans)


Text: TypeAlias = Line | str | None
"""Wherever this is taken, an empty one is left out."""


def line(*parts: Text, icon: str = "", between: str = " ") -> Line:
    spans: list[Span] = []
    for part in filter(None, parts):
        spans += [Span(between)] if spans and between else []
        spans += part.spans if isinstance(part, Line) else [Span(part)]
    return Line(tuple(spans), icon)


def dotted(*parts: Text, icon: str = "") -> Line:
    return line(*parts, icon=icon, between=" · ")


def as_lines(texts: Iterable[Text]) -> list[Line]:
    return [each if isinstance(each, Line) else line(each) for each in texts if each]


def aside(*parts: Text) -> Line:
    """Small print."""
    return line(*parts)._replace(tone="aside")


def item(*parts: Text) -> Line:
    """One point of a list."""
    return line(*parts)._replace(tone="item")


def strong(text: Text) -> Line:
    return Line(tuple(span._replace(strong=True) for span in line(text).spans))


def in_list(texts: Sequence[Text]) -> Line:
    """`a, b and c`."""
    fields: dict[str, object] = {str(nth): text for nth, text in enumerate(texts)}
    return Line(tuple(_spans(listed([f"{{{nth}}}" for nth in fields]), fields)))


def named(name: str) -> Line:
    """A name or a title that someone chose."""
    return Line((Span(clean_name(name), "name"),))


def command(name: str) -> Line:
    return Line((Span(f"/{name}", "command"),))


def when(at: int, form: Literal["relative", "date", "clock"] = "relative") -> Line:
    """Like "in 20 minutes", "5 March 2027 18:00" or "18:00"."""
    return Line((Span(f"{datetime.fromtimestamp(at, UTC):%Y-%m-%d %H:%M} UTC", form, at=at),))


def moment(at: int) -> Line:
    """The date, and how far off it is."""
    return line(when(at, "date"), " (", when(at), ")", between="")


def duration(seconds: int) -> str:
    """`4:07`, or `1:04:07`."""
    return str(timedelta(seconds=seconds)).removeprefix("0:").removeprefix("0")


def sentence(text: str) -> str:
    """A refusal or a reason, with a capital and a full stop."""
    return text and text[0].upper() + text[1:] + ("" if text.endswith((".", "!", "?")) else ".")


def clipped(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[: limit - 1]}…"


def phrase(message: str, /, **fields: object) -> Line:
    """As `_`, for a sentence that has emphasis or whose fields are lines."""
    return Line(tuple(_spans(current_translations().gettext(message), fields)))


def nphrase(singular: str, plural: str, n: int, /, **fields: object) -> Line:
    """As `ngettext`, and otherwise as `phrase`."""
    form = current_translations().ngettext(singular, plural, n)
    return Line(tuple(_spans(form, {"n": number(n), **fields})))


def _spans(template: str, fields: dict[str, object]) -> Iterator[Span]:
    is_strong = False
    for token in filter(None, _TOKEN.split(template)):
        if token == "**":
            is_strong = not is_strong
        elif token[0] == "`":
            yield Span(token[1:-1], "code", is_strong)
        elif isinstance(value := fields[token[1:-1]] if token[0] == "{" else token, Line):
            yield from strong(value).spans if is_strong else value.spans
        else:
            yield Span(str(value), strong=is_strong)
