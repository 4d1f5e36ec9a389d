"""Exporting and deleting everything stored about a player."""

from bot.services.challenges import attempt_digest, end_now, locked_challenge
from bot.services.context import Context
from bot.services.game import Outcome
from bot.storage import challenges, games, players, results
from bot.storage.challenges import State
from bot.storage.database import Row
from bot.storage.games import GameRow

EXPORT_BATCH = 100


class Privacy:
    def __init__(self, context: Context) -> None:
        self.context = context

    async def export(self, player_id: int) -> dict[str, list[Row]]:
        """Every stored row, by table. A game's deck and code are left out while they are hidden."""
        now, after = self.context.now(), 0
        async with self.context.database.snapshot() as db:
            data = await players.personal_rows(db, player_id)
            data["games"] = []
            ends = await games.challenge_ends(db, player_id)
            # A few at a time, so that other players' presses are answered in between.
            while rows := await games.page_of_player(db, player_id, after, EXPORT_BATCH):
                data["games"] += [_shown(row, now < ends.get(row.id, 0)) for row in rows]
                after = rows[-1].id
        return data

    async def delete(self, player_id: int) -> None:
        """Erase the player. Their attempts at open challenges stay used, and invitations end."""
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
        await self.context.database.erase_deleted()


def _shown(row: GameRow, secret: bool) -> Row:
    hidden = secret if row.challenge_id else row.status == Outcome.PLAYING
    withheld = ("checkpoint", "deck", "deal_code") if hidden else ("checkpoint",)
    return {name: value for name, value in vars(row).items() if name not in withheld}
