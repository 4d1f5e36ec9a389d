"""`python -m bot run`, as an operator meets it."""

import asyncio
import logging
import sys

import aiohttp
import psutil
import pytest
from prometheus_client.parser import text_string_to_metric_families

from bot.cli.logs import SecretFreeFormatter
from harness.rig import BotProcess, final
from tests.operations.seats import draw, eventually, moves_on, new_game, sit

pytestmark = pytest.mark.skipif(
    sys.platform != "linux", reason="it uses Linux's signals and limits"
)


class QuickBot(BotProcess):
    """Its upkeep comes round often, and it does not spend a second on translating commands."""

    program = (
        "-c",
        "from bot.chat import registration; registration.CommandTranslator = lambda: None\n"
        "from bot.services import upkeep; upkeep.TICK_SECONDS = 0.2\n"
        "from bot.cli import main; raise SystemExit(main())",
    )


@pytest.fixture
def seat(discord):
    return sit(discord, discord.add_channel(discord.add_guild("Server"), "general"))


@pytest.fixture
async def bot(discord, seat, sqlite_url, free_port):
    settings = {"METRICS_PORT": str(free_port), "LOG_LEVEL": "debug"}
    async with QuickBot(discord, sqlite_url, **settings) as running:
        await running.ready()
        yield running


async def get(port, path):
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}{path}") as response:
        return response.status, await response.text()


async def all_gone(processes):
    def is_gone(process):
        try:
            return process.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    return await eventually(lambda: asyncio.sleep(0, all(map(is_gone, processes))))


async def hint(seat, board):
    return await final(seat, seat.press(board, "Hint"))


async def test_play_outlives_a_killed_bot_or_worker_and_sigterm_closes_cleanly(bot, seat, tmp_path):
    board = await hint(seat, await draw(seat, await new_game(seat)))
    children = bot.process.children(recursive=True)
    assert bot.workers()
    await bot.kill_and_restart()
    assert await all_gone(children)
    board = await draw(seat, board)
    assert moves_on(board) == 2

    board = await hint(seat, board)
    for worker in bot.workers():
        worker.kill()
    assert "💡" in (await hint(seat, board)).text
    assert "A worker process died" in bot.log

    children = bot.process.children(recursive=True)
    bot.child.terminate()
    assert await bot.exit_code() == 0
    assert await all_gone(children)
    assert not any(word in bot.log for word in ("Traceback", "ERROR", "Warning"))
    assert not list(tmp_path.glob("*-wal"))
    assert not bot.discord.gateway.has_shards([0])


async def test_a_full_disk_shows_in_health_and_metrics_and_passes(bot, seat, discord, free_port):
    async def health_is(status):
        return (await get(free_port, "/health"))[0] == status

    async def health_blames_the_database():
        status, text = await get(free_port, "/health")
        return status == 503 and "the database refuses writes" in text

    board = await draw(seat, await new_game(seat))
    assert await get(free_port, "/health") == (200, "ok\n")
    async with bot.disk_full():
        assert "may not have been saved" in (await draw(seat, board)).text
        await eventually(health_blames_the_database)
    assert moves_on(await draw(seat, board)) == 2
    await sit(discord, seat.channel, admin=True).command("admin channel")
    await eventually(lambda: health_is(200))

    families = text_string_to_metric_families((await get(free_port, "/metrics"))[1])
    figures = {(s.name, *s.labels.values()): s.value for f in families for s in f.samples}
    assert figures["solitaire_answer_seconds_count",] >= 5
    assert figures["solitaire_loop_lag_seconds_count",] > 0
    assert figures["solitaire_errors_total", "database"] >= 2
    assert figures["solitaire_errors_total", "bug"] == 0
    assert {"solitaire_pool_depth", "solitaire_puzzle_pool_depth"} <= {each[0] for each in figures}

    await discord.drop_gateway(resumable=False)
    await eventually(lambda: health_is(503))


async def test_no_secret_reaches_the_log_and_a_reset_token_ends_the_run(bot, seat, discord):
    board = await new_game(seat)
    for fault, count in (("reset_before", 3), ("rate_limit", 1), ("server_error_after", 1)):
        discord.faults.next(fault, count, only="/callback")
        board = await draw(seat, board)
    discord.gateway._token = "another"
    await discord.drop_gateway()
    assert await bot.exit_code() == 2
    assert "Discord refused DISCORD_TOKEN" in bot.log.splitlines()[-1]
    assert "rate limited" in bot.log
    assert not any(token in bot.log for token in (discord.token, *discord.interactions.by_token))


def test_secrets_are_blanked_even_inside_a_traceback():
    error = OSError(
        "POST http://127.0.0.1/api/interactions/12/hush1/callback?x, /webhooks/3/hush2/messages, "
        "postgresql://bot:hush3@4@127.0.0.1/solitaire, Bot hush.5"
    )
    record = logging.makeLogRecord({"msg": "Failed", "exc_info": (OSError, error, None)})
    line = SecretFreeFormatter("hush.5").format(record)
    assert "hush" not in line
    assert line.count("[secret]") == 4


async def test_a_bad_token_exits_once_with_one_line_and_no_login(discord, sqlite_url):
    async with BotProcess(discord, sqlite_url, DISCORD_TOKEN="not.the.token") as bot:
        assert await bot.exit_code() == 2
    made, line = bot.log.splitlines()
    assert "Made a new, empty database" in made
    assert "Discord refused DISCORD_TOKEN" in line
    assert (discord.rest.requests, discord.gateway.identifies) == (1, 0)


async def test_the_days_last_logins_are_left_unused(discord, sqlite_url):
    discord.gateway.identifies = 995
    async with QuickBot(discord, sqlite_url) as bot:
        assert await bot.exit_code() == 1
    made, line = bot.log.splitlines()
    assert "Made a new, empty database" in made
    assert "Only 5 of today's logins are left" in line
    assert discord.gateway.identifies == 995
