//! Replaying the first break in slow motion, close up, with the reason that it broke.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::{EguiPrimaryContextPass, egui::Ui};
use egui_phosphor::regular as icon;
use loadpath_connections::{Break, Breaks};
use loadpath_core::{Materials, Tick, clock::TICK_HZ, input::Invalid, materials::Material, state::Restores};
use loadpath_language::tr;
use loadpath_mechanics::section::Mode;
use loadpath_sim::{Viewpoint, timeline::Timeline};
use loadpath_view::Overlay;

use super::seeking::{MomentLeft, go_to, replay_start};
use crate::{
    base::{Act, Frame, Notices, Pace, Screen, ServeRequests, WorldLeaving},
    camera::{Eye, LookAt},
    input::{Chord, Control, RegisterKeys},
    ui::{Cards, Cluster, Face, Layout, RegisterUi, theme},
};

/// The replay of a break runs from this long before it to this long after.
const BEFORE_TICKS: u64 = TICK_HZ / 4;
const AFTER_TICKS: u64 = TICK_HZ / 3;
const REPLAY_SPEED: f64 = 0.1;

/// A connection has broken, other than in a restore.
#[derive(Event)]
pub struct SomethingBroke;

/// The replay has begun.
#[derive(Event)]
pub struct FirstBreakShown;

#[derive(Message, Clone)]
pub struct ShowFirstBreak;

#[derive(Message)]
struct ReplayFrom(Tick);

/// The break that is being shown, and the player's own speed, overlay and view to go back to.
#[derive(Resource, Clone, Copy)]
struct Spotlight {
    event: Break,
    speed: f64,
    overlay: Overlay,
    view: Viewpoint,
    has_stopped: bool,
}

/// The ring shows through the scene.
#[derive(Default, Reflect, GizmoConfigGroup)]
#[reflect(no_auto_register)]
struct Ring;

/// Finds the first break or yield that a rewind can still reach.
#[derive(SystemParam)]
pub struct FirstBreak<'w> {
    breaks: Res<'w, Breaks>,
    timeline: Timeline<'w>,
}

impl FirstBreak<'_> {
    pub fn find(&self) -> Option<Break> {
        let [earliest, _] = self.timeline.span();
        let first = |log: &[Break]| log.iter().find(|event| event.tick >= earliest).copied();
        [first(&self.breaks.yields), first(&self.breaks.log)].into_iter().flatten().min_by_key(|event| event.tick)
    }

    fn why_none(&self) -> Invalid {
        Invalid::new(match self.breaks.count + self.breaks.yield_count {
            0 => "nothing has broken yet",
            _ => "nothing has broken as far back as the timeline reaches",
        })
    }
}

pub fn plugin(app: &mut App) {
    let line = GizmoLineConfig { width: 2.0, ..default() };
    app.insert_gizmo_config(Ring, GizmoConfig { line, depth_bias: -1.0, ..default() })
        .add_message::<ShowFirstBreak>()
        .add_request(Act::Time, |world, ReplayFrom(tick)| go_to(world, tick))
        .add_shortcut(Control::FirstBreak, Chord::plain(KeyCode::KeyB), "Show the first break", ShowFirstBreak)
        .add_button(Cluster::Failure, 10, face, ShowFirstBreak)
        .add_observer(|_: On<WorldLeaving>, mut commands: Commands| commands.trigger(MomentLeft))
        .add_observer(end)
        .add_systems(Update, begin.in_set(Frame::Act).before(Act::Time).run_if(on_message::<ShowFirstBreak>))
        .add_systems(
            Update,
            (report_breaks, (ring, stop_after_it).run_if(resource_exists::<Spotlight>)).in_set(Frame::Follow),
        )
        .add_systems(
            EguiPrimaryContextPass,
            draw.in_set(Cards::Caption).run_if(in_state(Screen::Playing)).run_if(resource_exists::<Spotlight>),
        );
}

fn face(first: FirstBreak) -> Face {
    Face {
        disabled: first.find().is_none(),
        ..Face::new(icon::LINK_BREAK, "Break", "Show the first break", Control::FirstBreak)
    }
}

fn report_breaks(breaks: Res<Breaks>, restores: Res<Restores>, mut reported: Local<u64>, mut commands: Commands) {
    for event in breaks.since(*reported).iter().filter(|_| !restores.is_changed()) {
        let to_millimeter = (event.at * 1e3).round() / 1e3 + 0.0;
        debug!("Break: {} at {to_millimeter} after {:.3} s", event.mode, event.tick.seconds());
        commands.trigger(SomethingBroke);
    }
    *reported = breaks.count;
}

fn begin(
    first: FirstBreak,
    showing: Option<Res<Spotlight>>,
    eye: Eye,
    materials: Res<Materials>,
    mut pace: ResMut<Pace>,
    mut overlay: ResMut<Overlay>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    let fresh =
        |event| Spotlight { event, speed: pace.speed, overlay: *overlay, view: eye.viewpoint(), has_stopped: false };
    let Some(spotlight) = showing.as_deref().copied().or_else(|| first.find().map(fresh)) else {
        return notices.warn(first.why_none());
    };
    let event = spotlight.event;
    (pace.paused, pace.speed, *overlay) = (false, REPLAY_SPEED, Overlay::Utilization);
    let distance_m = (16.0 * event.area_m2.sqrt() as f32).clamp(12.0, 30.0);
    let at = event.at + (spotlight.view.at - event.at).clamp_length_max(distance_m);
    commands.insert_resource(Spotlight { has_stopped: false, ..spotlight });
    commands.write_message(ReplayFrom(replay_start(event.tick, BEFORE_TICKS)));
    commands.trigger(LookAt(Viewpoint { at, look_at: event.at }));
    commands.trigger(FirstBreakShown);
    debug!("First break: {}", describe(&event, &materials).join(" "));
}

fn end(
    _: On<MomentLeft>,
    spotlight: Option<Res<Spotlight>>,
    eye: Eye,
    mut pace: ResMut<Pace>,
    mut overlay: ResMut<Overlay>,
    mut commands: Commands,
) {
    let Some(spotlight) = spotlight else { return };
    (pace.speed, *overlay) = (spotlight.speed, spotlight.overlay);
    // A player who has moved on from the joint is left where they are.
    if eye.viewpoint().look_at.distance(spotlight.event.at) < 0.1 {
        commands.trigger(LookAt(spotlight.view));
    }
    commands.remove_resource::<Spotlight>();
}

/// Pauses once the joint has gone. Playing on from there ends the showing.
fn stop_after_it(mut spotlight: ResMut<Spotlight>, tick: Res<Tick>, mut pace: ResMut<Pace>, mut commands: Commands) {
    if tick.0 < spotlight.event.tick.0 + AFTER_TICKS {
        spotlight.has_stopped = false;
    } else if !std::mem::replace(&mut spotlight.has_stopped, true) {
        pace.paused = true;
        debug!("The break has been shown");
    } else if !pace.paused {
        commands.trigger(MomentLeft);
    }
}

fn ring(spotlight: Res<Spotlight>, eye: Eye, mut gizmos: Gizmos<Ring>) {
    let (at, radius_m) = (spotlight.event.at, 0.3 + 0.8 * spotlight.event.area_m2.sqrt() as f32);
    let facing = Quat::from_rotation_arc(Vec3::Z, (eye.viewpoint().at - at).normalize_or(Vec3::Z));
    for share in [1.0, 1.08] {
        gizmos.circle(Isometry3d::new(at, facing), share * radius_m, Color::WHITE);
    }
}

fn draw(mut layout: ResMut<Layout>, spotlight: Res<Spotlight>, materials: Res<Materials>, mut commands: Commands) {
    match layout.banner("first break", |ui| show(ui, &describe(&spotlight.event, &materials))) {
        Some(true) => _ = commands.write_message(ShowFirstBreak),
        Some(false) => commands.trigger(MomentLeft),
        None => {}
    }
}

/// Returns whether the player wants to see it again, once they have said.
fn show(ui: &mut Ui, [what, place, load]: &[String; 3]) -> Option<bool> {
    theme::heading(ui, what);
    ui.label(tr(format!("{place} {load}")));
    let row = ui.horizontal(|ui| {
        let again = theme::button(ui, icon::REPEAT, "Again", false);
        (theme::button(ui, icon::X, "Enough", false) || again).then_some(again)
    });
    row.inner
}

fn headline(mode: Mode, material: &Material) -> String {
    let (name, is_brittle) = (&material.name, material.rupture_strain() == 0.0);
    match mode {
        Mode::Buckling => format!("A {name} member buckled"),
        Mode::Yielding => format!("A {name} member yielded"),
        Mode::Tension | Mode::Shear | Mode::Compression if is_brittle => format!("A {name} joint cracked in {mode}"),
        _ => format!("A {name} joint failed by {mode}"),
    }
}

/// What failed and how, where and when, and under what load.
fn describe(event: &Break, materials: &Materials) -> [String; 3] {
    // Adding zero drops the sign of a negative one.
    let (forces, Vec3 { x, y, z }) = (event.forces, (event.at * 10.0).round() / 10.0 + 0.0);
    let [axial, shear, bending, twist] =
        [forces.axial_n.abs(), forces.resultant_shear_n(), forces.resultant_bending_nm(), forces.torsion_nm.abs()]
            .map(|amount| amount / 1e3);
    let axial = if forces.axial_n > 0.0 { format!("{axial:.1} kN of pull") } else { format!("{axial:.1} kN of push") };
    let load = format!(
        "It carried {axial}, {shear:.1} kN of shear, {bending:.1} kN·m of bending and {twist:.1} kN·m of twist."
    );
    let percent = 100.0 * event.utilization;
    let verdict = match event.mode {
        Mode::Undermined => "The ground under it had gone.".into(),
        Mode::Yielding => "That is all that it can carry. It stays bent, and passes any more to its neighbors.".into(),
        Mode::Buckling => "The push bent it sideways, which gave the push more to bend it by.".into(),
        Mode::Unseated => "It had moved further than its seat allows.".into(),
        Mode::Fatigue => format!("That is {percent:.0}% of its strength, once too often."),
        Mode::Tension if forces.axial_n <= 0.0 => {
            format!("The bending stretched one side of it, to {percent:.0}% of what it could bear.")
        }
        _ => format!("That is {percent:.0}% of what it could bear."),
    };
    [
        headline(event.mode, &materials[event.material]),
        format!(
            "The {:.3} m² section at ({x:.1}, {y:.1}, {z:.1}) m, after {:.2} s.",
            event.area_m2,
            event.tick.seconds()
        ),
        format!("{load} {verdict}"),
    ]
}
