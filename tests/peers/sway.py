"""`loadpath modes` and `run` beside OpenSeesPy. Usage: sway.py PROGRAM

It shakes by El Centro if LOADPATH_REFERENCE has that record, and otherwise by the made-up one of `loadpath verify`.
"""

import csv
import math
import os
import sys
import tempfile
from pathlib import Path

from opensees import building, suspension_bridge
from timing import loadpath, row, verdict

# OpenSees is timed over the first PEER_S alone, which is its cheapest, since it needs minutes for each second.
STEP, LARGE_S, PEER_S = 0.02, 10.0, 0.5
PORTAL = building((1, 0), (5, 0), 1, 3, (0.15, 0.1), (0.1, 0.2))
TOWER = building((1, 1), (3, 2), 4, 3, (0.12, 0.1), (0.1, 0.15))
FIVE_STORIES = building((1, 1), (6, 5), 5, 3.5, (0.24, 0.18), (0.2, 0.3))
LARGE = building((6, 6), (4, 4), 10, 3, (0.3, 0.3), (0.3, 0.3))


def made_up():
    """Three swelling and fading sines, for 10 s."""
    waves = [(0.12, 0.7), (0.15, 1.3), (0.1, 3.1)]
    times = (STEP * sample for sample in range(501))
    return [math.sin(math.pi * t / 10) ** 2 * sum(g * math.sin(math.tau * hz * t) for g, hz in waves) for t in times]


def records():
    yield "the made-up record", made_up()
    file = Path(os.environ.get("LOADPATH_REFERENCE", "none")) / "benchmarks/el_centro_1940/record.csv"
    if file.exists():
        yield "El Centro", [float(line["acceleration_g"]) for line in csv.DictReader(file.open())]


def shaken(program, folder, frame, record, seconds):
    """The roof's greatest sway, and the whole process's seconds."""
    world, quake, readings = folder / "frame.ron", folder / "record.csv", folder / "readings.csv"
    world.write_text(frame.scenario())
    quake.write_text("".join(f"{STEP * sample:.2f},{g}\n" for sample, g in enumerate(record)))
    options = ("--ground-motion", quake, "--seconds", seconds, "--csv", readings, "--threads", 2)
    result, wall = loadpath(program, "run", world, *options, repeats=2)
    assert result["connections"]["unsolved_ticks"] == result["connections"]["slowed_frame_steps"] == 0
    lines = list(csv.reader(readings.open(encoding="utf-8-sig")))
    column = next(place for place, name in enumerate(lines[0]) if "length" in name)
    return max(abs(float(line[column]) - 100) for line in lines[1:]), wall


def accuracy(program, folder):
    results = []
    for name, frame in [("Portal", PORTAL), ("Tower", TOWER)]:
        (folder / "frame.ron").write_text(frame.scenario())
        ours = loadpath(program, "modes", folder / "frame.ron", "--count", 3)[0][0]["frequencies_hz"]
        frame.build(32)
        theirs = frame.frequencies(3)
        row(name, *(", ".join(f"{hertz:.4f}" for hertz in found) for found in (ours, theirs)))
        error = max(abs(a / b - 1) for a, b in zip(ours, theirs, strict=True))
        results.append(verdict(f"{name}'s frequencies", f"differ by {error:.2%}; at most 1%", error <= 0.01))
    row("Suspension bridge: OpenSees's cable and deck end, in N", *(f"{force:.0f}" for force in suspension_bridge()))
    for name, record in records():
        seconds = STEP * (len(record) - 1)
        FIVE_STORIES.build(6)
        (theirs, _), (ours, _) = FIVE_STORIES.shake(record, STEP, seconds), shaken(program, folder, FIVE_STORIES, record, seconds)
        row(f"Five stories under {name}, roof in m", f"{ours:.5f}", f"{theirs:.5f}")
        results.append(verdict("Roof", f"differs by {ours / theirs - 1:.2%}; at most 5%", abs(ours / theirs - 1) <= 0.05))
    return all(results)


def speed(program, folder):
    name, record = list(records())[-1]
    ours, wall = shaken(program, folder, LARGE, record, LARGE_S)
    row(f"Loadpath, 1,330 beams for {LARGE_S} s of {name}, whole process", f"{wall:.2f}", f"{ours:.5f}")
    times = []
    # One element a beam, which is the least that it can have and a quarter of Loadpath's.
    for algorithm in [("Newton",), ("ModifiedNewton", "-FactorOnce")]:
        LARGE.build(1, "SparseSYM")
        _, seconds = LARGE.shake(record, STEP, PEER_S, algorithm)
        row(f"OpenSees, {' '.join(algorithm)}, stepping alone for {PEER_S} s", f"{seconds:.2f}")
        times.append(seconds * LARGE_S / PEER_S)
    is_live = verdict("Real time", f"{LARGE_S / wall:.2f} times; at least 1", wall <= LARGE_S)
    ratios = f"{times[0] / wall:.0f} times Newton's method, and {times[1] / wall:.0f} times one factor; at least 20"
    return all([is_live, verdict("Speed", ratios, times[0] >= 20 * wall)])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        verdicts = [part(sys.argv[1], Path(scratch)) for part in (speed, accuracy)]
        sys.exit(0 if all(verdicts) else 1)
