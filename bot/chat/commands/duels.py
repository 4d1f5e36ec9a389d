"""Duels."""

import discord
from discord import app_commands

from bot.analysis.difficulty import Difficulty
from bot.chat.choices import DIFFICULTIES, GAMES
from bot.chat.feature import Feature, Interaction
from bot.chat.markup import lines
from bot.chat.reply import Reply, visitor_of
from bot.chat.router import component
from bot.chat.screens.duel import duel_screen
from bot.engine.errors import Refusal
from bot.engine.rules import rules_for
from bot.services.games import DEFAULT_GAME
from bot.storage.challenges import State

# Seconds after which the host can't be expected to notice a change to the card.
CARD_IN_SIGHT = 120


class Duels(Feature):
    @app_commands.command()
    @app_commands.describe(
        opponent="Leave this out to take on anyone",
        game="Alternations unless you choose another",
        difficulty="Medium unless you choose another",
    )
    @app_commands.choices(game=GAMES, difficulty=DIFFICULTIES)
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=True)
    async def duel(
        self,
        interaction: Interaction,
        opponent: discord.User | None = None,
        game: str = DEFAULT_GAME,
        difficulty: str = Difficulty.MEDIUM.value,
    ) -> None:
        """Challenge someone to the same deal."""
        reply = Reply.of(interaction)
        if opponent and opponent.bot:
            raise Refusal("Bots don't duel; name a person, or nobody to take on anyone")
        # Where the bot is no member it can't post, so there the card's button shows the result.
        channel_id = interaction.channel_id if interaction.is_guild_integration() else None
        guest = visitor_of(opponent) if opponent else None
        duel = await self.services.duels.invite(
            reply.visitor, guest, rules_for(game), difficulty, channel_id
        )
        await reply.send(duel_screen(await self.services.duels.sheet(duel.id)), private=False)

    @component("accept")
    async def accept(self, reply: Reply, duel_id: int) -> None:
        if await self._shown_as_ended(reply, duel_id):
            return
        duels = self.services.duels
        news = await duels.accept(reply.visitor, duel_id)
        sheet = await duels.sheet(duel_id)
        card = duel_screen(sheet)
        game = await self.dealt(
            reply,
            lambda: duels.play(reply.visitor, duel_id),
            announce=lambda notice: reply.edit(card._replace(text=lines(card.text, notice))),
        )
        await reply.edit(card)
        if news and self.services.context.now() - sheet.table.challenge.opens_at > CARD_IN_SIGHT:
            await reply.send(card, private=False)
        await self.boards.post(reply, game)

    @component("decline")
    async def decline(self, reply: Reply, duel_id: int) -> None:
        if not await self._shown_as_ended(reply, duel_id):
            await self.services.duels.decline(reply.visitor, duel_id)
            await self.refresh_card(reply, duel_id)

    @component("duel")
    async def play(self, reply: Reply, duel_id: int) -> None:
        game = await self.dealt(reply, lambda: self.services.duels.play(reply.visitor, duel_id))
        await self.boards.post(reply, game)

    @component("card")
    async def refresh_card(self, reply: Reply, duel_id: int) -> None:
        await reply.edit(duel_screen(await self.services.duels.sheet(duel_id)))

    @component("rematch")
    async def rematch(self, reply: Reply, duel_id: int) -> None:
        duels, visitor = self.services.duels, reply.visitor
        duel = await duels.rematch(visitor, duel_id)
        if duel.state == State.INVITED and duel.guest_id == visitor.id:
            await duels.accept(visitor, duel.id)
        await reply.send(duel_screen(await duels.sheet(duel.id)), private=False)

    async def _shown_as_ended(self, reply: Reply, duel_id: int) -> bool:
        sheet = await self.services.duels.sheet(duel_id)
        if sheet.table.final:
            await reply.edit(duel_screen(sheet))
        return sheet.table.final
