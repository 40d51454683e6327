//! The Erase tool.

use bevy::prelude::*;
use loadpath_bodies::{SolidQuery, Spring};
use loadpath_core::Lookup;
use loadpath_fluids::{Fluids, Waterworks};
use loadpath_sim::Edit;
use loadpath_terrain::{Groundwater, Terrain};
use loadpath_village::{Village, Watched};

use super::{
    SELECTING,
    kit::{Gesture, Outline, Preview, RegisterTool, Tool},
};

const SOURCE_RING_M: f32 = 2.0;

const ERASE: Tool = Tool::new(
    "Erase",
    "Click a part, a body, a spring, a source, a waterwork, a drain or a place in the village to remove it.",
)
.in_group(SELECTING, 1)
.previewing(Preview::Solid)
.colored(Color::srgb(1.0, 0.45, 0.2));

pub fn plugin(app: &mut App) {
    app.add_tool(ERASE).edit(plan).preview(plan.pipe(ring_source));
}

fn plan(
    gesture: Res<Gesture>,
    springs: Lookup<Spring>,
    solids: SolidQuery,
    fluids: Res<Fluids>,
    groundwater: Res<Groundwater>,
    (works, terrain, village): (Res<Waterworks>, Res<Terrain>, Res<Village>),
) -> Option<Edit> {
    let aim = gesture.aim?;
    let source = || fluids.source_near(aim.point.xz()).map(|source| Edit::RemoveSource(source.at));
    let work = works.aimed_at(&terrain, aim.ray, aim.ray.origin.distance(aim.point)).map(Edit::RemoveWaterwork);
    let drain = || groundwater.drain_near(aim.point.xz()).map(|_| Edit::RemoveLandDrain(aim.point.xz()));
    let solid = || aim.spring(&springs, &solids).or(aim.solid).map(|id| Edit::Remove(vec![id]));
    let removal = |place: &Watched| Edit::RemovePlace(place.spec.name.clone());
    let building =
        || village.places().iter().find(|place| aim.solid.is_some_and(|id| place.was_built_with(id))).map(removal);
    let plot = || village.places().iter().rfind(|place| place.spec.is_at(aim.point.xz())).map(removal);
    work.or_else(building).or_else(solid).or_else(source).or_else(drain).or_else(plot)
}

fn ring_source(In(edit): In<Option<Edit>>, gesture: Res<Gesture>, mut outline: Outline) {
    if let (Some(Edit::RemoveSource(at) | Edit::RemoveLandDrain(at) | Edit::RemoveWaterwork(at)), Some(aim)) =
        (edit, gesture.aim)
    {
        outline.draped_ring(at.extend(aim.point.y).xzy(), SOURCE_RING_M);
    }
}
