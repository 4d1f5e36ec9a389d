"""Every use of discord.py's undocumented parts. Check this file when discord.py is upgraded."""

import asyncio
from collections.abc import Mapping
from typing import Any

import discord
import yarl
from discord import app_commands, ui
from discord.gateway import DiscordWebSocket
from discord.gateway import ReconnectWebSocket as ReconnectWebSocket
from discord.http import Route, handle_message_parameters
from discord.webhook.async_ import AsyncWebhookAdapter, async_context

Json = dict[str, Any]


class RawView(ui.View):
    """Rows of components as Discord takes them, without the cost of an object for each."""

    def __init__(self, rows: list[list[Json]]) -> None:
        super().__init__(timeout=None)
        self._raw_rows = rows
        # A stopped view is sent but never stored, so nothing leaks; the router takes the presses.
        self.stop()

    def to_components(self) -> list[Json]:
        kind = discord.ComponentType.action_row.value
        return [{"type": kind, "components": row} for row in self._raw_rows]


def api_url() -> str:
    return Route.BASE


def use_endpoints(api_url: str | None, gateway_url: str | None) -> None:
    """Point discord.py at a proxy or at the stand-in for Discord."""
    # Voice is not used, so there is no need to warn that its libraries are missing.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    if api_url:
        Route.BASE = api_url.rstrip("/")
    if gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(gateway_url)


async def gateway_limits(client: discord.Client) -> tuple[int, Mapping[str, Any]]:
    """The number of shards that Discord recommends, and the day's limit on logins.

    discord.py's own call turns every HTTP error into `GatewayNotFound`, which hides the status.
    """
    answer = await client.http.request(Route("GET", "/gateway/bot"))
    return answer["shards"], answer["session_start_limit"]


def end_global_limit_after(client: discord.Client, seconds: float) -> None:
    """Let requests through again once a global rate limit has passed.

    discord.py leaves that to the request that met the limit. If that request is cancelled while
    it waits, every later request waits for ever.
    """
    asyncio.get_running_loop().call_later(seconds, client.http._global_over.set)


def use_own_request_queue() -> None:
    """Let this task's request overtake others with the same interaction token."""
    async_context.set(AsyncWebhookAdapter())  # type: ignore[no-untyped-call]


async def delete_by_token(client: discord.Client, token: str, message_id: int | None) -> None:
    """Delete a follow-up of an earlier interaction or, with None, its original answer."""
    # The client's own HTTP layer would keep a rate-limit bucket for each token.
    adapter = async_context.get()
    own = discord.Webhook.partial(client.application_id or 0, token, client=client)
    if message_id is None:
        await adapter.delete_original_interaction_response(own.id, token, session=own.session)
    else:
        await adapter.delete_webhook_message(own.id, token, message_id, session=own.session)


async def edit_by_token(
    client: discord.Client, token: str, message_id: int | None, changes: Json
) -> None:
    """Edit a follow-up of an earlier interaction or, with None, its original answer."""
    own = discord.Webhook.partial(client.application_id or 0, token, client=client)
    if message_id is not None:
        await own.edit_message(message_id, **changes)
        return
    with handle_message_parameters(**changes) as body:
        await async_context.get().edit_original_interaction_response(
            own.id,
            token,
            session=own.session,
            payload=body.payload,
            multipart=body.multipart,
            files=body.files,
        )


async def set_role(
    client: discord.Client,
    guild_id: int,
    user_id: int,
    role_id: int,
    held: bool,
    reason: str | None = None,
) -> None:
    """Give or take a role. The documented way needs a `Member`, which costs another request."""
    request = client.http.add_role if held else client.http.remove_role
    await request(guild_id, user_id, role_id, reason=reason)


async def get_member(client: discord.Client, guild_id: int, user_id: int) -> object:
    """The documented way needs a `Guild`, which only the process of that server's shard has."""
    return await client.http.get_member(guild_id, user_id)


async def get_commands(client: discord.Client) -> list[Json]:
    """The registered commands, with the fields that `AppCommand` leaves out.

    discord.py's own call does not ask for their translations.
    """
    route = Route("GET", "/applications/{id}/commands", id=client.application_id)
    return list(await client.http.request(route, params={"with_localizations": "true"}))


async def put_commands(tree: app_commands.CommandTree[Any], kept: list[Json]) -> list[Json]:
    """As `tree.sync`, but also keep these commands, of kinds that a tree cannot hold."""
    client, translator = tree.client, tree.translator
    own = [
        await each.get_translated_payload(tree, translator) if translator else each.to_dict(tree)
        for each in tree.get_commands()
    ]
    stored = await client.http.bulk_upsert_global_commands(client.application_id, own + kept)
    return [dict(each) for each in stored]
