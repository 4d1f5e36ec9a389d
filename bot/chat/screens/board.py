"""A game's own message, in play and once it is over."""

from functools import partial

from discord import ButtonStyle

from bot.analysis.hints import Hint
from bot.chat.markup import lines, moment, plain, sentence, spoken
from bot.chat.screen import Button, Picture, Screen, action, main_button
from bot.chat.screens.controls import every_move_rows, on, playing_rows
from bot.engine.cards import Card
from bot.engine.decks import DECK_SIZE
from bot.engine.endings import is_dead_end
from bot.engine.moves import DRAW
from bot.engine.view import View
from bot.engine.whereabouts import whereabouts
from bot.engine.wording import counted, describe
from bot.render.board import board_picture, waste_picture
from bot.render.marks import Marks, marks_after
from bot.render.text import ALT_TEXT_LIMIT, alt_text, text_board, text_waste
from bot.services.game import Game, Outcome
from bot.services.history import Turn
from bot.services.lessons import tip_for
from bot.storage.challenges import Kind
from bot.storage.players import Player

_ENDINGS = {
    Outcome.WON: "🏆 **Won!** All 104 cards are home.",
    Outcome.LOST: "**No way forward.** No series of moves can free another card.",
    Outcome.RESIGNED: "**Resigned.**",
    Outcome.EXPIRED: "**Time is up.** The game counts as it stands.",
}


def table_picture(view: View, marks: Marks, before: str = "") -> Picture:
    """`before` leads the words that stand in for the picture."""
    return Picture(
        lambda look: board_picture(view, look, marks),
        alt_text(view),
        lambda: lines(before, text_board(view)),
    )


def board_screen(
    game: Game, player: Player, note: str = "", hint: Hint | None = None, found: Card | None = None
) -> Screen:
    hinted = hint.move if hint else None
    rows = _over_rows(game) if game.is_over else playing_rows(game, hinted, on_waste=False)
    return _without_buttons(game, player, note, hint, found)._replace(rows=rows)


def _without_buttons(
    game: Game, player: Player, note: str = "", hint: Hint | None = None, found: Card | None = None
) -> Screen:
    view, turn, hinted = game.view, game.history.last_turn, hint.move if hint else None
    last = marks_after([step for each in game.history.recent for step in each]).last
    marks = Marks(last, hinted, found)
    picture = table_picture(view, marks, _last_turn_in_words(turn))
    if game.is_over:
        return Screen(lines(_heading(game, player), _ending(game), note), picture=picture)
    if hint:
        advice = f"**{sentence(describe(view, hinted))}** " if hinted else ""
        note = f"💡 {advice}{sentence(hint.reason)}"
    elif found:
        note = f"🔎 {whereabouts(view, found)}"
    elif game.challenge and is_dead_end(view):
        note = lines(note, f"{_ENDINGS[Outcome.LOST]} Undo, or resign to record your result.")
    elif not note and (tip := tip_for(player, game)):
        note = f"🎓 {tip}"
    return Screen(lines(_heading(game, player), note), picture=picture)


def waste_screen(game: Game, player: Player) -> Screen:
    view = game.view
    words = partial(text_waste, view, spoken=True)
    alt = text_waste(view, spoken=False)[:ALT_TEXT_LIMIT]
    picture = Picture(partial(waste_picture, view), alt, words, "waste.png")
    return Screen(_heading(game, player), playing_rows(game, None, on_waste=True), picture)


def every_move_screen(game: Game, player: Player) -> Screen:
    return _without_buttons(game, player)._replace(rows=every_move_rows(game))


def resign_screen(game: Game, player: Player) -> Screen:
    result = "That is your result: there is no second try." if game.challenge else ""
    question = f"**Resign with {counted(game.view.home, 'card')} home?** {result}".strip()
    # In this order a double tap on Resign, at the row's far end, can't land on the yes.
    buttons = [
        Button("Yes, resign", on(game, "resigned"), ButtonStyle.danger),
        main_button("Keep playing", on(game, "board")),
    ]
    return _without_buttons(game, player, question)._replace(rows=[buttons])


def _heading(game: Game, player: Player) -> str:
    figures = [f"{game.view.home} of {DECK_SIZE} home", counted(game.row.moves, "move")]
    if game.row.assisted:
        figures.append("assisted")
    if game.challenge and not game.is_over:
        figures.append(f"finish by <t:{game.challenge.ends_at}:f>")
    elif game.is_over and not game.secret:
        figures.append(f"deal {game.row.deal_code}")
    return f"**{plain(player.name)}** · {plain(game.title)}\n-# {' · '.join(figures)}"


def _ending(game: Game) -> str:
    opens = game.challenge.ends_at if game.challenge and game.secret else None
    return lines(
        _ENDINGS[game.outcome], f"-# Review and replay open {moment(opens)}." if opens else None
    )


def _over_rows(game: Game) -> list[list[Button]]:
    challenge = game.challenge
    if not challenge:
        rules, private = game.view.rules.key, int(game.row.private)
        onward = [main_button("Play again", action("new", rules, game.row.difficulty, private))]
    elif challenge.kind == Kind.DAILY:
        onward = [
            main_button("Share result", on(game, "share")),
            Button("Next daily", action("daily")),
            Button("Table", action("day", challenge.day)),
        ]
    else:
        label = "Duel result" if challenge.kind == Kind.DUEL else "Standings"
        onward = [Button(label, action("table", challenge.id))]
        if game.secret and game.row.round != challenge.rounds:
            onward.insert(0, main_button("Next deal", action("compete", challenge.id)))
    if not game.secret:
        onward.append(Button("Play this deal", action("deal", game.row.deal_code)))
    back = [Button("Review", on(game, "review")), Button("Replay", on(game, "replay"))]
    if not game.undo_obstacle:
        back.append(Button("Undo", on(game, "undo")))
    return [onward, back]


def _last_turn_in_words(turn: Turn) -> str:
    if not turn:
        return ""
    draws = sum(step.move == DRAW for step in turn)
    others = [describe(step.before.view, step.move) for step in turn if step.move != DRAW]
    parts = [counted(draws, "draw")] if draws else []
    parts += others if len(others) <= 2 else [others[0], counted(len(others) - 1, "more move")]
    return spoken(f"Last: {', then '.join(parts)}.")
