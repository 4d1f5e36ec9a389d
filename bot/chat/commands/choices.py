"""Acts on any `Start` or `Page` of `bot.present` that needs nothing particular to chat."""

from functools import partial

from pydantic import ValidationError

from bot.chat.answering.arguments import unknown_button
from bot.chat.answering.reply import Reply
from bot.chat.answering.router import OTHERS, component
from bot.chat.drawing import drawn
from bot.chat.feature import Feature
from bot.chat.screen import TURNS
from bot.present.targets import Page, Reader, starts_and_pages


class Choices(Feature):
    @component(OTHERS)
    async def follow(self, reply: Reply, name: str, words: list[str]) -> None:
        try:
            kind = starts_and_pages()[name.removesuffix(TURNS)]
            target = kind.model_validate(dict(zip(kind.model_fields, words, strict=False)))
        except (KeyError, ValidationError):
            raise unknown_button() from None
        reader = Reader(self.services, reply.visitor)
        if isinstance(target, Page):
            show = reply.edit if name.endswith(TURNS) else reply.send
            await show(drawn(await target.screen(reader), self.bot.mention))
            return
        private = await self.services.games.is_private(reply.visitor, target.privacy)
        announce = partial(reply.stand_by, private=private)
        game = await self.dealt(reply, partial(target.begin, reader, private), announce=announce)
        await self.boards.post(reply, game)
