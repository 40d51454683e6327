//! Adding, moving and removing solids.

use bevy::prelude::*;
use loadpath_core::{ById, Id};

use crate::{Bent, Body, Physics, Pivot, Pose, Servo, Solid, Spring, clamps::Clamps, physics};

/// The most of a box's length that one end may lose to trimming, so that its middle still collides. It is a
/// game rule, not measured.
pub(crate) const MOST_TRIMMED_SHARE: f32 = 0.4;

/// Rearranging solids. After adding, moving or removing any, call [`sync_body`](Self::sync_body) on
/// each body concerned.
pub trait EditSolids {
    fn add_solid(&mut self, solid: Solid) -> Id;
    /// Hands a solid to another body without moving it.
    fn move_solid(&mut self, solid: Id, to: Id);
    /// Stops a length at one end of a box from colliding.
    fn trim_solid(&mut self, solid: Id, end: usize, length_m: f32);
    /// Springs tied to it go with it.
    fn remove_solid(&mut self, solid: Id);
    /// Brings Rapier and the body's mass up to date, keeping each point's velocity. A body with
    /// no solids is removed, with its pivots.
    fn sync_body(&mut self, body: Id);
}

impl EditSolids for World {
    fn add_solid(&mut self, solid: Solid) -> Id {
        let id = self.spawn_with_id(solid);
        set_member(self, solid.body, id, true);
        id
    }

    fn move_solid(&mut self, id: Id, to: Id) {
        let Some(&solid) = self.by_id::<Solid>(id).filter(|solid| solid.body != to) else { return };
        let [Some(old), Some(new)] = [solid.body, to].map(|body| self.by_id::<Body>(body).map(|body| body.pose)) else {
            return;
        };
        if let Some(mut stored) = self.by_id_mut::<Solid>(id) {
            // A fragment keeps its parent's frame, so breaking adds no rounding to the geometry.
            let moved = |pose: Pose| if old == new { pose } else { (old * pose).relative_to(new) };
            let bent = solid.bent.map(|bent| Bent { pose: moved(bent.pose), ..bent });
            *stored = Solid { body: to, pose: moved(solid.pose), bent, ..solid };
        }
        set_member(self, solid.body, id, false);
        set_member(self, to, id, true);
    }

    fn trim_solid(&mut self, id: Id, end: usize, length_m: f32) {
        let Some(mut solid) = self.by_id_mut::<Solid>(id) else { return };
        let (body, most_m) = (solid.body, MOST_TRIMMED_SHARE * solid.shape.size().x);
        solid.trimmed_m[end] = length_m.min(most_m);
        self.resource_mut::<Clamps>().collider_trim += u64::from(length_m > most_m);
        self.resource_mut::<Physics>().drop_collider(body, id);
    }

    fn remove_solid(&mut self, id: Id) {
        let Some(body) = self.by_id::<Solid>(id).map(|solid| solid.body) else { return };
        set_member(self, body, id, false);
        self.despawn_id(id);
        self.despawn_where::<Spring>(|spring| spring.ends.iter().any(|end| end.0 == Some(id)));
    }

    fn sync_body(&mut self, id: Id) {
        physics::sync_body(self, id);
        if self.by_id::<Body>(id).is_some_and(|body| body.solids.is_empty()) {
            self.despawn_id(id);
            self.despawn_where::<Pivot>(|pivot| pivot.body == id || pivot.other == Some(id));
            self.despawn_where::<Servo>(|servo| servo.body == id || servo.mount == id);
        }
    }
}

fn set_member(world: &mut World, body: Id, solid: Id, member: bool) {
    let Some(mut body) = world.by_id_mut::<Body>(body) else { return };
    match body.solids.binary_search(&solid) {
        Err(place) if member => body.solids.insert(place, solid),
        Ok(place) if !member => drop(body.solids.remove(place)),
        _ => {}
    }
}
