//! The panel for placing instruments, and for their live plots.

mod card;
mod marks;
mod placing;
mod plots;

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Ui},
};
use egui_phosphor::regular as icon;
use loadpath_language::tr;
use loadpath_sim::{
    Edit, Origin,
    instruments::{InstrumentEdit, Instruments, Sensors, Station},
};

use self::placing::{Choice, Pick, Placing};
pub(super) use self::{
    marks::{Labels, Surface},
    plots::{history, instrument_label, with_unit},
};
use crate::{
    base::{
        Notices, SidePanel,
        files::{Files, Shelf, fit_for_spreadsheet},
    },
    editing::MakeEdit,
    input::{Chord, Control, RegisterKeys},
    ui::{Cards, Cluster, Layout, RegisterUi, Switch, theme},
};

const PANEL: SidePanel = SidePanel::named("Instruments");

/// Writes every instrument's history to the exports folder, and says where.
#[derive(Event)]
pub(super) struct ExportReadings;

enum Asked {
    Pick(Choice),
    Edit(InstrumentEdit),
    Export,
}

pub(super) fn plugin(app: &mut App) {
    let switch = Switch {
        cluster: Cluster::Engineering,
        place: 30,
        icon: icon::RULER,
        word: "Measure",
        tip: "Instruments",
        control: Some(Control::Instruments),
    };
    app.add_plugins((placing::plugin, marks::plugin))
        .add_control(Control::Instruments, Chord::plain(KeyCode::KeyI), "Instruments")
        .add_switch(switch, PANEL, SidePanel::NONE)
        .add_observer(export)
        .add_systems(EguiPrimaryContextPass, draw.in_set(Cards::Panel).run_if(in_state(PANEL)));
}

fn draw(
    mut commands: Commands,
    mut layout: ResMut<Layout>,
    placing: Res<Placing>,
    instruments: Res<Instruments>,
    sensors: Sensors,
    labels: Labels,
) {
    let asked = layout.side("instruments", |ui| {
        labels.paint(ui);
        show(ui, placing.in_hand, &instruments, &|from, to| sensors.profile(from, to))
    });
    match asked {
        Some(Asked::Pick(choice)) => commands.trigger(Pick(choice)),
        Some(Asked::Edit(edit)) => _ = commands.write_message(MakeEdit::new(Edit::Instrument(edit))),
        Some(Asked::Export) => commands.trigger(ExportReadings),
        None => {}
    }
}

/// `profile` gives the layers along a line over the ground.
fn show(
    ui: &mut Ui,
    in_hand: Option<Choice>,
    instruments: &Instruments,
    profile: &dyn Fn(Vec2, Vec2) -> Vec<Station>,
) -> Option<Asked> {
    let (placed, mut asked) = (instruments.placed(), None);
    theme::heading(ui, "Instruments");
    ui.horizontal_wrapped(|ui| {
        for choice in Choice::ALL {
            let (name, mark, hint) = choice.entry();
            let button = egui::Button::new(tr(format!("{mark} {name}"))).selected(in_hand == Some(choice));
            if ui.add(button).on_hover_text(tr(hint)).clicked() {
                asked = Some(Asked::Pick(choice));
            }
        }
    });
    if let Some((_, _, hint)) = in_hand.map(Choice::entry) {
        ui.colored_label(theme::palette(ui).accent, tr(hint));
    } else if placed.is_empty() {
        ui.weak(tr("Choose one, then click where it goes. Instruments read the world and never disturb it."));
    }
    if !placed.is_empty() {
        ui.horizontal(|ui| {
            if theme::button(ui, icon::DOWNLOAD_SIMPLE, "Export CSV", false) {
                asked = Some(Asked::Export);
            }
            if ui.button(tr(format!("{} Clear plots", icon::BROOM))).clicked() {
                asked = Some(Asked::Edit(InstrumentEdit::Restart));
            }
        });
    }
    for placed in placed.iter().rev() {
        ui.separator();
        let edit = ui.push_id(&placed.instrument.name, |ui| card::show(ui, placed, instruments, profile)).inner;
        asked = edit.map(Asked::Edit).or(asked);
    }
    asked
}

fn export(
    _: On<ExportReadings>,
    origin: Res<Origin>,
    instruments: Res<Instruments>,
    files: Res<Files>,
    mut notices: ResMut<Notices>,
) {
    let path = files.unused(Shelf::Exports, &format!("{} readings", origin.scenario.name), ".csv");
    notices.report(path.and_then(|path| {
        instruments.write_csv(&path).and_then(|()| fit_for_spreadsheet(&path))?;
        Ok(Some(format!("Wrote {}", path.display())))
    }));
}
