"""Starting a casual game."""

from functools import partial

from discord import app_commands

from bot.chat.choices import BUILDS, DIFFICULTIES, GAMES, HOUSE_RULE_HELP, SPACES
from bot.chat.feature import Feature, Interaction
from bot.chat.reply import Reply
from bot.chat.router import component
from bot.engine.rules import rules_from_key
from bot.services.games import Request

LONGEST_SEED, LONGEST_DEAL = 200, 1000


class Starting(Feature):
    @app_commands.command()
    @app_commands.describe(
        game="Alternations unless you choose another",
        difficulty="Easy, medium and hard can be won; shuffled almost never",
        **HOUSE_RULE_HELP,
        seed="Any text: the same text always gives the same plain shuffle",
        deal="A friend's deal code, or 104 typed cards",
        private="Show the board only to you",
    )
    @app_commands.choices(game=GAMES, difficulty=DIFFICULTIES, build=BUILDS, spaces=SPACES)
    async def play(
        self,
        interaction: Interaction,
        game: str | None = None,
        difficulty: str | None = None,
        build: str | None = None,
        spaces: str | None = None,
        seed: app_commands.Range[str, 1, LONGEST_SEED] | None = None,
        deal: app_commands.Range[str, 1, LONGEST_DEAL] | None = None,
        private: bool = False,
    ) -> None:
        """Start a game of solitaire."""
        request = Request(game, difficulty, build, spaces, seed, deal, private)
        await self._start(Reply.of(interaction), request)

    @component("new")
    async def play_again(
        self, reply: Reply, rules_key: str = "", difficulty: str = "", private: int = 0
    ) -> None:
        request = Request()
        if rules_key:
            rules = rules_from_key(rules_key)
            request = Request(
                rules.game, difficulty, rules.build, rules.spaces, private=bool(private)
            )
        await self._start(reply, request)

    @component("deal")
    async def play_this_deal(self, reply: Reply, code: str) -> None:
        pressed = reply.interaction.message
        await self._start(
            reply, Request(deal=code, private=bool(pressed and pressed.flags.ephemeral))
        )

    async def _start(self, reply: Reply, request: Request) -> None:
        game = await self.dealt(
            reply,
            lambda: self.services.games.start(reply.visitor, request),
            announce=partial(reply.stand_by, private=request.private),
        )
        await self.boards.post(reply, game)
