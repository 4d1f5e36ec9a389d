"""Moving cards, by button and by typing."""

from functools import partial

from discord import app_commands

from bot.chat.answering.reply import Reply
from bot.chat.answering.router import component
from bot.chat.feature import Feature, Interaction
from bot.chat.markup import lines, plain, sentence, spoken
from bot.chat.options.autocomplete import suggesting
from bot.chat.options.suggestions import suggested_moves
from bot.chat.screen import Question, Screen, main_button
from bot.chat.screens.board import board_screen, every_move_screen, question_screen
from bot.chat.screens.controls import on
from bot.engine.errors import Refusal
from bot.engine.moves import Move
from bot.language import _
from bot.present.text import clipped
from bot.services.errors import NotSure
from bot.services.playing.game import Game
from bot.services.playing.kinds import Action
from bot.services.playing.play import check_playing
from bot.services.playing.snapshot import snapshot_of

LONGEST_BOX = 4000
LONGEST_ECHO = 1600


class Moves(Feature):
    @app_commands.command()
    @app_commands.describe(moves="One or many: d draws, 35 is column 3 to 5, w5, 3f (home), 9h ts")
    async def move(self, interaction: Interaction, moves: str) -> None:
        """Play one or more typed moves."""
        reply, game = Reply.of(interaction), await self.current_game(interaction)
        if game.is_over and (race_id := await self.services.races.awaiting(reply.visitor.id)):
            game = await self.services.races.play(reply.visitor.id, race_id)
            note = _("That puzzle was over, so nothing was played. This is the race's next one.")
            await self.boards.post(reply, game, note)
            return
        check_playing(game)
        if played := await self._typed(reply, game.id, game.version, moves):
            await self.boards.show(reply, *played)

    @move.autocomplete("moves")
    @suggesting
    async def suggest_moves(self, interaction: Interaction, typed: str) -> list[tuple[str, str]]:
        player, game = await Reply.of(interaction).player(), await self.current_game(interaction)
        say = spoken if player.display == "text" else str
        shown = snapshot_of(game, player)
        found = [] if shown.is_over else suggested_moves(shown.view, shown.offered_moves, typed)
        return [(say(name), value) for name, value in found]

    @component("type")
    async def open_box(self, reply: Reply, game: Game) -> None:
        await reply.ask(self._box(game, "typed"))

    @component("retype")
    async def reopen_box(self, reply: Reply, game_id: int) -> None:
        """From the message that handed the text back, however the game has gone on since."""
        game = await self.services.games.own(reply.visitor.id, game_id)
        if game.is_over:
            await reply.send(_handed_back(game, Refusal(_("This game is over")), game.row.draft))
        else:
            await reply.ask(self._box(game, "retyped"))

    @component("typed")
    async def submit_box(self, reply: Reply, game_id: int, version: int, text: str) -> None:
        if played := await self._typed(reply, game_id, version, text, edited=True):
            await self.boards.show(reply, *played)

    @component("retyped")
    async def submit_reopened_box(
        self, reply: Reply, game_id: int, version: int, text: str
    ) -> None:
        if played := await self._typed(reply, game_id, version, text, edited=True):
            await self.boards.post(reply, *played)

    @component("move")
    async def press_move(self, reply: Reply, game: Game, code: str) -> None:
        await self.boards.show(reply, await self._moved(reply, game, code))

    @component("more")
    async def list_every_move(self, reply: Reply, game: Game) -> None:
        await self.boards.show_as(reply, game, every_move_screen)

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
        try:
            await self.boards.show(
                reply, await self.services.play.finish(await reply.player(), game)
            )
        except NotSure as refusal:
            game = await self.services.games.own(reply.visitor.id, game.id)
            await self.boards.show(reply, game, sentence(str(refusal)))

    @app_commands.command()
    async def undo(self, interaction: Interaction) -> None:
        """Take back your last move, with the automatic moves that followed it."""
        await self.press_undo(Reply.of(interaction), await self.current_game(interaction))

    @component("undo")
    async def press_undo(self, reply: Reply, game: Game) -> None:
        await self.boards.show(reply, await self.services.play.undo(await reply.player(), game))

    @app_commands.command()
    async def redo(self, interaction: Interaction) -> None:
        """Play again what you last took back."""
        await self.press_redo(Reply.of(interaction), await self.current_game(interaction))

    @component("redo")
    async def press_redo(self, reply: Reply, game: Game) -> None:
        """The button stays where it is, so that it can be pressed again."""
        game = await self.services.play.redo(await reply.player(), game)
        stays = reply.on_message and not game.is_over
        await (self.list_every_move if stays else self.boards.show)(reply, game)

    @app_commands.command()
    async def restart(self, interaction: Interaction) -> None:
        """Start your casual game again from its first position."""
        reply, game = Reply.of(interaction), await self.current_game(interaction)
        if not game.obstacle(Action.RETRY):
            await self.boards.post(reply, await self.services.games.retry(reply.visitor, game, ()))
        else:
            await self.press_restart(reply, game)

    @component("restart")
    async def press_restart(self, reply: Reply, game: Game) -> None:
        if obstacle := game.obstacle(Action.RESTART):
            raise Refusal(obstacle)
        await self.boards.show_as(reply, game, partial(question_screen, Action.RESTART))

    @component("restarted")
    async def confirm_restart(self, reply: Reply, game: Game) -> None:
        game = await self.services.play.restart(await reply.player(), game)
        note = _("Back at the start. Redo, under More…, plays all the moves again.")
        await self.boards.show(reply, game, note)

    @app_commands.command()
    async def hint(self, interaction: Interaction) -> None:
        """Get a suggestion that uses only the cards you can see. Marks the game as assisted."""
        await self.press_hint(Reply.of(interaction), await self.current_game(interaction))

    @component("hint")
    async def press_hint(self, reply: Reply, game: Game) -> None:
        if game.rating_at_stake and not game.obstacle(Action.HINT):
            await self.boards.show_as(reply, game, partial(question_screen, Action.HINT))
        else:
            await self.give_hint(reply, game)

    @component("hinted")
    async def give_hint(self, reply: Reply, game: Game) -> None:
        game, hint = await self.services.coach.hint(game, reply.visitor.id)
        await self.boards.show_as(reply, game, partial(board_screen, hint=hint))

    @component("follow")
    async def follow_hint(self, reply: Reply, game: Game, code: str) -> None:
        """Hints keep coming while they are followed, except in a puzzle, which is for thinking."""
        await self._hint_again(reply, await self._moved(reply, game, code))

    @component("follow-draws")
    async def follow_hint_to_draw(self, reply: Reply, game: Game) -> None:
        game = await self.services.play.draw_until_playable(await reply.player(), game)
        await self._hint_again(reply, game)

    async def _hint_again(self, reply: Reply, game: Game) -> None:
        goes_on = not (game.is_over or game.open_table)
        await (self.press_hint if goes_on else self.boards.show)(reply, game)

    async def _moved(self, reply: Reply, game: Game, code: str) -> Game:
        return await self.services.play.move(await reply.player(), game, Move.from_code(code))

    def _box(self, game: Game, name: str) -> Question:
        example = _("d draws, 35 is column 3 to 5, w5, 3f goes home, 9h ts")
        longest = min(self.services.context.limits.typed_characters, LONGEST_BOX)
        box = Question(_("Type moves"), on(game, name), _("One or many"), example, longest)
        return box._replace(long=True, value=game.row.draft)

    async def _typed(
        self, reply: Reply, game_id: int, version: int, text: str, edited: bool = False
    ) -> tuple[Game, str] | None:
        """The game afterwards, and a note for its board if some of the text was not played.

        Discord does not keep what was typed, so text that plays nothing is handed back.
        """
        play, player = self.services.play, await reply.player()
        try:
            before = await self.services.games.own(player.id, game_id, version)
            game, stopped = await play.typed(player, before, text, edited)
        except Refusal as refusal:
            game = await play.keep_draft(player, game_id, text)
            await reply.send(_handed_back(game, refusal, text))
            return None
        if stopped or game.row.draft not in before.row.draft:
            return game, sentence(stopped or _("The moves typed after it were not played"))
        return game, ""


def _handed_back(game: Game, refusal: Refusal, text: str) -> Screen:
    """Why nothing was played, the text itself, and a button that opens the box with it."""
    echo = plain(clipped(" ".join(text.split()), LONGEST_ECHO))
    rows = [] if game.is_over else [[main_button(_("Edit my moves"), on(game, "retype"))]]
    return Screen(lines(sentence(str(refusal)), _("You typed: {text}", text=echo)), rows)
