"""The line under the board: what is marked, and how many cards are home."""

from collections.abc import Sequence

from bot.engine.cards import Card
from bot.engine.decks import DECK_SIZE
from bot.engine.moves import DRAW, HOME, STOCK, WASTE, Move
from bot.engine.view import View
from bot.render.canvas import LEFT, RIGHT, Canvas
from bot.render.layout import CAPTION_TOP, HEIGHT, WIDTH, Box
from bot.render.lettering import label
from bot.render.marks import Marks, copies
from bot.render.palette import Ink
from bot.render.pieces import tile

Words = list[str | Card]
_SIZE = 26
_PILE_NAMES = {WASTE: "waste", STOCK: "stock", HOME: "home"}


def caption(view: View, marks: Marks) -> Words:
    if marks.found:
        return [marks.found, _whereabouts(view, marks.found)]
    if marks.hint:
        return ["Try", *_move(view, marks.hint)]
    if not marks.last:
        return []
    carried = [(before, move) for before, move in marks.last if move != DRAW]
    if not carried:
        return _draws(view, marks.last)
    others = len(marks.last) - 1
    more = [f"+{others}", "move" if others == 1 else "moves"] if others else []
    return [*_move(*carried[0]), *more]


def draw_caption(canvas: Canvas, view: View, marks: Marks) -> None:
    y = (CAPTION_TOP + HEIGHT) // 2 + 2
    line = [
        tile(word, 76, 34) if isinstance(word, Card) else label(word, _SIZE, Ink.WHITE, Ink.PANEL)
        for word in caption(view, marks)
    ]
    canvas.row(line, 12, y, 7, LEFT)
    score = [
        label(str(view.home), _SIZE + 2, Ink.GOLD, Ink.PANEL),
        label(f"/ {DECK_SIZE} home", _SIZE - 2, Ink.SOFT, Ink.PANEL),
    ]
    canvas.row(score, WIDTH - 12, y, 3, RIGHT)
    canvas.fill(Box(0, CAPTION_TOP, WIDTH * view.home // DECK_SIZE, 3), Ink.GOLD)


def _whereabouts(view: View, card: Card) -> str:
    piles = [_PILE_NAMES.get(pile, f"column {pile + 1}") for pile, _ in copies(view, card)]
    if len(piles) < 2:
        return f"{piles[0]}; its twin is unseen" if piles else "neither copy seen yet"
    return f"{piles[0]}, both copies" if piles[0] == piles[1] else " and ".join(piles)


def _move(view: View, move: Move) -> Words:
    if move == DRAW:
        return ["drawing a card" if view.stock else "turning the waste over"]
    card = view.lifted(move)[0]
    if move.target == HOME:
        return [card, "home"]
    onto = view.top(move.target)
    return [card, "onto", onto] if onto else [card, f"to column {move.target + 1}"]


def _draws(view: View, draws: Sequence[tuple[View, Move]]) -> Words:
    if not view.waste:
        return ["Turned the waste over"]
    drawn = sum(bool(before.stock) for before, _ in draws)
    if drawn > 1:
        return ["Drew", str(drawn), "cards, last", view.waste[-1]]
    return ["Drew", view.waste[-1]]
