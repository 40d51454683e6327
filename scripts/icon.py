"""Draws the program's icon, a truss over water, into assets/icon in the form that each system wants."""

import math
import struct
import zlib
from pathlib import Path

Point = tuple[float, float]
Color = tuple[int, int, int, int]

FOLDER = Path(__file__).resolve().parent.parent / "assets" / "icon"
CLEAR: Color = (0, 0, 0, 0)
NIGHT: Color = (20, 34, 48, 255)
WATER: Color = (52, 150, 205, 255)
TIMBER: Color = (255, 190, 82, 255)
# In a square from -1 to 1, with y downward.
JOINTS: list[Point] = [(-0.66, 0.16), (-0.33, -0.42), (0.0, 0.16), (0.33, -0.42), (0.66, 0.16)]
MEMBERS = [(0, 1), (1, 2), (2, 3), (3, 4), (1, 3), (0, 4)]
SAMPLES = 3


def distance(at: Point, start: Point, end: Point) -> float:
    run, rise = end[0] - start[0], end[1] - start[1]
    share = min(1.0, max(0.0, ((at[0] - start[0]) * run + (at[1] - start[1]) * rise) / (run**2 + rise**2)))
    return math.dist(at, (start[0] + share * run, start[1] + share * rise))


def color_at(x: float, y: float) -> Color:
    if math.hypot(max(abs(x) - 0.52, 0), max(abs(y) - 0.52, 0)) > 0.4:
        return CLEAR
    if any(distance((x, y), JOINTS[start], JOINTS[end]) < 0.065 for start, end in MEMBERS):
        return TIMBER
    return WATER if y > 0.48 + 0.045 * math.cos(9.5 * x) else NIGHT


def pixel(column: int, row: int, size: int) -> bytes:
    places = [(part + 0.5) / SAMPLES for part in range(SAMPLES)]
    colors = [color_at(2 * (column + x) / size - 1, 2 * (row + y) / size - 1) for x in places for y in places]
    inside = [color for color in colors if color != CLEAR] or [NIGHT]
    mean = [sum(color[channel] for color in inside) // len(inside) for channel in range(3)]
    return bytes([*mean, sum(color[3] for color in colors) // len(colors)])


def png(size: int) -> bytes:
    def chunk(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    rows = b"".join(b"\0" + b"".join(pixel(column, row, size) for column in range(size)) for row in range(size))
    header = struct.pack(">IIBBBBB", size, size, 8, 6, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", zlib.compress(rows, 9)) + chunk(b"IEND", b"")


def ico(pictures: dict[int, bytes]) -> bytes:
    listing, offset = struct.pack("<HHH", 0, 1, len(pictures)), 6 + 16 * len(pictures)
    for size, picture in pictures.items():
        listing += struct.pack("<BBBBHHII", size % 256, size % 256, 0, 0, 1, 32, len(picture), offset)
        offset += len(picture)
    return listing + b"".join(pictures.values())


def icns(pictures: dict[bytes, bytes]) -> bytes:
    body = b"".join(kind + struct.pack(">I", 8 + len(picture)) + picture for kind, picture in pictures.items())
    return b"icns" + struct.pack(">I", 8 + len(body)) + body


def main() -> None:
    pictures = {size: png(size) for size in (16, 32, 48, 128, 256)}
    FOLDER.mkdir(exist_ok=True)
    (FOLDER / "loadpath.png").write_bytes(pictures[128])
    (FOLDER / "loadpath.ico").write_bytes(ico(pictures))
    (FOLDER / "loadpath.icns").write_bytes(icns({b"ic07": pictures[128], b"ic08": pictures[256]}))


if __name__ == "__main__":
    main()
