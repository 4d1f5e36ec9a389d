"""What our image sets, and what follows from it."""

import logging
import re

import pytest

from bot.cli import volume
from bot.config import load_settings
from bot.storage.db.opening import opened
from tests.cli.conftest import ROOT
from tests.games import DATA

DOCKERFILE = (ROOT / "Dockerfile").read_text()
IMAGE = dict(re.findall(r"(\w+)=(\S+)", re.search(r"^ENV .*", DOCKERFILE, re.M)[0]))


def in_the_image(**environment):
    return load_settings(IMAGE | environment, DATA / "no.env")


@pytest.fixture
def mount(tmp_path_factory, monkeypatch):
    """Sets what is mounted, besides the root."""
    table = tmp_path_factory.mktemp("proc") / "mounts"
    monkeypatch.setattr(volume, "MOUNTS", table)

    def mount(*folders):
        points = [str(each).replace(" ", r"\040") for each in ("/", *folders)]
        table.write_text("".join(f"/dev/vda {point} ext4 rw 0 0\n" for point in points))

    return mount


@pytest.mark.parametrize("command", [["run"], ["check"], []])
async def test_sqlite_is_refused_where_it_would_be_wiped(cli, tmp_path, mount, command):
    mount(tmp_path / "dat", tmp_path / "data" / "backups")
    run = await cli(*command, DISCORD_TOKEN="a.b.c", **IMAGE)
    assert f"-v solitaire:{tmp_path / 'data'} " in run.complaint
    assert not list(tmp_path.iterdir())
    assert not re.search(r"^VOLUME", DOCKERFILE, re.M)


def test_a_volume_at_or_above_the_folder_or_postgresql_will_do(tmp_path, mount):
    mount(tmp_path / "my data")
    for place in "my data/s.db", "my data/deeper/s.db":
        assert not volume.check_volume(in_the_image(DATABASE_URL=f"sqlite:///{tmp_path}/{place}"))
    assert not volume.check_volume(in_the_image(DATABASE_URL="postgresql:///games"))


def test_the_board_listens_on_every_address_unless_one_is_named():
    url = "https://example.org"
    assert in_the_image(WEB_URL=url).web_listener == ("", 8080)
    assert in_the_image(WEB_URL=url, WEB_PORT="81", WEB_HOST="::1").web_listener == ("::1", 81)


def test_backups_last_a_month_unless_their_schedule_reaches_further():
    assert in_the_image().backup_days == in_the_image(BACKUP_HOURS="0").backup_days == 30
    assert in_the_image(BACKUP_HOURS="168").backup_days == 49


async def test_making_a_database_is_logged_once(sqlite_url, caplog):
    caplog.set_level(logging.INFO, "bot")
    for _start in range(2):
        async with opened(sqlite_url) as database:
            assert caplog.messages == [f"Made a new, empty database: {database.name}"]
