"""Games that are lessons."""

from bot.storage.db.database import Session

_LESSONS = "games WHERE player_id = :player AND kind = 'lesson'"


async def done(db: Session, player_id: int) -> set[str]:
    query = f"SELECT DISTINCT practising FROM {_LESSONS} AND status = 'won'"
    return set(await db.column(query, player=player_id))


async def under_way(db: Session, player_id: int, deal_code: str) -> int | None:
    query = f"SELECT id FROM {_LESSONS} AND deal_code = :code AND status = 'playing'"
    game_id: int | None = await db.value(query, player=player_id, code=deal_code)
    return game_id


async def is_newcomers_first(db: Session, player_id: int, game_id: int) -> bool:
    """Whether the player has no later game, no other ranked deal, and no deal played to its end."""
    query = """SELECT 1 FROM games WHERE player_id = :player AND id <> :game AND (
        id > :game OR kind = 'ranked-deal' OR kind = 'casual-deal' AND status IN ('won', 'lost')
    ) LIMIT 1"""
    return not await db.value(query, player=player_id, game=game_id)
