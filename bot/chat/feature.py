"""What every group of commands starts from."""

from collections.abc import Awaitable, Callable
from typing import TypeAlias, TypeVar

import discord
from discord.ext import commands

from bot.chat.answering.reply import Reply
from bot.chat.base_client import BaseClient
from bot.chat.client import SolitaireBot
from bot.language import _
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

    async def dealt(
        self,
        reply: Reply,
        start: Callable[[], Awaitable[_Result]],
        *,
        announce: Callable[[str], Awaitable[object]] | None = None,
    ) -> _Result:
        """The result of `start`. If it has to wait for a deal, the player is told."""

        async def on_wait(puzzle: bool) -> None:
            notice = "🃏 " + _("Making a deal that can be won. This takes a few seconds…")
            if puzzle:
                notice = "🧩 " + _("Making a puzzle. This takes a few seconds…")
            await (announce or reply.stand_by)(notice)

        return await self.services.dealer.when_ready(start, on_wait)
