"""HTTP as Discord speaks it: JSON and multipart bodies in, JSON or a broken connection out."""

import json
import re
import socket
import struct
from typing import Any

from aiohttp import web

from bot.playground.stand_in.errors import Refused

Files = dict[str, tuple[str, bytes]]

_BOUNDARY = re.compile(r'boundary="?([^";]+)')
_UPLOAD = re.compile(rb'name="files\[(\d+)\]"; filename="([^"]*)"')


async def read_body(request: web.Request) -> tuple[Any, Files]:
    """The JSON body, if any, and the uploads as (filename, data) by part number."""
    try:
        raw = await request.read()
    except web.HTTPRequestEntityTooLarge:
        raise Refused(40005) from None
    files: Files = {}
    if not raw:
        return None, files
    content_type = request.headers.get("Content-Type", "")
    if boundary := _BOUNDARY.search(content_type):
        raw, files = _split_multipart(raw, boundary[1].encode())
    elif not content_type.startswith("application/json"):
        raise Refused(50035, "the Content-Type must be JSON or multipart")
    try:
        return json.loads(raw), files
    except ValueError:
        raise Refused(50109) from None


def _split_multipart(raw: bytes, boundary: bytes) -> tuple[bytes, Files]:
    # One split keeps the stand-in's share of a load test small; aiohttp's reader goes by lines.
    payload = b"{}"
    files: Files = {}
    for part in raw.split(b"--" + boundary)[1:-1]:
        headers, _, content = part.partition(b"\r\n\r\n")
        if upload := _UPLOAD.search(headers):
            files[upload[1].decode()] = (upload[2].decode(errors="replace"), content[:-2])
        elif b'name="payload_json"' in headers:
            payload = content
    return payload, files


def respond(body: object, status: int = 200, headers: dict[str, str] | None = None) -> web.Response:
    if body is None:
        return web.Response(status=204)
    # discord.py reads JSON only if the type has no charset, which `web.json_response` adds.
    encoded = json.dumps(body).encode()
    return web.Response(
        body=encoded, status=status, headers=headers, content_type="application/json"
    )


def rate_limited(retry_after: float, scope: str = "user", code: int = 0) -> web.Response:
    body = {
        "message": "You are being rate limited.",
        "code": code,
        "retry_after": retry_after,
        "global": scope == "global",
    }
    # Without Via, discord.py takes a 429 for a ban by Cloudflare.
    headers = {"Via": "1.1 google", "Retry-After": str(int(retry_after) + 1)}
    if scope == "global":
        headers["X-RateLimit-Global"] = "true"
    return respond(body, 429, headers | {"X-RateLimit-Scope": scope})


def reset(request: web.Request) -> web.Response:
    """Reset the connection. The response is only there to end the handler."""
    if transport := request.transport:
        no_lingering = struct.pack("ii", 1, 0)
        transport.get_extra_info("socket").setsockopt(
            socket.SOL_SOCKET, socket.SO_LINGER, no_lingering
        )
        transport.abort()
    return web.Response(status=500)
