use super::*;

#[test]
fn a_class_predicts_turns_a_knob_and_sees_the_measurement_beside_the_formula() {
    let home = Home::new();
    let mut game = home.play(built_in("stiff-tether"));
    game.press("Solver substeps");
    assert_eq!(game.record()["lesson"]["knobs"][0]["value"], 0.0);
    game.type_text("40,5");
    game.press("Run");
    game.wait_for("3  Compare");
    assert!(game.shows("40.5 kN/m") && game.shows("57.6 kN/m"));

    game.key(KeyCode::F5);
    let verdict = audit(&home.path("saves/Why a stiff tether explodes"), true);
    let result = verdict.lesson_result.unwrap();
    assert!(result.contains("passed, predicted 40.5 kN/m") && result.contains("formula 57.6 kN/m"), "{result}");
    assert_eq!(verdict.replay_matches, Some(true));

    game.press("Run again");
    assert!(game.shows("1  Predict"));
    game.wait_for("3  Compare");
    game.press("Predict again");
    assert_eq!(game.record()["tick"], 0);
}

#[test]
fn a_prediction_stays_with_the_run_that_it_was_made_for() {
    let home = Home::new();
    let mut game = home.play(built_in("stiff-tether"));
    game.type_text("40");
    game.press("Solver substeps");
    assert_eq!(game.record()["lesson"]["prediction"], 40.0);
    game.press("Run");
    game.wait_for("3  Compare");

    game.press("Solver substeps");
    game.wait_for("Make a prediction first.");
    assert!(game.record()["lesson"]["prediction"].is_null());
    game.type_text("7");
    game.press("Run");
    assert_eq!(game.record()["lesson"]["prediction"], 7.0);
}

#[test]
fn a_teacher_makes_a_lesson_from_the_world_and_finds_it_in_the_list() {
    let home = Home::new();
    let mut game = home.play(yard(""));
    game.key(KeyCode::Escape);
    for button in ["Lessons", "Make a lesson from this world", "Save the lesson"] {
        game.press(button);
    }
    assert!(home.read("lessons/My lesson.ron").contains("How many connections will break?"));
    game.press("My lesson");
    assert!(game.shows("1  Predict") && game.shows("How many connections will break?"));
}
