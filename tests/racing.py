"""A race as its channel and its players see it."""

import pytest

from bot.chat.racing.watch import Watch
from bot.services.calendar import HOUR
from tests.arena import labels


@pytest.fixture(autouse=True)
def looks_only_on_ticks(monkeypatch):
    """In a test module that imports this, real time passing between two steps edits no card."""
    monkeypatch.setattr(Watch, "_until_next_look", lambda _watch: HOUR)


class Track:
    """One race's card, with every edit of it and that edit's time."""

    def __init__(self, arena, card):
        self.arena, self._card = arena, card
        self.edits = []
        self.started_at = None
        arena.discord.history.watchers.append(self._note)

    @classmethod
    async def open(cls, host, *guests, **options):
        track = cls(host.arena, await host.command("race", **options))
        # Its puzzles are made meanwhile.
        await host.arena.tick()
        for guest in guests:
            await guest.press("Join", track.card)
        return track

    @classmethod
    async def running(cls, host, *guests, **options):
        track = await cls.open(host, *guests, **options)
        await track.start(host, *guests)
        return track

    @property
    def card(self):
        return self.arena.discord.current(self._card)

    @property
    def race_id(self):
        return int(self._card.buttons[0].custom_id.split(":")[1])

    @property
    def rows(self):
        return rows_of(self.card)

    async def start(self, host, *guests):
        """Press Start and wait out the countdown. Each one's last message is then a board."""
        await host.press("Start", self.card)
        await self.arena.wait(10)
        self.started_at = self.arena.clock.now
        for player in (host, *guests):
            player.last = self.arena.discord.current(player.last)

    async def at(self, seconds):
        """Let the race's clock reach `seconds`."""
        await self.arena.wait(self.started_at + seconds - self.arena.clock.now)

    def _note(self, message):
        if message.id == self._card.id:
            self.edits.append((self.arena.clock.now, message.content, labels(message)))


def rows_of(message):
    return [line for line in message.content.splitlines() if line[0] in "🟩❌🔹⬜"]


async def solve_next(player):
    await player.press("Next puzzle")
    await player.play_out()


def players(arena, *names, channel=None):
    return [arena.player(channel, name=name) for name in names]


def in_a_group(arena, *names):
    users = [arena.discord.add_user(name) for name in names]
    group = arena.discord.add_group_dm(*users)
    return [arena.player(group, user=user) for user in users]
