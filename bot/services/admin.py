"""What a server's admins decide. Nothing here reaches another server."""

from dataclasses import replace
from typing import NamedTuple

from bot.engine.errors import Refusal
from bot.services.context import Context, Visitor
from bot.services.leaderboards import refresh_totals
from bot.storage import posts, results, servers
from bot.storage.challenges import Kind
from bot.storage.database import Session
from bot.storage.results import Result
from bot.storage.servers import Server


class Ruling(NamedTuple):
    result: Result
    void: bool


class Admin:
    def __init__(self, context: Context) -> None:
        self.context = context

    async def server(self, guild_id: int) -> Server:
        """The server's settings; the defaults if none are stored."""
        async with self.context.database.reading() as db:
            return await servers.get(db, guild_id)

    async def status(self, guild_id: int) -> tuple[Server, list[str]]:
        """The server's settings, and the names of the players left off its boards."""
        async with self.context.database.reading() as db:
            return await servers.get(db, guild_id), await servers.hidden_names(db, guild_id)

    async def set_channel(self, guild_id: int, channel_id: int | None) -> None:
        """Choose where the daily post goes, or stop it. A post that is stuck follows along."""
        async with self.context.database.transaction() as db:
            await servers.update(db, guild_id, channel_id=channel_id, problem=None, problem_at=None)
            for post in await posts.waiting_dailies(db, guild_id):
                if channel_id is None:
                    await posts.remove(db, post.kind, post.subject, guild_id)
                    if post.tried_at is None:
                        await servers.update(db, guild_id, queued_day="")
                elif channel_id != post.channel_id or post.tried_at is None:
                    await posts.remove(db, post.kind, post.subject, guild_id)
                    now = self.context.now()
                    await posts.add(
                        db, replace(post, channel_id=channel_id, due_at=now, tried_at=None)
                    )

    async def set_hidden(self, guild_id: int, player: Visitor, hidden: bool) -> None:
        async with self.context.acting_for(player) as db:
            await servers.set_hidden(db, guild_id, player.id, hidden)
            await refresh_totals(db, player.id, self.context.today())

    async def rulings(self, guild_id: int, player_id: int) -> list[Ruling]:
        """The player's results that count in this server, latest first."""
        async with self.context.database.reading() as db:
            return await _rulings(db, guild_id, player_id)

    async def result(self, guild_id: int, player_id: int, game_id: int) -> Result:
        return _pick(await self.rulings(guild_id, player_id), game_id)

    async def set_void(self, guild_id: int, player_id: int, game_id: int, void: bool) -> Result:
        async with self.context.database.transaction() as db:
            await db.lock(player_id)
            result = _pick(await _rulings(db, guild_id, player_id), game_id)
            if result.settled and not result.day:
                raise Refusal(f"The table of {result.title} is final, and can't be changed")
            await servers.set_void(db, guild_id, game_id, void)
            await refresh_totals(db, player_id, self.context.today())
        return result


def _pick(rulings: list[Ruling], game_id: int) -> Result:
    for result, _ in rulings:
        if result.game_id == game_id:
            return result
    raise Refusal("That is not one of this player's results in this server")


async def _rulings(db: Session, guild_id: int, player_id: int) -> list[Ruling]:
    member = guild_id in await servers.memberships(db, player_id)
    voids = await servers.voids(db, player_id)
    return [
        Ruling(result, (guild_id, result.game_id) in voids)
        for result in await results.ranked(db, player_id)
        if (member if result.day else result.guild_id == guild_id)
        # An admin may be the rival, who must not learn the score to beat.
        and (result.kind != Kind.DUEL or result.settled)
    ]
