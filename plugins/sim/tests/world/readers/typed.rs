//! Files as people type and save them.

use super::*;

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(order).collect()
}

fn latin_1(text: &str) -> Vec<u8> {
    text.chars().map(|letter| u8::try_from(letter).unwrap()).collect()
}

/// With each word that `change` gives another spelling of replaced.
fn respelled(sample: &Sample, change: impl Fn(&Word) -> Option<String>) -> String {
    let mut text = sample.text.clone();
    for word in sample.words().iter().rev() {
        change(word).into_iter().for_each(|spelling| text.replace_range(word.place.clone(), &spelling));
    }
    text
}

#[test]
fn every_way_of_typing_and_saving_a_file_reads_as_the_clean_one() {
    let mut faults = Vec::new();
    for sample in &*SAMPLES {
        let (text, clean) = (&sample.text, sample.read(&*sample.text));
        assert!(clean.is_ok(), "{}: {clean:?}", sample.name);
        let commented = text.replace('\n', " // it's \"so\" :)\n");
        let texts = [
            text.replace('\n', "\r\n"),
            commented.replace('\n', "\r"),
            format!("\u{feff}{text}"),
            format!("/* a /* nested */ note */\n\n{commented}// the end"),
            format!("# A title\n{}#", text.replace('\n', " # 6\" wide\n")),
            format!("{text}\u{1a}"),
            text.replace("    ", "\t"),
            text.replace("    ", "\u{a0}\u{a0}"),
            text.replace(",\n)", "\n)"),
            respelled(sample, |word| word.text.starts_with('"').then(|| format!("“{}”", word.text.trim_matches('"')))),
            respelled(sample, |word| word.is_number().then(|| word.text.replace('-', "−"))),
            respelled(sample, |word| word.text.strip_suffix(".0").filter(|_| word.is_number()).map(Into::into)),
            respelled(sample, |word| {
                (word.field == "material" && !word.is_field && !sample.name.starts_with("study"))
                    .then(|| word.text.to_uppercase())
            }),
        ];
        let encoded = [utf16(text, u16::to_le_bytes), utf16(text, u16::to_be_bytes), latin_1(text)];
        for (index, bytes) in texts.map(String::into_bytes).into_iter().chain(encoded).enumerate() {
            let found = sample.read(bytes);
            faults.extend((found != clean).then(|| format!("{}, variant {index}: {found:?}", sample.name)));
        }
    }
    assert_none(faults);
}

#[test]
fn tidying_leaves_strings_alone_and_lines_where_they_were() {
    let text = "# note\r\n(name: \"a # “b” − c\r\nd\", description: r#\"say \"e\" # f\"#, rain: 2)";
    let scenario: Scenario = parse_ron(text).unwrap();
    assert_eq!((&*scenario.name, &*scenario.description), ("a # “b” − c\nd", "say \"e\" # f"));
    let error = Simulation::new(parse_ron::<Scenario>(&text.replace("2)", "−2)")).unwrap().into()).err().unwrap();
    assert!(error.in_text(text).0.starts_with("line 3: rain is -2"));
}

#[test]
fn quotes_and_hashes_in_comments_and_raw_strings_do_not_mislead_the_tidying() {
    let text = r###"#![enable(implicit_some)] # a note
        (/* a /* nested */ 6" pipe */ name: „a \" # b“, // it's “so
        description: r##"c "# − d"##, rain: 1e−1)"###;
    let scenario: Scenario = parse_ron(text).unwrap();
    assert_eq!((&*scenario.name, &*scenario.description, scenario.rain), ("a \" # b", "c \"# − d", 0.1));
}

#[test]
fn western_text_reads_the_same_in_latin_1_and_utf_8() {
    let phrases = [
        "Böschung",
        "30°",
        "m³",
        "m²",
        "20 °C",
        "±5 µm",
        "5 µm",
        "20 ºC",
        "5\u{a0}m",
        "½ m",
        "N·m",
        "Größe",
        "Überlauf",
        "Ø 20",
        "à côté",
        "été",
        "¿Cuánto?",
        "ação",
        "Blåbær",
        "più",
        "3 × 4",
        "© 2020",
        "«digue»",
        "a\u{a0}b",
    ];
    let mut faults = Vec::new();
    for (phrase, count) in phrases.iter().flat_map(|phrase| [1, 3, 40].map(|count| (phrase, count))) {
        let text = format!("(text: \"{phrase}\"),\n").repeat(count);
        for text in [text, phrase.to_string()] {
            let read = [latin_1(&text), text.clone().into_bytes()].map(decode_text);
            faults.extend(
                read.iter().filter(|read| **read != text).map(|read| format!("{count} of {phrase}: {read:.30}")),
            );
        }
    }
    assert_none(faults);
    assert_eq!(decode_text(b"\x93dam\x94 \x96 5 \x80".into()), "“dam” – 5 €");
}
