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
