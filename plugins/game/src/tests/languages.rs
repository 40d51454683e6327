//! A tour of the window in the pseudo-locale, in which each word has accents and is longer than any translation.

use std::collections::BTreeSet;

use bevy_egui::{
    EguiContext,
    egui::{FontId, accesskit::Role},
};
use loadpath_language::{PSEUDO_TAG, tr};

use super::*;
use crate::tools::{Rack, Toolbox};

/// Names, and symbols in formulas.
const THE_SAME_EVERYWHERE: [&str; 10] =
    ["Loadpath", "Yard", "English", "Deutsch", "Espa", "Fran", "ais", "ASCII", "class", "breaks"];

#[derive(Default)]
struct Faults(BTreeSet<String>);

impl Faults {
    fn look(&mut self, game: &mut Game) {
        (0..2).for_each(|_| game.settle());
        let is_english = |word: &str| {
            word.len() >= 4
                && word.is_ascii()
                && word.contains(['a', 'e', 'i', 'o', 'u'])
                && !THE_SAME_EVERYWHERE.contains(&word)
        };
        for drawn in
            game.drawn().into_iter().filter(|drawn| !drawn.text.contains(std::env::temp_dir().to_str().unwrap()))
        {
            if drawn.is_cut {
                self.0.insert(format!("cut: {}", drawn.text));
            }
            if drawn.text.split(|letter: char| !letter.is_alphabetic()).any(is_english) {
                self.0.insert(format!("not translated: {}", drawn.text));
            }
        }
        let is_control = |role| matches!(role, Role::Button | Role::CheckBox | Role::Slider | Role::TextInput);
        for (_, node) in game.tree().nodes.iter().filter(|(_, node)| is_control(node.role())) {
            if !node.label().is_some_and(|label| label.contains(char::is_alphanumeric)) && node.labelled_by().is_empty()
            {
                self.0.insert(format!("a {:?} at {:?} has no name for a screen reader", node.role(), node.bounds()));
            }
        }
    }

    fn visit(&mut self, game: &mut Game, buttons: &[&str]) {
        for button in buttons {
            game.press(button);
            self.look(game);
        }
    }

    #[track_caller]
    fn assert_none(self) {
        assert!(self.0.is_empty(), "{:#?}", self.0);
    }
}

#[test]
fn every_page_is_translated_and_has_room_for_longer_words() {
    let (home, mut faults) = (Home::speaking(PSEUDO_TAG), Faults::default());
    let mut game = home.play(yard(""));
    game.key(KeyCode::F5);
    game.key(KeyCode::Escape);
    faults.look(&mut game);
    let pages: [&[&str]; 4] = [
        &["Challenges", "All levels", "Level editor", "Shared design", "Leaderboard"],
        &["Worlds", "Saves", "Real ground"],
        &["Settings", "See or change the keys"],
        &["Lessons", "Make a lesson from this world"],
    ];
    for buttons in pages {
        faults.visit(&mut game, buttons);
        game.key(KeyCode::Escape);
    }
    game.drop_file(class::hand_in(&home));
    game.wait_for(&tr("Replay matches"));
    faults.look(&mut game);
    faults.assert_none();
}

#[test]
fn every_tool_and_panel_is_translated_and_has_room_for_longer_words() {
    let (home, mut faults) = (Home::speaking(PSEUDO_TAG), Faults::default());
    let mut game = home.play(yard(
        r#"beams: [(from: (0, 0, 0), to: (0, 3, 0), width: 0.3, depth: 0.3, material: "wood", anchored: true)]"#,
    ));
    for name in game.world().resource::<Rack>().names() {
        let tool = game.world().resource::<Rack>().named(name).unwrap();
        game.app.world_mut().resource_mut::<Toolbox>().pick(tool);
        faults.look(&mut game);
    }
    for key in [
        KeyCode::KeyK,
        KeyCode::KeyI,
        KeyCode::KeyU,
        KeyCode::KeyF,
        KeyCode::KeyF,
        KeyCode::F2,
        KeyCode::F2,
        KeyCode::F3,
    ] {
        game.key(key);
        faults.look(&mut game);
    }
    for [x, y, z] in [[0.0, 1.0, 0.15], [-3.0, 0.0, 2.0]] {
        game.click(x, y, z);
        faults.look(&mut game);
    }
    faults.visit(&mut game, &["Views", "Camera and overlays"]);
    for _ in loadpath_view::Overlay::ALL {
        game.key(KeyCode::KeyO);
        faults.look(&mut game);
    }
    faults.assert_none();
}

#[test]
fn a_lesson_a_level_and_the_bench_are_translated_and_have_room_for_longer_words() {
    let (home, mut faults) = (Home::speaking(PSEUDO_TAG), Faults::default());
    let mut game = home.play(built_in("stiff-tether"));
    faults.look(&mut game);
    game.type_text("40");
    game.press("Run");
    game.wait_for(&tr("3  Compare"));
    faults.look(&mut game);

    let mut game = home.play(built_in("brook"));
    faults.visit(&mut game, &["Hint", "Test the design"]);
    game.wait_for(&tr("Show me"));
    faults.look(&mut game);

    let mut game = home.play(built_in("tube-sort"));
    faults.visit(&mut game, &["Take the gripper", "Pile", "Audit"]);
    faults.assert_none();
}

#[test]
fn the_settings_change_the_language_at_once_and_numbers_are_typed_as_it_writes_them() {
    let home = Home::speaking("en-US");
    let mut game = home.play(built_in("stiff-tether"));
    game.key(KeyCode::Escape);
    ["Settings", "Deutsch"].into_iter().for_each(|button| game.press(button));
    assert!(game.shows("Sprache") && home.read("settings.ron").contains(r#"language: Some("de")"#));
    (0..2).for_each(|_| game.key(KeyCode::Escape));
    game.type_text("1.040,5");
    assert_eq!(game.record()["lesson"]["prediction"], 1040.5);
    assert_eq!(game.record()["lesson"]["name"], "Why a stiff tether explodes");
}

#[test]
fn a_save_that_has_lost_its_state_is_described_in_the_players_language() {
    let home = Home::speaking("de");
    let mut game = home.play(yard(""));
    let folder = home.path("saves/Hof");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("level.dat"), r#"{"format": 2, "save": {"checksum": "00000000000000ab"}}"#).unwrap();
    game.key(KeyCode::Escape);
    ["Worlds", "Saves"].into_iter().for_each(|button| game.press(button));
    game.wait_for("Nicht intakt: Hof");
    assert!(game.shows("lässt sich nicht lesen: die Datei fehlt"));
}

#[test]
fn names_in_other_scripts_have_their_letters() {
    let home = Home::new();
    let mut game = home.play(yard(""));
    let world = game.app.world_mut();
    let context = world.query::<&mut EguiContext>().single_mut(world).unwrap().get_mut().clone();
    for name in ["王小明", "陳美麗", "さくらサクラ山田", "Жанна Їжак", "Nguyễn Thị Hường"]
    {
        let has = |letter| context.fonts_mut(|fonts| fonts.has_glyph(&FontId::proportional(14.0), letter));
        assert!(
            name.chars().filter(|letter| !letter.is_ascii()).all(has),
            "{name} needs a font that scripts/test installs"
        );
    }
}
