"""Reads a request's token and its body."""

import asyncio
from typing import TypeVar

from aiohttp import web
from pydantic import BaseModel

from bot.web import listener

_Body = TypeVar("_Body", bound=BaseModel)


def bearer_token(request: web.Request) -> str:
    scheme, _space, token = request.headers.get("Authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


async def read_body(request: web.Request, kind: type[_Body]) -> _Body:
    return kind.model_validate_json(await whole_body(request) or "{}")


async def whole_body(request: web.Request) -> bytes:
    if (size := request.content_length or 0) > request.client_max_size:
        raise web.HTTPRequestEntityTooLarge(request.client_max_size, size)
    try:
        async with asyncio.timeout(listener.IDLE_SECONDS):
            return await request.read()
    except (OSError, web.RequestPayloadError):
        raise web.HTTPBadRequest from None
