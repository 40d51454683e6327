use loadpath_diagnostics::save::is_save;

use super::*;

fn open_worlds_page(game: &mut Game) {
    game.key(KeyCode::Escape);
    game.press("Worlds");
}

#[test]
fn a_crash_is_recovered_from_and_the_load_screen_gives_the_audits_verdict() {
    let home = Home::new();
    let mut game = home.play(yard(""));
    game.key(KeyCode::Digit8);
    game.click(0.0, 0.0, 0.0);
    let autosaves = || fs::read_dir(home.path("recovery")).into_iter().flatten().flatten().map(|entry| entry.path());
    game.wait_until("it has autosaved", |_| autosaves().any(|folder| is_save(&folder) && audit(&folder, false).intact));
    // It is never told to exit.
    drop(game);

    let mut game = home.play(yard(""));
    game.press("Recover it");
    assert!(game.shows("Loaded “Recovered world”"));
    assert_eq!(game.record()["connections"]["parts"], 1);

    let level_dat = "saves/Recovered world/level.dat";
    fs::write(home.path(level_dat), home.read(level_dat).replace("certified: false", "certified: true")).unwrap();
    open_worlds_page(&mut game);
    game.press("Saves");
    game.wait_for("Not whole: level.dat gives credibility.certified");
    game.press("Save and export");
    assert!(game.shows("to hand in"));
    game.wait_for("Whole · educational");
    let verdict = audit(&home.path("exports/Recovered world.loadpath"), true);
    assert!(verdict.intact && verdict.replay_matches == Some(true), "{verdict:?}");
}

#[test]
fn a_world_is_started_from_the_gallery_saved_under_a_name_and_loaded_again() {
    let (home, name) = (Home::new(), built_in("dam").name);
    let mut game = home.play(yard(""));
    open_worlds_page(&mut game);
    game.press("Saves");
    game.type_text("Mine");
    game.press("Save as");
    game.press("New");
    game.press(&name);
    game.press("Start");
    assert_eq!(game.record()["world"]["name"], name);
    open_worlds_page(&mut game);
    game.press("Saves");
    game.press("Load");
    assert!(game.shows("Loaded “Mine”"));
    assert_eq!(game.record()["world"]["name"], "Yard");
}

#[test]
fn a_dropped_file_is_opened_as_a_scenario_or_as_ground_and_a_faulty_one_is_named() {
    let home = Home::new();
    let mut game = home.play(yard(""));
    let drop_on = |game: &mut Game, name: &str, text: &str| {
        fs::write(home.path(name), text).unwrap();
        game.drop_file(home.path(name));
    };
    drop_on(&mut game, "pit.ron", r#"(name: "Pit", size: 32, resolution: 65)"#);
    assert_eq!(game.record()["world"]["name"], "Pit");

    drop_on(&mut game, "pit.ron", r#"(name: "Pit", sise: 32)"#);
    assert!(game.shows("sise"));

    let rows = format!("{}\n", (0..65).map(|column| format!("{column} ")).collect::<String>()).repeat(65);
    drop_on(&mut game, "ramp.asc", &format!("ncols 65\nnrows 65\nxllcorner 0\nyllcorner 0\ncellsize 2\n{rows}"));
    game.wait_for("65 by 65 cells, from 0 to 64");
    game.press("Start");
    assert_eq!(game.record()["world"]["name"], "ramp");
}

#[test]
fn a_save_of_an_older_release_is_said_to_be_one() {
    let home = Home::new();
    let (old, file) = (concat!(env!("CARGO_MANIFEST_DIR"), "/../../saves/format-2"), home.path("old.loadpath"));
    loadpath_diagnostics::save::export(old.as_ref(), &file).unwrap();
    let mut game = home.play(yard(""));
    game.drop_file(file);
    game.wait_for("This world comes from Loadpath 0.2.0");
}
