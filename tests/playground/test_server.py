import aiohttp
import pytest

from bot.playground.server import Playground


@pytest.fixture
async def http():
    async with aiohttp.ClientSession() as session:
        yield session


async def test_the_page_has_a_strict_policy_and_no_other_file_is_served(playground, http):
    response = await http.get(playground.url)
    assert "<title>Playground</title>" in await response.text()
    assert response.headers["Content-Security-Policy"].startswith("default-src 'none'")
    for path in ("server.py", "..%2Fserver.py", "files/1/2/3"):
        assert (await http.get(playground.url + path)).status == 404


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.invalid"},
        {"Host": "localhost.other.invalid"},
        {"Origin": "http://other.invalid"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ],
)
async def test_other_hosts_and_origins_are_refused(playground, http, headers):
    for url in (playground.url, playground.stand_in.api_url + "/users/@me"):
        assert (await http.get(url, headers=headers)).status == 403
    for url in (playground.url + "socket", playground.stand_in.gateway_url):
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await http.ws_connect(url, headers=headers)


async def test_a_malformed_request_gets_an_error_and_the_socket_lives_on(playground, http):
    async with http.ws_connect(playground.url + "socket") as socket:
        for frame in ("{", "[]", '{"id": 1, "action": "sit", "player": 9, "channel": 0}'):
            await socket.send_str(frame)
            assert "malformed" in (await socket.receive_json())["error"]
        await socket.send_json({"id": 2, "action": "sit", "player": 1, "channel": 0})
        assert (await socket.receive_json())["player"] == 1


async def test_a_busy_port_raises_os_error(playground):
    with pytest.raises(OSError, match=str(playground.port)):
        await Playground(port=playground.port).__aenter__()


def test_ids_are_the_same_on_every_start():
    first, second = (Playground(clock=lambda now=now: now).stand_in.world for now in (1.7e9, 1.8e9))
    for kind in ("users", "guilds", "channels"):
        assert getattr(first, kind).keys() == getattr(second, kind).keys()
    assert [(player.user.name, player.admin) for player in Playground().players] == [
        ("Player 1", True),
        ("Player 2", False),
        ("Player 3", False),
    ]
