"""A player's own data."""

import asyncio
import gzip
import io
import json
from typing import Any

from discord import ButtonStyle, app_commands

from bot.chat.access import check_may_attach
from bot.chat.answering.reply import Reply
from bot.chat.answering.router import component
from bot.chat.feature import Feature, Interaction
from bot.chat.screen import Button, Download, Screen, action, main_button
from bot.chat.screens.privacy import privacy_screen
from bot.language import _


class Privacy(Feature):
    privacy = app_commands.Group(name="privacy", description="Your data")

    @privacy.command()
    async def info(self, interaction: Interaction) -> None:
        """See what is stored about you."""
        await Reply.of(interaction).send(privacy_screen(self.services.context.backup_days))

    @privacy.command(name="export")
    async def export_data(self, interaction: Interaction) -> None:
        """Get a copy of everything stored about you."""
        reply = Reply.of(interaction)
        check_may_attach(reply)
        with self.services.workers.heavy(reply.visitor.id):
            data = await self.services.privacy.export(reply.visitor.id)
            download = await asyncio.to_thread(_as_file, data, interaction.filesize_limit)
        text = _("All that I store about you. Decks that are still hidden from you are left out.")
        await reply.send(Screen(text, download=download))

    @privacy.command()
    async def delete(self, interaction: Interaction) -> None:
        """Erase everything stored about you. You are asked to confirm."""
        buttons = [
            main_button(_("Keep my data"), action("keep")),
            Button(_("Delete everything"), action("forget"), ButtonStyle.danger),
        ]
        text = _(
            "**Delete all your games, results, streaks, titles and settings?** This can't be "
            "undone, and gives no second try at a challenge that is still open."
        )
        await Reply.of(interaction).send(Screen(text, [buttons]))

    @component("keep")
    async def keep(self, reply: Reply) -> None:
        await reply.edit(Screen(_("Nothing was deleted.")))

    @component("forget")
    async def forget(self, reply: Reply) -> None:
        await self.services.privacy.delete(reply.visitor.id)
        await reply.edit(Screen(_("Your data has been deleted.")))


def _as_file(data: dict[str, Any], size_limit: int) -> Download:
    """Written piece by piece, since one long call would hold the interpreter's lock throughout."""
    text = io.StringIO()
    json.dump(data, text, indent=1, ensure_ascii=False)
    whole = text.getvalue().encode()
    if len(whole) > size_limit:
        return Download("my-data.json.gz", gzip.compress(whole))
    return Download("my-data.json", whole)
