//! Things of random size, each with a hand calculation of its factor of safety. All fit in a square of 8 m.

use super::*;

/// A name, the density in kg/m³ and the tensile strength in Pa, from `assets/materials.ron`.
type Stuff = (&'static str, f64, f64);
const STONES: [Stuff; 4] =
    [("granite", 2650.0, 8e6), ("sandstone", 2300.0, 3e6), ("masonry", 1900.0, 0.8e6), ("concrete", 2400.0, 3e6)];
const TIMBERS: [Stuff; 2] = [("wood", 500.0, 35e6), ("steel", 7850.0, 250e6)];

/// A name, and the pressure that it bears when dry under a footing 1 m wide.
pub type Ground = (&'static str, f64);
pub const GROUNDS: [Ground; 5] =
    [("rooted soil", 250e3), ("soil", 200e3), ("sand", 250e3), ("clay", 120e3), ("granite", 10e6)];

pub struct Thing {
    /// A blueprint's lists.
    pub lists: String,
    pub factor_of_safety: f64,
}

/// At worst, a narrow footing bears in proportion to its width.
fn bearing_factor(ground: Ground, width_m: f64, pressure_pa: f64) -> f64 {
    ground.1 * width_m.min(1.0) / pressure_pa
}

pub fn any(dice: &mut dyn Rng, ground: Ground) -> Thing {
    pick(dice, &[block, slab, wall, table, footbridge, stack, cart])(dice, ground)
}

pub fn of_stone(dice: &mut dyn Rng, ground: Ground) -> Thing {
    pick(dice, &[block, slab, wall])(dice, ground)
}

fn block(dice: &mut dyn Rng, ground: Ground) -> Thing {
    let (name, density, _) = pick(dice, &STONES);
    let [east, south] = [(); 2].map(|()| between(dice, 0.4, 4.0));
    let (height, anchored, tiles) =
        (between(dice, 0.2, 3.0 * east.min(south)), dice.random_bool(0.5), dice.random_range(1..=3));
    let lists = format!(
        r#"blocks: [(at: (0, {}, 0), size: ({east}, {height}, {south}), tiles: ({tiles}, {tiles}, 1), material: "{name}", anchored: {anchored})]"#,
        height / 2.0
    );
    Thing { lists, factor_of_safety: bearing_factor(ground, east.min(south), density * G * height) }
}

fn slab(dice: &mut dyn Rng, ground: Ground) -> Thing {
    let (name, density, _) = pick(dice, &STONES);
    let (east, south, height) = (between(dice, 2.0, 7.0), between(dice, 1.0, 4.0), between(dice, 0.04, 0.3));
    let (along, across) = (dice.random_range(1..=6), dice.random_range(1..=3));
    let lists = format!(
        r#"blocks: [(at: (0, {}, 0), size: ({east}, {height}, {south}), tiles: ({along}, 1, {across}), material: "{name}")]"#,
        height / 2.0
    );
    Thing { lists, factor_of_safety: bearing_factor(ground, south, density * G * height) }
}

fn wall(dice: &mut dyn Rng, ground: Ground) -> Thing {
    let (name, density, _) = pick(dice, &STONES);
    let (half, thickness, crest) = (between(dice, 1.0, 3.5), between(dice, 0.4, 1.5), dice.random_range(1..=4));
    let lists = format!(
        r#"walls: [(from: (-{half}, 0), to: ({half}, 0), crest: {crest}, thickness: {thickness}, material: "{name}")]"#
    );
    Thing { lists, factor_of_safety: bearing_factor(ground, thickness, density * G * f64::from(crest)) }
}

/// Four posts under a ring of beams.
fn table(dice: &mut dyn Rng, ground: Ground) -> Thing {
    let (name, density, strength_pa) = pick(dice, &TIMBERS);
    let (half, height, side) = (between(dice, 0.6, 3.0), between(dice, 0.8, 3.0), between(dice, 0.08, 0.25));
    let anchored = dice.random_bool(0.5);
    let beam = |[x, y, z]: [f64; 3], [to_x, to_z]: [f64; 2]| {
        let ends = format!("from: ({x}, {y}, {z}), to: ({to_x}, {height}, {to_z})");
        format!(r#"({ends}, width: {side}, depth: {side}, material: "{name}", anchored: {anchored}),"#)
    };
    let corners = [[-half, -half], [half, -half], [half, half], [-half, half]];
    let beams = corners.map(|[x, z]| beam([x, 0.0, z], [x, z]) + &beam([x, height, z], [-z, x])).concat();
    let weight_n_m = density * G * side * side;
    let bending = strength_pa / (weight_n_m * (2.0 * half).powi(2) / 8.0 / (side.powi(3) / 6.0));
    let bearing = bearing_factor(ground, 0.7, weight_n_m * (height + 2.0 * half) / 0.5);
    Thing { lists: format!("beams: [{beams}]"), factor_of_safety: bending.min(bearing) }
}

/// A deck between two piers, with a crate in the middle. It is reckoned as simply supported, and as if the crate
/// were let go suddenly, which doubles its load.
fn footbridge(dice: &mut dyn Rng, ground: Ground) -> Thing {
    let (name, density, strength_pa) = pick(dice, &[STONES[0], STONES[3], TIMBERS[0], TIMBERS[1]]);
    let (span, depth, mass) = (between(dice, 1.5, 5.0), between(dice, 0.04, 0.3), between(dice, 5.0, 400.0));
    let (anchored, tiles) = (dice.random_bool(0.5), pick(dice, &[1, 2, 4]));
    let pier =
        |x: f64| format!(r#"(at: ({x}, 0.5, 0), size: (1, 1, 1.6), material: "granite", anchored: {anchored}),"#);
    let lists = format!(
        r#"blocks: [{} {} (at: (0, {}, 0), size: ({span}, {depth}, 1), tiles: ({tiles}, 1, 1), material: "{name}")],
        bodies: [(shape: Box(size: (0.5, 0.5, 0.5)), mass: {mass}, at: (0, 1.25, 0))]"#,
        pier(-0.5 * span - 0.5),
        pier(0.5 * span + 0.5),
        1.0 - depth / 2.0
    );
    let moment_nm = density * G * depth * span * span / 8.0 + 2.0 * mass * G * span / 4.0;
    // Its welds to the piers are no stronger than their granite.
    let strength_pa = strength_pa.min(STONES[0].2);
    let pressure_pa = 2650.0 * G + (density * depth * span + mass) * G / 3.2;
    Thing {
        lists,
        factor_of_safety: (strength_pa * depth * depth / 6.0 / moment_nm).min(bearing_factor(ground, 1.0, pressure_pa)),
    }
}

/// Loose crates, of which any may be a thousand times as heavy as another.
fn stack(dice: &mut dyn Rng, ground: Ground) -> Thing {
    let (mut top, mut total_kg, mut crates) = (0.0, 0.0, String::new());
    for _ in 0..dice.random_range(1..=4) {
        let (height, mass) = (between(dice, 0.2, 0.6), 3.0 * 10_f64.powf(between(dice, 0.0, 3.0)));
        let [x, z] = [(); 2].map(|()| between(dice, -0.1, 0.1));
        crates +=
            &format!("(shape: Box(size: (1.2, {height}, 1.2)), mass: {mass}, at: ({x}, {}, {z})),", top + height / 2.0);
        (top, total_kg) = (top + height, total_kg + mass);
    }
    Thing { lists: format!("bodies: [{crates}]"), factor_of_safety: bearing_factor(ground, 1.2, total_kg * G / 1.44) }
}

fn cart(dice: &mut dyn Rng, ground: Ground) -> Thing {
    let mass = between(dice, 100.0, 5000.0);
    let lists = format!("carts: [(at: (0, 0, 0), mass: {mass}, speed: 0)]");
    Thing { lists, factor_of_safety: bearing_factor(ground, 0.7, mass * G / 2.0) }
}
