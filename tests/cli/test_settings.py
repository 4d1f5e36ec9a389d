"""Settings as operators write them, and tokens in files that are not read."""

import os
import subprocess
import sys
from itertools import takewhile
from pathlib import Path
from unittest.mock import patch

import pytest

from bot.cli import main
from bot.config import load_settings
from bot.engine.errors import Refusal
from bot.storage.db.opening import sqlite_path
from tests.cli.conftest import ROOT
from tests.operations.test_workers import forbid_new_processes


@pytest.fixture
def shared_workers():
    """`check` must meet the real workers."""


@pytest.fixture
def settings_from(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def load(text, **environment):
        Path(".env").write_text(text, encoding="utf-8")
        return load_settings(environment)

    return load


@pytest.mark.parametrize(
    "start", ["/${HOME}", "/$HOME", "/%HOME%", "/$env:HOME", "/$(HOME)", "${HOME}"]
)
def test_a_variable_in_a_path_stands_for_its_value(settings_from, start):
    settings = settings_from(f"DATABASE_URL=sqlite://{start}/club.db", HOME="/home/club")
    assert sqlite_path(settings.database_url) == Path("/home/club/club.db")
    settings = settings_from("", HOME="/home/club", BACKUP_FOLDER=f"{start.lstrip('/')}/kept")
    assert settings.backup_folder == Path("/home/club/kept")


def test_a_variable_may_name_another_but_not_itself(settings_from):
    settings = settings_from("DATA=${HOME}/data\nBACKUP_FOLDER=${DATA}/kept", HOME="/home/club")
    assert settings.backup_folder == Path("/home/club/data/kept")
    with pytest.raises(Refusal, match="DISCORD_TOKEN} is not set"):
        settings_from("DISCORD_TOKEN=${DISCORD_TOKEN}")


def test_a_password_keeps_its_dollars_and_a_line_may_use_another(settings_from, caplog):
    text = "DB_HOST=127.0.0.1\nDATABASE_URL=postgres://me:a$HOME%abc%@${DB_HOST}/club"
    settings = settings_from(text, HOME="/home/club")
    assert settings.database_url == "postgres://me:a$HOME%abc%@127.0.0.1/club"
    assert not caplog.records


def test_a_database_that_an_older_release_put_under_the_literal_name_is_kept(settings_from, caplog):
    Path("${HOME}").mkdir()
    Path("${HOME}/club.db").touch()
    settings = settings_from("DATABASE_URL=sqlite:///${HOME}/club.db", HOME="/home/club")
    assert sqlite_path(settings.database_url) == Path("${HOME}/club.db")
    assert "taken as written" in caplog.text


@pytest.mark.parametrize(("typed", "level"), [("WARN", "warning"), ("Critical", "error")])
def test_a_log_level_may_have_another_programs_name(settings_from, typed, level):
    assert settings_from(f"LOG_LEVEL={typed}").log_level == level


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("UTC+2", "Etc/GMT-2"),
        ("new york", "America/New_York"),
        ("Spain", "Europe/Madrid"),
        ("Eastern Time", "America/New_York"),
        ("cet", "CET"),
    ],
)
def test_the_dailies_zone_is_read_as_in_chat(settings_from, typed, zone):
    assert settings_from(f"DAILY_TIMEZONE={typed}").zone.key == zone


@pytest.fixture
def clone(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("clone")
    (folder / "start.py").touch()
    (folder / ".env.example").write_text("DISCORD_TOKEN=\n")
    monkeypatch.setattr("bot.variables._CLONE", folder)
    return folder


@pytest.mark.parametrize("command", [(), ("run",)])
async def test_a_token_in_a_file_that_is_not_read_starts_nothing(cli, clone, tmp_path, command):
    (clone / ".env").write_text("DISCORD_TOKEN=hu.s.h")
    complaint = (await cli(*command)).complaint
    assert f"{clone / '.env'} has one, but is not read: start the bot in {clone}" in complaint
    (tmp_path / ".env.txt").write_text("DISCORD_TOKEN=hu.s.h", encoding="utf-16")
    complaint = (await cli(*command)).complaint
    assert complaint.endswith(
        f"{tmp_path / '.env.txt'} has one, but is not read: rename it to .env\n"
    )
    assert "hu.s.h" not in complaint


def test_check_fails_where_no_worker_can_start(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    forbid_new_processes(monkeypatch)
    with patch.dict(os.environ, clear=True):
        assert main(["check"]) == 2
    (complaint,) = capsys.readouterr().err.splitlines()
    assert "no worker process can start" in complaint
    assert "limit on processes" in complaint


def test_the_playground_backs_itself_up_and_does_not_log_that_it_is_connected(tmp_path):
    with subprocess.Popen(
        [sys.executable, "-m", "bot", "playground", "--port", "0"],
        cwd=tmp_path,
        env={"PYTHONPATH": str(ROOT), "POOL_SIZE": "0"},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    ) as process:
        announcement = process.stdout.readline()
        early = list(takewhile(lambda line: "Backed up to" not in line, process.stderr))
        process.terminate()
        assert list(tmp_path.glob("data/backups/scheduled-playground-*.db"))
        assert announcement.startswith("The playground is at http://127.0.0.1:")
        assert "Connected" not in "".join(early) + process.communicate()[1]
