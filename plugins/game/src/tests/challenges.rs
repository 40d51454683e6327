use super::*;

#[test]
fn a_player_fails_a_challenge_goes_back_builds_a_prop_and_earns_three_stars() {
    let home = Home::new();
    let mut game = home.play(yard(""));
    game.key(KeyCode::Escape);
    for button in ["Challenges", "Prop up the lookout", "Test the design"] {
        game.press(button);
    }
    game.wait_for("It failed after");
    game.wait_for("First to go");
    game.press("Back to the design");
    assert!(game.shows("Back at your design"));
    game.click(0.0, 0.0, 2.5);
    game.click(0.0, 7.12, 2.5);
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
