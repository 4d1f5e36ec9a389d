"""Hints, slips played out, and solutions."""

from contextlib import suppress
from dataclasses import replace
from itertools import accumulate
from typing import NamedTuple

from bot.analysis.hints import Hint, hint
from bot.analysis.puzzles.explanations import Explanation, purposes
from bot.analysis.puzzles.judging import hand_moves
from bot.engine.decks import ORDERED_DECK
from bot.engine.errors import Refusal
from bot.engine.layouts import parse_start
from bot.engine.moves import moves_from_codes
from bot.engine.position import Position
from bot.engine.records import Record
from bot.engine.rules import ALL_RULES, rules_from_key
from bot.language import _
from bot.services.context import Context, Visitor
from bot.services.deals import dealing
from bot.services.playing.game import Game
from bot.services.playing.games import Games, check_not_secret
from bot.services.playing.kinds import Action
from bot.services.playing.play import check_playing
from bot.services.playing.shown_slips import ShownSlip, shown_slip
from bot.services.rating import attempts
from bot.services.workers import Workers


class Line(NamedTuple):
    """A game to step through, from move `start` on."""

    record: Record
    start: int = 0


class Coach:
    def __init__(self, context: Context, games: Games, workers: Workers) -> None:
        self.context = context
        self.games = games
        self.workers = workers

    async def warm_up(self) -> None:
        """Start the hint worker now, so that the first hint is as quick as the rest."""
        # If no worker can start, `Workers.problem` and the log say so.
        with suppress(Refusal):
            await self.workers.hints.run(hint, Position.deal(ALL_RULES[0], ORDERED_DECK).view)

    async def hint(self, game: Game, player_id: int) -> tuple[Game, Hint]:
        """The game, now assisted, and a hint for it.

        Raises as `Games.own` does, and `Refusal` in a ranked game or a run.
        """
        check_playing(await self.games.own(player_id, game.id, game.version))
        _check(game, Action.HINT)
        game = replace(game, rating=await self.games.mark_assisted(game))
        row = replace(game.row, assisted=True, helped=True)
        assisted = replace(game, row=row, slip=None, became_assisted=not game.row.assisted)
        return assisted, await self.workers.hints.run(game.referee.adviser, game.view)

    async def decisions(self, line: Line) -> dict[int, Explanation]:
        """What each move by hand of a puzzle's solution is for, by the count of moves before it."""
        run, solution = self.workers.hints.run, (line.record.start.view, line.record.moves)
        stops = accumulate(map(len, await run(hand_moves, *solution)), initial=0)
        return dict(zip(stops, await run(purposes, *solution), strict=False))

    async def show_slip(self, player_id: int, game_id: int, key: str = "") -> ShownSlip:
        """A slip played out: the one with that `key`, or else the latest. Nothing is changed.

        Raises as `Games.own` does, `NotYet` while a finished puzzle is secret, and `Refusal` if
        there is no such slip, or during a ranked puzzle or a run's.
        """
        game = await self.games.own(player_id, game_id)
        _check(game, Action.SHOW_SLIP)
        stored = game.history.start.view, game.history.text, game.row.slipped
        return await self.workers.hints.run(shown_slip, *stored, key)

    async def solution(self, visitor: Visitor, code: str) -> Line:
        """A deal's stored solution. The visitor's games of that deal become assisted.

        Raises `NotYet` while the deal is secret, and `Refusal` if it has no solution.
        """
        async with self.context.acting_for(visitor) as db:
            deal = await dealing.public_deal(db, code, self.context.now())
            if not deal.solution:
                raise Refusal(_("That deal was shuffled, so no solution is stored for it"))
            await dealing.give_away(db, visitor.id, deal.code)
            await attempts.rate_decided(db, visitor.id, self.context.now())
        rules, deck = rules_from_key(deal.rules), parse_start(deal.deck)
        return Line(Record(rules, deck, moves_from_codes(deal.solution)))


def _check(game: Game, action: Action) -> None:
    if obstacle := game.obstacle(action):
        if game.is_over:
            check_not_secret(game)
        raise Refusal(obstacle)
