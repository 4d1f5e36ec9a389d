"""A player's games, finished or not, and the daily whose review they have yet to see."""

from typing import NamedTuple

from bot.services.playing.game import Game
from bot.services.playing.games import Games
from bot.storage import past_games

PAGE_SIZE = 10


class PastPage(NamedTuple):
    games: list[Game]
    """Newest first."""
    number: int
    """Counted from 0."""
    pages: int


async def past_page(games: Games, player_id: int, number: int) -> PastPage:
    """A page before the first or after the last gives the nearest."""
    async with games.context.database.reading() as db:
        pages = max(-(-await past_games.count(db, player_id) // PAGE_SIZE), 1)
        number = min(max(number, 0), pages - 1)
        ids = await past_games.newest(db, player_id, PAGE_SIZE, number * PAGE_SIZE)
    return PastPage([await games.own(player_id, each) for each in ids], number, pages)


async def latest_finished(games: Games, player_id: int, among: int) -> list[Game]:
    """Those that are over `among` so many of the newest."""
    ids = await games.context.read(past_games.newest, player_id, among, 0)
    opened = [await games.own(player_id, each) for each in ids]
    return [each for each in opened if each.is_over]


async def daily_to_review(games: Games, player_id: int) -> Game | None:
    """Of the last closed day that the player played, the game with most to teach.

    None once they have opened the review of any game of that day.
    """
    game_id = await games.context.read(past_games.daily_to_review, player_id, games.context.now())
    return await games.own(player_id, game_id) if game_id else None
