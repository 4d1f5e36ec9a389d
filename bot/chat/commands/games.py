"""Reopening, resigning and exporting games."""

from functools import partial

from discord import app_commands

from bot.chat.access import check_may_attach
from bot.chat.answering.reply import Reply
from bot.chat.answering.router import component
from bot.chat.feature import Feature, Interaction
from bot.chat.markup import lines
from bot.chat.options.autocomplete import matching, picked, suggesting
from bot.chat.screen import Download, Screen, action
from bot.chat.screens.board import question_screen
from bot.chat.screens.duel import bold_name
from bot.chat.screens.rating_cost import cost_screen, rating_cost
from bot.chat.screens.resume import game_label, progress, resume_screen
from bot.engine.errors import Refusal
from bot.language import _, ngettext
from bot.services.playing.game import Game
from bot.services.playing.games import check_may_export
from bot.services.playing.kinds import Action
from bot.services.playing.play import check_playing
from bot.storage.challenges import Challenge

LONGEST_INLINE_RECORD = 1700


class Games(Feature):
    @app_commands.command()
    @app_commands.describe(game="Another of your unfinished games")
    async def board(self, interaction: Interaction, game: str | None = None) -> None:
        """Bring your game back to the bottom of the chat."""
        reply = Reply.of(interaction)
        unfinished = await self.services.games.unfinished(reply.visitor.id)
        if game is None:
            await self._resume(reply, unfinished)
            return
        wanted = picked(await self._named(reply.visitor.id, unfinished), game)
        found = [each for each in unfinished if str(each.id) == wanted]
        if not found:
            raise Refusal(_("That is not one of your unfinished games; pick one from the list"))
        await self._post(reply, found[0])

    @board.autocomplete("game")
    @suggesting
    async def suggest_games(self, interaction: Interaction, typed: str) -> list[tuple[str, str]]:
        unfinished = await self.services.games.unfinished(interaction.user.id)
        return matching(await self._named(interaction.user.id, unfinished), typed)

    @component("open")
    async def open_game(self, reply: Reply, game_id: int) -> None:
        await self._post(reply, await self.services.games.own(reply.visitor.id, game_id))

    @app_commands.command()
    async def resign(self, interaction: Interaction) -> None:
        """Give up your game. You are asked to confirm."""
        await self.ask_to_resign(Reply.of(interaction), await self.current_game(interaction))

    @component("resign")
    async def ask_to_resign(self, reply: Reply, game: Game) -> None:
        check_playing(game)
        if obstacle := game.obstacle(Action.RESIGN):
            raise Refusal(obstacle)
        await self.boards.show_as(reply, game, partial(question_screen, Action.RESIGN))

    @component("resigned")
    async def confirm_resignation(self, reply: Reply, game: Game) -> None:
        await self.boards.show(reply, await self.services.play.resign(await reply.player(), game))

    @app_commands.command()
    async def export(self, interaction: Interaction) -> None:
        """Get your game as a text record. This marks an unfinished game as assisted."""
        reply, game = Reply.of(interaction), await self.current_game(interaction)
        check_may_export(game)
        if game.rating_at_stake:
            agreed = action("exported", game.id)
            await reply.send(cost_screen(_("Export it?"), _("Yes, export it"), agreed))
        else:
            await self.send_record(reply, game.id)

    @component("exported")
    async def send_record(self, reply: Reply, game_id: int) -> None:
        games, player_id = self.services.games, reply.visitor.id
        game = await games.own(player_id, game_id)
        record, text = await games.export(game, player_id), _about_record(game)
        if game.rating_at_stake:
            text = lines(text, rating_cost(await games.own(player_id, game_id)))
        if reply.may_attach:
            await reply.send(
                Screen(text, download=Download(f"{game.view.rules.game}.txt", record.encode()))
            )
        elif len(record) < LONGEST_INLINE_RECORD:
            reason = _("I may not attach files here.")
            await reply.send(Screen(f"{text} {reason}\n```\n{record}```"))
        else:
            check_may_attach(reply)

    async def _resume(self, reply: Reply, unfinished: list[Game]) -> None:
        """Show the current game, and the way to any other game or duel that is waiting."""
        player_id = reply.visitor.id
        duels = await self.services.duels.waiting_for(player_id)
        rivals = await self.services.duels.rivals(player_id, [*duels, *_challenges_of(unfinished)])
        waiting = ngettext("You have {n} duel waiting.", "You have {n} duels waiting.", len(duels))
        if duels and not (await reply.player()).current_game:
            await reply.send(resume_screen(waiting, [], duels, player_id, rivals))
            return
        current = await self.services.games.current(player_id)
        others = [each for each in unfinished if each.id != current.id]
        if current.is_over and (others or duels):
            await self._post(reply, current)
            text = _("That game is over, but these are not.")
            await reply.send(resume_screen(text, others, duels, player_id, rivals))
            return
        if duels:
            await reply.send(resume_screen(waiting, [], duels, player_id, rivals))
        note = ngettext(
            "{n} other game is unfinished: `/board game:` lists it.",
            "{n} other games are unfinished: `/board game:` lists them.",
            len(others),
        )
        await self._post(reply, current, f"-# {note}" if others else "")

    async def _post(self, reply: Reply, game: Game, note: str = "") -> None:
        rivals = await self.services.duels.rivals(reply.visitor.id, _challenges_of([game]))
        against = [_("Your rival is {name}.", name=bold_name(name)) for name in rivals.values()]
        await self.boards.post(reply, game, lines(*(f"-# {each}" for each in against), note))

    async def _named(self, player_id: int, games: list[Game]) -> list[tuple[str, str]]:
        rivals = await self.services.duels.rivals(player_id, _challenges_of(games))
        return [(f"{game_label(each, rivals)} · {progress(each)}", str(each.id)) for each in games]


def _about_record(game: Game) -> str:
    if game.is_over:
        return _("Your game as a record.")
    if game.open_table:
        return _(
            "Your game as a record. A solver can read it, so this puzzle now counts as assisted."
        )
    return _(
        "Your game as a record. It shows the hidden cards, so this game now counts as assisted."
    )


def _challenges_of(games: list[Game]) -> list[Challenge]:
    return [each.challenge for each in games if each.challenge]
