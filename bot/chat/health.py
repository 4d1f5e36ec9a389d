"""The web server for `/health` and `/metrics`."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from aiohttp import web
from aiohttp.typedefs import Handler
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from bot.chat.metrics import Metrics
from bot.services.deals.deal_pool import Dealer
from bot.storage.db.database import StorageError

PROBE_SECONDS = 4


def health_handler(dealer: Dealer, trouble: Callable[[], str | None]) -> Handler:
    async def health(request: web.Request) -> web.Response:
        try:
            await asyncio.wait_for(dealer.depths(), PROBE_SECONDS)
            problem = trouble()
        except (StorageError, TimeoutError):
            problem = "the database is not answering"
        return web.Response(status=503 if problem else 200, text=f"{problem or 'ok'}\n")

    return health


@asynccontextmanager
async def serving(
    metrics: Metrics, dealer: Dealer, trouble: Callable[[], str | None], host: str, port: int
) -> AsyncIterator[None]:
    health = health_handler(dealer, trouble)

    async def scrape(request: web.Request) -> web.Response:
        with suppress(StorageError, TimeoutError):
            async with asyncio.timeout(PROBE_SECONDS):
                deals, puzzles = await dealer.depths(), await dealer.depths(puzzle=True)
            for gauge, depths in (metrics.pool_depth, deals), (metrics.puzzle_pool_depth, puzzles):
                for (rules, difficulty), depth in depths.items():
                    gauge.labels(rules.key, difficulty).set(depth)
        body = generate_latest(metrics.registry)
        return web.Response(body=body, headers={"Content-Type": CONTENT_TYPE_LATEST})

    application = web.Application()
    application.add_routes([web.get("/health", health), web.get("/metrics", scrape)])
    runner = web.AppRunner(application, access_log=None)
    await runner.setup()
    watching = asyncio.create_task(metrics.watch_loop())
    try:
        await web.TCPSite(runner, host, port).start()
        yield
    finally:
        watching.cancel()
        await runner.cleanup()
