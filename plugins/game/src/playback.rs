//! Going back and forth in time, and replaying the first break.

use bevy::prelude::*;
use loadpath_connections::{Break, Breaks};
use loadpath_core::{Materials, Tick, clock::TICK_HZ, input::Invalid, state::state_hash};
use loadpath_mechanics::section::Mode;
use loadpath_sim::{Viewpoint, timeline};
use loadpath_view::Overlay;

use crate::{Frame, camera, pace::Pace};

const REWIND_TICKS: u64 = 5 * TICK_HZ;
/// The replay of a break runs from this long before it to this long after.
const AROUND_BREAK_TICKS: [u64; 2] = [TICK_HZ / 4, TICK_HZ / 3];
const BREAK_SPEED: f64 = 0.1;

/// The break that is being shown, and the player's own speed, overlay and view to go back to.
#[derive(Resource, Default)]
pub struct Spotlight(Option<(Break, f64, Overlay, Viewpoint)>);

pub fn plugin(app: &mut App) {
    app.init_resource::<Spotlight>().add_systems(Update, follow.after(Frame::Act));
}

pub fn rewind(world: &mut World) -> Result<String, Invalid> {
    seek(world, Tick(world.resource::<Tick>().0.saturating_sub(REWIND_TICKS)))?;
    Ok(format!("Rewound to {:.1} s", world.resource::<Tick>().seconds()))
}

pub fn seek(world: &mut World, to: Tick) -> Result<(), Invalid> {
    forget(world);
    world.resource_mut::<Pace>().hold();
    timeline::seek(world, to)?;
    debug!("At tick {}, the state is {}", world.resource::<Tick>().0, state_hash(world));
    Ok(())
}

/// The first that a rewind can still reach.
pub fn first_break(world: &World) -> Option<Break> {
    let earliest = timeline::span(world)[0];
    world.resource::<Breaks>().log.iter().find(|event| event.tick >= earliest).copied()
}

pub fn show_first_break(world: &mut World) -> Result<(), Invalid> {
    let none = match world.resource::<Breaks>().count {
        0 => "nothing has broken yet",
        _ => "nothing has broken as far back as the timeline reaches",
    };
    let event = world.resource::<Spotlight>().0.map(|shown| shown.0).or_else(|| first_break(world));
    let event = event.ok_or_else(|| Invalid::new(none))?;
    let own_view = world.resource::<Spotlight>().0.map(|shown| shown.3).unwrap_or_else(|| camera::viewpoint(world));
    seek(world, Tick(event.tick.0.saturating_sub(AROUND_BREAK_TICKS[0])))?;
    let own = (event, world.resource::<Pace>().speed, *world.resource::<Overlay>(), own_view);
    world.insert_resource(Spotlight(Some(own)));
    world.insert_resource(Overlay::Utilization);
    let mut pace = world.resource_mut::<Pace>();
    (pace.paused, pace.speed) = (false, BREAK_SPEED);
    let toward_eye = own_view.at - event.at;
    let distance_m = (16.0 * event.area_m2.sqrt() as f32).clamp(12.0, 30.0);
    camera::look(world, Viewpoint { at: event.at + toward_eye.clamp_length_max(distance_m), look_at: event.at });
    debug!("First break: {}", describe(&event, world.resource()).join(" "));
    Ok(())
}

pub fn forget(world: &mut World) {
    if let Some((event, speed, overlay, view)) = world.resource_mut::<Spotlight>().0.take() {
        world.resource_mut::<Pace>().speed = speed;
        world.insert_resource(overlay);
        // A player who has moved on from the joint is left where they are.
        if camera::viewpoint(world).look_at.distance(event.at) < 0.1 {
            camera::look(world, view);
        }
    }
}

/// What failed and how, where and when, and under what load.
pub fn caption(world: &World) -> Option<[String; 3]> {
    world.resource::<Spotlight>().0.map(|(event, ..)| describe(&event, world.resource()))
}

fn describe(event: &Break, materials: &Materials) -> [String; 3] {
    let (forces, Vec3 { x, y, z }) = (event.forces, event.at);
    let load = format!(
        "It carried {:.1} kN of {}, {:.1} kN of shear, {:.1} kN·m of bending and {:.1} kN·m of twist",
        forces.axial_n.abs() / 1e3,
        if forces.axial_n > 0.0 { "pull" } else { "push" },
        forces.shear_n[0].hypot(forces.shear_n[1]) / 1e3,
        forces.bending_nm[0].hypot(forces.bending_nm[1]) / 1e3,
        forces.torsion_nm.abs() / 1e3,
    );
    let verdict = match event.mode {
        Mode::Undermined => ", and the ground under it had gone".into(),
        Mode::Fatigue => format!(": {:.0}% of its strength, once too often", 100.0 * event.utilization),
        _ => format!(": {:.0}% of what it could bear", 100.0 * event.utilization),
    };
    [
        format!("A {} joint failed by {}", materials[event.material].name, event.mode),
        format!(
            "The {:.3} m² section at ({x:.1}, {y:.1}, {z:.1}) m, after {:.2} s.",
            event.area_m2,
            event.tick.seconds()
        ),
        format!("{load}{verdict}."),
    ]
}

/// Rings the joint, and pauses once it has gone. Playing on from there ends the showing.
fn follow(world: &mut World, mut has_stopped: Local<bool>) {
    let Some((event, ..)) = world.resource::<Spotlight>().0 else { return };
    crate::inspection::mark(world, event.at, 0.3 + 0.8 * event.area_m2.sqrt() as f32);
    if world.resource::<Tick>().0 < event.tick.0 + AROUND_BREAK_TICKS[1] {
        *has_stopped = false;
    } else if !std::mem::replace(&mut *has_stopped, true) {
        world.resource_mut::<Pace>().paused = true;
        debug!("The break has been shown");
    } else if !world.resource::<Pace>().paused {
        forget(world);
    }
}
