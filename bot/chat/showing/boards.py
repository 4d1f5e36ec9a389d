"""Keeps one live board a game, where its player last looked."""

import logging
from collections.abc import Callable
from contextlib import suppress

from bot.chat.answering.delivery import UNDELIVERED
from bot.chat.answering.removal import Removal, Showing, reachable_channel
from bot.chat.answering.reply import Reply
from bot.chat.drawing import button
from bot.chat.markup import sentence
from bot.chat.screen import Screen
from bot.chat.screens.board import board_screen, ended_screen
from bot.chat.screens.controls import ACROSS, with_browser_button
from bot.chat.screens.web import browser_note
from bot.present.ending import ending
from bot.present.offers import offer
from bot.present.past_games import review_offer
from bot.present.targets import Reader
from bot.services.context import Visitor
from bot.services.errors import Stale
from bot.services.hub import Services
from bot.services.playing.game import Game
from bot.services.playing.snapshot import Snapshot, snapshot_of
from bot.storage.db.database import StorageError
from bot.storage.players import Player

log = logging.getLogger(__name__)


class Boards:
    def __init__(self, services: Services, web: bool) -> None:
        self.services = services
        self.web = web
        """Whether there is a web board to offer."""
        self.removal = Removal(services.context.now)

    async def show(self, reply: Reply, game: Game, note: str = "") -> None:
        """The position: in place for a press on the board, else as a new message."""
        await self._show(reply, game, await self._screen(reply, game, note))

    async def show_as(
        self, reply: Reply, game: Game, draw: Callable[[Snapshot, Player], Screen]
    ) -> None:
        """Likewise, but as the screen that `draw` makes."""
        player, game = await reply.player(), await self.services.play.recall_slip(game)
        await self._show(reply, game, draw(snapshot_of(game, player), player))

    async def post(self, reply: Reply, game: Game, note: str = "") -> None:
        """The position as a new message, whatever was pressed. It recalls an unseen review."""
        reply.use_settings(await self.services.players.get(reply.visitor.id))
        screen = self._offering_web(game, await self._screen(reply, game, note))
        *rows, bottom = screen.rows
        if isinstance(bottom, list) and len(bottom) <= ACROSS:
            offered = await review_offer(Reader(self.services, reply.visitor), beside=game)
            screen = screen._replace(rows=[*rows, [*bottom, *map(button, offered)]])
        await self._went_to(reply, game, await reply.send(screen, private=game.row.private))

    async def catch_up(self, reply: Reply, game_id: int, stale: Stale) -> None:
        """Bring a board up to date, after a press that was meant for an earlier position."""
        game = await self.services.games.own(reply.visitor.id, game_id)
        game = await self.services.play.recall_slip(game)
        await self.show(reply, game, "" if game.slip else f"-# {sentence(str(stale))}")

    async def unasked(self, player: Player, game: Game, showing: Showing | None) -> Screen:
        """The board for an edit that answers no interaction."""
        visitor = showing.visitor if showing else Visitor(player.id, player.name)
        alone = bool(showing and showing.alone)
        note = browser_note() if game.row.private and not game.is_over else ""
        return self._offering_web(game, await self._board(visitor, player, game, note, alone))

    async def _show(self, reply: Reply, game: Game, screen: Screen) -> None:
        screen = self._offering_web(game, screen)
        await self._went_to(reply, game, await reply.show(screen, private=game.row.private))

    async def _screen(self, reply: Reply, game: Game, note: str) -> Screen:
        alone = reply.interaction.context.dm_channel
        return await self._board(reply.visitor, await reply.player(), game, note, alone)

    async def _board(
        self, visitor: Visitor, player: Player, game: Game, note: str, alone: bool
    ) -> Screen:
        game = await self.services.play.recall_slip(game)
        reader = Reader(self.services, visitor, not game.row.private, alone)
        if game.is_over:
            return ended_screen(snapshot_of(game), player, await ending(reader, game), note)
        shown = snapshot_of(game, player)
        return board_screen(shown, player, note, offer=await offer(reader, game, shown))

    def _offering_web(self, game: Game, screen: Screen) -> Screen:
        return with_browser_button(screen, game.id) if self.web else screen

    async def _went_to(self, reply: Reply, game: Game, message_id: int) -> None:
        self.removal.remember(reply, message_id, game.version)
        in_place = message_id == game.row.board_message
        if in_place and (await reply.player()).current_game == game.id:
            return
        channel_id = reachable_channel(reply)
        try:
            old = await self.services.games.place_board(game, channel_id, message_id)
        except StorageError as error:
            # The new board is shown. At worst an old one stays, whose buttons play nothing.
            log.warning("Could not note where a board is: %s", error)
            return
        if old:
            with suppress(*UNDELIVERED):
                await self.removal.delete(reply, *old, private=game.row.private)
