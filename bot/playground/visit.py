"""One open page: sends it what its player sees, and does what its player does."""

import asyncio
import contextlib
import json
from collections.abc import Awaitable, Callable
from dataclasses import asdict, dataclass

from aiohttp import WSMsgType, web

from bot.language import language_for
from bot.language.catalogue import LANGUAGES, locale_of
from bot.playground.composer import Composer, Offered
from bot.playground.memory import MESSAGES_KEPT
from bot.playground.skipping import Skip
from bot.playground.stand_in.errors import Impossible, NoAnswer, StillThinking
from bot.playground.stand_in.interactions import Answer
from bot.playground.stand_in.messages import Message, Modal
from bot.playground.stand_in.server import StandIn
from bot.playground.stand_in.world import BOT, DEFAULT_LOCALE, LOCALES, Channel, Json, Role, User


@dataclass(frozen=True)
class Player:
    """`channels` are the server's, and then this player's DM with the bot."""

    user: User
    admin: bool
    channels: tuple[Channel, ...]


class Visit:
    def __init__(
        self,
        discord: StandIn,
        players: list[Player],
        socket: web.WebSocketResponse,
        skip: Callable[[Skip, Channel], Awaitable[None]],
    ) -> None:
        self._discord = discord
        self._players = players
        self._socket = socket
        self._outbox: asyncio.Queue[Json] = asyncio.Queue()
        self._modal: Modal | None = None
        self._skip = skip
        self._offered: Offered = {}
        self._sit(0, 0, DEFAULT_LOCALE)

    async def run(self) -> None:
        discord = self._discord
        discord.history.watchers.append(self._show_change)
        discord.commands.watchers.append(self._show_commands)
        # Each request is a task, so that a slow answer holds up nothing else.
        tasks = {asyncio.create_task(self._write())}
        try:
            async for frame in self._socket:
                if frame.type is WSMsgType.TEXT:
                    task = asyncio.create_task(self._handle(frame.data))
                    tasks.add(task)
                    task.add_done_callback(tasks.discard)
        finally:
            discord.history.watchers.remove(self._show_change)
            discord.commands.watchers.remove(self._show_commands)
            # Actions run on, since closing a tab does not take back a press.
            self._outbox.put_nowait({})
            await asyncio.gather(*tasks)

    async def _write(self) -> None:
        with contextlib.suppress(ConnectionError):
            while event := await self._outbox.get():
                await self._socket.send_json(event | {"now": self._discord.world.clock()})

    async def _handle(self, frame: str) -> None:
        result: Json = {"event": "result"}
        refusals, refused_before = self._discord.refusals, len(self._discord.refusals)
        try:
            request = json.loads(frame)
            result["id"] = request["id"]
            result |= await self._act(request)
        except StillThinking:
            pass
        except NoAnswer as error:
            cause = refusals[-1].reason if len(refusals) > refused_before else str(error)
            result["error"] = f"This interaction failed. {cause}"
        except Impossible as error:
            result["error"] = str(error)
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            result["error"] = f"The page sent a malformed request: {error!r}"
        self._outbox.put_nowait(result)

    async def _act(self, request: Json) -> Json:
        seat = self._seat
        match request["action"]:
            case "sit":
                self._sit(request["player"], request["channel"], request.get("locale", seat.locale))
                self._show_everything()
                return {}
            case "skip":
                await self._skip(Skip(request["to"]), seat.channel)
                return {}
            case "suggest":
                suggestions = await self._composer.suggest(request["text"])
                return {"suggestions": [each._asdict() for each in suggestions]}
            case "send":
                return self._outcome(await self._composer.send(request["text"]))
            case "press":
                message = self._message(request)
                # The page may show an older message than this one, as in a double tap.
                return self._outcome(await seat.press_id(message, request["custom_id"]))
            case "choose":
                message, menu = self._message(request), request["custom_id"]
                return self._outcome(await seat.choose(message, *request["values"], menu=menu))
            case "submit" if self._modal:
                return self._outcome(await seat.submit(self._modal, *request["values"]))
            case "dismiss" if self._message(request).ephemeral:
                self._discord.delete_message(self._message(request))
                return {}
        raise Impossible("That cannot be done here.")

    def _sit(self, player: int, channel: int, locale: str) -> None:
        locale = locale if locale in LOCALES else DEFAULT_LOCALE
        self._player = self._players[player]
        user, place = self._player.user, self._player.channels[channel]
        self._seat = self._discord.seat(user, place, self._player.admin, locale)
        users = [*(each.user for each in self._players), BOT]
        self._composer = Composer(self._seat, users, self._offered)

    def _message(self, request: Json) -> Message:
        message = self._seat.channel.by_id.get(int(request["message"]))
        if message is None or not message.is_visible_to(self._seat.user):
            raise Impossible("That message is gone.")
        return message

    def _outcome(self, answer: Answer) -> Json:
        if not (modal := answer.modal):
            return {}
        self._modal = modal
        inputs = [asdict(box) for box in modal.inputs]
        return {"modal": {"title": modal.title, "inputs": inputs}}

    def _show_everything(self) -> None:
        world, seat = self._discord.world, self._seat
        named: list[User | Channel | Role] = [*world.users.values(), *world.channels.values()]
        named += self._roles()
        self._outbox.put_nowait(
            {
                "event": "view",
                "bot": BOT.name,
                "players": [
                    {"id": str(each.user.id), "name": each.user.name, "admin": each.admin}
                    for each in self._players
                ],
                "player": self._players.index(self._player),
                "channels": [
                    {"name": each.name, "private": not each.guild} for each in self._player.channels
                ],
                "channel": self._player.channels.index(seat.channel),
                "locale": seat.locale,
                "languages": _languages(),
                "names": {str(each.id): each.name for each in named},
                "messages": [self._view(each) for each in seat.messages()[-MESSAGES_KEPT:]],
            }
        )
        self._show_commands()

    def _roles(self) -> list[Role]:
        guilds = self._discord.world.guilds.values()
        return [role for guild in guilds for role in guild.roles.values()]

    def _show_commands(self) -> None:
        starters = [each._asdict() for each in self._composer.starters()]
        self._outbox.put_nowait({"event": "commands", "commands": starters})

    def _show_change(self, message: Message) -> None:
        channel = self._discord.world.channels[message.channel_id]
        if not message.is_visible_to(self._seat.user) or channel not in self._player.channels:
            return
        exists = message.id in channel.by_id
        if channel is not self._seat.channel:
            if exists and message.edited_at is None:
                index = self._player.channels.index(channel)
                self._outbox.put_nowait({"event": "unread", "channel": index})
        elif exists:
            self._outbox.put_nowait({"event": "message", "message": self._view(message)})
        else:
            self._outbox.put_nowait({"event": "deleted", "id": str(message.id)})

    def _view(self, message: Message) -> Json:
        origin, user_id = message.origin, self._seat.user.id
        held = (role.id for role in self._roles() if user_id in role.holders)
        folder = f"/files/{message.channel_id}/{message.id}"
        return {
            "id": str(message.id),
            "time": message.created_at,
            "edited": message.edited_at is not None,
            "ephemeral": message.ephemeral,
            "loading": message.loading,
            "pinged": not message.pings.isdisjoint({user_id, *held, "everyone"}),
            "user": str(origin.user.id) if origin else None,
            "command": origin.command if origin else None,
            "content": message.content,
            "components": message.components,
            "attachments": [
                each.payload() | {"url": f"{folder}/{each.id}"} for each in message.attachments
            ],
        }


def _languages() -> dict[str, str]:
    """A Discord locale for each language that the bot speaks, with its name in that language."""
    locales = {language_for(locale): locale for locale in sorted(LOCALES)}
    locales[language_for(DEFAULT_LOCALE)] = DEFAULT_LOCALE
    return {
        locales[language]: (locale_of(language).language_name or language).capitalize()
        for language in LANGUAGES
        if language in locales
    }
