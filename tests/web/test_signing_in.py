import asyncio
import hashlib
import json
import logging
from contextlib import asynccontextmanager

import pytest
from aiohttp.test_utils import unused_port

from bot.cli.wiring import built_services
from bot.config import load_settings
from bot.services.calendar import DAY
from bot.services.context import Visitor
from bot.web.server import serving
from tests.games import DATA
from tests.web.conftest import Client, link_of, with_web


async def test_a_link_is_private_and_works_once_even_if_two_use_it_at_once(database_url, http):
    async with with_web(database_url) as arena:
        player = arena.player()
        await player.command("play")
        answer = await player.command("web")
        assert answer.ephemeral
        url, link = answer.buttons[0].url.split("/#")
        assert url == arena.environment["WEB_URL"]
        assert (await Client(http, url, link).call("GET", "game"))[0] == 401
        tries = [Client(http, url).call("POST", "session", link=link) for _ in range(2)]
        (first, signed_in), (second, refused) = sorted(await asyncio.gather(*tries))
        assert (first, second) == (200, 401)
        assert "/web" in refused["error"]
        token = signed_in["token"]
        assert (await Client(http, url).call("POST", "session", link=token))[0] == 401
        game = await Client(http, url, token).ok("GET", "game")
        assert game["id"] == str((await player.game()).id)


async def test_signing_out_ends_one_browser_or_all_of_one_players(arena, http):
    player, other = arena.player(), arena.player()
    for each in player, other:
        await each.command("play")
    phone, desk, tablet, others = [await Client.of(http, each) for each in (*[player] * 3, other)]
    await tablet.ok("DELETE", "session")
    assert [(await each.call("GET", "game"))[0] for each in (phone, tablet)] == [200, 401]
    answer = await player.command("web")
    assert "2 browsers are signed in" in answer.text
    await player.press("Sign out everywhere")
    unused = answer.buttons[0].url.split("#")[1]
    assert (await phone.call("POST", "session", link=unused))[0] == 401
    statuses = [(await each.call("GET", "game"))[0] for each in (phone, desk, others)]
    assert statuses == [401, 401, 200]
    await other.command("privacy delete")
    await other.press("Delete everything")
    assert (await others.call("GET", "game"))[0] == 401


async def secret_of(player):
    return (await link_of(player)).split("#")[1]


async def statuses_of(stranger, *tokens):
    clients = [Client(stranger.http, stranger.url, token) for token in tokens]
    return [(await each.call("GET", "choices"))[0] for each in clients]


@pytest.fixture
def stranger(arena, http):
    return Client(http, arena.bot.web_url)


async def test_a_link_says_whose_it_is_without_being_spent(arena, http, stranger):
    player, other = arena.player(), arena.player()
    link = await secret_of(player)
    own, others = [(await Client.of(http, each)).token for each in (player, other)]
    whose = {"player": player.user.name, "player_id": str(player.user.id), "language": "en"}
    for tokens, signed_in in ([], False), ([others, "x"], False), ([others, own], True):
        answer = await stranger.ok("POST", "link", link=link, tokens=tokens)
        assert answer == whose | {"signed_in": signed_in}
    await stranger.ok("POST", "session", link=link)
    for secret in link, own, "":
        assert (await stranger.call("POST", "link", link=secret))[0] == 401


async def test_a_lost_answer_is_given_again_only_to_the_same_attempt(database_url, http):
    async with with_web(database_url) as arena:
        stranger, link = Client(http, arena.bot.web_url), await secret_of(arena.player())

        def sign_in(**attempt):
            return stranger.call("POST", "session", link=link, **attempt)

        first, twin = await asyncio.gather(sign_in(attempt="one"), sign_in(attempt="one"))
        arena.clock.now += 599
        assert first[0] == 200 and first == twin == await sign_in(attempt="one")
        assert [(await sign_in(attempt="two"))[0], (await sign_in())[0]] == [401, 401]
        arena.clock.now += 1
        assert (await sign_in(attempt="one"))[0] == 401
        assert await statuses_of(stranger, first[1]["token"]) == [200]


async def test_signing_out_ends_every_player_of_a_browser_for_good(arena, http, stranger):
    ann, bob = arena.player(), arena.player()
    first = {"link": await secret_of(ann), "attempt": "one"}
    anns = (await stranger.ok("POST", "session", **first))["token"]
    bobs = (await stranger.ok("POST", "session", link=await secret_of(bob), tokens=[anns]))["token"]
    elsewhere = (await Client.of(http, ann)).token
    assert await statuses_of(stranger, anns, bobs) == [200, 200]
    for _again in range(2):
        await Client(http, stranger.url, "ended").ok("DELETE", "session", tokens=[anns, bobs])
    assert await statuses_of(stranger, anns, bobs, elsewhere) == [401, 401, 200]
    assert (await stranger.call("POST", "session", **first))[0] == 401


async def test_a_browser_counts_once_and_the_twenty_newest_stay_signed_in(arena, stranger):
    player, tokens = arena.player(), []

    async def sign_in(*held):
        arena.clock.now += 1
        answer = await stranger.ok("POST", "session", link=await secret_of(player), tokens=held)
        tokens.append(answer["token"])

    for _ in range(20):
        await sign_in()
    await sign_in(tokens[-1])
    assert await statuses_of(stranger, *tokens) == [200] * 19 + [401, 200]
    await sign_in()
    assert await statuses_of(stranger, *tokens) == [401] + [200] * 18 + [401, 200, 200]


async def test_a_browser_of_an_earlier_release_carries_on_whatever_strangers_send(arena, stranger):
    player = arena.player()
    await player.command("play")
    # The row as 1.2.0 wrote it. This process has never seen its token.
    async with arena.services.context.database.transaction() as db:
        await db.insert(
            "sign_ins",
            digest=hashlib.sha256(b"old-token").hexdigest(),
            player_id=player.user.id,
            used=1,
            guild_id=arena.guild.id,
            discord_language="en-US",
            expires_at=int(arena.clock.now) + DAY,
        )
    assert await statuses_of(stranger, *["wrong"] * 32) == [401] * 30 + [429] * 2
    browser = Client(stranger.http, stranger.url, "old-token")
    await browser.ok("GET", "game")
    assert (await browser.play("d"))["version"] == 1


async def test_a_boards_button_opens_that_game_and_only_for_its_player(arena, http):
    player, other = arena.player(), arena.player()
    board = await player.command("play", game="interchange")
    await player.command("play")
    assert not any(each.url for each in (await other.press("Browser", board)).buttons)
    answer = await player.press("Browser", board)
    assert answer.ephemeral and not any(each.url for each in arena.discord.current(board).buttons)
    url, link = answer.buttons[0].url.split("/#")
    client = Client(http, url)
    client.token = (await client.ok("POST", "session", link=link))["token"]
    assert (await client.ok("GET", "game"))["title"].startswith("Interchange")


async def test_a_link_lasts_ten_minutes_and_a_sign_in_thirty_days(arena, http):
    player = arena.player()
    await player.command("play")
    client = await Client.of(http, player)
    links = [(await link_of(player)).split("#")[1] for _ in range(2)]
    arena.clock.now += 599
    assert (await client.call("POST", "session", link=links[0]))[0] == 200
    arena.clock.now += 1
    assert (await client.call("POST", "session", link=links[1]))[0] == 401
    arena.clock.now += 30 * DAY - 601
    assert (await client.call("GET", "game"))[0] == 200
    arena.clock.now += 1
    assert (await client.call("GET", "game"))[0] == 401
    await arena.services.keep_up()
    assert len(await arena.query("SELECT * FROM sign_ins")) == 1


async def test_secrets_are_never_stored_exported_or_logged(arena, http, caplog):
    caplog.set_level(logging.INFO)
    player = arena.player()
    client, link = await Client.of(http, player), (await link_of(player)).split("#")[1]
    reader, writer = await asyncio.open_connection(*client.url[7:].split(":"))
    writer.write(
        f"GET /api/game HTTP/1.1\r\nAuthorization : Bearer {client.token}\r\n\r\n".encode()
    )
    assert b" 400 " in await reader.readline()
    writer.close()
    export = (await player.command("privacy export")).attachments[0].data.decode()
    assert len(json.loads(export)["sign_ins"]) == 2
    kept = repr(await arena.query("SELECT * FROM sign_ins")) + export + caplog.text
    assert client.token not in kept and link not in kept


@asynccontextmanager
async def shard(database_url, number):
    """The services and the web board of one process of two."""
    environment = {"DATABASE_URL": database_url, "SHARD_COUNT": "2", "SHARD_IDS": str(number)}
    port = unused_port()
    url = f"http://127.0.0.1:{port}"
    async with (
        built_services(load_settings(environment, DATA / "no.env")) as services,
        serving(
            services, url, "127.0.0.1", port, health=None, poster=None, count_fault=pytest.fail
        ),
    ):
        yield services, url


async def test_any_process_serves_any_player(postgres_url, http):
    async with shard(postgres_url, 0) as (services, first), shard(postgres_url, 1) as (_, second):
        link = await services.sign_ins.new_link(Visitor(1, "Player"), "en")
        one, two = Client(http, first), Client(http, second)
        one.token = two.token = (await two.ok("POST", "session", link=link))["token"]
        two.game = await one.start(what="deal", difficulty="shuffled")
        await two.play("d")
        assert (await one.send("moves", move="d"))[0] == 409
        await one.ok("DELETE", "session")
        assert (await two.call("GET", "game"))[0] == 401
