//! Uncertainty studies in the window. They run in the background while the world goes on.

mod assumptions;
mod card;
mod chooser;
mod exports;
mod filing;
mod hazard;
mod plots;
mod report;
mod running;
mod visits;

use std::sync::Arc;

use bevy::prelude::*;
use egui_phosphor::regular as icon;
use loadpath_sim::Origin;
use loadpath_studies::Findings;

pub(super) use self::{running::StartStudy, visits::Visits};
use crate::{
    base::{Frame, SidePanel},
    input::{Chord, Control, RegisterKeys},
    ui::{Cluster, RegisterUi, Switch},
};

const PANEL: SidePanel = SidePanel::named("Study");

#[derive(Message)]
struct StudyFinished(Arc<Findings>);

/// Within [`Frame::Follow`], in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum StudyStep {
    /// Takes in what has finished in the background.
    Collect,
    /// Answers [`StudyFinished`].
    Publish,
}

pub(super) fn plugin(app: &mut App) {
    let tip = "How likely is it to fail?";
    let switch = Switch {
        cluster: Cluster::Engineering,
        place: 40,
        icon: icon::CHART_BAR,
        word: "Study",
        tip,
        control: Some(Control::Study),
    };
    app.add_message::<StudyFinished>()
        .configure_sets(Update, (StudyStep::Collect, StudyStep::Publish).chain().in_set(Frame::Follow))
        .add_control(Control::Study, Chord::plain(KeyCode::KeyU), "Uncertainty study")
        .add_switch(switch, PANEL, SidePanel::NONE)
        .add_plugins((running::plugin, visits::plugin, hazard::plugin, filing::plugin, card::plugin));
}

/// Whether a study was of the world that has this origin.
fn is_of(findings: &Findings, origin: &Origin) -> bool {
    findings.subject.as_ref().is_some_and(|subject| subject.comes_from(origin))
}
