#[path = "../../../tests/support/garbling.rs"]
mod garbling;

use std::{collections::BTreeMap, fs, path::Path};

use loadpath_language::{Language, PSEUDO_TAG, Shelf};
use regex::Regex;

/// The source of each message of a built-in language, by id.
fn messages(tag: &str) -> BTreeMap<String, String> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../assets/languages").join(tag);
    let text: String =
        fs::read_dir(folder).unwrap().map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    let entry = Regex::new(r"(?m)^([a-z][\w-]*) =(.*(?:\n[ }].*)*)").unwrap();
    entry.captures_iter(&text).map(|found| (found[1].into(), found[2].trim().into())).collect()
}

fn language(tag: &str) -> Language {
    Language::built_in(tag).unwrap()
}

#[test]
fn every_language_has_every_message_and_no_other_with_the_same_variables() {
    let (english, variable) = (messages("en"), Regex::new(r"\$[a-z]\w*").unwrap());
    let variables = |text: &str| {
        variable.find_iter(text).map(|found| found.as_str().to_owned()).collect::<std::collections::BTreeSet<_>>()
    };
    let listed = Shelf::with_folder(None).list();
    assert_eq!(listed.iter().map(|listing| &listing.tag).collect::<Vec<_>>(), ["de", "en", "es", "fr"]);
    for listing in listed {
        let (tag, own) = (&listing.tag, messages(&listing.tag));
        let lacked: Vec<_> = english.keys().filter(|id| !own.contains_key(*id)).collect();
        assert!(lacked.is_empty() && listing.missing == 0 && listing.faults.is_empty(), "{listing:?} lacks {lacked:?}");
        assert_eq!(listing.credit.is_empty(), tag == "en", "{tag} must say who translated it");
        for (id, text) in &own {
            assert_eq!(english.get(id).map(|text| variables(text)), Some(variables(text)), "{tag}: {id}");
        }
    }
}

#[test]
fn every_english_message_is_recognized_once_its_values_are_filled_in() {
    let (pseudo, placeable) = (language(PSEUDO_TAG), Regex::new(r"\{ [^}]* \}").unwrap());
    let filled = messages("en")
        .into_values()
        .filter(|text| !text.contains("{ \""))
        .map(|text| placeable.replace_all(&text, "7").into_owned());
    let missed: Vec<String> =
        filled.filter(|text| pseudo.translate(text).contains(['a', 'e', 'i', 'o', 'u'])).collect();
    assert!(missed.is_empty(), "{missed:#?}");
}

#[test]
fn messages_inside_and_beside_each_other_are_translated_and_a_persons_own_words_are_not() {
    let pseudo = language(PSEUDO_TAG);
    for (english, expected) in [
        ("Saved “Water tower 1.5”", "Sáávééd “Water tower 1.5”"),
        ("Undo (Ctrl+Z)", "ÚÚndóó (Ctrl+Z)"),
        ("Cannot write a/water.csv: it is not a file", "Cáánnóót wríítéé a/water.csv: íít íís nóót áá fííléé"),
        ("Granny's hut: flooded at 2.0 s, 0.50 m of water", "Granny's hut: flóóóódééd áát 2.0 s, 0.50 m óóf wáátéér"),
        ("Angle of repose", "Angle of repose"),
        ("Pour sand, water and my marbles.", "Pour sand, water and my marbles."),
    ] {
        assert_eq!(pseudo.translate(english), expected);
    }
}

#[test]
fn the_texts_that_an_audit_quotes_are_translated_with_its_finding() {
    let finding = concat!(
        r#"level.dat gives lesson.result as "passed, predicted 30.0 kN, measured 29.9 kN", "#,
        r#"but the state holds "task not done, predicted 10.0 kN, measured 29.9 kN""#
    );
    let german = language("de").translate(finding);
    assert!(["gives", "passed", "task", "predicted", "measured"].iter().all(|word| !german.contains(word)), "{german}");
}

#[test]
fn numbers_are_shown_as_the_locale_writes_them() {
    let text = "1.5 m · $12,000 · 0.3.2 · 1.0, -2.5 m";
    assert_eq!(language("en-US").translate(text), text);
    assert_eq!(language("de-DE").translate(text), "1,5 m · $12.000 · 0.3.2 · 1,0; -2,5 m");
    assert_eq!(language("fr-FR").translate(text), "1,5 m · $12\u{a0}000 · 0.3.2 · 1,0; -2,5 m");
    assert_eq!(language("es-MX").translate(text), text);
}

#[test]
fn numbers_are_read_as_the_locale_writes_them() {
    // In English, German and French. No number is NaN.
    let none = f64::NAN;
    for (typed, values) in [
        ("1,000", [1000.0, 1.0, 1.0]),
        ("1.000", [1.0, 1000.0, 1.0]),
        ("1 000", [1000.0; 3]),
        ("1,5", [1.5; 3]),
        ("1.5", [1.5; 3]),
        ("0,125", [0.125; 3]),
        ("0.125", [0.125; 3]),
        ("−1,234,567.5", [-1234567.5; 3]),
        ("1.234,5", [1234.5; 3]),
        ("2,5e3", [2500.0; 3]),
        (",5", [0.5; 3]),
        ("1,2,3", [none; 3]),
        ("12 34", [none; 3]),
    ] {
        for (tag, value) in ["en-US", "de-DE", "fr-FR"].into_iter().zip(values) {
            let read = language(tag).read_number(typed).and_then(|plain| plain.parse::<f64>().ok());
            assert_eq!(read, Some(value).filter(|value| !value.is_nan()), "{typed} in {tag}");
        }
    }
}

#[test]
fn a_tag_finds_the_nearest_language_however_the_system_spells_it() {
    for tag in ["de", "DE", "de-AT", "de_CH.UTF-8"] {
        assert_eq!(language(tag).tag(), "de");
    }
    assert!(Language::built_in("xx").err().unwrap().0.contains("de, en, es, fr"));
    assert!(Language::built_in("../de").is_err() && Language::built_in("").is_err());
}

#[test]
fn a_teachers_folder_adds_a_language_and_what_it_lacks_or_spoils_stays_english() {
    let folder = tempfile::tempdir().unwrap();
    let shelf = Shelf::with_folder(Some(folder.path().into()));
    assert!(shelf.begin("pt_BR").unwrap().join("lessons.ftl").is_file() && shelf.begin("pt-BR").is_err());
    fs::create_dir(folder.path().join("IT")).unwrap();
    // As Notepad once saved it, with a line that is no message and a variable that the English lacks.
    let text = b"language-name = Italiano\r\nvolume = Sonorit\xe0\r\noops\r\nundo = { $nothing }\r\n";
    fs::write(folder.path().join("IT/Mine.FTL"), text).unwrap();
    let (italian, faults) = shelf.open("it-IT").unwrap();
    assert_eq!(
        ["Volume", "Undo", "Redo", "2.5 m"].map(|text| italian.translate(text)),
        ["Sonorità", "Undo", "Redo", "2,5 m"]
    );
    assert!(faults.len() == 1 && faults[0].0.contains("Mine.FTL: line 3"), "{faults:?}");
    let names: Vec<String> = shelf.list().into_iter().map(|listing| listing.name).collect();
    assert_eq!(names, ["Deutsch", "English", "Español", "Français", "Italiano", "pt-BR"]);
}

/// A shelf with an Italian that has one sound file, and one of these bytes.
fn italian_with(bytes: &[u8]) -> (tempfile::TempDir, Shelf) {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("it")).unwrap();
    fs::write(folder.path().join("it/a.ftl"), bytes).unwrap();
    fs::write(folder.path().join("it/b.ftl"), "theme = Tema\rredo = Ripeti\r").unwrap();
    let shelf = Shelf::with_folder(Some(folder.path().into()));
    (folder, shelf)
}

#[test]
fn a_file_past_a_limit_is_named_and_the_rest_of_its_language_is_kept() {
    for (text, count, cause) in [
        (format!("undo = {}", "{".repeat(100_000)), 1, "a.ftl: line 1: a message has more"),
        (format!("undo = {{ {}", "F(\n".repeat(100_000)), 1, "a.ftl: line 128: a message has more"),
        ("\nundo = { \"\\u00é\" }".into(), 1, "a.ftl: line 2: an escape"),
        ("oops\n".repeat(200_000), 100, "a.ftl: line 1"),
        (" ".repeat((4 << 20) + 1), 1, "limit of 4 MB"),
    ] {
        let (_folder, shelf) = italian_with(text.as_bytes());
        let (italian, faults) = shelf.open("it").unwrap();
        assert!(faults.len() == count && faults[0].0.contains(cause), "{cause}: {:?}", faults.first());
        assert_eq!(["Theme", "Redo", "Undo"].map(|text| italian.translate(text)), ["Tema", "Ripeti", "Undo"]);
    }
}

#[test]
fn a_garbled_file_spoils_no_other_of_its_language() {
    let clean = "# Mine\n-thing = mondo\nundo = Annulla { -thing } { \"\\u00e8\" }\nvolume = { undo }\n\
        saved = { $name ->\n    [one] Salvato\n   *[other] Salvato «{ $name }»\n}\n";
    for bytes in garbling::garbled(clean, 100) {
        let (_folder, shelf) = italian_with(&bytes);
        let (italian, _) = shelf.open("it").unwrap();
        let shown = ["Theme", "Undo", "Volume", "Saved “1”"].map(|text| italian.translate(text));
        assert_eq!(shown[0], "Tema", "{}", String::from_utf8_lossy(&bytes));
    }
}
