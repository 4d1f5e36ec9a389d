"""Reopening, resigning and exporting games."""

from discord import app_commands

from bot.chat.cards.board import resign_screen
from bot.chat.feature import (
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
from bot.services.game import Game
from bot.services.play import check_playing

LONGEST_INLINE_RECORD = 1700


class Games(Feature):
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
        elif len(record) < LONGEST_INLINE_RECORD:
            await reply.send(Screen(f"{text} I may not attach files here.\n```\n{record}```"))
        else:
            check_may_attach(reply)
