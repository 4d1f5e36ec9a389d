"""Searches about one move of a puzzle. The players of a race or a daily mostly ask the same."""

from collections.abc import Callable
from typing import TypeVar

from bot.engine.moves import Move
from bot.engine.view import View
from bot.language import current_language
from bot.services.shared_work import SharedWork
from bot.services.workers import Lane

_KEPT = 1000
_Result = TypeVar("_Result")


class Searches:
    """Runs each in `lane`, and keeps the latest results."""

    def __init__(self, lane: Lane) -> None:
        self._lane, self._shared = lane, SharedWork(_KEPT)

    async def result(self, job: Callable[[View, Move], _Result], view: View, move: Move) -> _Result:
        key = job, view, move, current_language()
        return await self._shared.result(key, lambda: self._lane.run(job, view, move))
