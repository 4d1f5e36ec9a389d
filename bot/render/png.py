"""Palette PNGs."""

from io import BytesIO

from PIL import Image

SIZE_LIMIT = 60_000
_QUICK, _THOROUGH = 1, 7


def palette_png(indexes: Image.Image, palette: bytes) -> bytes:
    """Compressed quickly, and again thoroughly if the file is larger than `SIZE_LIMIT`."""
    picture = indexes.copy()
    picture.putpalette(palette)
    quick = _saved(picture, _QUICK)
    return quick if len(quick) <= SIZE_LIMIT else _saved(picture, _THOROUGH)


def _saved(picture: Image.Image, level: int) -> bytes:
    file = BytesIO()
    picture.save(file, "PNG", compress_level=level)
    return file.getvalue()
