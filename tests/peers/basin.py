"""`loadpath flood` beside PyClaw, on a dam break in a 256 m basin. Usage: basin.py PROGRAM"""

import os
import sys
import tempfile
import time

import numpy as np
from timing import loadpath, row, verdict

SIDE_M, SECONDS, GRAVITY = 256.0, 10.0, 9.81


def basin(cells):
    """Bed and depth, indexed [x, y]."""
    centers = (np.arange(cells) + 0.5) * SIDE_M / cells
    x, y = np.meshgrid(centers, centers, indexing="ij")
    bed = 0.5 * np.sin(x / 17) * np.cos(y / 23)
    return bed, np.where(np.hypot(x - 100, y - 140) < 40, 4.0, 2.0) - bed


def by_pyclaw(cells):
    # Imported here because it writes a log file into the working folder.
    from clawpack import pyclaw, riemann

    solver = pyclaw.ClawSolver2D(riemann.shallow_bathymetry_fwave_2D)
    solver.dimensional_split, solver.fwave = True, True
    solver.limiters = pyclaw.limiters.tvd.MC
    solver.all_bcs = pyclaw.BC.wall
    solver.aux_bc_lower = solver.aux_bc_upper = [pyclaw.BC.extrap] * 2
    domain = pyclaw.Domain([0, 0], [SIDE_M, SIDE_M], [cells, cells])
    state = pyclaw.State(domain, 3, 1)
    state.problem_data.update(grav=GRAVITY, dry_tolerance=1e-3, sea_level=0.0)
    state.q[:] = 0
    state.aux[0], state.q[0] = basin(cells)
    solution = pyclaw.Solution(state, domain)
    solver.setup(solution)
    solver.dt = 0.01
    start = time.perf_counter()
    solver.evolve_to_time(solution, SECONDS)
    return solution.state.q[0], time.perf_counter() - start


def by_loadpath(program, cells, threads):
    header = f"ncols {cells}\nnrows {cells}\nxllcorner 0\nyllcorner 0\ncellsize {SIDE_M / cells}\nNODATA_value -9999"
    for name, grid in zip(["bed.asc", "depth.asc"], basin(cells), strict=True):
        np.savetxt(name, grid.T[::-1], fmt="%.12g", header=header, comments="")
    files = ["--bed", "bed.asc", "--depth", "depth.asc", "--out", "out.asc"]
    flags = ["--seconds", SECONDS, "--gravity", GRAVITY, "--threads", threads]
    result, seconds = loadpath(program, "flood", *files, *flags, repeats=3 if cells < 1024 else 1)
    rate = cells * cells * result["steps"] / seconds / 1e6
    row("Loadpath", f"{cells}²", threads, f"{seconds:.2f}", f"{rate:.0f}")
    return np.loadtxt("out.asc", skiprows=6)[::-1].T, seconds


def main(program):
    for cells, threads in [(256, 2), (1024, 2), (512, 1)]:
        by_loadpath(program, cells, threads)
    ours, our_seconds = by_loadpath(program, 512, 2)
    theirs, their_seconds = by_pyclaw(512)
    row("PyClaw 5.14", "512²", 1, f"{their_seconds:.2f}", "")
    ratio, difference = their_seconds / our_seconds, np.abs(ours - theirs).sum() / theirs.sum()
    fast = verdict("Speed", f"{ratio:.1f} times PyClaw's; at least 16, and 30 is the goal", ratio >= 16)
    return verdict("Difference", f"{difference:.3%}; at most 0.5%", difference <= 0.005) and fast


if __name__ == "__main__":
    program = os.path.abspath(sys.argv[1])
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        sys.exit(0 if main(program) else 1)
