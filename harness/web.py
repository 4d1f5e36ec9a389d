"""A player's browser, reduced to the requests that the web board's page makes."""

from typing import Any

from aiohttp import ClientSession
from aiohttp.test_utils import unused_port

from bot.engine.moves import Move
from bot.playground.stand_in.messages import Message

Json = dict[str, Any]


def free_web_url() -> str:
    """A value for `WEB_URL`."""
    return f"http://127.0.0.1:{unused_port()}"


def link_in(message: Message | None) -> str | None:
    """The link in an answer to `/web`."""
    return next((each.url for each in message.buttons if each.url), None) if message else None


class Browser:
    """Its requests raise aiohttp's errors if the bot can't be reached."""

    def __init__(self, http: ClientSession) -> None:
        self.http, self.url, self.token = http, "", ""

    async def sign_in(self, link: str) -> bool:
        self.url, secret = link.split("/#")
        _status, answer = await self.call("POST", "session", {"link": secret})
        self.token = answer.get("token", "")
        return bool(self.token)

    async def move(self, game_id: int, version: int, move: Move) -> tuple[int, Json]:
        body = {"version": version, "move": str(move)}
        return await self.call("POST", f"games/{game_id}/moves", body)

    async def call(self, method: str, route: str, body: Json | None = None) -> tuple[int, Json]:
        url, headers = f"{self.url}/api/{route}", {"Authorization": f"Bearer {self.token}"}
        async with self.http.request(method, url, json=body, headers=headers) as response:
            return response.status, await response.json()
