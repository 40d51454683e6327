//! Freeing connections to turn or slide: hinges, the ends of beams, and isolators.

use std::cmp::Reverse;

use bevy::prelude::*;
use loadpath_bodies::AsBuilt;
use loadpath_core::{ById, Id};

use super::{
    faces::{MEETING_M, bounds},
    welding::Site,
};
use crate::{Connection, End, HingeSpec, IsolatorSpec, Joint, Release, Structure, Support};

/// A hinge or an isolator takes over a connection within this distance. It is a game rule.
pub(super) const HINGE_REACH_M: f32 = 0.3;

/// A joint that no support keeps from turning must stay welded to something.
fn can_turn(world: &World, link: &Connection) -> bool {
    let welded = world.links_of(link.other).filter(|(_, link)| link.hinge.is_none()).count();
    world.joint(link.other).is_none_or(|joint| {
        joint.support.is_some_and(|support| !support.turns_freely()) || welded > usize::from(link.hinge.is_none())
    })
}

impl Connection {
    /// Whether it is at this end of its part, which is a beam.
    pub(super) fn is_at_end(&self, length_m: f32, end: usize) -> bool {
        self.frame.at.distance(Vec3::X * (end as f32 - 0.5) * length_m) <= 2.0 * MEETING_M
    }

    /// The end of a beam that it is, if it is free about the beam's width and has no motor.
    pub(super) fn as_end(&self) -> Option<End> {
        let is_pin = self.hinge.is_some_and(|(axis, motor)| motor.is_none() && axis.z.abs() > 0.9999);
        is_pin.then_some(if self.release == Some(Release::Slide) { End::Sliding } else { End::Pinned })
    }
}

impl Site {
    /// The connection that is nearest to a point, among those that suit. Of several at one place it is the newest that
    /// is still welded.
    fn connection_near(&self, world: &World, at: Vec3, suits: impl Fn(&Connection) -> bool) -> Option<Id> {
        let parts = self.near(bounds(at, Vec3::splat(HINGE_REACH_M)));
        let links = parts.into_iter().flat_map(|index| world.links_of(self.ids[index])).filter(|(_, link)| suits(link));
        let distances = links
            .filter_map(|(id, link)| Some((link.pose(&AsBuilt(world))?.at.distance(at), link.hinge.is_some(), id)));
        let near = distances.filter(|&(distance_m, ..)| distance_m <= HINGE_REACH_M);
        near.min_by_key(|&(distance_m, is_hinge, id)| ((distance_m / MEETING_M) as u32, is_hinge, Reverse(id)))
            .map(|(.., id)| id)
    }

    /// Returns the connection that became the hinge, or the joint made for it.
    pub(super) fn hinge(&self, world: &mut World, hinge: &HingeSpec, touched: &mut Vec<Id>) -> Option<Id> {
        let (made, links) = match self.connection_near(world, hinge.at, |link| can_turn(world, link)) {
            Some(link) => (link, vec![link]),
            None => {
                let joint = self.edit_joint_at(world, hinge.at, |joint| joint.support = Some(Support::Fixed))?;
                (joint, world.by_id::<Joint>(joint)?.links.clone())
            }
        };
        for link in links {
            let pose = world.connection(link)?.pose(&AsBuilt(&*world))?;
            let mut connection = world.by_id_mut::<Connection>(link)?;
            connection.hinge = Some((pose.rotation.inverse() * hinge.axis.normalize(), hinge.motor));
            touched.extend([connection.part, connection.other]);
        }
        Some(made)
    }

    /// Frees one end of a new beam, if it meets anything there.
    pub(super) fn release_end(&self, world: &mut World, index: usize, end: usize, kind: End) -> Option<()> {
        let (part, length_m) = (self.ids[index], self.parts[index].shape.size().x);
        let mut own = world.links_of(part).filter(|(_, link)| kind != End::Welded && link.part == part);
        let (id, turns) =
            own.find(|(_, link)| link.is_at_end(length_m, end)).map(|(id, link)| (id, can_turn(world, link)))?;
        drop(own);
        let mut link = world.by_id_mut::<Connection>(id)?;
        // The last beam at a joint is pinned to the others already.
        link.hinge = turns.then_some((Vec3::Z, None));
        link.release = (kind == End::Sliding).then_some(Release::Slide);
        Some(())
    }

    /// Returns the connection that became the isolator. With none near, the part is set on the world by one.
    pub(super) fn isolate(&self, world: &mut World, isolator: &IsolatorSpec, touched: &mut Vec<Id>) -> Option<Id> {
        let IsolatorSpec { at, stiffness, damping } = *isolator;
        let is_level = |world: &World, link: &Connection| {
            link.pose(&AsBuilt(world)).is_some_and(|pose| (pose.rotation * Vec3::X).y.abs() > 0.7)
        };
        let near = self
            .connection_near(world, at, |link| is_level(world, link))
            .or_else(|| self.connection_near(world, at, |_| true));
        let id = near.or_else(|| {
            let joint = self.edit_joint_at(world, at, |joint| joint.support = Some(Support::Fixed))?;
            world.joint(joint)?.links.first().copied()
        })?;
        // A footing carries every beam that meets on it, so they all ride on the one isolator's share.
        let on_support = world.joint(world.connection(id)?.other).filter(|joint| joint.support.is_some());
        let links = on_support.map_or(vec![id], |joint| joint.links.clone());
        for &link in &links {
            let mut connection = world.by_id_mut::<Connection>(link)?;
            let [stiffness, damping] = [stiffness, damping].map(|whole| whole / links.len() as f64);
            connection.release = Some(Release::Isolator { stiffness, damping });
            touched.extend([connection.part, connection.other]);
        }
        Some(id)
    }
}
