use super::*;

#[test]
fn the_root_of_a_loaded_cantilever_shows_the_textbook_stress_and_leads_to_a_study() {
    let home = Home::new();
    let mut game = home.play(yard(
        r#"supports: [(at: (0, 1, 0), kind: Fixed)], loads: [(at: (3, 1, 0), force: (0, -1000, 0))],
        beams: [(from: (0, 1, 0), to: (3, 1, 0), width: 0.1, depth: 0.1, material: "steel")]"#,
    ));
    game.key(KeyCode::F3);
    game.click(0.2, 1.0, 0.05);
    // M = 1000 × 3 + 769.8 × 3²/2 = 6464 N·m, over S = 0.1³/6.
    assert!(game.shows("6.46/1.667e-4 = 38785 kPa") && game.shows("38785 kPa / 250000 kPa = 0.16"));
    game.press("How likely is this to fail?");
    assert!(game.shows("Assumptions"));
}

#[test]
fn every_tab_draws_and_closing_the_overlay_gives_the_tool_back() {
    let home = Home::new();
    let mut game = home.play(yard(r#"bodies: [(shape: Box(size: (1, 1, 1)), at: (0, 0.5, 0), material: "wood")]"#));
    game.key(KeyCode::Digit5);
    game.key(KeyCode::F3);
    game.click(4.0, 0.0, -2.0);
    assert!(game.shows("rooted soil"));
    game.press("Put a NaN in its water");
    game.wait_until("it is counted", |game| game.record()["timing"]["non_finite_events"] == 1);
    for button in ["Views", "colliders", "contacts", "forces", "flow", "Timing"] {
        game.press(button);
    }
    assert!(game.shows("rigid bodies") && game.shows("clamped_frames"));
    game.press("Record");
    assert!(game.shows("connections"));
    game.press("Verify");
    assert!(game.shows("Run the checks"));
    game.key(KeyCode::F3);
    assert!(game.shows("Hold to pour water."));
}
