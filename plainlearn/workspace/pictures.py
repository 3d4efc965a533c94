"""The size of a picture, from its first bytes."""

import struct


def picture_size(data: bytes) -> tuple[int, int]:
    """Its width and height, or a guess if its format is another."""
    try:
        if data.startswith(b"\x89PNG"):
            return struct.unpack_from(">II", data, 16)
        if data.startswith(b"GIF"):
            return struct.unpack_from("<HH", data, 6)
        if data[8:16] in (b"WEBPVP8 ", b"WEBPVP8L", b"WEBPVP8X"):
            return _webp_size(data)
        position = 2
        while data.startswith(b"\xff\xd8"):
            marker, length, _depth, height, width = struct.unpack_from(">xBHBHH", data, position)
            if marker in (0xC0, 0xC1, 0xC2):
                return width, height
            position += 2 + length
    except struct.error:
        pass
    return 800, 600


def _webp_size(data: bytes) -> tuple[int, int]:
    if data[15:16] == b" ":
        width, height = struct.unpack_from("<HH", data, 26)
        return width & 0x3FFF, height & 0x3FFF
    start, bits = (21, 14) if data[15:16] == b"L" else (24, 24)
    packed = int.from_bytes(data[start : start + 6], "little")
    return packed % 2**bits + 1, (packed >> bits) % 2**bits + 1
