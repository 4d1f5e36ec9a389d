"""Large databases of daily results, for the leaderboard and settling benchmarks."""

from itertools import product
from random import Random
from typing import NamedTuple

from bot.analysis.builder import BuiltDeal
from bot.analysis.difficulty import Difficulty
from bot.engine.decks import DECK_SIZE, shuffled_deck
from bot.engine.moves import DRAW
from bot.engine.rules import rules_for
from bot.services.calendar import DAY, HOUR
from bot.services.context import Context
from bot.services.deals import dealing
from bot.services.league.daily_days import DAILY_GAMES
from bot.services.league.leaderboards import refresh_totals, result_of
from bot.storage import challenges
from bot.storage.daily_results import PUZZLE, DailyResult
from bot.storage.db.database import Session, insertion
from bot.storage.games import GameRow

# Noon on Sunday 28 February 2027, when the week's and the month's boards are at their fullest.
NOW = 1_803_816_000
GAMES = (PUZZLE, *DAILY_GAMES)
PAR = 220
# As long as the stored moves and checkpoint of a whole game.
WHOLE_GAME = {"turns": "d " * 300, "checkpoint": "0" * 350}
NO_MOVES = {"turns": "", "checkpoint": ""}


class Daily(NamedTuple):
    challenge: challenges.Challenge
    deal_code: str


async def add_dailies(context: Context, days: int, rng: Random) -> list[Daily]:
    """The dailies of the days up to `NOW`, latest first. All but today's are settled."""
    dailies = []
    async with context.database.transaction() as db:
        for back, game in product(range(days), GAMES):
            rules = rules_for(DAILY_GAMES[0] if game == PUZZLE else game)
            day = context.calendar.day(NOW - back * DAY)
            opens, closes = context.calendar.start(day), context.calendar.end(day)
            daily = challenges.Challenge(
                *(context.new_id(), "daily", "", rules.key, "easy", opens, closes, closes + HOUR),
                settled=back > 0,
                day=str(day),
                puzzle=game == PUZZLE,
                number=days - back,
            )
            await challenges.add(db, daily)
            built = BuiltDeal(shuffled_deck(rng), (DRAW,) * PAR)
            deal = await dealing.store(db, context, rules, Difficulty.EASY, built, pooled=False)
            await challenges.add_round(db, daily.id, 1, deal.code)
            dailies.append(Daily(daily, deal.code))
        await db.execute(
            "UPDATE deals SET puzzle = 1 WHERE code IN "
            "(SELECT deal_code FROM rounds JOIN challenges ON id = challenge_id WHERE puzzle = 1)"
        )
        # Every earlier season has been frozen.
        await db.insert("seasons", guild_id=0, month="2027-01")
    return dailies


async def add_player(db: Session, player: int, guild_ids: list[int]) -> None:
    await db.insert("players", id=player, name=f"Player {player}", global_boards=1)
    for guild_id in guild_ids:
        await db.insert("members", guild_id=guild_id, player_id=player)


def game_row(
    context: Context, player: int, daily: Daily, rng: Random, filler: dict[str, str]
) -> dict[str, object]:
    """A finished game. About a third are wins."""
    home = min(DECK_SIZE, rng.randrange(150))
    return {
        "id": context.new_id(),
        "player_id": player,
        "challenge_id": daily.challenge.id,
        "deal_code": daily.deal_code,
        "status": "won" if home == DECK_SIZE else "lost",
        "home": home,
        "moves": 90 + home + rng.randrange(90),
        **dict.fromkeys(("round", "private", "version"), 1),
        **dict.fromkeys(("started_at", "assisted"), 0),
        **filler,
    }


async def add_results(
    db: Session,
    context: Context,
    player: int,
    dailies: list[Daily],
    rng: Random,
    filler: dict[str, str] = WHOLE_GAME,
) -> None:
    """Store a finished game and its result for each daily, and the player's totals."""
    rows = [game_row(context, player, daily, rng, filler) for daily in dailies]
    results = [_result(row, daily) for row, daily in zip(rows, dailies, strict=True)]
    if rows:
        await db.execute_many(insertion("games", list(rows[0])), rows)
        await db.execute_many(
            insertion("daily_results", DailyResult._fields), [each._asdict() for each in results]
        )
        await refresh_totals(db, player, context.today())


def _result(row: dict[str, object], daily: Daily) -> DailyResult:
    challenge = daily.challenge
    of_deal = {"rules": challenge.rules, "difficulty": "easy", "deck": "", "par": PAR}
    unplaced = {"board_channel": None, "board_message": None}
    game = GameRow(**row, **of_deal, **unplaced, puzzle=challenge.puzzle)
    return result_of(game, challenge.day or "")
