//! The natural frequencies of a structure, and the card from which one is shown or shaken.

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, block_on, futures::check_ready},
};
use bevy_egui::{EguiPrimaryContextPass, egui::Ui};
use egui_phosphor::regular as icon;
use loadpath_bodies::Spring;
use loadpath_connections::{Connection, ModalQuery, ModeShape, Modes, Part};
use loadpath_core::{Id, state::Restores};
use loadpath_language::tr;
use loadpath_sim::{Edit, Quake};
use loadpath_view::{Overlay, Selection, ShownMode};

use crate::{
    base::{Frame, Pace},
    editing::MakeEdit,
    ui::{Cards, Layout, theme},
};

const COUNT: usize = 6;
const CARD_WIDTH: f32 = 250.0;
/// The farthest part swings by this share of the cube root of the number of parts, in meters.
const SWING_M: f32 = 0.22;
/// The shaking that shows resonance. It is gentle, so that only resonance makes it felt.
const SHAKE_G: f32 = 0.05;
const SHAKE_CYCLES: f32 = 25.0;
/// The ground cannot be shaken faster than this.
const FASTEST_SHAKE_HZ: f32 = 15.0;

#[derive(Resource, Default)]
struct Analysis {
    /// What it was begun for: the selected part, and how many parts, connections and springs there were.
    begun_for: Option<(Option<Id>, [usize; 3])>,
    task: Option<Task<Modes>>,
    found: Option<Modes>,
    /// A vibration, or the buckling shape if it is past the last of those.
    chosen: usize,
}

impl Analysis {
    fn shape(&self) -> Option<(ModeShape, f32)> {
        let modes = self.found.as_ref()?;
        let (_, shape) = modes.vibrations.get(self.chosen).or(modes.buckling.as_ref())?;
        Some((shape.clone(), SWING_M * (modes.parts as f32).cbrt().min(6.0)))
    }
}

pub(super) fn plugin(app: &mut App) {
    let is_on = || resource_equals(Overlay::Modes);
    let forget = |mut analysis: ResMut<Analysis>| *analysis = default();
    let is_stale = resource_changed::<Overlay>.or_else(resource_changed::<Restores>);
    let show = |analysis: Res<Analysis>, mut shown: ResMut<ShownMode>| shown.0 = analysis.shape();
    let systems = (forget.run_if(is_stale), analyze.run_if(is_on()), show.run_if(resource_changed::<Analysis>));
    app.init_resource::<Analysis>()
        .add_systems(Update, systems.chain().in_set(Frame::Follow))
        .add_systems(EguiPrimaryContextPass, draw.in_set(Cards::Legend).run_if(is_on()));
}

/// Solves on another thread, and again whenever the structures have changed.
fn analyze(
    mut analysis: ResMut<Analysis>,
    structures: ModalQuery,
    counted: (Query<&Part>, Query<&Connection>, Query<&Spring>),
    (selection, pace): (Res<Selection>, Res<Pace>),
) {
    let selected = selection.0.first().copied();
    let now = Some((selected, [counted.0.iter().len(), counted.1.iter().len(), counted.2.iter().len()]));
    if analysis.task.is_none() && analysis.begun_for != now {
        let mut problems = structures.problems();
        let wanted = problems.iter().position(|problem| selected.is_some_and(|part| problem.includes(part)));
        let problem = (!problems.is_empty()).then(|| problems.swap_remove(wanted.unwrap_or(0)));
        analysis.task = problem.map(|problem| AsyncComputeTaskPool::get().spawn(async move { problem.solve(COUNT) }));
        analysis.found = analysis.found.take().filter(|_| analysis.task.is_some());
        analysis.begun_for = now;
    }
    // A screenshot waits for its modes.
    let finish = |task: &mut Task<Modes>| if pace.manual { Some(block_on(task)) } else { check_ready(task) };
    if let Some(modes) = analysis.bypass_change_detection().task.as_mut().and_then(finish) {
        (analysis.task, analysis.found) = (None, Some(modes));
    }
}

fn draw(
    mut layout: ResMut<Layout>,
    mut analysis: ResMut<Analysis>,
    mut overlay: ResMut<Overlay>,
    mut edits: MessageWriter<MakeEdit>,
) {
    let (mut chosen, mut shake) = (analysis.chosen, None);
    layout.left("modes", CARD_WIDTH, |ui| {
        theme::heading(ui, "Mode shapes");
        match &analysis.found {
            Some(modes) => shake = list(ui, modes, &mut chosen),
            None if analysis.task.is_some() => _ = ui.weak(tr("Solving…")),
            None => _ = ui.weak(tr("Build a structure to see the ways in which it vibrates.")),
        }
    });
    if chosen != analysis.chosen {
        analysis.chosen = chosen;
    }
    if let Some(quake) = shake {
        edits.write(MakeEdit::new(Edit::Quake(quake)));
        *overlay = Overlay::None;
    }
}

/// Returns the shaking that the player has asked for.
fn list(ui: &mut Ui, modes: &Modes, chosen: &mut usize) -> Option<Quake> {
    ui.horizontal_wrapped(|ui| {
        let frequencies = modes.vibrations.iter().map(|(hertz, _)| format!("{hertz:.2} Hz"));
        let buckling = modes.buckling.iter().map(|(factor, _)| format!("Buckles at {factor:.2} times its load"));
        for (place, label) in frequencies.chain(buckling).enumerate() {
            if theme::choice(ui, &label, place == *chosen) {
                *chosen = place;
            }
        }
    });
    ui.weak(tr("Drawn slower and larger than life. Select a part to see another structure."));
    let quake = modes.vibrations.get(*chosen).and_then(|(hertz, shape)| resonant(*hertz as f32, shape))?;
    theme::button(ui, icon::PULSE, "Shake the ground in time with it", false).then_some(quake)
}

/// A quake along the way that a mode sways, if it does sway.
fn resonant(frequency_hz: f32, ModeShape(parts): &ModeShape) -> Option<Quake> {
    let sway = parts.iter().map(|(_, part)| part.deflection[0].xz()).sum::<Vec2>() / parts.len() as f32;
    let (seconds, heading_deg) = ((SHAKE_CYCLES / frequency_hz).clamp(4.0, 60.0), (-sway.y).atan2(sway.x).to_degrees());
    (sway.length() > 0.05 && (0.1..=FASTEST_SHAKE_HZ).contains(&frequency_hz)).then_some(Quake {
        peak_g: SHAKE_G,
        frequency_hz,
        seconds,
        heading_deg,
    })
}
