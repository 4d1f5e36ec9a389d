"""Seasons."""

from discord import app_commands

from bot.chat.answering.reply import Reply
from bot.chat.feature import Feature, Interaction
from bot.chat.options.autocomplete import suggesting
from bot.present.season import Season, month_name
from bot.services.calendar import month_key
from bot.services.reading.months import months_named, read_month


class Seasons(Feature):
    @suggesting
    async def _suggest_months(self, interaction: Interaction, typed: str) -> list[tuple[str, str]]:
        months = await self.services.seasons.months(interaction.guild_id, interaction.user.id)
        return [(month_name(each), month_key(each)) for each in months_named(typed, months)]

    @app_commands.command()
    @app_commands.describe(month="A past season, such as 2027-03")
    @app_commands.autocomplete(month=_suggest_months)
    async def season(self, interaction: Interaction, month: str = "") -> None:
        """See this month's table, your place in it and your calendar."""
        reply = Reply.of(interaction)
        months = await self.services.seasons.months(interaction.guild_id, reply.visitor.id)
        found = read_month(month, months)
        await self.show_page(reply, Season(month=month_key(found) if found else ""))
