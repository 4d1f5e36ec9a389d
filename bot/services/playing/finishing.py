"""The checks that find a casual deal as good as won, so that Finish is offered early.

No move waits for one. They run one at a time, as short jobs in the lane of hints, so that a hint
waits for one such job at most.
"""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import TypeVarTuple

from bot.analysis import finishing
from bot.services.context import Context
from bot.services.errors import NotSure, Unavailable
from bot.services.playing.game import Game
from bot.services.workers import Workers
from bot.storage import games
from bot.storage.db.database import StorageError

log = logging.getLogger(__name__)
# A check that finds people's jobs running pauses, and is skipped once it has paused this often.
_PAUSE_SECONDS, _MOST_PAUSES = 0.2, 5
_Arguments = TypeVarTuple("_Arguments")


class _Busy(Exception):
    """People's jobs keep the workers busy."""


class FinishChecks:
    def __init__(self, context: Context, workers: Workers) -> None:
        self.context, self.workers = context, workers
        self.most_waiting = 20
        """How many games may wait for a check. Others go without, until a later turn."""
        self._waiting: dict[int, Game] = {}
        self._woken = asyncio.Event()
        self._pauses = 0

    def note(self, game: Game) -> None:
        """Take note of a saved turn. Only a game's latest position waits."""
        was_waiting = self._waiting.pop(game.id, None)
        if not game.may_be_decided or len(self._waiting) >= self.most_waiting:
            return
        is_due = not len(game.history.text.split()) % finishing.TURNS_A_CHECK
        if is_due or was_waiting or game.is_decided:
            self._waiting[game.id] = game
            self._woken.set()

    async def run(self) -> None:
        """Check games as they come, until cancelled."""
        while True:
            await self._woken.wait()
            self._woken.clear()
            try:
                await self.check_waiting()
            except StorageError as error:
                log.warning("Could not note that a deal is decided: %s", error)
            except Exception:
                log.exception("Could not check whether a deal is decided")

    async def check_waiting(self) -> None:
        while self._waiting:
            # The lane has logged why no worker runs.
            with suppress(_Busy, Unavailable):
                await self._check(self._waiting.pop(next(iter(self._waiting))))

    async def finish(self, game: Game) -> Game:
        """The game with Finish's turn, not yet saved. Raises `NotSure` if there is none."""
        moves = []
        if game.is_decided:
            moves = await self.workers.hints.run(finishing.play_on, game.history.position)
        stopped = not game.history.position.play_all(moves).view.is_won
        if stopped and game.is_decided:
            await self._store(game.id, "")
        if not moves:
            raise NotSure
        decided = "" if stopped else game.row.decided_after
        row = replace(game.row, finished_early=True, decided_after=decided)
        return replace(game, row=row, history=game.history.then(moves), finish_stopped=stopped)

    async def _check(self, game: Game) -> None:
        self._pauses = 0
        if game.is_decided:
            if not await self._ask(finishing.is_still_sure, game.view):
                await self._store(game.id, "")
            return
        for batch in finishing.batches(game.view):
            if not await self._ask(finishing.wins_all, game.view, batch):
                return
        await self._store(game.id, game.history.text)

    async def _ask(self, job: Callable[[*_Arguments], bool], *arguments: *_Arguments) -> bool:
        while not (self.workers.hints.is_free and self.workers.requests.is_free):
            self._pauses += 1
            if self._pauses > _MOST_PAUSES:
                raise _Busy
            await asyncio.sleep(_PAUSE_SECONDS)
        return await self.workers.hints.run(job, *arguments)

    async def _store(self, game_id: int, turns: str) -> None:
        async with self.context.database.one_write() as db:
            await games.update(db, game_id, decided_after=turns)
        if later := self._waiting.get(game_id):
            self._waiting[game_id] = replace(later, row=replace(later.row, decided_after=turns))
