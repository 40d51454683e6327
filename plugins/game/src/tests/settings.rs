use loadpath_view::Quality;

use super::*;

#[test]
fn a_rebound_key_the_theme_and_the_quality_last_until_the_next_game() {
    let home = Home::new();
    let mut game = home.play(yard(""));
    game.key(KeyCode::Escape);
    for button in ["Settings", "Light, for a projector", "medium", "See or change the keys", "Water: 5"] {
        game.press(button);
    }
    assert!(game.shows("Water: Press a key"));
    game.key(KeyCode::KeyJ);
    assert!(game.shows("Water: J"));
    assert_eq!(*game.world().resource::<Quality>(), Quality::Medium);
    drop(game);
    assert!(home.read("settings.ron").contains("light_theme: true"));

    let mut game = home.play(yard(""));
    assert_eq!(*game.world().resource::<Quality>(), Quality::Medium);
    game.key(KeyCode::KeyJ);
    assert!(game.shows("Hold to pour water."));
    game.key(KeyCode::F1);
    game.press("Restore the usual keys");
    assert!(game.shows("Water: 5"));
    game.key(KeyCode::F1);
    assert!(!game.shows("Water: 5"));
}

#[test]
fn engineering_detail_and_reduced_motion_are_the_players_to_choose() {
    let home = Home::new();
    let mut game = home.play(yard(""));
    assert!(game.shows("How likely is it to fail?"));
    game.press("Instruments, studies and the solvers' own numbers");
    assert!(!game.shows("How likely is it to fail?"));
    game.key(KeyCode::Escape);
    for button in ["Settings", "Reduce it"] {
        game.press(button);
    }
    assert!(game.world().resource::<loadpath_view::ReducedMotion>().0);
    assert!(["engineering: false", "reduced_motion: true"].iter().all(|kept| home.read("settings.ron").contains(kept)));
}

#[test]
fn photo_mode_hides_the_cards_and_changes_only_the_light_while_it_lasts() {
    let home = Home::new();
    let mut game = home.play(yard("hour: 7"));
    game.key(KeyCode::Space);
    let (hour, before) = (|game: &Game| game.world().resource::<loadpath_view::Hour>().0, game.record());
    assert_eq!(hour(&game), 7.0);
    game.key(KeyCode::F2);
    game.wait_for("Take the picture");
    assert!(!game.shows("Throw"));
    game.press("Time of day");
    assert_ne!(hour(&game), 7.0);
    game.press("Leave");
    assert!(game.shows("Throw") && hour(&game) == 7.0);
    assert_eq!(game.record()["state_hash"], before["state_hash"]);
}
