"""A player's settings."""

from discord import app_commands

from bot.chat.choices import choices
from bot.chat.feature import Feature, Interaction
from bot.chat.markup import lines
from bot.chat.reply import Reply
from bot.chat.screen import Screen
from bot.render.looks import THEMES


class Settings(Feature):
    @app_commands.command()
    @app_commands.describe(
        autoplay="Send cards home by themselves when that is safe",
        display="A picture, or text that a screen reader speaks well",
        theme="The colour of the table",
        colours="Two or four suit colours; auto is four where building is by suit",
        tips="One-line tips while you learn; True starts them afresh",
        global_boards="Show your name and daily results on the global leaderboard",
    )
    @app_commands.choices(
        display=choices(("picture", "text")),
        theme=choices(THEMES),
        colours=choices(("auto", "two", "four")),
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
        }
        player = await self.services.players.change(reply.visitor, **changes)
        reply.use_settings(player)
        listed = [
            f"- {name}: **{_word(getattr(player, name))}**" + ("" if new is None else " (saved)")
            for name, new in changes.items()
        ]
        hint = (
            "-# Change one like this: `/settings theme:midnight`. It applies from your next press."
        )
        await reply.send(Screen(lines("**Your settings**", *listed, hint)))


def _word(value: str | bool) -> str:
    return value if isinstance(value, str) else "on" if value else "off"
