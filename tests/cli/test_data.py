import gzip

from bot.storage.db import backups, schema
from bot.storage.db.opening import connected, sqlite_path
from tests.arena import Arena
from tests.games import DATA


async def test_a_backup_of_a_running_bot_restores_only_when_asked(cli, arenas, database_url):
    player = arenas.player()
    await player.command("play", seed="hello", game="interchange")
    await player.command("settings", autoplay=False)
    await player.command("move", moves="d d")
    assert (await cli("backup", "copy.db", DATABASE_URL=database_url)).code == 0
    assert "--force" in (await cli("backup", "copy.db", DATABASE_URL=database_url)).complaint
    await player.command("move", moves="d")
    early = await cli("restore", "copy.db", "--force", DATABASE_URL=database_url)
    assert "another bot or a restore is using it" in early.complaint
    await arenas.stop()

    assert "--force" in (await cli("restore", "copy.db", DATABASE_URL=database_url)).complaint
    restored = await cli("restore", "copy.db", "--force", DATABASE_URL=database_url)
    assert "The old data is kept as" in restored.out
    await arenas.start()
    assert "2 moves" in (await player.command("board")).text
    arenas.forgive_deleting_a_missing_board()


async def test_restore_verifies_first_and_can_replace_a_damaged_database(
    cli, arena, sqlite_url, tmp_path
):
    player, live = arena.player(), sqlite_path(sqlite_url)
    await player.command("play", seed="hello")
    await backups.back_up(arena.services.context.database, tmp_path / "good.db")
    await arena.stop()
    good, before = (tmp_path / "good.db").read_bytes(), live.read_bytes()
    for data in (b"", b"some text", good[:-5000], good[:8192] + b"\xff" * 4096 + good[12288:]):
        (tmp_path / "bad.db").write_bytes(data)
        run = await cli("restore", "bad.db", "--force", DATABASE_URL=sqlite_url)
        assert "bad.db: " in run.complaint
        assert live.read_bytes() == before

    live.write_bytes(b"damaged" * 999)
    assert "damaged" in (await cli("restore", "good.db", DATABASE_URL=sqlite_url)).complaint
    assert (await cli("restore", "good.db", "--force", DATABASE_URL=sqlite_url)).code == 0
    await arena.start()
    assert "0 moves" in (await player.command("board")).text


async def test_check_works_beside_a_live_bot_and_a_second_bot_is_refused(
    cli, program, arena, sqlite_url
):
    discord = arena.discord
    settings = {"DISCORD_API_URL": discord.api_url, "DISCORD_GATEWAY_URL": discord.gateway_url}
    settings |= {"DISCORD_TOKEN": discord.token, "DATABASE_URL": sqlite_url}
    assert "Database: fine" in (await cli("check", **settings)).out
    assert "another bot or a restore is using it" in (await program("run", **settings)).complaint
    assert discord.gateway.identifies == 1


async def test_check_leaves_an_older_database_as_it_is_and_finds_a_missing_table(cli, sqlite_url):
    sqlite_path(sqlite_url).write_bytes(gzip.decompress((DATA / "schema-0001.db.gz").read_bytes()))
    assert "from an older release" in (await cli("check", DATABASE_URL=sqlite_url)).out
    async with connected(sqlite_url) as database:
        assert await schema.version_of(database) == 1
        async with database.transaction() as db:
            await db.execute("ALTER TABLE games RENAME TO gone")
    assert "the table games is missing" in (await cli("check", DATABASE_URL=sqlite_url)).complaint


async def test_backing_up_a_missing_database_makes_neither_file(cli, tmp_path):
    assert "no database here" in (await cli("backup", "copy.db")).complaint
    assert not list(tmp_path.iterdir())


async def test_sqlite_is_copied_into_postgresql_and_play_goes_on(cli, sqlite_url, postgres_url):
    async with Arena(sqlite_url) as arena:
        player = arena.player()
        await player.command("daily")
        await player.play_out(20, resign=False)
        await arena.stop()
        assert (
            "verified" in (await cli("copy-to-postgres", postgres_url, DATABASE_URL=sqlite_url)).out
        )
        again = await cli("copy-to-postgres", postgres_url, DATABASE_URL=sqlite_url)
        assert "holds data" in again.complaint
        await arena.start(DATABASE_URL=postgres_url)
        assert "21 moves" in (await player.press("Draw")).text
