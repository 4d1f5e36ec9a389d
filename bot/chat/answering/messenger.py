"""Chooses the requests that put an interaction's messages on the screen, each exactly once."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, TypeVar

import discord
from discord import InteractionType, ui

from bot.chat.answering.delivery import (
    BLOCKED_BY_AUTOMOD,
    EDITS_USED_UP,
    UNDELIVERED,
    first_answer,
    raced,
    retried,
)
from bot.chat.answering.presenter import Presented

# The message has been deleted, takes no more edits for now, or lies in an archived thread.
UNEDITABLE = (10008, *EDITS_USED_UP, 50083)
PLACEHOLDER = "…"
log = logging.getLogger(__name__)
# However late an interaction or its answer is, the answer gets this long before a deferral.
SHORTEST_WAIT = 0.3
_Result = TypeVar("_Result")


class _Notice(NamedTuple):
    """A message that says that work is under way, and that the next one replaces."""

    private: bool
    follow_up_id: int | None = None
    """None if it is the original answer."""


class Messenger:
    """Discord needs a first answer within three seconds, so it defers by itself after `wait`.

    `observe` gets the seconds that the first answer took.
    """

    def __init__(
        self, interaction: discord.Interaction[Any], wait: float, observe: Callable[[float], None]
    ) -> None:
        self.original_id: int | None = None
        """The message that this interaction's token calls `@original`."""
        self._interaction = interaction
        self._notice: _Notice | None = None
        self._menu_is_picked = "values" in (interaction.data or {})
        self._turn = asyncio.Lock()
        self._answered, self._observe, self._loop = False, observe, asyncio.get_running_loop()
        self._began = self._loop.time()
        self._timer = self._loop.call_later(max(wait, SHORTEST_WAIT), self._start_deferring)

    async def answer_first(self, respond: Callable[[], Awaitable[object]]) -> bool:
        """Give an answer that can only be the first. False if there has been one."""
        async with self._turn:
            if self._answered:
                return False
            self._timer.cancel()
            await first_answer(respond)
            self._note_answer()
            return True

    async def defer(self) -> None:
        interaction = self._interaction
        if interaction.type is InteractionType.autocomplete:
            await self.answer_first(lambda: interaction.response.autocomplete([]))
        elif await self.answer_first(lambda: interaction.response.defer(ephemeral=True)):
            # A deferred command shows "is thinking". A deferred press shows nothing.
            self._notice = None if interaction.message else _Notice(private=True)

    async def send(self, shown: Presented, private: bool, is_notice: bool = False) -> int:
        """Show a new message, and return its id. The next one replaces a notice."""
        if self._menu_is_picked:
            # After a deferral, the token can still edit the message that holds the menu.
            await self.defer()
        async with self._turn:
            message_id = await self._send(shown, private)
            if is_notice:
                follow_up_id = None if message_id == self.original_id else message_id
                self._notice = _Notice(private, follow_up_id)
            if self._menu_is_picked:
                await self._clear_menu()
        return message_id

    async def edit(self, shown: Presented) -> int:
        """Change the message that was pressed, or else send one like it. Returns the id."""
        message, response = self._interaction.message, self._interaction.response
        assert message is not None
        async with self._turn:
            self._menu_is_picked = False
            try:
                deferred = self._answered
                if not deferred:
                    _, deferred = await self._race(
                        lambda: response.edit_message(**shown.as_edit()), response.defer
                    )
                if deferred:
                    await self._edit_own(None, shown.as_edit)
            except UNDELIVERED as error:
                code = error.code if isinstance(error, discord.HTTPException) else None
                if code in UNEDITABLE:
                    return await self._send(shown, message.flags.ephemeral)
                forbidden = isinstance(error, discord.Forbidden) or code == BLOCKED_BY_AUTOMOD
                if forbidden or message.flags.ephemeral:
                    raise
                # The token has failed, but the bot can still edit its own public message.
                await retried(lambda: message.edit(**shown.as_edit()))
        self.original_id = message.id
        return message.id

    async def _race(
        self, respond: Callable[[], Awaitable[_Result]], defer: Callable[[], Awaitable[object]]
    ) -> tuple[_Result | None, bool]:
        """Answer, and defer as well if that is slow. Returns what `raced` does."""
        self._timer.cancel()
        wait = max(self._timer.when() - self._loop.time(), SHORTEST_WAIT)
        outcome = await raced(respond, defer, wait)
        self._note_answer()
        return outcome

    def _start_deferring(self) -> None:
        async def defer() -> None:
            try:
                await self.defer()
            except UNDELIVERED as error:
                log.warning("Could not defer an answer: %s", error)

        self._deferring = asyncio.create_task(defer())

    def _note_answer(self) -> None:
        self._answered = True
        self._observe(self._loop.time() - self._began)

    async def _send(self, shown: Presented, private: bool) -> int:
        interaction = self._interaction
        if not self._answered:
            sent, deferred = await self._race(
                lambda: interaction.response.send_message(**shown.as_new(), ephemeral=private),
                lambda: interaction.response.defer(ephemeral=private, thinking=True),
            )
            if not deferred:
                message_id = sent.message_id if sent else None
                self.original_id = message_id or (await retried(interaction.original_response)).id
                return self.original_id
            self._notice = _Notice(private)
        notice = self._notice
        if notice is None:
            message_id = await self._follow_up(shown, private)
        elif notice.private == private and not shown.pinged:
            message_id = await self._edit_own(notice.follow_up_id, shown.as_edit)
        else:
            # An edit can't ping or change who sees a message, so the notice is deleted instead.
            # It is edited first, or Discord would put the follow-up in place of "is thinking".
            await self._edit_own(notice.follow_up_id, lambda: {"content": PLACEHOLDER})
            message_id = await self._follow_up(shown, private)
            with suppress(*UNDELIVERED):
                await retried(lambda: self._delete_own(notice.follow_up_id))
        self._notice = None
        return message_id

    async def _follow_up(self, shown: Presented, private: bool) -> int:
        send = partial(self._interaction.followup.send, ephemeral=private, wait=True)
        if private:
            return (await retried(lambda: send(**shown.as_new()))).id
        # A follow-up has no nonce, so a retry may send it twice. So send a short placeholder and
        # edit the content in, which is safe to repeat. The pings go first: an edit notifies nobody.
        text = " ".join([*shown.pinged, PLACEHOLDER])
        blank = await retried(lambda: send(text, allowed_mentions=shown.mentions))
        try:
            return await self._edit_own(blank.id, shown.as_edit)
        except UNDELIVERED:
            with suppress(*UNDELIVERED):
                await retried(blank.delete)
            raise

    async def _edit_own(
        self, follow_up_id: int | None, changes: Callable[[], dict[str, Any]]
    ) -> int:
        """Edit a follow-up or, with None, the original answer."""
        interaction = self._interaction
        if follow_up_id:
            await retried(lambda: interaction.followup.edit_message(follow_up_id, **changes()))
            return follow_up_id
        message = await retried(lambda: interaction.edit_original_response(**changes()))
        self.original_id = message.id
        return message.id

    async def _delete_own(self, follow_up_id: int | None) -> None:
        if follow_up_id:
            await self._interaction.followup.delete_message(follow_up_id)
        else:
            await self._interaction.delete_original_response()

    async def _clear_menu(self) -> None:
        """Discord's app sends nothing for a second pick of an option, until the next edit."""
        self._menu_is_picked = False
        assert self._interaction.message is not None
        view = ui.View.from_message(self._interaction.message)
        view.stop()
        with suppress(*UNDELIVERED):
            await self._edit_own(None, lambda: {"view": view})
