//! The player's saves, each with the audit's verdict on it.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{self, RichText, Ui};
use egui_phosphor::regular as icon;
use loadpath_language::tr;
use loadpath_sim::Verdict;

use super::Asked;
use crate::panels::previews::{self, PICTURE, Preview, Previews, Subject};
use crate::{
    base::files::{Files, Shelf, name_of},
    screens::delivery::show_in_folder,
    session::{Export, pupil_field},
    ui::theme,
};

#[derive(Default)]
pub(super) struct Saves {
    /// Looked for when the tab is shown without them.
    pub listed: Option<Vec<PathBuf>>,
    name: String,
}

impl Saves {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        height: f32,
        files: &Files,
        previews: &mut Previews,
        pupil: &mut Option<String>,
    ) -> Option<Asked> {
        let mut asked = ui.horizontal_wrapped(|ui| saving(ui, &mut self.name, pupil)).inner;
        ui.separator();
        let saves = self.listed.get_or_insert_with(|| files.list(Shelf::Saves));
        if saves.is_empty() {
            ui.weak(tr("Nothing is saved yet."));
        }
        let scrolling = egui::ScrollArea::vertical()
            .max_height(height - 36.0)
            .min_scrolled_height(height - 36.0)
            .auto_shrink([false, true]);
        scrolling.show_rows(ui, PICTURE.y, saves.len(), |ui, shown| {
            for folder in &saves[shown] {
                let preview = previews.get(Subject::Save(folder.clone()));
                asked = ui.horizontal(|ui| row(ui, folder, preview)).inner.or(asked.take());
            }
        });
        if let Ok(folder) = files.folder(Shelf::Saves) {
            ui.horizontal(|ui| {
                if !saves.is_empty() && ui.small_button(tr("Show in folder")).clicked() {
                    show_in_folder(&saves[0]);
                }
                ui.add(egui::Label::new(RichText::new(folder.display().to_string()).small().weak()).truncate());
            });
        }
        asked
    }
}

/// The ways to keep the world that is open.
fn saving(ui: &mut Ui, name: &mut String, pupil: &mut Option<String>) -> Option<Asked> {
    let mut asked = None;
    theme::field(ui, name, "A name for this world", 170.0);
    if theme::button(ui, icon::FLOPPY_DISK, "Save as", false) {
        asked = Some(Asked::SaveAs(name.clone()));
    }
    if theme::button(ui, icon::PACKAGE, "Save and export", false) {
        asked = Some(Asked::Export(Export::Present(Some(name.clone()).filter(|name| !name.trim().is_empty()))));
    }
    let mut signed = pupil.clone().unwrap_or_default();
    if pupil_field(ui, &mut signed) {
        *pupil = Some(signed);
    }
    ui.end_row();
    ui.weak(tr("Ground as"));
    for (label, ending) in [("ASCII", ".asc"), ("PNG", ".png")] {
        if ui.button(tr(label)).clicked() {
            asked = Some(Asked::ExportTerrain(ending));
        }
    }
    asked
}

fn row(ui: &mut Ui, folder: &Path, preview: Option<&Preview>) -> Option<Asked> {
    let mut asked = None;
    let (rect, _) = ui.allocate_exact_size(PICTURE, egui::Sense::hover());
    previews::paint(ui, preview, rect);
    ui.vertical(|ui| {
        ui.add(egui::Label::new(RichText::new(name_of(folder)).size(16.0)).truncate());
        let verdict = preview.and_then(|preview| preview.verdict.as_ref());
        let (line, palette) = (verdict.map_or_else(|| tr("Auditing…"), summary), theme::palette(ui));
        let color = if verdict.is_none_or(|verdict| verdict.intact) { palette.muted } else { palette.alert };
        ui.add(egui::Label::new(RichText::new(line).color(color)).wrap());
        ui.horizontal(|ui| {
            if theme::button(ui, icon::PLAY, "Load", false) {
                asked = Some(Asked::Load(folder.into()));
            }
            if theme::button(ui, icon::PACKAGE, "Export as one file", false) {
                asked = Some(Asked::Export(Export::Saved(folder.into())));
            }
        });
    });
    asked
}

/// What `loadpath audit` says of it, in the player's language.
fn summary(verdict: &Verdict) -> String {
    if let Some(finding) = verdict.findings.first() {
        // The finding is translated by itself, or the label would be read as part of the path that it begins with.
        let finding = finding.replace(&verdict.path, &name_of(Path::new(&verdict.path)));
        return format!("{} {} {}", icon::WARNING, tr("Not whole:"), tr(finding));
    }
    let caveat = "over 100% need not be a break, since buckling in a frame only warns, steel yields, \
        and an overload may be brief";
    let parts = [
        Some(format!("{} Whole", icon::SEAL_CHECK)),
        verdict.credibility.clone(),
        verdict.time_accurate.map(|accurate| if accurate { "time-accurate" } else { "not time-accurate" }.into()),
        verdict.peak_utilization.map(|peak| format!("worst utilization {:.0}%", 100.0 * peak)),
        verdict.peak_utilization.filter(|&peak| peak > 1.0).map(|_| caveat.into()),
        verdict.lesson_result.clone(),
    ];
    tr(parts.into_iter().flatten().collect::<Vec<_>>().join(" · "))
}

#[cfg(test)]
mod tests {
    use super::{Verdict, summary};

    #[test]
    fn a_utilization_over_one_is_said_not_to_mean_a_break() {
        let _english = crate::tests::in_english();
        let mut verdict = Verdict::default();
        for (peak, is_explained) in [(0.9, false), (2.3, true)] {
            verdict.peak_utilization = Some(peak);
            assert_eq!(summary(&verdict).contains("buckling in a frame only warns"), is_explained);
        }
    }
}
