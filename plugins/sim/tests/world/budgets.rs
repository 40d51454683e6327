use loadpath_bodies::{Body, Contacts, EditSolids, Solid, Solids};
use loadpath_core::ById;

use crate::*;

/// Two thin masonry slabs of 100 blocks each, dropped on edge so that they shatter.
fn shattering(settings: &str) -> Simulation {
    world(&format!(
        r#"{settings} builds: [(at: (0, 0), repeat: (count: (1, 1, 2), step: (0, 0, 12)), blueprint: (
            blocks: [(at: (0, 8, 0), size: (8, 8, 0.3), tiles: (10, 10, 1), turn: (25, 0, 30), material: "masonry")]))]"#
    ))
}

fn mass_kg(simulation: &Simulation) -> f64 {
    simulation.world().all::<Solid>().iter().map(|(_, solid)| f64::from(solid.mass_kg)).sum()
}

#[test]
fn a_small_collapse_never_meets_the_usual_budgets() {
    let mut simulation = shattering("");
    simulation.run(2.0);
    assert!(number(&simulation, "debris/fragments") > 20.0);
    for counter in ["debris/crumbled", "connections/deferred_checks", "connections/waived_checks"] {
        assert_eq!(number(&simulation, counter), 0.0, "{counter}");
    }
}

#[test]
fn fragments_over_the_budget_crumble_and_their_mass_is_accounted_for() {
    let mut simulation = shattering("fragment_budget: 8,");
    simulation.run(2.0);
    assert_eq!(number(&simulation, "rigid_bodies/count"), 8.0);
    assert!(number(&simulation, "debris/crumbled") > 0.0);
    assert_near(mass_kg(&simulation) + number(&simulation, "debris/crumbled_kg"), 2.0 * 19.2 * 1900.0, 1e-4);
    assert!(value(&simulation, "warnings").to_string().contains("fragment budget"));
}

#[test]
fn a_collapse_that_is_short_of_fragments_keeps_its_mass_in_larger_ones() {
    let (mut free, mut short) = (shattering(""), shattering("fragment_budget: 40,"));
    [&mut free, &mut short].into_iter().for_each(|simulation| simulation.run(3.0));
    assert!(number(&free, "debris/fragments") > 60.0, "{}", value(&free, "debris"));
    assert!(number(&short, "connections/waived_checks") > 0.0);
    assert!(mass_kg(&short) > 0.9 * mass_kg(&free), "{}", value(&short, "debris"));
}

#[test]
fn a_row_of_rubble_bears_on_its_supports_by_the_parts_that_lie_over_them() {
    let mut simulation = world(
        r#"bodies: [(shape: Box(size: (0.6, 1, 1)), at: (-2.5, 0.5, 0), material: "steel"),
            (shape: Box(size: (0.6, 1, 1)), at: (1.5, 0.5, 0), material: "steel")],
        beams: [(from: (-3, 1.1, 0), to: (3, 1.1, 0), width: 0.4, depth: 0.2, material: "steel", pieces: 6)]"#,
    );
    let world = simulation.world_mut();
    let beam = world.all_where::<Body>(|body| body.solids.len() == 6)[0].0;
    world.by_id_mut::<Body>(beam).unwrap().is_rubble = true;
    world.sync_body(beam);
    simulation.run(0.4);

    let world = simulation.world();
    let weight_n = 6.0 * 0.4 * 0.2 * 7850.0 * 9.80665;
    // By the lever rule, the supports 2.5 m and 1.5 m from the middle take 3/8 and 5/8.
    for (&part, share) in world.body(beam).unwrap().solids.iter().zip([0.375, 0.0, 0.0, 0.0, 0.625, 0.0]) {
        let own = world.resource::<Contacts>().iter().filter(|contact| contact.solid == part);
        let borne_n: f32 = own.map(|contact| contact.force_n.y).sum();
        assert!((borne_n / weight_n - share).abs() < 0.02, "{borne_n} N on {part:?}");
    }
}

#[test]
fn a_rationed_collapse_says_so_and_matches_across_loads_and_in_replay() {
    let settings = "solve_budget: 100, fragment_budget: 40,";
    let (mut straight, mut loaded) = (shattering(settings), shattering(settings));
    for round in 0..30 {
        for simulation in [&mut straight, &mut loaded] {
            if round == 22 {
                edit(simulation, "Budget((debris: 5, fragments: 12, solves: 100))");
            }
            simulation.step(7);
        }
        loaded = reloaded(&loaded);
    }
    assert!(number(&straight, "connections/deferred_checks") > 0.0 && number(&straight, "debris/fragments") <= 12.0);
    assert!(value(&straight, "warnings").to_string().contains("solve budget"));
    assert_eq!([hash(&loaded), hash(&straight.replay().unwrap())], [hash(&straight), hash(&straight)]);
}

#[test]
fn an_intact_structure_is_checked_in_every_tick_whatever_the_budget() {
    let mut simulation = world(
        r#"solve_budget: 100, blocks: [(at: (0, 4, 0), size: (8, 8, 1), tiles: (16, 16, 1), material: "steel", anchored: true)],
        loads: [(at: (0, 8, 0), force: (1000, 0, 0), hertz: 1)]"#,
    );
    simulation.run(1.25);
    assert_eq!(number(&simulation, "connections/deferred_checks"), 0.0);
    assert_near(reaction(&simulation, 0), -1000.0, 1e-3);
}

#[test]
fn a_budget_out_of_range_is_refused_by_name() {
    for name in ["fragment_budget", "solve_budget"] {
        assert!(try_world(&format!("{name}: 0")).err().unwrap().contains(name));
    }
}

#[test]
fn busy_2_adds_swaying_frames_erosion_groundwater_boats_and_a_village() {
    let mut simulation = built_in("busy-2");
    simulation.run(0.5);
    assert!(number(&simulation, "connections/moving_frames") >= 10.0);
    assert!(number(&simulation, "terrain/erosion/eroded_m3") > 0.0);
    assert!(number(&simulation, "water/to_ground_m3") > 0.0);
    let places = value(&simulation, "village/places");
    assert_eq!(places.as_array().unwrap().iter().filter(|place| place["kind"] == "boat").count(), 4);
    assert_ledgers_balance(&simulation);
}

#[test]
fn busy_starts_with_what_it_promises() {
    let mut simulation = built_in("busy");
    simulation.run(0.25);
    for (path, least) in [
        ("connections/count", 2000.0),
        ("connections/largest_structure", 1000.0),
        ("rigid_bodies/loose", 500.0),
        ("rigid_bodies/mean_awake", 250.0),
        ("springs/tethers", 50.0),
        ("water/covered_share", 0.25),
        ("lava/volume_m3", 1.0),
    ] {
        assert!(number(&simulation, path) >= least, "{path}");
    }
    let alone = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(|| {
        let mut simulation = built_in("busy");
        simulation.run(0.25);
        hash(&simulation)
    });
    assert_eq!(alone, hash(&simulation));
}
