"""What is the same for everyone: the page's files, the card art and the page's texts."""

import gzip
import hashlib
import json
from collections.abc import Callable
from functools import cache, partial
from importlib.resources import files
from pathlib import PurePath

from aiohttp import web

from bot.language import current_language, speaking
from bot.language.catalogue import LANGUAGES
from bot.render.art.tracing import traced_cards
from bot.web.texts import page_texts

_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".svg": "image/svg+xml",
}


class _File:
    """Made when it is first asked for, and then kept."""

    def __init__(self, name: str, make: Callable[[], bytes]) -> None:
        self._type = _TYPES[PurePath(name).suffix]
        self._packed = cache(lambda: gzip.compress(make(), mtime=0))

    async def send(self, request: web.Request) -> web.Response:
        body = self._packed()
        # Checked on every load, so that an upgrade never mixes old files with new ones.
        tag = f'W/"{hashlib.sha256(body).hexdigest()[:16]}"'
        headers = {"Cache-Control": "no-cache", "ETag": tag, "Vary": "Accept-Encoding"}
        if request.headers.get("If-None-Match") == tag:
            return web.Response(status=304, headers=headers)
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            headers["Content-Encoding"] = "gzip"
        else:
            body = gzip.decompress(body)
        return web.Response(body=body, headers=headers, content_type=self._type, charset="utf-8")


def routes() -> list[web.RouteDef]:
    """Each file has a route of its own, so no path from a request ever reaches the disk."""
    folder = files("bot.web") / "page"
    makers: dict[str, Callable[[], bytes]] = {
        each.name: each.read_bytes
        for each in folder.iterdir()
        if PurePath(each.name).suffix in _TYPES
    }
    makers["art.json"] = lambda: _json(traced_cards())
    makers |= {f"texts/{language}.json": partial(_texts, language) for language in LANGUAGES}
    served = {name: _File(name, make) for name, make in makers.items()}

    async def browsers_texts(request: web.Request) -> web.Response:
        response = await served[f"texts/{current_language()}.json"].send(request)
        response.headers["Vary"] += ", Accept-Language"
        return response

    return [
        web.get("/", served.pop("index.html").send),
        web.get("/texts.json", browsers_texts),
        *(web.get(f"/{name}", file.send) for name, file in served.items()),
    ]


def _texts(language: str) -> bytes:
    with speaking(language):
        return _json(page_texts())


def _json(data: object) -> bytes:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode()
