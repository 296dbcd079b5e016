"""Writers for the files that other tools make, independent of the libraries that read them."""

import struct
import zlib
from collections.abc import Sequence

Pixel = Sequence[int]
Rows = Sequence[Sequence[Pixel]]


def png_chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png_of(width: int, height: int, bits: int, channels: int, deflated: bytes) -> bytes:
    header = struct.pack(">IIBBBBB", width, height, bits, (0, 4, 2, 6)[channels - 1], 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + png_chunk(b"IHDR", header) + png_chunk(b"IDAT", deflated) + png_chunk(b"IEND", b"")


def png(rows: Rows, bits: int = 8) -> bytes:
    lines = (b"\0" + b"".join(value.to_bytes(bits // 8, "big") for pixel in row for value in pixel) for row in rows)
    return png_of(len(rows[0]), len(rows), bits, len(rows[0][0]), zlib.compress(b"".join(lines)))


def tiff_directory(tags: dict[int, tuple[str, Sequence[float] | bytes]], start: int) -> bytes:
    """Each tag has a `struct` code and its values. The directory is to lie at `start` in the file."""
    types = {"s": 2, "H": 3, "I": 4, "d": 12}
    entries, extra = b"", b""
    for tag, (code, values) in sorted(tags.items()):
        data = bytes(values) if code == "s" else struct.pack(f"<{len(values)}{code}", *values)
        entries += struct.pack("<HHI", tag, types[code], len(values))
        if len(data) <= 4:
            entries += data.ljust(4, b"\0")
        else:
            entries += struct.pack("<I", start + 6 + 12 * len(tags) + len(extra))
            extra += data + b"\0" * (len(data) % 2)
    return struct.pack("<H", len(tags)) + entries + bytes(4) + extra


def tiff(rows: Sequence[Sequence[Sequence[float]]], code: str, tags: dict | None = None) -> bytes:
    """One strip of samples with a `struct` code."""
    channels = len(rows[0][0])
    values = [value for row in rows for pixel in row for value in pixel]
    data = struct.pack(f"<{len(values)}{code}", *values)
    fields = {
        256: ("I", [len(rows[0])]), 257: ("I", [len(rows)]), 258: ("H", [8 * struct.calcsize(code)] * channels),
        262: ("H", [2 if channels > 2 else 1]), 273: ("I", [8]), 277: ("H", [channels]), 279: ("I", [len(data)]),
        339: ("H", [3 if code == "f" else 2 if code.islower() else 1] * channels),
    }
    return b"II*\0" + struct.pack("<I", 8 + len(data)) + data + tiff_directory(fields | (tags or {}), 8 + len(data))


def exr(rows: Sequence[Sequence[Sequence[float]]], channels: str) -> bytes:
    """Full floats, not compressed."""
    def attribute(name: str, kind: str, data: bytes) -> bytes:
        return f"{name}\0{kind}\0".encode() + struct.pack("<I", len(data)) + data

    names = sorted(channels)
    window = struct.pack("<4i", 0, 0, len(rows[0]) - 1, len(rows) - 1)
    listed = b"".join(f"{name}\0".encode() + struct.pack("<4i", 2, 0, 1, 1) for name in names) + b"\0"
    head = struct.pack("<2I", 20000630, 2) + b"".join([
        attribute("channels", "chlist", listed), attribute("compression", "compression", b"\0"),
        attribute("dataWindow", "box2i", window), attribute("displayWindow", "box2i", window),
        attribute("lineOrder", "lineOrder", b"\0"), attribute("pixelAspectRatio", "float", struct.pack("<f", 1)),
        attribute("screenWindowCenter", "v2f", bytes(8)), attribute("screenWindowWidth", "float", struct.pack("<f", 1)),
    ]) + b"\0"
    lines = []
    for y, row in enumerate(rows):
        data = b"".join(struct.pack("<f", pixel[channels.index(name)]) for name in names for pixel in row)
        lines.append(struct.pack("<2i", y, len(data)) + data)
    first = len(head) + 8 * len(rows)
    return head + b"".join(struct.pack("<Q", first + y * len(lines[0])) for y in range(len(rows))) + b"".join(lines)


def jpeg(blocks: Sequence[Sequence[int]], orientation: int) -> bytes:
    """Grey, with each value filling a block of 8x8 pixels."""
    def segment(marker: int, data: bytes) -> bytes:
        return struct.pack(">HH", marker, len(data) + 2) + data

    bits, last = "", 128
    for value in (value for row in blocks for value in row):
        step, last = value - last, value
        size = abs(step).bit_length()
        bits += f"{size:04b}" + (f"{step if step > 0 else step + 2 ** size - 1:0{size}b}" if size else "") + "0"
    bits += "1" * (-len(bits) % 8)
    return b"".join([
        b"\xff\xd8",
        segment(0xFFE1, b"Exif\0\0II*\0\x08\0\0\0" + tiff_directory({274: ("H", [orientation])}, 8)),
        segment(0xFFDB, b"\0" + b"\x08" * 64),
        segment(0xFFC0, struct.pack(">BHHB3B", 8, 8 * len(blocks), 8 * len(blocks[0]), 1, 1, 0x11, 0)),
        segment(0xFFC4, b"\0" + bytes([0, 0, 0, 12] + [0] * 12) + bytes(range(12))),
        segment(0xFFC4, b"\x10" + bytes([1] + [0] * 15) + b"\0"),
        segment(0xFFDA, bytes([1, 1, 0, 0, 63, 0])),
        int(bits, 2).to_bytes(len(bits) // 8, "big").replace(b"\xff", b"\xff\0"),
        b"\xff\xd9",
    ])
