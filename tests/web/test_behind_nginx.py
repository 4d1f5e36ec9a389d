"""The web board behind Debian's nginx, under a path prefix."""

import asyncio
import os
import shutil
from contextlib import asynccontextmanager

import pytest
from aiohttp.test_utils import unused_port
from playwright.async_api import expect

from harness.web import link_in
from tests.arena import Arena
from tests.operations.pooler import listening
from tests.operations.seats import SEED, eventually
from tests.web.pages import opened

CONFIG = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    access_log access.log;
    client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp;
    uwsgi_temp_path temp; scgi_temp_path temp;
    server {{
        listen 127.0.0.1:{port};
        location / {{ return 404; }}
        location {location} {{ {more} proxy_pass {upstream}; }}
    }}
}}
"""


@asynccontextmanager
async def own_nginx(folder, port, upstream, location="/games/solitaire/", more=""):
    program = shutil.which("nginx", path=f"{os.environ['PATH']}:/usr/sbin")
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("it needs nginx")
    config = CONFIG.format(port=port, upstream=upstream, location=location, more=more)
    (folder / "nginx.conf").write_text(config)
    options = "-p", folder, "-c", "nginx.conf", "-e", "stderr"
    process = await asyncio.create_subprocess_exec(program, *options)
    try:
        await eventually(lambda: listening(port))
        yield
    finally:
        process.kill()
        await process.wait()


@pytest.mark.parametrize("slash", ["/", ""], ids=["prefix taken off", "prefix passed on"])
async def test_a_game_is_played_through_a_proxy_whose_log_holds_no_secret(
    sqlite_url, tmp_path, http, new_page, slash
):
    public_port, own_port = unused_port(), unused_port()
    url = f"http://127.0.0.1:{public_port}/games/solitaire"
    async with (
        own_nginx(tmp_path, public_port, f"http://127.0.0.1:{own_port}{slash}"),
        Arena(sqlite_url, WEB_URL=url, WEB_PORT=str(own_port)) as arena,
    ):
        player = arena.player()
        await player.command("settings", autoplay=False)
        await player.command("play", seed=SEED)
        link = link_in(await player.command("web"))
        page = await new_page(has_touch=True, reduced_motion="reduce")
        requests, answers = [], []
        page.on("request", lambda request: requests.append(request))
        page.on("response", lambda answer: answers.append((answer.status, answer.url)))

        async def draw_at(address):
            board = await opened(page, address)
            await board.tap(await board.pile("s"))
            await board.settled()
            assert [status for status, _url in answers if status >= 400] == []
            return len((await board.piles())["w"])

        assert await draw_at(link) == 1
        # A bookmark, typed without its last slash.
        assert await draw_at(url) == 2
        assert (await player.game()).row.moves == 2
        assert all(each.url.startswith(url) for each in requests)

        # Everyone now has nginx's address, so a stranger's failures must not lock a player out.
        statuses = set()
        for _ in range(arena.services.context.limits.failed_sign_ins_per_minute + 1):
            async with http.post(f"{url}/api/session", json={"link": "guess"}) as refusal:
                statuses.add(refusal.status)
        assert statuses == {401, 429}
        assert await draw_at(f"{url}/") == 3
        async with http.get(f"{url}/") as index, http.get(f"{url}/metrics") as metrics:
            assert "default-src 'none'" in index.headers["Content-Security-Policy"]
            assert metrics.status == 404
        (bearer,) = {each.headers["authorization"] for each in requests if "/moves" in each.url}
    log = (tmp_path / "access.log").read_text()
    assert "/games/solitaire/api/games/" in log
    assert bearer.split()[1] not in log
    assert link.partition("#")[2] not in log


async def test_a_location_without_its_slash_plays_and_a_password_is_named(
    sqlite_url, tmp_path, new_page
):
    public_port, own_port = unused_port(), unused_port()
    url, upstream = f"http://127.0.0.1:{public_port}/cards", f"http://127.0.0.1:{own_port}/"
    credentials = {"username": "club", "password": "word"}
    page = await new_page(has_touch=True, reduced_motion="reduce", http_credentials=credentials)
    async with Arena(sqlite_url, WEB_URL=url, WEB_PORT=str(own_port)) as arena:
        player = arena.player()
        await player.command("play", seed=SEED)
        async with own_nginx(tmp_path, public_port, upstream, "/cards"):
            await opened(page, link_in(await player.command("web")))
            await page.goto(url, wait_until="commit")
            await page.wait_for_url(f"{url}/")
            board = await opened(page, f"{url}/")
            await board.tap(await board.pile("s"))
            await board.settled()
        assert (await player.game()).row.moves == 1

        (tmp_path / "passwords").write_text("club:{PLAIN}word")
        guarded = "auth_basic club; auth_basic_user_file passwords;"
        async with own_nginx(tmp_path, public_port, upstream, "/cards", guarded):
            await page.reload()
            await expect(page.get_by_text("A password in front of this page")).to_be_visible()
