"""The routes that sign a browser in and out."""

from contextlib import suppress

from aiohttp import web
from pydantic import BaseModel, Field

from bot.services.sign_ins import SignedOut, SignIns
from bot.web.authentication import Authenticator
from bot.web.requests import bearer_token, read_body


class _Held(BaseModel):
    tokens: list[str] = Field([], max_length=20)
    """All that this browser holds, since each of its tabs may have another player."""


class _Link(_Held):
    link: str
    attempt: str = ""


class Sessions:
    def __init__(self, sign_ins: SignIns, authenticator: Authenticator) -> None:
        self._sign_ins, self._authenticator = sign_ins, authenticator

    def routes(self) -> list[web.RouteDef]:
        return [
            web.post("/api/link", self._read_link),
            web.post("/api/session", self._sign_in),
            web.delete("/api/session", self._sign_out),
        ]

    async def _read_link(self, request: web.Request) -> web.Response:
        await self._authenticator.wait_turn()
        body = await read_body(request, _Link)
        player, language, signed_in = await self._authenticator.look_up(
            request, body.link, lambda link: self._sign_ins.read_link(link, body.tokens)
        )
        whose = {"player": player.name, "player_id": str(player.id)}
        return web.json_response(whose | {"language": language, "signed_in": signed_in})

    async def _sign_in(self, request: web.Request) -> web.Response:
        await self._authenticator.wait_turn()
        body = await read_body(request, _Link)
        player, token = await self._authenticator.look_up(
            request,
            body.link,
            lambda link: self._sign_ins.use_link(link, body.attempt, body.tokens),
        )
        return web.json_response({"token": token, "player_id": str(player.id)})

    async def _sign_out(self, request: web.Request) -> web.Response:
        """Signing out again succeeds too, since the first answer may have been lost."""
        await self._authenticator.wait_turn()
        tokens = [bearer_token(request), *(await read_body(request, _Held)).tokens]
        first = next(filter(None, tokens), None)
        if first is None:
            raise SignedOut
        with suppress(SignedOut):
            await self._authenticator.look_up(
                request, first, lambda _first: self._sign_ins.sign_out(tokens)
            )
        return web.json_response({})
