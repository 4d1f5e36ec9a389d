"""Reopening, resigning and exporting games."""

from discord import app_commands

from bot.chat.access import check_may_attach
from bot.chat.autocomplete import matching, picked, suggesting
from bot.chat.feature import Feature, Interaction
from bot.chat.reply import Reply
from bot.chat.router import component
from bot.chat.screen import Download, Screen
from bot.chat.screens.board import resign_screen
from bot.chat.screens.resume import progress, resume_screen
from bot.engine.errors import Refusal
from bot.engine.wording import counted
from bot.services.game import Game
from bot.services.play import check_playing

LONGEST_INLINE_RECORD = 1700


class Games(Feature):
    @app_commands.command()
    @app_commands.describe(game="Another of your unfinished games")
    async def board(self, interaction: Interaction, game: str | None = None) -> None:
        """Bring your game back to the bottom of the chat."""
        reply, games = Reply.of(interaction), self.services.games
        unfinished = await games.unfinished(reply.visitor.id)
        if game is not None:
            wanted = picked(_named(unfinished), game)
            found = [each for each in unfinished if str(each.id) == wanted]
            if not found:
                raise Refusal("That is not one of your unfinished games; pick one from the list")
            await self.boards.post(reply, found[0])
            return
        duels = await self.services.duels.waiting_for(reply.visitor.id)
        if duels and not (await reply.player()).current_game:
            await reply.send(resume_screen("You have a duel waiting.", [], duels))
            return
        current = await games.current(reply.visitor.id)
        others = [each for each in unfinished if each.id != current.id]
        if current.is_over and (others or duels):
            await self.boards.post(reply, current)
            await reply.send(resume_screen("That game is over, but these are not.", others, duels))
            return
        if duels:
            await reply.send(resume_screen("You also have a duel waiting.", [], duels))
        note = f"-# You have {counted(len(others), 'other game')} going: `/board game:` lists them."
        await self.boards.post(reply, current, note if others else "")

    @board.autocomplete("game")
    @suggesting
    async def suggest_games(self, interaction: Interaction, typed: str) -> list[tuple[str, str]]:
        return matching(_named(await self.services.games.unfinished(interaction.user.id)), typed)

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


def _named(games: list[Game]) -> list[tuple[str, str]]:
    return [(f"{each.title} · {progress(each)}", str(each.id)) for each in games]
