"""The answer to one interaction: who is asking, in which language, and what they are shown."""

from functools import partial

import discord
from discord.app_commands import Choice

from bot.chat.answering.delivery import BLOCKED_BY_AUTOMOD, DOUBTFUL_AGE, UNDELIVERED
from bot.chat.answering.messenger import Messenger
from bot.chat.answering.presenter import Delivery, modal_for
from bot.chat.base_client import BaseClient
from bot.chat.markup import lines
from bot.chat.screen import Question, Screen
from bot.engine.names import clean_name
from bot.language import _, language_for, speak
from bot.present.text import clipped
from bot.services.context import Visitor
from bot.storage.players import Player

# Leaves time for the deferral to travel, and for discord.py's one-second wait after a 5xx.
DEFER_AFTER_SECONDS = 1.6


def visitor_of(user: discord.abc.User, guild_id: int | None = None) -> Visitor:
    name = clean_name(user.global_name or user.name)
    return Visitor(user.id, name or user.name, guild_id, user.name)


class Reply:
    """Answers within Discord's three seconds, by a deferral if the handler is slow."""

    def __init__(self, interaction: discord.Interaction[BaseClient]) -> None:
        self.interaction = interaction
        self.bot = interaction.client
        visitor = visitor_of(interaction.user, interaction.guild_id)
        self.visitor = visitor._replace(locale=str(interaction.locale))
        self.age = self.bot.ages.of(interaction.id)
        self._player: Player | None = None
        self.messenger = Messenger(
            interaction, DEFER_AFTER_SECONDS - self.age, self.bot.metrics.answer_seconds.observe
        )
        interaction.extras["reply"] = self

    @staticmethod
    def of(interaction: discord.Interaction[BaseClient]) -> "Reply":
        reply: Reply = interaction.extras["reply"]
        return reply

    @property
    def on_message(self) -> bool:
        """Whether a press, and not a command, began this."""
        return self.interaction.message is not None

    @property
    def may_attach(self) -> bool:
        allowed = self.interaction.app_permissions
        return allowed.attach_files or not allowed.value or not self.interaction.guild_id

    @property
    def language(self) -> str:
        """The player's setting if it has been read, or else their Discord language."""
        return language_for(self._player and self._player.language, self.interaction.locale)

    async def server_language(self) -> str:
        """The language of what a whole server reads. Outside a server, the player's own."""
        if self.visitor.guild_id is None:
            return self.language
        server = await self.bot.services.admin.server(self.visitor.guild_id)
        return language_for(server.language, self.interaction.guild_locale)

    async def player(self) -> Player:
        """The player as stored when the interaction arrived, or as `use_settings` last had it.

        For a player who was not stored yet, the name is a placeholder: use `visitor.name`.
        """
        self._player = self._player or await self.bot.services.players.get(self.visitor.id)
        return self._player

    def use_settings(self, player: Player | None) -> None:
        """Show what follows with these settings and in their language.

        None keeps the settings already read, or takes the defaults, without asking the database.
        """
        self._player = player or self._player or Player(self.visitor.id, self.visitor.name)
        speak(self.language)

    async def is_awaited(self) -> bool:
        """False if Discord has told the player that this failed, so that it must do nothing."""
        if self.age > DOUBTFUL_AGE:
            try:
                await self.messenger.defer()
            except UNDELIVERED:
                return False
            self.bot.ages.note_in_time(self.interaction.id)
        return True

    async def send(self, screen: Screen, *, private: bool = True) -> int:
        """Answer with a new message, and return its id."""
        return await self._deliver(screen, partial(self.messenger.send, private=private))

    async def edit(self, screen: Screen) -> int:
        """Answer by changing the message that was pressed, or else with a new one like it."""
        return await self._deliver(screen, self.messenger.edit)

    async def show(self, screen: Screen, *, private: bool = True) -> int:
        """In place for a press; as a new message for a command."""
        return await (self.edit(screen) if self.on_message else self.send(screen, private=private))

    async def stand_by(self, text: str, *, private: bool = True) -> int:
        """Say that something is under way, in a message that the next `send` replaces. Its id."""
        send = partial(self.messenger.send, private=private, is_notice=True)
        return await self._deliver(Screen(text), send)

    async def ask(self, question: Question) -> None:
        response = self.interaction.response
        if not await self.messenger.answer_first(lambda: response.send_modal(modal_for(question))):
            await self.send(Screen(_("I was too slow to open the box. Please press again.")))

    async def suggest(self, choices: list[tuple[str, str]]) -> None:
        """Answer an autocomplete with names and their values."""
        offered = [Choice(name=clipped(name, 100), value=value) for name, value in choices[:25]]
        await self.messenger.answer_first(lambda: self.interaction.response.autocomplete(offered))

    def release(self) -> None:
        """Let the interaction be freed at once, and not by the cycle collector."""
        self.interaction.extras.clear()

    async def _deliver(self, screen: Screen, by: Delivery[int]) -> int:
        show, player = self.bot.presenter.show, await self.player()
        try:
            return await show(screen, player, self.may_attach, by)
        except discord.HTTPException as error:
            if error.code != BLOCKED_BY_AUTOMOD:
                raise
        note = _("-# Only you see this, because this server's AutoMod blocked it.")
        noted = screen._replace(text=lines(screen.text, note))
        privately = partial(self.messenger.send, private=True)
        return await show(noted, player, self.may_attach, privately)
