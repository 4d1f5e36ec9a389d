"""`run`, `playground` and `check`."""

import asyncio
import logging
import signal
import socket
import time
from argparse import Namespace
from collections.abc import Callable, Coroutine
from contextlib import AsyncExitStack, suppress
from pathlib import Path

from pydantic import SecretStr

from bot.chat import connection
from bot.chat.client import SolitaireBot
from bot.chat.connection import Application, BadSetup, Unreachable
from bot.chat.internals import use_endpoints
from bot.cli import complain
from bot.cli.logs import start_logging
from bot.cli.parser import DEFAULT_PORT
from bot.cli.volume import check_volume
from bot.cli.wiring import built_bot, built_services, spare_collector
from bot.config import Settings, load_settings
from bot.engine.errors import Refusal
from bot.services.deals.starters import store_starters
from bot.services.workers import why_no_worker_runs
from bot.storage.db import backups, schema
from bot.storage.db.database import Damaged, InUse, StorageError
from bot.storage.db.opening import SQLITE_PREFIX, connected, sqlite_path
from bot.variables import misplaced_token

log = logging.getLogger(__name__)
TRY_LATER = 1
_LOOPBACK = "127.0.0.1"
NO_TOKEN = (
    "DISCORD_TOKEN is not set. Copy .env.example to .env and paste in the token from the "
    "developer portal's Bot page, or try `solitaire-bot playground`"
)


def run_or_playground(options: Namespace) -> int:
    settings = load_settings()
    if settings.token:
        print("DISCORD_TOKEN is set, so connecting to Discord (`run`).", flush=True)
        return _run(settings)
    if misplaced_token():
        raise _no_token()
    print("DISCORD_TOKEN is not set, so starting the playground, without Discord.", flush=True)
    return _until_stopped(_playground(settings, options.port))


def run(options: Namespace) -> int:
    return _run(load_settings())


def _run(settings: Settings) -> int:
    if not settings.token:
        raise _no_token()
    check_volume(settings)

    def announce(_bot: SolitaireBot, application: Application) -> None:
        log.info("Logged in as %s. Invite link: %s", *application)

    return _until_stopped(_serve(settings, announce))


def _no_token() -> Refusal:
    advice = misplaced_token()
    return Refusal(f"DISCORD_TOKEN is not set. {advice}" if advice else NO_TOKEN)


def playground(options: Namespace) -> int:
    return _until_stopped(_playground(load_settings(), options.port))


def check(options: Namespace) -> int:
    settings = load_settings()
    check_volume(settings)
    return _until_stopped(_check(settings))


async def _serve(
    settings: Settings,
    announce: Callable[[SolitaireBot, Application], None],
    clock: Callable[[], float] = time.time,
) -> None:
    start_logging(settings)
    async with built_services(settings, clock) as services, built_bot(settings, services) as bot:
        await store_starters(services.context)
        application = await connection.log_in(bot, settings.token)
        spare_collector()
        announcing = asyncio.create_task(_when_ready(bot, lambda: announce(bot, application)))
        try:
            with connection.explained():
                await bot.connect()
        finally:
            announcing.cancel()


async def _when_ready(bot: SolitaireBot, action: Callable[[], None]) -> None:
    await bot.wait_until_ready()
    action()


async def _playground(settings: Settings, port: int | None) -> None:
    from bot.playground.memory import Memory
    from bot.playground.server import Playground

    def announce(bot: SolitaireBot, _application: Application) -> None:
        page.allow_skipping(bot.services, bot.scheduler.tick)
        ready = f"The playground is at {page.url} (type /play there; Ctrl+C here stops it)"
        print(ready, flush=True)

    # The client's "Connected as" would read as if the bot were on Discord.
    logging.getLogger(SolitaireBot.__module__).setLevel(logging.WARNING)
    folder = (sqlite_path(settings.database_url) or Path("data/solitaire.db")).parent
    database = folder / "playground.db"
    # Before the database is opened, which would make it.
    memory = Memory.beside(database)
    async with AsyncExitStack() as stack:
        try:
            page = await stack.enter_async_context(
                Playground(DEFAULT_PORT if port is None else port, memory=memory)
            )
        except OSError as error:
            if port is not None:
                raise Refusal(f"can't use port {port} ({error.strerror}); choose another") from None
            page = await stack.enter_async_context(Playground(0, memory=memory))
        web_port = _free_port(settings.web_port or settings.port or page.port + 1)
        own = {
            "web_url": f"http://{_LOOPBACK}:{web_port}",
            "web_host": _LOOPBACK,
            "web_port": web_port,
            "discord_token": SecretStr(page.stand_in.token),
            "discord_api_url": page.stand_in.api_url,
            "discord_gateway_url": page.stand_in.gateway_url,
            "database_url": f"{SQLITE_PREFIX}{database}",
            "shard_count": None,
            "shard_ids": None,
            "metrics_port": None,
        }
        await _serve(settings.model_copy(update=own), announce, page.clock)


def _free_port(wanted: int) -> int:
    """`wanted`, so that a bookmark outlives a restart; or any port, if that one is in use."""
    try:
        probe = socket.create_server((_LOOPBACK, wanted))
    except (OSError, OverflowError):
        probe = socket.create_server((_LOOPBACK, 0))
    with probe:
        return int(probe.getsockname()[1])


def _web_board_in_words(settings: Settings) -> str:
    if not settings.web_listener:
        return "off; set WEB_URL to turn it on"
    host, port = settings.web_listener
    where = f"port {port} of {host or 'every address'}"
    if not settings.web_url:
        return f"off; set WEB_URL to turn it on. /health is served on {where}"
    return f"on at {settings.web_url}/, which must lead to {where}"


async def _check(settings: Settings) -> None:
    print(f"Settings: fine; the daily turns at midnight in {settings.daily_timezone}")
    print(f"Web board: {_web_board_in_words(settings)}")
    await _check_database(settings.database_url)
    if problem := await why_no_worker_runs():
        raise Refusal(problem)
    print("Workers: fine")
    if not settings.token:
        raise _no_token()
    use_endpoints(settings.discord_api_url, settings.discord_gateway_url)
    application = await connection.check_token(settings.token)
    print(f"Token: fine ({application.name})\nInvite link: {application.invite_url}")


async def _check_database(url: str) -> None:
    async with connected(url) as database:
        await backups.verify(database)
        version = await schema.version_of(database)
        # Tests a write, and sets up an empty database. An older one stays as it is, because the
        # older bot may still be running on it.
        await schema.migrate(database, version or None)
        print(f"Database: fine ({database.name})")
        if not version:
            print("It is new and empty")
        if 0 < version < len(schema.migrations()):
            print("It is from an older release: the bot will back it up and migrate it on starting")


def _until_stopped(work: Coroutine[None, None, None]) -> int:
    """Run `work`. SIGTERM or Ctrl+C cancels it, which closes everything in order."""

    async def stoppable() -> None:
        task = asyncio.create_task(work)
        for stop in (signal.SIGTERM, signal.SIGINT):
            with suppress(NotImplementedError):  # Windows has only Ctrl+C, which asyncio handles
                asyncio.get_running_loop().add_signal_handler(
                    stop, lambda: task.cancelling() or task.cancel()
                )
        with suppress(asyncio.CancelledError):
            await task

    try:
        asyncio.run(stoppable())
    except (BadSetup, InUse) as error:
        raise Refusal(str(error)) from None
    except Damaged as error:
        raise Refusal(
            f"{error}. Set DATABASE_URL to the right database, or bring back a backup with "
            "`solitaire-bot restore FILE --force`"
        ) from None
    except StorageError as error:
        raise Refusal(
            f"can't use the database: {error}. Set DATABASE_URL to a database that I may write to"
        ) from None
    except Unreachable as error:
        complain(str(error))
        return TRY_LATER
    return 0
