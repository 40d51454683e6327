"""`busy`, `busy-2` and the quiet island against the clock. Usage: busy.py PROGRAM"""

import sys

from timing import cost, row, verdict

# Each with the seconds that it runs, and how many times real time it should reach.
WORLDS = [("busy", 20, 4), ("busy-2", 20, 2), ("island", 60, 20)]
COUNTS = [
    ("Connections left", "connections.count", 2000),
    ("Connections broken", "connections.broken", 100),
    ("Connections in the largest structure", "connections.largest_structure", 1000),
    ("Loose bodies", "rigid_bodies.loose", 500),
    ("Bodies awake, on average", "rigid_bodies.mean_awake", 250),
    ("Tethers", "springs.tethers", 50),
    ("Share of cells wet", "water.covered_share", 0.25),
    ("Lava, m³", "lava.volume_m3", 1),
    ("Soil moved by slides, m³", "terrain.slides.moved_m3", 1),
]


def read(record, path):
    for name in path.split("."):
        record = record[name]
    return record


def main(program):
    def run(world, seconds, *flags):
        return cost(program, "run", world, "--seconds", seconds, "--threads", 2, *flags)

    def time(world, seconds, target):
        record, wall_s, megabytes = min((run(world, seconds) for _ in range(2)), key=lambda result: result[1])
        frames = run(world, seconds, "--frame-times")[0]["frame_times"]
        speed, fitting = seconds / wall_s, frames["share_within_60_hz"]
        row(f"`{world}`, {seconds} s", f"{wall_s:.1f}", f"{speed:.1f}", target, f"{fitting:.1%}", f"{megabytes:.0f}")
        is_met = speed >= target and fitting >= 0.99 and megabytes < 500 and record["timing"]["time_accurate"]
        return record, is_met

    timed = {world: time(world, seconds, target) for world, seconds, target in WORLDS}
    print()
    records = [timed[world][0] for world in ("busy", "busy-2")]
    for name, path, least in COUNTS:
        row(name, f"`{path}`", *(f"{read(record, path):.4g}" for record in records), least)
    are_counted = all(read(record, path) >= least for record in records for _, path, least in COUNTS)
    wanted = "its speed, 99% of its frames in 1/60 s, under 500 MB, and no time lost"
    results = [verdict(world, wanted, is_met) for world, (_, is_met) in timed.items()]
    return verdict("Counts", "as listed", are_counted) and all(results)


if __name__ == "__main__":
    sys.exit(0 if main(sys.argv[1]) else 1)
