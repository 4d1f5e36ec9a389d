"""The line under the board: what is marked, and how many cards are home."""

import re
from collections.abc import Sequence

from bot.engine.cards import FACES, Card
from bot.engine.decks import DECK_SIZE
from bot.engine.moves import DRAW, HOME, STOCK, WASTE, Move
from bot.engine.rules import Build
from bot.engine.view import View
from bot.language import _, ngettext, pgettext
from bot.render.canvas import LEFT, RIGHT, Canvas
from bot.render.layout import WIDTH, Box
from bot.render.lettering import label, text_width
from bot.render.marks import Marks, copies
from bot.render.palette import Ink
from bot.render.pieces import tile
from bot.render.plan import DEALT, Plan
from bot.render.sprites import Sprite

Words = list[str | Card]
_SIZE, _SMALLEST, _GAP, _EDGE = 26, 16, 7, 12
_TILE_WIDTH, _TILE_HEIGHT = 76, 34
# Inside a sentence a card is one private-use character, so a translation can put it anywhere.
_FIRST_CARD = 0xE000
_CARD = re.compile(f"([{chr(_FIRST_CARD)}-{chr(_FIRST_CARD + len(FACES) - 1)}])")


def caption(view: View, marks: Marks) -> Words:
    """Pieces of text, and the cards that are drawn between them."""
    parts = filter(None, map(str.strip, _CARD.split(_sentence(view, marks))))
    return [FACES[ord(part) - _FIRST_CARD] if _CARD.match(part) else part for part in parts]


def draw_caption(canvas: Canvas, view: View, marks: Marks, plan: Plan = DEALT) -> None:
    y = (plan.caption_top + plan.height) // 2 + 2
    # Translators: follows the number of cards on the foundations: "21 / 104 home". Keep it short.
    total = _("/ {total} home", total=DECK_SIZE)
    score = [
        label(str(view.home), _SIZE + 2, Ink.GOLD, Ink.PANEL),
        label(total, _SIZE - 2, Ink.SOFT, Ink.PANEL, 170),
    ]
    canvas.row(score, WIDTH - _EDGE, y, 3, RIGHT)
    room = WIDTH - 3 * _EDGE - sum(part.width for part in score)
    canvas.row(_fitted(caption(view, marks), room), _EDGE, y, _GAP, LEFT)
    canvas.fill(Box(0, plan.caption_top, WIDTH * view.home // DECK_SIZE, 3), Ink.GOLD)


def building_rule(build: Build) -> str:
    return {
        Build.ALTERNATE: _("build down · alternate colours"),
        Build.ANY: _("build down · any suit"),
        Build.SUIT: _("build down · same suit"),
    }[build]


def _fitted(words: Words, room: int) -> list[Sprite]:
    """The text shrinks until the whole line fits in `room`. The cards keep their size."""
    texts = [word for word in words if isinstance(word, str)]
    room -= (len(words) - len(texts)) * _TILE_WIDTH + (len(words) - 1) * _GAP
    size = _SIZE
    while (needed := sum(text_width(text, size) for text in texts)) > room and size > _SMALLEST:
        size -= 1
    return [
        label(word, size, Ink.WHITE, Ink.PANEL, text_width(word, size) * room // max(needed, room))
        if isinstance(word, str)
        else tile(word, _TILE_WIDTH, _TILE_HEIGHT)
        for word in words
    ]


def _sentence(view: View, marks: Marks) -> str:
    if marks.found:
        return _whereabouts(view, marks.found)
    if marks.hint and not marks.advises:
        return "" if marks.hint == DRAW else _move(view, marks.hint)
    if marks.hint:
        return _hint(view, marks.hint)
    if marks.slip and marks.slip != DRAW:
        # Translators: under a puzzle. {move} is like "9♥ onto 10♠".
        return _("Taken back: {move}", move=_move(view, marks.slip))
    if not marks.last:
        return building_rule(view.rules.build) if marks.open_table else ""
    carried = [(before, move) for before, move in marks.last if move != DRAW]
    if not carried:
        return _draws(view, marks.last)
    first = _move(*carried[0])
    if others := len(marks.last) - 1:
        # Translators: under the board. {move} is like "9♥ onto 10♠", and {n} more moves followed.
        return ngettext("{move} +{n} move", "{move} +{n} moves", others, move=first)
    return first


def _drawn(card: Card) -> str:
    return chr(_FIRST_CARD + card)


def _whereabouts(view: View, card: Card) -> str:
    piles, sought = [_pile_name(spot.pile) for spot in copies(view, card)], _drawn(card)
    if not piles:
        return _("{card} neither copy seen yet", card=sought)
    if len(piles) == 1:
        # Translators: where a card is. {pile} is like "waste" or "column 3".
        return _("{card} {pile}; its twin is unseen", card=sought, pile=piles[0])
    if piles[0] == piles[1]:
        return _("{card} {pile}, both copies", card=sought, pile=piles[0])
    return _("{card} {pile} and {other_pile}", card=sought, pile=piles[0], other_pile=piles[1])


def _pile_name(pile: int) -> str:
    names = {
        WASTE: pgettext("name of a pile", "waste"),
        STOCK: pgettext("name of a pile", "stock"),
        HOME: pgettext("name of a pile", "home"),
    }
    return names.get(pile) or pgettext("name of a pile", "column {number}", number=pile + 1)


def _hint(view: View, move: Move) -> str:
    if move == DRAW:
        return _("Try drawing a card") if view.stock else _("Try turning the waste over")
    # Translators: a hint under the board. {move} is like "9♥ onto 10♠".
    return _("Try {move}", move=_move(view, move))


def _move(view: View, move: Move) -> str:
    card = _drawn(view.lifted(move)[0])
    if move.target == HOME:
        return pgettext("move under the board", "{card} home", card=card)
    if onto := view.top(move.target):
        return pgettext("move under the board", "{card} onto {onto}", card=card, onto=_drawn(onto))
    return pgettext(
        "move under the board", "{card} to column {number}", card=card, number=move.target + 1
    )


def _draws(view: View, draws: Sequence[tuple[View, Move]]) -> str:
    if not view.waste:
        return _("Turned the waste over")
    count, card = sum(bool(before.stock) for before, _move in draws), _drawn(view.waste[-1])
    if count > 1:
        return ngettext(
            "Drew {n} card, last {card}", "Drew {n} cards, last {card}", count, card=card
        )
    return _("Drew {card}", card=card)
