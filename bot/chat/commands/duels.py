"""Duels."""

import discord
from discord import app_commands

from bot.analysis.difficulty import Difficulty
from bot.chat.access import answers_are_public
from bot.chat.answering.reply import Reply, visitor_of
from bot.chat.answering.router import component
from bot.chat.feature import Feature, Interaction
from bot.chat.markup import lines
from bot.chat.options.choices import DIFFICULTIES, GAMES
from bot.chat.posts.permissions import may_post_later
from bot.chat.screens.direct import with_stop_button
from bot.chat.screens.duel import duel_screen
from bot.engine.errors import Refusal
from bot.engine.rules import rules_for
from bot.language import _, speaking
from bot.services.playing.games import DEFAULT_GAME
from bot.storage.challenges import Challenge, State


class Duels(Feature):
    @app_commands.command()
    @app_commands.describe(
        opponent="Leave this out to take on anyone",
        game="Alternations unless you choose another",
        difficulty="Medium unless you choose another",
        puzzle="Play a puzzle of a few minutes, not a whole deal",
    )
    @app_commands.choices(game=GAMES, difficulty=DIFFICULTIES)
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=True)
    async def duel(
        self,
        interaction: Interaction,
        opponent: discord.User | None = None,
        game: str = DEFAULT_GAME,
        difficulty: str = Difficulty.MEDIUM.value,
        puzzle: bool = False,
    ) -> None:
        """Challenge someone to the same deal or puzzle."""
        reply = Reply.of(interaction)
        if opponent and opponent.bot:
            raise Refusal(_("Bots don't duel; name a person, or nobody to take on anyone"))
        if not answers_are_public(interaction):
            raise Refusal(
                _(
                    "Only you would see the challenge, because this server keeps my answers "
                    "private. Use /duel in a group chat, or ask an admin to add me to the server"
                )
            )
        channel_id = interaction.channel_id if may_post_later(interaction) else None
        guest = visitor_of(opponent) if opponent else None
        duel = await self.services.duels.invite(
            reply.visitor, guest, rules_for(game), difficulty, channel_id, puzzle=puzzle
        )
        await self._send_card(reply, duel.id)

    @component("accept")
    async def accept(self, reply: Reply, duel_id: int) -> None:
        if (await self.services.challenges.get(duel_id)).has_ended(self.services.context.now()):
            await self._edit_card(reply, duel_id)
            return
        duels = self.services.duels
        await duels.accept(reply.visitor, duel_id)
        self.bot.scheduler.wake()
        game = await self.dealt(
            reply,
            lambda: duels.play(reply.visitor, duel_id),
            announce=lambda notice: self._edit_card(reply, duel_id, notice),
        )
        await self._edit_card(reply, duel_id)
        await self.boards.post(reply, game)

    @component("decline")
    async def decline(self, reply: Reply, duel_id: int) -> None:
        await self._call_off(reply, duel_id, as_host=False)

    @component("withdraw")
    async def withdraw(self, reply: Reply, duel_id: int) -> None:
        await self._call_off(reply, duel_id, as_host=True)

    @component("duel")
    async def play(self, reply: Reply, duel_id: int) -> None:
        if await self.services.duels.was_missed(reply.visitor.id, duel_id):
            result = duel_screen(await self.services.duels.sheet(duel_id), reply.visitor.id)
            note = _("This duel ended before you opened your game.")
            await reply.send(result._replace(text=lines(note, result.text)))
            return
        game = await self.dealt(reply, lambda: self.services.duels.play(reply.visitor, duel_id))
        await self.boards.post(reply, game)

    @component("card")
    async def refresh_card(self, reply: Reply, duel_id: int) -> None:
        await self._edit_card(reply, duel_id)

    @component("rematch")
    async def rematch(self, reply: Reply, duel_id: int) -> None:
        duels, visitor = self.services.duels, reply.visitor
        here = _is_where_made(reply.interaction, await self.services.challenges.get(duel_id))
        channel_lost = here and not may_post_later(reply.interaction)
        duel, is_new = await duels.offer_rematch(visitor, duel_id, not here, channel_lost)
        if is_new and here:
            await self._send_card(reply, duel.id)
        elif duel.state == State.INVITED and duel.host_id == visitor.id:
            card = duel_screen(await duels.sheet(duel.id), visitor.id)
            await reply.send(card._replace(text=lines(card.text, f"-# {_whereabouts(duel)}")))
        else:
            await duels.accept(visitor, duel.id)
            await self.play(reply, duel.id)
        self.bot.scheduler.wake()

    async def _send_card(self, reply: Reply, duel_id: int) -> None:
        duels = self.services.duels
        with speaking(await reply.server_language()):
            message_id = await reply.send(duel_screen(await duels.sheet(duel_id)), private=False)
        await duels.keep_card_current(duel_id, message_id)
        self.bot.scheduler.wake()

    async def _edit_card(self, reply: Reply, duel_id: int, note: str = "") -> None:
        pressed = reply.interaction.message
        private = reply.interaction.context.dm_channel or (pressed and pressed.flags.ephemeral)
        with speaking(reply.language if private else await reply.server_language()):
            sheet = await self.services.duels.sheet(duel_id)
            card = duel_screen(sheet, reply.visitor.id if private else None)
            if private and pressed and not pressed.flags.ephemeral:
                card = with_stop_button(card)
            await reply.edit(card._replace(text=lines(card.text, note)))

    async def _call_off(self, reply: Reply, duel_id: int, as_host: bool) -> None:
        await self.services.duels.call_off(reply.visitor, duel_id, as_host)
        await self._edit_card(reply, duel_id)
        self.bot.scheduler.wake()


def _is_where_made(interaction: Interaction, duel: Challenge) -> bool:
    """Whether the rival would see an answer here. Without a channel, the server is compared."""
    if duel.channel_id:
        return interaction.channel_id == duel.channel_id
    same_server = interaction.guild_id == duel.guild_id
    return same_server and not interaction.context.dm_channel and answers_are_public(interaction)


def _whereabouts(rematch: Challenge) -> str:
    if rematch.channel_id:
        channel = f"<#{rematch.channel_id}>"
        return _("Your rival can accept in {channel}.", channel=channel)
    return _("Your rival can accept with /board.")
