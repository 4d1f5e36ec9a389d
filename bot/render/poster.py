"""What the pictures of results have in common: a banner with a title, and a player's name."""

from bot.language import _
from bot.render import pieces
from bot.render.canvas import LEFT, RIGHT, Canvas
from bot.render.layout import WIDTH, Box
from bot.render.lettering import drawable
from bot.render.palette import Ink

BANNER_HEIGHT = 84


def poster(title: str, height: int) -> Canvas:
    canvas = Canvas.blank(WIDTH, height)
    canvas.fill(Box(0, 0, WIDTH, BANNER_HEIGHT), Ink.PANEL)
    canvas.fill(Box(0, BANNER_HEIGHT - 4, WIDTH, 4), Ink.GOLD)
    suits = pieces.suits(22, Ink.GOLD, Ink.PANEL)
    canvas.row(suits[:2], 16, 40, 6, LEFT)
    canvas.row(suits[2:], WIDTH - 16, 40, 6, RIGHT)
    canvas.write(title, Box(76, 19, WIDTH - 152, 42), Ink.WHITE, Ink.PANEL)
    return canvas


def drawn_name(name: str, username: str, fallback: str = "") -> str:
    """The player's name or, if the font lacks its script, their Discord username."""
    return drawable(name) or drawable(username) or fallback or _("Player")
