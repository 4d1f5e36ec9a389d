import asyncio
import re
import socket
from io import BytesIO

import pytest
from aiohttp.test_utils import unused_port
from PIL import Image

from bot.chat.connection import shard_count_for
from bot.chat.sharing import ChatPoster
from bot.cli.wiring import built_bot, built_services
from bot.config import load_settings
from bot.engine.errors import Refusal
from bot.storage.db import postgres, sqlite
from bot.storage.db.opening import connected
from bot.web import listener
from harness.rig import locked, slips_in
from tests.arena import Arena, labels
from tests.games import DATA
from tests.operations.seats import eventually
from tests.web.conftest import Client, with_web


def settings(**environment):
    return load_settings(environment, DATA / "no.env")


@pytest.mark.parametrize(
    ("environment", "where"),
    [
        ({}, None),
        ({"PORT": "5000"}, ("", 5000)),
        ({"PORT": "5000", "METRICS_PORT": "5000"}, None),
        ({"PORT": "5000", "WEB_PORT": "81"}, ("127.0.0.1", 81)),
        ({"PORT": "5000", "WEB_HOST": "::1"}, ("::1", 5000)),
        ({"WEB_URL": "https://example.org:444/cards/"}, ("127.0.0.1", 8080)),
        ({"WEB_URL": "http://localhost:7000"}, ("127.0.0.1", 7000)),
    ],
)
def test_where_it_listens(environment, where):
    assert settings(**environment).web_listener == where


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("http://example.org", "https://"),
        ("http://localhost.example.org", "https://"),
        ("example.org", "whole address"),
        ("https://example.org/?a=1", "plain path"),
        ("https://me:secret@example.org", "plain path"),
        ("https://example.org/../x", "plain path"),
    ],
)
def test_a_bad_address_is_refused_with_its_cause(url, cause):
    with pytest.raises(Refusal, match=f"WEB_URL: .*{cause}"):
        settings(WEB_URL=url)


def test_metrics_may_not_share_the_boards_port():
    with pytest.raises(Refusal, match="METRICS_PORT must differ"):
        settings(WEB_URL="https://example.org", PORT="5000", METRICS_PORT="5000")


async def test_without_an_address_the_port_serves_only_health(sqlite_url, http):
    port = unused_port()
    async with Arena(sqlite_url, PORT=str(port), WEB_HOST="127.0.0.1") as arena:
        for path, status in ("health", 200), ("", 404), ("api/game", 404), ("metrics", 404):
            assert (await http.get(f"http://127.0.0.1:{port}/{path}")).status == status
        assert "web" not in arena.discord.commands.runnable
        assert "Browser" not in labels(await arena.player().command("play"))


async def test_every_answer_has_a_strict_policy_with_or_without_the_prefix(sqlite_url, http):
    async with with_web(sqlite_url, "/cards") as arena:
        url = arena.environment["WEB_URL"]
        assert str((await http.get(url)).url) == f"{url}/"
        bare = url.removesuffix("/cards")
        for base in url, bare, f"{url}/", f"{bare}/":
            paths = {"": 200, "health": 200, "art.json": 200, "api/game": 401, "metrics": 404}
            for path, status in paths.items():
                response = await http.get(f"{base}/{path}")
                policy = response.headers["Content-Security-Policy"]
                assert response.status == status
                assert policy.startswith("default-src 'none'") and "unsafe" not in policy
        tag = (await http.get(f"{url}/")).headers["ETag"]
        assert (await http.get(f"{url}/", headers={"If-None-Match": tag})).status == 304
        texts = await http.get(f"{url}/texts.json", headers={"Accept-Language": "pt-BR,en;q=0.5"})
        assert (await texts.json())["language"] == "pt_BR"


async def test_the_pages_code_is_kept_for_good_under_a_name_of_its_own(arena, http):
    url = arena.bot.web_url
    index = await http.get(f"{url}/")
    names = re.findall(r'"(\w+/\w+\.(?:js|css))"', await index.text())
    assert index.headers["Cache-Control"] == "no-cache"
    assert {"main.js", "queue.js", "frame.css"} <= {name.split("/")[1] for name in names}
    assert not [name for name in names if "review" in name or "sounds" in name]
    for name in names:
        response = await http.get(f"{url}/{name}")
        assert "immutable" in response.headers["Cache-Control"]
        assert "@import {" not in await response.text()
    assert (await http.get(f"{url}/0123456789ab/main.js")).status == 404


async def test_the_page_has_a_name_and_icons_for_a_home_screen(arena, http):
    url = arena.bot.web_url
    manifest = await (await http.get(f"{url}/app.webmanifest")).json()
    assert (manifest["name"], manifest["start_url"]) == ("Solitaire", ".")
    for icon in manifest["icons"]:
        picture = Image.open(BytesIO(await (await http.get(f"{url}/{icon['src']}")).read()))
        assert f"{picture.width}x{picture.height}" == icon["sizes"]


async def test_nothing_is_played_before_the_clock_has_been_checked(sqlite_url, http):
    url = f"http://127.0.0.1:{unused_port()}"
    chosen = settings(DATABASE_URL=sqlite_url, WEB_URL=url, POOL_SIZE="0")
    async with built_services(chosen) as services, built_bot(chosen, services):
        assert (await http.get(f"{url}/")).status == 200
        assert (await Client(http, url).call("POST", "session", link="early"))[0] == 503


async def test_what_a_browser_needs_of_discord_is_asked_while_the_bot_still_logs_in(
    arena, monkeypatch
):
    async def after_asking(bot):
        where = await ChatPoster(bot).first_open(arena.guild.id, user.id, [arena.channel.id], True)
        answers.extend([where.name, await bot.is_member(arena.guild.id, user.id)])
        return await shard_count_for(bot)

    user, answers = arena.player().user, []
    monkeypatch.setattr("bot.chat.client.shard_count_for", after_asking)
    await arena.restart()
    assert answers == ["general", None]


async def test_wrong_links_are_cut_off_without_locking_players_out(sqlite_url, http):
    async with with_web(sqlite_url, LIMIT_FAILED_SIGN_INS_PER_MINUTE="3") as arena:
        stranger = Client(http, arena.environment["WEB_URL"], "wrong")
        tries = [stranger.call("POST", "session", link=f"wrong {n}") for n in range(6)]
        assert sorted(status for status, _ in await asyncio.gather(*tries)) == [401] * 3 + [429] * 3
        assert (await stranger.call("GET", "game"))[0] == 429
        client = await Client.of(http, arena.player())
        assert (await client.start(what="deal"))["status"] == "playing"


async def test_a_players_requests_count_with_their_presses(sqlite_url, http):
    async with with_web(sqlite_url, LIMIT_PRESSES_PER_MINUTE="2") as arena:
        client = await Client.of(http, arena.player())
        await client.start(what="deal")
        status, body = await client.send("moves", move="d")
        assert (status, body["error"]) == (429, "That is over 2 presses a minute. Please pause.")


async def test_connections_are_bounded_and_silent_ones_are_closed(sqlite_url, http, monkeypatch):
    async with with_web(sqlite_url, LIMIT_WEB_CONNECTIONS="2") as arena:
        url = arena.environment["WEB_URL"]
        address = url[7:].split(":")
        held = [await asyncio.open_connection(*address) for _ in range(2)]
        refused = await http.get(f"{url}/")
        assert refused.status == 429 and "very busy" in (await refused.json())["error"]
        for reader, writer in held:
            writer.write_eof()
            await reader.read()
            writer.close()
        monkeypatch.setattr(listener, "IDLE_SECONDS", 0.05)
        for begun, answer in (
            (b"GET / HT", b""),
            (
                b"POST /api/session HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n{",
                b"HTTP/1.1 400",
            ),
        ):
            reader, writer = await asyncio.open_connection(*address)
            writer.write(begun)
            assert (await reader.readline())[:12] == answer
            writer.close()


async def test_clients_that_never_read_give_their_connections_up(sqlite_url, http, monkeypatch):
    async def is_healthy():
        async with http.get(f"{url}/health") as response:
            return response.status == 200

    async with with_web(sqlite_url, LIMIT_WEB_CONNECTIONS="1") as arena:
        monkeypatch.setattr(listener, "IDLE_SECONDS", 0.3)
        url = arena.environment["WEB_URL"]
        with socket.create_connection(("127.0.0.1", int(url.rpartition(":")[2]))) as deaf:
            # Far more than the kernel's buffers hold.
            deaf.sendall(b"GET /art.json HTTP/1.1\r\nHost: x\r\n\r\n" * 1000)
            assert not await is_healthy()
            await eventually(is_healthy)


async def test_a_move_that_no_worker_can_judge_may_be_sent_again(arena, http, monkeypatch):
    def refuse(*_arguments):
        raise OSError("no room")

    player = arena.player()
    await player.command("puzzle")
    client, game = await Client.of(http, player), await player.game()
    slip = str(slips_in(game.view)[0])
    with monkeypatch.context() as patch:
        patch.setattr(arena.services.workers.hints, "_idle", {})
        patch.setattr("bot.services.workers.WorkerProcess", refuse)
        assert (await client.send("moves", move=slip))[0] == 503
    assert (await client.play(slip))["slip"]["move"] == slip


async def test_moves_on_a_locked_database_wait_their_stated_time_together(
    database_url, http, monkeypatch, caplog
):
    async with with_web(database_url) as arena:
        client = await Client.of(http, arena.player())
        await client.start(what="deal", difficulty="shuffled")
        await client.play("d")
        async with connected(database_url) as other, locked(other):
            with monkeypatch.context() as patch:
                for module in sqlite, postgres:
                    patch.setattr(module, "PATIENCE_SECONDS", 0.5)
                answers = await asyncio.gather(*(client.send("moves", move="d") for _ in range(4)))
        assert [status for status, _body in answers] == [503] * 4
        # Only the first has waited for the database.
        assert caplog.text.count("the action before this one") == 3
        assert (await client.play("d"))["version"] == 2
