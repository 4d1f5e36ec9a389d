"""What a review found, in words."""

from bot.analysis.review import Review
from bot.analysis.search import Verdict
from bot.engine.moves import DRAW, Move
from bot.engine.view import View
from bot.engine.wording import describe
from bot.language import _, ngettext
from bot.present.text import Line, Text, phrase, strong
from bot.services.playing.game import Game


def findings(game: Game, review: Review) -> list[Text]:
    """Of a deal. They claim no more than the search proved."""
    record = game.record
    if game.view.is_won:
        return [
            ngettext(
                "You won in {n} move, so no move lost the game.",
                "You won in {n} moves, so no move lost the game.",
                len(record.moves),
            )
        ]
    if review.at is None and review.after is Verdict.LOST:
        return [phrase("**Proved lost from the deal.** No play could have won it.")]
    if review.at is None:
        return [
            phrase(
                "**No win found** from any position I tried. That is not a proof that none exists."
            )
        ]
    view = record.start.play_all(record.moves[: review.at]).view
    better = _named(view, review.line[0])
    if review.at == len(record.moves):
        return [
            phrase(
                "**The game could still be won** where you stopped, starting with {move}.",
                move=better,
            )
        ]
    played = _named(view, record.moves[review.at])
    return [
        _("The last win I found was at move {number}.", number=review.at + 1),
        phrase("You played {move}, after which the game was **proved lost**.", move=played)
        if review.after is Verdict.LOST
        else phrase(
            "You played {move}, after which **no win was found**, though one may exist.",
            move=played,
        ),
        phrase("The win was kept by {move}.", move=better),
    ]


def move_name(view: View, move: Move) -> str:
    # Translators: takes the place of a move, as in "You played a draw".
    return _("a draw") if move == DRAW else describe(view, move)


def _named(view: View, move: Move) -> Line:
    return strong(move_name(view, move))
