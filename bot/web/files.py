"""What is the same for everyone: the page's files, the card art and the page's texts."""

import gzip
import hashlib
import json
import re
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
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}
_FOR_GOOD = "max-age=31536000, immutable"
# A comment that has its lines to itself.
_COMMENT = re.compile(rb"^ *(//[^\n]*|/\*((?!\*/).)*\*/(?=\r?\n))", re.MULTILINE | re.DOTALL)
_IMPORT = re.compile(rb'^(?:import .*|}) from "\./(.+)";', re.MULTILINE)


class _File:
    """Made when it is first asked for, and then kept."""

    def __init__(self, name: str, make: Callable[[], bytes]) -> None:
        self._type = _TYPES[PurePath(name).suffix]
        self._packed = cache(lambda: gzip.compress(make(), mtime=0))

    async def send(self, request: web.Request, caching: str = "no-cache") -> web.Response:
        body = self._packed()
        headers = {"Cache-Control": caching, "ETag": tag_of(body), "Vary": "Accept-Encoding"}
        if request.headers.get("If-None-Match") == headers["ETag"]:
            return web.Response(status=304, headers=headers)
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            headers["Content-Encoding"] = "gzip"
        else:
            body = gzip.decompress(body)
        return web.Response(body=body, headers=headers, content_type=self._type, charset="utf-8")


def tag_of(body: bytes) -> str:
    return f'W/"{hashlib.sha256(body).hexdigest()[:16]}"'


def routes(prefix: str) -> list[web.RouteDef]:
    """Each file has a route of its own, so no path from a request ever reaches the disk.

    The page asks for its code in a folder that is named for all of that code. So a browser keeps
    it without asking again, and an upgrade never mixes old files with new ones.
    """
    found = sorted((files("bot.web") / "page").iterdir(), key=lambda each: each.name)
    page = {each.name: each.read_bytes() for each in found if PurePath(each.name).suffix in _TYPES}
    code = {name: _bare(body) for name, body in page.items() if name.endswith((".js", ".css"))}
    edition = hashlib.sha256(b"".join(code.values())).hexdigest()[:12]
    page |= code | {"index.html": _index(page["index.html"].decode(), code, edition, prefix)}
    makers: dict[str, Callable[[], bytes]] = {name: partial(bytes, page[name]) for name in page}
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
        *(web.get(f"/{edition}/{n}", partial(served[n].send, caching=_FOR_GOOD)) for n in code),
    ]


def _bare(code: bytes) -> bytes:
    """Without its comments, which a phone need not fetch. Each line keeps its number."""
    return _COMMENT.sub(lambda comment: b"\n" * comment[0].count(b"\n"), code)


def _index(html: str, code: dict[str, bytes], edition: str, prefix: str) -> bytes:
    """It names all that main.js needs, so that they load side by side and not import by import."""
    needed = ["main.js"]
    for name in needed:
        needed += [n for n in map(bytes.decode, _IMPORT.findall(code[name])) if n not in needed]
    preloads = "".join(f'<link rel="modulepreload" href="{name}">' for name in needed[1:])
    slash = f'<script type="module" async src="{prefix}/{edition}/slash.js"></script>'
    html = html.replace("</head>", f"{preloads}{slash if prefix else ''}</head>")
    return re.sub(r'"(\w+\.(js|css))"', rf'"{edition}/\1"', html).encode()


def _texts(language: str) -> bytes:
    with speaking(language):
        return _json(page_texts())


def _json(data: object) -> bytes:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode()
