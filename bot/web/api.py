"""The routes under /api. Each reads a body, calls a service and answers with a snapshot."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Literal

from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic import BaseModel, ConfigDict, Field, StrictInt

from bot.engine.moves import Move
from bot.language import _, speak
from bot.present import next_games
from bot.present.ending import ending
from bot.present.game import dead_end
from bot.present.lessons import newcomers_choice
from bot.present.next_games import own_pages
from bot.present.offers import offer
from bot.present.ranked import race_rows
from bot.present.screen import Screen
from bot.present.share import Poster
from bot.present.targets import Page, Reader, Start, starts_and_pages
from bot.present.text import aside
from bot.render.looks import Look
from bot.services.errors import NoGame, Stale
from bot.services.hub import Services
from bot.services.playing.game import Game
from bot.services.playing.kinds import Action
from bot.services.playing.past import past_page
from bot.services.playing.receipts import receipts_of, with_receipt
from bot.services.playing.snapshot import snapshot_of
from bot.services.sign_ins import Browser
from bot.storage.players import Player
from bot.web import review
from bot.web.authentication import Authenticator
from bot.web.errors import refusal
from bot.web.files import tag_of
from bot.web.requests import bearer_token, read_body, whole_body
from bot.web.screens import RowJson, ScreenJson, choices_json, screen_json
from bot.web.sessions import Sessions
from bot.web.sharing import Sharing
from bot.web.wire import ChoicesJson, GameJson, game_json, hint_json, player_json, shown_slip_json

OnChange = Callable[[Player, Game], object]
_Route = Callable[[web.Request, Browser], Awaitable[web.Response]]
_GAME = "/api/games/{id:[0-9]{1,19}}"


class _Change(BaseModel):
    version: StrictInt
    sender: str = Field("", pattern="^[A-Za-z0-9]{0,16}$")
    """With `number`, it asks for a receipt."""
    number: int = Field(0, ge=0, lt=2**31)


class _Move(_Change):
    move: str


class _Action(_Change):
    action: Literal[
        "keep-drawing", "all-home", "finish", "undo", "redo", "hint", "restart", "resign"
    ]


class _Start(BaseModel):
    """A choice's `start`."""

    model_config = ConfigDict(extra="allow")
    what: str


class Api:
    def __init__(
        self, services: Services, authenticator: Authenticator, on_change: OnChange, poster: Poster
    ) -> None:
        self._sharing = Sharing(services, poster)
        self._services, self._authenticator, self._on_change = services, authenticator, on_change
        play = services.play
        self._actions: dict[str, Callable[[Player, Game], Awaitable[Game]]] = {
            Action.KEEP_DRAWING: play.draw_until_playable,
            Action.ALL_HOME: play.send_all_home,
            Action.FINISH: play.finish,
            Action.UNDO: play.undo,
            Action.REDO: play.redo,
            Action.RESTART: play.restart,
            Action.RESIGN: play.resign,
        }

    def routes(self) -> list[web.RouteDef]:
        return [
            *Sessions(self._services.sign_ins, self._authenticator).routes(),
            web.get("/api/game", self._signed_in(self._current, quick=True)),
            web.get("/api/choices", self._signed_in(self._choices)),
            web.get("/api/pages/{name}", self._signed_in(self._page)),
            web.post("/api/pages/{name}", self._signed_in(self._page)),
            web.post("/api/games", self._signed_in(self._start)),
            web.post(f"{_GAME}/moves", self._signed_in(self._move, quick=True)),
            web.post(f"{_GAME}/actions", self._signed_in(self._act, quick=True)),
            web.post(f"{_GAME}/share", self._signed_in(self._share)),
            web.get(f"{_GAME}/slip", self._signed_in(self._show_slip)),
            web.get("/api/games", self._signed_in(self._past_games)),
            web.get(f"{_GAME}/review", self._signed_in(self._review)),
            web.post(f"{_GAME}/play-on", self._signed_in(self._play_on)),
        ]

    def _signed_in(self, route: _Route, quick: bool = False) -> Handler:
        """A `quick` route never waits to learn whether the player is still in their server."""

        async def handle(request: web.Request) -> web.Response:
            # A press is timed when the last of it has come, however long it then waits here.
            context, came_at = self._services.context, []
            request.content.on_eof(lambda: came_at.append(context.timekeeper.now()))
            find = self._services.sign_ins.browser
            browser = await self._authenticator.look_up(request, bearer_token(request), find)
            speak(browser.language)
            with self._services.presses.counted(browser.player.id):
                await whole_body(request)
                context.note_press(age=context.timekeeper.now() - came_at[0])
                if not quick:
                    browser = await self._services.sign_ins.while_a_member(browser)
                return await route(request, browser)

        return handle

    async def _current(self, request: web.Request, browser: Browser) -> web.Response:
        # The page asks again when a race of the player's starts.
        seconds = await self._services.races.countdown(browser.player.id)
        try:
            game = await self._services.games.current(browser.player.id)
        except NoGame as error:
            race = {} if seconds is None else {"race_starts_in": seconds}
            answer = refusal(404, str(error), **player_json(browser.player), **race)
            return _unless_known(request, answer, answer.text or "")
        shown = await self._shown(browser, await self._services.play.recall_slip(game))
        shown.race_starts_in = seconds
        # The page counts the seconds down by itself.
        news = shown.model_dump_json(exclude={"seconds_left"})
        return _unless_known(request, _answer(shown), news)

    async def _choices(self, _request: web.Request, browser: Browser) -> web.Response:
        waiting = await next_games.waiting(self._reader(browser), browser.player.current_game)
        new, pages = choices_json(*next_games.new_games()), choices_json(*own_pages())
        first = [] if browser.player.current_game else choices_json(newcomers_choice())
        return _answer(
            ChoicesJson(first=first, waiting=choices_json(*waiting), new=new, pages=pages)
        )

    async def _page(self, request: web.Request, browser: Browser) -> web.Response:
        kind = starts_and_pages().get(request.match_info["name"])
        if not (kind and issubclass(kind, Page) and kind.writes == (request.method == "POST")):
            raise web.HTTPNotFound
        screen = await kind.model_validate(dict(request.query)).screen(self._reader(browser))
        return _answer(await _drawn(screen, browser))

    async def _start(self, request: web.Request, browser: Browser) -> web.Response:
        services, body = self._services, await read_body(request, _Start)
        kind = starts_and_pages().get(body.what)
        if not (kind and issubclass(kind, Start)):
            raise web.HTTPUnprocessableEntity
        start = kind.model_validate(body.model_extra)
        private = await services.games.is_private(browser.visitor, start.privacy)
        game = await services.dealer.when_ready(
            partial(start.begin, self._reader(browser), private)
        )
        await services.games.resume(browser.player.id, game.id)
        return _answer(await self._shown(browser, await services.play.recall_slip(game)))

    async def _move(self, request: web.Request, browser: Browser) -> web.Response:
        body = await read_body(request, _Move)

        async def move(game: Game) -> GameJson:
            played = self._services.play.move(browser.player, game, Move.from_code(body.move))
            return await self._changed(browser, await played)

        return await self._on_game(request, browser, body, move)

    async def _act(self, request: web.Request, browser: Browser) -> web.Response:
        body = await read_body(request, _Action)

        async def act(game: Game) -> GameJson:
            if body.action in self._actions:
                done = await self._actions[body.action](browser.player, game)
                return await self._changed(browser, done)
            helped, hint = await self._services.coach.hint(game, browser.player.id)
            shown = await self._shown(browser, helped)
            shown.hint = hint_json(snapshot_of(helped), hint)
            return shown

        return await self._on_game(request, browser, body, act)

    async def _share(self, request: web.Request, browser: Browser) -> web.Response:
        async with self._services.presses.one_at_a_time(browser.player.id):
            game = await self._services.games.own(browser.player.id, _game_id(request))
            return _answer(await self._sharing.share(browser, game))

    async def _show_slip(self, request: web.Request, browser: Browser) -> web.Response:
        services, player_id, key = self._services, browser.player.id, request.query.get("key", "")
        async with services.presses.one_at_a_time(player_id):
            shown = await services.coach.show_slip(player_id, _game_id(request), key)
        return _answer(shown_slip_json(shown))

    async def _past_games(self, request: web.Request, browser: Browser) -> web.Response:
        number = review.PastGamesQuery.model_validate(dict(request.query)).page - 1
        page = await past_page(self._services.games, browser.player.id, number)
        return _answer(review.past_games_json(page))

    async def _review(self, request: web.Request, browser: Browser) -> web.Response:
        analysis = await self._services.reviews.analysis(browser.visitor, _game_id(request))
        shown = await review.review_json(self._services, browser.player, analysis)
        response = _answer(shown, 200 if analysis.review else 202)
        response.enable_compression()
        return response

    async def _play_on(self, request: web.Request, browser: Browser) -> web.Response:
        services, body = self._services, await read_body(request, review.PlayOn)
        place = _game_id(request), body.line == "win", body.at
        game = await services.reviews.play_on(browser.visitor, *place)
        game = await services.games.resume(browser.player.id, game.id)
        return _answer(await self._shown(browser, game))

    async def _on_game(
        self,
        request: web.Request,
        browser: Browser,
        change: _Change,
        act: Callable[[Game], Awaitable[GameJson]],
    ) -> web.Response:
        """An old version is refused with the game as it stands, so that the page can catch up."""
        services, player_id = self._services, browser.player.id
        game_id = _game_id(request)
        async with services.presses.one_at_a_time(player_id):
            try:
                game = await services.games.own(player_id, game_id, change.version)
                if change.sender:
                    game = with_receipt(game, change.sender, change.number)
                return _answer(await act(game))
            except Stale as stale:
                game = await services.play.recall_slip(await services.games.own(player_id, game_id))
                shown = await self._shown(browser, game)
                return refusal(409, str(stale), game=shown.model_dump(by_alias=True))
            except NoGame as error:
                # The game is over, unless this raises too.
                await services.games.own(player_id, game_id)
                return refusal(422, str(error))

    async def _changed(self, browser: Browser, game: Game) -> GameJson:
        self._on_change(browser.player, game)
        return await self._shown(browser, game)

    async def _shown(self, browser: Browser, game: Game) -> GameJson:
        snapshot = snapshot_of(game, browser.player)
        shown = game_json(snapshot, browser.player, self._services.context.now())
        shown.receipts = {
            sender: {"number": number, "version": version}
            for sender, number, version in receipts_of(game)
        }
        if game.challenge and game.challenge.is_timed and game.secret:
            rows = race_rows(await self._services.races.get(game.challenge.id), browser.player.id)
            shown.racers = [RowJson(**row._asdict()) for row in rows] if rows[1:] else None
        if snapshot.is_over:
            screen = await ending(self._reader(browser), game)
            shown.ending = await _drawn(await self._sharing.named(screen, browser, game), browser)
        elif stuck := dead_end(snapshot):
            shown.prompt = await _drawn(stuck, browser)
        elif (offered := await offer(self._reader(browser), game, snapshot)).reason:
            screen = Screen(lines=[*offered.reason, aside(shown.rule)], choices=[offered.choices])
            shown.prompt, shown.note = await _drawn(screen, browser), ""
        else:
            shown.offers = choices_json(*offered.choices)
        return shown

    def _reader(self, browser: Browser) -> Reader:
        return Reader(self._services, browser.visitor, in_browser=True)


def _answer(model: BaseModel, status: int = 200) -> web.Response:
    return web.json_response(text=model.model_dump_json(by_alias=True), status=status)


def _unless_known(request: web.Request, answer: web.Response, news: str) -> web.Response:
    """A poll that has had this news gets no body."""
    tag = tag_of(news.encode())
    answer = web.Response(status=304) if request.headers.get("If-None-Match") == tag else answer
    answer.headers["ETag"] = tag
    return answer


async def _drawn(screen: Screen, browser: Browser) -> ScreenJson:
    return await screen_json(screen, Look(browser.player.theme, browser.player.colours))


def _game_id(request: web.Request) -> int:
    game_id = int(request.match_info["id"])
    if game_id >= 2**63:
        raise NoGame(_("That game is no longer stored"))
    return game_id
