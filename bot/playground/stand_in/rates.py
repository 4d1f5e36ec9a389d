"""Discord's rate limits, and the headers that announce them. They run on real time."""

import time
import zlib
from collections import OrderedDict
from dataclasses import dataclass

from aiohttp import web

from bot.playground.stand_in import wire


@dataclass(slots=True)
class _Window:
    ends: float
    used: int = 0


class Rates:
    """Each route allows `limit` requests in `seconds`, for each channel, server or token.

    The default is too high to reach, so that only a test that lowers it has to wait.
    `refused` counts the requests that were over a limit.
    """

    def __init__(self) -> None:
        self.limit = 10_000
        self.seconds = 1.0
        self.refused = 0
        self._windows: OrderedDict[tuple[str, str], _Window] = OrderedDict()
        self._blocked_until = 0.0

    def block_bot(self, seconds: float) -> None:
        """A global limit: refuse all requests with the bot's token. Interactions are exempt."""
        self._blocked_until = time.monotonic() + seconds

    def refusal(self, bucket: str, resource: str, *, as_bot: bool) -> web.Response | None:
        """Count a request. If it is over a limit, return the 429 that it gets."""
        now = time.monotonic()
        if as_bot and now < self._blocked_until:
            self.refused += 1
            return wire.rate_limited(self._blocked_until - now, "global")
        window = self._window(bucket, resource)
        if window.used >= self.limit:
            self.refused += 1
            return wire.rate_limited(window.ends - now)
        window.used += 1
        return None

    def headers(self, bucket: str, resource: str) -> dict[str, str]:
        window = self._window(bucket, resource)
        # Rounded up, so that a client which waits exactly this long is not early.
        left = window.ends - time.monotonic() + 0.001
        return {
            "X-RateLimit-Bucket": f"{zlib.crc32(bucket.encode()):08x}",
            "X-RateLimit-Limit": str(self.limit),
            "X-RateLimit-Remaining": str(max(0, self.limit - window.used)),
            "X-RateLimit-Reset": f"{time.time() + left:.3f}",
            "X-RateLimit-Reset-After": f"{left:.3f}",
        }

    def _window(self, bucket: str, resource: str) -> _Window:
        now, windows = time.monotonic(), self._windows
        while windows and next(iter(windows.values())).ends <= now:
            windows.popitem(last=False)
        window = windows.get((bucket, resource))
        if window is None or window.ends <= now:
            window = windows[bucket, resource] = _Window(now + self.seconds)
        return window
