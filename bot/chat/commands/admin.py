"""A server's set-up, and its rulings on results."""

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.chat.access import check_may_attach, managed_server, server_group
from bot.chat.answering.reply import Reply, visitor_of
from bot.chat.feature import Feature, Interaction
from bot.chat.markup import shown_name
from bot.chat.options.autocomplete import matching, picked, suggesting
from bot.chat.options.choices import LANGUAGE_CHOICES
from bot.chat.options.clock_options import HOURS, chosen_zone, zone_suggestions
from bot.chat.posts.permissions import (
    channels_opened_by,
    check_may_post,
    obstacles_to_giving,
    obstacles_to_pinging,
    obstacles_to_posting,
    unseen_channels,
)
from bot.chat.screen import Download, Screen
from bot.chat.screens.admin import (
    Warnings,
    channel_screen,
    record_screen,
    role_refused_screen,
    ruling_names,
    ruling_screen,
    status_screen,
)
from bot.engine.errors import Refusal
from bot.language import _
from bot.present.settings import AUTOMATIC
from bot.services.admin import Ruling
from bot.services.calendar import month_key
from bot.services.league.exports import CSV, XLSX, export_table, exportable
from bot.storage.servers import Server

EARLIEST = -1
_FORMATS = [Choice(name="Excel (.xlsx)", value=XLSX), Choice(name="CSV", value=CSV)]


class Admin(Feature):
    admin = server_group("admin", "Set up this server", discord.Permissions(manage_guild=True))

    @admin.command()
    @app_commands.describe(channel="This channel, unless you choose another")
    async def channel(
        self, interaction: Interaction, channel: discord.TextChannel | None = None
    ) -> None:
        """Choose where the daily post goes."""
        guild_id, chosen = managed_server(interaction), channel or interaction.channel
        if not isinstance(chosen, discord.TextChannel):
            raise Refusal(
                _("The daily post needs a text channel; choose one with the channel option")
            )
        check_may_post(chosen.permissions_for(chosen.guild.me), chosen)
        setup = await self.services.admin.set_channel(guild_id, chosen.id)
        warnings, now = self._warnings(setup.server), self.services.context.now()
        screen = channel_screen(setup, warnings, now, self.bot.registration.mention)
        await Reply.of(interaction).send(screen)
        self.bot.scheduler.wake()

    @admin.command()
    @app_commands.describe(
        hour="When the daily post comes, in the server's time zone",
        zone="For the post's hour and times typed here: type your country, or the time on your "
        "clock now",
        language="For what the whole server reads. Auto follows the server's Discord setting",
        private_boards="Show casual boards only to their player, to keep channels tidy",
        members_race="Let any member start a race. If False, only those who manage the server can",
    )
    @app_commands.choices(hour=[Choice(name="Earliest", value=EARLIEST), *HOURS])
    @app_commands.choices(language=LANGUAGE_CHOICES)
    async def settings(
        self,
        interaction: Interaction,
        hour: int | None = None,
        zone: str = "",
        language: str = "",
        private_boards: bool | None = None,
        members_race: bool | None = None,
    ) -> None:
        """Set the post's hour, the time zone, the language, private boards and who starts races."""
        guild_id = managed_server(interaction)
        changes: dict[str, object] = {}
        if hour is not None:
            changes["post_hour"] = None if hour == EARLIEST else hour
        if zone:
            changes["zone"] = chosen_zone(zone, self.services.context.now()).key
        if language:
            changes["language"] = "" if language == AUTOMATIC else language
        if private_boards is not None:
            changes["private_boards"] = private_boards
        if members_race is not None:
            changes["members_race"] = members_race
        if changes:
            await self.services.admin.change(guild_id, **changes)
        await self._show_status(interaction, _("Saved.") if changes else None)

    @settings.autocomplete("zone")
    @suggesting
    async def suggest_zones(self, interaction: Interaction, typed: str) -> list[tuple[str, str]]:
        return zone_suggestions(typed, self.services.context.now())

    @admin.command()
    @app_commands.describe(role="A role that members can join and leave", off="Ping no role")
    async def ping(
        self, interaction: Interaction, role: discord.Role | None = None, off: bool = False
    ) -> None:
        """Have the daily post ping a role."""
        server = await self.services.admin.server(managed_server(interaction))
        if off:
            await self.services.admin.change(server.guild_id, ping_role_id=None)
            await self._show_status(interaction, _("The daily post pings nobody."))
        elif role is None:
            raise Refusal(_("Choose a role with the role option, or turn this off with off:True"))
        elif obstacles := obstacles_to_pinging(role, server.channel_id):
            await Reply.of(interaction).send(role_refused_screen(obstacles))
        else:
            await self.services.admin.change(server.guild_id, ping_role_id=role.id)
            news = _("Each new daily post will ping {role}.", role=role.mention)
            await self._show_status(interaction, news)

    @admin.command()
    @app_commands.describe(role="A role below mine", off="Take the role back, and give none")
    async def champion(
        self, interaction: Interaction, role: discord.Role | None = None, off: bool = False
    ) -> None:
        """Name a role that goes to the winner of each season."""
        guild_id = managed_server(interaction)
        if off:
            await self.services.admin.set_champion_role(guild_id, None)
            await self._show_status(interaction, _("The champion gets no role."))
        elif role is None:
            raise Refusal(_("Choose a role with the role option, or turn this off with off:True"))
        elif obstacles := obstacles_to_giving(role):
            await Reply.of(interaction).send(role_refused_screen(obstacles))
        elif await self.services.admin.set_champion_role(guild_id, role.id):
            news = _(
                "{role} goes to the last season's champion now, and then to each new one.",
                role=role.mention,
            )
            await self._show_status(interaction, news)
        else:
            news = _("{role} will go to the champion when this month ends.", role=role.mention)
            await self._show_status(interaction, news)

    @admin.command()
    async def stop(self, interaction: Interaction) -> None:
        """Stop the daily post. The dailies themselves go on."""
        await self.services.admin.set_channel(managed_server(interaction), None)
        await Reply.of(interaction).send(
            Screen(_("The daily post is off. `/admin channel` starts it."))
        )

    @admin.command()
    async def status(self, interaction: Interaction) -> None:
        """See who is playing, the set-up, and why a post failed."""
        await self._show_status(interaction)

    @admin.command()
    @app_commands.describe(
        table="This season, unless you pick or type a month, day or competition",
        format="Excel, which opens right in any spreadsheet, unless you choose CSV for a program",
    )
    @app_commands.choices(format=_FORMATS)
    async def export(self, interaction: Interaction, table: str = "", format: str = XLSX) -> None:
        """Get a season, a day or a competition as a spreadsheet file."""
        reply, guild_id = Reply.of(interaction), managed_server(interaction)
        check_may_attach(reply)
        named = await exportable(self.services.context, guild_id)
        key = picked(named, table) or month_key(await self.services.dailies.today())
        if not key[0].isdigit() and len(found := matching(named, key)) == 1:
            key = found[0][1]
        name, data = await export_table(self.services.challenges, guild_id, key, format)
        text = _("Here is the whole table. It holds players' Discord ids, so share it with care.")
        await reply.send(Screen(text, download=Download(name, data)))

    @export.autocomplete("table")
    @suggesting
    async def suggest_tables(self, interaction: Interaction, typed: str) -> list[tuple[str, str]]:
        named = await exportable(self.services.context, managed_server(interaction))
        fitting = matching(named, typed)
        return [each for each in named if each in fitting or each[1] == typed.strip()]

    @admin.command()
    @app_commands.describe(player="Whose result", result="Which one", undo="Count it again")
    async def void(
        self, interaction: Interaction, player: discord.User, result: str, undo: bool = False
    ) -> None:
        """Take one result off this server's boards."""
        guild_id = managed_server(interaction)
        game_id = await self._game_id(interaction, result)
        ruled = await self.services.admin.set_void(guild_id, player.id, game_id, not undo)
        ended = await self.services.seasons.ended_month(guild_id, ruled.day)
        screen = ruling_screen(visitor_of(player).name, ruled, not undo, ended)
        await Reply.of(interaction).send(screen)

    @admin.command()
    @app_commands.describe(player="Whose result", result="Which one")
    async def record(self, interaction: Interaction, player: discord.User, result: str) -> None:
        """See how a result was played, and get its moves once its challenge has ended."""
        reply, guild_id = Reply.of(interaction), managed_server(interaction)
        game_id = await self._game_id(interaction, result)
        found, effort = await self.services.admin.effort(guild_id, player.id, game_id)
        game, record = await self.services.games.own(player.id, found.game_id), None
        if not game.secret:
            check_may_attach(reply)
            record = await self.services.games.export(game, player.id)
        await reply.send(record_screen(found, effort, record))

    @record.autocomplete("result")
    @suggesting
    async def suggest_results(self, interaction: Interaction, typed: str) -> list[tuple[str, str]]:
        return matching(ruling_names(await self._rulings(interaction)), typed)

    @void.autocomplete("result")
    @suggesting
    async def suggest_open(self, interaction: Interaction, typed: str) -> list[tuple[str, str]]:
        rulings = [each for each in await self._rulings(interaction) if not each.is_final]
        # `undo` comes after `result`, so it is often still unset.
        if (undo := interaction.namespace.undo) is not None:
            rulings = [each for each in rulings if each.void == undo]
        return matching(ruling_names(rulings), typed)

    @admin.command()
    @app_commands.describe(player="Who", undo="List them again")
    async def hide(
        self, interaction: Interaction, player: discord.User, undo: bool = False
    ) -> None:
        """Leave a player off this server's boards. They can still play."""
        visitor = visitor_of(player)
        name = shown_name(visitor.name)
        if await self.services.admin.set_hidden(managed_server(interaction), visitor, not undo):
            text = _("{name} is back on this server's boards.", name=name)
        elif undo:
            text = _("{name} will be on this server's boards once they play here.", name=name)
        else:
            text = _("{name} is left off this server's boards.", name=name)
        await Reply.of(interaction).send(Screen(text))

    @Feature.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        """Stop this server's scheduled posts: the bot has been removed from it."""
        await self.services.admin.leave(guild.id)
        await self.services.competitions.stop_repeats(guild.id)

    @Feature.listener()
    async def on_guild_role_delete(self, role: discord.Role) -> None:
        """Stop pinging a role that is gone, which Discord would show as `@deleted-role`."""
        if (await self.services.admin.server(role.guild.id)).ping_role_id == role.id:
            await self.services.admin.change(role.guild.id, ping_role_id=None)

    async def _show_status(self, interaction: Interaction, news: str | None = None) -> None:
        setup = await self.services.admin.setup(managed_server(interaction))
        weeks = [] if news else await self.services.admin.activity(setup.server.guild_id)
        screen = status_screen(setup, self._warnings(setup.server), news, weeks)
        await Reply.of(interaction).send(screen)
        if news:
            self.bot.scheduler.wake()

    def _warnings(self, server: Server) -> Warnings:
        guild = self.bot.get_guild(server.guild_id)
        if guild is None or guild.unavailable:
            return Warnings()
        channel, ping, champion = server.channel_id, server.ping_role_id, server.champion_role_id
        return Warnings(
            obstacles_to_posting(guild, channel) if channel else (),
            obstacles_to_pinging(guild.get_role(ping), channel) if ping else (),
            obstacles_to_giving(guild.get_role(champion)) if champion else (),
            self.services.context.timekeeper.error(),
            unseen_channels(guild) if champion else 0,
            channels_opened_by(role) if (role := guild.get_role(champion or 0)) else (),
        )

    async def _rulings(self, interaction: Interaction) -> list[Ruling]:
        guild_id, player = managed_server(interaction), interaction.namespace.player
        return await self.services.admin.rulings(guild_id, player.id) if player else []

    async def _game_id(self, interaction: Interaction, given: str) -> int:
        result = picked(ruling_names(await self._rulings(interaction)), given)
        if not (result.isascii() and result.isdigit() and len(result) < 20):
            raise Refusal(_("Choose the player first, then pick the result from the suggestions"))
        return int(result)
