"""What a player can start from the page. The page sends a choice's `start` back as it got it."""

from collections.abc import Awaitable
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from bot.analysis.difficulty import Difficulty
from bot.analysis.puzzles.builder import PUZZLE_GAMES
from bot.engine.names import isolated
from bot.engine.rules import VARIANTS, rules_from_key
from bot.language import _, ngettext
from bot.services.hub import Services
from bot.services.league.dailies import game_of
from bot.services.playing.game import Game
from bot.services.playing.games import Request
from bot.services.playing.puzzles import MISSED
from bot.services.playing.snapshot import snapshot_of
from bot.services.sign_ins import Browser
from bot.services.titles import challenge_title
from bot.storage.challenges import State
from bot.web import wording
from bot.web.wire import Json

LARGEST_ID = 2**63 - 1
_GAMES_LISTED = 8


class Start(BaseModel):
    what: Literal[
        "deal", "puzzle", "run", "daily", "resume", "retry", "run-on", "duel", "race", "competition"
    ]
    game: str | None = None
    build: str | None = None
    spaces: str | None = None
    difficulty: Difficulty | None = None
    private: bool | None = None
    practising: str | None = None
    id: Annotated[int, Field(ge=0, le=LARGEST_ID)] = 0
    """Of the game, the duel, the race or the competition."""


def choice(label: str, what: str, detail: str = "", **start: str | bool | None) -> Json:
    return {"label": label, "detail": detail, "start": {"what": what, **start}}


async def start(services: Services, browser: Browser, asked: Start) -> Game:
    """Start or reopen a game, and make it the player's current one."""
    visitor = browser.visitor
    in_server = visitor._replace(guild_id=browser.guild_id)
    private = await services.games.is_private(in_server, asked.private)

    async def begun() -> Game:
        match asked.what:
            case "deal":
                options = asked.game, asked.difficulty, asked.build, asked.spaces
                request = Request(*options, private=private)
                return await services.games.start(visitor, request, by_button=True)
            case "puzzle" if asked.practising:
                kind = asked.game, asked.difficulty, private, asked.practising
                return await services.puzzles.practise(visitor, *kind)
            case "puzzle":
                return await services.puzzles.next(visitor, asked.game, asked.difficulty, private)
            case "run":
                return await services.puzzles.run(visitor, asked.game, private)
            case "daily":
                return await services.dailies.enter(visitor, asked.game)
            case "duel":
                return await services.duels.play(visitor, asked.id)
            case "race":
                return await services.races.play(visitor.id, asked.id)
            case "competition":
                return await services.competitions.join(visitor, asked.id)
            case "retry":
                return await services.games.retry(visitor, await named(), ())
            case "run-on":
                return await services.puzzles.next_in_run(visitor, await named())
            case "resume":
                return await named()

    def named() -> Awaitable[Game]:
        return services.games.own(visitor.id, asked.id)

    game = await services.dealer.when_ready(begun)
    await services.games.resume(visitor.id, game.id)
    return game


async def menu(services: Services, browser: Browser) -> Json:
    """`waiting` holds what is ranked or under way; a page adds a difficulty to each of `new`."""
    player = browser.player
    unfinished = await services.games.unfinished(player.id)
    begun = {each.row.challenge_id for each in unfinished}
    others = [snapshot_of(each) for each in unfinished if each.id != player.current_game]
    resumable = [
        choice(each.title, "resume", " · ".join(wording.figures(each)), id=str(each.id))
        for each in others[:_GAMES_LISTED]
    ]
    waiting = await _duels(services, player.id) + await dailies(services, player.id, begun)
    deals = [choice(variant.title, "deal", game=name) for name, variant in VARIANTS.items()]
    puzzles = [
        choice(_("Puzzle"), "puzzle", VARIANTS[name].title, game=name) for name in PUZZLE_GAMES
    ]
    run = choice(_("Puzzle run"), "run")
    if misses := await services.puzzles.count_misses(player.id):
        label = ngettext("Retry {n} miss", "Retry {n} misses", misses)
        resumable.append(choice(label, "puzzle", practising=MISSED))
    return {"waiting": waiting + resumable, "new": [*deals, *puzzles, run]}


async def dailies(
    services: Services, player_id: int, left_out: set[int | None] | None = None
) -> list[Json]:
    return [
        choice(challenge_title(each), "daily", rules_from_key(each.rules).title, game=game_of(each))
        for each in await services.dailies.remaining(player_id)
        if each.id not in (left_out or ())
    ]


async def _duels(services: Services, player_id: int) -> list[Json]:
    """Those that are ready to play. Invitations are answered in Discord."""
    duels = [each for each in await services.duels.waiting_for(player_id) if each.state == State.ON]
    rivals = await services.duels.rivals(player_id, duels)
    return [
        choice(challenge_title(each), "duel", isolated(rivals.get(each.id, "")), id=str(each.id))
        for each in duels
    ]
