"""The REST routes, and what all of them share: authorisation, faults, refusals and samples."""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from email.utils import formatdate
from functools import partial
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote

from aiohttp import web

from bot.playground.stand_in import limits, samples, wire
from bot.playground.stand_in.errors import Refusal, Refused
from bot.playground.stand_in.faults import Fault
from bot.playground.stand_in.history import Draft
from bot.playground.stand_in.world import APPLICATION_ID, BOT, OWNER, Json

if TYPE_CHECKING:
    from bot.playground.stand_in.server import StandIn

PREFIX = "/api/v10"
_COMMANDS = "/applications/{application_id}/commands"
_CALLBACK = "/interactions/{interaction_id}/{interaction_token}/callback"
_WEBHOOK = "/webhooks/{webhook_id}/{webhook_token}"
_WEBHOOK_MESSAGE = _WEBHOOK + "/messages/{message_id}"
_CHANNEL = "/channels/{channel_id}"
_CHANNEL_MESSAGE = _CHANNEL + "/messages/{message_id}"
_MEMBER = "/guilds/{guild_id}/members/{user_id}"
_MEMBER_ROLE = _MEMBER + "/roles/{role_id}"


@dataclass(slots=True)
class Call:
    """One request, read. `token` is an interaction's, on the routes that carry one."""

    path: Mapping[str, str]
    query: Mapping[str, str]
    token: str
    body: Any
    files: wire.Files
    reason: str | None = None
    """For the server's audit log."""

    @property
    def draft(self) -> Draft:
        limits.require(isinstance(self.body, dict), "the body must be an object")
        return Draft(self.body, self.files)

    def flag(self, name: str) -> bool:
        return self.query.get(name) in ("1", "true", "True")

    def id(self, name: str) -> int:
        return _number(self.path[name], name)

    def number(self, name: str) -> int | None:
        return _number(self.query[name], name) if name in self.query else None


def _number(text: str, name: str) -> int:
    limits.require(text.isdecimal(), f"{name} must be a number")
    return int(text)


class Rest:
    def __init__(self, discord: "StandIn") -> None:
        self._discord = discord
        self.requests = 0

    def add_routes(self, app: web.Application) -> None:
        for (method, route), action in self._actions().items():
            app.router.add_route(method, PREFIX + route, partial(self._serve, route, action))
        app.router.add_route("*", PREFIX + "/{rest:.*}", partial(self._serve, "", _not_found))

    def _actions(self) -> dict[tuple[str, str], Callable[[Call], object]]:
        discord = self._discord
        webhooks, posts, members = discord.interactions, discord.posts, discord.members
        return {
            ("GET", "/users/@me"): lambda _: BOT.payload(),
            ("GET", "/oauth2/applications/@me"): self._application,
            ("GET", "/applications/@me"): self._application,
            ("POST", "/users/@me/channels"): self._open_dm,
            ("GET", "/guilds/{guild_id}"): lambda call: members.guild(call.id("guild_id")),
            ("GET", _MEMBER): lambda call: members.get(call.id("guild_id"), call.id("user_id")),
            ("PUT", _MEMBER_ROLE): partial(self._set_role, True),
            ("DELETE", _MEMBER_ROLE): partial(self._set_role, False),
            ("GET", "/gateway/bot"): self._gateway,
            ("GET", _COMMANDS): self._commands,
            ("PUT", _COMMANDS): self._sync,
            ("POST", _CALLBACK): self._callback,
            ("POST", _WEBHOOK): lambda call: webhooks.follow_up(call.token, call.draft).payload(),
            ("GET", _WEBHOOK_MESSAGE): lambda call: webhooks.get(
                call.token, call.path["message_id"]
            ).payload(),
            ("PATCH", _WEBHOOK_MESSAGE): lambda call: webhooks.edit(
                call.token, call.path["message_id"], call.draft
            ).payload(),
            ("DELETE", _WEBHOOK_MESSAGE): lambda call: webhooks.delete(
                call.token, call.path["message_id"]
            ),
            ("GET", _CHANNEL): lambda call: posts.channel(call.id("channel_id")).payload(),
            ("GET", _CHANNEL + "/messages"): self._history,
            ("POST", _CHANNEL + "/messages"): self._post,
            ("PATCH", _CHANNEL_MESSAGE): lambda call: posts.edit(
                call.id("channel_id"), call.id("message_id"), call.draft
            ).payload(),
            ("DELETE", _CHANNEL_MESSAGE): lambda call: posts.delete(
                call.id("channel_id"), call.id("message_id")
            ),
        }

    async def _serve(
        self, route: str, action: Callable[[Call], object], request: web.Request
    ) -> web.Response:
        self.requests += 1
        rates, path = self._discord.rates, request.match_info
        token = path.get("interaction_token") or path.get("webhook_token") or ""
        resource = token or path.get("channel_id") or path.get("guild_id") or ""
        bucket = f"{request.method} {route}"
        response = rates.refusal(bucket, resource, as_bot="Authorization" in request.headers)
        if response is None:
            response = await self._with_faults(route, action, request, token)
        response.headers.update(rates.headers(bucket, resource))
        response.headers["Date"] = formatdate(self._discord.world.clock(), usegmt=True)
        return response

    async def _with_faults(
        self, route: str, action: Callable[[Call], object], request: web.Request, token: str
    ) -> web.Response:
        faults = self._discord.faults
        line = f"{request.method} {request.path.removeprefix(PREFIX)}"
        fault = faults.draw(line, has_token=bool(token))
        if interaction := self._discord.interactions.by_token.get(token):
            interaction.requests += 1
            interaction.expired |= fault is Fault.EXPIRED_TOKEN

        if fault is Fault.RATE_LIMIT:
            return wire.rate_limited(faults.retry_after)
        if fault is Fault.SLOW:
            await asyncio.sleep(faults.delay)
        if fault not in (Fault.SERVER_ERROR, Fault.RESET_BEFORE):
            response = await self._act(route, action, request, token)
        if fault is Fault.SLOW_AFTER:
            await asyncio.sleep(faults.delay)
        if fault in (Fault.SERVER_ERROR, Fault.SERVER_ERROR_AFTER):
            return web.Response(status=faults.status, text="upstream error")
        if fault in (Fault.RESET_BEFORE, Fault.RESET_AFTER):
            return wire.reset(request)
        return response

    async def _act(
        self, route: str, action: Callable[[Call], object], request: web.Request, token: str
    ) -> web.Response:
        try:
            body, files = await wire.read_body(request)
            self._authorise(request, token)
            reason = unquote(request.headers.get("X-Audit-Log-Reason", "")) or None
            limits.require(len(reason or "") <= 512, "the audit log's reason is over 512 long")
            result = action(Call(request.match_info, request.query, token, body, files, reason))
        except ConnectionError:
            # The bot closed the connection half way through its request.
            return wire.reset(request)
        except Refused as refused:
            path = request.path.removeprefix(PREFIX)
            self._discord.refusals.append(Refusal(request.method, path, refused.code, str(refused)))
            wait = refused.retry_after or self._discord.faults.old_edit_retry_after
            if refused.status == 429 and wait is not None:
                return wire.rate_limited(wait, "shared", refused.code)
            return wire.respond({"code": refused.code, "message": str(refused)}, refused.status)
        if body is not None:
            if request.match_info.get("message_id") == "@original":
                route = _WEBHOOK + "/messages/@original"
            samples.keep(self._discord.samples, samples.Sample(request.method, route, body))
        return wire.respond(result)

    def _authorise(self, request: web.Request, interaction_token: str) -> None:
        header = request.headers.get("Authorization")
        if not interaction_token and header != f"Bot {self._discord.token}":
            raise Refused(0, "Unauthorized", status=401)
        for name, code in (("application_id", 20012), ("webhook_id", 10015)):
            if request.match_info.get(name, str(APPLICATION_ID)) != str(APPLICATION_ID):
                raise Refused(code)

    def _application(self, _: Call) -> Json:
        discord = self._discord
        return {
            "id": str(APPLICATION_ID),
            "name": BOT.name,
            "description": "",
            "icon": None,
            "flags": 0,
            "bot_public": True,
            "bot_require_code_grant": False,
            "owner": OWNER.payload(),
            "verify_key": "0" * 64,
            "interactions_endpoint_url": discord.interactions_endpoint_url,
            "integration_types_config": {str(kind): {} for kind in discord.commands.installs},
        }

    def _gateway(self, _: Call) -> Json:
        discord = self._discord
        logins = {"total": 1000, "remaining": max(0, 1000 - discord.gateway.identifies)}
        return {
            "url": discord.gateway_url,
            "shards": discord.shard_count,
            "session_start_limit": logins | {"reset_after": 86_400_000, "max_concurrency": 1},
        }

    def _open_dm(self, call: Call) -> Json:
        user_id = _number(str(call.draft.data.get("recipient_id")), "recipient_id")
        return self._discord.posts.open_dm(user_id).payload()

    def _set_role(self, held: bool, call: Call) -> None:
        ids = call.id("guild_id"), call.id("user_id"), call.id("role_id")
        self._discord.members.set_role(*ids, held, call.reason)

    def _commands(self, call: Call) -> list[Json]:
        registered = self._discord.commands.registered
        if call.flag("with_localizations"):
            return registered
        return [_without_translations(each) for each in registered]

    def _sync(self, call: Call) -> list[Json]:
        commands = self._discord.commands
        commands.overwrite(limits.objects({"commands": call.body}, "commands", "body", 130))
        return commands.registered

    def _callback(self, call: Call) -> Json | None:
        interactions = self._discord.interactions
        response = interactions.answer(call.id("interaction_id"), call.token, call.draft)
        return response if call.flag("with_response") else None

    def _history(self, call: Call) -> list[Json]:
        limit = call.number("limit")
        page = self._discord.posts.page(
            call.id("channel_id"),
            50 if limit is None else limit,
            call.number("before"),
            call.number("after"),
        )
        return [message.payload() for message in page]

    def _post(self, call: Call) -> Json:
        payload = self._discord.posts.create(call.id("channel_id"), call.draft).payload()
        # The nonce comes back here, but is not kept in the channel's history.
        return payload | {"nonce": call.body["nonce"]} if "nonce" in call.body else payload


def _without_translations(definition: Json) -> Json:
    kept = {key: value for key, value in definition.items() if not key.endswith("_localizations")}
    for parts in kept.keys() & {"options", "choices"}:
        kept[parts] = [_without_translations(each) for each in kept[parts]]
    return kept


def _not_found(_: Call) -> None:
    raise Refused(0, "Not Found (the stand-in has no such route)", status=404)
