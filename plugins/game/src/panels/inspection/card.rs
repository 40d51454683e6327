//! The overlay's card, and its tabs.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::{
    DebugOverlay,
    checks::Checks,
    inspector::{self, Asked, Finding},
    profile::Profile,
    record::Snapshot,
    views::Shown,
};
use crate::{
    editing::MakeEdit,
    panels::studies::StartStudy,
    ui::{Cards, Layout, SIDE_WIDTH, theme},
};

#[derive(Resource, Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Inspect,
    Views,
    Timing,
    Record,
    Verify,
}

const TABS: [(Tab, &str); 5] = [
    (Tab::Inspect, "Inspect"),
    (Tab::Views, "Views"),
    (Tab::Timing, "Timing"),
    (Tab::Record, "Record"),
    (Tab::Verify, "Verify"),
];

pub(super) fn plugin(app: &mut App) {
    let systems = (inspector::find.pipe(keep).run_if(resource_equals(Tab::Inspect)), draw).chain();
    app.init_resource::<Tab>()
        .init_resource::<Finding>()
        .add_systems(EguiPrimaryContextPass, systems.in_set(Cards::Left).run_if(in_state(DebugOverlay::Open)));
}

fn keep(In(found): In<Finding>, mut finding: ResMut<Finding>) {
    *finding = found;
}

fn draw(
    mut layout: ResMut<Layout>,
    (mut tab, mut views, mut checks): (ResMut<Tab>, ResMut<Shown>, ResMut<Checks>),
    (finding, profile, snapshot): (Res<Finding>, Res<Profile>, Res<Snapshot>),
    (mut edits, mut studies): (MessageWriter<MakeEdit>, MessageWriter<StartStudy>),
) {
    let asked = layout.left("debug", SIDE_WIDTH, |ui| {
        (ui.spacing_mut().interact_size.y, ui.spacing_mut().item_spacing) = (18.0, egui::vec2(4.0, 4.0));
        snapshot.headline(ui);
        ui.horizontal(|ui| {
            ui.spacing_mut().button_padding.x = 7.0;
            theme::tabs(ui, &mut *tab, TABS);
        });
        ui.separator();
        match *tab {
            Tab::Inspect => return inspector::show(ui, &finding),
            Tab::Views => views.show(ui),
            Tab::Timing => {
                profile.show(ui);
                snapshot.counters(ui);
            }
            Tab::Record => snapshot.sections(ui),
            Tab::Verify => checks.show(ui),
        }
        None
    });
    match asked {
        Some(Asked::Study(study)) => _ = studies.write(study),
        Some(Asked::Edit(edit)) => _ = edits.write(MakeEdit::new(*edit)),
        None => {}
    }
}
