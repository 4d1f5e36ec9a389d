"""Starting, reopening, resigning and exporting games."""

from discord import app_commands

from bot.chat.cards.board import resign_screen
from bot.chat.feature import (
    BUILDS,
    DIFFICULTIES,
    GAMES,
    SPACES,
    Feature,
    Interaction,
    check_may_attach,
    matching,
    suggesting,
)
from bot.chat.markup import counted
from bot.chat.reply import Reply
from bot.chat.router import component
from bot.chat.screen import Download, Screen
from bot.engine.errors import Refusal
from bot.engine.rules import rules_from_key
from bot.services.game import Game
from bot.services.games import Request
from bot.services.play import check_playing

LONGEST_SEED, LONGEST_DEAL = 200, 1000


class Games(Feature):
    @app_commands.command()
    @app_commands.describe(
        game="Alternations unless you choose another",
        difficulty="Easy, medium and hard can be won; shuffled almost never",
        build="House rule for Alternations: what goes on what",
        spaces="House rule for Alternations: what fills an empty column",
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

    @app_commands.command()
    @app_commands.describe(game="Another of your unfinished games")
    async def board(self, interaction: Interaction, game: str | None = None) -> None:
        """Bring your game back to the bottom of the chat."""
        reply = Reply.of(interaction)
        unfinished = await self.services.games.unfinished(reply.visitor.id)
        if game is None:
            chosen = await self.services.games.current(reply.visitor.id)
        elif not (found := [each for each in unfinished if str(each.id) == game]):
            raise Refusal("That is not one of your unfinished games; pick one from the list")
        else:
            chosen = found[0]
        others = sum(each.id != chosen.id for each in unfinished)
        note = f"-# You have {counted(others, 'other game')} going: `/board game:` lists them."
        await self.boards.post(reply, chosen, note if others else "")

    @board.autocomplete("game")
    @suggesting
    async def suggest_games(self, interaction: Interaction, typed: str) -> list[tuple[str, str]]:
        games = await self.services.games.unfinished(interaction.user.id)
        named = [
            (f"{each.title} · {each.view.home} home, {each.row.moves} moves", str(each.id))
            for each in games
        ]
        return matching(named, typed)

    @component("open")
    async def open_game(self, reply: Reply, game_id: int) -> None:
        await self.boards.post(reply, await self.services.games.own(reply.visitor.id, game_id))

    @app_commands.command()
    async def resign(self, interaction: Interaction) -> None:
        """Give up your game. You are asked to confirm."""
        await self.ask_to_resign(Reply.of(interaction), await self.current_game(interaction))

    @component("resign")
    async def ask_to_resign(self, reply: Reply, game: Game) -> None:
        check_playing(game)
        await self.boards.show_as(reply, game, resign_screen(game, await reply.player()))

    @component("resigned")
    async def confirm_resignation(self, reply: Reply, game: Game) -> None:
        await self.boards.show(reply, await self.services.play.resign(await reply.player(), game))

    @app_commands.command()
    async def export(self, interaction: Interaction) -> None:
        """Get your game as a text record. This marks an unfinished game as assisted."""
        reply, game = Reply.of(interaction), await self.current_game(interaction)
        record = await self.services.games.export(game)
        text = "Your game as a record."
        if not game.is_over:
            text += " It shows the hidden cards, so this game now counts as assisted."
        if reply.may_attach:
            await reply.send(
                Screen(text, download=Download(f"{game.view.rules.game}.txt", record.encode()))
            )
        elif len(record) < 1700:
            await reply.send(Screen(f"{text} I may not attach files here.\n```\n{record}```"))
        else:
            check_may_attach(reply)

    async def _start(self, reply: Reply, request: Request) -> None:
        game = await self.dealt(
            reply,
            lambda: self.services.games.start(reply.visitor, request),
            private=request.private,
        )
        await self.boards.post(reply, game)
