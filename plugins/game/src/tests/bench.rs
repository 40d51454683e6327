use loadpath_tube_sort::{Audit, Driver, Episode};

use super::*;

fn episode(game: &Game) -> &Episode {
    Episode::of(game.world()).unwrap()
}

#[test]
fn a_player_races_the_arm_with_the_mouse_and_a_key_and_watches_the_replay() {
    let home = Home::new();
    let mut game = home.play(built_in("tube-sort"));
    game.press("Race the arm");
    assert_eq!(episode(&game).bench.driver, Driver::Player);
    game.click_pixel(SIZE * Vec2::new(0.35, 0.6));
    assert!(episode(&game).will_be_closed());
    game.key(KeyCode::KeyG);
    assert!(!episode(&game).will_be_closed());

    game.press("Replay");
    assert!(game.shows("Replaying from the start.") && game.shows("Take the gripper"));
    game.wait_until("the grab is replayed", |game| episode(game).will_be_closed());
}

#[test]
fn a_world_that_failed_the_audit_is_opened_with_its_mistake() {
    let home = Home::new();
    let mut game = home.play(built_in("tube-sort"));
    game.key(KeyCode::Space);
    for button in ["Audit", "soft contacts", "Run the audit"] {
        game.press(button);
    }
    // Soft contacts spoil every pile, and so the first.
    let first = Audit::default().piles().unwrap()[0];
    game.press(&format!("Replay {}", first.seed));
    game.key(KeyCode::F5);
    let saved = loadpath_diagnostics::save::read_record(&home.path("saves/Tube sort")).unwrap();
    assert_eq!([&saved["tube_sort"]["seed"], &saved["tube_sort"]["tubes"]], [first.seed, 4]);
    assert!(saved["warnings"].to_string().contains("soft contacts"));
}
