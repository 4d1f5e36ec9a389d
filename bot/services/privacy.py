"""Exporting and deleting everything stored about a player."""

from dataclasses import asdict

from bot.services.challenges import attempt_digest, end_now, locked_challenge
from bot.services.context import Context
from bot.services.game import Outcome
from bot.storage import challenges, games, players, results
from bot.storage.challenges import State
from bot.storage.database import Row


class Privacy:
    def __init__(self, context: Context) -> None:
        self.context = context

    async def export(self, player_id: int) -> dict[str, list[Row]]:
        """The deck and code of a game are left out while they would show hidden cards."""
        now = self.context.now()
        async with self.context.database.snapshot() as db:
            data = await players.personal_rows(db, player_id)
            data["games"] = []
            for row in await games.of_player(db, player_id):
                challenge = await challenges.get(db, row.challenge_id) if row.challenge_id else None
                hidden = now < challenge.ends_at if challenge else row.status == Outcome.PLAYING
                withheld = ("checkpoint", "deck", "deal_code") if hidden else ("checkpoint",)
                shown = {name: each for name, each in asdict(row).items() if name not in withheld}
                data["games"].append(shown)
        return data

    async def delete(self, player_id: int) -> None:
        async with self.context.database.transaction() as db:
            await db.lock(player_id)
            for result in await results.ranked(db, player_id):
                if not result.settled:
                    digest = attempt_digest(result.challenge_id, result.round, player_id)
                    await challenges.spend_attempt(db, result.challenge_id, digest)
            for duel_id in sorted(each.id for each in await challenges.invitations(db, player_id)):
                if (duel := await locked_challenge(db, duel_id)).state == State.INVITED:
                    await end_now(db, duel, self.context.now(), State.CANCELLED)
            await players.delete(db, player_id)
