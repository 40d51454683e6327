//! What breaks free while it reaches into the ground.

use loadpath_bodies::Solids;
use loadpath_terrain::Terrain;

use crate::*;

/// How far the lowest part is in the ground. Below zero, all are in the air.
fn burial_m(simulation: &Simulation) -> f32 {
    let (terrain, placed) = (simulation.world().resource::<Terrain>(), simulation.world().all_placed());
    placed.into_iter().map(|(_, solid, _, pose)| terrain.burial_m(solid.shape, pose)).fold(f32::NEG_INFINITY, f32::max)
}

fn top_m(simulation: &Simulation) -> f32 {
    let placed = simulation.world().all_placed().into_iter();
    placed.map(|(_, solid, _, pose)| pose.at.y + solid.shape.reach(pose.rotation).y).fold(0.0, f32::max)
}

#[test]
fn a_post_that_is_pulled_over_leaves_its_buried_length_behind_and_does_not_hop() {
    // Each is 0.5 m across, and stands 2.5 m out of the ground.
    for (post, buried_m3) in [
        ("at: (0, 1, 0), size: (0.5, 3, 0.5)", 0.25 * 0.5),
        ("at: (0, 1, 0), size: (3, 0.5, 0.5), turn: (0, 0, 90)", 0.25 * 0.5),
        ("at: (0, 0.5, 0), size: (0.5, 4, 0.5), tiles: (1, 5, 1)", 0.25 * 1.5),
        ("at: (0, 1, 0), size: (0.5, 3, 0.5), round: true", std::f64::consts::PI * 0.0625 * 0.5),
    ] {
        let mut yard = world(&format!(
            r#"terrain: Flat(material: "sand"), blocks: [({post}, material: "masonry", anchored: true)],
            loads: [(at: (0, 2.5, 0), force: (9000, 0, 0), ramp_s: 4)],
            instruments: [(name: "top", kind: Ruler(from: World((0, 0, 0)), to: At((0, 2.5, 0)))),
                (name: "yard", kind: Survey(from: (-2, -2), to: (2, 2)))]"#
        ));
        while number(&yard, "connections/left_in_ground_kg") == 0.0 {
            assert!(yard.tick().seconds() < 4.0, "{post} stands");
            yard.step(1);
        }
        assert_near(number(&yard, "connections/left_in_ground_kg"), 1900.0 * buried_m3, 0.005);
        assert_near(number(&yard, "instruments/0/length_m/now"), 2.5, 0.01);
        // A part that is left behind whole counts as gone.
        assert!(post.contains("tiles") || number(&yard, "instruments/1/moved_m/now") < 0.05, "{post}");
        let mut copy = reloaded(&yard);
        for _ in 0..30 {
            yard.step(1);
            // It tips about an edge, which takes no corner higher than its diagonal.
            assert!(top_m(&yard) < 2.5_f32.hypot(0.5) + 0.005, "{post} is {} m high", top_m(&yard));
            assert!(burial_m(&yard).abs() < 0.01, "{post} is {} m deep", burial_m(&yard));
        }
        copy.step(30);
        assert_eq!(hash(&copy), hash(&yard));
    }
}

#[test]
fn the_dam_gives_way_without_rising_or_gaining_energy() {
    let mut dam = built_in("dam");
    while dam.tick().seconds() < 18.0 {
        dam.step(4);
        // The crest is at 15 m. Tipping lifts it by less than half a course, and a hop by a whole one.
        assert!(top_m(&dam) < 15.5, "{} m at {:?}", top_m(&dam), dam.tick());
    }
    assert!(number(&dam, "connections/left_in_ground_kg") > 0.0);
    // The wall weighs over 1 MN, so this much would lift it by less than a millimeter.
    assert!(number(&dam, "energy/unexplained_gain_j") < 1000.0, "{}", value(&dam, "energy"));
}

#[test]
fn a_long_panel_down_a_slope_keeps_most_of_what_showed() {
    let mut hill = world(
        r#"terrain: Slope(material: "rooted soil", angle: 20, height: 10, soil_depth: 2),
        blocks: [(at: (0, 2.5, -8), size: (0.3, 3, 8), material: "masonry", anchored: true)]"#,
    );
    // Each of four steps of 2 m keeps what is above the ground at its uphill end.
    let kept_m2: f64 = [-12.0, -10.0, -8.0, -6.0].map(|z| 2.0 * (4.0 - ground_m(&hill, 0.0, z)).max(0.0)).iter().sum();
    edit(&mut hill, "Quake((peak_g: 1.5, frequency_hz: 2, seconds: 2, heading_deg: 0))");
    hill.run(2.0);
    assert_near(24.0 - number(&hill, "connections/left_in_ground_kg") / (0.3 * 1900.0), kept_m2, 0.01);
}

#[test]
fn a_heap_that_breaks_a_thin_wall_does_not_throw_its_pieces() {
    let mut yard = world(
        r#"terrain: Flat(material: "soil"), walls: [(from: (-4, 0), to: (4, 0), crest: 3, thickness: 0.15, material: "masonry")],
        edits: [(time: 1, edit: Sculpt((at: (0, -2), radius: 3, brush: Heap("sand", 4))))]"#,
    );
    while yard.tick().seconds() < 8.0 {
        yard.step(4);
        let speeds_m_s = yard.world().all_placed().into_iter().map(|(_, _, body, _)| body.velocity.length());
        // That is a free fall from the heap's top with the wall on it.
        assert!(speeds_m_s.fold(0.0, f32::max) < (2.0 * G as f32 * 7.0).sqrt(), "at {:?}", yard.tick());
    }
    assert!(number(&yard, "connections/broken") > 0.0);
}
