"""What every group of commands starts from."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import TypeAlias, TypeVar

import discord
from discord.ext import commands

from bot.chat.answering.reply import Reply
from bot.chat.base_client import BaseClient
from bot.chat.client import SolitaireBot
from bot.chat.drawing import drawn
from bot.language import _, speaking
from bot.present.targets import Page, Reader, Start
from bot.services.playing.game import Game

Interaction: TypeAlias = discord.Interaction[BaseClient]
_Result = TypeVar("_Result")


class Feature(commands.Cog):
    def __init__(self, bot: SolitaireBot) -> None:
        self.bot = bot
        self.services = bot.services
        self.boards = bot.boards

    async def current_game(self, interaction: Interaction) -> Game:
        return await self.services.games.current(interaction.user.id)

    def reader(self, reply: Reply, public: bool = False) -> Reader:
        alone = reply.interaction.context.dm_channel
        has_web = bool(self.bot.web_url)
        return Reader(self.services, reply.visitor, public and not alone, alone, has_web)

    async def show_page(
        self, reply: Reply, page: Page, *, public: bool = False, turns: bool = False
    ) -> None:
        """With `turns` it takes the pressed message's place, if that is the player's to change."""
        pressed = reply.interaction.message
        if turns and pressed and not pressed.flags.ephemeral:
            # Only its asker turns a public table. Anyone else gets a copy of their own.
            asked = pressed.interaction_metadata
            public = turns = bool(asked and asked.user.id == reply.visitor.id)
        with speaking(await reply.server_language() if public else reply.language):
            screen = drawn(
                await page.screen(self.reader(reply, public)), self.bot.registration.mention
            )
            await (reply.edit(screen) if turns else reply.send(screen, private=not public))

    async def begin(self, reply: Reply, start: Start) -> None:
        await self.post_new(reply, start.privacy, partial(start.begin, self.reader(reply)))

    async def post_new(
        self, reply: Reply, wish: bool | None, begin: Callable[[bool], Awaitable[Game]]
    ) -> Game:
        """Begin a game, and post its board. `begin` is told whether that is to be private."""
        private = await self.services.games.is_private(reply.visitor, wish)
        announce = partial(reply.stand_by, private=private)
        game = await self.dealt(reply, partial(begin, private), announce)
        await self.boards.post(reply, game)
        return game

    async def dealt(
        self,
        reply: Reply,
        start: Callable[[], Awaitable[_Result]],
        announce: Callable[[str], Awaitable[object]] | None = None,
    ) -> _Result:
        """The result of `start`. If it has to wait for a deal, the player is told."""

        async def on_wait(puzzle: bool) -> None:
            notice = "🃏 " + _("Making a deal that can be won. This takes a few seconds…")
            if puzzle:
                notice = "🧩 " + _("Making a puzzle. This takes a few seconds…")
            await (announce or reply.stand_by)(notice)

        return await self.services.dealer.when_ready(start, on_wait)
