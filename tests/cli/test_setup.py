import pytest

from bot.config import load_settings
from bot.engine.errors import Refusal
from bot.playground.stand_in import StandIn


async def test_check_prints_the_invite_link_or_says_what_to_do(cli):
    async with StandIn() as discord:
        urls = {"DISCORD_API_URL": discord.api_url, "DISCORD_GATEWAY_URL": discord.gateway_url}
        run = await cli("check", DISCORD_TOKEN=discord.token, **urls)
        assert run.code == 0
        assert f"authorize?client_id={discord.application_id}" in run.out
        assert discord.token not in run.out + run.err
        wrong = await cli("check", DISCORD_TOKEN="wrong-token", **urls)
        assert "Reset Token" in wrong.complaint
        assert "wrong-token" not in wrong.err
        discord.interactions_endpoint_url = "http://127.0.0.1/elsewhere"
        assert "Endpoint URL" in (await cli("check", DISCORD_TOKEN=discord.token, **urls)).complaint
        assert discord.identifies == 0


async def test_a_missing_token_or_an_unwritable_database_gets_one_line(cli, tmp_path):
    assert "DISCORD_TOKEN is not set" in (await cli("run")).complaint
    (tmp_path / "file").write_text("not a folder, nor a database " * 9)
    for url in ("sqlite:///file/solitaire.db", "sqlite:///file"):
        assert "Set DATABASE_URL" in (await cli("check", DATABASE_URL=url)).complaint


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_env_file_is_read_however_it_was_saved(tmp_path, encoding):
    lines = [
        'discord_token = "Bot a.b.c" # mine',
        "export DAILY_TIMEZONE=america/new york",
        "SHARD_COUNT=4",
        "SHARD_IDS=0, 1",
        "METRICS_PORT=",
        "LIMIT_HEAVY_QUEUE=5",
    ]
    (tmp_path / ".env").write_bytes("\r\n".join(lines).encode(encoding))
    settings = load_settings({"SHARD_COUNT": "2", "DISCORD_TOKEN": ""}, tmp_path / ".env")
    assert (settings.token, settings.daily_timezone) == ("a.b.c", "America/New_York")
    assert (settings.shard_count, settings.shard_ids, settings.metrics_port) == (2, [0, 1], None)
    assert settings.limits == {"heavy_queue": 5}


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("DISCORD_TOKEN=secret words", "DISCORD_TOKEN: it has a space"),
        ("\n\nDISCORD_TOKEN: secret", "line 3: expected NAME=value"),
        ("secret", "line 1: expected NAME=value"),
        ("DATABASE_URL=mysql://me:secret@host/db", "DATABASE_URL: use sqlite"),
        ("DAILY_TIMEZONE=Mars", "DAILY_TIMEZONE: “Mars” is not a time zone"),
        ("SHARD_IDS=0,1", "SHARD_IDS needs SHARD_COUNT"),
        ("METRICS_PORT=99999", "METRICS_PORT: "),
        ("LIMIT_HEAVY_QUEUE=0", "LIMIT_HEAVY_QUEUE: "),
    ],
)
def test_a_bad_setting_is_named_and_no_secret_is_shown(tmp_path, line, message):
    (tmp_path / ".env").write_text(line)
    with pytest.raises(Refusal, match=message) as refused:
        load_settings({}, tmp_path / ".env")
    assert "secret" not in str(refused.value).replace(str(tmp_path), "")
