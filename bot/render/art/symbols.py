"""Ranks, suits and signs. Each is drawn about the pen's origin."""

from bot.render.art.pen import Pen

# Centre lines in a box 22 wide and 28 high; the 10 spills over either side.
_RANKS = (
    "M1.5 25.5 L11 2.5 20.5 25.5 M5 19.3 L17 19.3",
    "M3 8.3 C3.5 0.3 18.5 0 18.5 9 C18.5 15 8 19 3 25.5 L19.3 25.5",
    "M3.5 5.8 C7 0.3 18 1.3 18 8 C18 12 14 13.5 10 13.5 C15 13.5 19 15.5 19 19.5"
    " C19 27 6 27.8 2.8 21.8",
    "M15.8 25.5 L15.8 2.5 14.5 2.5 1.5 19.7 21 19.7",
    "M17.8 2.5 L5.5 2.5 4.3 13.3 C10 9.3 19 11.3 19 18.3 C19 27 6.5 27.8 3 22.3",
    "M16.3 3 C8 0.5 2.8 7 2.8 17 C2.8 28.5 19.3 28.3 19.3 18.3 C19.3 9.5 5.5 9 3 17.5",
    "M2.5 2.5 L19.5 2.5 Q11 13 8.5 25.5",
    "M11 13.3 C1.3 13 1.3 2.4 11 2.4 C20.7 2.4 20.7 13 11 13.3 C-0.3 13.6 -0.3 25.6 11 25.6"
    " C22.3 25.6 22.3 13.6 11 13.3",
    "M5.7 25 C14 27.5 19.2 21 19.2 11 C19.2 -0.5 2.7 -0.3 2.7 9.7 C2.7 18.5 16.5 19 19 10.5",
    "M-6 6 L-0.8 2.5 -0.8 25.5 M17.5 2.4 C6.5 2.4 6.5 25.6 17.5 25.6 C28.5 25.6 28.5 2.4 17.5 2.4",
    "M9 2.5 L17 2.5 17 18 C17 28 3.5 28 3 19.5",
    "M11 2.4 C-2 2.4 -2 25.2 11 25.2 C24 25.2 24 2.4 11 2.4 M13 17.5 L22.5 26",
    "M3 2.5 L3 25.5 M18.8 2.5 L3.5 17 M9.5 12 L19.8 25.5",
)
# The right half of each suit, in a box from -50 to 50. The club's three leaves stand well
# apart and the spade is one tall blade, so that they differ even when blurred.
_SUIT_HALVES = (
    "M0 -20 L6 -20 Q4 4 24 4 L24 16 5 14 Q6 40 19 50 L0 50",
    "M0 -52 Q18 -22 42 0 Q18 22 0 52",
    "M0 -22 C9 -56 50 -51 50 -18 C50 9 15 28 0 49",
    "M0 -53 C11 -30 43 -10 43 14 C43 37 15 39 4 26 Q6 43 17 50 L0 50",
)
_SIGNS = {
    "tick": "M-36 4 L-12 30 38 -30",
    "cross": "M-30 -30 L30 30 M30 -30 L-30 30",
    "arrow": "M-38 0 L38 0 M10 -28 L38 0 10 28",
    "redeal": "M36 12 C22 54 -38 42 -38 0 C-38 -40 14 -52 36 -16 M39 -42 L38 -14 10 -15",
}


def draw_rank(pen: Pen, rank: int, ink: int) -> None:
    """28 units high."""
    pen.at(-11, -14).stroke(_RANKS[rank - 1], ink, 5.1)


def draw_suit(pen: Pen, suit: int, ink: int) -> None:
    """100 units high."""
    for side in pen.both_sides():
        side.fill(_SUIT_HALVES[suit], ink)
        if suit == 0:
            side.disc(0, -30, 22.5, ink)
            side.disc(32, 13, 22.5, ink)


def draw_sign(pen: Pen, name: str, ink: int) -> None:
    """100 units high."""
    if name == "crown":
        for side in pen.both_sides():
            side.fill("M0 -30 L20 4 46 -20 37 24 0 24 M0 30 L36 30 36 40 0 40", ink)
            side.disc(0, -34, 8, ink)
            side.disc(46, -23, 7, ink)
    else:
        pen.stroke(_SIGNS[name], ink, 17)
