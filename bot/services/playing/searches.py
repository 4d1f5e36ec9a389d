"""Searches about one move of a puzzle. The players of a race or a daily mostly ask the same."""

from collections import OrderedDict
from collections.abc import Callable
from typing import Any, TypeVar

from bot.engine.moves import Move
from bot.engine.view import View
from bot.language import current_language
from bot.services.workers import Lane

_KEPT = 1000
_Result = TypeVar("_Result")


class Searches:
    """Runs each in `lane`, and keeps the latest results."""

    def __init__(self, lane: Lane) -> None:
        self._run = lane.run
        self._results: OrderedDict[object, Any] = OrderedDict()

    async def result(self, job: Callable[[View, Move], _Result], view: View, move: Move) -> _Result:
        key = job, view, move, current_language()
        result: _Result = self._results.pop(key, None) or await self._run(job, view, move)
        self._results[key] = result
        if len(self._results) > _KEPT:
            self._results.popitem(last=False)
        return result
