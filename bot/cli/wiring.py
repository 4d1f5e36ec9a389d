"""Puts the bot together from its settings."""

import asyncio
import gc
import time
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, AsyncExitStack, asynccontextmanager, closing
from random import SystemRandom

from bot.analysis.builder import build_deal
from bot.chat import health
from bot.chat.client import SolitaireBot
from bot.chat.commands import FEATURES
from bot.chat.commands.web import Web
from bot.chat.internals import use_endpoints
from bot.chat.sharing import ChatPoster
from bot.config import Settings
from bot.engine.errors import Refusal
from bot.services.calendar import DAY, HOUR, Calendar
from bot.services.context import Context
from bot.services.deals.deal_pool import Builder, Dealer
from bot.services.hub import Services
from bot.services.limits import Limits
from bot.services.rating.attempts import rate_all_due
from bot.services.workers import Workers
from bot.storage.db.opening import claimed, opened
from bot.storage.db.scheduled_backups import BackupSchedule
from bot.web import server as web_server

_Server = AbstractAsyncContextManager[None]


def spare_collector() -> None:
    """Call after start-up: later garbage collections skip what is loaded, and so stay short."""
    gc.collect()
    gc.freeze()
    # At the usual 700, a crowded race meets a full collection several times a minute.
    gc.set_threshold(10_000)


@asynccontextmanager
async def built_services(
    settings: Settings, clock: Callable[[], float] = time.time, build: Builder = build_deal
) -> AsyncIterator[Services]:
    """The services on an open database, which no other bot may use until the block is left."""
    limits = Limits(**settings.limits)
    async with (
        claimed(settings.database_url, settings.shard_count, settings.shard_ids),
        opened(settings.database_url) as database,
    ):
        context = Context(database, clock, SystemRandom(), Calendar(settings.zone), limits)
        context.backup_days = settings.backup_days
        # After a migration, old results must be rated before anyone adds a new one.
        await rate_all_due(context)
        with closing(Workers(limits, settings.worker_processes)) as workers:
            dealer = Dealer(context, workers, build, settings.pool_size)
            services = Services(context, dealer, settings.review_seconds)
            with closing(services.reviews):
                yield services


@asynccontextmanager
async def built_bot(settings: Settings, services: Services) -> AsyncIterator[SolitaireBot]:
    """The bot, not yet logged in, with upkeep running. Leaving the block closes it cleanly."""
    use_endpoints(settings.discord_api_url, settings.discord_gateway_url)
    async with AsyncExitStack() as stack:
        features = [each for each in FEATURES if each is not Web or settings.web_url]
        bot = SolitaireBot(
            services, features, settings.shard_count, settings.shard_ids, settings.web_url
        )
        await stack.enter_async_context(bot)
        if port := settings.metrics_port:
            host = settings.metrics_host
            server = health.serving(bot.metrics, services.dealer, bot.trouble, host, port)
            await stack.enter_async_context(_listening("METRICS_PORT", host, port, server))
        if settings.web_listener:
            board = _web_server(bot, *settings.web_listener)
            await stack.enter_async_context(_listening("WEB_PORT", *settings.web_listener, board))
        await stack.enter_async_context(_backed_up_on_schedule(settings, services))
        async with services.upkeep.running(bot.scheduler.may_run, bot.metrics.count_fault):
            yield bot


def _web_server(bot: SolitaireBot, host: str, port: int) -> _Server:
    return web_server.serving(
        bot.services,
        bot.web_url,
        host,
        port,
        health=health.health_handler(bot.services.dealer, bot.trouble),
        poster=ChatPoster(bot),
        count_fault=bot.metrics.count_fault,
        on_change=lambda _player, game: bot.follower.follow(game),
        # Logging in compares the clock with Discord's.
        knows_time=lambda: bot.user is not None,
    )


@asynccontextmanager
async def _listening(setting: str, host: str, port: int, server: _Server) -> AsyncIterator[None]:
    async with AsyncExitStack() as stack:
        try:
            await stack.enter_async_context(server)
        except OSError as error:
            raise Refusal(f"{setting}: can't listen on {host}:{port} ({error.strerror})") from None
        yield


@asynccontextmanager
async def _backed_up_on_schedule(settings: Settings, services: Services) -> AsyncIterator[None]:
    context, clock_checked = services.context, asyncio.Event()
    schedule = BackupSchedule(
        context.database,
        (settings.backup_folder or context.database.backup_folder).expanduser(),
        settings.backup_hours * HOUR,
        settings.backup_keep,
        settings.backup_days * DAY,
        context.timekeeper.now,
    )
    # A round of upkeep runs only after the clock has been compared with Discord's.
    services.upkeep.listeners.append(clock_checked.set)
    task = asyncio.create_task(schedule.run(clock_checked))
    try:
        yield
    finally:
        task.cancel()
        await asyncio.wait([task])
