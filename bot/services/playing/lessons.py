"""Starting lessons, and how far a player has got. Their games are the only record of that."""

import hashlib

from bot.engine.errors import Refusal
from bot.engine.rules import rules_for
from bot.language import _
from bot.services.context import Visitor
from bot.services.playing.course import LESSONS, Lesson
from bot.services.playing.game import Game, Outcome
from bot.services.playing.games import REFEREES, Games
from bot.services.playing.kinds import GameKind
from bot.storage import deals, games, lessons, past_games, players
from bot.storage.db.database import Session
from bot.storage.deals import Deal


class Lessons:
    def __init__(self, games: Games) -> None:
        self.context, self._games = games.context, games

    async def done(self, player_id: int) -> set[str]:
        """The names of the lessons that the player has won."""
        return await self.context.read(lessons.done, player_id)

    async def start(self, visitor: Visitor, name: str = "") -> Game:
        """Start or resume a lesson, on a private board. With no name, the first not yet done."""
        if name and name not in LESSONS:
            raise Refusal(_("Choose a lesson from the list"))
        async with self._games.starting_for(visitor) as db:
            done = await lessons.done(db, visitor.id)
            lesson = LESSONS[name or min(LESSONS, key=lambda each: each in done)]
            deal = _deal_of(lesson)
            game_id = await lessons.under_way(db, visitor.id, deal.code)
            game_id = game_id or await self._add(db, visitor.id, lesson, deal)
            await players.update(db, visitor.id, current_game=game_id)
        return await self._games.own(visitor.id, game_id)

    async def interrupted(self, player_id: int) -> Game | None:
        """The player's newest game that is no lesson, if they can still move in it."""
        newest = await self.context.read(past_games.newest, player_id, 1, 0)
        game = await self._games.own(player_id, newest[0]) if newest else None
        return game if game and not game.is_over else None

    async def offered_before(self, game: Game) -> bool:
        """Whether this is the first ranked deal, not yet begun, of someone who has finished none.

        It is false from their next move or game on, so the offer is made once.
        """
        if game.kind is not GameKind.RANKED_DEAL or game.version:
            return False
        return await self.context.read(lessons.is_newcomers_first, game.row.player_id, game.id)

    async def _add(self, db: Session, player_id: int, lesson: Lesson, deal: Deal) -> int:
        game_id = self.context.new_id()
        start = REFEREES[GameKind.LESSON].start(rules_for(lesson.game), lesson.cards)
        await deals.add(db, deal)
        await games.add(
            db,
            id=game_id,
            kind=GameKind.LESSON,
            player_id=player_id,
            deal_code=deal.code,
            practising=lesson.name,
            private=True,
            unplayed=True,
            started_at=self.context.now(),
            status=Outcome.PLAYING,
            home=start.view.home,
            **dict.fromkeys(("version", "assisted", "moves"), 0),
            **dict.fromkeys(("checkpoint", "turns"), ""),
        )
        return game_id


def _deal_of(lesson: Lesson) -> Deal:
    """Its code follows its cards, so stored games outlive a change to them. It can't be typed."""
    code = f"lesson-{hashlib.sha256(lesson.cards.encode()).hexdigest()[:12]}"
    return Deal(code, rules_for(lesson.game).key, "", False, code, lesson.cards, "")
