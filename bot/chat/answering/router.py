"""Sends every press, choice and typed box to the handler that its id names."""

import inspect
from collections.abc import Awaitable, Callable, Iterator, Sequence
from functools import cache
from typing import Annotated, Any, TypeVar

from pydantic import Field, TypeAdapter, ValidationError

from bot.chat.answering.reply import Reply
from bot.chat.screen import CHOOSE, ID_SEPARATOR, TAG_SEPARATOR
from bot.chat.showing.boards import Boards
from bot.engine.errors import Refusal
from bot.language import _
from bot.present.targets import Id, Number
from bot.services.errors import Stale
from bot.services.playing.game import Game

Handler = Callable[..., Awaitable[None]]
_Handler = TypeVar("_Handler", bound=Handler)
OTHERS = "*"
"""Marks the handler of every id that has none of its own. It gets the id's words as they are."""
_OF_A_GAME = [
    inspect.Parameter(name, inspect.Parameter.POSITIONAL_ONLY, annotation=int)
    for name in ("game_id", "version")
]


def component(name: str, stale: str = "") -> Callable[[_Handler], _Handler]:
    """Mark a method as the handler of `action(name, …)`.

    It gets the reply, then the id's arguments as its annotations say, then what was chosen or
    typed. A first argument of type `Game` takes a game's id and version, which `Games.own` checks.
    If the game has moved on, the pressed board is brought up to date. A button that is not on a
    board gives a `stale` message instead, so that its message is never turned into the board.
    """

    def mark(handler: _Handler) -> _Handler:
        vars(handler).update(component=name, stale=stale)
        return handler

    return mark


class Router:
    def __init__(self, boards: Boards) -> None:
        self.games, self.boards = boards.services.games, boards
        self._handlers: dict[str, tuple[Handler, list[inspect.Parameter]]] = {}

    def include(self, feature: object) -> None:
        for _name, method in inspect.getmembers(feature, inspect.ismethod):
            if name := getattr(method, "component", None):
                _reply, *parameters = inspect.signature(method).parameters.values()
                self._handlers[name] = method, parameters

    async def dispatch(self, reply: Reply) -> None:
        data: Any = reply.interaction.data
        name, *words = data["custom_id"].partition(TAG_SEPARATOR)[0].split(ID_SEPARATOR)
        words += _entered(data)
        if name == CHOOSE and words:
            name, *words = words[-1].split(ID_SEPARATOR)
        if name == OTHERS or name not in self._handlers:
            await self._handlers[OTHERS][0](reply, name, words)
            return
        handler, parameters = self._handlers[name]
        if not parameters or parameters[0].annotation is not Game:
            await handler(reply, *_arguments(parameters, words))
            return
        game_id, version, *others = _arguments([*_OF_A_GAME, *parameters[1:]], words)
        try:
            game = await self.games.own(reply.visitor.id, game_id, version)
            await handler(reply, game, *others)
        except Stale as stale:
            if message := getattr(handler, "stale", ""):
                raise Refusal(_(message)) from None
            await self.boards.catch_up(reply, game_id, stale)


def unknown_button() -> Refusal:
    return Refusal(_("That button is from another version of me; /board brings a fresh one"))


def _arguments(parameters: Sequence[inspect.Parameter], words: Sequence[str]) -> list[Any]:
    """Words may run out early, which leaves the defaults. A modified app can send any id."""
    if any(each.default is each.empty for each in parameters[len(words) :]):
        raise unknown_button()
    pairs = zip(parameters, words, strict=False)
    try:
        return [_checker(each).validate_python(word) for each, word in pairs]
    except ValidationError:
        raise unknown_button() from None


@cache
def _checker(parameter: inspect.Parameter) -> TypeAdapter[Any]:
    """It sets the bounds that a target's fields have, but takes typed text of any length."""
    bounded: dict[type, Any] = {
        int: Id if parameter.name.endswith("_id") else Number,
        str: Annotated[str, Field(pattern=r"^[^\x00]*$")],
    }
    return TypeAdapter(bounded.get(parameter.annotation, parameter.annotation))


def _entered(data: dict[str, Any]) -> Iterator[str]:
    yield from data.get("values", ())
    if "value" in data:
        yield data["value"]
    for inner in (*data.get("components", ()), *filter(None, [data.get("component")])):
        yield from _entered(inner)
