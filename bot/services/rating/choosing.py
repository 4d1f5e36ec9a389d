"""Choosing a practice puzzle to suit a player's rating."""

from bot.analysis.difficulty import PUZZLE_GRADES, Difficulty
from bot.analysis.glicko import opponent_for
from bot.analysis.puzzles.first_rating import grade_near, usual_rating
from bot.engine.errors import Refusal
from bot.engine.rules import Rules
from bot.language import _
from bot.services.deals.dealing import PoolEmpty
from bot.services.rating.shown import is_provisional, rating_at
from bot.storage import deals, rated_puzzles, ratings
from bot.storage.db.database import Session
from bot.storage.deals import Deal

EXPECTED_SCORE = 2 / 3
BEGINNERS_PUZZLES = 2
"""A player's practice is of the beginners' grade until they have this many rated results."""
# The aim moves this far for a whole point that the last result was above or below the expected.
# So a player between two grades gets some of each, and a failure is followed by an easier puzzle.
_PULL = 240
# Ratings this far apart suit a player alike: the expected scores differ by about 0.1.
_NEAR = 75
# Puzzles are made in search of an idea only until the pool holds this many of one grade.
_MOST_SPARE = 60


async def choose_puzzle(
    db: Session, player_id: int, rules: Rules, difficulty: str | None, idea: str, now: int
) -> str:
    """The code of a puzzle that the player has not met, taken from the pool if it was there.

    It is a starter, and so unrated, only if that spares a wait. An empty `idea` stands for any.
    Raises `PoolEmpty` if a puzzle has to be made first, and `Refusal` if many have been made and
    none has the idea.
    """
    wanted, is_unsure = await _aim(db, player_id, now)
    grade = Difficulty(difficulty) if difficulty else grade_near(wanted)
    is_newcomer = is_unsure and grade in (Difficulty.BEGINNER, Difficulty.EASY) and not idea
    grades = [grade] if difficulty or is_newcomer else PUZZLE_GRADES
    if idea and not difficulty and grade is Difficulty.BEGINNER:
        # Some ideas hardly ever come up among so few cards.
        grade = Difficulty.EASY

    def distance(puzzle: Deal) -> float:
        return abs(puzzle.rating - wanted)

    while True:
        found = await rated_puzzles.nearest(db, player_id, rules.key, grades, wanted, idea, now)
        if not any(idea or each.difficulty == grade or distance(each) <= _NEAR for each in found):
            break
        best = min(found, key=distance)
        played = [each for each in found if each.plays]
        if not difficulty:
            played = [each for each in played if distance(each) <= distance(best) + _NEAR]
        # One that others have played comes first, so that people's results correct its rating.
        best = min(played, key=distance, default=best)
        # Another process may have taken it from the pool meanwhile, for a challenge.
        if not best.pooled or await deals.take(db, best.code):
            return best.code
    if starter := await rated_puzzles.starter_new_to(db, player_id, rules.key, grade, idea, now):
        return starter
    if idea and (await deals.pool_depths(db, True)).get((rules.key, grade), 0) >= _MOST_SPARE:
        raise Refusal(_("I have no new puzzle with that idea just now. Please try again later"))
    raise PoolEmpty(rules, grade, puzzle=True)


async def _aim(db: Session, player_id: int, now: int) -> tuple[float, bool]:
    """The rating of a puzzle that suits the player, and whether their own is provisional."""
    stored = (await ratings.of_players(db, [player_id])).get(player_id)
    if not stored or stored.results < BEGINNERS_PUZZLES:
        return usual_rating(Difficulty.BEGINNER).rating, True
    player, latest = rating_at(stored, now), await ratings.latest_results(db, player_id, 1)
    pull = _PULL * (latest[0].score - EXPECTED_SCORE) if latest else 0
    return opponent_for(player.rating, EXPECTED_SCORE) + pull, is_provisional(player)
