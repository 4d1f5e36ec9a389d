"""Competitions."""

from functools import partial

from discord import app_commands
from discord.app_commands import Choice

from bot.analysis.difficulty import Difficulty
from bot.chat.access import managed_server, manages_server, server_group
from bot.chat.answering.reply import Reply
from bot.chat.answering.router import component
from bot.chat.feature import Feature, Interaction
from bot.chat.markup import shown_name
from bot.chat.options.autocomplete import matching, picked, suggesting
from bot.chat.options.choices import BUILDS, DIFFICULTIES, GAMES, HOUSE_RULE_HELP, SPACES
from bot.chat.posts.permissions import check_may_post
from bot.chat.posts.tags import digest_of
from bot.chat.screen import Screen
from bot.chat.screens.competition import (
    competition_screen,
    dated_name,
    deals_screen,
    list_screen,
    own_standings_screen,
)
from bot.chat.screens.competition_news import end_question, over_screen
from bot.chat.screens.duel import duel_screen
from bot.engine.rules import rules_for
from bot.language import _, speaking
from bot.services.challenges.competitions import LONGEST_NAME, MOST_DEALS, Plan
from bot.services.playing.games import DEFAULT_GAME
from bot.storage.challenges import Kind, State

ONE_A_DAY = "daily"
PACES = [Choice(name="All at once", value="together"), Choice(name="One a day", value=ONE_A_DAY)]


class Competitions(Feature):
    competition = server_group("competition", "Competitions in this server")

    @competition.command()
    @app_commands.describe(
        name="What to call it",
        length="Like 2h, 3 days or 1 month; 1 day, or one for each deal if the pace is one a day",
        start="Like tomorrow 18:00, friday 6pm Europe/Paris or in 2h; now unless you say",
        deals="How many deals each player gets; 1, or one for each day if the pace is one a day",
        game="Alternations unless you choose another",
        difficulty="Medium unless you choose another",
        **HOUSE_RULE_HELP,
        weekly="Run it again every week",
        pace="When the deals open; all at once unless you choose another",
        puzzle="Play puzzles of a few minutes, not whole deals",
    )
    @app_commands.choices(
        game=GAMES, difficulty=DIFFICULTIES, build=BUILDS, spaces=SPACES, pace=PACES
    )
    async def create(
        self,
        interaction: Interaction,
        name: app_commands.Range[str, 1, LONGEST_NAME],
        length: app_commands.Range[str, 1, 100] = "",
        start: app_commands.Range[str, 1, 100] = "now",
        deals: app_commands.Range[int, 1, MOST_DEALS] | None = None,
        game: str = DEFAULT_GAME,
        difficulty: str = Difficulty.MEDIUM.value,
        build: str | None = None,
        spaces: str | None = None,
        weekly: bool = False,
        pace: str = "",
        puzzle: bool = False,
    ) -> None:
        """Start a competition in this channel (needs Manage Server)."""
        reply, guild_id = Reply.of(interaction), managed_server(interaction)
        check_may_post(interaction.app_permissions, interaction.channel)
        rules, paced = rules_for(game, build, spaces), pace == ONE_A_DAY
        plan = Plan(name, rules, difficulty, deals, start, length, weekly, paced, puzzle)
        competitions, channel_id = self.services.competitions, interaction.channel_id or 0
        made = await competitions.create(guild_id, channel_id, plan, reply.visitor)
        self.services.dealer.wake()
        with speaking(await reply.server_language()):
            card = competition_screen(made, self.services.context.now())
            message_id = await reply.send(card, private=False)
        await competitions.keep_card_current(made, message_id, digest_of(card))

    @competition.command(name="list")
    async def list_all(self, interaction: Interaction) -> None:
        """See the competitions that are on, to come, or lately ended."""
        await self.turn_list(Reply.of(interaction), 0)

    @competition.command()
    @app_commands.describe(name="The one that is on, unless you name another")
    async def standings(self, interaction: Interaction, name: str | None = None) -> None:
        """See a competition's table."""
        reply, guild_id = Reply.of(interaction), interaction.guild_id or 0
        wanted = picked(await self._named(guild_id), name or "")
        competition_id = await self.services.competitions.find_table(guild_id, wanted)
        await self.show_table(reply, competition_id)

    @competition.command()
    @app_commands.describe(name="Which one")
    async def cancel(self, interaction: Interaction, name: str) -> None:
        """Call off a competition and its weekly repeats (needs Manage Server)."""
        reply, guild_id = Reply.of(interaction), managed_server(interaction)
        competitions = self.services.competitions
        found = await competitions.find(guild_id, picked(await self._named(guild_id), name))
        await competitions.cancel(reply.visitor, found.id)
        with speaking(await reply.server_language()):
            text = _("**{name}** is cancelled.", name=shown_name(found.title))
            await reply.send(Screen(text), private=False)
        self.bot.scheduler.wake()

    @competition.command()
    @app_commands.describe(name="The one that is on, unless you name another")
    async def end(self, interaction: Interaction, name: str = "") -> None:
        """End a competition early, and post its table (needs Manage Server)."""
        guild_id = interaction.guild_id or 0
        wanted = picked(await self._named(guild_id), name)
        found = await self.services.competitions.find(guild_id, wanted)
        await self._ask_to_end(Reply.of(interaction), found.id)

    @standings.autocomplete("name")
    @suggesting
    async def suggest_names(self, interaction: Interaction, typed: str) -> list[tuple[str, str]]:
        return matching(await self._named(interaction.guild_id or 0), typed)

    @cancel.autocomplete("name")
    @end.autocomplete("name")
    @suggesting
    async def suggest_unended(self, interaction: Interaction, typed: str) -> list[tuple[str, str]]:
        now = self.services.context.now()
        return matching(await self._named(interaction.guild_id or 0, ending_after=now), typed)

    @component("compete")
    async def join(self, reply: Reply, competition_id: int) -> None:
        competition = await self.services.challenges.get(competition_id)
        if competition.state == State.ON and competition.has_ended(self.services.context.now()):
            await self.show_table(reply, competition_id)
        else:
            await self.open_game(reply, competition_id)

    @component("last-game")
    async def open_game(self, reply: Reply, competition_id: int) -> None:
        join = partial(self.services.competitions.join, reply.visitor, competition_id)
        await self.boards.post(reply, await self.dealt(reply, join))

    @component("end-early")
    async def _ask_to_end(self, reply: Reply, competition_id: int) -> None:
        competitions, manages = self.services.competitions, manages_server(reply.interaction)
        await competitions.check_may_end(reply.visitor, competition_id, manages)
        await reply.send(end_question(*await competitions.players(competition_id)))

    @component("ended-early")
    async def _end_early(self, reply: Reply, competition_id: int) -> None:
        asking = reply.visitor, competition_id, manages_server(reply.interaction)
        ended = await self.services.competitions.end_early(*asking)
        self.bot.scheduler.wake()
        await reply.edit(over_screen(ended))

    @component("table")
    async def show_table(self, reply: Reply, challenge_id: int) -> None:
        await reply.send(await self._own_table(reply.visitor.id, challenge_id))

    @component("standings")
    async def turn_table(self, reply: Reply, competition_id: int, page: int) -> None:
        pressed = reply.interaction.message
        # A page marks its reader's place, so a public table is turned in a private copy.
        answer = reply.edit if pressed and pressed.flags.ephemeral else reply.send
        await answer(await self._own_table(reply.visitor.id, competition_id, page))

    @component("deals-of")
    async def show_deals(self, reply: Reply, competition_id: int) -> None:
        await reply.send(deals_screen(await self.services.challenges.table(competition_id)))

    @component("competitions")
    async def turn_list(self, reply: Reply, page: int) -> None:
        competitions, guild_id = self.services.competitions, reply.visitor.guild_id or 0
        listed, zone = await competitions.listed(guild_id), await competitions.zone(guild_id)
        await reply.show(list_screen(listed, self.services.context.now(), zone, page))

    async def _own_table(self, player_id: int, challenge_id: int, page: int = 0) -> Screen:
        """A duel's card, or a page of a competition's table, with the player's own buttons."""
        if (await self.services.challenges.get(challenge_id)).kind == Kind.DUEL:
            return duel_screen(await self.services.duels.sheet(challenge_id), player_id)
        sheet = await self.services.competitions.sheet(challenge_id, player_id, page)
        return own_standings_screen(sheet, self.services.context.now(), player_id, page)

    async def _named(self, guild_id: int, ending_after: int = 0) -> list[tuple[str, str]]:
        zone = await self.services.competitions.zone(guild_id)
        return [
            (dated_name(each, zone), str(each.id))
            for each in await self.services.competitions.listed(guild_id)
            if each.ends_at > ending_after
        ]
