import asyncio
import compileall
import gc
import ipaddress
import os
import sys
from random import Random

import pytest
from hypothesis import settings

import bot
from bot.cli.wiring import spare_collector
from harness.rig import scratch_database
from tests import inline_sqlite
from tests.arena import Arena
from tests.browser import chromium, new_page
from tests.shared_workers import SharedWorker

pytest.register_assert_rewrite("tests.web.pages")
__all__ = ["chromium", "new_page"]

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


def refuse_outside_hosts(event, arguments):
    if event == "socket.getaddrinfo":
        host = arguments[0]
    elif event == "socket.connect" and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    else:
        return
    if host not in (None, "localhost") and not ipaddress.ip_address(host).is_loopback:
        raise OSError(f"tests may reach only loopback, not {host}")


sys.addaudithook(refuse_outside_hosts)


def pytest_collection_finish():
    spare_collector()
    # Searches make many small objects, and collecting as often as usual slows them.
    gc.set_threshold(50_000)


def pytest_sessionstart():
    # Tests start many processes. Where Python writes no bytecode, each would compile the bot again.
    compileall.compile_dir(bot.__path__[0], quiet=1)


@pytest.fixture(autouse=True)
async def _no_task_outlives_its_test():
    before = asyncio.all_tasks()
    yield
    left = asyncio.all_tasks() - before - {asyncio.current_task()}
    for task in left:
        task.cancel()
    await asyncio.gather(*left, return_exceptions=True)


@pytest.fixture(autouse=True)
def shared_workers(monkeypatch):
    """A test of the workers themselves overrides this fixture."""
    monkeypatch.setattr("bot.services.workers.WorkerProcess", SharedWorker)


@pytest.fixture(autouse=True)
def inline_database(request, monkeypatch):
    """Tests of storage, faults, serving and the command line keep the real threads."""
    if not {"cli", "operations", "storage", "test_serving.py"} & set(request.path.parts[-2:]):
        monkeypatch.setattr("aiosqlite.connect", inline_sqlite.connect)


@pytest.fixture(autouse=True)
def seeded_deals(monkeypatch):
    """A bot in the test's own process gets the same deals, codes and shuffles on every run."""
    # `quick_deal` has only 720 deals. With seed 1, the first 60 that it makes are all different.
    seed = int(os.environ.get("TEST_SEED", "1"))
    deals, others = Random(seed), Random(seed)
    monkeypatch.setattr("bot.services.deals.deal_pool.SystemRandom", lambda: deals)
    monkeypatch.setattr("bot.cli.wiring.SystemRandom", lambda: others)


@pytest.fixture(autouse=True)
def english_commands(monkeypatch):
    """Translating the commands is half the cost of a start. Tests that need it override this."""
    monkeypatch.setattr("bot.chat.registration.CommandTranslator", lambda: None)


@pytest.fixture
def sqlite_url(tmp_path):
    return f"sqlite:///{tmp_path / 'solitaire.db'}"


@pytest.fixture
def postgres_server():
    url = os.environ.get("TEST_POSTGRES_URL")
    if not url:
        pytest.skip("set TEST_POSTGRES_URL to a PostgreSQL server where tests may make databases")
    return url


@pytest.fixture
async def postgres_url(postgres_server):
    async with scratch_database(postgres_server) as url:
        yield url


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request):
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
async def arena(sqlite_url):
    """The real bot, connected to the stand-in."""
    async with Arena(sqlite_url) as running:
        yield running


@pytest.fixture
async def arenas(database_url):
    """The same, once on each database."""
    async with Arena(database_url) as running:
        yield running
