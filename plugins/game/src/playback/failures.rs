//! Ghosts of what broke first in the last test, which stay while the design is mended.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};
use loadpath_connections::{Break, Breaks};
use loadpath_core::{Tick, clock::TICK_HZ};

use super::Testing;
use crate::{
    base::{Frame, Pace, WorldReplaced},
    camera::{Eye, Lens},
    ui::{Cards, Layout, theme},
};

/// What breaks later than this after the first is wreckage, and far from where it was built.
const SOON_TICKS: u64 = TICK_HZ / 3;
const MOST_SHOWN: usize = 8;
const RING: egui::Color32 = egui::Color32::from_rgb(235, 50, 30);

#[derive(Resource, Default)]
struct LastFailures {
    /// When the test began, while it lasts.
    since: Option<Tick>,
    first: Vec<Break>,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<LastFailures>()
        .add_observer(|_: On<WorldReplaced>, mut failures: ResMut<LastFailures>| *failures = default())
        .add_systems(Update, note.in_set(Frame::Follow))
        .add_systems(EguiPrimaryContextPass, paint.in_set(Cards::Marks));
}

fn note(
    mut failures: ResMut<LastFailures>,
    testing: Res<Testing>,
    breaks: Res<Breaks>,
    now: Res<Tick>,
    pace: Res<Pace>,
) {
    if testing.0.is_none() {
        failures.since = None;
        // In a world that is simply left to run, they would mark nothing.
        failures.first.retain(|_| pace.paused);
        return;
    }
    if failures.since.is_none() {
        *failures = LastFailures { since: Some(*now), first: Vec::new() };
    }
    let mut events: Vec<Break> = [&breaks.yields, &breaks.log]
        .into_iter()
        .flat_map(|log| log.iter().filter(|event| Some(event.tick) >= failures.since).take(MOST_SHOWN).copied())
        .collect();
    events.sort_by_key(|event| event.tick);
    let last = events.first().map_or(0, |first| first.tick.0 + SOON_TICKS);
    events.retain(|event| event.tick.0 <= last);
    // A rewind in the test takes breaks back, and they are still wanted.
    if events.len() > failures.first.len() {
        failures.first = events;
    }
}

fn paint(layout: Res<Layout>, failures: Res<LastFailures>, lens: Lens, eye: Eye) {
    let (context, side) = (layout.context(), eye.side_view());
    for (order, event) in failures.first.iter().enumerate().rev().filter(|_| failures.since.is_none()) {
        let Some(point) = lens.point(context, side.map_or(event.at, |side| side.flatten(event.at))) else { continue };
        let painter = context.layer_painter(egui::LayerId::background());
        painter.circle(point, if order == 0 { 13.0 } else { 8.0 }, RING.gamma_multiply(0.25), (2.0, RING));
        if order == 0 {
            theme::tag(context, point - egui::vec2(0.0, 6.0), format!("Failed first, by {}", event.mode), |palette| {
                palette.alert
            });
        }
    }
}
