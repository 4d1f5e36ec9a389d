import asyncio
import gzip
from contextlib import suppress
from functools import partial

import pytest

from bot.engine.moves import DRAW
from bot.storage import players
from bot.storage.db import backups, schema
from bot.storage.db.database import StorageError
from bot.storage.db.opening import connected, opened, sqlite_path
from tests.arena import Arena
from tests.games import DATA


async def names(database):
    async with database.reading() as db:
        return await db.column("SELECT name FROM players ORDER BY id")


async def test_a_failed_or_cancelled_transaction_leaves_nothing_and_spoils_no_other(database_url):
    async def write(number, then):
        async with database.transaction() as db:
            await players.register(db, number, f"'; -- :id {number}")
            await then()

    async def fail():
        raise ValueError

    async def be_cancelled():
        asyncio.current_task().cancel()
        await asyncio.sleep(1)

    async with opened(database_url) as database:
        endings = (fail, lambda: asyncio.sleep(0.01), be_cancelled)
        await asyncio.gather(*map(write, range(3), endings), return_exceptions=True)
        assert await names(database) == ["'; -- :id 1"]


async def test_a_backup_is_taken_before_a_migration(database_url, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    async with opened(database_url) as database, database.transaction() as db:
        await players.register(db, 1, "Kept")
    known = schema.migrations()
    monkeypatch.setattr(schema, "migrations", lambda: [*known, "CREATE TABLE extra (id BIGINT);"])
    async with opened(database_url) as database:
        assert await schema.version_of(database) == len(known) + 1
        (copy,) = database.backup_folder.iterdir()
    async with connected(f"sqlite:///{copy}") as backup:
        assert (await schema.version_of(backup), await names(backup)) == (len(known), ["Kept"])


async def test_a_failed_migration_changes_nothing(database_url, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    async with opened(database_url):
        known = schema.migrations()
    monkeypatch.setattr(schema, "migrations", lambda: [*known, "DROP TABLE posts; NONSENSE;"])
    async with connected(database_url) as database:
        with pytest.raises(StorageError):
            await schema.migrate(database)
        async with database.reading() as db:
            assert "posts" in await db.tables()


async def test_a_database_from_a_newer_release_is_refused_untouched(database_url):
    async with opened(database_url) as database, database.transaction() as db:
        await db.insert(schema.VERSION_TABLE, version=99)
    path = sqlite_path(database_url)
    before = path and path.read_bytes()
    with pytest.raises(StorageError, match="newer release"):
        async with opened(database_url):
            pass
    assert (path and path.read_bytes()) == before


@pytest.mark.parametrize("version", range(1, len(schema.migrations()) + 1))
async def test_a_database_of_each_schema_version_opens_and_plays(database_url, tmp_path, version):
    fixture = tmp_path / "fixture.db"
    fixture.write_bytes(gzip.decompress((DATA / f"schema-{version:04}.db.gz").read_bytes()))
    if path := sqlite_path(database_url):
        fixture.rename(path)
    else:
        async with backups.verified_backup(fixture) as source, opened(database_url) as database:
            await backups.replace_contents(source, database)
    async with Arena(database_url) as arena:
        player = arena.player(user=arena.discord.add_user("Player 1", id=1))
        assert "30 moves" in (await player.command("board")).text
        arena.forgive_deleting_a_missing_board()
        await player.press("Draw")
        game = await player.game()
        assert (game.history.moves[-1], game.record.end.view) == (DRAW, game.view)
        assert "29 moves" in [(await player.press("Undo")) for _ in range(2)][-1].text
        alone = arena.player(arena.discord.dm_of(player.user), user=player.user)
        stats = (await alone.command("stats")).text
        assert "Duels: 1 won" in stats
        assert "2 titles: February 2027 champion, Cup" in stats
        table = partial(player.command, "leaderboard", scope="global", period="all")
        assert "104 home" in (await table(by="cards")).text
        assert "400 points" in (await table(game="alternations")).text


async def test_a_cancellation_that_the_driver_drops_still_stops_the_task(postgres_url):
    async def read():
        async with database.reading():
            asyncio.current_task().cancel()
            with suppress(asyncio.CancelledError):
                await asyncio.sleep(1)

    async with opened(postgres_url) as database:
        (task,), _ = await asyncio.wait([asyncio.create_task(read())])
    assert task.cancelled()
