"""Moving cards, by button and by typing."""

from discord import app_commands

from bot.chat.autocomplete import picked, suggesting
from bot.chat.feature import Feature, Interaction
from bot.chat.markup import clipped, lines, plain, sentence, spoken
from bot.chat.reply import Reply
from bot.chat.router import component
from bot.chat.screen import Question, Screen
from bot.chat.screens.board import board_screen, every_move_screen
from bot.chat.screens.controls import offered_moves, on
from bot.chat.suggestions import suggested_moves
from bot.engine.errors import Unreadable
from bot.engine.moves import Move
from bot.services.game import Game

LONGEST_BOX = 4000


class Moves(Feature):
    @app_commands.command()
    @app_commands.describe(moves="One or many: d draws, 35 is column 3 to 5, w5, 3f (home), 9h ts")
    async def move(self, interaction: Interaction, moves: str) -> None:
        """Play one or more typed moves."""
        reply, game = Reply.of(interaction), await self.current_game(interaction)
        # Listing the suggestions takes a search, and only their names hold a colon.
        if ":" in moves:
            moves = picked(await _suggested(reply, game, ""), moves)
        await self._play_typed(reply, game, moves)

    @move.autocomplete("moves")
    @suggesting
    async def suggest_moves(self, interaction: Interaction, typed: str) -> list[tuple[str, str]]:
        return await _suggested(Reply.of(interaction), await self.current_game(interaction), typed)

    @component("type")
    async def open_box(self, reply: Reply, game: Game) -> None:
        example = "d draws, 35 is column 3 to 5, w5, 3f goes home, 9h ts"
        longest = min(self.services.context.limits.typed_characters, LONGEST_BOX)
        await reply.ask(
            Question("Type moves", on(game, "typed"), "One or many", example, longest, True)
        )

    @component("typed")
    async def play_box(self, reply: Reply, game: Game, text: str) -> None:
        try:
            await self._play_typed(reply, game, text)
        except Unreadable as error:
            # Discord has closed the box, so the text is handed back to be mended.
            kept = f"Nothing was played. You typed: {plain(clipped(' '.join(text.split()), 800))}"
            await reply.send(Screen(lines(sentence(str(error)), kept)))

    @component("move")
    async def press_move(self, reply: Reply, game: Game, code: str) -> None:
        await self.boards.show(reply, await self._moved(reply, game, code))

    @component("more")
    async def list_every_move(self, reply: Reply, game: Game) -> None:
        await self.boards.show_as(reply, game, every_move_screen(game, await reply.player()))

    @component("pick")
    async def pick_move(self, reply: Reply, game: Game, menu: int, code: str) -> None:
        await self.press_move(reply, game, code)

    @component("draws")
    async def keep_drawing(self, reply: Reply, game: Game) -> None:
        game = await self.services.play.draw_until_playable(await reply.player(), game)
        await self.boards.show(reply, game)

    @component("home")
    async def send_all_home(self, reply: Reply, game: Game) -> None:
        game = await self.services.play.send_all_home(await reply.player(), game)
        await self.boards.show(reply, game)

    @component("finish")
    async def finish(self, reply: Reply, game: Game) -> None:
        await self.boards.show(reply, await self.services.play.finish(await reply.player(), game))

    @app_commands.command()
    async def undo(self, interaction: Interaction) -> None:
        """Take back your last move, with the automatic moves that followed it."""
        await self.press_undo(Reply.of(interaction), await self.current_game(interaction))

    @component("undo")
    async def press_undo(self, reply: Reply, game: Game) -> None:
        await self.boards.show(reply, await self.services.play.undo(await reply.player(), game))

    @app_commands.command()
    async def hint(self, interaction: Interaction) -> None:
        """Get a suggestion that uses only the cards you can see. Marks the game as assisted."""
        await self.press_hint(Reply.of(interaction), await self.current_game(interaction))

    @component("hint")
    async def press_hint(self, reply: Reply, game: Game) -> None:
        game, hint = await self.services.coach.hint(game)
        await self.boards.show_as(reply, game, board_screen(game, await reply.player(), hint=hint))

    @component("follow")
    async def follow_hint(self, reply: Reply, game: Game, code: str) -> None:
        """Hints keep coming while they are followed, which halves the presses."""
        game = await self._moved(reply, game, code)
        await (self.boards.show if game.is_over else self.press_hint)(reply, game)

    async def _moved(self, reply: Reply, game: Game, code: str) -> Game:
        return await self.services.play.move(await reply.player(), game, Move.from_code(code))

    async def _play_typed(self, reply: Reply, game: Game, text: str) -> None:
        game, stopped = await self.services.play.typed(await reply.player(), game, text)
        await self.boards.show(reply, game, note=sentence(stopped) if stopped else "")


async def _suggested(reply: Reply, game: Game, typed: str) -> list[tuple[str, str]]:
    say = spoken if (await reply.player()).display == "text" else str
    found = [] if game.is_over else suggested_moves(game.view, offered_moves(game), typed)
    return [(say(name), value) for name, value in found]
