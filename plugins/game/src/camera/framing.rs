//! Where the camera goes when a world arrives.

use bevy::prelude::*;
use loadpath_bodies::{Pose, Shape, SolidQuery, Solids};
use loadpath_sim::{Origin, Viewpoint};
use loadpath_terrain::Terrain;

use super::{Eye, LookAt};
use crate::base::{Arrival, WorldLeaving, WorldReplaced};

/// Sends the camera to the world's first view.
#[derive(Event)]
pub struct FrameWorld;

/// The view of the player's own world, while they visit another.
#[derive(Resource, Default)]
struct HomeView(Option<Viewpoint>);

pub fn plugin(app: &mut App) {
    app.init_resource::<HomeView>()
        .add_observer(frame)
        .add_observer(remember_home)
        .add_observer(arrive)
        .add_systems(Startup, |mut commands: Commands| commands.trigger(FrameWorld));
}

fn frame(_: On<FrameWorld>, origin: Res<Origin>, terrain: Res<Terrain>, solids: SolidQuery, mut commands: Commands) {
    commands.trigger(LookAt(choose_view(&origin, &terrain, &solids)));
}

fn remember_home(leaving: On<WorldLeaving>, eye: Eye, mut home: ResMut<HomeView>) {
    if leaving.cause == (Arrival::Visit { from_home: true }) {
        home.0 = Some(eye.viewpoint());
    }
}

fn arrive(replaced: On<WorldReplaced>, mut home: ResMut<HomeView>, mut commands: Commands) {
    if let Some(view) = home.0.take_if(|_| replaced.cause == Arrival::Home) {
        commands.trigger(LookAt(view));
    } else if !replaced.same_place {
        commands.trigger(FrameWorld);
    }
}

/// The view that a world would open with.
pub fn first_view(world: &World) -> Viewpoint {
    choose_view(world.resource(), world.resource(), world)
}

/// The scenario's viewpoint, or one that shows what is built, or the whole map.
fn choose_view(origin: &Origin, terrain: &Terrain, solids: &impl Solids) -> Viewpoint {
    let (width_m, (low_m, high_m)) = (terrain.size_m().max_element(), terrain.heights().range());
    let middle = Vec3::Y * (0.8 * low_m + 0.2 * high_m) as f32;
    let overview = Viewpoint { at: middle + width_m * Vec3::new(0.55, 0.6, 1.1), look_at: middle };
    origin.scenario.camera.or_else(|| close_up(solids)).unwrap_or(overview)
}

fn close_up(solids: &impl Solids) -> Option<Viewpoint> {
    let (min, max) = bounds(solids.all_placed().into_iter().map(|(_, solid, _, pose)| (solid.shape, pose)))?;
    Some(Viewpoint {
        at: min.midpoint(max) + min.distance(max).max(5.0) * Vec3::new(0.6, 0.55, 1.5),
        look_at: min.midpoint(max),
    })
}

/// The least and greatest corner of the box around some shapes.
pub fn bounds(shapes: impl IntoIterator<Item = (Shape, Pose)>) -> Option<(Vec3, Vec3)> {
    let reaches = shapes.into_iter().map(|(shape, pose)| (pose.at, shape.reach(pose.rotation)));
    reaches.map(|(at, reach)| (at - reach, at + reach)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}
