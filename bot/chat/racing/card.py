"""Edits one race's public card: by an interaction's token if it has one, or else as the bot."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

import discord

from bot.chat.answering.delivery import BLOCKED_BY_AUTOMOD, UNDELIVERED
from bot.chat.answering.presenter import Presented
from bot.chat.answering.removal import UNKNOWN_MESSAGE, Showing
from bot.chat.answering.reply import Reply
from bot.chat.base_client import BaseClient
from bot.chat.posts.destination import Destination, show, without_text
from bot.chat.posts.tags import digest_of
from bot.chat.screen import Screen
from bot.chat.screens.race import race_card
from bot.language import speaking
from bot.services.challenges.race import Race
from bot.storage.db.database import StorageError
from bot.storage.players import Player

log = logging.getLogger(__name__)
EDIT_GAP_SECONDS = 3
_Edit = Callable[[Presented], Awaitable[object]]


class Card:
    def __init__(self, bot: BaseClient, race: Race) -> None:
        self._bot = bot
        self._race_id = race.id
        self._clock = bot.services.context.timekeeper.now
        self._guild_id = race.challenge.guild_id
        self._channel = bot.get_partial_messageable(race.challenge.channel_id or 0)
        self._message_id, self._digest = race.row.card_id, race.row.card_digest
        self._in_reach = race.row.in_reach
        self._answered: Showing | None = None
        self._is_blocked = self._was_replaced = False
        # It may have been edited just before a restart.
        self._edited_at = self._clock()
        self.is_done = race.row.card_done

    @property
    def can_be_edited(self) -> bool:
        return not self.is_done and self._way_to_edit() is not None

    @property
    def is_stranded(self) -> bool:
        """Whether it has more to show, and only a new interaction gives a way to show it."""
        return not (self.is_done or self.can_be_edited)

    @property
    def rest(self) -> float:
        """Seconds until it may be edited again."""
        return max(EDIT_GAP_SECONDS - abs(self._clock() - self._edited_at), 0)

    def has_left(self, message_id: int) -> bool:
        """Whether the card has been posted again since it was this message."""
        return self._message_id not in (None, message_id)

    def claim_replacing(self) -> bool:
        """Whether the caller should post a new card. Only the first who finds it stranded may."""
        if self._was_replaced or not self.is_stranded:
            return False
        self._was_replaced = True
        return True

    def use(self, reply: Reply, message_id: int, digest: str | None = None) -> None:
        """Edit this message from now on, by that token. `digest` is what it shows, if known."""
        if digest is not None or message_id != self._message_id:
            self._digest = digest or ""
        self._answered, self._message_id = Showing.of(reply, message_id), message_id

    async def show(self, race: Race) -> bool:
        """Edit the card if it has changed and may be edited now. Returns whether to `store` it.

        An edit that fails is made on a later call.
        """
        if self.rest or not self.can_be_edited:
            return False
        with speaking(race.row.language):
            screen = race_card(race)
            if self._is_blocked:
                # One player's name would otherwise stop the race, and alert moderators each time.
                screen = without_text(screen)
            changed = digest_of(screen) != self._digest
            if changed:
                await self._edit(screen)
        is_final = race.challenge.settled and digest_of(screen) == self._digest
        self.is_done |= is_final
        return changed or is_final

    async def store(self) -> None:
        """Store what it shows, for after a restart. Without that, it is only edited once more."""
        with suppress(StorageError):
            shown = self._message_id, self._digest, self.is_done
            await self._bot.services.races.note_card(self._race_id, *shown)

    def _way_to_edit(self) -> _Edit | None:
        """A token comes first, since its requests count against no limit of the bot's."""
        if self._answered and self._clock() < self._answered.expires:
            return partial(self._answered.edit, self._bot)
        is_member = self._guild_id is None or self._bot.get_guild(self._guild_id)
        if self._message_id and self._in_reach and is_member:
            message = self._channel.get_partial_message(self._message_id)
            return lambda shown: message.edit(**shown.as_edit())
        return None

    async def _edit(self, screen: Screen) -> None:
        edit, answered = self._way_to_edit(), self._answered
        assert edit is not None
        may_attach = answered.may_attach if answered else True
        to = Destination(self._channel, Player(0, ""), "", may_attach)
        # A request that seems to fail may have arrived, so until it is answered nothing is known.
        self._digest = ""
        try:
            await show(self._bot, to, screen, edit)
            self._digest = digest_of(screen)
        except UNDELIVERED as error:
            log.warning("Could not edit a race's card: %s", error)
            if isinstance(error, discord.HTTPException) and error.status in (400, 401, 403, 404):
                self._learn_from(error, answered)
        finally:
            self._edited_at = self._clock()

    def _learn_from(self, refusal: discord.HTTPException, answered: Showing | None) -> None:
        """Never repeat a refused request: Discord bans an address for too many of those."""
        if refusal.code == UNKNOWN_MESSAGE:
            self.is_done = True
        elif refusal.code == BLOCKED_BY_AUTOMOD and not self._is_blocked:
            self._is_blocked = True
        elif not (answered and self._clock() < answered.expires):
            self._in_reach = False
        elif answered is self._answered:
            self._answered = None
