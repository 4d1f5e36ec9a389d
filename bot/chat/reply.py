"""The answer to one interaction: within Discord's three seconds, whatever else is slow."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar

import aiohttp
import discord
from discord import InteractionType
from discord.app_commands import Choice

from bot.chat.markup import clipped
from bot.chat.presenter import Presented, modal_for
from bot.chat.screen import Question, Screen
from bot.services.context import Visitor
from bot.storage.players import Player

if TYPE_CHECKING:
    from bot.chat.client import SolitaireBot

log = logging.getLogger(__name__)
# Leaves time for the deferral to travel, and for discord.py's one-second wait after a 5xx.
DEFER_AFTER_SECONDS = 1.6
ALREADY_ANSWERED = 40060
TRIES = 3
UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, ConnectionError)
_Result = TypeVar("_Result")


def visitor_of(user: discord.abc.User, guild_id: int | None = None) -> Visitor:
    name = "".join(filter(str.isprintable, user.global_name or user.name)).strip()
    return Visitor(user.id, name or user.name, guild_id)


class Reply:
    def __init__(self, interaction: "discord.Interaction[SolitaireBot]") -> None:
        self.interaction = interaction
        self.bot = interaction.client
        self.visitor = visitor_of(interaction.user, interaction.guild_id)
        self.original_id: int | None = None
        """The message that this interaction's token calls `@original`."""
        self._player: Player | None = None
        self._answered = False
        self._stand_by: bool | None = None
        """Whether the original is private, while it is only a notice to be replaced."""
        self._turn = asyncio.Lock()
        loop = asyncio.get_running_loop()
        # Time spent in a queue on the way here counts, but a skewed clock mustn't defer everything.
        age = self.bot.services.context.clock() - interaction.created_at.timestamp()
        self._began = loop.time()
        self._deadline = loop.call_later(
            DEFER_AFTER_SECONDS - min(max(age, 0), 1.2), self._defer_soon
        )
        self._deferring: asyncio.Task[None] | None = None
        interaction.extras["reply"] = self

    @staticmethod
    def of(interaction: "discord.Interaction[SolitaireBot]") -> "Reply":
        reply: Reply = interaction.extras["reply"]
        return reply

    @property
    def on_message(self) -> bool:
        """Whether a press, and not a command, began this."""
        return self.interaction.message is not None

    @property
    def may_attach(self) -> bool:
        allowed = self.interaction.app_permissions
        return allowed.attach_files or not allowed.value or not self.interaction.guild_id

    async def player(self) -> Player:
        self._player = self._player or await self.bot.services.players.get(self.visitor.id)
        return self._player

    def use_settings(self, player: Player | None) -> None:
        """Show what follows with these settings; with None, with whatever is at hand."""
        self._player = player or self._player or Player(self.visitor.id, self.visitor.name)

    async def send(self, screen: Screen, *, private: bool = True) -> int:
        """Answer with a new message, and return its id."""
        shown = await self._present(screen)
        async with self._turn:
            stand_by, self._stand_by = self._stand_by, None
            if not self._answered:
                return await self._send_first(shown, private)
            if stand_by == private:
                return await self._edit_original(shown)
            if stand_by is not None:
                # A message can't change between private and public, so the notice makes way.
                # It is edited first, or Discord would put the follow-up in its place.
                await _retried(lambda: self.interaction.edit_original_response(content="…"))
            message = await self.interaction.followup.send(
                shown.content, view=shown.view, files=shown.files(), ephemeral=private, wait=True
            )
            if stand_by is not None:
                with suppress(*UNDELIVERED):
                    await self.interaction.delete_original_response()
            return message.id

    async def edit(self, screen: Screen) -> int:
        """Answer by changing the message that was pressed, and return its id."""
        message = self.interaction.message
        assert message is not None
        shown = await self._present(screen)
        async with self._turn:
            self.original_id = message.id
            try:
                if self._answered:
                    return await self._edit_original(shown)
                await self._answer(
                    lambda: self.interaction.response.edit_message(
                        content=shown.content, view=shown.view, attachments=shown.files()
                    )
                )
            except UNDELIVERED:
                if message.flags.ephemeral:
                    raise
                # The token is no good, but the bot can still put its own message right.
                await message.edit(
                    content=shown.content, view=shown.view, attachments=shown.files()
                )
        return message.id

    async def show(self, screen: Screen, *, private: bool = True) -> int:
        """In place for a press; as a new message for a command."""
        return await (self.edit(screen) if self.on_message else self.send(screen, private=private))

    async def stand_by(self, text: str, *, private: bool = True) -> None:
        """Say that something is under way, in a message that the next `send` replaces."""
        if await self.send(Screen(text), private=private) == self.original_id:
            self._stand_by = private

    async def ask(self, question: Question) -> None:
        async with self._turn:
            if not self._answered:
                await self._answer(
                    lambda: self.interaction.response.send_modal(modal_for(question))
                )
                return
        await self.send(Screen("I was too slow to open the box. Please press again."))

    async def suggest(self, choices: list[tuple[str, str]]) -> None:
        """Answer an autocomplete with names and their values."""
        offered = [Choice(name=clipped(name, 100), value=value) for name, value in choices[:25]]
        async with self._turn:
            if not self._answered:
                await self._answer(lambda: self.interaction.response.autocomplete(offered))

    async def defer(self) -> None:
        if self.interaction.type is InteractionType.autocomplete:
            await self.suggest([])
            return
        async with self._turn:
            if not self._answered:
                await self._answer(lambda: self.interaction.response.defer(ephemeral=True))
                self._stand_by = None if self.on_message else True

    def release(self) -> None:
        """Let the interaction be freed at once, and not by the cycle collector."""
        self.interaction.extras.clear()

    def _defer_soon(self) -> None:
        async def defer() -> None:
            try:
                await self.defer()
            except UNDELIVERED as error:
                log.warning("Could not defer an answer: %s", error)

        self._deferring = asyncio.create_task(defer())

    async def _present(self, screen: Screen) -> Presented:
        return await self.bot.presenter.present(screen, await self.player(), self.may_attach)

    async def _send_first(self, shown: Presented, private: bool) -> int:
        sent = await self._answer(
            lambda: self.interaction.response.send_message(
                shown.content, view=shown.view, files=shown.files(), ephemeral=private
            )
        )
        message_id = sent.message_id if sent else None
        self.original_id = message_id or (await _retried(self.interaction.original_response)).id
        return self.original_id

    async def _edit_original(self, shown: Presented) -> int:
        message = await _retried(
            lambda: self.interaction.edit_original_response(
                content=shown.content, view=shown.view, attachments=shown.files()
            )
        )
        self.original_id = message.id
        return message.id

    async def _answer(self, respond: Callable[[], Awaitable[_Result]]) -> _Result | None:
        """Give the one first answer. None means that a try which seemed lost had arrived."""
        self._deadline.cancel()
        try:
            result = await _retried(respond)
        except discord.HTTPException as error:
            if error.code != ALREADY_ANSWERED:
                raise
            result = None
        self._answered = True
        self.bot.metrics.answer_seconds.observe(asyncio.get_running_loop().time() - self._began)
        return result


async def _retried(request: Callable[[], Awaitable[_Result]]) -> _Result:
    """discord.py gives up on a reset connection. Use only for requests that are safe to repeat."""
    for _ in range(TRIES - 1):
        with suppress(aiohttp.ClientError, ConnectionError):
            return await request()
    return await request()
