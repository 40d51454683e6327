"""Time and memory at ten times the size, for each system. Usage: scaling.py PROGRAM"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

from timing import cost, row, verdict

# Sorting and tree searches add a logarithm, and the larger world no longer fits the processor's cache.
ALLOWANCE = 1.5
FLAT = 'name: "scaling", size: 256, resolution: 65'
POOL = "pools: [(at: (0, 0), level: 2)]"


def towers(count):
    """Steel towers of 100 blocks, each under an alternating load, so that all are solved in every tick."""
    tower = """blocks: [(at: (0, 5, 0), size: (2, 10, 5), tiles: (2, 10, 5), material: "steel", anchored: true)],
        loads: [(at: (0.5, 10, 0), force: (1000, 0, 0), hertz: 1)]"""
    copies = f"repeat: (count: (10, 1, {count // 1000}), step: (8, 0, 8))"
    return f"({FLAT}, builds: [(at: (-40, -40), {copies}, blueprint: ({tower}))])"


def boxes(count):
    """Boxes that drop in stacks of two and never sleep."""
    box = 'bodies: [(shape: Box(size: (1, 1, 1)), at: (0, 1, 0), material: "wood")]'
    copies = f"repeat: (count: (50, 2, {count // 100}), step: (2, 1.1, 2))"
    return f"({FLAT}, solver: (sleeping: false), builds: [(at: (-50, -50), {copies}, blueprint: ({box}))])"


def island(cells):
    """A larger island of the same 1 m cells, under rain."""
    side = round(cells**0.5)
    return f'(name: "scaling", terrain: Island, size: {side - 1}, resolution: {side}, rain: 50)'


def edits(count):
    """In turn a dab of the brush, a pour, a block built and that block removed, all in the first second."""

    def edit(index):
        x, z = index // 4 % 100 * 2 - 100, index // 400 * 2 - 100
        return [
            f"Sculpt((at: ({x}, {z}), radius: 3, brush: Raise(0.1)))",
            f"Pour((at: ({x}, {z}), radius: 3, volume: 0.1))",
            f'Build((blocks: [(at: ({x}, 9, {z}), size: (1, 1, 1), material: "wood")]))',
            f"RemoveAt(({x}, 9, {z}))",
        ][index % 4]

    return "[" + ",".join(f"(time: {index // 4 * 4 / count}, edit: {edit(index)})" for index in range(count)) + "]"


def spread(count, apart_m):
    """Places in rows of twenty about the middle of the map."""
    return [((index % 20 - 10) * apart_m, (index // 20 - 5) * apart_m) for index in range(count)]


def masts(count):
    """Timber masts in a gusty wind, each a frame that never comes to rest."""
    mast = '(from: ({0}, 0, {1}), to: ({0}, 8, {1}), width: 0.2, depth: 0.2, material: "wood", anchored: true)'
    beams = ",".join(mast.format(*at) for at in spread(count, 6))
    return f"({FLAT}, wind: (speed_m_s: 12, gusts: 0.3), beams: [{beams}])"


def cables(count):
    """Cables of five knots in the same wind."""
    cable = "(from: World(({0}, 6, {1})), to: World(({0}, 6, {2})), diameter: 0.02, sag: 1, knots: 5)"
    hung = ",".join(cable.format(x, z, z + 5) for x, z in spread(count, 6))
    return f"({FLAT}, wind: (speed_m_s: 12, gusts: 0.3), cables: [{hung}])"


def village(kind, setting):
    def make(count):
        places = ",".join(f'(name: "{at}", kind: {kind}, at: {at})' for at in spread(count, 11))
        return f"({FLAT}, {setting}, village: [{places}])"

    return make


def pumps(count):
    works = ",".join(f"(from: {(x, z)}, to: {(x + 8, z)}, kind: Pump(rate: 1, head: 5))" for x, z in spread(count, 11))
    return f"({FLAT}, {POOL}, waterworks: [{works}])"


def island_with(setting):
    return lambda cells: island(cells).replace("rain: 50", f"rain: 50, {setting}")


def added(place, anchored):
    """One block in each tick."""

    def make(count):
        block = 'size: (0.5, 0.5, 0.5), material: "concrete", anchored: ' + anchored
        edit = "(time: {}, edit: Build((blocks: [(at: {}, {})])))"
        return "[" + ",".join(edit.format(index / 120, place(index), block) for index in range(count)) + "]"

    return make


def in_a_wall(index):
    return (index // 5 / 2 - 100, index % 5 / 2 + 0.25, 0)


def apart(index):
    return (index % 50 - 25, 0.25, index // 50 - 25)


def solid_cube(program, file):
    """Whether a welded cube of 27,000 blocks is refused within a second."""
    cube = 'at: (0, 15, 0), size: (30, 30, 30), tiles: (30, 30, 30), material: "concrete", anchored: true'
    file.write_text(f"({FLAT}, blocks: [({cube})])")
    start = time.perf_counter()
    done = subprocess.run([program, "run", file, "--seconds", "0.01"], capture_output=True, text=True, check=False)
    seconds, is_refused = time.perf_counter() - start, "too solid" in done.stderr
    return verdict("Cube", f"{'refused' if is_refused else 'built'} in {seconds:.2f} s", is_refused and seconds < 1)


def main(program, file):
    def measure(text, seconds):
        file.write_text(text)
        world = ["flat", "--edits", file] if text.startswith("[") else [file]
        runs = [cost(program, "run", *world, "--seconds", seconds, "--threads", 2)[1:] for _ in range(2)]
        return min(runs)

    results = []
    for name, make, few, many, seconds in [
        ("Parts", towers, 1000, 10_000, 1),
        ("Bodies", boxes, 500, 5000, 1),
        ("Cells", island, 257**2, 1025**2, 2),
        ("Edits", edits, 4000, 40_000, 1),
        ("Swaying frames", masts, 20, 200, 2),
        ("Cables", cables, 20, 200, 2),
        ("Boats", village("Boat", POOL), 20, 200, 1),
        ("Houses", village("House", "rain: 50"), 20, 200, 2),
        ("Waterworks", pumps, 20, 200, 10),
        ("Cells, in time-lapse", island_with("time_lapse: 100"), 257**2, 1025**2, 1),
        ("Cells, with dispersion", island_with("dispersion: true"), 257**2, 1025**2, 1),
        ("A block a tick, anchored", added(in_a_wall, "true"), 200, 2000, None),
        ("A block a tick, all apart", added(apart, "false"), 200, 2000, None),
    ]:
        (small_s, small_mb), (large_s, large_mb) = (measure(make(count), seconds or count / 120) for count in (few, many))
        work, slower, larger = many / few, large_s / small_s, large_mb / small_mb
        times = f"{small_s:.2f} → {large_s:.2f}", f"{slower:.1f}", f"{small_mb:.0f} → {large_mb:.0f}", f"{larger:.1f}"
        row(name, f"{few:,} → {many:,}", f"{work:.0f}", *times)
        results.append(max(slower, larger) / work)
    figure = f"at worst {max(results):.2f} times as fast as the work; at most {ALLOWANCE}"
    return all([verdict("Growth", figure, max(results) <= ALLOWANCE), solid_cube(program, file)])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(0 if main(sys.argv[1], Path(scratch) / "scaling.ron") else 1)
