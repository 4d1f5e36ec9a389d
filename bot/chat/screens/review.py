"""Reviews, and lines to step through."""

from collections.abc import Callable

from bot.analysis.review import Review
from bot.analysis.solver import Verdict
from bot.chat.markup import lines, plain, sentence
from bot.chat.screen import Button, Screen, action, main_button
from bot.chat.screens.board import table_picture
from bot.chat.screens.controls import on
from bot.engine.moves import DRAW, Move
from bot.engine.view import View
from bot.engine.wording import counted, describe, route
from bot.render.marks import Marks
from bot.services.coach import Line
from bot.services.game import Game, Outcome

LEAP = 10


def review_screen(game: Game, review: Review) -> Screen:
    heading, record = f"**Review** · {plain(game.title)}", game.record
    if review.at is None:
        finding = (
            "**Proved lost from the deal.** No play could have won it."
            if review.after is Verdict.LOST
            else "**No win found** from any position I tried. That is not a proof that none exists."
        )
        winnable = action("new", game.view.rules.key, "easy", int(game.row.private))
        return Screen(lines(heading, finding), [[main_button("Play a winnable deal", winnable)]])
    if game.outcome is Outcome.WON:
        finding = f"You won in {counted(len(record.moves), 'move')}, so no move lost the game."
        return Screen(
            lines(heading, finding), [[main_button("Step through it", on(game, "played", 0))]]
        )
    view = record.start.play_all(record.moves[: review.at]).view
    better = _named(view, review.line[0])
    if review.at == len(record.moves):
        finding = f"**The game could still be won** where you stopped, starting with {better}."
    else:
        verdict = (
            "the game was **proved lost**"
            if review.after is Verdict.LOST
            else "**no win was found**, though one may exist"
        )
        finding = lines(
            f"The last win I found was at move {review.at + 1}, shown here.",
            f"You played {_named(view, record.moves[review.at])}, after which {verdict}.",
            f"The win was kept by {better}.",
        )
    buttons = [
        main_button("Retry from here", on(game, "retry")),
        Button("Step through the win", on(game, "line", review.at)),
    ]
    return Screen(
        lines(heading, finding), [buttons], table_picture(view, Marks(hint=review.line[0]))
    )


def step_screen(title: str, line: Line, number: int, step_to: Callable[[int], str]) -> Screen:
    """The position after `number` moves of `line`, with the next move marked."""
    moves = line.record.moves
    number = min(max(number, line.start), len(moves))
    view = line.record.start.play_all(moves[:number]).view
    coming = moves[number] if number < len(moves) else None
    text = (
        f"Move {number + 1} of {len(moves)}: {sentence(describe(view, coming))}"
        if coming
        else f"The end, with {counted(view.home, 'card')} home."
    )
    buttons = [
        main_button("Next", step_to(number + 1))._replace(enabled=bool(coming)),
        Button(f"On {LEAP}", step_to(number + LEAP), enabled=bool(coming)),
        Button("Back", step_to(number - 1), enabled=number > line.start),
        Button(f"Back {LEAP}", step_to(number - LEAP), enabled=number > line.start),
    ]
    return Screen(f"**{title}**\n{text}", [buttons], table_picture(view, Marks(hint=coming)))


def _named(view: View, move: Move) -> str:
    if move == DRAW:
        return "**a draw**"
    return f"**{describe(view, move)}** ({route(move)})"
