//! A challenge in the real window.

use std::fs;

use bevy::math::Vec2;

use crate::desk::*;

#[test]
fn a_player_fails_a_challenge_goes_back_builds_a_prop_and_earns_two_stars() {
    let Some(desk) = Desk::new() else { return };
    // The side view is centered on z = 2 and y = 3.5, at 20 pixels to a meter.
    let pixel_of = |y: f32, z: f32| Vec2::new(300.0 + 20.0 * (z - 2.0), 0.5 * SIZE.y - 70.0 - 20.0 * (y - 3.5));
    let game = desk.play("lookout");
    game.key("t", "Challenge: failed");
    game.key("r", "Back at your design");
    game.wait_for("Stance: Side");
    // Opening and closing a panel lets the camera arrive.
    game.key("k", "Panel: Some(Weather)");
    game.key("k", "Panel: None");
    let foot = pixel_of(0.0, 2.5);
    desk.xdotool(&format!("mousemove {:.0} {:.0} click 1", foot.x, foot.y));
    game.wait_for("Began at");
    game.click_pixel(pixel_of(7.0, 2.5), "Edit: Build");
    game.key("t", "Challenge: 2 of 3 stars");
    game.wait_for("A personal best");
    let bests = fs::read_to_string(desk.home.path().join("loadpath/bests.ron")).unwrap();
    assert!(bests.contains("Prop up the lookout") && bests.contains("stars: 2"), "{bests}");
}
