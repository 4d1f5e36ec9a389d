"""Serves an application to this machine alone."""

from aiohttp import web
from aiohttp.typedefs import Handler

HOST = "127.0.0.1"


@web.middleware
async def _refuse_outsiders(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Refuse other hosts and origins, since any website can make a browser call 127.0.0.1."""
    host = request.headers.get("Host", "")
    if host.partition(":")[0] not in (HOST, "localhost"):
        raise web.HTTPForbidden(text=f"This server answers only as {HOST} or localhost.")
    if request.headers.get("Origin", f"http://{host}") != f"http://{host}":
        raise web.HTTPForbidden(text="This server answers only its own page.")
    return await handler(request)


async def listen(app: web.Application, port: int) -> tuple[web.AppRunner, int]:
    """Start serving, on any free port if `port` is 0. Raises OSError if the port is taken."""
    app.middlewares.insert(0, _refuse_outsiders)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.5)
    await runner.setup()
    try:
        await web.TCPSite(runner, HOST, port, backlog=1024).start()
    except OSError:
        await runner.cleanup()
        raise
    return runner, runner.addresses[0][1]
