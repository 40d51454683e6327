//! When things are thrown about, no energy comes from nowhere and nothing ends in the ground or in something else.

use loadpath_bodies::{Mobility, Physics};
use loadpath_terrain::Terrain;

use super::*;

/// Contacts are soft, and give back the little that they store. This share of the energy at stake allows for it.
const REBOUND_SHARE: f64 = 0.02;
const DEEPEST_M: f32 = 0.03;
const DEEPEST_POOL_M: f64 = 3.0;

/// Something loose, high above a plot of its own and thrown toward the middle.
fn missile(dice: &mut dyn Rng, number: u32) -> String {
    let [a, b, c] = [(); 3].map(|()| between(dice, 0.1, 1.2));
    let shape = match dice.random_range(0..4) {
        0 => format!("Ball(radius: {})", a / 2.0),
        1 => format!("Cylinder(radius: {}, height: {b})", a / 2.0),
        2 => format!("Box(size: ({a}, 0.05, {c}))"),
        _ => format!("Box(size: ({a}, {b}, {c}))"),
    };
    let (x, y, z) = (2.5 * f64::from(number) - 6.0, between(dice, 14.0, 18.0), between(dice, -3.0, 3.0));
    let (pace, material) = (between(dice, 0.2, 0.8), pick(dice, &["wood", "granite", "steel"]));
    let [pitch, roll] = [(); 2].map(|()| between(dice, -90.0, 90.0));
    let motion =
        format!("at: ({x}, {y}, {z}), turn: ({pitch}, 0, {roll}), velocity: ({}, 0, {})", -pace * x, -pace * z);
    let body = format!(r#"bodies: [(name: "{number}", shape: {shape}, material: "{material}", {motion})]"#);
    if dice.random_bool(0.75) {
        return body;
    }
    let (stiffness, tether) = (10_f64.powf(between(dice, 3.0, 5.5)), dice.random_bool(0.5));
    let ends = format!("from: World(({}, {y}, {z})), to: At(({x}, {}, {z}))", x + between(dice, 2.0, 16.0), y + 0.02);
    format!("{body}, springs: [({ends}, stiffness: {stiffness}, tether: {tether})]")
}

fn is_sensible(simulation: &Simulation, at_stake_j: f64, afloat_j: f64) -> Result<(), String> {
    let joules = |name: &str| number(simulation, &format!("energy/{name}"));
    // Whatever the ledger credits it to, nothing in these worlds is a source that could raise the whole.
    let gain_j = joules("unexplained_gain_j").max(joules("total_j") - at_stake_j - afloat_j);
    require(gain_j <= REBOUND_SHARE * at_stake_j, || format!("of {at_stake_j} J: {}", value(simulation, "energy")))?;
    let (world, terrain) = (simulation.world(), simulation.world().resource::<Terrain>());
    for (id, solid, body, pose) in world.all_placed() {
        let is_on_map = pose.at.xz().abs().max_element() < 0.5 * terrain.size_m().x - 2.0 && pose.at.y > -20.0;
        // The end of a beam that has been crushed no longer collides.
        let depth_m = terrain.burial_m(solid.shape, pose) - solid.trimmed_m[0].max(solid.trimmed_m[1]);
        let is_resting = body.mobility == Mobility::Free && body.velocity.length() < 0.5;
        require(!(is_on_map && is_resting) || depth_m < DEEPEST_M, || {
            format!("{id:?} is {depth_m} m in the ground at {}", pose.at)
        })?;
    }
    let is_resting = |solid: Option<Id>| {
        let body = solid.and_then(|solid| world.body(world.solid(solid)?.body));
        body.is_some_and(|body| body.velocity.length() < 0.5)
    };
    let mut overlaps = world.resource::<Physics>().overlaps();
    let deep = overlaps.find(|&(solids, depth_m)| depth_m > DEEPEST_M && solids.into_iter().all(is_resting));
    require(deep.is_none(), || format!("{deep:?} overlap"))
}

#[test]
fn hunt_for_free_energy_and_things_inside_others() {
    hunt("commotion", 8, |dice| {
        let ground = pick(dice, &things::GROUNDS);
        let level_m = if dice.random_bool(0.3) { between(dice, 0.3, DEEPEST_POOL_M) } else { 0.0 };
        let pool = if level_m > 0.0 { format!("pools: [(at: (25, 25), level: {level_m})]") } else { "".into() };
        let terrain = if dice.random_bool(0.3) {
            format!(r#"Slope(material: "{}", angle: 12, height: 3, soil_depth: 1)"#, ground.0)
        } else {
            format!(r#"Flat(material: "{}")"#, ground.0)
        };
        let fields = format!("terrain: {terrain}, {pool}");
        let (mut simulation, target) = (world(&fields), things::any(dice, ground).lists);
        let shift = Vec3::Z * if terrain.starts_with("Slope") { 4.5 } else { 0.0 };
        build(&mut simulation, &target, false, 0.0, shift);
        let missiles: Vec<String> = (0..6).map(|number| missile(dice, number)).collect();
        missiles.iter().for_each(|lists| build(&mut simulation, lists, false, 0.0, Vec3::ZERO));
        let at_stake_j = number(&simulation, "energy/total_j");
        // Water can lift what starts on its bed, to its surface at most.
        let light = simulation.world().all_placed().into_iter().filter(|(.., pose)| pose.at.y < DEEPEST_POOL_M as f32);
        let afloat_j = light.map(|(_, solid, ..)| f64::from(solid.mass_kg) * G * level_m).sum();
        simulation.run(10.0);
        is_sensible(&simulation, at_stake_j, afloat_j)
            .map_err(|fault| format!("{fault}\n{fields}\n{target}\n{}", missiles.join("\n")))
    });
}
