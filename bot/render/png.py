"""Palette PNGs, packed in one piece. Pillow packs row by row, which takes four times as long."""

import struct
import zlib
from io import BytesIO

from isal import isal_zlib
from PIL import Image
from PIL.PngImagePlugin import putchunk

SIZE_LIMIT = 60_000
_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS, _PALETTE_COLOUR = 8, 3
_NO_FILTER = b"\0"


def palette_png(indexes: Image.Image, palette: bytes) -> bytes:
    """Packed quickly, and again thoroughly if that passes `SIZE_LIMIT`."""
    # Each row must start with its filter's number. The padding of the row before supplies it.
    padded = indexes.tobytes("raw", "L", indexes.width + 1)
    rows = _NO_FILTER + memoryview(padded)[:-1]
    png = _file(indexes.size, palette, isal_zlib.compress(rows))
    return png if len(png) <= SIZE_LIMIT else _file(indexes.size, palette, zlib.compress(rows, 7))


def _file(size: tuple[int, int], palette: bytes, packed_rows: bytes) -> bytes:
    file = BytesIO()
    file.write(_SIGNATURE)
    putchunk(file, b"IHDR", struct.pack(">IIBB3x", *size, _BITS, _PALETTE_COLOUR))
    putchunk(file, b"PLTE", palette)
    putchunk(file, b"IDAT", packed_rows)
    putchunk(file, b"IEND")
    return file.getvalue()
