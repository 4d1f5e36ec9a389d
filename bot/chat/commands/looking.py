"""Ways to look at a position without changing it."""

from functools import partial

from discord import app_commands

from bot.chat.answering.reply import Reply
from bot.chat.answering.router import component
from bot.chat.feature import Feature, Interaction
from bot.chat.screen import Question
from bot.chat.screens.board import board_screen, waste_screen
from bot.chat.screens.controls import on
from bot.engine.cards import Card
from bot.language import _
from bot.services.playing.game import Game
from bot.services.playing.play import check_playing

LONGEST_NAME = 30


class Looking(Feature):
    @component("board")
    async def back_to_board(self, reply: Reply, game: Game) -> None:
        await self.boards.show(reply, game)

    @component("waste")
    async def look_through_waste(self, reply: Reply, game: Game) -> None:
        await self.boards.show_as(reply, game, waste_screen)

    @app_commands.command()
    @app_commands.describe(card="Like 9h, 10s or queen of clubs")
    async def find(self, interaction: Interaction, card: str) -> None:
        """See where both copies of a card are, among the cards you have seen."""
        await self.show_card(Reply.of(interaction), await self.current_game(interaction), card)

    @component("find")
    async def ask_which_card(self, reply: Reply, game: Game) -> None:
        example = _("9h, 10s or queen of clubs")
        title, label = _("Find a card"), _("Which card?")
        await reply.ask(Question(title, on(game, "found"), label, example, LONGEST_NAME))

    @component("found")
    async def show_card(self, reply: Reply, game: Game, name: str) -> None:
        check_playing(game)
        await self.boards.show_as(reply, game, partial(board_screen, found=Card.parse(name)))
