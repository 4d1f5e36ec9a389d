"""Looking back at a finished game. All of it shows hidden cards, so all of it passes `allowed`."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import ExitStack, suppress
from itertools import accumulate
from time import monotonic
from typing import NamedTuple

from bot.analysis.hindsight import Hindsight, hindsight
from bot.analysis.review import Review, review
from bot.analysis.search import Verdict
from bot.engine.endings import Status, status_of
from bot.engine.errors import Refusal
from bot.engine.moves import format_moves, moves_from_codes
from bot.engine.position import Position
from bot.language import _
from bot.services.context import Context, Visitor
from bot.services.deals import dealing
from bot.services.errors import NotYet
from bot.services.playing.coach import Coach, Line
from bot.services.playing.game import Game
from bot.services.playing.games import Games
from bot.services.playing.kinds import Action
from bot.services.workers import Lane
from bot.storage import deals, games, reviews
from bot.storage.reviews import ReviewRow

# A search has a budget of CPU time, so on a busy host it outlasts its share of the clock.
_NEARLY_DONE = 0.95


class Analysis(NamedTuple):
    """All that an analysis board shows."""

    game: Game
    progress: float
    """From 0 to 1. The rest is None until it is 1."""
    review: Review | None = None
    hindsight: Hindsight | None = None
    win: Line | None = None
    """A deal's win from its turning point, or a puzzle's solution."""


class _Search(NamedTuple):
    task: asyncio.Task[Review]
    began: float


class Reviews:
    """Each method raises as `allowed` does. A review is worked out once, and then stored."""

    def __init__(self, context: Context, games: Games, coach: Coach, seconds: float) -> None:
        self.context = context
        self.games = games
        self._coach, self._workers, self._seconds = coach, coach.workers, seconds
        self._searches: dict[tuple[int, int], _Search] = {}

    async def allowed(self, player_id: int, game_id: int) -> Game:
        """The game, if its player may see all its cards.

        Raises as `Games.own` does; `NotYet` while any challenge keeps the cards secret; and
        `Refusal` while the game is on, or another of the player's that they would spoil.
        """
        game = await self.games.own(player_id, game_id)
        if not game.is_over:
            raise Refusal(game.obstacle(Action.REVIEW))
        async with self.context.database.reading() as db:
            if until := await deals.secret_until(db, game.row.deal_code, self.context.now()):
                # Translators: a date and time follows.
                raise NotYet(_("This game is ranked, so its review opens"), until)
            if await reviews.is_played_unaided(db, player_id, game.row.deal_code):
                raise Refusal(
                    _("You have another game of these cards going. Finish or resign it first")
                )
        if obstacle := game.obstacle(Action.REPLAY):
            raise Refusal(obstacle)
        return game

    async def analysis(
        self,
        visitor: Visitor,
        game_id: int,
        on_wait: Callable[[], Awaitable[object]] | None = None,
    ) -> Analysis:
        """The game, with its review once that is known. The first call starts the search.

        With `on_wait`, it calls that and waits for the search, or is refused if the workers' queue
        is full. Without, it never waits, and a later call finds a place in the queue.
        """
        game = await self.allowed(visitor.id, game_id)
        key = game.id, game.version
        # Looked up first: a search that ends meanwhile is then found here or in the database.
        search, found = self._searches.get(key), await self._known(game)
        if found is None:
            with suppress(*() if on_wait else (Refusal,)):
                search = search or self._searches.get(key) or self._begin(game)
            if search and on_wait:
                await on_wait()
                await asyncio.wait([search.task])
            if not (search and search.task.done()):
                spent = (monotonic() - search.began) / self._seconds if search else 0
                return Analysis(game, min(spent, _NEARLY_DONE))
            self._searches.pop(key, None)
            found = search.task.result()
        win, told = await self._win(visitor, game, found), None
        if found.at is not None and found.line:
            told = await self._workers.hints.run(hindsight, game.record, found.at, found.line)
        return Analysis(game, 1, found, told, win)

    async def is_stored(self, game: Game) -> bool:
        """Whether the game has been reviewed as it stands. That gives nothing away."""
        return await self.context.read(reviews.get, game.id, game.version) is not None

    async def line(self, visitor: Visitor, game_id: int, winning: bool = False) -> Line:
        """The game as it was played, or with `winning` the win of its stored review."""
        game = await self.allowed(visitor.id, game_id)
        if not winning:
            return Line(game.record)
        found = await self._known(game)
        if win := found and await self._win(visitor, game, found):
            return win
        raise Refusal(_("That review is out of date; ask for it again with /review"))

    async def play_on(self, visitor: Visitor, game_id: int, winning: bool, steps: int) -> Game:
        """A new, assisted game from so many steps into a `line`. See `Games.retry`."""
        line = await self.line(visitor, game_id, winning)
        if not 0 <= steps <= last_playable(positions_of(line)):
            raise Refusal(_("There is nothing to play on from there"))
        game = await self.games.own(visitor.id, game_id)
        return await self.games.retry(visitor, game, line.record.moves[: line.start + steps])

    def close(self) -> None:
        for search in self._searches.values():
            search.task.cancel()

    async def _known(self, game: Game) -> Review | None:
        row = await self.context.read(reviews.get, game.id, game.version)
        if row:
            line = moves_from_codes(row.line)
            return Review(row.at_move, line, Verdict(row.verdict), row.lost_from)
        if game.view.is_won or game.obstacle(Action.REVIEW):
            # No move lost it: a puzzle takes back each that would. The row marks it as seen.
            return await self._store(game, Review(game.history.move_count, (), Verdict.WON, None))
        return None

    async def _win(self, visitor: Visitor, game: Game, found: Review) -> Line | None:
        if game.obstacle(Action.REVIEW):
            return await self._coach.solution(visitor, game.row.deal_code)
        if found.at is None or not found.line:
            return None
        record = game.record
        return Line(record._replace(moves=record.moves[: found.at] + found.line), found.at)

    def _begin(self, game: Game) -> _Search:
        """Search in a task of its own, so that the review is stored even if nobody waits."""
        key, place = (game.id, game.version), ExitStack()
        lane = place.enter_context(self._workers.heavy(game.row.player_id))

        def ended(task: asyncio.Task[Review]) -> None:
            place.close()
            # A failure is kept for whoever asks next.
            if task.cancelled() or not task.exception():
                self._searches.pop(key, None)

        self._searches[key] = _Search(asyncio.create_task(self._search(game, lane)), monotonic())
        self._searches[key].task.add_done_callback(ended)
        return self._searches[key]

    async def _search(self, game: Game, lane: Lane) -> Review:
        deal = await self.context.read(dealing.public_deal, game.row.deal_code, self.context.now())
        solution = moves_from_codes(deal.solution)
        return await self._store(game, await lane.run(review, game.record, solution, self._seconds))

    async def _store(self, game: Game, found: Review) -> Review:
        at, line, after, lost_from = found
        row = ReviewRow(game.id, game.version, at, after, format_moves(line), lost_from)
        async with self.context.locking(game.row.player_id) as db:
            if await games.get(db, game.id):
                await reviews.save(db, row)
        return found


def positions_of(line: Line) -> list[Position]:
    """From where the line begins to its end."""
    moves = line.record.moves
    first = line.record.start.play_all(moves[: line.start])
    return list(accumulate(moves[line.start :], Position.play, initial=first))


def last_playable(positions: list[Position]) -> int:
    """The index of the last that is neither won nor stuck; else -1."""
    numbered = reversed(list(enumerate(positions)))
    return next((n for n, each in numbered if status_of(each.view) is Status.PLAYING), -1)
