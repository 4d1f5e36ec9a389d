"""Follows each open race with a task of its own. With no race open, it reads nothing."""

import asyncio
import logging
from collections.abc import Coroutine
from contextlib import suppress
from contextvars import Context
from math import inf

from bot.chat.answering.delivery import UNDELIVERED
from bot.chat.answering.errors import report
from bot.chat.answering.removal import Showing
from bot.chat.answering.reply import Reply
from bot.chat.base_client import BaseClient
from bot.chat.racing.card import Card
from bot.chat.screen import Screen
from bot.chat.screens.web import browser_note
from bot.chat.showing.boards import Boards
from bot.chat.showing.follower import Follower
from bot.engine.errors import Refusal
from bot.language import _, speak
from bot.services.challenges.race import Phase, Race
from bot.services.upkeep import faults_noted
from bot.storage.db.database import StorageError

log = logging.getLogger(__name__)
# The race is read from the database, since a browser's move may reach another process.
LOOK_SECONDS = 1
_RETRY_SECONDS = 3
_PREPARE_AGAIN_SECONDS = 15


class Watch:
    """One race: its card, and the private messages that wait to become its first boards."""

    def __init__(self, bot: BaseClient, boards: Boards, follower: Follower, race: Race) -> None:
        self.card = Card(bot, race)
        self._bot, self._boards, self._follower = bot, boards, follower
        self._race = race
        self._waiting: dict[int, tuple[Reply, Showing]] = {}
        self._beside: set[asyncio.Task[None]] = set()
        self._looking = asyncio.Lock()
        self._prepare_at = 0.0
        """When to ask for the puzzles that the lobby lacks. Never, while they are being made."""

    @property
    def is_needed(self) -> bool:
        unsettled = not self._race.challenge.settled
        return unsettled or self.card.can_be_edited or bool(self._waiting or self._beside)

    async def seat(self, reply: Reply, waiting: Showing | None) -> None:
        """Have this message, and no earlier one, become the player's first board."""
        _reply, earlier = self._waiting.pop(reply.visitor.id, (None, None))
        if waiting:
            self._waiting[reply.visitor.id] = reply, waiting
        if earlier:
            with suppress(*UNDELIVERED):
                await earlier.delete(self._bot)

    async def run(self) -> None:
        try:
            self._prepare_if_due()
            while self.is_needed:
                await asyncio.sleep(self._until_next_look())
                if not await self._tried_to_look():
                    await asyncio.sleep(_RETRY_SECONDS)
        finally:
            for task in self._beside:
                task.cancel()

    async def catch_up(self) -> None:
        """Do what is due now, and return when that is over."""
        await self._look()
        await asyncio.gather(*self._beside)

    def _until_next_look(self) -> float:
        wait = self.card.rest or LOOK_SECONDS
        if self._race.phase is Phase.COUNTDOWN:
            now = self._bot.services.context.timekeeper.now()
            wait = min(wait, self._race.challenge.opens_at - now)
        return max(wait, 0.01)

    async def _tried_to_look(self) -> bool:
        with faults_noted("a race", self._bot.metrics.count_fault):
            if await self._bot.responses.confirm_clock():
                await self._look()
                return True
        return False

    async def _look(self) -> None:
        async with self._looking:
            before, race = self._race, await self._bot.services.races.advance(self._race.id)
            self._race = race
            self._prepare_if_due()
            if race.phase not in (Phase.LOBBY, Phase.COUNTDOWN):
                waiting, self._waiting = self._waiting, {}
                for reply, _message in waiting.values():
                    self._beside_the_card(self._hand_out(reply, race))
            if race.phase is Phase.OVER and not before.has_ended:
                self._beside_the_card(self._end_boards(race))
            if await self.card.show(race):
                self._beside_the_card(self.card.store())

    def _beside_the_card(self, work: Coroutine[None, None, None]) -> None:
        """In a task of its own, so that a slow board or database never holds the card back."""
        task = asyncio.create_task(work)
        self._beside.add(task)
        task.add_done_callback(self._beside.discard)

    def _prepare_if_due(self) -> None:
        if self._race.lacks_puzzles and self._bot.services.context.now() >= self._prepare_at:
            self._prepare_at = inf
            self._beside_the_card(self._prepare())

    async def _prepare(self) -> None:
        try:
            await self._bot.services.races.prepare(self._race.id)
        except (Refusal, StorageError) as error:
            log.warning("Could not make a race's puzzles; trying again shortly: %s", error)
        finally:
            self._prepare_at = self._bot.services.context.now() + _PREPARE_AGAIN_SECONDS

    async def _end_boards(self, race: Race) -> None:
        """Show each player their final place, since their board may hide the card."""
        for racer in race.racers:
            # If this fails, the board catches up on its next press.
            with suppress(Refusal, StorageError):
                game = await self._bot.services.races.play(racer.player_id, race.id)
                self._follower.follow(game, changed=True)

    async def _hand_out(self, reply: Reply, race: Race) -> None:
        speak(reply.language)
        try:
            if race.phase is Phase.CLOSED:
                await reply.send(Screen(_("This race never started.")))
            else:
                game = await self._bot.services.races.play(reply.visitor.id, race.id)
                await self._boards.post(reply, game, browser_note() if self._boards.web else "")
        except UNDELIVERED as error:
            # Play on the card gives them the board.
            log.warning("Could not hand out a race's first board: %s", error)
        except Exception as error:
            await report(reply, error)


class Watches:
    def __init__(self, bot: BaseClient, boards: Boards, follower: Follower) -> None:
        self._bot, self._boards, self._follower = bot, boards, follower
        self._open: dict[int, tuple[Watch, asyncio.Task[None]]] = {}
        self._resumed = False

    def of(self, race: Race) -> Watch:
        """The race's watch, which is started if it is not running."""
        watch, task = self._open.get(race.id, (None, None))
        if watch is None or task is None or task.done():
            watch = Watch(self._bot, self._boards, self._follower, race)
            # An empty context, so that it does not keep the language of the press that began it.
            task = asyncio.create_task(watch.run(), context=Context())
            task.add_done_callback(lambda done: self._forget(race.id, done))
            self._open[race.id] = watch, task
        return watch

    def keeps_current(self, race_id: int) -> bool:
        """Whether the race is being watched, with a card that can be edited."""
        return race_id in self._open and self._open[race_id][0].card.can_be_edited

    async def resume(self) -> None:
        """Watch the races that were left open in this process's servers. Once is enough."""
        if not self._resumed:
            races = self._bot.services.races
            for race_id, guild_id in (await races.unfinished_cards()).items():
                if self._bot.serves(guild_id):
                    self.of(await races.get(race_id))
            self._resumed = True

    async def catch_up(self) -> None:
        """Do what is due in every race now, and return when that is over."""
        await self.resume()
        await asyncio.gather(*(watch.catch_up() for watch, _task in self._open.values()))

    async def close(self) -> None:
        tasks = [task for _watch, task in self._open.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _forget(self, race_id: int, task: asyncio.Task[None]) -> None:
        if race_id in self._open and self._open[race_id][1] is task:
            del self._open[race_id]
