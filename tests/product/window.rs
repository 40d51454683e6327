//! Playing in the real window.

use std::{fs, io::BufReader};

use bevy::math::Vec2;

use crate::{desk::*, *};

#[test]
fn a_player_pours_water_builds_an_overhang_sees_it_break_and_saves() {
    let Some(desk) = Desk::new() else { return };
    let game = desk.play("yard.ron");
    game.key("5", "Tool: Water");
    game.click(-6.0, 0.0, -6.0, "Edit: Pour");

    // The first button of the tool bar's fourth section.
    game.click_pixel(Vec2::new(0.5 * SIZE.x + 126.0, SIZE.y - 46.0), "Tool: Block");
    (0..4).for_each(|course| game.click(0.0, 0.5 * course as f32, 0.0, "Edit: Build"));
    // Counted now, since a block that falls may crack in two.
    game.key("F5", "Saved to");
    let save = desk.home.path().join("loadpath/saves/Yard");
    assert_eq!(json(&save, "report .")["connections"]["parts"], 4, "the click on the tool bar reached the world");
    (0..3).for_each(|reach| game.click(0.5 + reach as f32, 1.75, 0.0, "Edit: Build"));
    game.wait_for("Break: tension at [0.5, 1.75, 0]");

    desk.xdotool("key F3");
    let paused = game.key("space", "Paused: true");
    game.key("F5", "Saved to");
    let level_dat = fs::read_to_string(save.join("level.dat")).unwrap();
    assert!(level_dat.contains("status: \"educational\"") && level_dat.contains("certified: false"));
    let record = json(&save, "report .");
    assert!(paused.ends_with(&format!("at tick {}", record["timing"]["physics_steps"])), "{paused}");
    assert!(
        record["water"]["volume_m3"].as_f64().unwrap() > 0.1 && record["connections"]["broken"].as_u64().unwrap() >= 1
    );
    assert_eq!(record["timing"]["time_accurate"], record["timing"]["clamped_frames"] == 0);
    assert_eq!(json(&save, "audit . --replay")[0]["replay_matches"], true);

    // A single step, then loading, leaves the saved world to be saved again unchanged.
    game.key("period", "Stepped");
    game.key("F9", "Ready.");
    game.key("F5", "Saved to");
    assert_eq!(json(&save, "report .")["state_hash"], record["state_hash"]);
}

#[test]
fn a_click_on_a_panel_keeps_the_selection_for_its_buttons_to_act_on() {
    let Some(desk) = Desk::new() else { return };
    let game = desk.play("yard.ron");
    game.key("8", "Tool: Block");
    game.click(0.0, 0.0, 0.0, "Edit: Build");
    game.key("v", "Tool: Select");
    // The repeats give the tool's panel time to be laid out.
    (0..3).for_each(|_| game.click(0.0, 0.5, 0.0, "Selected: 1"));
    game.click_pixel(Vec2::new(0.5 * SIZE.x + 151.0, SIZE.y - 145.0), "Saved the blueprint");
    assert!(
        fs::read_to_string(desk.home.path().join("loadpath/blueprints/My design.ron")).unwrap().contains("masonry")
    );
}

#[test]
fn a_screenshot_shows_the_scene_with_every_shader_compiled() {
    let Some(desk) = Desk::new() else { return };
    for quality in ["low", "high"] {
        let output = desk
            .loadpath(&format!("play dam --size 480x320 --quality {quality} --screenshot shot.png --after-ticks 2400"))
            .output()
            .unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() && !said.contains("ERROR"), "{said}");
        let mut reader = png::Decoder::new(BufReader::new(fs::File::open(desk.home.path().join("shot.png")).unwrap()))
            .read_info()
            .unwrap();
        let mut pixels = vec![0; 480 * 320 * 3];
        reader.next_frame(&mut pixels).unwrap();
        let grass =
            pixels.chunks(3).filter(|pixel| pixel[1] > pixel[0] && pixel[1] > pixel[2].saturating_add(30)).count();
        assert!(grass > 5000, "{grass}");
    }
}

#[test]
fn with_no_display_or_no_adapter_the_game_says_so_and_points_elsewhere() {
    assert_refused(&mut loadpath(Path::new("."), ""), "no display");
    assert_refused(&mut loadpath(Path::new("."), "play flat"), "loadpath run island");
    let Some(desk) = Desk::new() else { return };
    assert_refused(
        desk.loadpath("play yard.ron").envs(
            ["VK_ICD_FILENAMES", "VK_DRIVER_FILES", "__EGL_VENDOR_LIBRARY_FILENAMES"].map(|name| (name, "none.json")),
        ),
        "no usable graphics adapter",
    );
}
