"""Exporting and deleting everything stored about a player."""

from typing import Any

from bot.services.challenges.challenges import attempt_digest, end_now, locked_challenge
from bot.services.context import Context
from bot.services.playing.game import Outcome
from bot.services.rating.shown import current_rating
from bot.storage import challenges, deals, games, players, results
from bot.storage.challenges import State
from bot.storage.db.database import Row
from bot.storage.games import GameRow

EXPORT_BATCH = 100


class Privacy:
    def __init__(self, context: Context) -> None:
        self.context = context

    async def export(self, player_id: int) -> dict[str, Any]:
        """Every stored row, by table, and the number `puzzle_rating`.

        A game's deck, code and main idea are left out while they are hidden.
        """
        now, after = self.context.now(), 0
        async with self.context.database.snapshot() as db:
            rating = (await current_rating(db, player_id, now)).rating
            data: dict[str, Any] = {"puzzle_rating": round(rating)}
            data |= await players.personal_rows(db, player_id)
            data["games"] = []
            secret = await challenges.secret_games(db, player_id, now)
            # A few at a time, so that other players' presses are answered in between.
            while rows := await games.page_of_player(db, player_id, after, EXPORT_BATCH):
                data["games"] += [_shown(row, row.id in secret) for row in rows]
                after = rows[-1].id
        return data

    async def delete(self, player_id: int) -> None:
        """Erase the player. Their attempts at open challenges stay used.

        Their invitations end, and so does a duel whose other player is only waiting for them.
        """
        async with self.context.locking(player_id) as db:
            for result in await results.ranked(db, player_id):
                if not result.settled:
                    digest = attempt_digest(result.challenge_id, result.round, player_id)
                    await challenges.spend_attempt(db, result.challenge_id, digest)
            now = self.context.now()
            for duel_id in await challenges.duels_still_on(db, player_id, now):
                duel = await locked_challenge(db, duel_id)
                rivals_games = await games.attempts(db, duel_id, duel.rival_of(player_id) or 0)
                if duel.state == State.INVITED:
                    await end_now(db, duel, now, State.CANCELLED)
                elif any(row.status != Outcome.PLAYING for row in rivals_games):
                    await end_now(db, duel, now, duel.state)
            await deals.retire_puzzles_known_to(db, player_id)
            await players.delete(db, player_id)
        await self.context.database.erase_deleted()


def _shown(row: GameRow, secret: bool) -> Row:
    hidden = secret if row.challenge_id else row.status == Outcome.PLAYING
    withheld = ("checkpoint", "deck", "deal_code", "idea") if hidden else ("checkpoint",)
    return {name: value for name, value in vars(row).items() if name not in withheld}
