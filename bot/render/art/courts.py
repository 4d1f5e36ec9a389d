"""The court: twelve portraits. The origin is the middle of the face; the waist is at y = 42."""

from bot.render.art.pen import Pen
from bot.render.art.symbols import draw_suit
from bot.render.palette import SUIT_INKS, Ink

_KINGS_HAIR = (Ink.HAIR, Ink.WHITE, Ink.BRONZE, Ink.WHITE)
_QUEENS_HAIR = (Ink.BRONZE, Ink.HAIR, Ink.HAIR, Ink.LINE)
_JACKS_HAIR = (Ink.GOLD, Ink.LINE, Ink.GOLD, Ink.HAIR)


def draw_court(pen: Pen, rank: int, suit: int) -> None:
    # Red courts hold their emblem in the other hand.
    facing = pen.flipped() if suit in (1, 2) else pen
    {11: _jack, 12: _queen, 13: _king}[rank](facing, suit)


def _king(pen: Pen, suit: int) -> None:
    hair = _KINGS_HAIR[suit]
    _robe(pen, suit, 37)
    for side in pen.both_sides():
        side.shape("M0 14 Q18 12 29 21 Q20 35 8 42 L0 42", Ink.WHITE)
        for x, y in ((21, 22), (16, 29), (10, 35)):
            side.stroke(f"M{x} {y} L{x} {y + 1.5}", Ink.LINE, 1.8)
        side.shape("M12 -14 Q21 -8 20 4 C26 12 17 19 11 12", hair)
    _face(pen)
    pen.shape("M-14 2 C-18 18 -8 26 0 33 C8 26 18 18 14 2 Q10 10 0 7 Q-10 10 -14 2", hair)
    pen.stroke("M-3 14.5 Q0 17 3 14.5", Ink.LINE)
    for side in pen.both_sides():
        side.shape("M0 7 Q5 4 9 8 Q12 10 15 7 C13 15 4 13 0 10", hair)
        side.stroke("M3 -6.5 L9.5 -7", Ink.LINE, 1.8)
    pen.shape("M-14 -20 C-16 -36 16 -36 14 -20", SUIT_INKS[suit])
    pen.shape("M-16 -11 L-21 -30 -9 -21 0 -33 9 -21 21 -30 16 -11 Q0 -14 -16 -11", Ink.GOLD)
    for x, y in ((-21, -31), (0, -34), (21, -31)):
        pen.bead(x, y, 2.5, Ink.GOLD)
    pen.disc(0, -19, 2.8, SUIT_INKS[suit])
    if suit in (0, 1):
        pen.shape("M32 36 L32 -8 36 -8 36 36", Ink.GOLD)
        pen.stroke("M34 -16 L34 -26 M31 -23 L37 -23", Ink.LINE, 2)
        pen.bead(34, -12, 6, Ink.GOLD)
    else:
        pen.shape("M30.5 20 L30.5 -22 34 -30 37.5 -22 37.5 20", Ink.WHITE)
        pen.shape("M26 19 L42 19 42 23 36 23 36 36 32 36 32 23 26 23 26 19", Ink.GOLD)
    pen.bead(34, 30, 4.5, Ink.SKIN)


def _queen(pen: Pen, suit: int) -> None:
    hair, colour = _QUEENS_HAIR[suit], SUIT_INKS[suit]
    pen.shape(
        "M0 -22 C-24 -22 -17 2 -24 14 C-30 28 -14 32 0 30 C14 32 30 28 24 14 C17 2 24 -22 0 -22",
        hair,
    )
    _robe(pen.at(0, 5), suit, 31, waist=37)
    pen.shape("M-5 10 L-5 18 -15 22 Q0 42 15 22 L5 18 5 10", Ink.SKIN)
    for x, y in ((-7.5, 22), (-4, 25), (4, 25), (7.5, 22), (0, 26.5)):
        pen.bead(x, y, 1.9, Ink.WHITE)
    _face(pen)
    for side in pen.both_sides():
        side.shape("M0 -15 Q6 -6 15 -3 Q19 -19 0 -19", hair)
        side.stroke("M7 -2 L10 -3.5", Ink.LINE, 1)
        side.bead(14.5, 8, 2.3, Ink.GOLD)
    pen.fill("M-4.5 9 Q-2 7 0 8.3 Q2 7 4.5 9 Q0 15 -4.5 9", Ink.HEARTS)
    pen.shape(
        "M-13 -16 L-17 -28 Q-8 -20 -7 -27 Q-3 -24 0 -33 Q3 -24 7 -27 Q8 -20 17 -28 L13 -16"
        " Q0 -20 -13 -16",
        Ink.GOLD,
    )
    for x, y in ((-17, -29), (0, -34), (17, -29)):
        pen.bead(x, y, 2.3, Ink.WHITE)
    pen.stroke("M29 34 Q35 18 34 2", Ink.LINE, 1.8)
    for petal in range(5):
        pen.at(34, -2, degrees=72 * petal).bead(0, -5, 3.9, colour)
    pen.bead(34, -2, 3.2, Ink.GOLD)
    pen.bead(30, 31, 4, Ink.SKIN)


def _jack(pen: Pen, suit: int) -> None:
    hair, colour = _JACKS_HAIR[suit], SUIT_INKS[suit]
    _robe(pen, suit, 33)
    for side in pen.both_sides():
        side.shape("M10 -14 Q20 -10 19 3 Q24 13 10 13", hair)
    for x, y in ((-13, 16), (13, 16), (-7, 19), (7, 19), (0, 20)):
        pen.bead(x, y, 4.6, Ink.WHITE)
    _face(pen)
    pen.stroke("M-4 9.5 Q1 13 6 7.5 M3.5 -6.5 Q6.5 -8.5 9.5 -6.5", Ink.LINE)
    pen.shape("M-8 -20 C-12 -36 -28 -38 -39 -28 Q-31 -28 -32 -23 Q-22 -26 -8 -17", Ink.WHITE)
    pen.shape("M-16 -11 C-28 -26 -2 -32 12 -29 C30 -26 28 -15 15 -13", colour)
    pen.shape("M-16 -8 L-17 -13 Q0 -20 16 -16 L16 -11 Q0 -15 -16 -8", Ink.GOLD)
    pen.bead(-12, -15, 3.2, Ink.GOLD)
    pen.shape("M32.5 41 L32.5 -16 35.5 -16 35.5 41", Ink.HAIR)
    pen.shape("M34 -33 Q43 -18 34 -12 Q25 -18 34 -33", Ink.WHITE)
    pen.bead(34, 26, 4.3, Ink.SKIN)
    draw_suit(pen.at(0, 33, 0.12), suit, Ink.WHITE)


def _robe(pen: Pen, suit: int, reach: int, waist: int = 42) -> None:
    outline = f"M0 15 C20 15 {reach} 20 {reach} {waist} L0 {waist}"
    for side in pen.both_sides():
        side.fill(outline, SUIT_INKS[suit])
    for side in pen.both_sides():
        side.stroke(f"M{reach - 15} 21 Q{reach - 11} 30 {reach - 12} {waist - 1.5}", Ink.GOLD, 3)
        side.stroke(outline, Ink.LINE)


def _face(pen: Pen) -> None:
    pen.shape("M-13 -14 C-17 6 -9 16 0 16 C9 16 17 6 13 -14", Ink.SKIN)
    for side in pen.both_sides():
        side.disc(6, -1.5, 1.9, Ink.LINE)
    pen.stroke("M0.5 0 L2 4.5 -0.5 5", Ink.HAIR, 1.1)
