//! One mistake at a time, in every word of every sample.

use super::*;

/// Fields whose text is the writer's own, or is known only to the window.
const FREE_TEXT: [&str; 16] = [
    "name",
    "description",
    "pedigree",
    "question",
    "unit",
    "label",
    "law",
    "text",
    "hint",
    "note",
    "hints",
    "idea",
    "chapter",
    "tool",
    "ask",
    "answer",
];
/// Sizes and times.
const ABOVE_ZERO: [&str; 14] = [
    "size",
    "width",
    "depth",
    "radius",
    "thickness",
    "mass",
    "stiffness",
    "period",
    "duration",
    "seconds",
    "every",
    "samples",
    "resolution",
    "density_kg_m3",
];
const NOT_NEGATIVE: [&str; 8] = ["height", "time", "soil_depth", "rest_length", "volume", "rate", "rain", "std_dev"];

/// The faults that `judge` finds, given a word, what was put in its place, and what came of that.
fn sweep(
    replacements: impl Fn(&Word) -> Vec<String>,
    is_right: impl Fn(&Word, &Result<String, String>) -> bool,
) -> Vec<String> {
    let (mut faults, mut tried) = (Vec::new(), 0);
    for sample in &*SAMPLES {
        for word in sample.words() {
            for replacement in replacements(&word) {
                tried += 1;
                let outcome = sample.read_with(&word, &replacement);
                if !outcome.as_ref().is_some_and(|outcome| is_right(&word, outcome)) {
                    let Word { line, field, text, .. } = word;
                    faults.push(format!("{}:{line}: {field}: {text} to {replacement}: {outcome:?}", sample.name));
                }
            }
        }
    }
    assert!(tried > 20);
    faults
}

fn numbers(wanted: bool, word: &Word, replacements: &[&str]) -> Vec<String> {
    replacements.iter().filter(|_| wanted && word.is_number()).map(|&text| text.into()).collect()
}

#[test]
fn a_misspelt_field_or_name_is_refused_with_its_line_and_the_right_spelling() {
    let misspelt = |word: &Word| {
        let plain = word.text.trim_matches('"');
        let is_name =
            plain.chars().all(|c| c.is_alphanumeric() || "_.".contains(c)) && !["true", "false"].contains(&plain);
        let wanted =
            is_name && plain.len() > 2 && !word.is_number() && (word.is_field || !FREE_TEXT.contains(&word.field));
        Vec::from_iter(wanted.then(|| word.text.replace(plain, &format!("{plain}q"))))
    };
    assert_none(sweep(misspelt, |word, outcome| {
        let hint = format!("Did you mean `{}`?", word.text.trim_matches('"').rsplit('.').next().unwrap());
        outcome.as_ref().is_err_and(|error| word.is_on_the_line_of(error) && error.contains(&hint))
    }));
}

#[test]
fn no_number_may_be_infinite_or_not_a_number() {
    let is_refused =
        |word: &Word, outcome: &Result<_, String>| outcome.as_ref().is_err_and(|error| word.is_on_the_line_of(error));
    assert_none(sweep(|word| numbers(true, word, &["NaN", "inf"]), is_refused));
}

#[test]
fn a_size_or_time_that_is_zero_or_negative_is_refused_by_name() {
    let wrong = |word: &Word| {
        [
            numbers(ABOVE_ZERO.contains(&word.field), word, &["0", "-1"]),
            numbers(NOT_NEGATIVE.contains(&word.field), word, &["-1"]),
        ]
        .concat()
    };
    assert_none(sweep(wrong, |word, outcome| {
        outcome.as_ref().is_err_and(|error| word.is_on_the_line_of(error) && error.contains(word.field))
    }));
}

#[test]
fn an_extreme_number_is_refused_or_runs() {
    assert_none(sweep(|word| numbers(true, word, &["0", "1e-30", "4000000000"]), |_, _| true));
}

#[test]
fn a_message_about_an_item_that_the_text_lacks_gets_the_nearest_line() {
    // A repeated blueprint has more items than were written.
    let error = Invalid::new("force is 0").in_field("force").at_item("loads", 1).at_item("builds", 0);
    for (text, line) in [("(\nbuilds: [(loads: [(),\n]),])", "line 2: "), ("(builds: [,,])", "line 1: "), ("", "")] {
        assert_eq!(error.clone().in_text(text).0, format!("{line}{error}"));
    }
}

#[test]
fn the_line_comes_from_the_way_to_the_fault_and_never_from_the_words() {
    let text = r#"#![enable(implicit_some)]
        (size: 1, terrain: Some(Slope(
            angle: 2)),
        materials: [ # rain: 3
            (name: "oak", size: 4), /* a comment,
            between items */ (name: "ash",
                size: 5, like: "oak"),
        ], prices: {
            "elm": 6},
        rain: 7)"#;
    let error = || Invalid::new("rain is wrong");
    let cases = [
        (error(), None),
        (error().at("rain"), Some(10)),
        (error().in_field("angle").at("terrain"), Some(3)),
        (error().in_field("size").in_top_level().at_item("materials", 1), Some(2)),
        (error().at_item("materials", 1), Some(6)),
        (error().in_field("size").at_entry("material", "ash"), Some(7)),
        (error().about("oak").in_entry("ash"), Some(7)),
        (error().about("elm"), Some(9)),
        (error().at("rain").in_text("(rain: 1)"), None),
    ];
    for (error, line) in cases {
        let prefix = line.map(|line| format!("line {line}: ")).unwrap_or_default();
        assert_eq!(error.clone().in_text(text).0, format!("{prefix}{error}"));
    }
}

#[test]
fn a_value_of_the_wrong_kind_is_refused_by_its_field() {
    let refusal = |text| parse_ron::<Scenario>(text).unwrap_err().0;
    assert!(refusal(r#"(name: "a", camera: (at: (1, 2, up)))"#).ends_with(": at must be a number"));
    assert!(refusal("(name: “a”, resolution: −65)").contains(": resolution must be a whole number"));
}
