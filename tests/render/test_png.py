from io import BytesIO
from random import Random

import pytest
from PIL import Image

from bot.render import png
from bot.render.board import draw_board
from bot.render.marks import Marks
from tests.render.pictures import crowded_view, opened

PALETTE = Random(0).randbytes(768)


@pytest.mark.parametrize("size", [(1, 1), (1, 7), (7, 1), (255, 3), (760, 800)])
def test_every_pixel_and_colour_comes_back(size):
    indexes = Image.frombytes("L", size, Random(1).randbytes(size[0] * size[1]))
    data = png.palette_png(indexes, PALETTE)
    Image.open(BytesIO(data)).verify()
    back = Image.open(BytesIO(data))
    assert (back.size, back.tobytes()) == (size, indexes.tobytes())
    assert bytes(back.getpalette()) == PALETTE


def test_a_board_that_comes_out_too_large_is_packed_harder(monkeypatch):
    indexes = draw_board(crowded_view(0), Marks()).image
    monkeypatch.setattr(png, "SIZE_LIMIT", 10**6)
    quick = png.palette_png(indexes, PALETTE)
    monkeypatch.setattr(png, "SIZE_LIMIT", len(quick) - 1)
    thorough = png.palette_png(indexes, PALETTE)
    assert len(thorough) < len(quick)
    assert opened(thorough) == opened(quick)
