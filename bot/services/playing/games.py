"""Starting games, and finding them again."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple

from bot.analysis.difficulty import DEAL_DIFFICULTIES, Difficulty, difficulty_name
from bot.engine.decks import parse_deck, seeded_deck
from bot.engine.errors import Refusal
from bot.engine.moves import Move, format_moves, moves_from_codes
from bot.engine.records import format_record
from bot.engine.rules import VARIANTS, Rules, rules_for, rules_from_key
from bot.language import _, ngettext
from bot.services.calendar import HOUR
from bot.services.context import Context, Visitor
from bot.services.deals import dealing
from bot.services.errors import NoGame, NotYours, Stale
from bot.services.playing.deal import CasualDeal, RankedDeal
from bot.services.playing.game import Game, Outcome
from bot.services.playing.kinds import Action, GameKind
from bot.services.playing.lesson import LessonReferee
from bot.services.playing.puzzle import PracticePuzzle, RankedPuzzle, RunPuzzle
from bot.services.playing.recent import history_of
from bot.services.rating import attempts
from bot.services.rating.shown import RatingChange, change_by
from bot.storage import challenges, deals, games, players, puzzle_tables, ratings, servers
from bot.storage.db.database import Session
from bot.storage.deals import Deal
from bot.storage.games import GameRow
from bot.storage.players import HELPFUL_ORDER

DEFAULT_GAME = next(iter(VARIANTS))
CLEAN_WINS_BEFORE_MEDIUM = 3
DOUBLE_TAP_SECONDS = 10
_REFEREES = CasualDeal, RankedDeal, PracticePuzzle, RunPuzzle, RankedPuzzle, LessonReferee
REFEREES = {each.kind: each() for each in _REFEREES}
# By whether the deal is a puzzle, and whether the game is ranked.
_USUAL_KINDS = {
    (False, False): GameKind.CASUAL_DEAL,
    (False, True): GameKind.RANKED_DEAL,
    (True, False): GameKind.PRACTICE_PUZZLE,
    (True, True): GameKind.RANKED_PUZZLE,
}


class Request(NamedTuple):
    """The options of `/play`."""

    game: str | None = None
    difficulty: str | None = None
    build: str | None = None
    spaces: str | None = None
    seed: str | None = None
    deal: str | None = None
    private: bool = False

    def rules(self) -> Rules:
        return rules_for(self.game or DEFAULT_GAME, self.build, self.spaces)


class Games:
    def __init__(self, context: Context) -> None:
        self.context = context

    @asynccontextmanager
    async def starting_for(self, visitor: Visitor) -> AsyncIterator[Session]:
        """As `acting_for`. Playing in a server puts a player on its tables of ratings and runs."""
        async with self.context.acting_for(visitor) as db:
            if visitor.guild_id:
                await puzzle_tables.join(db, visitor.guild_id, visitor.id)
            yield db

    async def start(self, visitor: Visitor, request: Request, by_button: bool = False) -> Game:
        """Start a casual game. Raises `PoolEmpty` if its deal has yet to be made.

        With `by_button`, a double tap gives the game that the first tap started, and a named deal
        gives the player's unfinished game of it, as a named puzzle always does: a second one would
        make both assisted.
        """
        async with self.starting_for(visitor) as db:
            if request.seed or request.deal:
                deal = await self._named_deal(db, request)
                same = await self.under_way(db, visitor.id, deal.code)
                if same and (by_button or deal.puzzle):
                    return same
            else:
                rules = request.rules()
                if request.difficulty not in (None, "", *DEAL_DIFFICULTIES):
                    raise Refusal(_("Choose easy, medium, hard or shuffled"))
                grade = request.difficulty or await _suitable_difficulty(db, visitor.id, rules)
                asked = GameKind.CASUAL_DEAL, rules, grade, request.private
                if by_button and (same := await self.just_started(db, visitor.id, *asked)):
                    return same
                deal = await dealing.deal_new_to(
                    db, self.context, visitor.id, rules, Difficulty(grade)
                )
            return await self.create(
                db,
                visitor.id,
                deal.code,
                request.private,
                assisted=request.deal is not None and not dealing.looks_like_code(request.deal),
                chose_difficulty=bool(request.difficulty) and not (request.seed or request.deal),
            )

    async def retry(self, visitor: Visitor, game: Game, moves: tuple[Move, ...]) -> Game:
        """A new game of the same deal, with `moves` already played. It counts as assisted.

        Until a move is made in it, asking again gives the same game. Raises as `own` does.
        """
        async with self.context.acting_for(visitor) as db:
            game = await self._own(db, visitor.id, game.id, game.version)
            if game.rating_at_stake:
                raise Refusal(game.obstacle(Action.RETRY))
            deal = await dealing.public_deal(db, game.row.deal_code, self.context.now())
            # Any other moves would stand in a puzzle without having been judged.
            judged = game.history.moves[: len(moves)], moves_from_codes(deal.solution)[: len(moves)]
            if game.open_table and moves not in judged:
                raise Refusal(_("A retry starts from a position that the game went through"))
            for row in await _untouched_games(db, visitor.id):
                if (row.deal_code, row.turns) == (deal.code, format_moves(moves)):
                    return await self._open(db, row.id)
            return await self.create(
                db,
                visitor.id,
                deal.code,
                game.row.private,
                moves=moves,
                chose_difficulty=game.row.chose_difficulty,
            )

    async def create(
        self,
        db: Session,
        player_id: int,
        deal_code: str,
        private: bool,
        *,
        kind: GameKind | None = None,
        assisted: bool = False,
        moves: tuple[Move, ...] = (),
        challenge_id: int | None = None,
        round_number: int | None = None,
        chose_difficulty: bool = False,
        after: GameRow | None = None,
        practising: str = "",
        rated: bool = False,
    ) -> Game:
        """Add a game inside the caller's transaction, and make it the player's current one.

        `rated` says that the bot chose this puzzle for practice or a run. A challenge's puzzle is
        rated too, unless that is a race. A starter or a second try never is. `after` is the puzzle
        before it in a run. Raises `Refusal` if the player has too many casual games going.
        """
        deal = await deals.by_code(db, deal_code)
        assert deal is not None
        kind = kind or _USUAL_KINDS[deal.puzzle, challenge_id is not None]
        referee, game_id = REFEREES[kind], self.context.new_id()
        if challenge_id is None and referee.counts:
            await self._check_room(db, player_id)
        known = referee.counts and await deals.known_to(db, player_id, deal_code)
        start = referee.start(rules_from_key(deal.rules), deal.deck)
        if kind is GameKind.CASUAL_DEAL:
            assisted |= (await players.get(db, player_id)).move_order == HELPFUL_ORDER
        if kind is GameKind.RANKED_PUZZLE and challenge_id:
            challenge = await challenges.get(db, challenge_id)
            rated = challenge is not None and not challenge.is_timed
        if known:
            await games.mark_assisted(db, player_id, deal_code)
        await games.add(
            db,
            id=game_id,
            kind=kind,
            player_id=player_id,
            deal_code=deal_code,
            challenge_id=challenge_id,
            round=round_number,
            private=private,
            started_at=self.context.now(),
            version=0,
            status=Outcome.PLAYING,
            assisted=assisted or known,
            home=start.play_all(moves).view.home,
            moves=len(moves),
            checkpoint="",
            turns=format_moves(moves),
            unplayed=True,
            chose_difficulty=chose_difficulty,
            practising=practising,
            run_id=(after.run_id if after else game_id) if kind is GameKind.RUN_PUZZLE else None,
            earlier_slips=after.earlier_slips + after.slips if after else 0,
        )
        await players.update(db, player_id, current_game=game_id)
        if rated and not (known or deal.starter):
            await ratings.add_attempt(db, game_id, player_id)
        return await self._open(db, game_id)

    async def own(self, player_id: int, game_id: int, version: int | None = None) -> Game:
        """A game, for its owner to act on.

        Raises `NoGame` if it is gone, `NotYours` for anyone else, and `Stale` if `version` is
        given and the game has changed since.
        """
        return await self.context.read(self._own, player_id, game_id, version)

    async def resume(self, player_id: int, game_id: int) -> Game:
        """Make a game its player's current one, without a move. Raises as `own` does."""
        async with self.context.locking(player_id) as db:
            game = await self._own(db, player_id, game_id, None)
            await players.update(db, player_id, current_game=game.id)
        return game

    async def current(self, player_id: int) -> Game:
        """The game that the player touched last. Raises `NoGame` if there is none."""
        async with self.context.database.reading() as db:
            game_id = (await players.get(db, player_id)).current_game
            if game_id is None:
                raise NoGame(_("You have no game yet"))
            return await self._open(db, game_id)

    async def unfinished(self, player_id: int) -> list[Game]:
        """The games that the player can still move in, newest first."""
        now = self.context.now()
        async with self.context.database.reading() as db:
            opened = [
                await open_game(db, row, now) for row in await games.unfinished(db, player_id)
            ]
        return [game for game in opened if not game.is_over]

    async def at_stake(self, player_id: int, code: str) -> Game | None:
        """The player's game that would score 0 for the rating if they saw this deal's solution."""
        game = await self.context.read(self.under_way, player_id, dealing.code_in(code))
        return game if game and game.rating_at_stake else None

    async def is_private(self, visitor: Visitor, wish: bool | None) -> bool:
        """Whether a casual board is private: as the player wishes, or else as the server says."""
        if wish is not None or not visitor.guild_id:
            return bool(wish)
        return (await self.context.read(servers.get, visitor.guild_id)).private_boards

    async def place_board(
        self, game: Game, channel_id: int, message_id: int
    ) -> tuple[int, int] | None:
        """Note where the live board now is; return the channel and message of the one to delete."""
        async with self.context.locking(game.row.player_id) as db:
            row = await games.get(db, game.id)
            placed = row.board_message if row else None
            if placed and placed != game.row.board_message and placed > message_id:
                # A newer board was posted while this one was being sent, so this one goes.
                return channel_id, message_id
            await games.update(db, game.id, board_channel=channel_id, board_message=message_id)
            await players.update(db, game.row.player_id, current_game=game.id)
        if row and row.board_channel and row.board_message and row.board_message != message_id:
            return row.board_channel, row.board_message
        return None

    async def export(self, game: Game, player_id: int) -> str:
        """The game as a record. That shows the deck, so an unfinished game becomes assisted.

        Raises as `own` and `check_may_export` do.
        """
        await self.own(player_id, game.id)
        check_may_export(game)
        await self.mark_assisted(game)
        return format_record(game.record)

    async def mark_assisted(self, game: Game) -> RatingChange | None:
        """Mark the owner's unfinished games of this deal as assisted.

        That scores 0 for a first attempt at a puzzle. Returns the game's rated result, if any.
        """
        if game.row.helped or game.is_over:
            return game.rating
        async with self.context.locking(game.row.player_id) as db:
            await games.mark_assisted(db, game.row.player_id, game.row.deal_code)
            await attempts.rate_decided(db, game.row.player_id, self.context.now())
            return await change_by(db, game.id)

    async def _check_room(self, db: Session, player_id: int) -> None:
        most = self.context.limits.unfinished_games
        if sum(not row.challenge_id for row in await games.unfinished(db, player_id)) >= most:
            raise Refusal(
                ngettext(
                    "You have {n} unfinished game, the most allowed. Open it with /board, "
                    "then finish or resign it",
                    "You have {n} unfinished games, the most allowed. Open one with /board, "
                    "then finish or resign it",
                    most,
                )
            )

    async def just_started(
        self,
        db: Session,
        player_id: int,
        kind: GameKind,
        rules: Rules,
        difficulty: str | None,
        private: bool,
        practising: str = "",
    ) -> Game | None:
        """The game of this kind that the first tap of a double tap started, if there is one.

        With no `difficulty`, it is one whose difficulty the player did not choose.
        """
        since = self.context.now() - DOUBLE_TAP_SECONDS
        for row in await _untouched_games(db, player_id):
            grade = row.difficulty if difficulty else row.chose_difficulty
            found = row.kind, row.rules, grade, row.private, row.practising
            alike = found == (kind, rules.key, difficulty or False, private, practising)
            fresh = alike and row.started_at >= since
            # A second game of a deal came from another button, such as Try again.
            if fresh and await games.count_of_deal(db, player_id, row.deal_code) == 1:
                return await self._open(db, row.id)
        return None

    async def _own(self, db: Session, player_id: int, game_id: int, version: int | None) -> Game:
        game = await self._open(db, game_id)
        await check_owner(db, player_id, game)
        if version not in (None, game.version):
            raise Stale
        return game

    async def _open(self, db: Session, game_id: int) -> Game:
        row = await games.get(db, game_id)
        if row is None:
            raise NoGame(_("That game is no longer stored"))
        return await open_game(db, row, self.context.now())

    async def under_way(self, db: Session, player_id: int, deal_code: str) -> Game | None:
        """The player's unfinished casual game of this deal, if they have one."""
        for row in await games.unfinished(db, player_id):
            if row.deal_code == deal_code and not row.challenge_id:
                return await self._open(db, row.id)
        return None

    async def _named_deal(self, db: Session, request: Request) -> Deal:
        context, seed, named = self.context, request.seed, request.deal
        if seed and named:
            raise Refusal(_("A seed and a deal each fix the cards, so give only one"))
        if named and dealing.looks_like_code(named):
            deal = await dealing.public_deal(db, named, context.now())
            _check_agrees(request, deal)
            return deal
        rules = request.rules()
        if request.difficulty not in (None, Difficulty.SHUFFLED):
            raise Refusal(_("A seed or typed deal fixes the cards, so leave out the difficulty"))
        deck = parse_deck(named) if named else seeded_deck(seed or "")
        return await dealing.plain_deal(db, context, rules, deck)


async def open_game(db: Session, row: GameRow, now: int) -> Game:
    """The game of a stored row, as it stands at `now`."""
    challenge = await challenges.get(db, row.challenge_id) if row.challenge_id else None
    secret = challenge is not None and not challenge.has_ended(now)
    soon = challenge is not None and challenge.ends_at - now <= HOUR
    rating = await change_by(db, row.id) if row.rated else None
    referee = REFEREES[GameKind(row.kind)]
    history = history_of(row, referee)
    return Game(row, history, referee, challenge, secret, ends_soon=soon, rating=rating)


def check_not_secret(game: Game) -> None:
    """Raises `NotYet` while the game's challenge is on."""
    if game.challenge and game.secret:
        raise dealing.still_secret(game.challenge.ends_at)


def check_may_export(game: Game) -> None:
    """Raises `NotYet` while the game's challenge is on, and `Refusal` if its kind says so."""
    check_not_secret(game)
    game.referee.check_export(game)


async def check_owner(db: Session, player_id: int, game: Game) -> None:
    """Raises `NotYours`, naming the owner, unless the game is this player's."""
    if game.row.player_id != player_id:
        raise NotYours((await players.get(db, game.row.player_id)).name, game.row.puzzle)


async def _untouched_games(db: Session, player_id: int) -> list[GameRow]:
    """The player's casual games that are just as they were started, newest first."""
    unfinished = await games.unfinished(db, player_id)
    return [row for row in unfinished if not (row.version or row.challenge_id or row.run_id)]


async def _suitable_difficulty(db: Session, player_id: int, rules: Rules) -> Difficulty:
    """Easy, until the player has a few clean wins under these rules; then medium."""
    wins = await games.clean_wins(db, player_id, rules.key)
    return Difficulty.MEDIUM if wins >= CLEAN_WINS_BEFORE_MEDIUM else Difficulty.EASY


def _check_agrees(request: Request, deal: Deal) -> None:
    rules = rules_from_key(deal.rules)
    asked = (request.game, request.build, request.spaces, request.difficulty)
    fixed = (rules.game, rules.build, rules.spaces, deal.difficulty)
    if any(want not in (None, have) for want, have in zip(asked, fixed, strict=True)):
        raise Refusal(
            _(
                "Deal {code} is {game}, {difficulty}; leave out the other options",
                code=deal.code,
                game=rules.title,
                difficulty=difficulty_name(deal.difficulty),
            )
        )
