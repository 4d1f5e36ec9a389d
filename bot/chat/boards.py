"""Keeps one live board a game, where its player last looked."""

import logging
from collections import OrderedDict
from contextlib import suppress
from functools import partial

from discord import HTTPException
from discord.http import HTTPClient
from discord.webhook.async_ import async_context

from bot.chat.delivery import UNDELIVERED, retried
from bot.chat.endings import ranked_ending
from bot.chat.reply import Reply
from bot.chat.screen import Screen
from bot.chat.screens.board import board_screen, ended_screen
from bot.services.game import Game
from bot.services.hub import Services
from bot.storage.database import StorageError

log = logging.getLogger(__name__)
TOKEN_SECONDS = 14 * 60
UNKNOWN_MESSAGE = 10008


class Boards:
    def __init__(self, services: Services, http: HTTPClient) -> None:
        self.services = services
        self.http = http
        # Only an interaction's token can delete a private board, or one where the bot is no
        # member. Tokens are secrets that soon expire, so they stay in memory, oldest first.
        self._tokens: OrderedDict[int, tuple[float, str, bool]] = OrderedDict()

    async def show(self, reply: Reply, game: Game, note: str = "") -> None:
        """The position: in place for a press on the board, else as a new message."""
        await self.show_as(reply, game, await self._screen(reply, game, note))

    async def show_as(self, reply: Reply, game: Game, screen: Screen) -> None:
        await self._went_to(reply, game, await reply.show(screen, private=game.row.private))

    async def post(self, reply: Reply, game: Game, note: str = "") -> None:
        """The position as a new message, whatever was pressed."""
        reply.use_settings(await self.services.players.get(reply.visitor.id))
        screen = await self._screen(reply, game, note)
        await self._went_to(reply, game, await reply.send(screen, private=game.row.private))

    async def _screen(self, reply: Reply, game: Game, note: str) -> Screen:
        player = await reply.player()
        if game.challenge and game.is_over:
            standing, buttons = await ranked_ending(self.services, reply.visitor, game)
            return ended_screen(game, player, note, standing, buttons)
        return board_screen(game, player, note)

    async def _went_to(self, reply: Reply, game: Game, message_id: int) -> None:
        self._remember(reply, message_id)
        in_place = message_id == game.row.board_message
        if in_place and (await reply.player()).current_game == game.id:
            return
        channel_id = reply.interaction.channel_id or 0
        try:
            old = await self.services.games.place_board(game, channel_id, message_id)
        except StorageError as error:
            # The board is out and right; at worst an old one stays, which plays nothing.
            log.warning("Could not note where a board is: %s", error)
            return
        if old:
            with suppress(*UNDELIVERED):
                await self._delete(reply, game, *old)

    def _remember(self, reply: Reply, message_id: int) -> None:
        now, original = self.services.context.clock(), message_id == reply.original_id
        self._tokens[message_id] = now + TOKEN_SECONDS, reply.interaction.token, original
        self._tokens.move_to_end(message_id)
        while next(iter(self._tokens.values()))[0] < now:
            self._tokens.popitem(last=False)

    async def _delete(self, reply: Reply, game: Game, channel_id: int, message_id: int) -> None:
        if held := self._tokens.pop(message_id, None):
            _, token, original = held
            # The adapter is what discord.py uses for a token; `http` would keep a bucket for each.
            adapter, own = async_context.get(), reply.interaction.followup
            delete = (
                partial(adapter.delete_original_interaction_response, own.id, token)
                if original
                else partial(adapter.delete_webhook_message, own.id, token, message_id)
            )
            try:
                await retried(lambda: delete(session=own.session))
                return
            except HTTPException as error:
                if error.code == UNKNOWN_MESSAGE:
                    return
        if not game.row.private:
            await retried(lambda: self.http.delete_message(channel_id, message_id))
