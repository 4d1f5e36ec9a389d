"""What every group of commands starts from."""

from collections.abc import Awaitable, Callable, Coroutine, Iterable
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

import discord
from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.analysis.builder import Difficulty
from bot.chat.errors import report
from bot.chat.reply import Reply
from bot.engine.errors import Refusal
from bot.engine.rules import BUILD_NAMES, SPACES_NAMES, VARIANTS
from bot.services.dailies import DAILY_GAMES
from bot.services.dealing import PoolEmpty
from bot.services.game import Game

if TYPE_CHECKING:
    from bot.chat.client import SolitaireBot

Interaction: TypeAlias = discord.Interaction["SolitaireBot"]
_Result = TypeVar("_Result")
_Feature = TypeVar("_Feature", bound="Feature")


def choices(words: Iterable[str]) -> list[Choice[str]]:
    return [Choice(name=word.capitalize(), value=str(word)) for word in words]


GAMES = [Choice(name=variant.title, value=game) for game, variant in VARIANTS.items()]
DAILIES = [choice for choice in GAMES if choice.value in DAILY_GAMES]
DIFFICULTIES = choices(Difficulty)
BUILDS = [Choice(name=name.capitalize(), value=rule.value) for rule, name in BUILD_NAMES.items()]
SPACES = [Choice(name=name.capitalize(), value=rule.value) for rule, name in SPACES_NAMES.items()]
HOUSE_RULE_HELP = {
    "build": "House rule for Alternations: what goes on what",
    "spaces": "House rule for Alternations: what fills an empty column",
}


class Feature(commands.Cog):
    def __init__(self, bot: "SolitaireBot") -> None:
        self.bot = bot
        self.services = bot.services
        self.boards = bot.boards

    async def current_game(self, interaction: Interaction) -> Game:
        return await self.services.games.current(interaction.user.id)

    async def dealt(
        self,
        reply: Reply,
        start: Callable[[], Awaitable[_Result]],
        *,
        announce: Callable[[str], Awaitable[object]] | None = None,
    ) -> _Result:
        """Call `start`. If it needs a deal that isn't ready, say so, make one and call again."""
        dealer = self.services.dealer
        while True:
            try:
                result = await start()
            except PoolEmpty as empty:
                with self.services.workers.heavy(reply.visitor.id) as lane:
                    notice = "🃏 Making a deal that can be won. This takes a few seconds…"
                    await (announce or reply.stand_by)(notice)
                    await dealer.make(empty.rules, empty.difficulty, lane)
            else:
                dealer.wake()
                return result


def server_group(
    name: str, description: str, permissions: discord.Permissions | None = None
) -> app_commands.Group:
    """Commands that make sense only in a server that the bot has joined."""
    return app_commands.Group(
        name=name,
        description=description,
        default_permissions=permissions,
        allowed_contexts=app_commands.AppCommandContext(
            guild=True, dm_channel=False, private_channel=False
        ),
        allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
    )


def suggesting(
    suggest: Callable[[_Feature, Interaction, str], Awaitable[list[tuple[str, str]]]],
) -> Callable[[_Feature, Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]:
    """Make an autocomplete of a method that returns names and values.

    discord.py would leave a failed one unanswered; this way it gets the usual reply and report.
    """

    async def autocomplete(
        self: _Feature, interaction: Interaction, typed: str
    ) -> list[Choice[str]]:
        reply = Reply.of(interaction)
        try:
            await reply.suggest(await suggest(self, interaction, typed))
        except Exception as error:
            await report(reply, error)
        return []

    # By this name discord.py can tell that it is a method.
    autocomplete.__qualname__ = suggest.__qualname__
    return autocomplete


def matching(named: list[tuple[str, str]], typed: str) -> list[tuple[str, str]]:
    return [(name, value) for name, value in named if typed.casefold() in name.casefold()]


def picked(named: list[tuple[str, str]], given: str) -> str:
    """Discord's apps send a suggestion's name in place of its value if the command is edited."""
    values = [value for name, value in named if name == given]
    return values[0] if len(values) == 1 else given


def managed_server(interaction: Interaction) -> int:
    """The server's id, if the asker may manage it. Discord's own check can be overridden."""
    allowed = interaction.permissions
    if not interaction.guild_id or not (allowed.manage_guild or allowed.administrator):
        raise Refusal("That needs the Manage Server permission, in a server")
    return interaction.guild_id


def check_may_attach(reply: Reply) -> None:
    if not reply.may_attach:
        raise Refusal("I lack the Attach Files permission here. Ask in a direct message to me")
