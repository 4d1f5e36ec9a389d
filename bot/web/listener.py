"""Listens on the public port, and bounds the connections that it holds open."""

import asyncio
import json
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing

from aiohttp import web
from aiohttp.typedefs import Handler

from bot.language import _
from bot.present.text import sentence

# For a client to take an answer and send the next request's head, and again for its body.
IDLE_SECONDS = 10.0
_DRAIN_SECONDS = 5
# Long enough for a refused client to finish sending, or the refusal would be lost in a reset.
_REFUSAL_SECONDS = 0.25
# aiohttp logs a malformed request with its bytes, which may hold a token.
_SILENT = logging.Logger(__name__, logging.CRITICAL + 1)


class _Deadlines:
    """Cuts each connection that neither takes its answer nor sends a request in time."""

    def __init__(self) -> None:
        self._timers: dict[asyncio.Transport, asyncio.TimerHandle] = {}

    def start(self, transport: asyncio.Transport) -> None:
        later = asyncio.get_running_loop().call_later
        self._timers[transport] = later(IDLE_SECONDS, self._cut, transport)

    def cut_all(self) -> None:
        for transport in list(self._timers):
            self._cut(transport)

    @web.middleware
    async def paused(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """The time that the bot takes does not count."""
        if request.transport:
            self._stop(request.transport)
        try:
            return await handler(request)
        finally:
            if request.transport:
                self.start(request.transport)

    def _stop(self, transport: asyncio.Transport) -> None:
        if timer := self._timers.pop(transport, None):
            timer.cancel()

    def _cut(self, transport: asyncio.Transport) -> None:
        self._stop(transport)
        # `close` would wait for ever for the client to read.
        if not transport.is_closing() or transport.get_write_buffer_size():
            transport.abort()


class _Arrival(asyncio.Protocol):
    """Hands a new connection to aiohttp, or refuses it if `most` are open."""

    def __init__(self, server: web.Server, most: int, deadlines: _Deadlines) -> None:
        self._server, self._most, self._deadlines = server, most, deadlines

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        assert isinstance(transport, asyncio.Transport)
        if len(self._server.connections) >= self._most:
            transport.write(_refusal())
            asyncio.get_running_loop().call_later(_REFUSAL_SECONDS, transport.close)
            return
        handler = self._server()
        transport.set_protocol(handler)
        handler.connection_made(transport)
        self._deadlines.start(transport)


def _refusal() -> bytes:
    busy = _("I'm very busy, so nothing was played. Please try again in a moment")
    body = json.dumps({"error": sentence(busy)})
    return (
        "HTTP/1.1 429 Too Many Requests\r\nContent-Type: application/json\r\nRetry-After: 2\r\n"
        f"Connection: close\r\nContent-Length: {len(body)}\r\n\r\n{body}"
    ).encode()


@asynccontextmanager
async def listening(
    application: web.Application, host: str, port: int, most_connections: int
) -> AsyncIterator[None]:
    """An empty `host` is every address. Raises `OSError` if the port can't be had."""
    deadlines = _Deadlines()
    application.middlewares.insert(0, deadlines.paused)
    runner = web.AppRunner(
        application,
        access_log=None,
        logger=_SILENT,
        shutdown_timeout=_DRAIN_SECONDS,
        lingering_time=1,
        auto_decompress=False,
    )
    await runner.setup()
    server = runner.server
    assert server is not None
    try:
        listener = await asyncio.get_running_loop().create_server(
            lambda: _Arrival(server, most_connections, deadlines), host, port
        )
        with closing(listener):
            yield
    finally:
        deadlines.cut_all()
        await runner.cleanup()
