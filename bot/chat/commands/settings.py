"""A player's settings."""

from discord import app_commands

from bot.chat.answering.reply import Reply
from bot.chat.drawing import drawn
from bot.chat.feature import Feature, Interaction
from bot.chat.options.choices import LANGUAGE_CHOICES, choices
from bot.present.settings import AUTOMATIC, settings_screen
from bot.render.looks import THEMES
from bot.storage.players import HELPFUL_ORDER, TABLE_ORDER


class Settings(Feature):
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
