use loadpath_sim::{edit_count, instruments::Instruments};

use super::*;

#[test]
fn the_click_that_places_an_instrument_throws_no_ball_and_its_readings_export() {
    let home = Home::new();
    let mut game = home.play(yard(""));
    game.press("Instruments");
    game.press("Depth gauge");
    game.click(0.0, 0.0, 1.0);
    game.press("Export CSV");
    let table = home.read("exports/Yard readings.csv");
    assert!(table.contains("gauge1.depth_m") && table.lines().count() > 2, "{table}");
    assert_eq!(edit_count(game.world()), 1);
}

#[test]
fn a_ruler_takes_two_clicks_and_closing_the_panel_puts_it_down() {
    let home = Home::new();
    let mut game = home.play(yard(""));
    game.key(KeyCode::KeyI);
    game.press("Ruler");
    game.click(-3.0, 0.0, 0.0);
    game.click(0.0, 0.0, 4.0);
    let length_m = game.world().resource::<Instruments>().reading("ruler1").unwrap();
    assert!((length_m - 5.0).abs() < 0.01, "{length_m}");

    game.press("Ruler");
    assert!(game.shows("Click each end."));
    game.key(KeyCode::KeyI);
    game.key(KeyCode::KeyI);
    assert!(!game.shows("Click each end."));
}
