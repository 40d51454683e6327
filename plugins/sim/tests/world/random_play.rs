//! A seeded player who does everything, in any order.

use loadpath_bodies::Solids;
use loadpath_core::random_stream;
use loadpath_sim::{Edit, History};
use rand::{Rng, RngExt};

use crate::*;

fn triple(vector: Vec3) -> String {
    format!("({:?}, {:?}, {:?})", vector.x, vector.y, vector.z)
}

fn random_edit(simulation: &Simulation, dice: &mut impl Rng) -> Edit {
    let solids = simulation.world().all_placed();
    let mut point = || match solids.get(dice.random_range(0..solids.len() + 3)) {
        Some((_, solid, _, pose)) => pose.point(Vec3::X * 0.5 * solid.shape.size().x),
        None => Vec3::from_array([-4..4, 0..5, -4..4].map(|range| dice.random_range(range) as f32)),
    };
    let (here, there) = (point(), point());
    let (a, b, flat) = (triple(here), triple(there), format!("({:?}, {:?})", here.x, here.z));
    let material = ["wood", "masonry", "steel", "concrete"][dice.random_range(0..4)];
    let (size, flag) = (dice.random_range(0.1..1.0), dice.random_bool(0.5));
    let text = match dice.random_range(0..20) {
        0..4 => format!(
            "Build((beams: [(from: {a}, to: {b}, width: 0.2, depth: {size}, material: {material:?}, anchored: {flag})]))"
        ),
        4..6 => format!(
            "Build((blocks: [(at: {a}, size: (2, {size}, 1), tiles: (2, 1, 1), round: {flag}, material: {material:?}, anchored: true)]))"
        ),
        6 => format!("Build((supports: [(at: {a}, kind: {})]))", if flag { "Fixed" } else { "Pinned" }),
        7 => format!("Build((supports: [(at: {a}, kind: Shaking(amplitude: (0.1, 0, 0), hertz: 2))]))"),
        8 => format!("Build((hinges: [(at: {a}, axis: (0, 0, 1))]))"),
        9 => format!("Build((hinges: [(at: {a}, axis: (0, 1, 0), motor: (speed: 2, torque: 900))]))"),
        10 => format!("Build((loads: [(at: {a}, force: (0, -900, 0), hertz: 2)]))"),
        11..13 => format!(
            "Build((springs: [(from: At({a}), to: {}({b}), stiffness: 1e5, tether: {flag}, strength: 1e5)]))",
            if size < 0.5 { "At" } else { "World" }
        ),
        13 => format!(
            "Build((bodies: [(shape: Ball(radius: {size}), at: (0, 9, 0), velocity: {b}, material: {material:?})]))"
        ),
        14 => format!("Build((carts: [(at: {a}, mass: 200, speed: 9)]))"),
        15 => format!("Pour((fluid: {}, at: {flat}, radius: 2, volume: 9))", if flag { "Water" } else { "Lava" }),
        16 => format!("Sculpt((at: {flat}, radius: 2, brush: {}(2)))", if flag { "Raise" } else { "Lower" }),
        17 => {
            format!("Build((walls: [(from: {flat}, to: (5, 1), crest: 2, thickness: {size}, material: {material:?})]))")
        }
        _ => return Edit::Remove(solids.iter().map(|solid| solid.0).filter(|_| dice.random_bool(0.1)).collect()),
    };
    parse_ron(&text).unwrap()
}

#[test]
fn random_play_stays_finite_and_survives_saving_and_replaying() {
    for seed in 0..4 {
        let mut dice = random_stream(seed, "player");
        let mut simulation = world(r#"terrain: Flat(material: "sand"), size: 24, resolution: 65"#);
        for turn in 0..120 {
            let (edit, before) = (random_edit(&simulation, &mut dice), hash(&simulation));
            let outcome = match dice.random_range(0..12) {
                0 => History::undo(simulation.world_mut()).or(Ok(())),
                1 => History::redo(simulation.world_mut()).or(Ok(())),
                _ => History::perform(simulation.world_mut(), edit.clone(), false),
            };
            assert!(
                outcome.is_ok() || hash(&simulation) == before,
                "seed {seed}: the refused {edit:?} changed the world"
            );
            if turn % 10 == 9 {
                simulation = reloaded(&simulation);
            }
            simulation.step(dice.random_range(0..16));
        }
        let faults = ["timing/non_finite_events", "connections/unsolved_ticks"].map(|path| number(&simulation, path));
        assert_eq!(faults, [0.0; 2], "seed {seed}");
        assert_eq!(hash(&simulation.replay().unwrap()), hash(&simulation), "seed {seed}");
    }
}
