//! The Inspect tool, and what it is looking at.

use bevy::{ecs::system::SystemParam, prelude::*};
use loadpath_bodies::Solids;
use loadpath_connections::{Structure, StructureQuery};
use loadpath_core::{Id, inspection::Target};
use loadpath_fluids::Waterworks;
use loadpath_terrain::Terrain;

use super::DebugOverlay;
use crate::{
    base::{Frame, WorldReplaced},
    tools::{self, Aim, Gesture, Preview, RegisterTool, Tool, Toolbox},
};

const INSPECT: Tool = Tool::new("Inspect", "Click the ground, a part, a joint or a spring to see its numbers.")
    .in_group(tools::SELECTING, 2)
    .previewing(Preview::Nothing)
    .on_bench();

/// A click this near a connection, as a share of the way to the part's middle, picks it and not the part.
const JOINT_REACH: f32 = 0.3;

#[derive(Resource, Default)]
pub(super) struct Inspected {
    /// What was clicked.
    pub pinned: Option<Target>,
    /// What the cursor was last on.
    hovered: Option<Target>,
}

impl Inspected {
    pub fn target(&self) -> Option<Target> {
        self.pinned.or(self.hovered)
    }
}

/// What was in hand before the overlay opened.
#[derive(Resource)]
struct ToolBefore(Tool);

/// Brings [`Inspected`] up to date, in [`Frame::Follow`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Targeting;

pub(super) fn plugin(app: &mut App) {
    app.add_tool(INSPECT).on_use(pin);
    app.init_resource::<Inspected>()
        .add_observer(|_: On<WorldReplaced>, mut inspected: ResMut<Inspected>| *inspected = default())
        .add_systems(OnEnter(DebugOverlay::Open), take_up_tool)
        .add_systems(OnExit(DebugOverlay::Open), give_tool_back)
        .add_systems(Update, hover.in_set(Targeting).in_set(Frame::Follow).run_if(in_state(DebugOverlay::Open)));
}

fn take_up_tool(mut commands: Commands, mut toolbox: ResMut<Toolbox>) {
    commands.insert_resource(ToolBefore(toolbox.in_hand()));
    toolbox.pick(INSPECT);
}

/// A player who has picked another tool meanwhile keeps it.
fn give_tool_back(before: Res<ToolBefore>, mut toolbox: ResMut<Toolbox>) {
    if toolbox.in_hand() == INSPECT {
        toolbox.pick(before.0);
    }
}

fn pin(
    gesture: Res<Gesture>,
    targets: Targets,
    mut inspected: ResMut<Inspected>,
    mut overlay: ResMut<NextState<DebugOverlay>>,
) {
    inspected.pinned = gesture.aim.and_then(|aim| targets.under(aim));
    debug!("Inspecting: {:?}", inspected.pinned);
    NextState::set_if_neq(&mut overlay, DebugOverlay::Open);
}

fn hover(gesture: Res<Gesture>, targets: Targets, mut inspected: ResMut<Inspected>) {
    inspected.hovered = gesture.last_aim.and_then(|aim| targets.under(aim));
}

/// Everything that can be inspected.
#[derive(SystemParam)]
struct Targets<'w, 's> {
    structure: StructureQuery<'w, 's>,
    terrain: Res<'w, Terrain>,
    works: Res<'w, Waterworks>,
}

impl Targets<'_, '_> {
    fn under(&self, aim: Aim) -> Option<Target> {
        let spring = aim.spring(&self.structure.springs, &self.structure).map(Target::Spring);
        let device = || self.works.aimed_at(&self.terrain, aim.ray, aim.ray.origin.distance(aim.point));
        let cell = || self.terrain.cell_at(device().unwrap_or(aim.point.xz())).map(Target::Cell);
        spring.or_else(|| self.on_solid(aim.solid.filter(|_| device().is_none())?, aim.point)).or_else(cell)
    }

    /// The solid, or a connection of it that is near the point.
    fn on_solid(&self, solid: Id, point: Vec3) -> Option<Target> {
        let middle = self.structure.placed(solid)?.1.at;
        let gaps = self.structure.links_of(solid).filter_map(|(id, connection)| {
            let plane = connection.pose(&self.structure)?;
            // A section is seen edge-on, so what counts is the distance from its plane.
            Some((id, plane.local(point).x.abs() / plane.local(middle).x.abs().max(0.01)))
        });
        let nearest = gaps.min_by(|a, b| a.1.total_cmp(&b.1)).filter(|(_, gap)| *gap < JOINT_REACH);
        Some(nearest.map_or(Target::Solid(solid), |(id, _)| Target::Connection(id)))
    }
}
