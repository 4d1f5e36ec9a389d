"""The channels of direct messages. Discord may block a bot that opens many of them quickly."""

from bot.services.calendar import MINUTE
from bot.services.context import Context
from bot.storage import players

# Discord publishes no limit, so these are cautious guesses.
OPENED_AT_ONCE, ROUND_SECONDS = 5, 10
PAUSE_SECONDS = 10 * MINUTE


class TooSoon(Exception):
    """No channel may be opened now. Nothing was sent, and `retry_at` is the time to ask again."""

    def __init__(self, retry_at: int) -> None:
        super().__init__(retry_at)
        self.retry_at = retry_at


class DirectChannels:
    """One process sends all direct messages, so the pace is kept in memory."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self._round_began = self._asked = 0
        self._paused_at: int | None = None

    def take_turn(self) -> None:
        """Call this before opening a channel. Raises `TooSoon`."""
        now = self.context.now()
        if self._paused_at is not None and 0 <= now - self._paused_at < PAUSE_SECONDS:
            raise TooSoon(self._paused_at + PAUSE_SECONDS)
        if not 0 <= now - self._round_began < ROUND_SECONDS:
            self._round_began, self._asked = now, 0
        # Those who must wait are spread over the coming rounds, so that each asks about twice.
        rounds_ahead, self._asked = self._asked // OPENED_AT_ONCE, self._asked + 1
        if rounds_ahead:
            raise TooSoon(self._round_began + rounds_ahead * ROUND_SECONDS)

    def pause(self) -> int:
        """Discord has said that channels are being opened too fast. Returns when the pause ends."""
        self._paused_at = self.context.now()
        return self._paused_at + PAUSE_SECONDS

    async def store(self, player_id: int, channel_id: int | None) -> None:
        """Keep the player's channel for every later message or, with None, forget it."""
        async with self.context.database.one_write() as db:
            await players.update(db, player_id, dm_channel_id=channel_id)
