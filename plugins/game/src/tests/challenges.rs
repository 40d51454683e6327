use super::*;

/// Its row of buttons would push the side view's card over the site, in so small a window.
const DETAIL: &str = "Instruments, studies and the solvers' own numbers";

#[test]
fn a_player_fails_a_challenge_goes_back_builds_a_prop_and_earns_three_stars() {
    let home = Home::new();
    let mut game = home.play(yard(""));
    game.press(DETAIL);
    game.key(KeyCode::Escape);
    for button in ["Challenges", "All levels", "Prop up the lookout", "Test the design"] {
        game.press(button);
    }
    game.wait_for("It failed after");
    game.wait_for("First goal missed");
    game.press("Back to the design");
    assert!(game.shows("Back at your design"));
    game.click(0.0, 0.0, 2.5);
    game.click(0.0, 7.0, 2.5);
    game.press("Test the design");
    game.wait_for("Your best: ★★☆");
    game.press("Run the study");
    game.wait_for("A personal best: ★★★");
    let bests = home.read("bests.ron");
    assert!(bests.contains("Prop up the lookout") && bests.contains("stars: 3"), "{bests}");

    // A save holds no copy of the design, so it is made again from the edits.
    game.key(KeyCode::F5);
    game.key(KeyCode::F9);
    game.press("Back to the design");
    let record = game.record();
    assert_eq!([&record["tick"], &record["world"]["edits"]], [0, 1]);
}

#[test]
fn the_first_level_is_won_with_one_road_and_its_code_is_replayed() {
    let home = Home::new();
    let mut game = home.play(built_in("brook"));
    game.wait_for("Drag from one bank to the other");
    game.click(-4.0, 0.0, 0.0);
    game.click(4.0, 0.0, 0.0);
    game.press("Test the design");
    game.wait_for("The milk cart: arrived");
    game.press("Copy code");
    let code = home.read("exports/Cross the brook.txt");
    game.press("Next level");
    game.wait_for("Prop up the lookout");

    game.key(KeyCode::Escape);
    for button in ["Challenges", "Shared design"] {
        game.press(button);
    }
    game.type_text(code.trim());
    game.press("Check and replay");
    game.wait_for("The milk cart: arrived");
}

#[test]
fn the_coach_asks_for_the_road_again_once_it_is_undone() {
    let home = Home::new();
    let mut game = home.play(built_in("brook"));
    game.wait_for("Drag from one bank to the other");
    game.click(-4.0, 0.0, 0.0);
    game.click(4.0, 0.0, 0.0);
    game.wait_for("Now press Test the design");
    game.lettered_key(KeyCode::KeyZ, 'z', true);
    assert!(game.shows("Drag from one bank to the other") && !game.shows("Now press Test the design"));
}

#[test]
fn a_loss_is_reported_and_its_line_goes_back_to_the_moment() {
    let home = Home::new();
    let mut game = home.play(built_in("brook"));
    game.press("Test the design");
    game.wait_for("It failed after");
    let lost_s = game.record()["village"]["places"][0]["lost_s"].as_f64().unwrap();
    game.wait_until("the test has run on", |game| game.record()["seconds"].as_f64() > Some(lost_s + 0.5));
    game.press(&format!(
        "The milk cart: fell at {lost_s:.1} s, dropping at {:.1} m/s",
        game.record()["village"]["places"][0]["worst"]["fell"].as_f64().unwrap()
    ));
    game.wait_until("it has gone back", |game| game.record()["seconds"].as_f64() < Some(lost_s));
}

#[test]
fn a_win_with_damage_says_so_and_shows_that_bending_cracked_a_pushed_post() {
    let home = Home::new();
    let mut game = home.play(yard(
        r#"challenge: (seconds: 2, site: ((-4, -4), (4, 4)), budget: 400, thrifty: 200, prices: {"wood": 400},
            uncertain: [(name: "push", distribution: Uniform(min: 1, max: 2), scales: ["loads[0].force[0]"])], samples: 8,
            keep: [(text: "The clock runs", when: Below("clock.time_s", 9))]),
        instruments: [(name: "clock", kind: Stopwatch())],
        beams: [(from: (0, 0, 0), to: (0, 3, 0), width: 0.3, depth: 0.3, material: "masonry")],
        supports: [(at: (0, 0, 0), kind: Fixed)],
        loads: [(at: (0, 3, 0), force: (9000, -1000, 0), ramp_s: 1)]"#,
    ));
    game.press("Test the design");
    game.wait_for("It held!");
    assert!(game.shows("Not everything came through unharmed") && game.shows("masonry, by tension"));
    game.press("Show me");
    game.wait_for("kN of push");
    assert!(game.shows("The bending stretched one side of it") && game.shows("at (0.0, 0.0, 0.0) m"));
    // It broke so early that the replay's lead-in reaches back to the design.
    assert!(!game.shows("Test the design"));
    game.wait_until("it has broken again", |game| game.record()["connections"]["broken"].as_u64() > Some(0));
}

#[test]
fn a_teacher_makes_a_level_without_typing() {
    let home = Home::new();
    let mut game = home.play(yard(""));
    game.key(KeyCode::Escape);
    for button in ["Challenges", "Level editor", "A meadow"] {
        game.press(button);
    }
    game.click(0.0, 0.0, 0.0);
    for button in ["Quake", "Save and play"] {
        game.press(button);
    }
    game.wait_for("Test the design");
    let level = Scenario::read(&home.path("lessons/My level.ron")).unwrap();
    assert!(level.challenge.is_some() && level.village.len() == 1 && level.edits.len() == 1);
}

#[test]
fn a_truss_is_drawn_member_by_member_in_under_25_clicks_and_then_reshaped() {
    let home = Home::new();
    let mut game = home.play(built_in("gorge"));
    game.press(DETAIL);
    let members = |game: &Game| loadpath_connections::member_ends(game.world()).len() / 2;
    game.press("Deck");
    game.click(-6.5, 0.0, 0.0);
    game.click(6.5, 0.0, 0.0);
    let of_deck = members(&game);
    game.key(KeyCode::Digit9);
    game.press("Symmetry");
    // One chain of clicks draws half of one side.
    let chain = [(-6.5, 0.0), (-5.0, 2.0), (-3.25, 0.0), (-1.5, 2.0), (0.0, 0.0)];
    for (x, y) in chain.into_iter().chain([(0.0, 0.0), (-5.0, 2.0), (-1.5, 2.0), (1.5, 2.0), (1.5, 2.0)]) {
        game.click(x, y, 0.0);
    }
    assert!(members(&game) - of_deck >= 20, "{}", members(&game) - of_deck);

    game.key(KeyCode::KeyH);
    game.press("Joint");
    game.click(-1.5, 2.0, 0.0);
    game.click(-1.5, 2.5, 0.0);
    let raised =
        loadpath_connections::member_ends(game.world()).into_iter().filter(|(_, at)| (at.y - 2.5).abs() < 0.01);
    assert_eq!(raised.count(), 10, "four members meet there on each side, and a cross member joins the two");
}

#[test]
fn a_level_offers_only_what_it_sells() {
    let home = Home::new();
    let mut game = home.play(built_in("arch"));
    game.click(-9.0, 14.0, -15.0);
    game.click(9.0, 14.0, -15.0);
    assert_eq!(game.record()["world"]["edits"], 1, "its wood has become concrete");
    assert!(game.shows("Bridge") && !game.shows("Lava") && !game.shows("Raise"));
}
