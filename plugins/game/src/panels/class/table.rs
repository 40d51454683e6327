//! A row for each pupil's save, and the words that the gradebook shares with it.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{self, RichText, Ui};
use egui_phosphor::regular as icon;
use loadpath_language::tr;
use loadpath_sim::{Finding, Verdict, goals::figure};

use crate::ui::theme;

/// Each column's heading, and its share of the page's width.
const COLUMNS: [(&str, f32); 6] =
    [("Pupil", 0.2), ("World", 0.2), ("Predicted", 0.12), ("Measured", 0.12), ("Result", 0.15), ("Verdict", 0.21)];
const BUTTON_WIDTH: f32 = 50.0;

/// A save's path, from the class's folder.
pub(super) fn file_of(folder: &Path, path: &str) -> String {
    let inside = Path::new(path).strip_prefix(folder).ok().filter(|inside| !inside.as_os_str().is_empty());
    inside.unwrap_or(Path::new(Path::new(path).file_name().unwrap_or_default())).display().to_string()
}

pub(super) fn in_words(finding: Finding) -> &'static str {
    match finding {
        Finding::Matches => "Replay matches",
        Finding::Whole => "Whole",
        Finding::Undecided => "Cannot tell",
        Finding::Altered => "Altered",
        _ => "Cannot be read",
    }
}

/// Its first words, since the figures have columns of their own.
pub(super) fn result_of(verdict: &Verdict) -> String {
    tr(verdict.lesson_result.as_deref().and_then(|result| result.split([',', '(']).next()).unwrap_or_default().trim())
}

pub(super) fn remarks(folder: &Path, verdict: &Verdict) -> Vec<String> {
    let copies = verdict.copies.iter().map(|path| format!("the same work as “{}”", file_of(folder, path)));
    let own_name = file_of(folder, &verdict.path);
    let findings = verdict.findings.iter().map(|finding| finding.replace(&verdict.path, &own_name));
    copies.chain(findings).chain(verdict.notes.iter().cloned()).map(tr).collect()
}

/// The text is in the player's language already.
fn cells(ui: &mut Ui, width: f32, texts: [RichText; 6]) {
    for (text, (_, share)) in texts.into_iter().zip(COLUMNS) {
        ui.vertical(|ui| {
            ui.set_width(share * width - ui.spacing().item_spacing.x);
            ui.add(egui::Label::new(text.size(13.5)).wrap());
        });
    }
}

/// Returns the save that the teacher wants to see.
pub(super) fn show(ui: &mut Ui, folder: &Path, verdicts: &[Verdict]) -> Option<PathBuf> {
    let (width, mut opened) = (ui.available_width() - BUTTON_WIDTH, None);
    if !verdicts.is_empty() {
        ui.horizontal_top(|ui| cells(ui, width, COLUMNS.map(|(heading, _)| RichText::new(tr(heading)).weak())));
    }
    for (place, verdict) in verdicts.iter().enumerate() {
        let fill = if place % 2 == 0 { ui.visuals().faint_bg_color } else { egui::Color32::TRANSPARENT };
        let row = egui::Frame::new().fill(fill).corner_radius(6).inner_margin(4);
        if row.show(ui, |ui| show_row(ui, width, folder, verdict)).inner {
            opened = Some(PathBuf::from(&verdict.path));
        }
    }
    opened
}

fn show_row(ui: &mut Ui, width: f32, folder: &Path, verdict: &Verdict) -> bool {
    let (palette, file) = (theme::palette(ui), file_of(folder, &verdict.path));
    let (mark, color) = match verdict.verdict {
        Finding::Matches => (icon::SEAL_CHECK, palette.series[2]),
        Finding::Whole | Finding::Undecided => (icon::QUESTION, palette.muted),
        _ => (icon::WARNING, palette.alert),
    };
    let unit = verdict.unit.as_deref().unwrap_or_default();
    let quantity = |value: Option<f64>| {
        RichText::new(tr(value.map(|value| format!("{} {unit}", figure(value))).unwrap_or_default()))
    };
    let pupil = verdict.pupil.as_ref().map_or(file.clone(), |pupil| format!("{pupil}\n{file}"));
    let texts = [
        RichText::new(pupil),
        RichText::new(tr(verdict.name.as_deref().unwrap_or_default())),
        quantity(verdict.prediction),
        quantity(verdict.measured),
        RichText::new(result_of(verdict)),
        RichText::new(tr(format!("{mark} {}", in_words(verdict.verdict)))).color(color),
    ];
    ui.spacing_mut().item_spacing.y = 1.0;
    let row = ui.horizontal_top(|ui| {
        cells(ui, width, texts);
        theme::icon_button(ui, icon::EYE, &format!("Open “{file}”"), false, verdict.name.is_some())
    });
    for (place, remark) in remarks(folder, verdict).into_iter().enumerate() {
        let (mark, color) =
            if place < verdict.copies.len() { (icon::COPY, palette.accent) } else { (icon::INFO, palette.muted) };
        ui.label(RichText::new(format!("{mark} {remark}")).small().color(color));
    }
    row.inner
}
