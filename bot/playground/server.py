"""The playground: a stand-in with one small server, and the chat page in front of it."""

import asyncio
import contextlib
import time
from collections.abc import Awaitable, Callable
from importlib.resources import files
from pathlib import PurePath
from typing import Self

from aiohttp import web

from bot.playground.memory import Memory
from bot.playground.skipping import Skip, Skipper, SkippingClock
from bot.playground.stand_in import loopback
from bot.playground.stand_in.errors import Impossible
from bot.playground.stand_in.server import StandIn
from bot.playground.stand_in.world import Channel, Clock, Permission
from bot.playground.visit import Player, Visit
from bot.services.hub import Services

# Ids are the same on every start, because the bot's database remembers them.
_GUILD_ID = 1_000_000_000_000_000_100
_FIRST_CHANNEL_ID = 1_000_000_000_000_000_201
_FIRST_PLAYER_ID = 1_000_000_000_000_000_301
_FIRST_DM_ID = 1_000_000_000_000_000_401
_FIRST_ROLE_ID = 1_000_000_000_000_000_501

_PAGE_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_PICTURE_TYPES = ("image/png", "image/jpeg", "image/gif", "image/webp")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}


class Playground:
    """Use as `async with Playground() as playground`, and connect a bot to its `stand_in`.

    Entering raises OSError if the port is taken. Port 0 picks a free one. The bot must use this
    playground's `clock`. With a `memory`, the chat and the clock are kept over a restart.
    """

    def __init__(
        self, port: int = 8080, *, clock: Clock = time.time, memory: Memory | None = None
    ) -> None:
        self.port = port
        self.clock = SkippingClock(clock, memory)
        self.stand_in = discord = StandIn(clock=self.clock)
        self.guild = discord.add_guild("Playground", id=_GUILD_ID)
        self.channels = [
            discord.add_channel(self.guild, name, id=_FIRST_CHANNEL_ID + index)
            for index, name in enumerate(("general", "games"))
        ]
        self.players = [self._add_player(index) for index in range(3)]
        self._add_roles()
        if memory:
            memory.keep_chat(discord)
        self._skipper: Skipper | None = None
        self._page = {file.name: file for file in (files(__package__) / "page").iterdir()}
        self._sockets: set[web.WebSocketResponse] = set()

    @property
    def url(self) -> str:
        return f"http://{loopback.HOST}:{self.port}/"

    async def __aenter__(self) -> Self:
        app = web.Application()
        app.router.add_get("/socket", self._serve_socket)
        app.router.add_get(r"/files/{channel:\d+}/{message:\d+}/{file:\d+}", self._serve_attachment)
        app.router.add_get("/{name:[^/]*}", self._serve_page)
        async with contextlib.AsyncExitStack() as stack:
            await stack.enter_async_context(self.stand_in)
            runner, self.port = await loopback.listen(app, self.port)
            stack.push_async_callback(runner.cleanup)
            self._running = stack.pop_all()
        return self

    async def __aexit__(self, *_: object) -> None:
        await asyncio.gather(*(socket.close(code=1001) for socket in self._sockets))
        await self._running.aclose()

    def allow_skipping(self, services: Services, catch_up: Callable[[], Awaitable[None]]) -> None:
        """Let the page skip time for this bot. `catch_up` makes the bot do whatever is due."""
        self._skipper = Skipper(self.clock, services, catch_up)

    async def skip(self, how_far: Skip, channel: Channel) -> None:
        """`channel` is where the person is. It gets the daily post if no channel has been set."""
        if self._skipper is None:
            raise Impossible("The bot has not connected yet.")
        await self._skipper.skip(
            how_far, self.guild.id, channel if channel.guild else self.channels[0]
        )

    def _add_roles(self) -> None:
        """One role for the champion and one for the daily post to ping, which everyone holds."""
        add_role = self.stand_in.add_role
        add_role(self.guild, "Champion", id=_FIRST_ROLE_ID)
        regulars = add_role(self.guild, "Regulars", id=_FIRST_ROLE_ID + 1, mentionable=True)
        regulars.holders.update(player.user.id for player in self.players)
        self.guild.bot_role.permissions = Permission.manage_roles

    def _add_player(self, index: int) -> Player:
        user = self.stand_in.add_user(f"Player {index + 1}", id=_FIRST_PLAYER_ID + index)
        dm = self.stand_in.dm_of(user, id=_FIRST_DM_ID + index)
        return Player(user, admin=index == 0, channels=(*self.channels, dm))

    async def _serve_page(self, request: web.Request) -> web.Response:
        file = self._page.get(request.match_info["name"] or "index.html")
        if file is None or PurePath(file.name).suffix not in _PAGE_TYPES:
            raise web.HTTPNotFound
        kind = _PAGE_TYPES[PurePath(file.name).suffix]
        return web.Response(
            body=file.read_bytes(), content_type=kind, charset="utf-8", headers=_HEADERS
        )

    async def _serve_attachment(self, request: web.Request) -> web.Response:
        path = request.match_info
        try:
            message = self.stand_in.world.channels[int(path["channel"])].by_id[int(path["message"])]
            file = {str(each.id): each for each in message.attachments}[path["file"]]
        except (KeyError, ValueError):
            raise web.HTTPNotFound from None
        kind = file.payload()["content_type"]
        # Whatever is not a picture is only ever downloaded, never shown as part of this site.
        kind = kind if kind in _PICTURE_TYPES else "application/octet-stream"
        return web.Response(body=file.data, content_type=kind, headers=_HEADERS)

    async def _serve_socket(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(timeout=1, max_msg_size=256 * 1024)
        await socket.prepare(request)
        self._sockets.add(socket)
        try:
            await Visit(self.stand_in, self.players, socket, self.skip).run()
        finally:
            self._sockets.discard(socket)
        return socket
