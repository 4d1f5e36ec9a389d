"""Brings boards up to date with moves that were made outside Discord.

Nothing here is stored. A board that is left behind catches up on its next press.
"""

import asyncio
import logging
from dataclasses import dataclass

import discord

from bot.chat.answering.delivery import EDITS_USED_UP, NO_UPLOADS, UNDELIVERED, retried
from bot.chat.answering.removal import OUT_OF_REACH, TOKEN_SECONDS, Showing
from bot.chat.base_client import BaseClient
from bot.chat.showing.boards import Boards
from bot.language import language_for, speak
from bot.services.errors import NoGame
from bot.services.playing.game import Game
from bot.storage.db.database import StorageError

log = logging.getLogger(__name__)
BOARD_GAP_SECONDS = 10
# Half of what Discord allows in a channel, which leaves room for posts.
CHANNEL_GAP_SECONDS = 2
# Between any two edits. It bounds the drawing, and takes a tenth of Discord's 50 requests a second.
_PAUSE_SECONDS = 0.2
_MOST_FAILURES = 3


@dataclass
class _Board:
    player_id: int
    channel_id: int | None
    """The channel whose limit its edits count against, if any."""
    behind: bool = True
    ended: bool = False
    tried_at: float = 0
    editing: bool = False
    overtaken: bool = False
    """Whether the game changed during the last edit, which may then have replaced a newer one."""
    failures: int = 0
    may_attach: bool = True
    refused: tuple[int, Showing | None] | None = None
    """The message that Discord would not edit. Another press on it earns another try."""


class Follower:
    def __init__(self, bot: BaseClient, screens: Boards) -> None:
        self._bot, self._screens = bot, screens
        self._now = bot.services.context.timekeeper.now
        self._boards: dict[int, _Board] = {}
        self._channels: dict[int | None, float] = {}
        self._edits: set[asyncio.Task[None]] = set()
        self._wanted = asyncio.Event()

    def follow(self, game: Game, changed: bool = False) -> None:
        """Have the game's board, if it has one, show the game as it will then stand.

        With `changed`, it is edited even if it shows this version: there is other news for it.
        """
        row = game.row
        if row.board_message:
            board = self._boards.setdefault(game.id, _Board(row.player_id, None))
            in_channel = not row.private and row.board_channel != OUT_OF_REACH
            board.channel_id = row.board_channel if in_channel else None
            board.behind, board.ended = True, game.is_over
            board.overtaken |= changed
            self._wanted.set()

    async def run(self) -> None:
        """Make the edits as they fall due, until cancelled."""
        try:
            while await self._wanted.wait():
                self._start_next()
                await asyncio.sleep(_PAUSE_SECONDS)
        finally:
            for edit in self._edits:
                edit.cancel()

    async def tick(self) -> None:
        """Make every edit that is due now, and return once each has been tried."""
        while self._start_next() or self._edits:
            await asyncio.wait(self._edits)

    def _start_next(self) -> bool:
        """Start the most pressing edit: an ending, or else that of the board longest untouched."""
        now = self._now()
        self._forget_idle(now)
        if not any(board.behind or board.editing for board in self._boards.values()):
            self._wanted.clear()
        due = [each for each in self._boards.items() if self._is_due(each[1], now)]
        if not due or not self._bot.is_ready() or self._bot.responses.limited_for():
            return False
        game_id, board = min(due, key=lambda each: (not each[1].ended, each[1].tried_at))
        board.behind, board.editing, board.tried_at = False, True, now
        if board.channel_id:
            self._channels[board.channel_id] = now
        edit = asyncio.create_task(self._try(game_id, board))
        self._edits.add(edit)
        edit.add_done_callback(self._edits.discard)
        return True

    def _is_due(self, board: _Board, now: float) -> bool:
        rested = now - board.tried_at >= BOARD_GAP_SECONDS or (board.ended and not board.failures)
        free = not board.editing and board.channel_id not in self._channels
        return board.behind and rested and free

    def _forget_idle(self, now: float) -> None:
        self._channels = {
            channel: at for channel, at in self._channels.items() if now - at < CHANNEL_GAP_SECONDS
        }
        self._boards = {
            game_id: board
            for game_id, board in self._boards.items()
            if board.behind or now - board.tried_at < TOKEN_SECONDS
        }

    async def _try(self, game_id: int, board: _Board) -> None:
        try:
            await self._update(game_id, board)
            board.failures = 0
        except NoGame:
            board.behind = False
        except (*UNDELIVERED, StorageError) as error:
            log.warning("Could not bring the board of game %s up to date: %s", game_id, error)
            board.failures += 1
            board.behind |= board.failures < _MOST_FAILURES
        except Exception:
            self._bot.metrics.count_fault("bug")
            log.exception("Unexpected fault in following game %s", game_id)
        finally:
            board.editing = False

    async def _update(self, game_id: int, board: _Board) -> None:
        games = self._bot.services.games
        game = await games.own(board.player_id, game_id)
        message_id = game.row.board_message or 0
        showing = self._screens.removal.showing(message_id)
        shown_by_a_press = showing and showing.version == game.version and not board.overtaken
        in_reach = showing or (not game.row.private and game.row.board_channel != OUT_OF_REACH)
        if shown_by_a_press or not in_reach or board.refused == (message_id, showing):
            return
        try:
            await self._edit(game, board, showing)
        except discord.HTTPException as error:
            if error.status >= 500 or (error.status == 429 and error.code not in EDITS_USED_UP):
                raise
            # Discord bans an address for too many refused requests.
            board.refused = message_id, showing
            return
        board.overtaken = (await games.own(board.player_id, game_id)).version != game.version
        board.behind |= board.overtaken

    async def _edit(self, game: Game, board: _Board, showing: Showing | None) -> None:
        bot, message_id = self._bot, game.row.board_message or 0
        player = await bot.services.players.get(board.player_id)
        speak(language_for(player.language, showing and showing.visitor.locale, player.locale))
        screen = await self._screens.unasked(player, game, showing)
        may_attach = board.may_attach and (not showing or showing.may_attach)
        shown = await bot.presenter.present(screen, player, may_attach)
        try:
            if showing:
                await retried(lambda: showing.edit(bot, shown))
            else:
                channel = bot.get_partial_messageable(game.row.board_channel or 0)
                message = channel.get_partial_message(message_id)
                await retried(lambda: message.edit(**shown.as_edit()))
        except discord.HTTPException as error:
            if not (error.code in NO_UPLOADS and shown.download and may_attach):
                raise
            board.may_attach = False
            await self._edit(game, board, showing)
