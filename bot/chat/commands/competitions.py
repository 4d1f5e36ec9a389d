"""Competitions."""

from discord import app_commands

from bot.analysis.difficulty import Difficulty
from bot.chat.access import managed_server, server_group
from bot.chat.autocomplete import matching, picked, suggesting
from bot.chat.choices import BUILDS, DIFFICULTIES, GAMES, HOUSE_RULE_HELP, SPACES
from bot.chat.feature import Feature, Interaction
from bot.chat.markup import plain
from bot.chat.permissions import check_may_post
from bot.chat.reply import Reply
from bot.chat.router import component
from bot.chat.screen import Screen
from bot.chat.screens.competition import competition_screen, list_screen, standings_screen
from bot.engine.rules import rules_for
from bot.services.competitions import Plan
from bot.services.games import DEFAULT_GAME
from bot.storage.challenges import Challenge


class Competitions(Feature):
    competition = server_group("competition", "Competitions in this server")

    @competition.command()
    @app_commands.describe(
        name="What to call it",
        length="Like 2h or 3 days; 1 day unless you say",
        start="Like tomorrow 18:00, friday 6pm Europe/Paris or in 2h; now unless you say",
        deals="How many deals each player gets",
        game="Alternations unless you choose another",
        difficulty="Medium unless you choose another",
        **HOUSE_RULE_HELP,
        weekly="Run it again every week",
    )
    @app_commands.choices(game=GAMES, difficulty=DIFFICULTIES, build=BUILDS, spaces=SPACES)
    async def create(
        self,
        interaction: Interaction,
        name: app_commands.Range[str, 1, 50],
        length: app_commands.Range[str, 1, 100] = "1 day",
        start: app_commands.Range[str, 1, 100] = "now",
        deals: app_commands.Range[int, 1, 10] = 1,
        game: str = DEFAULT_GAME,
        difficulty: str = Difficulty.MEDIUM.value,
        build: str | None = None,
        spaces: str | None = None,
        weekly: bool = False,
    ) -> None:
        """Start a competition in this channel (needs Manage Server)."""
        guild_id = managed_server(interaction)
        check_may_post(interaction.app_permissions, interaction.channel)
        plan = Plan(name, rules_for(game, build, spaces), difficulty, deals, start, length, weekly)
        made = await self.services.competitions.create(guild_id, interaction.channel_id or 0, plan)
        self.services.dealer.wake()
        await Reply.of(interaction).send(
            competition_screen(made, self.services.context.now()), private=False
        )

    @competition.command(name="list")
    async def list_all(self, interaction: Interaction) -> None:
        """See the competitions that are on, to come, or lately ended."""
        listed = await self.services.competitions.listed(interaction.guild_id or 0)
        await Reply.of(interaction).send(list_screen(listed, self.services.context.now()))

    @competition.command()
    @app_commands.describe(name="The one that is on, unless you name another")
    async def standings(self, interaction: Interaction, name: str | None = None) -> None:
        """See a competition's table."""
        found = await self._find(interaction.guild_id or 0, name or "")
        table = await self.services.challenges.table(found.id)
        await Reply.of(interaction).send(
            standings_screen(table, self.services.context.now(), interaction.user.id)
        )

    @competition.command()
    @app_commands.describe(name="Which one")
    async def cancel(self, interaction: Interaction, name: str) -> None:
        """Call off a competition and its weekly repeats (needs Manage Server)."""
        reply = Reply.of(interaction)
        found = await self._find(managed_server(interaction), name)
        await self.services.competitions.cancel(reply.visitor, found.id)
        await reply.send(Screen(f"**{plain(found.title)}** is cancelled."), private=False)

    @standings.autocomplete("name")
    @cancel.autocomplete("name")
    @suggesting
    async def suggest_names(self, interaction: Interaction, typed: str) -> list[tuple[str, str]]:
        return matching(await self._named(interaction.guild_id or 0), typed)

    @component("compete")
    async def join(self, reply: Reply, competition_id: int) -> None:
        competitions = self.services.competitions
        game = await self.dealt(reply, lambda: competitions.join(reply.visitor, competition_id))
        await self.boards.post(reply, game)

    async def _find(self, guild_id: int, name: str) -> Challenge:
        wanted = picked(await self._named(guild_id), name)
        return await self.services.competitions.find(guild_id, wanted)

    async def _named(self, guild_id: int) -> list[tuple[str, str]]:
        calendar = self.services.context.calendar
        return [
            (f"{each.title} ({calendar.local(each.opens_at):%d %b %H:%M})", str(each.id))
            for each in await self.services.competitions.listed(guild_id)
        ]
