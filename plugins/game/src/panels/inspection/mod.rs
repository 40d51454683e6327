//! What the debug overlay is looking at, and what it draws in the world.

mod checks;
pub mod debug;
mod inspector;
mod profile;
mod views;

use bevy::prelude::*;
use loadpath_bodies::Solids;
use loadpath_connections::Structure;
use loadpath_core::Id;
use loadpath_terrain::{Cell, Terrain};

use crate::{
    base::Frame,
    base::WorldReplaced,
    legacy::{self, DebugOpen},
    tools::{Aim, Gesture, Preview, RegisterTool, SELECTING, Tool, Toolbox},
};
pub use profile::Profile;
pub use views::DebugView;

/// A click this near a connection, as a share of the way to the part's middle, picks it and not the part.
const JOINT_REACH: f32 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target {
    Cell(Cell),
    Solid(Id),
    Connection(Id),
    Spring(Id),
}

#[derive(Resource, Default)]
pub struct Inspection {
    pub pinned: Option<Target>,
    pub views: Vec<DebugView>,
    /// What was in hand before the overlay opened.
    tool: Option<Tool>,
}

const INSPECT: Tool = Tool::new("Inspect", "Click the ground, a part, a joint or a spring to see its numbers.")
    .in_group(SELECTING, 2)
    .previewing(Preview::Nothing)
    .on_bench();

pub fn plugin(app: &mut App) {
    app.add_tool(INSPECT).on_use(pin);
    app.add_observer(|_: On<WorldReplaced>, mut inspection: ResMut<Inspection>| inspection.pinned = None)
        .add_systems(Update, swap_tool.in_set(Frame::Input).run_if(state_changed::<DebugOpen>));
    app.init_resource::<Inspection>()
        .add_plugins((profile::plugin, views::plugin))
        .add_systems(Update, views::draw.in_set(Frame::Follow));
}

pub fn toggle(world: &mut World) {
    world.resource_mut::<NextState<DebugOpen>>().set(DebugOpen(true));
}

fn swap_tool(open: Res<State<DebugOpen>>, mut inspection: ResMut<Inspection>, mut toolbox: ResMut<Toolbox>) {
    let (opened, in_hand) = (open.get().0, toolbox.in_hand());
    let before = std::mem::replace(&mut inspection.tool, opened.then_some(in_hand));
    let next = if opened { Some(INSPECT) } else { before.filter(|_| in_hand == INSPECT) };
    next.into_iter().for_each(|tool| toolbox.pick(tool));
}

fn under(world: &World, aim: Aim) -> Option<Target> {
    let solid = |id: Id| {
        let middle = world.placed(id)?.1.at;
        let gaps = world.links_of(id).filter_map(|(link, connection)| {
            let plane = connection.pose(world)?;
            // A section is seen edge-on, so what counts is the distance from its plane.
            Some((link, plane.local(aim.point).x.abs() / plane.local(middle).x.abs().max(0.01)))
        });
        let nearest = gaps.min_by(|a, b| a.1.total_cmp(&b.1)).filter(|(_, gap)| *gap < JOINT_REACH);
        Some(nearest.map_or(Target::Solid(id), |(link, _)| Target::Connection(link)))
    };
    let cell = || world.resource::<Terrain>().cell_at(aim.point.xz()).map(Target::Cell);
    aim.spring(world, world).map(Target::Spring).or_else(|| solid(aim.solid?)).or_else(cell)
}

fn pin(world: &mut World) {
    let target = world.resource::<Gesture>().aim.and_then(|aim| under(world, aim));
    debug!("Inspecting: {target:?}");
    world.resource_mut::<Inspection>().pinned = target;
    if !legacy::is_debugging(world) {
        toggle(world);
    }
}

/// What was clicked, or else what the cursor was last on.
pub fn target(world: &World) -> Option<Target> {
    world.resource::<Inspection>().pinned.or_else(|| under(world, world.resource::<Gesture>().last_aim?))
}
