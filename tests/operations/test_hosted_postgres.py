"""PostgreSQL as a host provides it: behind PgBouncer, with TLS, and sometimes stuck."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from bot.storage import players
from bot.storage.db import postgres, schema
from bot.storage.db.database import StorageError
from bot.storage.db.opening import connected, opened
from bot.storage.db.postgres_address import read_address
from tests.arena import Arena
from tests.operations.pooler import PASSWORD, own_pooler
from tests.operations.seats import SEED, moves_on

# Only there to end a test whose wait has no bound. Before they were bounded, waits took 60 s.
NEVER = 30


@pytest.fixture
async def pooler(postgres_url, free_port):
    async with own_pooler(postgres_url, free_port) as running:
        yield running


async def answer_of(url, sql="SELECT 1"):
    async with connected(url) as database, database.reading() as db:
        return await db.value(sql)


async def test_many_play_at_once_behind_pgbouncer(pooler):
    async def play(player):
        await player.command("play", seed=SEED)
        await player.press("Draw")
        return moves_on(await player.press("Draw"))

    async with Arena(pooler.url) as arena:
        arena.discord.interactions.deadline = NEVER
        assert await asyncio.gather(*(play(arena.player()) for _ in range(6))) == [2] * 6
        assert arena.errors("database") == 0


async def test_the_urls_that_hosts_hand_out_connect(pooler, monkeypatch):
    for query in (
        f"sslmode=require&channel_binding=require&sslrootcert={pooler.certificate}",
        "sslmode=require&channel_binding=prefer&gssencmode=disable&connect_timeout=15",
        "pgbouncer=true&connection_limit=1&schema=public&supa=base-pooler.x",
        "ssl=true&keepalives=1&keepalives_idle=30&application_name=bot",
        "sslmode=no-verify",
    ):
        assert await answer_of(f"{pooler.url}?{query}") == 1
    assert await answer_of(f"postgres://bot:{PASSWORD}@{pooler.place}") == 1

    for query in ("channel_binding=require", "sslrootcert=system", "sslmode=verify-full"):
        url = f"{pooler.url}?sslmode=require&{query}"
        with pytest.raises(StorageError, match=r"certificate can't be verified.*sslrootcert=FILE"):
            await answer_of(url)
        with monkeypatch.context() as patch:
            patch.setenv("SSL_CERT_FILE", pooler.certificate)
            assert await answer_of(url) == 1


async def test_options_for_the_server_reach_it(postgres_url):
    for query in (
        "options=-c%20search_path%3Dmine",
        "options=-c+work_mem%3D64+-c+search_path%3Dmine",
        "search_path=mine",
        "schema=mine",
    ):
        assert await answer_of(f"{postgres_url}?{query}", "SHOW search_path") == "mine"


async def test_a_plus_in_an_option_is_a_plus_as_in_psql(postgres_url):
    url = f"{postgres_url}?application_name=a+b%20c"
    assert await answer_of(url, "SHOW application_name") == "a+b c"
    assert read_address("postgres:///db?password=a+b").dsn.endswith("?password=a%2Bb")


@pytest.mark.parametrize(("limit", "most"), [(4, 4), (1, 2)])
async def test_a_busy_bot_keeps_to_the_connection_limit(postgres_url, limit, most):
    async def play(player):
        await player.command("puzzle")
        await player.play_out()
        return (await player.game()).view.is_won

    async with Arena(f"{postgres_url}?connection_limit={limit}&application_name=bot") as arena:
        arena.discord.interactions.deadline = NEVER
        assert await asyncio.gather(*(play(arena.player()) for _ in range(5))) == [True] * 5
        used = await arena.query(
            "SELECT 1 FROM pg_stat_activity "
            "WHERE datname = current_database() AND application_name = 'bot'"
        )
        assert (len(used), arena.errors("database")) == (most, 0)


@pytest.mark.parametrize(
    ("address", "message"),
    [
        ("me:hush@{here}/db?sslmode", "sslmode has no value"),
        ("me:hush@{here}/db?sslmode=", "sslmode has no value"),
        ("me:hush@{here}/db?sslmode=yes", "`sslmode` parameter must be one of"),
        ("me:hush@{here}/db?gssencmode=require", "can't honour gssencmode"),
        ("me:hush@{here}/db?require_auth=scram-sha-256", "can't honour require_auth"),
        ("me:hush@{here}/db?sslmode=verify-ca&sslrootcert=absent", "certificate file"),
        ("me:hush@{here}/db?connect_timeout=soon", "connect_timeout must be"),
        ("me:hush@{here}/db?connection_limit=-1", "connection_limit must be"),
        ("me:hush@hush:hush@{here}/db", "postgresql://127.0.0.1"),
        ("me:[hush]#hush@{here}/db", "postgresql://127.0.0.1"),
        ("me:12/hush@{here}/db", "can't be read"),
        ("me:hush@hush/hush@{here}/db", "can't be read"),
        ("me:hush@hush?hush=hush@{here}/db", "can't be read"),
        ("me:hush/db", "can't be read"),
        ("{here}/db?password=hush&hush", "can't be read"),
        ("/db?host=127.0.0.1&port=hush", "port or an option is wrong"),
    ],
)
async def test_a_bad_address_is_explained_and_no_part_of_the_password_is_shown(
    address, message, free_port
):
    with pytest.raises(StorageError, match=message) as refused:
        await answer_of("postgresql://" + address.format(here=f"127.0.0.1:{free_port}"))
    assert "hush" not in str(refused.value)


async def test_a_locked_table_is_reported_and_no_query_is_left_waiting(postgres_url, monkeypatch):
    async with opened(postgres_url) as database, database.transaction() as holder:
        await holder.execute("LOCK TABLE players")
        with monkeypatch.context() as patch, pytest.raises(StorageError, match="no answer in time"):
            patch.setattr(postgres, "PATIENCE_SECONDS", 0.3)
            async with asyncio.timeout(NEVER), database.reading() as db:
                await db.rows("SELECT * FROM players")
        waiting = "SELECT 1 FROM pg_locks WHERE NOT granted AND relation = to_regclass('players')"
        assert not await holder.rows(waiting)


async def test_a_frozen_server_is_reported_and_does_not_hold_up_closing(pooler, monkeypatch):
    async with asyncio.timeout(NEVER), AsyncExitStack() as stack:
        database = await stack.enter_async_context(opened(pooler.url))
        with monkeypatch.context() as patch:
            patch.setattr(postgres, "PATIENCE_SECONDS", 0.5)
            patch.setattr(postgres, "CLEAN_UP_SECONDS", 0.1)
            with pytest.raises(StorageError, match="no answer in time"):
                async with AsyncExitStack() as thaw, database.transaction() as db:
                    await players.register(db, 1, "Never committed")
                    thaw.enter_context(pooler.frozen())
                    await players.register(db, 2, "Never sent")
        async with database.reading() as db:
            assert not await db.rows("SELECT * FROM players")
        with pooler.frozen():
            await stack.aclose()


async def test_a_migration_may_take_longer_than_a_players_query(postgres_url, monkeypatch):
    async with opened(postgres_url) as database:
        known = schema.migrations()
        monkeypatch.setattr(schema, "migrations", lambda: [*known, "SELECT pg_sleep(0.6)"])
        monkeypatch.setattr(postgres, "PATIENCE_SECONDS", 0.5)
        await schema.migrate(database)
        assert await schema.version_of(database) == len(known) + 1
