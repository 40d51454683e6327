//! Time, recovery, grabbing and walking, in the real window.

use std::fs;

use crate::{desk::*, *};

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
}

#[test]
fn a_killed_game_leaves_a_save_that_the_next_one_loads_and_locks() {
    let Some(desk) = Desk::new() else { return };
    let game = desk.play("yard.ron");
    game.key("8", "Tool: Block");
    game.click(0.0, 0.0, 0.0, "Autosaved");
    drop(game);

    let game = desk.play("yard.ron");
    game.key("F9", "Loaded “Recovered world”");
    let save = desk.home.path().join("loadpath/saves/Recovered world");
    assert_eq!(json(&save, "report .")["connections"]["parts"], 1);
    assert_refused(&mut loadpath(&save, "run . --seconds 1 --save ."), "open in another Loadpath");
}

#[test]
fn a_player_grabs_inspects_and_walks() {
    let Some(desk) = Desk::new() else { return };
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
}

#[test]
fn one_drag_lays_a_truss_of_over_twenty_members_that_carries_the_cart_across_the_gorge() {
    let Some(desk) = Desk::new() else { return };
    let game = desk.play("gorge");
    // The side view fits the 20 m site, with 4.5 m on each side, into the 600 pixels beside the card.
    let pixel = |x: f32| format!("{:.0} {:.0}", 300.0 + x * 600.0 / 29.0, 0.5 * SIZE.y - 70.0);
    desk.xdotool(&format!("mousemove {} mousedown 1", pixel(-6.5)));
    game.wait_for("Began at");
    desk.xdotool(&format!("mousemove {} mouseup 1", pixel(6.5)));
    let edit = game.wait_for("Edit: Span");
    assert!(edit.contains("Truss") && edit.contains("-6.5") && edit.contains("(6.5"), "{edit}");
    game.key("space", "Challenge: 1 of 3 stars");
}
