//! The title screen, the first minute, the timeline, settings and recovery, in the real window.

use std::fs;

use bevy::math::Vec2;

use crate::{desk::*, *};

#[test]
fn a_new_player_goes_from_the_title_through_the_first_minute_and_continues_next_time() {
    let Some(desk) = Desk::new() else { return };
    let game = desk.play("");
    game.press("Sandbox", "Ready.");
    let (tower, grass) = (Vec2::new(600.0, 300.0), Vec2::new(420.0, 400.0));
    game.click_pixel(tower, "Break done");
    assert!(game.key("b", "First break:").contains("joint failed by"));
    game.wait_for("The break has been shown");
    game.place("Enough");
    game.key("space", "Resume done");
    for (key, deed) in [("2", "Raise"), ("5", "Pour"), ("8", "Build")] {
        game.key(key, "Tool:");
        game.click_pixel(grass, &format!("{deed} done"));
    }
    game.press("Done", "First minute: ended");
    game.press("Menu", "Widget “Quit”");
    game.press("Quit", "Closed");
    drop(game);
    let data = desk.home.path().join("loadpath");
    assert!(fs::read_to_string(data.join("settings.ron")).unwrap().contains("first_minute_done: true"));
    assert_eq!(fs::read_dir(data.join("recovery")).unwrap().count(), 0);
    desk.play("").press("Continue", "Loaded “Island (as left)”");
}

#[test]
fn pausing_stepping_slow_motion_and_rewinding_leave_the_hash_of_an_undisturbed_run() {
    let Some(desk) = Desk::new() else { return };
    let tumbling = r#"(name: "Tumbling", size: 32, resolution: 65, sources: [(kind: Spring, at: (0, 3), radius: 2, rate: 2)],
        beams: [(from: (0, 6, 0), to: (8, 6, 0), width: 0.3, depth: 0.3, material: "masonry")], supports: [(at: (0, 6, 0), kind: Fixed)])"#;
    fs::write(desk.home.path().join("tumbling.ron"), tumbling).unwrap();
    let game = desk.play("tumbling.ron");
    let check = |logged: String| {
        let (tick, hash) = logged.split_once("At tick ").unwrap().1.split_once(", the state is ").unwrap();
        let seconds = (tick.parse::<f64>().unwrap() / 120.0).max(1e-6);
        assert_eq!(json(desk.home.path(), &format!("run tumbling.ron --seconds {seconds}"))["state_hash"], hash);
        seconds
    };
    game.wait_for("Break:");
    game.key("b", "The break has been shown");
    game.key("period", "Stepped");
    game.key("space", "Paused: false");
    game.wait_for("At 10 s");
    game.key("space", "Paused: true");
    let rewound_s = check(game.key("BackSpace", "At tick"));
    assert!(rewound_s >= 5.0);
    let timeline = game.place("Timeline");
    let [early_s, late_s] = [-25.0, 30.0].map(|aside| check(game.click_pixel(timeline + aside * Vec2::X, "At tick")));
    assert!(early_s < 0.5 * late_s, "{early_s} and {late_s}");
}

#[test]
fn a_crash_is_recovered_from_and_the_load_screen_gives_the_audits_verdict() {
    let Some(desk) = Desk::new() else { return };
    let game = desk.play("yard.ron");
    game.key("8", "Tool: Block");
    game.click(0.0, 0.0, 0.0, "Autosaved");
    drop(game);

    let game = desk.play("yard.ron");
    game.press("Recover it", "Loaded “Recovered world”");
    let save = desk.home.path().join("loadpath/saves/Recovered world");
    assert_eq!(json(&save, "report .")["connections"]["parts"], 1);
    assert_refused(&mut loadpath(&save, "run . --seconds 1 --save ."), "open in another Loadpath");

    let level_dat = fs::read_to_string(save.join("level.dat")).unwrap();
    fs::write(save.join("level.dat"), level_dat.replace("certified: false", "certified: true")).unwrap();
    desk.xdotool("key Escape");
    game.press("Worlds", "Page: Some(Worlds)");
    assert!(game.press("Saves", "Verdict on").contains("Not whole: level.dat gives credibility.certified"));
    game.press("Save and export", "to hand in");
    let handed_in = desk.home.path().join("loadpath/exports/Recovered world.loadpath");
    assert!(loadpath(&save, "audit --replay").arg(handed_in).output().unwrap().status.success());
}

#[test]
fn a_rebound_key_and_the_theme_last_until_the_next_game() {
    let Some(desk) = Desk::new() else { return };
    let game = desk.play("yard.ron");
    desk.xdotool("key Escape");
    game.press("Settings", "Page: Some(Settings)");
    game.press("Light, for a projector", "Settings kept");
    game.press("See or change the keys", "Page: Some(Keys)");
    game.press("Key for Tools(4)", "Waiting for a key");
    game.key("j", "Settings kept");
    drop(game);
    assert!(fs::read_to_string(desk.home.path().join("loadpath/settings.ron")).unwrap().contains("light_theme: true"));
    desk.play("yard.ron").key("j", "Tool: Water");
}

#[test]
fn a_player_grabs_inspects_quakes_and_walks_and_hears_it() {
    let Some(desk) = Desk::new() else { return };
    let microphone = crate::sound::Microphone::on(&desk);
    let yard = fs::read_to_string(desk.home.path().join("yard.ron")).unwrap();
    let things = r#"(bodies: [(name: "crate", shape: Box(size: (1, 1, 1)), at: (0, 0.5, 0), material: "wood")],
        blocks: [(at: (3.4, 0.15, 2.7), size: (3, 0.3, 3), material: "wood", anchored: true)], "#;
    fs::write(desk.home.path().join("yard.ron"), yard.replacen('(', things, 1)).unwrap();
    let game = desk.play("yard.ron");

    game.key("1", "Tool: Grab");
    let [from, to] = [0.9, 3.0].map(|height| Game::pixel_of(0.0, height, 0.0));
    desk.xdotool(&format!("mousemove {:.0} {:.0} mousedown 1", from.x, from.y));
    game.wait_for("Hand(Grab");
    desk.xdotool(&format!("mousemove {:.0} {:.0}", to.x, to.y));
    game.wait_for("Hand(Move");
    desk.xdotool("mouseup 1");
    game.wait_for("Hand(Release");

    game.key("k", "Panel: Some(Weather)");
    game.press("Quake", "Sound: Rumble");
    game.key("k", "Panel: None");
    game.key("F3", "Tool: Inspect");
    game.click(4.0, 0.0, -2.0, "Inspecting: Some(Cell");
    game.key("F3", "Tool: Grab");

    game.key("5", "Tool: Water");
    game.key("Return", "Edit: Pour");

    // On foot the player is set down on the deck.
    game.key("c", "Hand(Stand");
    desk.xdotool("keydown a");
    game.wait_for("Hand(StepOff");
    desk.xdotool("keyup a");
    game.key("c", "Stance: Fly");
    game.key("c", "Stance: Orbit");
    game.key("F5", "Saved to");
    assert_eq!(json(desk.home.path(), "audit loadpath/saves/Yard --replay")[0]["replay_matches"], true);
    microphone.assert_hears();
}
