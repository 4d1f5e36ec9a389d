"""The gateway: shards identify, receive their servers' events in order, and resume."""

import asyncio
import contextlib
import json
import secrets
import time
from collections import deque

from aiohttp import WSMsgType, web

from bot.playground.stand_in.errors import Refusal
from bot.playground.stand_in.world import APPLICATION_ID, BOT, Channel, Guild, Json, World, shard_of

DISPATCH, HEARTBEAT, IDENTIFY, PRESENCE, RESUME = 0, 1, 2, 3, 6
INVALID_SESSION, HELLO, HEARTBEAT_ACK = 9, 10, 11

_GUILDS_INTENT = 1
_PRIVILEGED_INTENTS = 1 << 1 | 1 << 8 | 1 << 15
_EVENTS_KEPT_FOR_RESUME = 500
_GUILDS_PER_SHARD = 2500
# discord.py notes the time of a heartbeat after sending it. An answer that arrives before that
# is timed from the previous heartbeat, and logged as "Can't keep up".
_ACK_DELAY = 0.1


class _Closing(Exception):
    def __init__(self, code: int, reason: str) -> None:
        self.code, self.reason = code, reason


class Connection:
    """One socket. Frames are queued, so that synchronous code can send them, in order."""

    def __init__(self, socket: web.WebSocketResponse) -> None:
        self.socket = socket
        self.session: Session | None = None
        self.outbox: asyncio.Queue[str | None] = asyncio.Queue()
        self.awaiting_pong: deque[asyncio.Event] = deque()

    def send(self, op: int, data: object = None) -> None:
        self.outbox.put_nowait(json.dumps({"op": op, "d": data, "s": None, "t": None}))

    async def flush(self) -> None:
        """Return once the bot has read all that was sent, as its pong shows, or is gone."""
        pong = asyncio.Event()
        self.awaiting_pong.append(pong)
        self.outbox.put_nowait(None)
        await pong.wait()

    async def write_forever(self) -> None:
        with contextlib.suppress(ConnectionError):
            while True:
                frame = await self.outbox.get()
                await (self.socket.ping() if frame is None else self.socket.send_str(frame))


class Session:
    """What an IDENTIFY starts. It outlives its connection, and keeps recent events to replay."""

    def __init__(self, shard: int, shard_count: int, intents: int) -> None:
        self.id = secrets.token_hex(16)
        self.shard, self.shard_count, self.intents = shard, shard_count, intents
        self.sequence = 0
        self.recent: deque[str] = deque(maxlen=_EVENTS_KEPT_FOR_RESUME)
        self.connection: Connection | None = None

    def serves(self, guild: Guild | None) -> bool:
        return self.shard == (shard_of(guild.id, self.shard_count) if guild else 0)

    def dispatch(self, event: str, data: Json) -> None:
        self.sequence += 1
        frame = json.dumps({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.recent.append(frame)
        if self.connection:
            self.connection.outbox.put_nowait(frame)


class Gateway:
    def __init__(self, world: World, token: str, refusals: list[Refusal]) -> None:
        self._world = world
        self._token = token
        self._refusals = refusals
        self._sessions: dict[str, Session] = {}
        self._connections: set[Connection] = set()
        self.url = ""
        self.identifies = 0
        self.resumes = 0
        self.heartbeat_ms = 41250
        # Discord takes one IDENTIFY in 5 s. Here that is off until a test asks for it.
        self.identify_interval = 0.0
        self._next_identify_at = 0.0

    def has_shards(self, shards: list[int] | None) -> bool:
        """Whether these shards are connected; with None, all that the bot says it has."""
        live = [session for session in self._sessions.values() if session.connection]
        wanted = range(live[-1].shard_count if live else 1) if shards is None else shards
        return {session.shard for session in live} >= set(wanted)

    def dispatch(self, event: str, data: Json, guild: Guild | None) -> None:
        for session in self._sessions.values():
            wanted = event == "INTERACTION_CREATE" or session.intents & _GUILDS_INTENT
            if wanted and session.serves(guild):
                session.dispatch(event, data)

    def announce(self, event: str, channel: Channel) -> None:
        """Tell the bot about a channel, if it is in the channel's server and may know of it."""
        if channel.guild and channel.guild.has_bot and (channel.is_viewable or not channel.parent):
            self.dispatch(event, channel.gateway_payload(), channel.guild)

    async def flush(self) -> None:
        await asyncio.gather(*(connection.flush() for connection in self._connections))

    async def drop(self, *, resumable: bool, shard: int | None = None) -> None:
        sessions = [s for s in self._sessions.values() if shard in (None, s.shard)]
        sockets = [session.connection.socket for session in sessions if session.connection]
        for session in sessions:
            session.connection = None
            if not resumable:
                del self._sessions[session.id]
        await asyncio.gather(
            *(socket.close(code=4000 if resumable else 4009) for socket in sockets)
        )

    async def close(self) -> None:
        await asyncio.gather(*(each.socket.close(code=1001) for each in self._connections))

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(autoping=False, compress=False, timeout=1)
        await socket.prepare(request)
        connection = Connection(socket)
        self._connections.add(connection)
        writer = asyncio.create_task(connection.write_forever())
        connection.send(HELLO, {"heartbeat_interval": self.heartbeat_ms})
        try:
            await self._read(connection)
        except _Closing as closing:
            self._refusals.append(Refusal("GATEWAY", request.path, closing.code, closing.reason))
            await socket.close(code=closing.code, message=closing.reason.encode())
        finally:
            writer.cancel()
            self._forget(connection)
        return socket

    async def _read(self, connection: Connection) -> None:
        async for frame in connection.socket:
            if frame.type is WSMsgType.PONG and connection.awaiting_pong:
                connection.awaiting_pong.popleft().set()
            elif frame.type is WSMsgType.PING:
                await connection.socket.pong(frame.data)
            elif frame.type is WSMsgType.TEXT:
                try:
                    payload = json.loads(frame.data)
                    self._receive(connection, payload["op"], payload.get("d"))
                except (ValueError, KeyError, TypeError) as error:
                    raise _Closing(4002, "Decode error.") from error

    def _forget(self, connection: Connection) -> None:
        self._connections.discard(connection)
        for pong in connection.awaiting_pong:
            pong.set()
        session = connection.session
        if session and session.connection is connection:
            session.connection = None
            if connection.socket.close_code in (1000, 1001):
                del self._sessions[session.id]

    def _receive(self, connection: Connection, op: int, data: Json) -> None:
        if op == HEARTBEAT:
            asyncio.get_running_loop().call_later(_ACK_DELAY, connection.send, HEARTBEAT_ACK)
        elif op in (IDENTIFY, RESUME):
            self.identifies += op == IDENTIFY
            if connection.session:
                raise _Closing(4005, "Already authenticated.")
            if data["token"] != self._token:
                raise _Closing(4004, "Authentication failed.")
            (self._identify if op == IDENTIFY else self._resume)(connection, data)
        elif not connection.session:
            raise _Closing(4003, "Not authenticated.")
        elif op != PRESENCE:
            raise _Closing(4001, "Unknown opcode.")

    def _identify(self, connection: Connection, data: Json) -> None:
        shard, shard_count = data.get("shard", (0, 1))
        if not 0 <= shard < shard_count:
            raise _Closing(4010, "Invalid shard.")
        if data["intents"] & _PRIVILEGED_INTENTS:
            raise _Closing(4014, "Disallowed intent(s).")
        if time.monotonic() < self._next_identify_at:
            connection.send(INVALID_SESSION, False)
            return
        self._next_identify_at = time.monotonic() + self.identify_interval
        session = Session(shard, shard_count, data["intents"])
        guilds = [g for g in self._world.guilds.values() if g.has_bot and session.serves(g)]
        if len(guilds) > _GUILDS_PER_SHARD:
            raise _Closing(4011, "Sharding required.")
        self._sessions = {
            old.id: old for old in self._sessions.values() if old.connection or old.shard != shard
        }
        self._sessions[session.id] = connection.session = session
        session.connection = connection
        ready = {
            "v": 10,
            "user": BOT.payload(),
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": self.url,
            "shard": [shard, shard_count],
            "application": {"id": str(APPLICATION_ID), "flags": 0},
        }
        session.dispatch("READY", ready)
        if session.intents & _GUILDS_INTENT:
            for guild in guilds:
                if guild.online:
                    session.dispatch("GUILD_CREATE", guild.payload() | {"unavailable": False})

    def _resume(self, connection: Connection, data: Json) -> None:
        session = self._sessions.get(data["session_id"])
        missed = session.sequence - (data["seq"] or 0) if session else 0
        if session is None or not 0 <= missed <= len(session.recent):
            connection.send(INVALID_SESSION, False)
            return
        self.resumes += 1
        connection.session, session.connection = session, connection
        for frame in list(session.recent)[len(session.recent) - missed :]:
            connection.outbox.put_nowait(frame)
        session.dispatch("RESUMED", {})
