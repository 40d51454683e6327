use super::*;

#[test]
fn a_new_player_goes_from_the_title_through_the_first_minute_and_continues_next_time() {
    let home = Home::new();
    let mut game = home.title_screen();
    game.press("Sandbox");
    let (tower, grass) = (Vec2::new(600.0, 300.0), Vec2::new(420.0, 400.0));
    game.wait_for("Break something");
    game.click_pixel(tower);
    game.wait_for("See why it broke");
    game.key(KeyCode::KeyB);
    game.wait_for("joint cracked in");
    game.wait_until("the break has been shown", |game| game.world().resource::<crate::base::Pace>().paused);
    assert!(game.shows("Enough") && game.shows("Time is yours"));
    game.key(KeyCode::Space);
    for (advice, key) in
        [("Shape the land", KeyCode::Digit2), ("Pour water", KeyCode::Digit5), ("stack some blocks", KeyCode::Digit8)]
    {
        game.wait_for(advice);
        game.key(key);
        game.click_pixel(grass);
    }
    game.press("Done");
    assert!(!game.shows("That is all there is to it"));
    game.press("Menu");
    game.press("Quit");
    drop(game);
    assert!(home.read("settings.ron").contains("first_minute_done: true"));
    assert_eq!(fs::read_dir(home.path("recovery")).unwrap().count(), 0);

    let mut game = home.title_screen();
    game.press("Continue");
    assert!(game.shows("Loaded “Island (as left)”"));
}
