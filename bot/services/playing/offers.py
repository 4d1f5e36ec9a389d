"""Which moves a player is offered, and in what order."""

from bot.services.playing.game import Game
from bot.services.playing.kinds import GameKind
from bot.storage.players import Player

TABLE_ORDER, HELPFUL_ORDER = "table", "helpful"


def wants_helpful_order(game: Game, player: Player) -> bool:
    """Whether the player's setting applies: never in a ranked game or a puzzle."""
    return player.move_order == HELPFUL_ORDER and game.kind is GameKind.CASUAL_DEAL
