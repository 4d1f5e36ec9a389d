"""Splits a typed command line into its options. Discord's app has a box for each; we have text."""

import re
from collections.abc import Callable, Collection

_QUOTED = re.compile(r'["“„«](.*?)["”“»](?=\s|$)')


def split_options(
    text: str,
    names: Collection[str],
    starts_option: Callable[[str, str, str], bool],
    whole: Collection[str] = (),
) -> list[tuple[str, str]]:
    """Each `name:value` of `text` as a pair. Text before the first name is the first option's.

    A value in quotes, or one of `whole`, is never split. Otherwise `starts_option` is asked about
    each `name:`, with the option being read, that name and the text that follows it.
    """
    pattern = rf"(?i)(?<=\s)({'|'.join(map(re.escape, names))}):"
    markers = list(re.finditer(pattern, text))
    ends = [*(marker.start() for marker in markers), len(text)][1:]
    pairs, name, start = [], next(iter(names)), 0
    for marker, end in zip(markers, ends, strict=True):
        so_far, found = text[start : marker.start()], marker[1].lower()
        if marker.start() < _end_of_whole(text, start, whole):
            continue
        if not so_far.strip() or starts_option(name, found, text[marker.end() : end]):
            if start or so_far.strip():
                pairs.append((name, so_far))
            name, start = found, marker.end()
    return [*pairs, (name, text[start:])] if start or text.strip() else []


def unquoted(value: str) -> str:
    quoted = _QUOTED.fullmatch(value)
    return quoted[1] if quoted else value


def _end_of_whole(text: str, start: int, whole: Collection[str]) -> int:
    """Where the quoted or `whole` value that begins at `start` ends, if there is one."""
    start = len(text) - len(text[start:].lstrip())
    if quoted := _QUOTED.match(text, start):
        return quoted.end()
    return start + max((len(each) for each in whole if text.startswith(each, start)), default=0)
