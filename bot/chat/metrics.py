"""The figures that `/metrics` gives to Prometheus."""

import asyncio

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

LAG_INTERVAL = 0.25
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
        self._errors = Counter("solitaire_errors", "Faults, by kind", ["kind"], registry=registry)
        self.pool_depth = Gauge(
            "solitaire_pool_depth",
            "Deals ready to hand out",
            ["rules", "difficulty"],
            registry=registry,
        )
        self.puzzle_pool_depth = Gauge(
            "solitaire_puzzle_pool_depth",
            "Puzzles ready to hand out",
            ["rules", "difficulty"],
            registry=registry,
        )
        for kind in ("bug", "database", "discord", "late", "post", "turned_away"):
            self._errors.labels(kind)

    def count_fault(self, kind: str) -> None:
        self._errors.labels(kind).inc()

    async def watch_loop(self) -> None:
        loop = asyncio.get_running_loop()
        while True:
            due = loop.time() + LAG_INTERVAL
            await asyncio.sleep(LAG_INTERVAL)
            self.loop_lag.observe(max(0, loop.time() - due))
