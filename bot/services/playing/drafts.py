"""Typed text that was not played. Discord does not keep it, so the game does, for the Type box."""

import re
from collections import Counter

_BETWEEN = "\n\n"


def draft_after(draft: str, typed: str = "", unplayed: str = "") -> str:
    """The draft once a move has been pressed or `typed`. What that left `unplayed` comes first."""
    earlier = [text for text in draft.split(_BETWEEN) if not _is_corrected(text, typed)]
    newest = re.sub(r"\n\s*\n", "\n", unplayed.replace("\0", "").strip())
    return _BETWEEN.join(filter(None, [newest, *earlier]))


def _is_corrected(text: str, typed: str) -> bool:
    """Whether `typed` holds all of it but one word, or but a quarter of a long text."""
    words, new = (Counter(re.findall(r"[^\s,;.]+", each.lower())) for each in (text, typed))
    return (words - new).total() <= max(1, words.total() // 4)
