"""A puzzle: each move is judged, only those made by hand count, and the third slip ends it."""

from bot.analysis.puzzles.hints import puzzle_hint
from bot.engine.errors import Refusal
from bot.engine.moves import Move
from bot.language import N_, _
from bot.services.errors import NoGame
from bot.services.playing import slips
from bot.services.playing.game import NOT_OVER, REFUSED_IF_RANKED, Game, Outcome, Referee
from bot.services.playing.kinds import Action, GameKind
from bot.services.playing.searches import Searches
from bot.services.playing.tips import Tip
from bot.services.rating.attempts import rate_decided
from bot.services.rating.shown import RatingChange, change_by
from bot.storage import puzzle_tables, results
from bot.storage.db.database import Session
from bot.storage.games import GameRow

_ONE_BY_ONE = N_("In a puzzle, each move is played by itself")
_NO_REVIEW = {Action.REVIEW: N_("A puzzle needs no review: each move is judged as it is made")}
_REFUSED = {
    **dict.fromkeys((Action.REPLAY, Action.RETRY), NOT_OVER),
    **dict.fromkeys((Action.KEEP_DRAWING, Action.ALL_HOME, Action.FINISH), _ONE_BY_ONE),
    **dict.fromkeys(
        (Action.UNDO, Action.REDO),
        N_("A puzzle needs no undo: every move that stands keeps the win"),
    ),
    Action.RESTART: N_("A puzzle needs no restart: it can still be won from here"),
    **_NO_REVIEW,
}
_TIP = N_(
    "Send every card home. "
    "A move that throws the win away is a slip, and is taken back. Three slips end it."
)


class _Puzzle(Referee):
    refused_after = _NO_REVIEW
    # Each move is judged by a worker that all players share.
    longest_batch = 60
    adviser = staticmethod(puzzle_hint)

    async def judge(self, game: Game, move: Move, searches: Searches) -> Game:
        return await slips.judged(game, move, searches)

    async def recall(self, game: Game, searches: Searches) -> Game:
        return await slips.recalled(game, searches)

    def count(self, game: Game) -> int:
        return game.row.trail.count(slips.STOOD)

    def outcome(self, game: Game) -> Outcome:
        if game.view.is_won:
            return Outcome.WON
        return Outcome.PLAYING if game.slips_left else Outcome.LOST

    async def record(self, db: Session, row: GameRow, now: int) -> RatingChange | None:
        await rate_decided(db, row.player_id, now)
        return await change_by(db, row.id)

    def tips(self, game: Game) -> list[Tip]:
        return [Tip(f"puzzle-{game.view.rules.build}", _TIP)]

    def over(self, game: Game) -> NoGame:
        return NoGame(_("Your last puzzle is over. /puzzle starts another"), puzzle=True)

    def rating_words(self, game: Game) -> tuple[str, str]:
        # Translators: these say whether a puzzle changes its player's rating.
        word = _("rated") if game.will_be_rated else _("unrated")
        if game.rating_at_stake and game.challenge and game.row.slips:
            word = _("rated 0 if time runs out")
        return "" if game.rating else word, _rating_note(game)


class PracticePuzzle(_Puzzle):
    kind = GameKind.PRACTICE_PUZZLE
    refused = _REFUSED

    def title(self, game: Game) -> str:
        return game.titled(_("Practice puzzle"))

    def shows_code(self, game: Game) -> bool:
        return True


class RunPuzzle(_Puzzle):
    kind = GameKind.RUN_PUZZLE
    refused = (
        _REFUSED
        | REFUSED_IF_RANKED
        | {
            Action.HINT: N_("There are no hints in a run"),
            Action.RESTART: _REFUSED[Action.RESTART],
        }
    )

    async def record(self, db: Session, row: GameRow, now: int) -> RatingChange | None:
        if best := (await results.puzzle_tally(db, row.player_id)).best_run:
            await puzzle_tables.set_best_run(db, row.player_id, best)
        return await super().record(db, row, now)

    def check_export(self, game: Game) -> None:
        if not game.is_over:
            raise Refusal(_("A run's puzzle can be exported once it is over"))

    def title(self, game: Game) -> str:
        return game.titled(_("Run, puzzle {number}", number=game.row.round))


class RankedPuzzle(_Puzzle):
    kind = GameKind.RANKED_PUZZLE
    refused = _REFUSED | REFUSED_IF_RANKED

    def title(self, game: Game) -> str:
        total = game.challenge.rounds if game.challenge else 1
        return game.titled(_("puzzle {number} of {total}", number=game.row.round, total=total))


def _rating_note(game: Game) -> str:
    row = game.row
    if game.brought_back:
        return _("This rated puzzle is still open. Solve it or give it up to get another.")
    if not (game.is_over or game.became_assisted) or game.will_be_rated:
        return ""
    if game.rating:
        text = game.rating.text
        return _("{rating}: help scores 0.", rating=text) if row.helped else text
    if row.starter:
        return _("Unrated: this puzzle comes with the bot, and so does its solution.")
    if row.assisted and not row.helped:
        return _("Unrated: only a first try counts.")
    return "" if game.challenge else _("Unrated: only a new puzzle that I choose counts.")
