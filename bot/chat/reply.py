"""The answer to one interaction: within Discord's three seconds, whatever else is slow."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, TypeVar

import discord
from discord import InteractionType
from discord.app_commands import Choice

from bot.chat.delivery import DOUBTFUL_AGE, NO_UPLOADS, UNDELIVERED, first_answer, raced, retried
from bot.chat.markup import clipped
from bot.chat.presenter import Presented, modal_for
from bot.chat.screen import Question, Screen
from bot.engine.names import clean_name
from bot.language import language_for, speak
from bot.services.context import Visitor
from bot.storage.players import Player

if TYPE_CHECKING:
    from bot.chat.client import SolitaireBot

log = logging.getLogger(__name__)
# Leaves time for the deferral to travel, and for discord.py's one-second wait after a 5xx.
DEFER_AFTER_SECONDS = 1.6
# However late an interaction or its answer is, the answer gets this long before a deferral.
SHORTEST_WAIT = 0.3
# The message has been deleted, is too old to be edited again, or lies in an archived thread.
UNEDITABLE = (10008, 30046, 50083)
PLACEHOLDER = "…"
_Result = TypeVar("_Result")


def visitor_of(user: discord.abc.User, guild_id: int | None = None) -> Visitor:
    name = clean_name(user.global_name or user.name)
    return Visitor(user.id, name or user.name, guild_id, user.name)


class Reply:
    def __init__(self, interaction: "discord.Interaction[SolitaireBot]") -> None:
        self.interaction = interaction
        self.bot = interaction.client
        self.visitor = visitor_of(interaction.user, interaction.guild_id)
        self.age = self.bot.ages.of(interaction.id)
        self.original_id: int | None = None
        """The message that this interaction's token calls `@original`."""
        self._player: Player | None = None
        self._answered = False
        self._stand_by: bool | None = None
        """Whether the original is private, while it is only a notice to be replaced."""
        self._turn = asyncio.Lock()
        self._loop = asyncio.get_running_loop()
        self._began = self._loop.time()
        self._deadline = self._loop.call_later(
            max(DEFER_AFTER_SECONDS - self.age, SHORTEST_WAIT), self._defer_soon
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

    @property
    def language(self) -> str:
        """The player's setting if it has been read, or else their Discord language."""
        return language_for(self._player and self._player.language, self.interaction.locale)

    async def server_language(self) -> str:
        """The language of what a whole server reads. Outside a server, the player's own."""
        if self.visitor.guild_id is None:
            return self.language
        server = await self.bot.services.admin.server(self.visitor.guild_id)
        return language_for(server.language, self.interaction.guild_locale)

    async def player(self) -> Player:
        """The player as stored when the interaction arrived, or as `use_settings` last had it.

        For a player who was not stored yet, the name is a placeholder: use `visitor.name`.
        """
        self._player = self._player or await self.bot.services.players.get(self.visitor.id)
        return self._player

    def use_settings(self, player: Player | None) -> None:
        """Show what follows with these settings and in their language.

        None keeps the settings already read, or takes the defaults, without asking the database.
        """
        self._player = player or self._player or Player(self.visitor.id, self.visitor.name)
        speak(self.language)

    async def is_awaited(self) -> bool:
        """False if Discord has told the player that this failed, so that it must do nothing."""
        if self.age > DOUBTFUL_AGE:
            try:
                await self.defer()
            except UNDELIVERED:
                return False
            self.bot.ages.note_in_time(self.interaction.id)
        return True

    async def send(self, screen: Screen, *, private: bool = True) -> int:
        """Answer with a new message, and return its id."""
        return await self._deliver(screen, partial(self._send, private=private))

    async def edit(self, screen: Screen) -> int:
        """Answer by changing the message that was pressed, or else with a new one like it."""
        return await self._deliver(screen, self._edit)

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

    async def _deliver(self, screen: Screen, by: Callable[[Presented], Awaitable[int]]) -> int:
        present = partial(self.bot.presenter.present, screen, await self.player())
        shown = await present(self.may_attach)
        async with self._turn:
            try:
                return await by(shown)
            except discord.HTTPException as error:
                if error.code not in NO_UPLOADS or not (screen.picture and shown.download):
                    raise
                return await by(await present(False))

    async def _send(self, shown: Presented, private: bool) -> int:
        interaction = self.interaction
        if not self._answered:
            sent, deferred = await self._race(
                lambda: interaction.response.send_message(**shown.as_new(), ephemeral=private),
                lambda: interaction.response.defer(ephemeral=private, thinking=True),
            )
            if not deferred:
                message_id = sent.message_id if sent else None
                self.original_id = message_id or (await retried(interaction.original_response)).id
                return self.original_id
            self._stand_by = private
        if self._stand_by == private and not shown.pinged:
            message_id = await self._edit_original(shown)
        elif self._stand_by is None:
            message_id = await self._follow_up(shown, private)
        else:
            # An edit can't ping or change who sees a message, so the notice is replaced.
            # It is edited first, or Discord would put the follow-up in its place.
            await retried(lambda: interaction.edit_original_response(content=PLACEHOLDER))
            message_id = await self._follow_up(shown, private)
            with suppress(*UNDELIVERED):
                await retried(interaction.delete_original_response)
        self._stand_by = None
        return message_id

    async def _follow_up(self, shown: Presented, private: bool) -> int:
        send = partial(self.interaction.followup.send, ephemeral=private, wait=True)
        if private:
            sent = await retried(lambda: send(**shown.as_new()))
            return sent.id
        # A follow-up has no nonce, so a second try can double it. Only an edit is safe to repeat.
        # An edit notifies nobody, so the placeholder carries the pings.
        text = " ".join([PLACEHOLDER, *shown.pinged])
        blank = await retried(lambda: send(text, allowed_mentions=shown.mentions))
        try:
            await retried(lambda: blank.edit(**shown.as_edit()))
        except UNDELIVERED:
            with suppress(*UNDELIVERED):
                await retried(blank.delete)
            raise
        return blank.id

    async def _edit(self, shown: Presented) -> int:
        message, response = self.interaction.message, self.interaction.response
        assert message is not None

        def by(edit: Callable[..., Awaitable[_Result]]) -> Callable[[], Awaitable[_Result]]:
            return lambda: edit(**shown.as_edit())

        try:
            if self._answered or (await self._race(by(response.edit_message), response.defer))[1]:
                await self._edit_original(shown)
        except UNDELIVERED as error:
            if isinstance(error, discord.HTTPException) and error.code in UNEDITABLE:
                return await self._send(shown, message.flags.ephemeral)
            if message.flags.ephemeral or isinstance(error, discord.Forbidden):
                raise
            # The token is no good, but the bot can still put its own message right.
            await retried(by(message.edit))
        self.original_id = message.id
        return message.id

    async def _edit_original(self, shown: Presented) -> int:
        message = await retried(lambda: self.interaction.edit_original_response(**shown.as_edit()))
        self.original_id = message.id
        return message.id

    async def _answer(self, respond: Callable[[], Awaitable[object]]) -> None:
        self._deadline.cancel()
        await first_answer(respond)
        self._note_answer()

    async def _race(
        self, respond: Callable[[], Awaitable[_Result]], defer: Callable[[], Awaitable[object]]
    ) -> tuple[_Result | None, bool]:
        self._deadline.cancel()
        wait = max(self._deadline.when() - self._loop.time(), SHORTEST_WAIT)
        outcome = await raced(respond, defer, wait)
        self._note_answer()
        return outcome

    def _note_answer(self) -> None:
        self._answered = True
        self.bot.metrics.answer_seconds.observe(self._loop.time() - self._began)
