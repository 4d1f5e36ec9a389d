"""Practice puzzles, missed ones, and runs of puzzles that get harder until the third slip."""

from dataclasses import replace
from typing import Protocol

from bot.analysis.difficulty import GRADES, PUZZLE_GRADES, Difficulty
from bot.analysis.puzzles.builder import PUZZLE_GAMES
from bot.analysis.puzzles.ideas import Idea
from bot.engine.errors import Refusal, quoted
from bot.engine.rules import Rules, rules_for, rules_from_key
from bot.language import _
from bot.services.context import Context, Visitor
from bot.services.deals import dealing
from bot.services.errors import NoGame
from bot.services.playing.game import Game, Outcome
from bot.services.playing.games import Games, Request, check_owner, open_game
from bot.services.playing.kinds import GameKind
from bot.services.rating.choosing import choose_puzzle
from bot.storage import deals, games, puzzle_history, results
from bot.storage.daily_results import PUZZLE
from bot.storage.db.database import Session
from bot.storage.games import GameRow

# A run has this many easy puzzles, then as many medium ones, and then only hard ones.
PUZZLES_A_GRADE = 3
MISSED = "missed"
_RECENT_PUZZLES = 10


class Daily(Protocol):
    """Whoever keeps today's puzzle, which comes before practice."""

    async def puzzle_unplayed(self, player_id: int) -> bool: ...

    async def enter(self, visitor: Visitor, game: str | None) -> Game: ...


class Puzzles:
    def __init__(self, context: Context, games: Games, dailies: Daily) -> None:
        self.context = context
        self.games = games
        self._dailies = dailies

    async def daily_comes_first(
        self, player_id: int, game: str | None = None, difficulty: str | None = None
    ) -> bool:
        """Whether `next` would give the daily puzzle, whose board is always private."""
        return not (game or difficulty) and await self._dailies.puzzle_unplayed(player_id)

    async def next(
        self, visitor: Visitor, game: str | None, difficulty: str | None, private: bool
    ) -> Game:
        """The daily puzzle if it is unplayed and nothing else is asked for; else practice."""
        if await self.daily_comes_first(visitor.id, game, difficulty):
            return await self._dailies.enter(visitor, PUZZLE)
        return await self.practise(visitor, game, difficulty, private)

    async def practise(
        self,
        visitor: Visitor,
        game: str | None,
        difficulty: str | None,
        private: bool,
        practising: str = "",
    ) -> Game:
        """Start a puzzle that the visitor has not met, and that suits their rating.

        Their open rated one comes back instead, so that none can be skipped. `practising` may name
        the main idea. With `MISSED`, the oldest miss comes first, if there is one. A double tap
        gives the puzzle that the first tap started. Raises `PoolEmpty` if none is ready.
        """
        rules, now = _rules(game, difficulty), self.context.now()
        if practising not in ("", MISSED, *Idea):
            raise Refusal(_("Choose an idea from the list"))
        idea = "" if practising == MISSED else practising
        async with self.games.starting_for(visitor) as db:
            if practising == MISSED and (miss := await self._miss(db, visitor.id, private)):
                return miss
            asked = GameKind.PRACTICE_PUZZLE, rules, difficulty, private, idea
            if same := await self.games.just_started(db, visitor.id, *asked):
                return same
            for row in await games.unfinished(db, visitor.id):
                if row.to_rate and row.kind == GameKind.PRACTICE_PUZZLE:
                    return replace(await open_game(db, row, now), brought_back=True)
            code = await choose_puzzle(db, visitor.id, rules, difficulty, idea, now)
            return await self.games.create(
                db,
                visitor.id,
                code,
                private,
                chose_difficulty=bool(difficulty),
                practising=idea,
                rated=True,
            )

    async def missed(self, visitor: Visitor, private: bool) -> Game:
        """A new try at the oldest puzzle that the visitor missed, and has not solved cleanly since.

        Raises `NoGame` if there is none.
        """
        async with self.games.starting_for(visitor) as db:
            if miss := await self._miss(db, visitor.id, private):
                return miss
        raise NoGame(
            _("No missed puzzle is waiting. A ranked one comes back once it has closed"),
            puzzle=True,
        )

    async def is_only_miss(self, game: Game) -> bool:
        """Whether this try at a miss has left it as the only one."""
        if game.row.practising != MISSED:
            return False
        async with self.context.database.reading() as db:
            misses = await puzzle_history.misses(db, game.row.player_id, self.context.now())
        return misses == [game.row.deal_code]

    async def count_misses(self, player_id: int) -> int:
        return len(await self.context.read(puzzle_history.misses, player_id, self.context.now()))

    async def recent(self, player_id: int) -> list[Game]:
        """The player's latest puzzles, newest first."""
        async with self.context.database.reading() as db:
            rows = await games.latest_puzzles(db, player_id, _RECENT_PUZZLES)
            return [await open_game(db, row, self.context.now()) for row in rows]

    async def offers_warm_up(self, game: Game) -> bool:
        """Whether this is a daily, not yet begun, of a player who has solved no puzzle."""
        row = game.row
        is_daily = game.kind is GameKind.RANKED_PUZZLE and game.challenge and game.challenge.day
        if not is_daily or game.version:
            return False
        return not (await self.context.read(results.puzzle_tally, row.player_id)).solved

    async def by_code(self, visitor: Visitor, request: Request) -> Game:
        """The puzzle whose code is `request.deal`, resumed if the visitor has it under way.

        Raises `Refusal` if that is no puzzle's code, and `NotYet` while the puzzle is secret.
        """
        typed = request.deal or ""
        deal = await self.context.read(deals.by_code, dealing.code_in(typed))
        if not (deal and deal.puzzle):
            raise Refusal(
                _(
                    "No puzzle has the code {code}. A puzzle shows its 6-character code above "
                    "the picture; a whole deal's code goes in /play",
                    code=quoted(typed),
                )
            )
        return await self.games.start(visitor, request._replace(deal=deal.code), by_button=True)

    async def run(self, visitor: Visitor, game: str | None, private: bool) -> Game:
        """The current puzzle of the visitor's run, or the first of a new run.

        Each game has a run of its own, and without `game` the latest is resumed. Raises
        `PoolEmpty`.
        """
        rules = _rules(game)
        async with self.games.starting_for(visitor) as db:
            for key in [rules.key] if game else [None, rules.key]:
                last = await games.last_in_a_run(db, visitor.id, rules=key)
                if last and _goes_on(last):
                    return await self._after(db, last)
            return await self._start(db, visitor.id, rules, private, None)

    async def next_in_run(self, visitor: Visitor, solved: Game) -> Game:
        """The current puzzle of the run that `solved` belongs to.

        Raises `NotYours` for another player's run, `Refusal` if it is over, or `PoolEmpty`.
        """
        async with self.context.acting_for(visitor) as db:
            await check_owner(db, visitor.id, solved)
            last = await games.last_in_a_run(db, visitor.id, solved.row.run_id)
            if not last or not _goes_on(last):
                raise Refusal(_("That run is over; /puzzle run:True starts another"))
            return await self._after(db, last)

    async def _miss(self, db: Session, player_id: int, private: bool) -> Game | None:
        misses = await puzzle_history.misses(db, player_id, self.context.now())
        if not misses:
            return None
        if begun := await self.games.under_way(db, player_id, misses[0]):
            return begun
        return await self.games.create(db, player_id, misses[0], private, practising=MISSED)

    async def _after(self, db: Session, last: GameRow) -> Game:
        if last.status == Outcome.PLAYING:
            return await open_game(db, last, self.context.now())
        return await self._start(db, last.player_id, rules_from_key(last.rules), last.private, last)

    async def _start(
        self, db: Session, player_id: int, rules: Rules, private: bool, previous: GameRow | None
    ) -> Game:
        solved = (previous.round or 0) if previous else 0
        grade = GRADES[min(solved // PUZZLES_A_GRADE, len(GRADES) - 1)]
        deal = await dealing.deal_new_to(
            db, self.context, player_id, rules, grade, True, rated=True
        )
        return await self.games.create(
            db,
            player_id,
            deal.code,
            private,
            kind=GameKind.RUN_PUZZLE,
            round_number=solved + 1,
            after=previous,
            rated=True,
        )


def _goes_on(last: GameRow) -> bool:
    return last.status in (Outcome.PLAYING, Outcome.WON)


def check_puzzle_terms(rules: Rules, difficulty: str) -> None:
    """Raises `Refusal` unless there are puzzles of these rules and this difficulty."""
    if rules not in map(rules_for, PUZZLE_GAMES):
        raise Refusal(_("Puzzles are of Alternations or Interchange, without house rules"))
    if difficulty not in PUZZLE_GRADES:
        raise Refusal(_("Puzzles are beginner, easy, medium or hard, and never shuffled"))


def _rules(game: str | None, difficulty: str | None = None) -> Rules:
    rules = rules_for(game or PUZZLE_GAMES[0])
    check_puzzle_terms(rules, difficulty or Difficulty.EASY)
    return rules
