"""The rules in force, shown by example. The engine judges each example."""

from itertools import pairwise

from bot.engine.cards import Card
from bot.engine.decks import parse_cards
from bot.engine.rules import Build, Rules, Spaces, build_name
from bot.language import _, pgettext
from bot.render import pieces, sprites
from bot.render.canvas import CENTRE, LEFT, Canvas
from bot.render.layout import CARD_WIDTH, WIDTH, Box
from bot.render.lettering import label
from bot.render.looks import Look
from bot.render.palette import Ink

_HEIGHT = 806
_STEP = 40


def rules_picture(rules: Rules, look: Look) -> bytes:
    canvas = Canvas.blank(WIDTH, _HEIGHT)
    canvas.write(rules.title, Box(16, 18, WIDTH - 32, 42), Ink.WHITE)
    _home(canvas, Box(12, 76, WIDTH - 24, 134))
    _building(canvas, Box(12, 222, WIDTH - 24, 322), rules)
    _spaces(canvas, Box(12, 556, 362, 238), rules)
    _stock(canvas, Box(386, 556, 362, 238), rules)
    return canvas.png(look, rules.build)


def building_examples(rules: Rules) -> list[tuple[tuple[Card, ...], str, bool]]:
    """Short columns, each with what it shows and whether it may be built."""
    if rules.build is Build.ALTERNATE:
        other, same = pgettext("an example", "other colour"), pgettext("an example", "same colour")
    else:
        other, same = pgettext("an example", "other suit"), pgettext("an example", "same suit")
    sequence, skip = ("TS 9S 8S", "TS 8S") if rules.build is Build.SUIT else ("TS 9H 8C", "TS 8H")
    shown = {
        "TS 9H": other,
        "TS 9S": same,
        sequence: pgettext("an example: a run moves as one", "runs move"),
        skip: pgettext("an example", "skips a rank"),
    }
    columns = ((parse_cards(codes), point) for codes, point in shown.items())
    examples = [
        (cards, point, all(rules.fits(card, onto) for onto, card in pairwise(cards)))
        for cards, point in columns
    ]
    return sorted(examples, key=lambda example: not example[2])


def _home(canvas: Canvas, box: Box) -> None:
    _section(canvas, box, _("Send all 104 cards home: by suit, Ace to King"))
    ace, two, three, king = (pieces.tile(card, 99, 56) for card in parse_cards("AH 2H 3H KH"))
    arrow, dots = pieces.sign("arrow", 34, Ink.SOFT, Ink.PANEL), label("…", 40, Ink.SOFT, Ink.PANEL)
    line = [ace, arrow, two, arrow, three, arrow, dots, arrow, king]
    canvas.row(line, box.centre[0], box.y + 90, 14, CENTRE)


def _building(canvas: Canvas, box: Box, rules: Rules) -> None:
    # Translators: {build} is like "alternate colours" or "same suit".
    _section(canvas, box, _("Columns build down: {build}", build=build_name(rules.build)))
    width = box.width // 4
    for place, (cards, point, allowed) in enumerate(building_examples(rules)):
        left = box.x + place * width
        x = left + 14
        for row, card in enumerate(cards):
            canvas.paste(sprites.face(card), x, box.y + 60 + row * _STEP)
        _verdict(canvas, x + CARD_WIDTH + 30, box.y + 60 + _STEP + 20, allowed)
        words = Box(x, box.bottom - 42, width - 16, 27)
        canvas.write(point, words, Ink.WHITE, Ink.PANEL, LEFT)


def _spaces(canvas: Canvas, box: Box, rules: Rules) -> None:
    _section(canvas, box, _("An empty column"))
    for place, card in enumerate(parse_cards("KC 7D")):
        x = box.x + 14 + place * 176
        canvas.paste(sprites.face(card), x, box.y + 58)
        _verdict(canvas, x + CARD_WIDTH + 30, box.y + 120, rules.fills_space(card))
    kings_only = rules.spaces is Spaces.KINGS
    # Translators: these follow the heading "An empty column".
    _footnote(
        canvas, box, _("takes a King or its run") if kings_only else _("takes any card or run")
    )


def _stock(canvas: Canvas, box: Box, rules: Rules) -> None:
    _section(canvas, box, _("Draw one at a time"))
    arrow = pieces.sign("arrow", 34, Ink.SOFT, Ink.PANEL)
    line = [pieces.stock(55), arrow, sprites.face(Card.parse("QH"))]
    if rules.redeals:
        line.append(pieces.sign("redeal", 50, Ink.GOLD, Ink.PANEL))
    canvas.row(line, box.x + 14, box.y + 121, 14, LEFT)
    _footnote(
        canvas,
        box,
        _("redeal as often as you like") if rules.redeals else _("once through, no redeal"),
    )


def _section(canvas: Canvas, box: Box, heading: str) -> None:
    canvas.panel(box, Ink.PANEL, radius=16)
    canvas.write(
        heading, Box(box.x + 14, box.y + 14, box.width - 28, 30), Ink.GOLD, Ink.PANEL, LEFT
    )


def _footnote(canvas: Canvas, box: Box, text: str) -> None:
    words = Box(box.x + 14, box.bottom - 42, box.width - 28, 27)
    canvas.write(text, words, Ink.WHITE, Ink.PANEL, LEFT)


def _verdict(canvas: Canvas, x: int, y: int, allowed: bool) -> None:
    canvas.place(pieces.verdict(allowed, Ink.PANEL), x, y)
