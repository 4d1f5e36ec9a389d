"""Reviews, and what is stepped through: a game, a solution, or a slip."""

from collections.abc import Callable, Mapping
from functools import partial

from discord import ButtonStyle

from bot.analysis.puzzles.explanations import Explanation
from bot.chat.drawing import button, marked_up
from bot.chat.markup import lines, plain, sentence
from bot.chat.screen import Button, Screen, action, main_button
from bot.chat.screens.board import table_picture
from bot.chat.screens.controls import on
from bot.engine.layouts import Layout
from bot.engine.wording import describe
from bot.language import _, ngettext, pgettext
from bot.present.past_games import past_games_choice
from bot.present.review import findings, move_name
from bot.render.marks import Marks, spots_of
from bot.services.playing.coach import Line
from bot.services.playing.game import Outcome
from bot.services.playing.reviews import Analysis
from bot.services.playing.shown_slips import ShownSlip

LEAP = 10
# More turns than any line has.
DEAD_END = 999


def review_screen(analysis: Analysis, has_web: bool) -> Screen:
    screen, more = _findings_screen(analysis), [button(past_games_choice())]
    if has_web:
        more.insert(0, Button(_("Analysis board"), action("web-review", analysis.game.id)))
    return screen._replace(rows=[more, *screen.rows])


def show_me_screen(game_id: int, shown: ShownSlip, number: int = DEAD_END) -> Screen:
    """The table after `number` of the line's turns. By default it is the dead end."""
    last = len(shown.frames) - 1
    number = min(max(number, 0), last)
    frame, step_to = shown.frames[number], partial(action, "slip-step", game_id, shown.key)
    if number == last:
        # Back may lead to step 0 too, and ids must differ.
        steps = [main_button(_("From the slip"), step_to(-1))]
    else:
        steps = [main_button(pgettext("button: one move on", "Next"), step_to(number + 1))]
    back = pgettext("button: one move back", "Back")
    steps.append(Button(back, step_to(number - 1), enabled=number > 0))
    if shown.earlier_key:
        steps.append(Button(_("Another slip"), action("slip-step", game_id, shown.earlier_key)))
    text = sentence(frame.text)
    coming = frame.turn[0] if frame.turn else None
    marks = Marks(hint=coming, open_table=True, named=spots_of(frame.named), advises=False)
    return Screen(
        lines(f"**{shown.title}**", text), [steps], table_picture(frame.view, marks), notice=text
    )


def _findings_screen(analysis: Analysis) -> Screen:
    game, _progress, review, hindsight, win = analysis
    assert review is not None
    name = pgettext("title: analysis of a finished game", "Review")
    text = lines(f"**{name}** · {plain(game.title)}", marked_up(*findings(game, review)))
    if game.outcome is Outcome.WON:
        return Screen(text, [[main_button(_("Step through it"), on(game, "played", 0))]])
    if not (win and hindsight):
        winnable = action("new", game.view.rules.key, "", int(game.row.private))
        return Screen(text, [[main_button(_("Play a winnable deal"), winnable)]])
    rows = [
        [Button(_("Step through the win"), on(game, "line", win.start))],
        [main_button(_("Retry from here"), on(game, "retry"))],
    ]
    view = win.record.start.play_all(win.record.moves[: win.start]).view
    picture = table_picture(view, Marks(hint=review.line[0]))
    return Screen(lines(f"{text} {hindsight.achievement}", hindsight.foresight), [*rows], picture)


def step_screen(
    title: str,
    line: Line,
    number: int,
    step_to: Callable[[int], str],
    decisions: Mapping[int, Explanation] | None = None,
    was_played: bool = False,
) -> Screen:
    """The position after `number` steps of `line`, with the next move marked.

    A step is one move, unless `decisions` gives the moves to stop before, each with its purpose.
    A line that `was_played` is told, and not advised.
    """
    moves = line.record.moves
    stops = list(decisions or range(len(moves)))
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
            move=f"**{move_name(view, coming)}**",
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
    purpose, named, _idea = (decisions or {}).get(played, Explanation(""))
    is_open = isinstance(line.record.deck, Layout)
    marks = Marks(hint=coming, open_table=is_open, named=spots_of(named), advises=not was_played)
    picture = table_picture(view, marks)
    return Screen(lines(f"**{title}**", text, purpose and f"💡 {purpose}"), [buttons], picture)
