//! Draws the rows that the simulation's plugins give about a target. It knows none of their formulas.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};
use egui_phosphor::regular as icon;
use loadpath_connections::{Connection, Structure};
use loadpath_core::{
    ById, Id,
    inspection::{Sheet, Target, inspect},
};
use loadpath_language::tr;
use loadpath_sim::{Edit, NanTarget};
use loadpath_terrain::Terrain;

use super::{table::table, target::Inspected};
use crate::{panels::studies::StartStudy, ui::theme};

#[derive(Resource, Default)]
pub(super) enum Finding {
    #[default]
    Nothing,
    /// What was clicked is no longer there.
    Gone,
    Found(Sheet, Option<Subject>),
}

/// What a study of the target would be about.
#[derive(Clone, Copy)]
pub(super) enum Subject {
    Part(Id),
    Ground(Vec2),
}

pub(super) enum Asked {
    Study(StartStudy),
    Edit(Box<Edit>),
}

/// Any plugin's inspector may read any of the world.
pub(super) fn find(world: &World, inspected: Res<Inspected>) -> Finding {
    match inspected.target().and_then(|target| Some((target, inspect(world, target)?))) {
        Some((target, sheet)) => Finding::Found(sheet, subject(world, target)),
        None if inspected.pinned.is_some() => Finding::Gone,
        None => Finding::Nothing,
    }
}

fn subject(world: &World, target: Target) -> Option<Subject> {
    match target {
        Target::Solid(id) => world.links_of(id).next().map(|_| Subject::Part(id)),
        Target::Connection(id) => world.by_id::<Connection>(id).map(|connection| Subject::Part(connection.part)),
        Target::Cell(cell) => Some(Subject::Ground(world.resource::<Terrain>().position(cell))),
        Target::Spring(_) => None,
    }
}

pub(super) fn show(ui: &mut Ui, finding: &Finding) -> Option<Asked> {
    match finding {
        Finding::Nothing => ui.label(tr("Click the ground, a part, a joint, a spring or a tube.")),
        Finding::Gone => ui.label(tr("It has broken, or is gone.")),
        Finding::Found(sheet, subject) => return rows(ui, sheet, *subject),
    };
    None
}

/// The formulas come first, each in a box, and then the plain rows.
fn rows(ui: &mut Ui, sheet: &Sheet, subject: Option<Subject>) -> Option<Asked> {
    let mut asked = None;
    theme::heading(ui, &sheet.title);
    for (row, formula) in sheet.rows.iter().filter_map(|row| Some((row, row.formula.as_ref()?))) {
        egui::Frame::new().fill(ui.visuals().extreme_bg_color).corner_radius(7).inner_margin(7).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.label(RichText::new(format!("{}: {}", tr(&row.label), tr(&formula.symbols))).size(13.0).weak());
            ui.label(RichText::new(tr(row.text())).size(14.0));
        });
    }
    if let Some(subject) = subject
        && theme::button(ui, icon::CHART_BAR, "How likely is this to fail?", true)
    {
        asked = Some(Asked::Study(match subject {
            Subject::Part(part) => StartStudy::Part(part),
            Subject::Ground(place) => StartStudy::Slope(place),
        }));
    }
    table(ui, sheet.rows.iter().filter(|row| row.formula.is_none()).map(|row| (row.label.clone(), row.text())));
    if let Some(Subject::Ground(place)) = subject {
        let button = ui.small_button(tr("Put a NaN in its water"));
        if button.on_hover_text(tr("To see it isolated, and counted in the record.")).clicked() {
            asked = Some(Asked::Edit(Box::new(Edit::InjectNan(NanTarget::Water(place)))));
        }
    }
    asked
}
