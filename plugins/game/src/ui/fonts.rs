//! The system's fonts, for the scripts that the game's own typeface lacks. They are too large to build in.

use std::sync::{Arc, LazyLock};

use ab_glyph::{Font, FontRef};
use bevy_egui::egui::{FontData, FontDefinitions};
use fontdb::{Database, FaceInfo, Style, Weight};

/// Letters that a font must have to serve a script: Vietnamese, Cyrillic, Japanese, Chinese in both forms, and Korean.
const SAMPLES: [&str; 6] = ["ệỮơ", "ЖҐә", "あア働", "汉语桥", "橋體", "한글"];
/// Words in the names of plain typefaces.
const PLAIN: [&str; 6] = ["Sans", "Hei", "Gothic", "PingFang", "Segoe", "Helvetica"];

/// Looking through a few hundred files takes a moment, so [`begin_search`] does it while the window opens.
static FALLBACKS: LazyLock<Vec<(String, Arc<FontData>)>> = LazyLock::new(search);

pub fn begin_search() {
    std::thread::spawn(|| LazyLock::force(&FALLBACKS));
}

pub fn add_fallbacks(fonts: &mut FontDefinitions) {
    for (name, data) in FALLBACKS.iter() {
        fonts.font_data.insert(name.clone(), data.clone());
        fonts.families.values_mut().for_each(|family| family.push(name.clone()));
    }
}

fn has_letters(bytes: &[u8], index: u32, letters: &str) -> bool {
    let is_drawn =
        |font: &FontRef, letter| Some(font.glyph_id(letter)).is_some_and(|id| id.0 != 0 && font.outline(id).is_some());
    FontRef::try_from_slice_and_index(bytes, index)
        .is_ok_and(|font| letters.chars().all(|letter| is_drawn(&font, letter)))
}

fn search() -> Vec<(String, Arc<FontData>)> {
    let mut system = Database::new();
    system.load_system_fonts();
    // A font of last resort has a box for every letter.
    let is_usable = |face: &&FaceInfo| face.style == Style::Normal && !face.post_script_name.contains("LastResort");
    let mut faces: Vec<&FaceInfo> = system.faces().filter(is_usable).collect();
    faces.sort_by_key(|face| {
        let is_plain = PLAIN.iter().any(|word| face.post_script_name.contains(word)) && !face.monospaced;
        (!is_plain, face.weight.0.abs_diff(Weight::NORMAL.0), face.post_script_name.len(), &face.post_script_name)
    });
    let mut found: Vec<(String, Arc<FontData>)> = Vec::new();
    for letters in SAMPLES {
        if found.iter().any(|(_, data)| has_letters(&data.font, data.index, letters)) {
            continue;
        }
        found.extend(faces.iter().find_map(|face| {
            let copy = |bytes: &[u8], index| {
                has_letters(bytes, index, letters).then(|| FontData { index, ..FontData::from_owned(bytes.to_vec()) })
            };
            Some((format!("system {}", face.post_script_name), Arc::new(system.with_face_data(face.id, copy)??)))
        }));
    }
    found
}
