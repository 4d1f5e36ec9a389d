"""Acts on any `Start` or `Page` of `bot.present` that needs nothing particular to chat."""

from pydantic import ValidationError

from bot.chat.answering.reply import Reply
from bot.chat.answering.router import OTHERS, component, unknown_button
from bot.chat.feature import Feature
from bot.chat.screen import ID_SEPARATOR, TURNS
from bot.present.targets import Page, starts_and_pages

# The names in the ids of older messages, and how today's ids begin in their place.
_EARLIER = {
    "ranks": "leaderboard",
    "my-place": "leaderboard",
    "ranking": "leaderboard-page",
    "page": "leaderboard-page:cards",
    "recent-open": "resume",
}


class Choices(Feature):
    @component(OTHERS)
    async def follow(self, reply: Reply, name: str, words: list[str]) -> None:
        name, *words = *_EARLIER.get(name, name).split(ID_SEPARATOR), *words
        try:
            kind = starts_and_pages()[name.removesuffix(TURNS)]
            target = kind.model_validate(dict(zip(kind.model_fields, words, strict=False)))
        except (KeyError, ValidationError):
            raise unknown_button() from None
        if isinstance(target, Page):
            await self.show_page(reply, target, turns=name.endswith(TURNS))
        else:
            await self.begin(reply, target)
