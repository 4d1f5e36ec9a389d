"""Starting games, and finding them again."""

from typing import NamedTuple

from bot.analysis.difficulty import Difficulty
from bot.engine.decks import parse_deck, seeded_deck
from bot.engine.errors import Refusal
from bot.engine.moves import HOME, Move, format_moves
from bot.engine.records import format_record
from bot.engine.rules import VARIANTS, Rules, rules_for, rules_from_key
from bot.services import dealing
from bot.services.context import Context, Visitor
from bot.services.errors import NoGame, NotYours
from bot.services.game import Game, Outcome, open_game
from bot.storage import deals, games, players, results
from bot.storage.database import Session
from bot.storage.deals import Deal

DEFAULT_GAME = next(iter(VARIANTS))
CLEAN_WINS_BEFORE_MEDIUM = 3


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

    async def start(self, visitor: Visitor, request: Request) -> Game:
        """Start a casual game. Raises `PoolEmpty` if its deal has yet to be made."""
        async with self.context.acting_for(visitor) as db:
            await self._check_room(db, visitor.id)
            deal = await self._deal_for(db, visitor.id, request)
            typed = request.deal is not None and not dealing.looks_like_code(request.deal)
            return await self.create(db, visitor.id, deal.code, request.private, assisted=typed)

    async def retry(self, visitor: Visitor, game: Game, moves: tuple[Move, ...]) -> Game:
        """A new game of the same deal, with `moves` already played."""
        async with self.context.acting_for(visitor) as db:
            await self._check_room(db, visitor.id)
            deal = await dealing.public_deal(db, game.row.deal_code, self.context.now())
            return await self.create(db, visitor.id, deal.code, game.row.private, moves=moves)

    async def create(
        self,
        db: Session,
        player_id: int,
        deal_code: str,
        private: bool,
        *,
        assisted: bool = False,
        moves: tuple[Move, ...] = (),
        challenge_id: int | None = None,
        round_number: int | None = None,
    ) -> Game:
        """Add a game inside the caller's transaction, and make it the player's current one."""
        game_id, known = self.context.new_id(), await deals.known_to(db, player_id, deal_code)
        await games.add(
            db,
            id=game_id,
            player_id=player_id,
            deal_code=deal_code,
            challenge_id=challenge_id,
            round=round_number,
            private=private,
            started_at=self.context.now(),
            version=0,
            status=Outcome.PLAYING,
            assisted=assisted,
            home=sum(move.target == HOME for move in moves),
            moves=len(moves),
            checkpoint="",
            turns=format_moves(moves),
        )
        if known:
            await games.mark_assisted(db, player_id, deal_code)
        await players.update(db, player_id, current_game=game_id)
        return await self._open(db, game_id)

    async def own(self, player_id: int, game_id: int) -> Game:
        async with self.context.database.reading() as db:
            game = await self._open(db, game_id)
            if game.row.player_id != player_id:
                raise NotYours((await players.get(db, game.row.player_id)).name)
        return game

    async def current(self, player_id: int) -> Game:
        """The game that the player touched last."""
        async with self.context.database.reading() as db:
            game_id = (await players.get(db, player_id)).current_game
            if game_id is None:
                raise NoGame("You have no game yet")
            return await self._open(db, game_id)

    async def unfinished(self, player_id: int) -> list[Game]:
        now = self.context.now()
        async with self.context.database.reading() as db:
            opened = [
                await open_game(db, row, now) for row in await games.unfinished(db, player_id)
            ]
        return [game for game in opened if not game.is_over]

    async def place_board(
        self, game: Game, channel_id: int, message_id: int
    ) -> tuple[int, int] | None:
        """Note where the live board now is; return the channel and message of the one to go."""
        async with self.context.database.transaction() as db:
            await db.lock(game.row.player_id)
            row = await games.get(db, game.id)
            placed = row.board_message if row else None
            if placed and placed != game.row.board_message and placed > message_id:
                # A newer board overtook this one on its way out.
                return channel_id, message_id
            await games.set_board(db, game.id, channel_id, message_id)
            await players.update(db, game.row.player_id, current_game=game.id)
        if row and row.board_channel and row.board_message and row.board_message != message_id:
            return row.board_channel, row.board_message
        return None

    async def export(self, game: Game) -> str:
        """The game as a record. That shows the deck, so an unfinished game becomes assisted."""
        dealing.check_not_secret(game)
        await self.mark_assisted(game)
        return format_record(game.record)

    async def mark_assisted(self, game: Game) -> None:
        if not game.row.assisted and not game.is_over:
            async with self.context.database.transaction() as db:
                await db.lock(game.row.player_id)
                await games.mark_assisted(db, game.row.player_id, game.row.deal_code)

    async def _open(self, db: Session, game_id: int) -> Game:
        row = await games.get(db, game_id)
        if row is None:
            raise NoGame("That game is no longer stored")
        return await open_game(db, row, self.context.now())

    async def _check_room(self, db: Session, player_id: int) -> None:
        most = self.context.limits.unfinished_games
        if sum(not row.challenge_id for row in await games.unfinished(db, player_id)) >= most:
            raise Refusal(
                f"You have {most} unfinished games, the most allowed. Open one with /board, "
                "then finish or resign it"
            )

    async def _deal_for(self, db: Session, player_id: int, request: Request) -> Deal:
        context, seed, named = self.context, request.seed, request.deal
        if seed and named:
            raise Refusal("A seed and a deal each fix the cards, so give only one")
        if named and dealing.looks_like_code(named):
            deal = await dealing.public_deal(db, named, context.now())
            _check_agrees(request, deal)
            return deal
        rules = request.rules()
        if (seed or named) and request.difficulty not in (None, Difficulty.SHUFFLED):
            raise Refusal("A seed or typed deal fixes the cards, so leave out the difficulty")
        if named:
            return await dealing.plain_deal(db, context, rules, parse_deck(named))
        if seed:
            return await dealing.plain_deal(db, context, rules, seeded_deck(seed))
        difficulty = request.difficulty or await _suitable_difficulty(db, player_id, rules)
        return await dealing.fresh_deal(db, context, rules, Difficulty(difficulty))


def _check_agrees(request: Request, deal: Deal) -> None:
    rules = rules_from_key(deal.rules)
    asked = (request.game, request.build, request.spaces, request.difficulty)
    fixed = (rules.game, rules.build, rules.spaces, deal.difficulty)
    if any(want not in (None, have) for want, have in zip(asked, fixed, strict=True)):
        raise Refusal(
            f"Deal {deal.code} is {rules.title}, {deal.difficulty}; leave out the other options"
        )


async def _suitable_difficulty(db: Session, player_id: int, rules: Rules) -> Difficulty:
    wins = sum(
        each.clean for each in await results.tallies(db, player_id) if each.rules == rules.key
    )
    return Difficulty.MEDIUM if wins >= CLEAN_WINS_BEFORE_MEDIUM else Difficulty.EASY
