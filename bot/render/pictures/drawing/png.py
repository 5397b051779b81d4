"""Writes a PNG. Pillow's own writer takes six times as long, which would be most of a shot's cost."""

import struct

import numpy as np
from numpy.typing import NDArray

try:
    from isal.isal_zlib import compress, crc32
except ImportError:  # It is built for the common processors only.
    from zlib import compress, crc32

Pixels = NDArray[np.uint8]

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_TRUE_COLOUR, _INDEXED = 2, 3


def encode_png(rows: Pixels, palette: bytes | None = None) -> bytes:
    """Each row is a zero, meaning unfiltered, and then its pixels: indices into `palette`, or else RGB."""
    height, row_bytes = rows.shape
    width, colour_type = (row_bytes - 1, _INDEXED) if palette else ((row_bytes - 1) // 3, _TRUE_COLOUR)
    chunks = [_chunk(b"IHDR", struct.pack("!IIBBBBB", width, height, 8, colour_type, 0, 0, 0))]
    if palette:
        chunks.append(_chunk(b"PLTE", palette))
    chunks += [_chunk(b"IDAT", compress(rows.data, 1)), _chunk(b"IEND", b"")]
    return b"".join([_SIGNATURE, *chunks])


def _chunk(kind: bytes, data: bytes) -> bytes:
    return b"".join([struct.pack("!I", len(data)), kind, data, struct.pack("!I", crc32(data, crc32(kind)))])
