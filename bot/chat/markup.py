"""Small pieces of Discord text."""

import re

from bot.engine.cards import Card
from bot.engine.names import clean_name, isolated
from bot.language import pgettext
from bot.present import text as present_text

_SPECIAL = re.compile(r"[\\*_~`|<>\[\]]|#(?=[# ])|:(?=//)")
_CARD = re.compile(r"(?:10|[2-9AJQK])[♣♦♥♠]")
# Only emoji that open a phrase, where the bot puts them: a player's name may be all emoji.
_EMOJI = re.compile("(?m)(?:^|(?<=· )|(?<=## ))[\U0001f300-\U0001faff\u2694\u2b1b\ufe0f]+ (?=.)")


def plain(text: str) -> str:
    """Text that Discord will show as typed: no formatting, link or mention comes alive."""
    return _SPECIAL.sub(r"\\\g<0>", text).replace("@", "@\u200b")


def shown_name(name: str) -> str:
    """A name or title that someone chose, as plain text that can't reorder the rest of its line."""
    return isolated(plain(clean_name(name)))


def sentence(text: str) -> str:
    """A refusal or reason, as a sentence of plain text."""
    return plain(present_text.sentence(text))


def spoken(text: str) -> str:
    """The same text with words in place of signs that screen readers skip or stumble on."""
    text = _CARD.sub(lambda found: Card.parse(found[0]).spoken, text)
    # Translators: how a screen reader says the arrow in "8♥ → 9♣", "8♥ → home" and "J♠ → empty".
    arrow = pgettext("spoken →", "to")
    return _EMOJI.sub("", text).replace(" · ", ", ").replace(" → ", f" {arrow} ")


def moment(when: int) -> str:
    """A time that each reader sees in their own zone."""
    return f"<t:{when}:f> (<t:{when}:R>)"


def lines(*parts: str | None) -> str:
    return "\n".join(filter(None, parts))


def from_now(when: int) -> str:
    """Discord shows this as "in 3 days" or "3 days ago", in each reader's language."""
    return f"<t:{when}:R>"
