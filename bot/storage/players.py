"""Players and their settings."""

from dataclasses import dataclass

from bot.language import _
from bot.storage.db.database import Row, Session, assignments, from_row

_BY_PLAYER = """members entrants totals solutions_seen daily_results season_places ratings
    rated_results attempts_to_rate best_runs puzzle_servers reminders sign_ins posts
    live_messages"""
TABLE_ORDER, HELPFUL_ORDER = "table", "helpful"


@dataclass(frozen=True)
class Player:
    id: int
    name: str
    autoplay: bool = True
    display: str = "picture"
    theme: str = "green"
    colours: str = "auto"
    tips: bool = True
    global_boards: bool = False
    tips_learned: str = ""
    """Their names. The column is `lessons`, which is also its name in an export."""
    current_game: int | None = None
    move_order: str = TABLE_ORDER
    language: str = ""
    """A key of `LANGUAGES`; empty to follow the player's Discord language."""
    pings: bool = True
    username: str = ""
    locale: str = ""
    """The player's Discord language as last seen. Discord tells it only in an interaction."""
    dm_channel_id: int | None = None


async def get(db: Session, player_id: int) -> Player:
    """The player, or one with the default settings if nothing is stored."""
    row = await db.row("SELECT * FROM players WHERE id = :id", id=player_id)
    return player_from(row) if row else Player(player_id, _("Deleted player"))


def player_from(row: Row) -> Player:
    row["tips_learned"] = row.pop("lessons")
    return from_row(Player, row)


async def register(
    db: Session, player_id: int, name: str, username: str = "", locale: str = ""
) -> None:
    """Store the player, or their present names. An empty `locale` keeps the stored one."""
    await db.execute(
        "INSERT INTO players (id, name, username, locale) VALUES (:id, :name, :username, :locale) "
        "ON CONFLICT (id) DO UPDATE SET name = excluded.name, username = excluded.username, "
        "locale = coalesce(nullif(excluded.locale, ''), players.locale)",
        id=player_id,
        name=name,
        username=username,
        locale=locale,
    )


async def add_if_new(db: Session, player_id: int, name: str) -> None:
    await db.insert("players", id=player_id, name=name)


async def update(db: Session, player_id: int, **changes: object) -> None:
    await db.execute(
        f"UPDATE players SET {assignments(changes)} WHERE id = :id", id=player_id, **changes
    )


async def set_tips_learned(db: Session, player_id: int, names: str) -> None:
    await update(db, player_id, lessons=names)


async def delete(db: Session, player_id: int) -> None:
    """Foreign keys take the player's every other row along."""
    await db.execute("DELETE FROM players WHERE id = :id", id=player_id)


async def personal_rows(db: Session, player_id: int) -> dict[str, list[Row]]:
    """Everything stored about a player apart from the games themselves."""
    own_games = "game_id IN (SELECT id FROM games WHERE player_id = :id)"
    conditions = {
        "players": "id = :id",
        **dict.fromkeys(_BY_PLAYER.split(), "player_id = :id"),
        "role_holders": "user_id = :id",
        "challenges": "host_id = :id OR guest_id = :id OR organiser_id = :id",
        "races": "host_id = :id",
        **dict.fromkeys(("reviews", "voids", "season_voids", "shares"), own_games),
    }
    return {
        table: await db.rows(f"SELECT * FROM {table} WHERE {condition}", id=player_id)
        for table, condition in conditions.items()
    }
