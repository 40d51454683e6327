//! Edits of every kind, at random. Many are aimed at what is already there, and some must be refused.

use loadpath_bodies::Solids;
use loadpath_connections::Blueprint;
use loadpath_fluids::{Fluids, Waterworks};
use loadpath_sim::Edit;
use loadpath_terrain::{Groundwater, Terrain};
use rand::{Rng, RngExt};

use crate::*;

/// Past these, the player clears up, so that the world stays small however long the game. The solids are counted
/// beyond those that the world began with.
const MOST_SOLIDS: usize = 30;
const MOST_PLACES: usize = 2;
const MOST_SOURCES: usize = 3;
const MOST_WORKS: usize = 6;
const MOST_LAVA_M3: f64 = 200.0;
/// No beam or cable is longer than this, however large the map.
const LONGEST_M: f32 = 32.0;

fn pick<T: Clone>(dice: &mut impl Rng, choices: &[T]) -> T {
    choices[dice.random_range(0..choices.len())].clone()
}

fn triple(vector: Vec3) -> String {
    format!("({:?}, {:?}, {:?})", vector.x, vector.y, vector.z)
}

fn pair(at: Vec2) -> String {
    format!("({:?}, {:?})", at.x, at.y)
}

/// A few meters off, toward the middle of the map.
fn beside(at: Vec2) -> String {
    pair(at - at.signum() * Vec2::new(5.0, 3.0))
}

/// `given` is how many solids the world began with.
pub fn random_edit(simulation: &Simulation, dice: &mut impl Rng, given: usize, spoils: bool) -> Edit {
    let (solids, fluids) = (simulation.world().all_placed(), simulation.world().resource::<Fluids>());
    let places = simulation.world().resource::<loadpath_village::Village>().places();
    let terrain = simulation.world().resource::<Terrain>();
    let devices = simulation.world().resource::<Waterworks>().devices();
    let drains = simulation.world().resource::<Groundwater>().drains();
    let device = devices.first().map(|device| device.spec.from.midpoint(device.spec.to));
    let drain = drains.first().map(|drain| drain.from.midpoint(drain.to));
    let crowded = solids.len() > given + MOST_SOLIDS;
    let floor_m = |at: Vec2| terrain.height_at(at).unwrap_or_default().round();
    let mut point = |around: Vec2, reach_m: i32| match solids.get(dice.random_range(0..solids.len() * 4 / 3 + 3)) {
        Some((_, solid, _, pose)) => pose.point(Vec3::X * 0.5 * solid.shape.size().x),
        None => {
            let [x, y, z] = [-reach_m..reach_m, 0..5, -reach_m..reach_m].map(|range| dice.random_range(range) as f32);
            let at = around + Vec2::new(x, z);
            Vec3::new(at.x, floor_m(at) + y, at.y)
        }
    };
    let here = point(Vec2::ZERO, (0.5 * terrain.size_m().min_element() - 8.0).max(1.0) as i32);
    let there = point(here.xz(), 8);
    let there = if here.distance(there) < LONGEST_M { there } else { here + Vec3::new(4.0, 1.0, 2.0) };
    let mut some = |share| solids.iter().map(|solid| solid.0).filter(|_| dice.random_bool(share)).collect::<Vec<_>>();
    let chosen = some(if crowded { 0.5 } else { 0.1 });
    let text = match dice.random_range(0..20) {
        _ if crowded => return Edit::Remove(chosen),
        _ if fluids.sources().len() > MOST_SOURCES => return Edit::RemoveSource(fluids.sources()[0].at),
        _ if places.len() > MOST_PLACES => format!("RemovePlace({:?})", places[0].spec.name),
        _ if devices.len() > MOST_WORKS => return Edit::RemoveWaterwork(device.unwrap()),
        _ if drains.len() > MOST_WORKS => return Edit::RemoveLandDrain(drain.unwrap()),
        7 => reworking(dice, here, there, &chosen),
        0..7 => format!("Build(({}))", building(dice, here, there)),
        8 => return Edit::Build(Blueprint::copy_of(simulation.world(), &chosen).moved(true, 30.0, Vec3::Y * 2.0)),
        9 if dice.random_bool(0.5) => return Edit::Remove(chosen),
        9 => return Edit::RemoveAt(here),
        10..12 if dice.random_bool(0.4) => working(dice, here.xz(), floor_m(here.xz()), [device, drain]),
        10..12 => shaping(dice, here.xz()),
        12..16 => flooding(dice, here.xz(), fluids),
        16 if spoils => {
            let (point, cell) = (triple(here), pair(here.xz()));
            let spoil =
                [format!("Body({point})"), format!("Water({cell})"), format!("Lava({cell})"), "Particle".into()];
            format!("InjectNan({})", pick(dice, &spoil))
        }
        _ => meddling(dice, here),
    };
    parse_ron(&text).unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn building(dice: &mut impl Rng, here: Vec3, there: Vec3) -> String {
    let (a, b, flat) = (triple(here), triple(there), pair(here.xz()));
    let (above, toward) = (triple(here + Vec3::Y * 6.0), triple((there - here).clamp_length_max(12.0)));
    let material = format!("material: {:?}", pick(dice, &["wood", "masonry", "steel", "concrete"]));
    let (size, flag) = (dice.random_range(0.1..1.0), dice.random_bool(0.5));
    let support = pick(
        dice,
        &[
            "Fixed",
            "Pinned",
            "Footing",
            "Shaking(amplitude: (0.1, 0, 0), hertz: 2)",
            "Roller(axis: (1, 0, 0))",
            "Guided(axis: (0, 1, 0))",
        ],
    );
    let (end, motor) = (pick(dice, &["At", "World"]), pick(dice, &["None", "(speed: 2, torque: 900)"]));
    let shape = [
        format!("Ball(radius: {size})"),
        format!("Box(size: (1, {size}, 1))"),
        format!("{}(radius: {size}, height: 2)", pick(dice, &["Cylinder", "Capsule"])),
    ];
    let section = pick(dice, &["Round", "Tube(wall: 0.01)", "Pipe(wall: 0.02)", "I(flange: 0.02, web: 0.01)"]);
    match dice.random_range(0..21) {
        20 => hull(here + Vec3::Y, &material),
        16 => {
            let ends = pick(dice, &["(Welded, Welded)", "(Pinned, Pinned)", "(Welded, Sliding)"]);
            format!(
                "beams: [(from: {a}, to: {b}, width: 0.2, depth: {size}, {material}, section: {section}, ends: {ends})]"
            )
        }
        17 => {
            let more = pick(dice, &["", "prestress: 5000", "sag: 0.5, knots: 2"]);
            format!("cables: [(from: At({a}), to: {end}({b}), diameter: 0.02, {more})]")
        }
        18 => format!("isolators: [(at: {a}, stiffness: 2e4, damping: 1e3)]"),
        19 => format!("springs: [(from: At({a}), to: {end}({b}), stiffness: 0, damping: 1e4)]"),
        0..4 => format!("beams: [(from: {a}, to: {b}, width: 0.2, depth: {size}, {material}, anchored: {flag})]"),
        4..6 => format!(
            "blocks: [(at: {a}, size: (2, {size}, 1), tiles: (2, 1, 1), round: {flag}, {material}, anchored: true)]"
        ),
        6..8 => format!("supports: [(at: {a}, kind: {support})]"),
        8..10 => format!("hinges: [(at: {a}, axis: (0, {}, 1), motor: {motor})]", u8::from(flag)),
        10 => format!("loads: [(at: {a}, force: (0, -900, 0), {})]", if flag { "hertz: 2" } else { "ramp_s: 2" }),
        11..13 => format!("springs: [(from: At({a}), to: {end}({b}), stiffness: 1e5, tether: {flag}, strength: 1e5)]"),
        13 => format!("bodies: [(shape: {}, at: {above}, velocity: {toward}, {material})]", pick(dice, &shape)),
        14 => format!("carts: [(at: {a}, mass: 200, speed: 9, sprung: {flag})]"),
        _ => format!(
            "walls: [(from: {flat}, to: {}, crest: {:?}, thickness: {size}, {material})]",
            beside(here.xz()),
            here.y + 1.0
        ),
    }
}

/// An open box, which floats until it is swamped or holed.
fn hull(at: Vec3, material: &str) -> String {
    let plates = [
        (Vec3::ZERO, "(2, 0.04, 2)"),
        (Vec3::new(0.0, 0.32, 0.98), "(2, 0.6, 0.04)"),
        (Vec3::new(0.0, 0.32, -0.98), "(2, 0.6, 0.04)"),
        (Vec3::new(0.98, 0.32, 0.0), "(0.04, 0.6, 1.92)"),
        (Vec3::new(-0.98, 0.32, 0.0), "(0.04, 0.6, 1.92)"),
    ];
    let blocks = plates.map(|(offset, size)| format!("(at: {}, size: {size}, {material})", triple(at + offset)));
    format!("blocks: [{}]", blocks.join(", "))
}

fn reworking(dice: &mut impl Rng, here: Vec3, there: Vec3, chosen: &[loadpath_core::Id]) -> String {
    let (a, b, name) = (triple(here), triple(there), pick(dice, &["a", "b", "c"]));
    let near = beside(here.xz());
    let kinds = [
        pick(dice, &["Cabin", "House", "School", "Mill", "Lighthouse"]).to_owned(),
        "Boat".into(),
        format!("{}(size: (4, 3))", pick(dice, &["Field", "Trees"])),
        format!("Road(through: [{near}])"),
        format!("Vehicle(mass: 500, speed: 4, route: [{near}, {}])", pair(there.xz())),
        "Structure(size: (4, 4))".into(),
    ];
    let style = pick(dice, &["scale: 1.25, material: \"steel\"", "scale: 0.8", "section: Tube(wall: 0.01)"]);
    let (form, ids) = (pick(dice, &["Deck", "Truss", "Arch", "Stays"]), ron::to_string(chosen).unwrap());
    let edits = [
        format!("Span((form: {form}, from: {a}, to: {b}, panels: 2, material: \"wood\"))"),
        format!("MoveJoint((from: {a}, to: {b}))"),
        format!("Restyle((parts: {ids}, {style}))"),
        format!("Place((name: {name:?}, kind: {}, at: {}))", pick(dice, &kinds), pair(here.xz())),
        format!("RemovePlace({name:?})"),
    ];
    pick(dice, &edits)
}

/// `laid` has the middles of the oldest waterwork and the oldest land drain, if there are any.
fn working(dice: &mut impl Rng, at: Vec2, floor_m: f32, laid: [Option<Vec2>; 2]) -> String {
    let [device, drain] = laid.map(|middle| pair(middle.unwrap_or(at)));
    let (at, near, cell) = (pair(at), beside(at), dice.random_range(0..65));
    let kinds = [
        format!("Gate(sill: {floor_m:?}, crest: {:?}, opening: 1)", floor_m + 3.0),
        format!("Spillway(crest: {:?})", floor_m + 1.0),
        "Culvert(diameter: 1)".into(),
        "Pump(rate: 5, head: 30)".into(),
        format!("Wheel(axle: {:?}, radius: 2, drives: {device})", floor_m + 2.0),
        "WaveMaker(height: 1, period: 3)".into(),
    ];
    let kind = pick(dice, &kinds);
    let works = [
        format!("TimeLapse({})", pick(dice, &[1, 30, 5000])),
        format!("LandDrain((from: {at}, to: {near}, depth: 1))"),
        format!("RemoveLandDrain({drain})"),
        format!("Riprap((at: {at}, radius: 3, stone: {}))", pick(dice, &[0.0, 0.01, 0.4])),
        format!("Stones([(({cell}, 32), 0.2)])"),
        format!("Dispersion({})", dice.random_bool(0.5)),
        format!("Waterwork((from: {at}, to: {near}, kind: {kind}))"),
        format!("Waterwork((from: {near}, to: {at}, kind: {kind}, follows: (above: {:?})))", floor_m + 0.1),
        format!("Operate((at: {device}, on: {}))", dice.random_bool(0.5)),
        format!("RemoveWaterwork({device})"),
    ];
    pick(dice, &works)
}

fn shaping(dice: &mut impl Rng, at: Vec2) -> String {
    if dice.random_bool(0.15) {
        let [column, row, soil, rock] = [65, 65, 8, 8].map(|count| dice.random_range(0..count));
        return format!("Patch(([(({column}, {row}), 1.5, -1, {soil}, {rock})]))");
    }
    let brushes = [
        "Raise(2)",
        "Lower(2)",
        "Smooth(1)",
        "Flatten(0, 1)",
        r#"Heap("clay", 1)"#,
        r#"Paint("soil")"#,
        r#"Paint("granite")"#,
    ];
    format!("Sculpt((at: {}, radius: {}, brush: {}))", pair(at), dice.random_range(1..7), pick(dice, &brushes))
}

fn flooding(dice: &mut impl Rng, at: Vec2, fluids: &Fluids) -> String {
    let lava = dice.random_bool(0.3) && fluids.lava().volume_m3() < MOST_LAVA_M3;
    let edges = [
        "Wall",
        "Open",
        "Ocean",
        "Waves(height: 0.5, period: 4)",
        "Tide(range: 1, period: 20)",
        "Level([(0, 0.5)])",
        "Absorbing(level: 0.5)",
    ];
    let at = pair(at);
    match dice.random_range(0..9) {
        0..2 => format!("Pour((fluid: {}, at: {at}, radius: 2, volume: 9))", if lava { "Lava" } else { "Water" }),
        2 => format!("Fill((at: {at}, level: 0.6))"),
        3 => {
            let kind = if lava { "Vent" } else { pick(dice, &["Spring", "Drain"]) };
            format!("AddSource((kind: {kind}, at: {at}, radius: 1, rate: 0.3))")
        }
        4 => format!("RemoveSource({})", fluids.sources().first().map_or(at, |source| pair(source.at))),
        5 if dice.random_bool(0.3) => {
            format!("Wind((speed_m_s: {}, heading_deg: 30, gusts: 0.2))", pick(dice, &[0, 0, 25]))
        }
        5 => format!("Rain({})", pick(dice, &[0, 0, 50, 2000])),
        6 => format!("Edges((all: Open, south: {}, west: {}))", pick(dice, &edges), pick(dice, &edges)),
        7 => format!("Tsunami((from: {}, height: 1, duration: 4))", pick(dice, &["South", "West"])),
        _ => format!("Eruption((at: {at}, m3_per_s: 2, seconds: 2, rocks: 2))"),
    }
}

fn meddling(dice: &mut impl Rng, at: Vec3) -> String {
    let (a, flat, name) = (triple(at), pair(at.xz()), pick(dice, &["a", "b", "c"]));
    let hand = [format!("Grab({a})"), format!("Move({a})"), "Release".into(), format!("Stand({a})"), "StepOff".into()];
    let kinds = [
        format!("Ruler(from: At({a}), to: Ground((0, 0)))"),
        "Stopwatch(stop: Broken)".into(),
        r#"Figure("water.volume_m3")"#.into(),
        format!("DepthGauge(at: {flat})"),
        format!("LoadCell(at: {a})"),
        format!("CrossSection(from: {flat}, to: (9, 9))"),
        format!("SoilProbe(at: {flat})"),
        format!("Survey(from: {flat}, to: (9, 9))"),
    ];
    let bench = [
        "Drop(bench: (tubes: 3), seed: 1)",
        "Driver(Player)",
        "Driver(Arm)",
        "Steer(to: (0, 0), turn: 30)",
        "Grab",
        "Release",
    ];
    match dice.random_range(0..12) {
        0..4 => format!("Hand({})", pick(dice, &hand)),
        4 if dice.random_bool(0.3) => "Sweep((peak_g: 0.2, from_hz: 1, to_hz: 6, seconds: 3))".into(),
        4 if dice.random_bool(0.4) => {
            "GroundMotion((step_s: 0.2, accelerations_g: [0, 0.3, -0.4, 0.2, 0], heading_deg: 70))".into()
        }
        4 => format!("Quake((peak_g: 0.4, frequency_hz: 2, seconds: 3, heading_deg: {}))", dice.random_range(0..360)),
        5..8 => format!("Instrument(Place((name: {name:?}, kind: {})))", pick(dice, &kinds)),
        8..10 => format!("Instrument({}({name:?}))", pick(dice, &["Remove", "Remove", "Press"])),
        10 if dice.random_bool(0.3) => "Instrument(Restart)".into(),
        10 if dice.random_bool(0.5) => format!("Perturb((moisture: 20, load_factor: {}))", pick(dice, &[0.8, 1.25])),
        10 => format!("Budget((debris: {0}, fragments: {0}, solves: 300))", pick(dice, &[2, 40])),
        _ => format!("Bench({})", pick(dice, &bench)),
    }
}
