"""A player of the fault run who makes most moves in a browser, and the others in chat."""

import asyncio
from contextlib import suppress
from random import Random

from aiohttp import ClientError, ClientSession

from bot.engine.moves import Move
from bot.playground.stand_in.world import Channel
from harness.faults_model import shown_by
from harness.faults_player import MOST_TRIES, Player, Venue
from harness.web import Browser, Json, link_in

CHAT_SHARE, TWO_TABS_SHARE, MOST_IN_A_ROW = 0.2, 0.1, 12
# A bot that was killed takes some seconds to come back, and no gateway tells a browser when.
RETRY_SECONDS = 1.0


class WebPlayer(Player):
    def __init__(
        self, venue: Venue, channel: Channel, name: str, rng: Random, http: ClientSession
    ) -> None:
        super().__init__(venue, channel, name, rng)
        self.browser = Browser(http)

    async def _take_a_turn(self, rest: tuple[Move, ...]) -> None:
        if self.browser.token and self.rng.random() < CHAT_SHARE:
            await super()._take_a_turn(rest)
            return
        await self._sign_in()
        shown, press_on_the_old_board = shown_by(self.board), self._press("more")
        assert shown
        for move in rest[: self.rng.randint(1, MOST_IN_A_ROW)]:
            self.ledger.play((move,))
            await self._until_saved(shown.game_id, move)
        await self._until_done(press_on_the_old_board, changes=False)

    async def _sign_in(self) -> None:
        """A link whose answer was lost may be used up, so each try takes a new one."""
        for _ in range(MOST_TRIES):
            if self.browser.token:
                return
            answer = await self.venue.heard(lambda: self.seat.command("web"))
            with suppress(ClientError):
                if (link := link_in(answer and answer.message)) and await self.browser.sign_in(
                    link
                ):
                    return
            await asyncio.sleep(0.2)
        raise TimeoutError(f"{self.seat.user.name} never signed in")

    async def _until_saved(self, game_id: int, move: Move) -> None:
        """Send the move until an answer shows it made. Now and then two tabs send it at once."""
        version = len(self.ledger.versions) - 2
        tabs = 1 + (self.rng.random() < TWO_TABS_SHARE)
        in_doubt = tabs > 1
        for _ in range(MOST_TRIES):
            answers = await asyncio.gather(
                *(self._send(game_id, version, move) for _tab in range(tabs))
            )
            statuses = [status for status, _body in answers]
            if statuses.count(200) > 1:
                self._wrong("had a move played from both tabs", str(move))
            if 409 in statuses and not in_doubt:
                self._wrong("was told that the game had moved on, but it had not", str(move))
            for status, body in answers:
                if status in (200, 409):
                    self._check(body.get("game", body))
                elif status not in (None, 429, 503):
                    self._wrong(f"got a {status}", body["error"])
            if {200, 409} & set(statuses):
                self.venue.counts["web moves"] += 1
                return
            in_doubt, tabs = True, 1
            await asyncio.sleep(RETRY_SECONDS)
        raise TimeoutError(f"{self.seat.user.name} never got past version {version} on the web")

    async def _send(self, game_id: int, version: int, move: Move) -> tuple[int | None, Json]:
        try:
            return await self.browser.move(game_id, version, move)
        except ClientError:
            self.venue.counts["web moves unanswered"] += 1
            return None, {}

    def _check(self, game: Json) -> None:
        state = self.ledger.now
        view = state.position.view
        piles = [[card and card.code for card in pile] for pile in (*view.columns, view.waste)]
        wanted = len(self.ledger.versions) - 1, state.status, piles
        if (game["version"], game["status"], [*game["columns"], game["waste"]]) != wanted:
            self._wrong(f"was not shown {wanted} on the web", str(game))
