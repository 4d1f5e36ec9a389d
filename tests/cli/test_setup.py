import asyncio
import os
import sqlite3
import ssl
import sys

import pytest

from bot.chat import connection
from bot.chat.internals import use_endpoints
from bot.cli import main
from bot.config import load_settings
from bot.engine.errors import Refusal
from bot.playground.stand_in.server import StandIn
from bot.storage.db.database import StorageError
from bot.storage.db.opening import connected
from tests.certificates import self_signed


async def test_check_prints_the_invite_link_or_says_what_to_do(cli, program):
    async with StandIn() as discord:
        urls = {"DISCORD_API_URL": discord.api_url, "DISCORD_GATEWAY_URL": discord.gateway_url}
        run = await cli("check", DISCORD_TOKEN=discord.token, **urls)
        assert run.code == 0
        assert f"authorize?client_id={discord.application_id}" in run.out
        assert discord.token not in run.out + run.err
        wrong = await program("check", DISCORD_TOKEN="wrong-token", **urls)
        assert "Reset Token" in wrong.complaint
        assert "wrong-token" not in wrong.err
        discord.interactions_endpoint_url = "http://127.0.0.1/elsewhere"
        assert "Endpoint URL" in (await cli("check", DISCORD_TOKEN=discord.token, **urls)).complaint
        assert discord.gateway.identifies == 0


async def test_a_missing_token_or_an_unwritable_database_gets_one_line(cli, program, tmp_path):
    assert "DISCORD_TOKEN is not set" in (await cli("run")).complaint
    (tmp_path / "file").write_text("not a folder, nor a database " * 9)
    (tmp_path / "folder").mkdir()
    for run, path, cause in (
        (cli, "file/solitaire.db", "its folder can't be used"),
        (program, "file", "not a database"),
        (cli, "folder", "it is a folder"),
    ):
        complaint = (await run("check", DATABASE_URL=f"sqlite:///{path}")).complaint
        assert cause in complaint
        assert "Set DATABASE_URL" in complaint


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere, file names are always Unicode")
async def test_a_path_that_the_locale_cannot_spell_gets_one_line(program, tmp_path):
    (tmp_path / ".env").write_text("DATABASE_URL=sqlite:///Zoë.db", encoding="utf-8")
    run = await program("check", LC_ALL="C", PYTHONUTF8="0")
    assert "DATABASE_URL: this system's locale" in run.complaint


async def test_an_old_sqlite_or_a_folder_that_is_not_ours_is_named(sqlite_url, monkeypatch):
    for owner, name, value, message in (
        (sqlite3, "sqlite_version_info", (3, 34, 1), "3.35 or newer is needed"),
        # Root may write anywhere, so a folder's mode would not do.
        (os, "access", lambda *_: False, "may not write to its folder"),
    ):
        with monkeypatch.context() as patch, pytest.raises(StorageError, match=message):
            patch.setattr(owner, name, value)
            async with connected(sqlite_url):
                pass


async def test_a_certificate_failure_is_not_blamed_on_the_network(tmp_path):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(*self_signed(tmp_path))
    async with await asyncio.start_server(lambda *_: None, "127.0.0.1", 0, ssl=context) as server:
        use_endpoints(f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}", None)
        with pytest.raises(connection.BadSetup, match=r"Install Certificates\.command"):
            await connection.check_token("a.b.c")


def test_a_database_url_in_the_wrong_place_is_not_shown(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    url = "postgresql://me:hush@hush@127.0.0.1/db?password=hush"
    assert (main(["backup", url]), main(["restore", url])) == (2, 2)
    with pytest.raises(SystemExit):
        main(["check", url])
    assert "hush" not in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_env_file_is_read_however_it_was_saved(tmp_path, encoding):
    lines = [
        'discord_token = "Bot a.b.c" # mine',
        "export DAILY_TIMEZONE=america/new york",
        "SHARD_COUNT=4",
        '$env:POOL_SIZE = "3"',
        "set LOG_LEVEL=Debug",
        "SHARD_IDS=0, 1",
        "METRICS_PORT=",
        "LIMIT_HEAVY_QUEUE=5",
    ]
    (tmp_path / ".env").write_bytes("\r\n".join(lines).encode(encoding))
    settings = load_settings({"SHARD_COUNT": "2", "DISCORD_TOKEN": ""}, tmp_path / ".env")
    assert (settings.token, settings.daily_timezone) == ("a.b.c", "America/New_York")
    assert (settings.shard_count, settings.shard_ids, settings.metrics_port) == (2, [0, 1], None)
    assert settings.limits == {"heavy_queue": 5}
    assert (settings.pool_size, settings.log_level) == (3, "debug")


def test_quotes_and_comments_that_docker_keeps_are_not_part_of_a_value(tmp_path):
    kept = {
        "DATABASE_URL": '"sqlite:///data/my #1.db" # mine',
        "DISCORD_TOKEN": "a.b.c # mine",
        "DAILY_TIMEZONE": "'Europe/Paris'",
        "METRICS_PORT": " # none",
    }
    settings = load_settings(kept, tmp_path / ".env")
    assert (settings.database_url, settings.token) == ("sqlite:///data/my #1.db", "a.b.c")
    assert (settings.daily_timezone, settings.metrics_port) == ("Europe/Paris", None)
    with pytest.raises(Refusal, match="DATABASE_URL: it ends in a # comment"):
        load_settings({"DATABASE_URL": "sqlite:///data/s.db # mine"}, tmp_path / ".env")


def test_a_name_that_is_no_setting_is_mentioned_unless_it_is_another_programs(tmp_path, caplog):
    (tmp_path / ".env").write_text("POSTGRES_PASSWORD=hush\nhush=hush")
    load_settings({"DATABSE_URL": "hush", "HOME": "/", "LIMIT": "1"}, tmp_path / ".env")
    assert caplog.messages == [
        f"{tmp_path / '.env'}: line 2 is ignored: there is no such setting",
        "DATABSE_URL is ignored: there is no such setting; is it DATABASE_URL?",
    ]


@pytest.mark.parametrize(
    "data", [b"\xef\xbb\xbf\n\n\xe9=1", "Ċ\n\n".encode("utf-16") + b"\x00\xdc"], ids=["8", "16"]
)
def test_a_bad_byte_is_placed_on_its_line(tmp_path, data):
    (tmp_path / ".env").write_bytes(data)
    with pytest.raises(Refusal, match="line 3: this is not UTF-8"):
        load_settings({}, tmp_path / ".env")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("DISCORD_TOKEN=secret words", "DISCORD_TOKEN: it has a space"),
        ("\n\nDISCORD_TOKEN: secret", "line 3: expected NAME=value"),
        ("secret", "line 1: expected NAME=value"),
        ("DATABASE_URL=mysql://me:secret@host/db", "DATABASE_URL: use sqlite"),
        ("DAILY_TIMEZONE=Mars", "DAILY_TIMEZONE: “Mars” is not a time zone"),
        ("DAILY_TIMEZONE=USA", "DAILY_TIMEZONE: .*America/New_York"),
        ("LIMIT_TYPED_CHARACTERS=4.000", "CHARACTERS: write 4.000 with no separator"),
        ("LIMIT_MOVES_PER_GAME=10,000", "GAME: write 10,000 with no separator"),
        ("DATABASE_URL=sqlite:///${NOWHERE}/club.db", r"URL: \${NOWHERE} is not set"),
        ("DATABASE_URL=sqlite:///${DATA:-data}/club.db", r"URL: \${DATA:-data} is not set"),
        ("BACKUP_FOLDER=$NOWHERE/kept", r"FOLDER: \$NOWHERE is not set"),
        ("SHARD_IDS=0,1", "SHARD_IDS needs SHARD_COUNT"),
        ("METRICS_PORT=99999", "METRICS_PORT: "),
        ("LIMIT_HEAVY_QUEUE=0", "LIMIT_HEAVY_QUEUE: "),
        ("\nDISCORD_TOKN=secret", "line 2: there is no such setting; is it DISCORD_TOKEN"),
        ("LIMIT_HEAVY_QUEUES=1", "is it LIMIT_HEAVY_QUEUE"),
        (r'DATABASE_URL="sqlite:///C:\bot\new.db"', "starts an escape"),
        ("BACKUP_HOURS=1\nDATABASE_URL=postgres://me:secret@/db", "BACKUP_HOURS is for SQLite"),
    ],
)
def test_a_bad_setting_is_named_and_no_secret_is_shown(tmp_path, line, message):
    (tmp_path / ".env").write_text(line)
    with pytest.raises(Refusal, match=message) as refused:
        load_settings({}, tmp_path / ".env")
    assert "secret" not in str(refused.value).replace(str(tmp_path), "")
