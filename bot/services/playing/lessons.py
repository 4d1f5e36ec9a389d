"""Starting lessons, and how far a player has got. Their games are the only record of that."""

import hashlib

from bot.engine.errors import Refusal
from bot.engine.rules import rules_for
from bot.language import _
from bot.services.context import Visitor
from bot.services.playing.course import LESSONS, Lesson
from bot.services.playing.game import Game
from bot.services.playing.games import Games
from bot.services.playing.kinds import GameKind
from bot.storage import deals, lessons, past_games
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
            if not (game_id := await lessons.under_way(db, visitor.id, deal.code)):
                await deals.add(db, deal)
                return await self._games.create(
                    db, visitor.id, deal.code, True, kind=GameKind.LESSON, practising=lesson.name
                )
        return await self._games.resume(visitor.id, game_id)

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


def _deal_of(lesson: Lesson) -> Deal:
    """Its code follows its cards, so stored games outlive a change to them. It can't be typed."""
    code = f"lesson-{hashlib.sha256(lesson.cards.encode()).hexdigest()[:12]}"
    return Deal(code, rules_for(lesson.game).key, "", False, code, lesson.cards, "")
