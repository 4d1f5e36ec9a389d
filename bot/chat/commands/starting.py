"""Starting a lesson or a casual deal."""

from functools import partial

from discord import app_commands

from bot.chat.answering.reply import Reply
from bot.chat.answering.router import component
from bot.chat.feature import Feature, Interaction
from bot.chat.options.choices import BUILDS, DIFFICULTIES, GAMES, HOUSE_RULE_HELP, SPACES
from bot.engine.rules import rules_from_key
from bot.present.lessons import Lessons
from bot.present.starts import Learn
from bot.services.playing.course import LESSONS
from bot.services.playing.games import Request

LONGEST_SEED, LONGEST_DEAL = 200, 1000


class Starting(Feature):
    @app_commands.command()
    @app_commands.describe(lesson="The first that you have not done, unless you choose another")
    @app_commands.choices(
        lesson=[app_commands.Choice(name=each.title, value=name) for name, each in LESSONS.items()]
    )
    async def learn(self, interaction: Interaction, lesson: str = "") -> None:
        """Learn to play, in lessons of a few moves each."""
        reply = Reply.of(interaction)
        if not lesson and await self.services.lessons.done(reply.visitor.id) >= set(LESSONS):
            await self.show_page(reply, Lessons())
        else:
            await self.begin(reply, Learn(lesson=lesson))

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
        private: bool | None = None,
    ) -> None:
        """Start a game of solitaire."""
        request = Request(game, difficulty, build, spaces, seed, deal)
        await self._start(Reply.of(interaction), request, private)

    @component("new")
    async def play_again(
        self, reply: Reply, rules_key: str = "", difficulty: str = "", private: int = 0
    ) -> None:
        request = Request()
        if rules_key:
            rules = rules_from_key(rules_key)
            request = Request(rules.game, difficulty or None, rules.build, rules.spaces)
        await self._start(reply, request, bool(private) or None)

    @component("deal")
    async def play_this_deal(self, reply: Reply, code: str) -> None:
        pressed = reply.interaction.message
        private = bool(pressed and pressed.flags.ephemeral)
        await self._start(reply, Request(deal=code), private or None)

    async def _start(self, reply: Reply, request: Request, wish: bool | None) -> None:
        start = partial(self.services.games.start, reply.visitor, by_button=reply.on_message)
        await self.post_new(reply, wish, lambda private: start(request._replace(private=private)))
