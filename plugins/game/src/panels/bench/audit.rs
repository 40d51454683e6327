//! The settling audit, run in the background.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering},
};

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};
use egui_phosphor::regular as icon;
use loadpath_core::input::Invalid;
use loadpath_language::tr;
use loadpath_studies::{Job, bench};
use loadpath_tube_sort::{Audit, Bench, Case, Findings, Pile};

use super::{Asked, pile::switches};
use crate::{base::Frame, ui::theme};

#[derive(Resource, Default)]
pub(super) struct Auditor {
    /// Its bench is the draft's, as of the last run.
    audit: Audit,
    job: Option<Job<Findings>>,
    /// Worlds begun, of how many.
    progress: Arc<(AtomicUsize, usize)>,
    outcome: Option<Result<Findings, Invalid>>,
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Auditor>().add_systems(Update, collect.in_set(Frame::Follow));
}

fn collect(mut auditor: ResMut<Auditor>) {
    if let Some(outcome) = Job::take_outcome(&mut auditor.job) {
        auditor.outcome = Some(outcome);
    }
}

impl Auditor {
    pub fn start(&mut self, settings: Bench) {
        self.audit.bench = Bench { settling_time: self.audit.bench.settling_time, ..settings };
        self.progress = Arc::new((AtomicUsize::new(0), self.audit.piles().map_or(1, |piles| piles.len())));
        let (audit, progress) = (self.audit, self.progress.clone());
        self.outcome = None;
        self.job = Some(Job::spawn(self.progress.1, move |control| {
            audit.run(|pile| {
                control.go_on()?;
                progress.0.fetch_add(1, Ordering::Relaxed);
                bench::settle(pile)
            })
        }));
    }

    pub fn stop(&mut self) {
        self.job = None;
    }

    pub fn show(&mut self, ui: &mut Ui, settings: &mut Bench) -> Option<Asked> {
        let running = self.job.is_some();
        let (text, action) = if running { ("Stop", Asked::StopAudit) } else { ("Run the audit", Asked::StartAudit) };
        let mut asked = theme::button(ui, icon::LIST_CHECKS, text, !running).then_some(action);
        match &self.outcome {
            None if running => {
                let (done, worlds) = (self.progress.0.load(Ordering::Relaxed), self.progress.1);
                ui.add(egui::ProgressBar::new(done as f32 / worlds as f32).desired_height(10.0));
                ui.weak(tr(format!("World {done} of {worlds}")));
            }
            None => _ = ui.weak(tr("Drops nine cases of pile with the arm still, and checks that each comes to rest.")),
            Some(Err(error)) => {
                _ = ui.colored_label(theme::palette(ui).alert, tr(format!("The audit failed: {error}")))
            }
            Some(Ok(found)) => asked = findings(ui, found).map(|pile| Asked::Open(pile.bench, pile.seed)).or(asked),
        }
        ui.separator();
        ui.horizontal(|ui| {
            theme::number(ui, "Layouts", &mut self.audit.layouts, 1..=256, "");
            theme::number(ui, "Seed", &mut self.audit.seed, 0..=u64::MAX, "");
            theme::number(ui, "for", &mut self.audit.bench.settling_time, 5.0..=10.0, "s");
        });
        switches(ui, settings);
        asked
    }
}

/// Returns a failed world if one is clicked.
fn findings(ui: &mut Ui, Findings { settled, worlds, ejected, mistakes, cases }: &Findings) -> Option<Pile> {
    theme::heading(ui, &format!("{settled} of {worlds} settled, {ejected} ejected"));
    if !mistakes.is_empty() {
        ui.weak(tr(format!("With {}", mistakes.join(", "))));
    }
    let rows = ui.scope(|ui| {
        (ui.spacing_mut().interact_size.y, ui.spacing_mut().item_spacing.y) = (18.0, 1.0);
        cases.iter().fold(None, |clicked, case| case_row(ui, case).or(clicked))
    });
    rows.inner
}

fn case_row(ui: &mut Ui, case: &Case) -> Option<Pile> {
    let palette = theme::palette(ui);
    let (mark, color) = if case.failures.is_empty() { (icon::CHECK, palette.text) } else { (icon::X, palette.alert) };
    let title = RichText::new(tr(format!("{mark} {}/{}  {}", case.settled, case.worlds, case.name))).color(color);
    let details = |ui: &mut Ui| {
        let rest = case.latest_rest_step.map_or("never".into(), |step| format!("by step {step}"));
        ui.weak(tr(format!("{} ejected, at rest {rest}", case.ejected)));
        ui.weak(tr(format!(
            "Peak: speed {:.2} m/s, penetration {:.1} mm",
            case.peak_speed_m_s,
            1e3 * case.peak_penetration_m
        )));
        let figures = case.last_second.figures().map(|(name, value, _, unit)| format!("{name} {value:.2} {unit}"));
        ui.weak(tr(format!("Last second: {}, gap {:.2} mm", figures.join(", "), 1e3 * case.last_second.gap_m)));
    };
    egui::CollapsingHeader::new(title).id_salt(case.name).show(ui, details);
    let mut clicked = None;
    if !case.failures.is_empty() {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = egui::vec2(3.0, 3.0);
            ui.weak(tr("Replay"));
            for failure in &case.failures {
                let button = ui.small_button(icon::PLAY);
                theme::name_button(&button, &format!("Replay {}", failure.pile.seed));
                let tip = format!("Seed {}: {}", failure.pile.seed, failure.faults.join(", "));
                if button.on_hover_text(tr(tip)).clicked() {
                    clicked = Some(failure.pile);
                }
            }
        });
    }
    clicked
}
