"""Starting puzzles. They are then played with the same commands and buttons as any game."""

from collections.abc import Awaitable, Callable
from functools import partial

from discord import app_commands

from bot.analysis.difficulty import PUZZLE_GRADES
from bot.analysis.puzzles.builder import PUZZLE_GAMES
from bot.analysis.puzzles.ideas import Idea, idea_name
from bot.chat.answering.reply import Reply
from bot.chat.answering.router import component
from bot.chat.feature import Feature, Interaction
from bot.chat.options.choices import GAMES, choices
from bot.chat.screens.daily import grace_screen
from bot.engine.errors import Refusal
from bot.language import _
from bot.present.recent_puzzles import RecentPuzzles
from bot.present.starts import Run
from bot.services.playing.game import Game
from bot.services.playing.games import Request
from bot.storage.daily_results import PUZZLE


class Puzzles(Feature):
    @app_commands.command()
    @app_commands.describe(
        game="Practise this game; Alternations unless you choose another",
        difficulty="Practise at this difficulty",
        run="Puzzles get harder until your third slip in all",
        code="A friend's puzzle code",
        missed="Try again the oldest puzzle that you failed or slipped in",
        idea="Practise puzzles that turn on this idea",
        recent="List your latest puzzles, and how each went",
    )
    @app_commands.choices(
        game=[each for each in GAMES if each.value in PUZZLE_GAMES],
        difficulty=choices(PUZZLE_GRADES),
        idea=[app_commands.Choice(name=idea_name(each), value=each.value) for each in Idea],
    )
    async def puzzle(
        self,
        interaction: Interaction,
        game: str | None = None,
        difficulty: str | None = None,
        run: bool | None = None,
        code: app_commands.Range[str, 1, 80] | None = None,
        missed: bool | None = None,
        idea: str | None = None,
        recent: bool | None = None,
    ) -> None:
        """Solve a short ending with every card in sight: today's, or one for practice."""
        reply = Reply.of(interaction)
        if run and (difficulty or code):
            raise Refusal(_("A run chooses its own puzzles, so leave out the difficulty and code"))
        if (missed or recent) and (game or difficulty or run or code or idea or missed == recent):
            raise Refusal(_("Give missed or recent by itself, with no other option"))
        if idea and (run or code):
            raise Refusal(_("An idea is for practice, so leave out the run and code"))
        if recent:
            await self.show_page(reply, RecentPuzzles())
        elif missed:
            await self._post(reply, 0, partial(self.services.puzzles.missed, reply.visitor))
        elif run:
            await self.begin(reply, Run(game=game or ""))
        elif code:
            by_code = partial(self.services.puzzles.by_code, reply.visitor)
            asked = partial(Request, game, difficulty, deal=code)
            await self._post(reply, 0, lambda private: by_code(asked(private=private)))
        elif idea or run is False:
            await self.practise(reply, idea or "", game or "", difficulty or "")
        else:
            await self.next_puzzle(reply, game or "", difficulty or "")

    @component("puzzle")
    async def next_puzzle(
        self, reply: Reply, game: str = "", difficulty: str = "", private: int = 0
    ) -> None:
        puzzles, visitor = self.services.puzzles, reply.visitor
        if await puzzles.daily_comes_first(visitor.id, game, difficulty):
            private = True
        await self._post(reply, private, partial(puzzles.next, visitor, game, difficulty))

    @component("practise")
    async def practise(
        self, reply: Reply, practising: str, game: str = "", difficulty: str = "", private: int = 0
    ) -> None:
        start = partial(self.services.puzzles.practise, reply.visitor, game, difficulty)
        await self._post(reply, private, partial(start, practising=practising))

    @component("run-on")
    async def next_in_run(self, reply: Reply, solved: Game) -> None:
        puzzles = self.services.puzzles
        await self._post(
            reply, solved.row.private, lambda _private: puzzles.next_in_run(reply.visitor, solved)
        )

    async def _post(
        self, reply: Reply, private: int, start: Callable[[bool], Awaitable[Game]]
    ) -> None:
        game = await self.post_new(reply, bool(private) or None, start)
        if game.challenge and self.services.context.now() >= game.challenge.closes_at:
            await reply.send(grace_screen(game.challenge, PUZZLE))
