"""`/race`, and the buttons of a race."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from discord import app_commands

from bot.analysis.difficulty import GRADES
from bot.analysis.puzzles.builder import PUZZLE_GAMES
from bot.chat.access import answers_are_public, manages_server
from bot.chat.answering.removal import OUT_OF_REACH, Showing, reachable_channel
from bot.chat.answering.reply import Reply
from bot.chat.answering.router import component
from bot.chat.feature import Feature, Interaction
from bot.chat.options.choices import GAMES, choices
from bot.chat.posts.tags import digest_of
from bot.chat.screen import Screen
from bot.chat.screens.race import own_race_table, race_card, waiting_text
from bot.engine.errors import Refusal
from bot.language import _, speaking
from bot.services.challenges.race import Phase, Race
from bot.services.challenges.races import MOST_MINUTES, MOST_PUZZLES, USUAL_PUZZLES, Terms, Venue


class Races(Feature):
    @app_commands.command()
    @app_commands.describe(
        puzzles="3 unless you choose another number",
        minutes="The time limit; 12 unless you choose less",
        game="Alternations unless you choose another",
        difficulty="Easy at first and then harder, unless you choose one",
    )
    @app_commands.choices(
        game=[each for each in GAMES if each.value in PUZZLE_GAMES], difficulty=choices(GRADES)
    )
    async def race(
        self,
        interaction: Interaction,
        puzzles: app_commands.Range[int, 1, MOST_PUZZLES] = USUAL_PUZZLES,
        minutes: app_commands.Range[int, 1, MOST_MINUTES] = MOST_MINUTES,
        game: str = PUZZLE_GAMES[0],
        difficulty: str = "",
    ) -> None:
        """Race the channel, or the clock, through a few puzzles."""
        reply, terms = Reply.of(interaction), Terms(puzzles, minutes, game, difficulty)
        venue, manages = await _venue(reply), manages_server(interaction)
        await self._open(
            reply, await self.services.races.create(reply.visitor, venue, terms, manages)
        )

    @component("race-join")
    async def join(self, reply: Reply, race_id: int) -> None:
        async with self._on_card(reply, race_id):
            await self._join(reply, race_id)

    @component("race-leave")
    async def leave(self, reply: Reply, race_id: int) -> None:
        async with self._on_card(reply, race_id) as race:
            await self.services.races.leave(reply.visitor.id, race_id)
            await reply.send(Screen(_("You have left the race.")))
            await self.bot.races.of(race).seat(reply, None)

    @component("race-go")
    async def start(self, reply: Reply, race_id: int) -> None:
        async with self._on_card(reply, race_id, renew=True):
            await self._show_own(reply, await self.services.races.start(reply.visitor.id, race_id))

    @component("race-on")
    async def next_puzzle(self, reply: Reply, race_id: int) -> None:
        game = await self.services.races.play(reply.visitor.id, race_id)
        if not game.version:
            # It may have just become the current game. If so, that need not be written again.
            reply.use_settings(await self.services.players.get(reply.visitor.id))
        await self.boards.show(reply, game)
        if not self.bot.races.keeps_current(race_id):
            await self._replace_stranded_card(reply, await self.services.races.get(race_id))

    @component("race-table")
    async def show_table(self, reply: Reply, race_id: int) -> None:
        race = await self.services.races.advance(race_id)
        if not await self._replace_stranded_card(reply, race):
            await reply.send(own_race_table(race))

    @component("race-again")
    async def rematch(self, reply: Reply, race_id: int) -> None:
        venue, manages = await _venue(reply), manages_server(reply.interaction)
        race, is_new = await self.services.races.rematch(reply.visitor, race_id, venue, manages)
        await (self._open(reply, race) if is_new else self._join(reply, race.id))

    async def _open(self, reply: Reply, race: Race) -> None:
        try:
            await self._send_card(reply, race)
        except Exception:
            # A lobby that nobody can see would only use up the channel's room for races.
            await self.services.races.leave(reply.visitor.id, race.id)
            raise

    async def _send_card(self, reply: Reply, race: Race) -> None:
        with speaking(race.row.language):
            screen = race_card(race)
            message_id = await reply.send(screen, private=False)
        digest = digest_of(screen)
        self.bot.races.of(race).card.use(reply, message_id, digest)
        await self.services.races.note_card(race.id, message_id, digest)

    async def _join(self, reply: Reply, race_id: int) -> None:
        channel_id = reply.interaction.channel_id or 0
        await self._show_own(
            reply, await self.services.races.join(reply.visitor, race_id, channel_id)
        )

    async def _show_own(self, reply: Reply, race: Race) -> None:
        """The player's board, or the message that will become it; for anyone else, the table."""
        player_id = reply.visitor.id
        if race.has_ended or not race.racer(player_id):
            await reply.send(own_race_table(race))
        elif race.phase is Phase.RUNNING:
            await self.boards.post(reply, await self.services.races.play(player_id, race.id))
        else:
            text = waiting_text(
                race, self.bot.registration.mention("web") if self.boards.web else ""
            )
            waiting = Showing.of(reply, await reply.stand_by(text))
            await self.bot.races.of(race).seat(reply, waiting)

    @asynccontextmanager
    async def _on_card(
        self, reply: Reply, race_id: int, renew: bool = False
    ) -> AsyncIterator[Race]:
        """A press on the card. Its token edits the card from then on, if a token is wanted.

        One is wanted after a restart where the bot is no member. With `renew` it always is, so
        that it lasts until the end of the race. A card that has been replaced is mended once.
        """
        race, pressed = await self.services.races.get(race_id), reply.interaction.message
        card = self.bot.races.of(race).card
        if pressed and card.has_left(pressed.id) and not card.is_stranded:
            with speaking(race.row.language):
                await reply.edit(race_card(race))
            renew = False
        if not (pressed and (renew or card.is_stranded)):
            yield race
            return
        await reply.messenger.defer()
        try:
            yield race
        finally:
            self.bot.races.of(race).card.use(reply, pressed.id)

    async def _replace_stranded_card(self, reply: Reply, race: Race) -> bool:
        """Post the card again if the old one can't be edited. False if there was no need."""
        here = reply.interaction.channel_id == race.challenge.channel_id
        if not (here and self.bot.races.of(race).card.claim_replacing()):
            return False
        await self._send_card(reply, race)
        return True


async def _venue(reply: Reply) -> Venue:
    if not answers_are_public(reply.interaction):
        raise Refusal(
            _(
                "Only you would see the race, because this server keeps my answers private. "
                "Use /race in a group chat, or ask an admin to add me to the server"
            )
        )
    in_reach = reachable_channel(reply) != OUT_OF_REACH
    return Venue(reply.interaction.channel_id or 0, await reply.server_language(), in_reach)
