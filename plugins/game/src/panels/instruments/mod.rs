//! Placing instruments, and their live plots.

mod marks;
mod placing;
mod plots;

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use egui_phosphor::regular as icon;
use loadpath_core::input::Invalid;
use loadpath_sim::{
    Edit, Origin,
    instruments::{InstrumentEdit, Instruments, Kind, Placed},
};

use crate::{
    base::Frame,
    base::Notices,
    base::files::{Files, Shelf},
    legacy::{Action, Actions},
    ui::theme,
};
pub use marks::{drape, label_in_world};
use placing::Choice;
pub use placing::Placing;
pub use plots::{history, with_unit};

pub fn plugin(app: &mut App) {
    app.init_resource::<Placing>().add_systems(
        Update,
        // After the tools, so that the click which ends a placement is not theirs too.
        (placing::place.in_set(Frame::Tools), marks::outline.pipe(marks::draw).in_set(Frame::Follow)),
    );
}

pub fn panel(ui: &mut Ui, world: &mut World) {
    theme::heading(ui, "Instruments");
    let mut edits = Vec::new();
    world.resource_scope(|world, mut placing: Mut<Placing>| {
        placing.keep_alive();
        ui.horizontal_wrapped(|ui| {
            for choice in Choice::ALL {
                let (name, mark, hint) = choice.entry();
                let button = egui::Button::new(format!("{mark} {name}")).selected(placing.choice() == Some(choice));
                let button = ui.add(button).on_hover_text(hint);
                theme::log_place(ui, name, &button);
                if button.clicked() {
                    edits.extend(placing.choose(world, choice));
                }
            }
        });
        match placing.choice() {
            Some(choice) => _ = ui.colored_label(theme::palette(ui).accent, choice.entry().2),
            None if world.resource::<Instruments>().placed().is_empty() => {
                ui.weak("Choose one, then click where it goes. Instruments read the world and never disturb it.");
            }
            None => {}
        }
    });
    let (placed, mut export) = (world.resource::<Instruments>().placed(), false);
    if !placed.is_empty() {
        ui.horizontal(|ui| {
            export = theme::button(ui, icon::DOWNLOAD_SIMPLE, "Export CSV", false);
            let restart = ui.button(format!("{} Clear plots", icon::BROOM));
            edits.extend(restart.clicked().then_some(InstrumentEdit::Restart));
        });
    }
    for placed in placed.iter().rev() {
        ui.separator();
        ui.push_id(&placed.instrument.name, |ui| card(ui, world, placed, &mut edits));
    }
    label_in_world(ui, world);
    world.resource_mut::<Actions>().extend(edits.into_iter().map(|edit| Action::Edit(Edit::Instrument(edit), false)));
    if export {
        export_csv(world);
    }
}

fn card(ui: &mut Ui, world: &World, placed: &Placed, edits: &mut Vec<InstrumentEdit>) {
    let (name, kind) = (&placed.instrument.name, &placed.instrument.kind);
    ui.horizontal(|ui| {
        ui.strong(name);
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            if ui.button(icon::TRASH).on_hover_text("Remove").clicked() {
                edits.push(InstrumentEdit::Remove(name.clone()));
            }
            let press = if placed.is_running() { "Stop" } else { "Start" };
            if matches!(kind, Kind::Stopwatch { .. }) && ui.button(press).clicked() {
                edits.push(InstrumentEdit::Press(name.clone()));
            }
            ui.add(egui::Label::new(egui::RichText::new(kind.title()).weak()).truncate());
        });
    });
    if let (Kind::Stopwatch { .. }, Some((_, trace))) = (kind, placed.channels().next()) {
        ui.label(egui::RichText::new(format!("{:.2} s", trace.now)).monospace().size(24.0));
        return;
    }
    let key = ui.id().with("channel");
    let mut index: usize = ui.data(|data| data.get_temp(key)).unwrap_or(0);
    let Some((channel, trace)) = placed.channels().nth(index).or(placed.channels().next()) else { return };
    ui.horizontal(|ui| {
        egui::ComboBox::from_id_salt("channels").width(140.0).selected_text(channel.label).show_ui(ui, |ui| {
            for (place, (channel, _)) in placed.channels().enumerate() {
                ui.selectable_value(&mut index, place, channel.label);
            }
        });
        ui.label(egui::RichText::new(with_unit(trace.now, channel.unit)).size(18.0));
    });
    ui.data_mut(|data| data.insert_temp(key, index));
    ui.weak(format!(
        "least {}, greatest {}",
        with_unit(trace.least, channel.unit),
        with_unit(trace.greatest, channel.unit)
    ));
    if let Kind::CrossSection { from, to } = *kind {
        plots::cross_section(ui, world, from, to);
    }
    history(ui, world.resource(), &[placed.name_of(channel)], 90.0);
}

/// Writes every instrument's history to the exports folder, and says where.
pub fn export_csv(world: &mut World) {
    let write = |world: &World| -> Result<String, Invalid> {
        let name = format!("{} readings", world.resource::<Origin>().scenario.name);
        let path = world.resource::<Files>().unused(Shelf::Exports, &name, ".csv")?;
        world.resource::<Instruments>().write_csv(&path).map(|()| format!("Wrote {}", path.display()))
    };
    match write(world) {
        Ok(news) => world.resource_mut::<Notices>().tell(news),
        Err(error) => world.resource_mut::<Notices>().warn(error),
    }
}
