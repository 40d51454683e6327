//! What stands or lies on the ground.

use loadpath_terrain::{Screen, Terrain};

use crate::*;

const MEADOW: &str = r#"terrain: Flat(material: "rooted soil")"#;

/// The greatest pressure that anything puts on the ground.
fn pressure_pa(simulation: &Simulation) -> f64 {
    let (screen, terrain) = (Screen::of(simulation.world()), simulation.world().resource::<Terrain>());
    let cells = terrain.cells_in(Vec2::splat(-30.0), Vec2::splat(30.0));
    cells.map(|cell| screen.check(cell).bearing_pressure_pa).fold(0.0, f64::max)
}

fn deepest_pit_m(simulation: &Simulation) -> f64 {
    let terrain = simulation.world().resource::<Terrain>();
    let cells = terrain.cells_in(Vec2::splat(-30.0), Vec2::splat(30.0));
    cells.map(|cell| -terrain.heights()[cell]).fold(0.0, f64::max)
}

#[test]
fn a_stone_cube_presses_with_its_own_height_on_any_grid_anchored_or_not() {
    for (grid, x, y, anchored) in [
        ("size: 64, resolution: 65", 0.0, 1.45, true),
        ("size: 64, resolution: 257", 0.37, 1.45, true),
        ("size: 256, resolution: 65", 1.9, 1.45, true),
        ("size: 64, resolution: 65", 0.5, 1.5, false),
        ("size: 64, resolution: 257", 0.1, 1.5, false),
    ] {
        let cube = format!(r#"(at: ({x}, {y}, {x}), size: (3, 3, 3), material: "sandstone", anchored: {anchored})"#);
        let mut meadow = world(&format!("{grid}, {MEADOW}, blocks: [{cube}]"));
        meadow.run(5.0);
        assert_near(pressure_pa(&meadow), 2300.0 * 3.0 * G, 0.02);
        assert_eq!((deepest_pit_m(&meadow), number(&meadow, "connections/broken")), (0.0, 0.0), "{grid}");
    }
}

#[test]
fn a_wall_stands_on_a_meadow_with_the_pressure_of_its_height() {
    let wall = r#"walls: [(from: (-10, 0), to: (10, 0), crest: 6, thickness: 1, material: "concrete")]"#;
    let mut meadow = world(&format!("{MEADOW}, {wall}"));
    meadow.run(30.0);
    assert_near(pressure_pa(&meadow), 2400.0 * 6.0 * G, 0.02);
    assert_eq!((deepest_pit_m(&meadow), number(&meadow, "connections/broken")), (0.0, 0.0));
}

#[test]
fn sand_bears_in_proportion_to_a_footings_width_however_it_is_tiled() {
    // With no cohesion and no depth, q = ½γ·B·Nγ. The table's 250 kPa is for a width of 1 m.
    for (width_m, tiles) in [(1.0, 1), (3.0, 1), (3.0, 3)] {
        let mut beach = world(&format!(
            r#"terrain: Flat(material: "sand"), blocks: [(at: (0, 1, 0), size: (6, 2, {width_m}), tiles: ({tiles}, 1, {tiles}),
            material: "concrete", anchored: true)]"#
        ));
        beach.step(2);
        let supports = value(&beach, "supports");
        let forces_n = supports.as_array().unwrap().iter().map(|support| support["force_n"][1].as_f64().unwrap());
        let pressure_pa = forces_n.fold(0.0, f64::max) * f64::from(tiles * tiles) / (6.0 * width_m);
        assert_near(number(&beach, "connections/greatest_utilization/bearing"), pressure_pa / (250e3 * width_m), 1e-4);
    }
}

#[test]
fn a_slab_on_the_ground_does_not_bend() {
    for (x, material) in [(0.0, "rooted soil"), (0.43, "clay"), (-7.2, "bedrock")] {
        let mut yard = world(&format!(
            r#"terrain: Flat(material: "{material}"),
            blocks: [(at: ({x}, 0.1, 0), size: (10, 0.2, 3), tiles: (5, 1, 1), material: "concrete")]"#
        ));
        yard.run(5.0);
        assert_eq!(number(&yard, "connections/parts"), 5.0);
        assert!(number(&yard, "connections/peak_utilization") < 0.02, "{}", value(&yard, "connections"));
    }
}

#[test]
fn a_loaded_beam_on_the_ground_bends_as_hetenyi_says() {
    // A long beam on springs has M = P/4λ under a point load, with λ⁴ = kb/4EI. Its weight keeps its ends down.
    let mut yard = world(
        r#"terrain: Flat(material: "clay"), loads: [(at: (0, 0.15, 0), force: (0, -20000, 0))],
        beams: [(from: (-12, 0.15, 0), to: (12, 0.15, 0), width: 0.5, depth: 0.3, material: "concrete", pieces: 24)]"#,
    );
    yard.run(2.0);
    let lambda = (15e6 * 0.5 / (4.0 * 30e9 * 0.5 * 0.027 / 12.0_f64)).powf(0.25);
    let expected_pa = 20_000.0 / (4.0 * lambda) / (0.5 * 0.09 / 6.0);
    assert_near(number(&yard, "connections/greatest_stresses/bending_pa"), expected_pa, 0.05);
    let mut again = reloaded(&yard);
    [&mut yard, &mut again].into_iter().for_each(|simulation| simulation.run(0.5));
    assert_eq!(hash(&again), hash(&yard));
}

#[test]
fn a_pavement_welded_to_an_anchored_post_is_no_cantilever() {
    let mut yard = world(&format!(
        r#"{MEADOW}, blocks: [(at: (-0.5, 0.5, 0), size: (1, 1, 1), material: "concrete", anchored: true),
        (at: (4, 0.05, 0), size: (8, 0.1, 1), tiles: (8, 1, 1), material: "concrete")]"#
    ));
    yard.run(1.0);
    // As a cantilever its root would have 45 MPa.
    assert!(number(&yard, "connections/greatest_stresses/bending_pa") < 0.5e6);
    assert_eq!(number(&yard, "connections/broken"), 0.0);
}

#[test]
fn a_plank_that_overhangs_a_ledge_is_not_held_down_by_the_ground() {
    // Its far end is 2 m out over a pit, and the ground can only push.
    let mut yard = world(
        r#"size: 32, resolution: 257, terrain: Flat(material: "granite"), strokes: [(through: [(8, 0)], radius: 8, brush: Lower(12))],
        beams: [(from: (-5, 0.05, 0), to: (3, 0.05, 0), width: 0.2, depth: 0.1, material: "wood", pieces: 16)]"#,
    );
    yard.run(2.0);
    let stress_pa = |overhang_m: f64| 500.0 * G * 0.02 * overhang_m * overhang_m / 2.0 / (0.2 * 0.01 / 6.0);
    let found_pa = number(&yard, "connections/greatest_stresses/bending_pa");
    assert!((stress_pa(2.4)..stress_pa(3.3)).contains(&found_pa), "{found_pa}");
}

#[test]
fn a_ball_too_heavy_for_the_clay_beds_in_and_comes_to_rest() {
    let ball = r#"(name: "ball", shape: Ball(radius: 1), material: "steel", at: (0, 1, 0))"#;
    let mut yard = world(&format!(r#"terrain: Flat(material: "clay"), bodies: [{ball}]"#));
    yard.run(30.0);
    assert!((0.05..1.0).contains(&deepest_pit_m(&yard)), "{}", deepest_pit_m(&yard));
    assert_eq!(number(&yard, "rigid_bodies/awake"), 0.0);
}

#[test]
fn a_buried_post_in_several_pieces_gives_all_its_weight_to_its_support() {
    let mut simulation = world(
        r#"beams: [(from: (0, -2.1, 0), to: (0, 3.9, 0), width: 0.4, depth: 0.4, pieces: 6, material: "concrete")],
        supports: [(at: (0, -2.1, 0), kind: Fixed)]"#,
    );
    simulation.run(0.5);
    assert_near(reaction(&simulation, 1), 2400.0 * 6.0 * 0.16 * G, 1e-4);
}
