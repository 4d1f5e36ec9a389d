"""Reviews, and lines to step through."""

from collections.abc import Callable, Sequence

from discord import ButtonStyle

from bot.analysis.hindsight import Hindsight
from bot.analysis.puzzles.explanations import Explanation
from bot.analysis.review import Review
from bot.analysis.solver import Verdict
from bot.chat.markup import lines, plain, sentence
from bot.chat.screen import Button, Screen, action, main_button
from bot.chat.screens.board import table_picture
from bot.chat.screens.controls import on
from bot.engine.layouts import Layout
from bot.engine.moves import DRAW, Move
from bot.engine.view import View
from bot.engine.wording import describe
from bot.language import _, ngettext, pgettext
from bot.render.marks import Marks, spots_of
from bot.services.playing.coach import Line
from bot.services.playing.game import Game, Outcome

LEAP = 10


def review_screen(game: Game, review: Review, hindsight: Hindsight | None = None) -> Screen:
    name = pgettext("title: analysis of a finished game", "Review")
    heading = f"**{name}** · {plain(game.title)}"
    record = game.record
    if game.outcome is Outcome.WON:
        finding = ngettext(
            "You won in {n} move, so no move lost the game.",
            "You won in {n} moves, so no move lost the game.",
            len(record.moves),
        )
        step = main_button(_("Step through it"), on(game, "played", 0))
        return Screen(lines(heading, finding), [[step]])
    if review.at is None:
        finding = (
            _("**Proved lost from the deal.** No play could have won it.")
            if review.after is Verdict.LOST
            else _(
                "**No win found** from any position I tried. That is not a proof that none exists."
            )
        )
        winnable = action("new", game.view.rules.key, "", int(game.row.private))
        return Screen(lines(heading, finding), [[main_button(_("Play a winnable deal"), winnable)]])
    view = record.start.play_all(record.moves[: review.at]).view
    finding = _turning_point(view, record.moves[review.at :], review.at, review)
    if hindsight:
        finding = lines(f"{finding} {hindsight.achievement}", hindsight.foresight)
    rows = [
        [Button(_("Step through the win"), on(game, "line", review.at))],
        [main_button(_("Retry from here"), on(game, "retry"))],
    ]
    picture = table_picture(view, Marks(hint=review.line[0]))
    return Screen(lines(heading, finding), [*rows], picture)


def step_screen(
    title: str,
    line: Line,
    number: int,
    step_to: Callable[[int], str],
    stops: Sequence[int] = (),
    was_played: bool = False,
    purposes: Sequence[Explanation] = (),
) -> Screen:
    """The position after `number` steps of `line`, with the next move marked.

    A step is one move, unless `stops` gives the moves to stop before. A line that `was_played`
    is told, and not advised. `purposes` has one for each step, or none.
    """
    moves = line.record.moves
    stops = stops or range(len(moves))
    number = min(max(number, line.start), len(stops))
    played = stops[number] if number < len(stops) else len(moves)
    view = line.record.start.play_all(moves[:played]).view
    coming = moves[played] if played < len(moves) else None
    if coming and was_played:
        # Translators: {move} is like "9♥ onto 10♠" or "a draw".
        text = _(
            "Move {number} of {total} was {move}.",
            number=number + 1,
            total=len(stops),
            move=_named(view, coming),
        )
    elif coming:
        words = sentence(describe(view, coming))
        text = _(
            "Move {number} of {total}: {move}", number=number + 1, total=len(stops), move=words
        )
    else:
        text = ngettext("The end, with {n} card home.", "The end, with {n} cards home.", view.home)
    more, back = bool(coming), number > line.start
    buttons = [
        Button(
            pgettext("button: one move on", "Next"), step_to(number + 1), ButtonStyle.primary, more
        ),
        Button(
            pgettext("button: moves on", "On {n}", n=LEAP), step_to(number + LEAP), enabled=more
        ),
        Button(pgettext("button: one move back", "Back"), step_to(number - 1), enabled=back),
        Button(
            pgettext("button: moves back", "Back {n}", n=LEAP), step_to(number - LEAP), enabled=back
        ),
    ]
    purpose, named, _idea = purposes[number] if number < len(purposes) else Explanation("")
    is_open = isinstance(line.record.deck, Layout)
    marks = Marks(hint=coming, open_table=is_open, named=spots_of(named), advises=not was_played)
    picture = table_picture(view, marks)
    return Screen(lines(f"**{title}**", text, purpose and f"💡 {purpose}"), [buttons], picture)


def _turning_point(view: View, later: tuple[Move, ...], at: int, review: Review) -> str:
    better = _named(view, review.line[0])
    if not later:
        return _(
            "**The game could still be won** where you stopped, starting with {move}.", move=better
        )
    played = _named(view, later[0])
    return lines(
        _("The last win I found was at move {number}, shown here.", number=at + 1),
        _("You played {move}, after which the game was **proved lost**.", move=played)
        if review.after is Verdict.LOST
        else _(
            "You played {move}, after which **no win was found**, though one may exist.",
            move=played,
        ),
        _("The win was kept by {move}.", move=better),
    )


def _named(view: View, move: Move) -> str:
    # Translators: takes the place of a move, as in "You played a draw".
    words = _("a draw") if move == DRAW else describe(view, move)
    return f"**{words}**"
