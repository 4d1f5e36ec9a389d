import aiohttp
import pytest
from aiohttp.test_utils import unused_port

from bot.services.context import Visitor
from tests.arena import Arena
from tests.web.pages import PHONE, opened


def with_web(database_url, prefix="", **settings):
    return Arena(database_url, WEB_URL=f"http://127.0.0.1:{unused_port()}{prefix}", **settings)


@pytest.fixture
async def arena(sqlite_url):
    """The real bot, with its web board on."""
    async with with_web(sqlite_url) as running:
        yield running


@pytest.fixture
async def http():
    async with aiohttp.ClientSession() as session:
        yield session


@pytest.fixture
def open_board(new_page):
    """Opens a player's board on a phone, with no animation unless the options ask for it."""

    async def open_board(player, **options):
        usual = {"viewport": PHONE, "has_touch": True, "reduced_motion": "reduce"}
        return await opened(await new_page(**usual | options), await link_of(player))

    return open_board


async def link_of(player):
    """An address such as /web gives."""
    arena, user = player.arena, player.user
    visitor = Visitor(user.id, user.name, arena.guild.id)
    return f"{arena.bot.web_url}/#{await arena.services.sign_ins.new_link(visitor, 'en-US')}"


class Client:
    """Calls the routes as the page does. `game` is the last snapshot, and `seen` every body."""

    def __init__(self, http, url, token=None):
        self.http, self.url, self.token = http, url, token
        self.game, self.seen = None, []

    @classmethod
    async def of(cls, http, player):
        url, link = (await link_of(player)).split("/#")
        client = cls(http, url)
        client.token = (await client.ok("POST", "session", link=link))["token"]
        await client.call("GET", "game")
        return client

    async def call(self, method, route, /, **body):
        headers = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        url = f"{self.url}/api/{route}"
        async with self.http.request(method, url, json=body or None, headers=headers) as response:
            answer = await response.json()
        self.seen.append((response.status, answer))
        if "version" in answer:
            self.game = answer
        return response.status, answer

    async def ok(self, method, route, /, **body):
        status, answer = await self.call(method, route, **body)
        assert status == 200, answer
        return answer

    async def send(self, route, **body):
        body = {"version": self.game["version"]} | body
        return await self.call("POST", f"games/{self.game['id']}/{route}", **body)

    async def play(self, *moves):
        for move in moves:
            status, answer = await self.send("moves", move=str(move))
            assert status == 200, answer
        return self.game

    async def act(self, action):
        status, answer = await self.send("actions", action=action)
        assert status == 200, answer
        return answer

    async def start(self, **start):
        return await self.ok("POST", "games", **start)
