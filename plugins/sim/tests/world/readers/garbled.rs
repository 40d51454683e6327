//! Seeded random damage. `scripts/soak` runs many more cases, through `PROPTEST_CASES`.

use std::fs;

use loadpath_core::path;
use loadpath_diagnostics::save;
use loadpath_terrain::elevation::{Elevation, Scale};
use loadpath_uq::Formula;
use proptest::{prelude::*, sample::Index, test_runner::RngSeed};

use super::*;

/// What a parser's branches turn on.
const PIECES: [&str; 40] = [
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    ",",
    ":",
    "\"",
    "'",
    "\\",
    "//",
    "/*",
    "*/",
    "#",
    "#![",
    "r#\"",
    "\n",
    "\r",
    "“",
    "−",
    "é",
    "\0",
    "\u{feff}",
    "`",
    ": ",
    "0",
    "-1",
    "0.001",
    "1e-320",
    "1e308",
    "255",
    "65536",
    "18446744073709551616",
    "NaN",
    "None",
    "()",
    "[]",
    "\"\"",
    "^",
];
const GRID: &str = "ncols 3\nnrows 3\nxllcenter 10.5\nyllcorner 60\ndx 0.001\ndy 0.002\nNODATA_value -9999\n1.5 2 3\n4 -9999 6\n70 8,5 9\n";

#[derive(Clone, Debug)]
pub(super) enum Damage {
    Byte(u8),
    Insert(&'static str),
    /// Puts a piece in place of the word there.
    Replace(&'static str),
    /// Puts another of the file's words in its place.
    Borrow(Index),
    DropLine,
    RepeatLine,
    Cut,
}

pub(super) fn damage() -> impl Strategy<Value = Vec<(Index, Damage)>> {
    let piece = || prop::sample::select(&PIECES[..]);
    let one = prop_oneof![
        2 => any::<u8>().prop_map(Damage::Byte),
        2 => piece().prop_map(Damage::Insert),
        4 => piece().prop_map(Damage::Replace),
        4 => any::<Index>().prop_map(Damage::Borrow),
        4 => Just(Damage::DropLine),
        4 => Just(Damage::RepeatLine),
        1 => Just(Damage::Cut),
    ];
    prop::collection::vec((any::<Index>(), one), 1..4)
}

pub(super) fn damaged(clean: &[u8], damage: &[(Index, Damage)]) -> Vec<u8> {
    let mut bytes = clean.to_vec();
    for (place, damage) in damage {
        let around = |at: usize, ends: fn(&u8) -> bool| {
            let start = bytes[..at].iter().rposition(ends).map_or(0, |before| before + 1);
            start..bytes[at..].iter().position(ends).map_or(bytes.len(), |after| at + after)
        };
        let word = |at: usize| around(at, |byte| b" \n,:()[]{}".contains(byte));
        let at = place.index(bytes.len() + 1);
        let line = around(at, |&byte| byte == b'\n');
        let (gone, new) = match damage {
            Damage::Byte(byte) => (at..bytes.len().min(at + 1), vec![*byte]),
            Damage::Insert(piece) => (at..at, piece.as_bytes().into()),
            Damage::Replace(piece) => (word(at), piece.as_bytes().into()),
            Damage::Borrow(other) => (word(at), bytes[word(other.index(bytes.len() + 1))].into()),
            Damage::DropLine => (line, Vec::new()),
            Damage::RepeatLine => (line.end..line.end, [b"\n", &bytes[line]].concat()),
            Damage::Cut => (at..bytes.len(), Vec::new()),
        };
        bytes.splice(gone, new);
    }
    bytes
}

/// A save's files by name, an exported world, and the hash of the state in both.
static SAVE: LazyLock<(Vec<(String, Vec<u8>)>, String)> = LazyLock::new(|| {
    let sample = SAMPLES.iter().find(|sample| sample.name == "structures").unwrap();
    let mut simulation = Simulation::new(parse_ron::<Scenario>(&sample.text).unwrap().into()).unwrap();
    let folder = tempfile::tempdir().unwrap();
    simulation.step(30);
    simulation.save(folder.path()).unwrap();
    save::export(folder.path(), &folder.path().join("world.loadpath")).unwrap();
    let files = folder.path().read_dir().unwrap().map(|file| file.unwrap());
    let mut files: Vec<_> =
        files.map(|file| (file.file_name().into_string().unwrap(), fs::read(file.path()).unwrap())).collect();
    files.sort();
    (files, hash(&simulation))
});

pub(super) fn cases(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..default() }
}

proptest! {
    #![proptest_config(cases(500))]

    #[test]
    fn a_garbled_scenario_lesson_material_or_study_is_refused_or_runs(sample in any::<Index>(), damage in damage()) {
        let sample = sample.get(&SAMPLES);
        let bytes = damaged(sample.text.as_bytes(), &damage);
        let outcome = catch_unwind(|| sample.read(bytes.clone()));
        prop_assert!(outcome.is_ok(), "{}", String::from_utf8_lossy(&bytes));
    }

    #[test]
    fn a_garbled_place_finds_a_line_of_a_garbled_file_or_none(sample in any::<Index>(), damage in damage(), slips in damage()) {
        let text = decode_text(damaged(sample.get(&SAMPLES).text.as_bytes(), &damage));
        let [list, entry, field, name] = ["builds", "bob", "width", "wood"].map(|word| decode_text(damaged(word.as_bytes(), &slips)));
        let error = Invalid::new("it is wrong").about(&name).in_field(&field).at_entry("body", &entry).at_item(&list, 0);
        let placed = error.clone().in_text(&text).0;
        let line = placed.strip_suffix(&error.0).unwrap().trim_matches(|c: char| !c.is_numeric());
        prop_assert!(line.is_empty() || line.parse::<usize>().unwrap() <= text.split(['\n', '\r']).count());
    }

    #[test]
    fn a_garbled_formula_is_refused_or_means_the_same_in_brackets(damage in damage()) {
        let clean = "-max(a, 2.5e-1) ^ -2 * (b - sin(pi / 3)) / sqrt(abs(a)) + min(b, ln(.5 + a))";
        let text = decode_text(damaged(clean.as_bytes(), &damage));
        let answer = |text: &str| Formula::parse(text, &["a", "b"]).ok().map(|it| it.eval(&[2.0, 3.0]).to_string());
        if let Some(plain) = answer(&text) {
            prop_assert_eq!(Some(plain), answer(&format!("({text})")), "{}", text);
        }
    }

    #[test]
    fn a_garbled_path_is_refused_or_sets_a_number(damage in damage()) {
        let mut tree = serde_json::json!({ "beams": [{ "name": "é", "to": [1.5, 2.5] }, { "to": [3.5, 4.5] }] });
        if path::set(&mut tree, &decode_text(damaged(b"beams[1].to[0]", &damage)), 7.25).is_ok() {
            prop_assert!(tree.to_string().contains("7.25"), "{tree}");
        }
    }

    #[test]
    fn a_garbled_grid_is_refused_or_gives_finite_ground(damage in damage()) {
        let elevation = Elevation::from_bytes("a.asc", damaged(GRID.as_bytes(), &damage), Scale::default());
        if let Ok(ground) = elevation.and_then(|elevation| elevation.for_world(None)) {
            prop_assert!(ground.cell_m > 0.0 && ground.heights_m.values().iter().all(|height| height.is_finite()));
        }
    }
}

proptest! {
    #![proptest_config(cases(60))]

    #[test]
    fn a_garbled_save_in_a_class_folder_hides_no_other(is_zip in any::<bool>(), damage in damage()) {
        let folder = tempfile::tempdir().unwrap();
        let (_, clean) = SAVE.0.iter().find(|file| file.0.ends_with("loadpath")).unwrap();
        let (sound, name) = (folder.path().join("ada.loadpath"), if is_zip { "bo.zip" } else { "bo.loadpath" });
        fs::write(&sound, clean).unwrap();
        fs::write(folder.path().join(name), damaged(clean, &damage)).unwrap();
        let saves = save::saves_in(folder.path()).unwrap();
        prop_assert!(saves[0] == sound && (is_zip || saves.len() == 2), "{saves:?}");
        // The leaderboard outlives a panic, and this is how it tells of one.
        let standings = loadpath_studies::leaderboard(&saves[1..], &[], &Control::default(), || ());
        prop_assert!(standings.iter().all(|own| !own.result.contains("could have written")), "{standings:?}");
    }

    #[test]
    fn a_garbled_save_is_refused_or_gives_the_world_that_was_saved(victim in any::<Index>(), damage in damage()) {
        let ((files, saved), folder) = (&*SAVE, tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes).unwrap());
        let (name, clean) = victim.get(files);
        let (file, bytes) = (folder.path().join(name), damaged(clean, &damage));
        fs::write(&file, &bytes).unwrap();
        let path = if name.ends_with("loadpath") { &file } else { folder.path() };
        let (loaded, verdict) = (Simulation::load(path).map(|loaded| hash(&loaded)), loadpath_sim::audit(path, false));
        prop_assert!(loaded.as_ref().map_or(!verdict.intact, |hash| hash == saved), "{loaded:?} {verdict:?}");
        prop_assert!(!name.starts_with("state") || verdict.intact == (bytes == *clean), "{verdict:?}");
    }
}
