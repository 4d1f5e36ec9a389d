"""The dailies, their tables and their archive."""

from discord import app_commands

from bot.chat.answering.reply import Reply
from bot.chat.answering.router import component
from bot.chat.drawing import drawn
from bot.chat.feature import Feature, Interaction
from bot.chat.markup import lines, moment
from bot.chat.options.choices import DAILIES
from bot.chat.screens.daily import archive_screen, grace_screen, past_daily_screen
from bot.chat.screens.resume import resume_screen
from bot.language import _, speaking
from bot.present.share import shared_result
from bot.services.playing.game import Game
from bot.storage.challenges import Challenge


class Dailies(Feature):
    @app_commands.command()
    @app_commands.describe(game="Whichever you have yet to finish, unless you choose")
    @app_commands.choices(game=DAILIES)
    async def daily(self, interaction: Interaction, game: str | None = None) -> None:
        """Play today's ranked deals and puzzle: one try each, the same for everyone."""
        await self.enter(Reply.of(interaction), game or "")

    @component("daily")
    async def enter(self, reply: Reply, game: str = "") -> None:
        attempt, daily = await self._attempt(reply, game, new_day=False)
        if self.services.context.now() >= daily.closes_at:
            await self.boards.post(reply, attempt)
            await reply.send(grace_screen(daily, game))
            return
        pressed = reply.interaction.message
        from_earlier_day = pressed and pressed.created_at.timestamp() < daily.opens_at
        note = _("That message is from an earlier day. This is today's daily.")
        await self._post(reply, attempt, daily, note if from_earlier_day else "")
        await self._offer_yesterdays(reply, daily)

    @component("new-day")
    async def enter_new_day(self, reply: Reply, game: str) -> None:
        await self._post(reply, *await self._attempt(reply, game, new_day=True))

    @component("share")
    async def share(self, reply: Reply, game: Game) -> None:
        visitor, channel_id = reply.visitor, reply.interaction.channel_id or 0
        async with self.services.dailies.sharing(visitor, game, channel_id) as payoff:
            with speaking(await reply.server_language()):
                screen = shared_result(game, visitor.name, payoff.streak, visitor.username)
                await reply.send(drawn(screen), private=False)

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
        await reply.edit(past_daily_screen(past, page, bool(reply.visitor.guild_id)))

    async def _attempt(self, reply: Reply, game: str, new_day: bool) -> tuple[Game, Challenge]:
        dailies = self.services.dailies
        attempt = await self.dealt(reply, lambda: dailies.enter(reply.visitor, game, new_day))
        assert attempt.challenge is not None
        return attempt, attempt.challenge

    async def _post(self, reply: Reply, attempt: Game, daily: Challenge, note: str = "") -> None:
        used = _("You have had your try. New deals come {when}.", when=moment(daily.closes_at))
        await self.boards.post(reply, attempt, lines(note, used if attempt.is_over else None))

    async def _offer_yesterdays(self, reply: Reply, today: Challenge) -> None:
        """A player who asked for another game is reminded of the one that is running out."""
        earlier = [
            (each, each.challenge.ends_at)
            for each in await self.services.games.unfinished(reply.visitor.id)
            if each.challenge and each.challenge.day not in (None, today.day)
        ]
        if earlier:
            text = _(
                "Yesterday's daily can be finished until {time}.", time=f"<t:{earlier[0][1]}:t>"
            )
            await reply.send(resume_screen(text, [game for game, _ends_at in earlier], []))
