"""Names that people chose, made fit to store and show."""

import re
import unicodedata

# Characters that change the direction of the text around them, and invisible ones that join
# nothing. Joiners, variation selectors and tags stay, since emoji and some scripts need them.
_DROPPED = re.compile(
    "[\x00-\x1f\x7f-\x9f\u00ad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f"
    "\ud800-\udfff\ufeff\ufff9-\ufffb]"
)
_LINE_BREAKS = re.compile("[\t-\r\x85\u2028\u2029]+")
# Letters and signs that are drawn as nothing.
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"


def clean_name(text: str) -> str:
    """`text` on one line, trimmed, without control or direction-changing characters.

    Spaces of every script, joined emoji and characters newer than Python's tables are kept. The
    result is empty if nothing in it would be seen.
    """
    line = re.sub(" +", " ", _DROPPED.sub("", _LINE_BREAKS.sub(" ", text))).strip()
    return line if any(map(_is_visible, line)) else ""


def isolated(text: str) -> str:
    """`text`, wrapped if it has right-to-left characters so that it can't reorder its line."""
    if any(unicodedata.bidirectional(char) in ("R", "AL", "AN") for char in text):
        # The leading mark keeps a line that starts with the name running left to right.
        return f"\u200e\u2068{text}\u2069\u200e"
    return text


def _is_visible(char: str) -> bool:
    return unicodedata.category(char) not in ("Cf", "Mn", "Zs") and char not in _BLANKS
