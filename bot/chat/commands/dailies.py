"""The daily challenge and its archive."""

from discord import app_commands

from bot.chat.cards.daily import archive_screen, past_daily_screen, shared_result
from bot.chat.feature import DAILIES, Feature, Interaction
from bot.chat.markup import lines, moment, plain
from bot.chat.reply import Reply
from bot.chat.router import component
from bot.services.game import Game
from bot.storage.challenges import Kind


class Dailies(Feature):
    @app_commands.command()
    @app_commands.describe(game="Whichever you have yet to finish, unless you choose")
    @app_commands.choices(game=DAILIES)
    async def daily(self, interaction: Interaction, game: str | None = None) -> None:
        """Play today's ranked deal: one try, the same for everyone."""
        await self.enter(Reply.of(interaction), game or "")

    @component("daily")
    async def enter(self, reply: Reply, game: str = "") -> None:
        attempt = await self.dealt(reply, lambda: self.services.dailies.enter(reply.visitor, game))
        await self.boards.post(reply, attempt, await self._note(attempt))

    @component("share")
    async def share(self, reply: Reply, game: Game) -> None:
        streak = await self.services.dailies.streak(reply.visitor.id)
        await reply.send(shared_result(game, reply.visitor.name, streak), private=False)

    @app_commands.command()
    async def archive(self, interaction: Interaction) -> None:
        """Practise a past daily, or see its solution."""
        await self.turn_page(Reply.of(interaction), 0)

    @component("archive")
    async def turn_page(self, reply: Reply, page: int) -> None:
        dailies, older = await self.services.dailies.archive(reply.visitor.id, page)
        await reply.show(archive_screen(dailies, page, older))

    @component("past")
    async def open_past(self, reply: Reply, page: int, challenge_id: int) -> None:
        past = await self.services.dailies.past(reply.visitor.id, challenge_id)
        await reply.edit(past_daily_screen(past, page))

    async def _note(self, attempt: Game) -> str:
        today = attempt.challenge
        assert today is not None
        earlier = [
            f"Your {plain(game.title)} is still open until <t:{game.challenge.ends_at}:t>: "
            "`/board game:` brings it back."
            for game in await self.services.games.unfinished(attempt.row.player_id)
            if game.challenge
            and game.challenge.kind == Kind.DAILY
            and game.challenge.day != today.day
        ]
        if attempt.is_over:
            return f"You have had your try. New deals come {moment(today.closes_at)}."
        return lines(*earlier)
