//! What is sound with a factor of three stands unchanged for a minute.

use loadpath_terrain::Terrain;

use super::*;

/// Bodies bed into their contacts by a few millimeters each.
const SETTLING_M: f32 = 0.025;
/// No soil keeps less of its bearing capacity than this when it is soaked.
const SOAKED_SHARE: f64 = 0.3;

fn stands(simulation: &mut Simulation) -> Result<(), String> {
    let (before, ground) = (places(simulation), simulation.world().resource::<Terrain>().heights().clone());
    simulation.run(60.0);
    require(number(simulation, "connections/broken") == 0.0, || {
        format!("it broke: {}", value(simulation, "breaks/0"))
    })?;
    require(*simulation.world().resource::<Terrain>().heights() == ground, || "the ground moved".into())?;
    let moved_m = furthest_move_m(simulation, &before);
    require(moved_m < SETTLING_M, || format!("something moved {moved_m} m"))
}

#[test]
fn hunt_for_sound_things_that_fall() {
    hunt("standing", 6, |dice| {
        let (name, dry_pa) = pick(dice, &things::GROUNDS);
        let (size, is_flooded) = (pick(dice, &[32, 64, 128]), dice.random_bool(0.2));
        let pool =
            if is_flooded { format!("pools: [(at: (15, 15), level: {})]", between(dice, 0.1, 1.5)) } else { "".into() };
        let mut story = format!(r#"size: {size}, resolution: 65, terrain: Flat(material: "{name}"), {pool}"#);
        let mut simulation = world(&story);
        for plot in [[-6.0, -6.0], [6.0, -6.0], [-6.0, 6.0], [6.0, 6.0]] {
            let mut tries = (0..20).map(|_| {
                if is_flooded {
                    things::of_stone(dice, (name, SOAKED_SHARE * dry_pa))
                } else {
                    things::any(dice, (name, dry_pa))
                }
            });
            let Some(thing) = tries.find(|thing| thing.factor_of_safety >= 3.0) else { continue };
            let ([x, z], heading) =
                (plot.map(|at| (at + between(dice, -1.0, 1.0)) as f32), between(dice, 0.0, 360.0) as f32);
            build(&mut simulation, &thing.lists, false, heading, Vec3::new(x, 0.0, z));
            story += &format!("\n(at: ({x}, {z}), heading: {heading}, blueprint: ({})),", thing.lists);
        }
        stands(&mut simulation).map_err(|fault| format!("{fault}\n{story}"))
    });
}

/// A built-in world with nothing timed, poured, driven or thrown in it.
fn at_peace(name: &str) -> Scenario {
    let mut scenario = Scenario::built_in(name).unwrap();
    (scenario.edits, scenario.sources, scenario.rain) = default();
    scenario.carts.iter_mut().for_each(|cart| cart.speed = 0.0);
    scenario.instruments.clear();
    scenario.village.retain(|place| !matches!(place.kind, loadpath_village::Kind::Vehicle { .. }));
    scenario
}

#[test]
fn the_built_in_bridge_stands_with_no_carts() {
    let mut scenario = at_peace("bridge");
    scenario.carts.clear();
    let mut bridge = Simulation::new(scenario.into()).unwrap();
    // It takes its sag in the first tick.
    bridge.step(1);
    assert_eq!(stands(&mut bridge), Ok(()));
}

#[test]
fn nothing_breaks_in_a_built_in_world_or_a_solved_challenge_with_its_hazard_removed() {
    let seconds = setting("LOADPATH_PEACE_SECONDS").unwrap_or(5) as f64;
    let challenges = loadpath_sim::goals::built_in_names()
        .into_iter()
        .filter(|name| Scenario::built_in(name).unwrap().challenge.is_some());
    let mut faults = Vec::new();
    for name in Scenario::built_in_names().into_iter().chain(challenges) {
        let mut scenario = at_peace(name);
        let design = scenario.challenge.take().map(|challenge| challenge.solution).unwrap_or_default();
        // Boulders on a hillside are a hazard too.
        scenario.bodies.retain(|body| body.rolling_friction == 0.0);
        let mut simulation = Simulation::new(scenario.into()).unwrap();
        design.into_iter().for_each(|edit| simulation.edit(edit).unwrap());
        simulation.run(seconds);
        faults
            .extend((number(&simulation, "connections/broken") > 0.0).then(|| (name, value(&simulation, "breaks/0"))));
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
