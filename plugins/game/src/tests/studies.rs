use loadpath_studies::{Experiment, Subject, suggest};
use loadpath_view::HazardMap;

use super::*;
use crate::session::Session;

#[test]
fn a_player_studies_the_structures_saves_the_result_and_watches_a_sample() {
    let beam = yard(
        r#"supports: [(at: (0, 3, 0), kind: Fixed)], loads: [(at: (2, 3, 0), force: (0, -17000, 0))],
        beams: [(from: (0, 3, 0), to: (2, 3, 0), width: 0.1, depth: 0.1, material: "steel")]"#,
    );
    let home = Home::new();
    let mut game = home.play(beam.clone());
    game.key(KeyCode::KeyU);
    game.press("Test the structures");
    game.wait_for("Click a sample");
    game.key(KeyCode::F5);

    let mut fresh = loadpath_sim::Simulation::new(beam.into()).unwrap();
    // It takes its sag, as the player's has.
    fresh.step(1);
    let study = Experiment::new(suggest::structures(fresh.world()).unwrap(), Some(Subject::of(fresh.world())));
    let scripted = study.unwrap().run(&default()).unwrap().results.summary.median.unwrap();
    let saved = loadpath_diagnostics::save::read_record(&home.path("saves/Yard")).unwrap();
    assert!((saved["studies"][0]["median"].as_f64().unwrap() - scripted).abs() <= 1e-6);

    game.scroll_panel(-60.0);
    game.press("Scatter plot");
    game.wait_for("You are watching another world.");
    game.press("Back to mine");
    assert!(!game.world().resource::<Session>().is_visiting());
    game.scroll_panel(500.0);
    game.press("All studies");
    assert!(game.shows("In this world's record"));
}

#[test]
fn choosing_the_hazard_overlay_makes_a_map_that_goes_with_its_world() {
    let dune = r#"(name: "Dune", size: 64, resolution: 65, terrain: Slope(material: "sand", angle: 30, height: 12, soil_depth: 1))"#;
    let home = Home::new();
    let mut game = home.play(loadpath_core::input::parse_ron(dune).unwrap());
    let has_map = |game: &Game| game.world().resource::<HazardMap>().0.is_some();
    game.press("Camera and overlays");
    game.scroll_panel(-90.0);
    game.press(loadpath_view::Overlay::Hazard.names().1);
    game.wait_until("there is a map", has_map);
    assert_eq!(game.record()["studies"].as_array().unwrap().len(), 1);

    game.press(loadpath_view::Overlay::None.names().1);
    fs::write(home.path("other.ron"), dune.replace("30", "20")).unwrap();
    game.drop_file(home.path("other.ron"));
    assert!(!has_map(&game));
}
