"""What every group of commands starts from."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, TypeAlias, TypeVar

import discord
from discord.ext import commands

from bot.chat.reply import Reply
from bot.services.dealing import PoolEmpty
from bot.services.game import Game

if TYPE_CHECKING:
    from bot.chat.client import SolitaireBot

Interaction: TypeAlias = discord.Interaction["SolitaireBot"]
_Result = TypeVar("_Result")


class Feature(commands.Cog):
    def __init__(self, bot: "SolitaireBot") -> None:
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
        """Call `start`. If it needs a deal that isn't ready, say so, make one and call again."""
        dealer = self.services.dealer
        while True:
            try:
                result = await start()
            except PoolEmpty as empty:
                with self.services.workers.heavy(reply.visitor.id) as lane:
                    notice = "🃏 Making a deal that can be won. This takes a few seconds…"
                    await (announce or reply.stand_by)(notice)
                    await dealer.make(empty.rules, empty.difficulty, lane)
            else:
                dealer.wake()
                return result
