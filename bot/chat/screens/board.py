"""A game's own message, in play and once it is over."""

from functools import lru_cache, partial

from discord import ButtonStyle

from bot.analysis.difficulty import Difficulty, difficulty_name
from bot.analysis.hints import Hint
from bot.chat.markup import lines, plain, sentence, shown_name, spoken
from bot.chat.screen import Button, Screen, action, main_button
from bot.chat.screens.controls import on, playing_rows
from bot.chat.screens.game_over import (
    ending_rows,
    ending_text,
    no_way_forward,
    rating_line,
    secrecy_note,
)
from bot.chat.screens.more import every_move_rows
from bot.engine.cards import Card
from bot.engine.endings import is_dead_end
from bot.engine.moves import DRAW
from bot.engine.view import View
from bot.engine.whereabouts import whereabouts
from bot.engine.wording import describe
from bot.language import _, current_language, ngettext
from bot.present.screen import Picture
from bot.render.board import board_picture, waste_picture
from bot.render.looks import Look
from bot.render.marks import Marks, marks_of, spots_of
from bot.render.text import ALT_TEXT_LIMIT, alt_text, text_board, text_waste
from bot.services.playing.game import Game
from bot.services.playing.kinds import GameKind
from bot.services.playing.snapshot import SeenMove, Snapshot, snapshot_of
from bot.storage.players import Player


def _drawn(view: View, marks: Marks, look: Look) -> bytes:
    if marks.open_table:
        return _drawn_puzzle(view, marks, look, current_language())
    return board_picture(view, look, marks)


@lru_cache(maxsize=200)
def _drawn_puzzle(view: View, marks: Marks, look: Look, _language: str) -> bytes:
    """Kept, since the players of a race or a daily pass through the same few positions."""
    return board_picture(view, look, marks)


def table_picture(view: View, marks: Marks, before: str = "") -> Picture:
    """On a text display, `before` comes ahead of the board."""
    return Picture(
        partial(_drawn, view, marks),
        alt_text(view, marks.open_table),
        lambda: lines(before, text_board(view, marks.open_table)),
    )


def board_screen(
    game: Game | Snapshot,
    player: Player,
    note: str = "",
    hint: Hint | None = None,
    found: Card | None = None,
    warm_up: bool = False,
) -> Screen:
    """A finished ranked game has more to say: see `ended_screen`."""
    game = snapshot_of(game, player)
    if game.is_over:
        return ended_screen(game, player, note)
    hinted = hint.move if hint else None
    assisted = "-# " + _("This game now counts as assisted.") if game.became_assisted else None
    notice = lines(
        _slip_notice(game), note, _finding(game, hint, found), assisted, rating_line(game)
    )
    easier = None
    if warm_up:
        easier = Button(_("Warm up first"), action("puzzle", game.view.rules.game, "easy", 1))
    give_up = Button(_("Give up"), on(game, "resign")) if game.brought_back else None
    rows = playing_rows(game, hinted, False, notice=bool(notice), extra=give_up or easier)
    marks = Marks(hint=hinted, found=found)
    screen = _board(game, player, notice or _advice(game, warm_up), marks)
    return screen._replace(rows=rows, notice=notice)


def ended_screen(
    game: Game | Snapshot,
    player: Player,
    note: str = "",
    standing: str = "",
    ranked_buttons: list[Button] | None = None,
) -> Screen:
    """`standing` says how a ranked result compares, and `ranked_buttons` lead on from it."""
    game = snapshot_of(game)
    text = lines(_slip_notice(game), ending_text(game), standing, secrecy_note(game), note)
    rows = ending_rows(game, ranked_buttons or [])
    return _board(game, player, text)._replace(rows=rows, notice=text)


def waste_screen(game: Game | Snapshot, player: Player) -> Screen:
    game = snapshot_of(game, player)
    words = partial(text_waste, game.view, spoken=True)
    alt = text_waste(game.view, spoken=False)[:ALT_TEXT_LIMIT]
    picture = Picture(partial(waste_picture, game.view), alt, words, "waste.png")
    return Screen(_heading(game, player), playing_rows(game, None, True), picture)


def every_move_screen(game: Game | Snapshot, player: Player) -> Screen:
    game = snapshot_of(game)
    return _board(game, player)._replace(rows=every_move_rows(game))


def resign_screen(game: Game | Snapshot, player: Player) -> Screen:
    game = snapshot_of(game)
    question = ngettext(
        "**Resign with {n} card home?**", "**Resign with {n} cards home?**", game.view.home
    )
    if game.kind is GameKind.RUN_PUZZLE:
        question = _("**End this run?**")
    elif game.kind.is_puzzle:
        question = _("**Give up this puzzle?**")
    result = _("That is the result: there is no second try.") if game.challenge else ""
    if game.will_be_rated:
        result = f"{result} {_('It scores 0 for the rating.')}".strip()
    yes = Button(_("Yes, resign"), on(game, "resigned"), ButtonStyle.danger)
    # Resign was in the bottom row, and a finished board has nothing that counts in the next.
    return _asking(game, player, f"{question} {result}".strip(), [[yes], [_no(game)]])


def restart_screen(game: Game | Snapshot, player: Player) -> Screen:
    game = snapshot_of(game)
    question = _("**Restart?** Redo brings the moves back, until a new one is made.")
    if game.restart_is_help:
        question = _("**Restart?** Cards have been seen, so the game will count as assisted.")
    yes = Button(_("Yes, restart"), on(game, "restarted"), ButtonStyle.danger)
    # Restart was not in the bottom row, and both answers lead to the board.
    return _asking(game, player, question, [[_no(game), yes]])


def hint_question_screen(game: Snapshot, player: Player) -> Screen:
    question = f"**{_('Take a hint?')}** {_('It scores 0 for the rating.')}"
    yes = Button(_("Yes, give a hint"), on(game, "hinted"), ButtonStyle.danger)
    return _asking(game, player, question, [[_no(game), yes]])


def _no(game: Snapshot) -> Button:
    return main_button(_("Keep playing"), on(game, "board"))


def _asking(game: Snapshot, player: Player, question: str, rows: list[list[Button]]) -> Screen:
    return _board(game, player, question)._replace(rows=[*rows], notice=question)


def _board(game: Snapshot, player: Player, notice: str = "", marks: Marks | None = None) -> Screen:
    marks = (marks or Marks())._replace(
        last=marks_of([(each.before, each.move) for turn in game.turns for each in turn]).last,
        open_table=game.kind.is_puzzle,
        slip=game.slip.move if game.slip else None,
        named=spots_of(game.slip.named) if game.slip else (),
    )
    last = "" if game.slip else _last_turn_in_words(game.last_turn)
    picture = table_picture(game.view, marks, last)
    return Screen(lines(_heading(game, player), notice), picture=picture)


def _heading(game: Snapshot, player: Player) -> str:
    is_puzzle, challenge = game.kind.is_puzzle, game.challenge
    figures = [] if is_puzzle else [_("{home} of 104 home", home=game.view.home)]
    figures.append(ngettext("{n} move", "{n} moves", game.move_count))
    if game.par and not game.is_over:
        figures.append(_("par {par}", par=game.par))
    if is_puzzle:
        figures.append(_slips(game))
    if challenge:
        figures.append(difficulty_name(game.difficulty))
    if game.rating_figure:
        figures.append(game.rating_figure)
    if game.assisted:
        figures.append(_("assisted"))
    if challenge and not game.is_over and game.ends_soon:
        # Translators: {when} is like "in 20 minutes".
        figures.append(_("ends {when}", when=f"<t:{challenge.deadline}:R>"))
    elif challenge and not game.version:
        figures.append(_("finish by {when}", when=f"<t:{challenge.ends_at}:f>"))
    if game.code:
        code = game.code
        figures.append(_("code {code}", code=code) if is_puzzle else _("deal {code}", code=code))
    return f"**{shown_name(player.name)}** · {plain(game.title)}\n-# {' · '.join(figures)}"


def _slips(game: Snapshot) -> str:
    if game.is_over:
        return ngettext("{n} slip", "{n} slips", game.slips)
    if game.kind is GameKind.RUN_PUZZLE:
        return ngettext(
            "{n} slip left for the whole run", "{n} slips left for the whole run", game.slips_left
        )
    return ngettext("{n} slip left", "{n} slips left", game.slips_left)


def _finding(game: Snapshot, hint: Hint | None, found: Card | None) -> str:
    if hint and hint.move:
        advice = describe(game.view, hint.move)
        if hint.move == DRAW and game.only_draws_matter:
            advice = _("Keep drawing")
        return f"💡 **{sentence(advice)}** {sentence(hint.reason)}"
    if hint:
        return f"💡 {sentence(hint.reason)}"
    if found:
        return f"🔎 {whereabouts(game.view, found)}"
    if game.kind is GameKind.RANKED_DEAL and is_dead_end(game.view):
        return f"{no_way_forward()} " + _("Undo, or resign under More… to record the result.")
    return ""


def _advice(game: Snapshot, warm_up: bool) -> str:
    warning = None
    if warm_up:
        warning = _("Ranked: one try, and not an easy one. It waits while you warm up.")
    elif game.kind is GameKind.RANKED_PUZZLE and not game.version:
        warning = _("Ranked: one try, no hints.")
    elif game.difficulty == Difficulty.SHUFFLED and not game.version:
        warning = _("A plain shuffle can rarely be won.")
    return lines(warning and f"-# {warning}", game.tip and f"🎓 {game.tip}")


def _slip_notice(game: Snapshot) -> str:
    if not game.slip:
        return ""
    move, reason = describe(game.view, game.slip.move), game.slip.reason
    headline = _("**{move}** is a slip, and is taken back.", move=move)
    if not game.slip.charged:
        headline = _("**{move}** was a slip before, so it costs nothing.", move=move)
    return f"🟥 {headline} {reason and sentence(reason)}".strip()


def _last_turn_in_words(turn: tuple[SeenMove, ...]) -> str:
    if not turn:
        return ""
    draws = sum(step.move == DRAW for step in turn)
    others = [describe(step.before, step.move) for step in turn if step.move != DRAW]
    parts = [ngettext("{n} draw", "{n} draws", draws)] if draws else []
    if len(others) > 2:
        others = [others[0], ngettext("{n} more move", "{n} more moves", len(others) - 1)]
    parts += others
    moves = parts.pop(0)
    for part in parts:
        # Translators: each field is a move, or a count such as "3 draws".
        moves = _("{first}, then {next}", first=moves, next=part)
    return spoken(_("Last: {moves}.", moves=moves))
