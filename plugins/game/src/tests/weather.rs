use loadpath_core::Tick;
use loadpath_fluids::Fluids;
use loadpath_sim::{Hazards, edit_count};

use super::*;

#[test]
fn the_weather_panel_makes_rain_a_sea_and_a_quake_as_edits_that_replay() {
    let home = Home::new();
    let mut game = home.play(yard(""));
    game.key(KeyCode::KeyK);
    game.press("Storm");
    assert_eq!(game.world().resource::<Fluids>().rain_mm_h(), 250.0);
    game.press("Calm sea");
    game.press("Tsunami");
    game.press("Quake");
    let shaking = game.world().resource::<Hazards>().ground_acceleration_m_s2(*game.world().resource::<Tick>());
    assert_ne!(shaking, Vec3::ZERO);
    assert_eq!(edit_count(game.world()), 4, "no click on the panel may reach the world");
    game.key(KeyCode::F5);
    assert_eq!(audit(&home.path("saves/Yard"), true).replay_matches, Some(true));
}
