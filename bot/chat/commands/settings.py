"""A player's own settings and data."""

import asyncio
import gzip
import io
import json
from typing import Any

from discord import ButtonStyle, app_commands

from bot.chat.access import check_may_attach
from bot.chat.answering.reply import Reply
from bot.chat.answering.router import component
from bot.chat.drawing import drawn
from bot.chat.feature import Feature, Interaction
from bot.chat.markup import lines
from bot.chat.options.choices import LANGUAGE_CHOICES, choices
from bot.chat.screen import Button, Download, Screen, action, main_button
from bot.language import _, ngettext
from bot.present.settings import AUTOMATIC, settings_screen
from bot.render.looks import THEMES
from bot.storage.players import HELPFUL_ORDER, TABLE_ORDER


class Settings(Feature):
    privacy = app_commands.Group(name="privacy", description="Your data")

    @app_commands.command()
    @app_commands.describe(
        autoplay="Send cards home by themselves when that is safe",
        display="A picture, or text that a screen reader speaks well",
        theme="The colour of the table",
        colours="Two or four suit colours; auto is four where building is by suit",
        tips="One-line tips while you learn; True starts them afresh",
        global_boards="Show your name and daily results on the global leaderboard",
        order="Helpful puts the best move first in casual games, which marks them as assisted",
        language="Auto follows your Discord language",
        pings="Whether a duel may ping you",
    )
    @app_commands.choices(
        display=choices(("picture", "text")),
        theme=choices(THEMES),
        colours=choices((AUTOMATIC, "two", "four")),
        order=choices((TABLE_ORDER, HELPFUL_ORDER)),
        language=LANGUAGE_CHOICES,
    )
    async def settings(
        self,
        interaction: Interaction,
        autoplay: bool | None = None,
        display: str | None = None,
        theme: str | None = None,
        colours: str | None = None,
        tips: bool | None = None,
        global_boards: bool | None = None,
        order: str | None = None,
        language: str | None = None,
        pings: bool | None = None,
    ) -> None:
        """See or change how you play."""
        reply = Reply.of(interaction)
        changes = {
            "autoplay": autoplay,
            "display": display,
            "theme": theme,
            "colours": colours,
            "tips": tips,
            "global_boards": global_boards,
            "move_order": order,
            "language": "" if language == AUTOMATIC else language,
            "pings": pings,
        }
        player = await self.services.players.change(reply.visitor, **changes)
        reply.use_settings(player)
        saved = [name for name, new in changes.items() if new is not None]
        await reply.send(drawn(settings_screen(self.reader(reply), player, saved)))

    @privacy.command()
    async def info(self, interaction: Interaction) -> None:
        """See what is stored about you."""
        await Reply.of(interaction).send(_notice(self.services.context.backup_days))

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


def _notice(backup_days: int) -> Screen:
    stored = (
        _("Your Discord id, display name and username, and your settings."),
        _("Your games, with their moves and the channel and message of each board."),
        _(
            "The servers where you played a daily, your points and titles, your duels and "
            "competitions, and admins' rulings on your results."
        ),
        _("Your puzzle rating and best run, and the servers where you practised puzzles."),
        _("The hour, time zone and language of your reminder, if you ask for one."),
    )
    return Screen(
        lines(
            _("**What I store**"),
            *(f"- {each}" for each in stored),
            _(
                "I can't read your messages. Your results show in those servers, whose admins can "
                "export them with your id, and on global boards only if you opt in. Anyone can "
                "ask for your `/stats`."
            ),
            _(
                "`/privacy export` gives you a copy. `/privacy delete` erases it at once; only a "
                "hash stays, to bar a second try, until each open challenge ends. Messages "
                "already posted are not changed."
            ),
            ngettext(
                "My automatic backups are deleted within {n} day.",
                "My automatic backups are deleted within {n} days.",
                backup_days,
            ),
        )
    )


def _as_file(data: dict[str, Any], size_limit: int) -> Download:
    """Written piece by piece, since one long call would hold the interpreter's lock throughout."""
    text = io.StringIO()
    json.dump(data, text, indent=1, ensure_ascii=False)
    whole = text.getvalue().encode()
    if len(whole) > size_limit:
        return Download("my-data.json.gz", gzip.compress(whole))
    return Download("my-data.json", whole)
