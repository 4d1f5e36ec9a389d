"""A player's settings."""

from collections.abc import Sequence

from bot.language.catalogue import LANGUAGES
from bot.services.context import Context, Visitor
from bot.services.errors import check_choices
from bot.services.league.leaderboards import refresh_totals
from bot.storage import players
from bot.storage.players import HELPFUL_ORDER, TABLE_ORDER, Player

_ON_OR_OFF = True, False
SETTINGS: dict[str, Sequence[str | bool] | None] = {
    "autoplay": _ON_OR_OFF,
    "display": ("picture", "text"),
    # An unknown theme is drawn as the default one.
    "theme": None,
    "colours": ("auto", "two", "four"),
    **dict.fromkeys(("tips", "global_boards"), _ON_OR_OFF),
    "move_order": (TABLE_ORDER, HELPFUL_ORDER),
    "language": ("", *LANGUAGES),
    "pings": _ON_OR_OFF,
}


class Players:
    def __init__(self, context: Context) -> None:
        self.context = context

    async def get(self, player_id: int) -> Player:
        """The stored player, or one with the default settings."""
        return await self.context.read(players.get, player_id)

    async def follow_locale(self, player: Player, locale: str) -> None:
        """Note that a stored player's Discord language has changed, for their direct messages."""
        if player.locale and locale and locale != player.locale:
            async with self.context.database.one_write() as db:
                await players.update(db, player.id, locale=locale)

    async def change(self, visitor: Visitor, **settings: str | bool | None) -> Player:
        """Store the settings that are not None. Turning tips on starts them afresh."""
        changes = {name: value for name, value in settings.items() if value is not None}
        check_choices(SETTINGS, **changes)
        if not changes:
            return await self.get(visitor.id)
        async with self.context.acting_for(visitor) as db:
            await players.update(db, visitor.id, **changes)
            if changes.get("tips"):
                await players.set_tips_learned(db, visitor.id, "")
            if "global_boards" in changes:
                await refresh_totals(db, visitor.id, self.context.today())
            return await players.get(db, visitor.id)
