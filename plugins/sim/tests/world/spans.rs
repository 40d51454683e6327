//! Whole bridges, and reshaping what is built.

use loadpath_bodies::Solids;
use loadpath_sim::History;

use crate::*;

/// Its banks are at x = ±6.
const GORGE: &str = "strokes: [(through: [(0, -32), (0, 32)], radius: 6, brush: Flatten(-5, 1))]";

fn mass_kg(simulation: &Simulation) -> f64 {
    simulation.world().all_placed().iter().map(|(_, solid, ..)| f64::from(solid.mass_kg)).sum()
}

#[test]
fn a_lorry_crosses_each_form_of_bridge() {
    for (form, rise) in [("Truss", 2), ("Truss", -2), ("Arch", 3), ("Arch", -3), ("Stays", 5)] {
        let mut gorge = world(&format!(
            r#"{GORGE}, village: [(name: "lorry", kind: Vehicle(mass: 5000, speed: 5, route: [(11, 0)]), at: (-11, 0))]"#
        ));
        edit(
            &mut gorge,
            &format!(r#"Span((form: {form}, from: (-6.5, 0, 0), to: (6.5, 0, 0), rise: {rise}, material: "wood"))"#),
        );
        gorge.run(6.0);
        assert_eq!(value(&gorge, "connections/broken"), 0, "{form} {rise}");
        assert!(value(&gorge, "village/places/0/arrived_s").is_f64(), "{form} {rise}");
    }
}

#[test]
fn a_sprung_cart_at_rest_weighs_on_a_deck_what_it_weighs() {
    let mut deck = world(
        r#"beams: [(from: (-3, 2, 0), to: (3, 2, 0), width: 2, depth: 0.2, material: "wood")],
        supports: [(at: (-3, 2, 0), kind: Fixed), (at: (3, 2, 0), kind: Fixed)],
        carts: [(at: (0, 2.1, 0), mass: 4000, speed: 0, sprung: true)]"#,
    );
    deck.run(4.0);
    assert_near(reaction(&deck, 1), (4000.0 + 6.0 * 2.0 * 0.2 * 500.0) * G, 0.01);
}

#[test]
fn members_follow_a_joint_and_an_undo_takes_them_back() {
    let mut frame = world(
        r#"beams: [
            (from: (-3, 0, 0), to: (0, 2, 0), width: 0.2, depth: 0.2, material: "wood", anchored: true),
            (from: (3, 0, 0), to: (0, 2, 0), width: 0.2, depth: 0.2, material: "wood", anchored: true)]"#,
    );
    let kg_m = 0.2 * 0.2 * 500.0;
    History::perform(frame.world_mut(), parse_ron("MoveJoint((from: (0, 2, 0), to: (0, 4, 0)))").unwrap(), false)
        .unwrap();
    frame.run(1.0);
    assert_near(reaction(&frame, 1), 2.0 * 5.0 * kg_m * G, 0.01);
    assert!(number(&frame, "supports/0/force_n/0").abs() > 100.0, "the two lean on each other");
    History::undo(frame.world_mut()).unwrap();
    assert_near(mass_kg(&frame), 2.0 * 13.0_f64.sqrt() * kg_m, 0.01);
}

#[test]
fn restyling_one_piece_changes_its_whole_member() {
    let mut post =
        world(r#"beams: [(from: (0, 0, 0), to: (0, 6, 0), width: 0.2, depth: 0.2, material: "wood", anchored: true)]"#);
    let piece = post.world().all_placed()[0].0;
    edit(&mut post, &format!(r#"Restyle((parts: [{}], material: "steel", scale: 0.5))"#, piece.0));
    assert_near(mass_kg(&post), 6.0 * 0.1 * 0.1 * 7850.0, 0.001);
}
