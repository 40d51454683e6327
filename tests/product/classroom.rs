//! A challenge in the real window.

use std::fs;

use bevy::math::{Mat4, Vec2, Vec3};
use loadpath_sim::Scenario;

use crate::desk::*;

#[test]
fn a_player_fails_a_challenge_goes_back_builds_a_prop_and_earns_two_stars() {
    let Some(desk) = Desk::new() else { return };
    let view = Scenario::built_in("lookout").unwrap().camera.unwrap();
    let pixel_of = |point: Vec3| {
        let lens = Mat4::perspective_rh(std::f32::consts::FRAC_PI_4, SIZE.x / SIZE.y, 0.2, 1000.0);
        let on_screen = (lens * Mat4::look_at_rh(view.at, view.look_at, Vec3::Y)).project_point3(point);
        0.5 * SIZE * Vec2::new(1.0 + on_screen.x, 1.0 - on_screen.y)
    };
    let game = desk.play("lookout");
    game.key("t", "Challenge: failed");
    game.key("r", "Back at your design");
    let foot = pixel_of(Vec3::new(0.0, 0.0, 2.5));
    desk.xdotool(&format!("mousemove {:.0} {:.0} click 1", foot.x, foot.y));
    // Opening and closing a panel keeps the two clicks in different frames.
    game.key("k", "Panel: Some(Weather)");
    game.key("k", "Panel: None");
    game.click_pixel(pixel_of(Vec3::new(0.0, 7.12, 2.5)), "Edit: Build");
    game.key("t", "Challenge: 2 of 3 stars");
    game.wait_for("A personal best");
    let bests = fs::read_to_string(desk.home.path().join("loadpath/bests.ron")).unwrap();
    assert!(bests.contains("Prop up the lookout") && bests.contains("stars: 2"), "{bests}");
}
