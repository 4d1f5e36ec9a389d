"""Prometheus metrics and the health check."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress

from aiohttp import web
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    generate_latest,
)

from bot.services.deal_pool import Dealer
from bot.storage.database import StorageError

LAG_INTERVAL = 0.25
PROBE_SECONDS = 4
_BUCKETS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 3)


class Metrics:
    def __init__(self) -> None:
        registry = self.registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.answer_seconds = Histogram(
            "solitaire_answer_seconds",
            "From an interaction's arrival to its first answer",
            buckets=_BUCKETS,
            registry=registry,
        )
        self.loop_lag = Histogram(
            "solitaire_loop_lag_seconds",
            "How late the event loop wakes",
            buckets=_BUCKETS,
            registry=registry,
        )
        self.errors = Counter("solitaire_errors", "Faults, by kind", ["kind"], registry=registry)
        self.pool_depth = Gauge(
            "solitaire_pool_depth",
            "Deals ready to hand out",
            ["rules", "difficulty"],
            registry=registry,
        )
        for kind in ("bug", "database", "discord", "late", "post", "turned_away"):
            self.errors.labels(kind)

    async def watch_loop(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            due = loop.time() + LAG_INTERVAL
            await asyncio.sleep(LAG_INTERVAL)
            self.loop_lag.observe(max(0, loop.time() - due))


@asynccontextmanager
async def serving(
    metrics: Metrics, dealer: Dealer, trouble: Callable[[], str | None], host: str, port: int
) -> AsyncIterator[None]:
    async def health(request: web.Request) -> web.Response:
        try:
            await asyncio.wait_for(dealer.depths(), PROBE_SECONDS)
            problem = trouble()
        except (StorageError, TimeoutError):
            problem = "the database is not answering"
        return web.Response(status=503 if problem else 200, text=f"{problem or 'ok'}\n")

    async def scrape(request: web.Request) -> web.Response:
        with suppress(StorageError, TimeoutError):
            depths = await asyncio.wait_for(dealer.depths(), PROBE_SECONDS)
            for (rules, difficulty), depth in depths.items():
                metrics.pool_depth.labels(rules.key, difficulty).set(depth)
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
