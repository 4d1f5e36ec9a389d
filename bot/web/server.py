"""The public port: `/health`, and the web board if it is on."""

from collections.abc import Awaitable, Callable
from contextlib import AbstractAsyncContextManager
from urllib.parse import urlsplit

from aiohttp import web
from aiohttp.typedefs import Handler, Middleware

from bot.language import _, language_for, speak
from bot.present.share import Poster
from bot.services.errors import Unavailable
from bot.services.hub import Services
from bot.web import files
from bot.web.api import Api, OnChange
from bot.web.authentication import Authenticator
from bot.web.errors import response_for
from bot.web.listener import listening

_LARGEST_BODY = 2048
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; manifest-src 'self'",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "Server": "solitaire-bot",
    "X-Content-Type-Options": "nosniff",
}
# A player's page gets these in the course of a game. Any other refusal ends the connection.
_ROUTINE_REFUSALS = (409, 422)


def serving(
    services: Services,
    url: str | None,
    host: str,
    port: int,
    *,
    health: Handler,
    poster: Poster,
    count_fault: Callable[[str], object],
    on_change: OnChange = lambda _player, _game: None,
    knows_time: Callable[[], bool] = lambda: True,
) -> AbstractAsyncContextManager[None]:
    """`url` is the board's public address; without it only `/health` is served.

    `on_change` is called after a browser has changed a game. Until `knows_time`, nothing is played:
    a host that has just booted may have the wrong date. Entering raises `OSError` if the port
    can't be had.
    """

    async def check_time() -> None:
        if not knows_time():
            raise Unavailable(_("I'm starting up"))

    authenticator = Authenticator(services.sign_ins)
    application = web.Application(
        client_max_size=_LARGEST_BODY, middlewares=[_answering(authenticator, count_fault)]
    )
    prefix = urlsplit(url or "").path
    public = [web.get("/health", health), *(files.routes(prefix) if url else [])]
    routes = [web.get(each.path, _after(authenticator.wait_turn, each.handler)) for each in public]
    for each in Api(services, authenticator, on_change, poster).routes() if url else []:
        routes.append(web.route(each.method, each.path, _after(check_time, each.handler)))
    # Some proxies take the prefix off and some pass it on. Either may double the slash after it.
    for start in {"", "/", prefix, f"{prefix}/"}:
        application.add_routes(web.route(r.method, start + r.path, r.handler) for r in routes)
    if prefix:
        application.router.add_get(prefix, _after(authenticator.wait_turn, _add_slash))
    return listening(application, host, port, services.context.limits.web_connections)


def _answering(authenticator: Authenticator, count_fault: Callable[[str], object]) -> Middleware:
    @web.middleware
    async def answer(request: web.Request, handler: Handler) -> web.StreamResponse:
        # The browser's language, until the player is known.
        wish = request.headers.get("Accept-Language", "").partition(",")[0].partition(";")[0]
        speak(language_for(wish.strip()))
        try:
            response = await handler(request)
        except Exception as error:
            response = response_for(error, count_fault)
        if response.status >= 400 and response.status not in _ROUTINE_REFUSALS:
            await authenticator.wait_turn()
            response.force_close()
        response.headers.update(_HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return answer


def _after(first: Callable[[], Awaitable[None]], handler: Handler) -> Handler:
    async def in_turn(request: web.Request) -> web.StreamResponse:
        await first()
        return await handler(request)

    return in_turn


async def _add_slash(request: web.Request) -> web.Response:
    """The page's addresses are relative, so they need the slash."""
    return web.Response(status=308, headers={"Location": f"./{request.url.raw_name}/"})
