"""Reaching Discord, and saying what to do when that fails."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

import aiohttp
import discord

from bot.chat import internals
from bot.chat.answering.delivery import retried
from bot.chat.posts.permissions import INVITE_PERMISSIONS

log = logging.getLogger(__name__)
LOW_LOGINS, SPARE_LOGINS = 100, 10
BAD_TOKEN = (
    "Discord refused DISCORD_TOKEN. In the developer portal open Bot, press Reset Token, "
    "and put the new token in .env"
)
_CLOSE_CODES = {
    4004: BAD_TOKEN,
    4010: "Discord refused the shards; check SHARD_COUNT and SHARD_IDS",
    4011: "Discord needs more shards for this many servers; raise SHARD_COUNT or leave it unset",
}


class BadSetup(Exception):
    """Discord refuses this set-up, so starting again won't help."""


class Unreachable(Exception):
    """Discord can't be reached just now."""


class Application(NamedTuple):
    name: str
    invite_url: str


async def log_in(client: discord.Client, token: str) -> Application:
    with explained():
        await client.login(token)
    application = client.application
    assert application is not None
    if application.interactions_endpoint_url:
        raise BadSetup(
            "Discord sends this app's commands to a web address; clear Interactions Endpoint URL "
            "under General Information in the developer portal"
        )
    scopes = ("bot", "applications.commands")
    url = discord.utils.oauth_url(application.id, permissions=INVITE_PERMISSIONS, scopes=scopes)
    return Application(str(client.user), url)


async def check_token(token: str) -> Application:
    """Log in without joining the gateway, which would use up one of the day's logins."""
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        return await log_in(client, token)


async def shard_count_for(client: discord.AutoShardedClient) -> int:
    """The number of shards that is set, or else recommended. Checks that they may all log in.

    If discord.py asked for the number itself, it would then bypass a gateway proxy.
    """
    try:
        recommended, logins = await retried(lambda: internals.gateway_limits(client))
    except discord.NotFound:
        # A proxy need not offer this route.
        return client.shard_count or 1
    shard_count = client.shard_count or recommended
    check_logins_left(logins, len(client.shard_ids or range(shard_count)))
    return shard_count


def check_logins_left(limit: Mapping[str, Any], shards: int) -> None:
    """Discord resets the token of a bot that uses up the day's logins, so stop short of that."""
    left = limit.get("remaining", LOW_LOGINS + shards)
    if left < shards + SPARE_LOGINS:
        raise Unreachable(
            f"Only {left} of today's logins are left, so I am not connecting. More come in "
            f"{limit['reset_after'] / 3_600_000:.1f} hours; find out why the bot kept restarting"
        )
    if left < LOW_LOGINS:
        log.warning("Only %s of today's logins are left. Is the bot restarting in a loop?", left)


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except discord.LoginFailure:
        raise BadSetup(BAD_TOKEN) from None
    except discord.ConnectionClosed as error:
        if error.code in _CLOSE_CODES:
            raise BadSetup(_CLOSE_CODES[error.code]) from None
        raise Unreachable(f"Discord closed the connection with code {error.code}") from None
    except internals.ReconnectWebSocket:
        raise Unreachable("Discord closed the connection while it was being opened") from None
    except aiohttp.ClientConnectorCertificateError as error:
        cause = getattr(error.certificate_error, "verify_message", error.certificate_error)
        raise BadSetup(
            f"Python can't verify the certificate of {error.host} ({cause}). On macOS, run "
            "Install Certificates.command in Python's folder under Applications; elsewhere "
            "install ca-certificates, and check the clock"
        ) from None
    except (discord.HTTPException, aiohttp.ClientError, OSError) as error:
        cause = " ".join(str(error).split())[:200] or type(error).__name__
        raise Unreachable(
            f"Could not reach Discord at {internals.api_url()} ({cause}); check the network"
        ) from None
