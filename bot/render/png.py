"""Palette PNGs, packed with ISA-L. Pillow's own writer would be a quarter of a press's cost."""

import struct
import zlib
from collections.abc import Iterator
from io import BytesIO

from isal import isal_zlib
from PIL import Image
from PIL.PngImagePlugin import putchunk

SIZE_LIMIT = 60_000
_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS, _PALETTE_COLOUR = 8, 3
# Copies of the whole picture would cost more in fresh memory pages than the packing does.
_BAND_ROWS = 80


def palette_png(indexes: Image.Image, palette: bytes) -> bytes:
    """Packed quickly, and again thoroughly if that passes `SIZE_LIMIT`."""
    packer = isal_zlib.compressobj()
    quick = b"".join(map(packer.compress, _bands(indexes))) + packer.flush()
    if len(png := _file(indexes.size, palette, quick)) <= SIZE_LIMIT:
        return png
    return _file(indexes.size, palette, zlib.compress(b"".join(_bands(indexes)), 7))


def _bands(indexes: Image.Image) -> Iterator[bytes]:
    """Each row starts with a 0 for "no filter", which cropping past the left edge supplies."""
    for top in range(0, indexes.height, _BAND_ROWS):
        bottom = min(top + _BAND_ROWS, indexes.height)
        yield indexes.crop((-1, top, indexes.width, bottom)).tobytes()


def _file(size: tuple[int, int], palette: bytes, packed_rows: bytes) -> bytes:
    file = BytesIO()
    file.write(_SIGNATURE)
    putchunk(file, b"IHDR", struct.pack(">IIBB3x", *size, _BITS, _PALETTE_COLOUR))
    putchunk(file, b"PLTE", palette)
    putchunk(file, b"IDAT", packed_rows)
    putchunk(file, b"IEND")
    return file.getvalue()
