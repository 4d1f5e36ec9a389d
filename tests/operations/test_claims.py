"""One bot a database, or on PostgreSQL one bot a shard."""

import asyncio
import sys

import pytest

from bot.storage.db import postgres_claim
from bot.storage.db.database import InUse
from bot.storage.db.opening import claimed, connected, sqlite_path
from harness.rig import ROOT
from tests.operations.pooler import own_pooler
from tests.operations.seats import eventually

HOLDER = """
import asyncio, sys
from bot.storage.db.opening import claimed

async def hold():
    async with claimed(sys.argv[1]):
        print("held", flush=True)
        await asyncio.sleep(600)

asyncio.run(hold())
"""
HOLDERS = (
    "FROM pg_stat_activity WHERE datname = current_database() "
    "AND pid IN (SELECT pid FROM pg_locks WHERE locktype = 'advisory')"
)


@pytest.fixture
async def pooled_url(postgres_url, free_port):
    async with own_pooler(postgres_url, free_port) as pooler:
        yield pooler.url


@pytest.fixture(params=["sqlite", "postgres", "pooled"])
def any_url(request):
    return request.getfixturevalue(f"{request.param}_url")


async def is_free(url, *shards):
    try:
        async with claimed(url, *shards):
            return True
    except InUse:
        return False


async def test_a_claim_keeps_others_out_until_kill_9(any_url):
    holder = await asyncio.create_subprocess_exec(
        sys.executable, "-c", HOLDER, any_url, cwd=ROOT, stdout=asyncio.subprocess.PIPE
    )
    try:
        assert (await holder.stdout.readline()).strip() == b"held"
        assert not await is_free(any_url)
        assert not await is_free(any_url, 2, [1])
    finally:
        holder.kill()
        await holder.wait()
    assert await eventually(lambda: is_free(any_url))


async def test_a_link_to_the_file_is_the_same_database(sqlite_url, tmp_path):
    (tmp_path / "link.db").symlink_to(sqlite_path(sqlite_url))
    async with claimed(sqlite_url):
        assert not await is_free(f"sqlite:///{tmp_path / 'link.db'}")


async def test_processes_may_share_postgresql_but_no_server_of_discords(pooled_url):
    async with claimed(pooled_url, 4, [0, 1]):
        assert await is_free(pooled_url, 4, [2, 3])
        assert not await is_free(pooled_url)
        with pytest.raises(InUse, match="has shard 1"):
            async with claimed(pooled_url, 4, [1, 2]):
                pass
        # Shard 4 of 8 is half of shard 0 of 4.
        with pytest.raises(InUse, match="another SHARD_COUNT"):
            async with claimed(pooled_url, 8, [4]):
                pass
    assert await is_free(pooled_url)


async def test_a_claim_is_made_again_after_an_outage_or_else_stops_its_bot(
    postgres_url, monkeypatch
):
    async def bot():
        async with claimed(postgres_url):
            await asyncio.sleep(600)

    monkeypatch.setattr(postgres_claim, "HEARTBEAT_SECONDS", 0.05)
    async with connected(postgres_url) as database, database.reading() as db:
        running = asyncio.create_task(bot())
        # With a snapshot, the open transaction would stop vacuuming.
        first = await eventually(lambda: db.value(f"SELECT pid {HOLDERS} AND backend_xmin IS NULL"))
        await db.value(f"SELECT pg_terminate_backend({first})")
        second = await eventually(lambda: db.value(f"SELECT pid {HOLDERS} AND pid <> {first}"))

        # Another process takes the claim the moment that it is dropped.
        public = "CAST(to_regnamespace('public') AS integer)"
        await db.execute(
            f"SELECT pg_terminate_backend({second}); "
            f"SELECT pg_advisory_lock({public}, {postgres_claim._EVERYTHING})"
        )
        with pytest.raises(InUse):
            await asyncio.wait_for(running, 30)
