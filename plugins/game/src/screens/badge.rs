//! The badge at the top left: the way to the menu, the version, and how fast the game is running.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, RichText, Ui},
};
use egui_phosphor::regular as icon;
use loadpath_language::tr;
use loadpath_terrain::TimeLapse;
use loadpath_view::ChunkUpdates;

use crate::{
    base::{Frame, Screen},
    ui::{Cards, Layout, theme},
};

/// Frames and chunk updates a second, counted over about a second.
#[derive(Resource, Default)]
struct Meter {
    since: (f64, u64),
    frames: u32,
    rates: Option<(f64, f64)>,
}

impl Meter {
    fn count(&mut self, seconds: f64, chunk_updates: u64) {
        self.frames += 1;
        let elapsed_s = seconds - self.since.0;
        if elapsed_s >= 1.0 {
            let rates = Some((f64::from(self.frames) / elapsed_s, (chunk_updates - self.since.1) as f64 / elapsed_s));
            *self = Self { since: (seconds, chunk_updates), frames: 0, rates };
        }
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Meter>()
        .add_systems(Update, count.in_set(Frame::Follow))
        .add_systems(EguiPrimaryContextPass, draw.in_set(Cards::Top));
}

fn count(mut meter: ResMut<Meter>, time: Res<Time<Real>>, chunk_updates: Res<ChunkUpdates>) {
    meter.count(time.elapsed_secs_f64(), chunk_updates.0);
}

fn draw(mut layout: ResMut<Layout>, meter: Res<Meter>, lapse: Res<TimeLapse>, mut screen: ResMut<NextState<Screen>>) {
    if layout.top_left("badge", |ui| show(ui, &meter, *lapse)) {
        screen.set(Screen::Menu);
    }
}

/// Returns whether the player wants the menu.
fn show(ui: &mut Ui, meter: &Meter, lapse: TimeLapse) -> bool {
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    ui.spacing_mut().button_padding.x = 6.0;
    let row = ui.horizontal(|ui| {
        let wants_menu = theme::worded_button(ui, (icon::LIST, "Menu"), "Menu (Escape)", false, true);
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.label(
                RichText::new(tr(concat!("Loadpath ", env!("CARGO_PKG_VERSION"))))
                    .size(15.5)
                    .color(theme::palette(ui).accent),
            );
            let rates = meter.rates.map_or("measuring…".into(), |(frames, chunks)| {
                format!("{frames:.*} fps · {chunks:.0} chunk updates/s", usize::from(frames < 10.0))
            });
            ui.label(RichText::new(tr(rates)).small().weak());
            if lapse != TimeLapse::default() {
                let times = (lapse.0 * 10.0).round() / 10.0;
                ui.label(
                    RichText::new(tr(format!("Land in time-lapse ×{times}"))).small().color(theme::palette(ui).accent),
                );
            }
        });
        wants_menu
    });
    row.inner
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_meter_reports_what_it_counted() {
        let mut meter = Meter::default();
        (1..=8).for_each(|frame| meter.count(f64::from(frame) / 8.0, 3 * frame as u64));
        assert_eq!(meter.rates, Some((8.0, 24.0)));
    }
}
