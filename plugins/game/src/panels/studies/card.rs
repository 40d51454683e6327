//! The study panel: the chooser, or the open study with its progress, report and assumptions.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Ui},
};
use egui_phosphor::regular as icon;
use loadpath_core::input::Invalid;
use loadpath_language::tr;
use loadpath_sim::Origin;
use loadpath_studies::Findings;
use loadpath_uq::Studies;
use loadpath_view::Overlay;

use super::{
    PANEL, assumptions,
    chooser::Chooser,
    exports,
    report::Request,
    running::{OpenStudy, StartStudy},
    visits::Visits,
};
use crate::{
    base::{Notices, Pace, files::Files},
    ui::{Cards, Layout, theme},
};

enum Asked {
    Start(StartStudy),
    Cancel,
    /// Back to the chooser.
    Close,
    FromReport(Request, Arc<Findings>),
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Chooser>()
        .add_systems(EguiPrimaryContextPass, draw.pipe(serve).in_set(Cards::Panel).run_if(in_state(PANEL)));
}

fn draw(
    mut layout: ResMut<Layout>,
    (mut open, mut chooser): (ResMut<OpenStudy>, ResMut<Chooser>),
    (filed, visits): (Res<Studies>, Res<Visits>),
) -> Option<Asked> {
    layout.side("study", |ui| match open.draft {
        Some(_) => show(ui, &mut open, visits.is_making()),
        None => chooser.show(ui, &filed).map(Asked::Start),
    })
}

fn serve(
    In(asked): In<Option<Asked>>,
    (mut open, mut visits, mut starts): (ResMut<OpenStudy>, ResMut<Visits>, MessageWriter<StartStudy>),
    (mut overlay, mut pace, mut notices): (ResMut<Overlay>, ResMut<Pace>, ResMut<Notices>),
    (origin, files): (Res<Origin>, Res<Files>),
) {
    match asked {
        Some(Asked::Start(study)) => _ = starts.write(study),
        Some(Asked::Cancel) => (open.job, open.fault) = (None, Some(Invalid::new("Cancelled."))),
        Some(Asked::Close) => {
            *open = default();
            visits.cancel();
        }
        Some(Asked::FromReport(Request::Watch(sample), findings)) => {
            // Left on, the overlay would start a study of the sample's world.
            if *overlay == Overlay::Hazard {
                *overlay = Overlay::None;
            }
            visits.watch_sample(findings, sample);
        }
        Some(Asked::FromReport(Request::Map, findings)) => visits.show_map(&findings, &origin),
        Some(Asked::FromReport(Request::Export, findings)) => {
            pace.hold();
            notices.report(exports::write(&files, &findings).map(Some));
        }
        None => {}
    }
}

fn show(ui: &mut Ui, open: &mut OpenStudy, making_a_world: bool) -> Option<Asked> {
    let (study, mut asked) = (&mut open.draft.as_mut()?.study, None);
    ui.horizontal_wrapped(|ui| {
        if theme::icon_button(ui, icon::ARROW_LEFT, "All studies", false, true) {
            asked = Some(Asked::Close);
        }
        theme::heading(ui, &study.name);
    });
    if open.job.as_ref().is_some_and(|job| cancelled(ui, job.progress(), study.runs())) {
        asked = Some(Asked::Cancel);
    }
    if let Some(fault) = &open.fault {
        ui.colored_label(theme::palette(ui).alert, tr(format!("{} {fault}", icon::WARNING)));
    }
    if let Some(report) = &mut open.report
        && let Some(request) = report.show(ui, making_a_world)
    {
        asked = Some(Asked::FromReport(request, report.findings.clone()));
    }
    ui.separator();
    assumptions::show(ui, study).then_some(Asked::Start(StartStudy::Again)).or(asked)
}

/// Shows the progress, and returns whether the player has had enough.
fn cancelled(ui: &mut Ui, progress: f32, runs: usize) -> bool {
    let text = format!("{:.0} of {runs} runs", progress * runs as f32);
    let row = ui.horizontal(|ui| {
        let cancelled = theme::button(ui, icon::X, "Cancel", false);
        ui.add(egui::ProgressBar::new(progress).desired_width(90.0).desired_height(10.0));
        ui.label(tr(text));
        cancelled
    });
    row.inner
}
