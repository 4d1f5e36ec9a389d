"""Admits interactions, so that one player cannot slow the rest and overload is refused early."""

import asyncio
import logging
from contextlib import ExitStack, suppress

from bot.chat.answering.errors import report
from bot.chat.answering.reply import Reply
from bot.engine.errors import Refusal
from bot.language import _, speak
from bot.services.errors import TooMany
from bot.services.presses import Presses
from bot.storage.db.database import StorageError

log = logging.getLogger(__name__)
DRAIN_SECONDS = 5


class Gate:
    def __init__(self, presses: Presses) -> None:
        self._presses = presses
        self._inside: dict[asyncio.Task[object], Reply] = {}
        self._closing = False

    async def admit(self, reply: Reply) -> bool:
        """Whether the interaction may run. If not, the player has been told why.

        The calling task counts as in progress until it ends, and uses the player's language.
        """
        speak(reply.language)
        task, player_id = asyncio.current_task(), reply.visitor.id
        reply.bot.services.context.note_press(reply.age)
        assert task is not None
        task.add_done_callback(lambda _task: reply.release())
        leaving = ExitStack()
        try:
            self._check_room()
            leaving.enter_context(self._presses.counted(player_id))
        except TooMany as objection:
            reply.bot.metrics.errors.labels("turned_away").inc()
            await _turn_away(reply, str(objection))
            return False
        self._inside[task] = reply
        leaving.callback(self._inside.pop, task)
        task.add_done_callback(lambda _task: leaving.close())
        if not await reply.is_awaited():
            reply.bot.metrics.errors.labels("late").inc()
            log.warning("An interaction came %.1f s late, so nothing was done for it", reply.age)
            return False
        if not await _clock_is_trusted(reply):
            reason = _(
                "I can't check the time with Discord, so nothing was played. Please try again"
            )
            await _turn_away(reply, reason)
            return False
        try:
            reply.use_settings(player := await reply.player())
        except StorageError as error:
            await report(reply, error)
            return False
        # If this fails, the next press tries again.
        with suppress(StorageError):
            await reply.bot.services.players.follow_locale(player, reply.visitor.locale)
        return True

    def busy_with(self, player_id: int) -> int:
        return self._presses.in_progress(player_id)

    async def drain(self) -> None:
        """Give running interactions time to finish. Cancel the rest, and tell their players."""
        self._closing = True
        if self._inside:
            await asyncio.wait(self._inside, timeout=DRAIN_SECONDS)
        waiting = dict(self._inside)
        for task in waiting:
            task.cancel()
        await asyncio.gather(*map(_tell_of_restart, waiting.values()))

    def _check_room(self) -> None:
        if self._closing:
            raise TooMany(_("I'm restarting, so nothing was played. Please try again in a minute"))
        if len(self._inside) >= self._presses.limits.presses_in_progress:
            raise TooMany(_("I'm very busy, so nothing was played. Please try again in a moment"))


async def _clock_is_trusted(reply: Reply) -> bool:
    """An interaction's own time usually confirms the clock, at no cost."""
    sent_at = reply.interaction.created_at.timestamp()
    timekeeper = reply.bot.services.context.timekeeper
    return timekeeper.agrees_with(sent_at) or await reply.bot.responses.confirm_clock()


async def _tell_of_restart(reply: Reply) -> None:
    speak(reply.language)
    reason = _("I had to restart part-way through that. In a minute, /board shows where you are")
    await _turn_away(reply, reason)


async def _turn_away(reply: Reply, reason: str) -> None:
    # The database may be the cause of the queue, so the refusal doesn't wait for settings.
    reply.use_settings(None)
    await report(reply, Refusal(reason))
