"""A game's own message, in play and once it is over."""

from collections.abc import Sequence
from functools import partial

from discord import ButtonStyle

from bot.analysis.hints import Hint
from bot.chat.drawing import button, marked_up
from bot.chat.markup import lines, spoken
from bot.chat.screen import Button, Screen, main_button
from bot.chat.screens.controls import lesson_rows, on, playing_rows
from bot.chat.screens.more import every_move_rows
from bot.engine.cards import Card
from bot.engine.view import View
from bot.engine.whereabouts import whereabouts
from bot.language import _, pgettext
from bot.present import game as words
from bot.present import screen as described
from bot.present.kinds import words_of
from bot.present.offers import NO_OFFER, Offer
from bot.present.past_games import past_games_choice
from bot.present.ranked import RaceTable, Standings
from bot.present.screen import Choice, Picture
from bot.present.targets import Act, Analyse, Page, Share
from bot.present.text import Text, aside, dotted, line, named, strong
from bot.render.board import board_picture, waste_picture
from bot.render.marks import Marks, marks_of, spots_of
from bot.render.text import ALT_TEXT_LIMIT, alt_text, text_board, text_waste
from bot.services.playing.game import Outcome
from bot.services.playing.kinds import Action
from bot.services.playing.snapshot import Snapshot
from bot.storage.players import Player

# The most buttons that Discord takes in one row.
_ROW = 5


def table_picture(view: View, marks: Marks, before: str = "") -> Picture:
    """On a text display, `before` comes ahead of the board."""
    return Picture(
        partial(board_picture, view, marks=marks),
        alt_text(view, marks.open_table),
        lambda: lines(before, text_board(view, marks.open_table)),
        # The players of a race or a daily pass through the same few positions of a puzzle.
        key=(view, marks) if marks.open_table else None,
    )


def board_screen(
    game: Snapshot,
    player: Player,
    note: str = "",
    hint: Hint | None = None,
    found: Card | None = None,
    offer: Offer = NO_OFFER,
) -> Screen:
    """A game that is not over."""
    hinted, stuck = hint.move if hint else None, words.dead_end(game)
    finding: list[Text] = [line(stuck.title, *stuck.lines)] if stuck else []
    if hint:
        finding = words.hint_lines(game, hint)
    elif found:
        finding = [line(whereabouts(game.view, found), icon="🔎")]
    notice = lines(marked_up(words.slip_notice(game)), note, marked_up(*finding, *words.news(game)))
    kind, offers = words_of(game), [button(each) for each in offer.choices]
    if stuck:
        # Undo is on the board already. This asks first, since a second tap may land on it.
        offers = [Button(_("Accept the result"), on(game, "resign"))]
    text = lines(
        notice or marked_up(*offer.reason or words.advice(game)), marked_up(aside(kind.rule()))
    )
    screen = _board(game, player, text, Marks(hint=hinted or kind.arrow(), found=found))
    if game.tools == {Action.MOVE}:
        return screen._replace(rows=lesson_rows(game, kind.arrow(), offers), notice=text)
    return screen._replace(rows=playing_rows(game, hinted, bool(notice), offers), notice=notice)


def ended_screen(game: Snapshot, player: Player, ending: described.Screen, note: str) -> Screen:
    """A game ends by a press above the bottom row, so a second tap finds nothing costly there."""
    text = lines(marked_up(ending.title, *ending.lines, *ending.footer), note)
    choices = [each for row in ending.choices[::-1] if isinstance(row, list) for each in row]
    choices.sort(key=lambda each: not isinstance(each.target, Share))
    above = [button(each) for each in choices if _is_harmless(each)]
    bottom = [button(each) for each in choices if not _is_harmless(each)]
    rows = [above, bottom[_ROW:], bottom[:_ROW]]
    if game.outcome is Outcome.RESIGNED and Action.REVIEW in game.actions:
        # A review spoils a second try, so another row takes the place of "Yes, resign".
        rows[:1] = above[:1], above[1:] or [button(past_games_choice())]
    text_above = lines(_heading(game, player, ending.figures), text)
    return _board(game, player)._replace(text=text_above, rows=rows, notice=text)


def waste_screen(game: Snapshot, player: Player) -> Screen:
    in_words = partial(text_waste, game.view, spoken=True)
    alt = text_waste(game.view, spoken=False)[:ALT_TEXT_LIMIT]
    picture = Picture(partial(waste_picture, game.view), alt, in_words, "waste.png")
    back = main_button(pgettext("button: back to the game", "Board"), on(game, "board"))
    return Screen(_heading(game, player), [*playing_rows(game, None)[:-1], [back]], picture)


def every_move_screen(game: Snapshot, player: Player) -> Screen:
    return _board(game, player)._replace(rows=every_move_rows(game))


def question_screen(asked: Action, game: Snapshot, player: Player) -> Screen:
    label, agreed = {
        Action.RESIGN: (
            _("Yes, accept it") if words.dead_end(game) else _("Yes, resign"),
            "resigned",
        ),
        Action.RESTART: (_("Yes, restart"), "restarted"),
        Action.HINT: (_("Yes, give a hint"), "hinted"),
    }[asked]
    yes = Button(label, on(game, agreed), ButtonStyle.danger)
    no = main_button(_("Keep playing"), on(game, "board"))
    # Yes never lies in the row that was pressed, and only Resign is in a bottom row.
    rows = [[yes], [no]] if asked is Action.RESIGN else [[no, yes]]
    question = marked_up(words.question(game, asked))
    return _board(game, player, question)._replace(rows=rows, notice=question)


def _is_harmless(choice: Choice) -> bool:
    """Whether it only shows the player something, and gives no solution away."""
    match choice.target:
        case Page() | Standings() | RaceTable() | Analyse(code="") | Act(action=Action.SHOW_SLIP):
            return True
    return False


def _board(game: Snapshot, player: Player, notice: str = "", marks: Marks | None = None) -> Screen:
    marks = (marks or Marks())._replace(
        last=marks_of([(each.before, each.move) for turn in game.turns for each in turn]).last,
        open_table=game.open_table,
        slip=game.slip.move if game.slip else None,
        named=spots_of(game.slip.named) if game.slip else (),
    )
    last = "" if game.slip else spoken(words.turn_in_words(game.last_turn))
    picture = table_picture(game.view, marks, last)
    return Screen(lines(_heading(game, player), notice), picture=picture)


def _heading(game: Snapshot, player: Player, more: Sequence[Text] = ()) -> str:
    code = game.code and words_of(game).code(game.code)
    small = dotted(*words.figures(game), *more, words.deadline(game), code)
    return marked_up(dotted(strong(named(player.name)), game.title), aside(small))
