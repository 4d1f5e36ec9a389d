"""A player who solves puzzles through the services alone."""

from functools import partial

from bot.analysis.puzzles.judging import judge
from bot.engine.moves import format_moves, moves_from_codes
from bot.engine.ordering import neutral_order
from bot.services.context import Visitor
from bot.services.playing.games import Request
from bot.services.playing.slips import is_known_slip
from bot.storage import deals


class Solver:
    def __init__(self, services, number=1, guild_id=None):
        self.services, self.id = services, number
        self.visitor = Visitor(number, f"P{number}", guild_id)
        self.game = None

    async def start(self, start, *arguments, **options):
        self.game = await self.services.dealer.when_ready(
            partial(start, self.visitor, *arguments, **options)
        )
        return self.game

    async def practise(self, difficulty=None, practising=""):
        return await self.start(self.services.puzzles.practise, None, difficulty, False, practising)

    async def open(self, code):
        return await self.start(self.services.puzzles.by_code, Request(deal=code))

    async def missed(self):
        return await self.start(self.services.puzzles.missed, False)

    async def daily(self):
        return await self.start(self.services.dailies.enter, "puzzle")

    async def slip(self, times=1):
        for _ in range(times):
            view = self.game.view
            untried = (move for move in neutral_order(view) if not is_known_slip(self.game, move))
            await self._act(
                self.services.play.move, next(m for m in untried if judge(view, m).slip)
            )
        return self.game

    async def solve(self, moves=None):
        """Play the rest of the stored solution, or so many moves of it."""
        rest = moves_from_codes((await self.puzzle()).solution)[len(self.game.history.moves) :]
        player = await self.services.players.get(self.id)
        self.game = (await self.services.play.typed(player, self.game, format_moves(rest[:moves])))[
            0
        ]
        return self.game

    async def resign(self):
        return await self._act(self.services.play.resign)

    async def hint(self):
        self.game, _hint = await self.services.coach.hint(self.game, self.id)
        return self.game

    async def puzzle(self):
        async with self.services.context.database.reading() as db:
            return await deals.by_code(db, self.game.row.deal_code)

    async def rating(self):
        return (await self.services.privacy.export(self.id))["puzzle_rating"]

    async def scores(self):
        results = (await self.services.privacy.export(self.id))["rated_results"]
        return [round(row["score"], 2) for row in sorted(results, key=lambda row: row["number"])]

    async def _act(self, action, *arguments):
        self.game = await action(await self.services.players.get(self.id), self.game, *arguments)
        return self.game
