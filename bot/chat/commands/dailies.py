"""The daily challenge and its archive."""

from datetime import date

from discord import app_commands

from bot.chat.choices import DAILIES
from bot.chat.feature import Feature, Interaction
from bot.chat.markup import moment
from bot.chat.reply import Reply
from bot.chat.router import component
from bot.chat.screens.daily import archive_screen, day_screen, past_daily_screen, shared_result
from bot.chat.screens.resume import resume_screen
from bot.engine.errors import Refusal
from bot.services.dailies import GRACE_SECONDS
from bot.services.game import Game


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
        today = attempt.challenge
        assert today is not None
        note = f"You have had your try. New deals come {moment(today.closes_at)}."
        await self.boards.post(reply, attempt, note if attempt.is_over else "")
        earlier = [
            each
            for each in await self.services.games.unfinished(reply.visitor.id)
            if each.challenge and each.challenge.day not in (None, today.day)
        ]
        if earlier:
            text = (
                f"Yesterday's daily can be finished until <t:{today.opens_at + GRACE_SECONDS}:t>."
            )
            await reply.send(resume_screen(text, earlier, []))

    @component("day")
    async def show_day(self, reply: Reply, day: str) -> None:
        guild_id = reply.visitor.guild_id
        if not guild_id:
            raise Refusal("A day's table is a server's own. Here, /leaderboard has the global one")
        tables = await self.services.dailies.tables(guild_id, date.fromisoformat(day))
        await reply.send(day_screen(tables, reply.visitor.id))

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
