"""`loadpath run` beside PyNite, on a frame of 6 by 6 bays and 10 floors. Usage: frame.py PROGRAM"""

import itertools
import math
import sys
import tempfile
import time
from pathlib import Path

from Pynite import FEModel3D
from timing import loadpath, row, solving_seconds, verdict

LINES, FLOORS, BAY_M, STORY_M, SIDE_M = range(7), range(1, 11), 4.0, 3.0, 0.3
WIND_N, COLLAPSE_S = 5000.0, 10.0
FEET = [(i, 0, k) for i in LINES for k in LINES]
WINDWARD = [(0, j, k) for j in FLOORS for k in LINES]


def place(node):
    return (BAY_M * (node[0] - 3), 1 + STORY_M * node[1], BAY_M * (node[2] - 3))


def members():
    for i, j, k in itertools.product(LINES, FLOORS, LINES):
        yield from (((i, j, k), other) for other in [(i, j - 1, k), (i - 1, j, k), (i, j, k - 1)] if min(other) >= 0)


def scenario(material, feet):
    size = f'width: {SIDE_M}, depth: {SIDE_M}, material: "{material}"'
    beams = ",".join(f"(from: {place(a)}, to: {place(b)}, {size})" for a, b in members())
    supports = ",".join(f"(at: {place(foot)}, kind: Fixed)" for foot in feet)
    loads = ",".join(f"(at: {place(node)}, force: ({WIND_N}, 0, 0))" for node in WINDWARD)
    return f'(name: "frame", size: 256, resolution: 65, beams: [{beams}], supports: [{supports}], loads: [{loads}])'


def by_pynite():
    model = FEModel3D()
    model.add_material("steel", 200e9, 200e9 / 2.6, 0.3, 7850)
    model.add_section("square", SIDE_M**2, SIDE_M**4 / 12, SIDE_M**4 / 12, 0.1406 * SIDE_M**4)
    for node in itertools.product(LINES, range(11), LINES):
        model.add_node(str(node), *place(node))
    for a, b in members():
        weight = -7850 * 9.80665 * SIDE_M**2
        model.add_member(f"{a}{b}", str(a), str(b), "steel", "square")
        model.add_member_dist_load(f"{a}{b}", "FY", weight, weight)
    for foot in FEET:
        model.def_support(str(foot), *[True] * 6)
    for node in WINDWARD:
        model.add_node_load(str(node), "FX", WIND_N)
    start = time.perf_counter()
    model.analyze_linear(check_stability=False)
    seconds = time.perf_counter() - start
    nodes = [model.nodes[str(foot)] for foot in FEET]
    return [[force["Combo 1"] for force in (node.RxnFX, node.RxnFY, node.RxnFZ)] for node in nodes], seconds


def main(program, file):
    file.write_text(scenario("steel", FEET))
    record, process_seconds = loadpath(program, "run", file, "--seconds", 1 / 120, "--threads", 2, repeats=3)
    our_seconds = solving_seconds(program, file, runs=3)
    theirs, their_seconds = by_pynite()
    row("PyNite 3.2, linear analysis", f"{their_seconds:.2f}")
    row("Loadpath's first tick, which assembles, factors, solves and checks; best of three", f"{our_seconds:.3f}")
    row("Loadpath's whole process", f"{process_seconds:.3f}")
    ours = [support["force_n"] for support in record["supports"]]
    pairs = list(zip(itertools.chain(*ours), itertools.chain(*theirs), strict=True))
    difference = max(abs(a - b) for a, b in pairs) / max(abs(b) for _, b in pairs)

    # In plain concrete, and with nothing to stand on for three of its seven lines of columns, it falls.
    file.write_text(scenario("concrete", [foot for foot in FEET if foot[0] < 4]))
    record, collapse_seconds = loadpath(program, "run", file, "--seconds", COLLAPSE_S, "--threads", 2)
    broken, ratio = record["connections"]["broken"], their_seconds / our_seconds
    collapse = f"{COLLAPSE_S:.0f} s with {broken} breaks in {collapse_seconds:.1f} s; at most real time"
    debris, links = record["debris"], record["connections"]
    print(f"The budgets left {debris['fragments']} fragments and {links['parts']} parts, crumbled {debris['crumbled']}")
    print(f"fragments of {debris['crumbled_kg'] / 1000:.0f} t in all, and put off {links['deferred_checks']} checks.")
    lost = debris["crumbled_kg"] / (2400 * SIDE_M**2 * sum(math.dist(place(a), place(b)) for a, b in members()))
    results = [
        verdict("Speed", f"{ratio:.1f} times PyNite's; at least 20", ratio >= 20),
        verdict("Reactions", f"differ by {difference:.4%} of the largest; at most 1%", difference <= 0.01),
        verdict("Collapse", collapse, collapse_seconds <= COLLAPSE_S and broken >= 100),
        verdict("Crumbled", f"{lost:.0%} of its mass; under 10%", lost < 0.1),
    ]
    return all(results)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(0 if main(sys.argv[1], Path(scratch) / "frame.ron") else 1)
