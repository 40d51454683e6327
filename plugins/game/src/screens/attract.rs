//! The live scene behind the title: the island, slowly circled, and now and then bombarded.

use bevy::prelude::*;
use bevy_panorbit_camera::PanOrbitCamera;
use loadpath_bodies::{SolidQuery, Solids};
use loadpath_core::Tick;
use loadpath_sim::{Edit, History, Viewpoint};
use loadpath_view::ReducedMotion;

use crate::{
    base::{Act, Frame, Outcome, Screen, ServeRequests},
    camera::Eye,
    tools::Ball,
};

const FIRST_THROW_S: f64 = 5.0;
const BETWEEN_THROWS_S: f64 = 9.0;
const THROWS: u32 = 4;
/// The camera swings this far to each side, at this rate.
const SWING_RAD: f32 = 0.35;
const SWING_RAD_S: f32 = 0.08;
/// The target is the highest thing within this distance of what the camera looks at.
const TARGET_RANGE_M: f32 = 15.0;

/// Runs the show for as long as the title lasts.
#[derive(Component, Default)]
struct Director {
    thrown: u32,
    first_yaw: Option<f32>,
}

#[derive(Message)]
struct ThrowForShow(Edit);

pub fn plugin(app: &mut App) {
    app.add_request(Act::Edit, throw).add_systems(OnEnter(Screen::Title), spawn_director).add_systems(
        Update,
        (swing.run_if(resource_equals(ReducedMotion(false))), bombard).chain().in_set(Frame::Input),
    );
}

fn spawn_director(mut commands: Commands) {
    commands.spawn((Director::default(), DespawnOnExit(Screen::Title)));
}

fn swing(mut director: Single<&mut Director>, mut orbit: Single<&mut PanOrbitCamera>, tick: Res<Tick>) {
    if let Some(yaw) = orbit.yaw {
        let aside = SWING_RAD * (SWING_RAD_S * tick.seconds() as f32).sin();
        orbit.target_yaw = *director.first_yaw.get_or_insert(yaw) - aside;
    }
}

fn bombard(
    mut director: Single<&mut Director>,
    tick: Res<Tick>,
    eye: Eye,
    solids: SolidQuery,
    mut throws: MessageWriter<ThrowForShow>,
) {
    if director.thrown == THROWS || tick.seconds() <= FIRST_THROW_S + BETWEEN_THROWS_S * f64::from(director.thrown) {
        return;
    }
    director.thrown += 1;
    let Viewpoint { at, look_at } = eye.viewpoint();
    let places = solids.all_placed().into_iter().map(|(.., pose)| pose.at);
    let highest = places.filter(|at| at.distance(look_at) < TARGET_RANGE_M).max_by(|a, b| a.y.total_cmp(&b.y));
    throws.write_batch(highest.map(|top| ThrowForShow(Ball::default().thrown(at, top - 2.5 * Vec3::Y))));
}

/// The scene loses nothing by a refused throw, so the player is not told of one.
fn throw(world: &mut World, ThrowForShow(edit): ThrowForShow) -> Outcome {
    let _ = History::perform(world, edit, false);
    Ok(None)
}
