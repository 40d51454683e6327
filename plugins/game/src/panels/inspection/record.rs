//! The live record, as `level.dat` would hold it.

use std::time::Duration;

use bevy::{prelude::*, time::common_conditions::on_real_timer};
use bevy_egui::egui::{self, RichText, Ui};
use loadpath_core::Tick;
use loadpath_diagnostics::{Record, Soundness};
use loadpath_language::tr;

use super::{DebugOverlay, table::table};
use crate::{base::Frame, ui::theme};

/// The record is read this often. Reading it walks the whole world.
const REFRESH: Duration = Duration::from_millis(250);
/// A longer section is cut short, since every row is laid out in every frame.
const MOST_ROWS: usize = 400;

#[derive(Resource, Default)]
pub(super) struct Snapshot {
    tick: Tick,
    time_accurate: bool,
    record: Record,
}

pub(super) fn plugin(app: &mut App) {
    let is_due = in_state(DebugOverlay::Open).and_then(on_real_timer(REFRESH));
    app.init_resource::<Snapshot>()
        .add_systems(OnEnter(DebugOverlay::Open), read.pipe(keep))
        .add_systems(Update, read.pipe(keep).in_set(Frame::Follow).run_if(is_due));
}

fn read(world: &World) -> Snapshot {
    let time_accurate = Soundness::of(world).time_accurate;
    Snapshot { tick: *world.resource(), time_accurate, record: Record::unhashed(world) }
}

fn keep(In(fresh): In<Snapshot>, mut snapshot: ResMut<Snapshot>) {
    *snapshot = fresh;
}

impl Snapshot {
    pub fn headline(&self, ui: &mut Ui) {
        let palette = theme::palette(ui);
        let (timing, color) =
            if self.time_accurate { ("time-accurate", palette.muted) } else { ("not time-accurate", palette.alert) };
        let text = format!("Tick {} · {:.2} s · {timing} · not certified", self.tick.0, self.tick.seconds());
        ui.label(RichText::new(tr(text)).size(12.5).color(color));
    }

    pub fn counters(&self, ui: &mut Ui) {
        theme::heading(ui, "Counters");
        table(ui, self.section("timing"));
    }

    pub fn sections(&self, ui: &mut Ui) {
        for (name, _) in self.record.iter().filter(|(_, value)| value.is_object() || value.is_array()) {
            egui::CollapsingHeader::new(tr(name.replace('_', " ")))
                .show_unindented(ui, |ui| table(ui, self.section(name)));
        }
    }

    /// Its rows, each by its path within it.
    fn section(&self, name: &str) -> impl Iterator<Item = (String, String)> {
        let brackets = usize::from(self.record[name].is_array());
        let own = move |(path, value): (String, _)| {
            Some((
                path.strip_prefix(name)?.strip_prefix(['.', '['])?.replacen(']', "", brackets),
                Record::display(value),
            ))
        };
        self.record.rows().into_iter().filter_map(own).take(MOST_ROWS)
    }
}
