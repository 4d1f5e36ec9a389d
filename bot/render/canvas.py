"""A picture that is being drawn. Each pixel is an index into the palette."""

from collections.abc import Sequence

from PIL import Image, ImageDraw

from bot.engine.rules import Build
from bot.render.layout import CORNER, Box
from bot.render.lettering import lettering
from bot.render.looks import Look
from bot.render.palette import Ink, palette
from bot.render.png import palette_png
from bot.render.sprites import Sprite, inked, rounded_mask

# How much of a piece lies to the left of the point that it is placed at.
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0


class Canvas:
    """`ground` is the colour under what is drawn. Smooth edges need it, as there is no alpha."""

    def __init__(self, image: Image.Image) -> None:
        self.image = image

    @classmethod
    def blank(cls, width: int, height: int, ground: Ink = Ink.FELT) -> "Canvas":
        return cls(Image.new("L", (width, height), ground))

    def paste(self, sprite: Sprite, x: int, y: int) -> None:
        """Draw `sprite` with its top left corner at `x`, `y`."""
        self.image.paste(sprite.image, (x, y), sprite.mask)

    def place(self, sprite: Sprite, x: int, y: int, align: float = CENTRE) -> None:
        """Draw `sprite` with its middle at the height `y`, aligned on `x`."""
        self.paste(sprite, x - int(sprite.width * align), y - sprite.height // 2)

    def row(self, sprites: Sequence[Sprite], x: int, y: int, gap: int, align: float) -> None:
        x -= int(align * (sum(sprite.width + gap for sprite in sprites) - gap))
        for sprite in sprites:
            self.place(sprite, x, y, LEFT)
            x += sprite.width + gap

    def write(
        self, text: str, box: Box, ink: Ink, ground: Ink = Ink.FELT, align: float = CENTRE
    ) -> None:
        """One line, in type as high as the box, and never wider."""
        line = lettering(text, box.height, ink, ground, box.width)
        self.place(line, box.x + int(box.width * align), box.centre[1], align)

    def fill(self, box: Box, ink: Ink) -> None:
        self.image.paste(ink, box.edges)

    def panel(self, box: Box, ink: Ink, ground: Ink = Ink.FELT, radius: int = CORNER) -> None:
        radius = min(radius, box.width // 2, box.height // 2)
        self.paste(inked(rounded_mask(box.width, box.height, radius), ink, ground), box.x, box.y)

    def ring(self, box: Box, ink: Ink, width: int) -> None:
        """A frame round a card, which reaches 3 pixels into it and no further."""
        left, top, right, bottom = box.grown(width - 3).edges
        ImageDraw.Draw(self.image).rounded_rectangle(
            (left, top, right - 1, bottom - 1), CORNER + width - 3, outline=ink, width=width
        )

    def png(self, look: Look, build: Build = Build.ALTERNATE) -> bytes:
        return palette_png(self.image, palette(look, build))
