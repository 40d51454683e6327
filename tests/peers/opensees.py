"""Steel frames as scenarios and as OpenSees models, for sway.py."""

import itertools
import math
import time
from dataclasses import dataclass, field

import openseespy.opensees as ops

E, POISSON, DENSITY, G, TICK = 200e9, 0.3, 7850.0, 9.80665, 1 / 120
DAMPING = 0.02
# Steel that never yields, since the peer's elements are elastic.
MATERIAL = """(name: "steel", color: (128, 146, 166), pattern: Metal, density_kg_m3: 7850, youngs_pa: 200e9,
    poisson: 0.3, friction: 0.45, manning_n: 0.011, soaked_strength: 1, burnt_strength: 1, pedigree: "Elastic.",
    structural: (strengths: (tensile_pa: 1e11, compressive_pa: 1e11, shear_pa: 5e10),
        fatigue: (endurance_ratio: 0.5, endurance_cycles: 1e6), fracture_energy_j_m2: 1e5))"""


def settle(steps=1):
    ops.integrator("LoadControl", 1 / steps)
    ops.analysis("Static")
    assert ops.analyze(steps) == 0


@dataclass
class Frame:
    """Each beam is its two ends, its width and its depth."""

    beams: list
    feet: list
    roof: tuple = ()
    system: str = "UmfPack"
    nodes: dict = field(default_factory=dict)

    def scenario(self):
        size = "(from: {}, to: {}, width: {}, depth: {}, material: \"steel\")"
        beams = ",".join(size.format(*beam) for beam in self.beams)
        feet = ",".join(f"(at: {foot}, kind: Fixed)" for foot in self.feet)
        west = (self.roof[0] - 100, *self.roof[1:])
        ruler = f'(name: "roof", kind: Ruler(from: World({west}), to: At({self.roof})))'
        return f"""(name: "frame", size: 256, resolution: 65, materials: [{MATERIAL}], beams: [{beams}],
            supports: [{feet}], solver: (damping_ratio: {DAMPING}), instruments: [{ruler}])"""

    def node(self, point):
        key = tuple(round(part, 6) for part in point)
        if key not in self.nodes:
            self.nodes[key] = len(self.nodes) + 1
            ops.node(self.nodes[key], *map(float, key))
        return self.nodes[key]

    def build(self, elements, system="UmfPack"):
        """With corotational beams, and at rest under its own weight."""
        ops.wipe()
        ops.model("basic", "-ndm", 3, "-ndf", 6)
        ops.timeSeries("Constant", 1)
        ops.pattern("Plain", 1, 1)
        self.nodes, tags = {}, itertools.count(1)
        for start, end, width, depth in self.beams:
            along = [b - a for a, b in zip(start, end, strict=True)]
            across = (0.0, 0.0, 1.0) if along[0] == along[2] == 0 else (-along[2], 0.0, along[0])
            short, long = sorted((width, depth))
            torsion = long * short**3 * (1 / 3 - 0.21 * short / long * (1 - (short / long) ** 4 / 12))
            area, points = width * depth, [step / elements for step in range(elements + 1)]
            section = (area, E, E / (2 + 2 * POISSON), torsion, depth * width**3 / 12, width * depth**3 / 12)
            ends = [self.node([a + share * b for a, b in zip(start, along, strict=True)]) for share in points]
            for first, second in itertools.pairwise(ends):
                tag = next(tags)
                ops.geomTransf("Corotational", tag, *across)
                ops.element("elasticBeamColumn", tag, first, second, *section, tag, "-mass", DENSITY * area)
                for node in (first, second):
                    ops.load(node, 0, -DENSITY * area * G * math.hypot(*along) / elements / 2, 0, 0, 0, 0)
        for foot in self.feet:
            ops.fix(self.node(foot), *[1] * 6)
        self.system = system
        self.choose_solver(("Newton",))
        settle()
        ops.loadConst("-time", 0.0)

    def choose_solver(self, algorithm):
        ops.constraints("Plain")
        ops.numberer("RCM")
        ops.system(self.system)
        ops.test("NormDispIncr", 1e-6, 25)
        ops.algorithm(*algorithm)

    @staticmethod
    def frequencies(count):
        return [math.sqrt(value) / math.tau for value in ops.eigen(count)]

    def shake(self, record, step, seconds, algorithm=("Newton",)):
        """The roof's greatest sway, and the seconds that the stepping took."""
        ops.rayleigh(0, 0, 0, 2 * DAMPING / (math.tau * self.frequencies(1)[0]))
        ops.timeSeries("Path", 2, "-dt", step, "-values", *record, "-factor", G)
        ops.pattern("UniformExcitation", 2, 1, "-accel", 2)
        ops.wipeAnalysis()
        self.choose_solver(algorithm)
        ops.integrator("Newmark", 0.5, 0.25)
        ops.analysis("Transient")
        roof = self.node(self.roof)
        rest, peak, start = ops.nodeDisp(roof, 1), 0.0, time.perf_counter()
        for _ in range(round(seconds / TICK)):
            assert ops.analyze(1, TICK) == 0
            peak = max(peak, abs(ops.nodeDisp(roof, 1) - rest))
        return peak, time.perf_counter() - start


def building(bays, bay, stories, story, column, beam):
    """Bays each way, or a plane frame if there are none along z. It is centered, and stands at y = 1."""

    def place(i, j, k):
        return (bay[0] * (i - bays[0] / 2), 1 + story * j, bay[1] * (k - bays[1] / 2))

    beams = []
    for i, j, k in itertools.product(range(bays[0] + 1), range(1, stories + 1), range(bays[1] + 1)):
        beams.append((place(i, j - 1, k), place(i, j, k), *column))
        beams += [(place(*other), place(i, j, k), *beam) for other in [(i - 1, j, k), (i, j, k - 1)] if min(other) >= 0]
    feet = [place(i, 0, k) for i in range(bays[0] + 1) for k in range(bays[1] + 1)]
    return Frame(beams, feet, place(0, stories, 0))


def suspension_bridge():
    """The bridge of `loadpath verify`, as a plane frame with its two cables taken as one. It gives the greatest tension
    in one cable, and the upward force at one end of the deck."""
    ops.wipe()
    ops.model("basic", "-ndm", 2, "-ndf", 3)
    ops.geomTransf("Corotational", 1)
    ops.timeSeries("Linear", 1)
    ops.pattern("Plain", 1, 1)
    for step in range(41):
        ops.node(step + 1, step - 20.0, 5.0)
        ops.load(step + 1, 0, -500 * 0.48 * G * (0.5 if step in (0, 40) else 1), 0)
    for step in range(1, 41):
        ops.element("elasticBeamColumn", step, step, step + 1, 0.48, 11e9, 2.4 * 0.2**3 / 12, 1)
    for knot in range(11):
        ops.node(101 + knot, 4.0 * knot - 20, 7 + 0.2 * (knot - 5) ** 2)
        ops.fix(101 + knot, *[int(knot in (0, 10))] * 2, 1)
        ops.load(101 + knot, 0, -40 * G, 0)
    ops.fix(1, 1, 1, 1)
    ops.fix(41, 1, 1, 1)
    ties = [(101 + knot, 102 + knot) for knot in range(10)] + [(101 + knot, 4 * knot + 1) for knot in range(1, 10)]
    for tag, (first, second) in enumerate(ties, 101):
        ops.uniaxialMaterial("Elastic", tag, 4e7 * math.dist(ops.nodeCoord(first), ops.nodeCoord(second)))
        ops.element("corotTruss", tag, first, second, 1.0, tag)
    Frame([], []).choose_solver(("Newton",))
    settle(20)
    ops.reactions()
    return ops.basicForce(101)[0] / 2, ops.nodeReaction(1, 2)
