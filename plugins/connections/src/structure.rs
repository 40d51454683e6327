//! Walking the graph of parts, joints and connections.

use bevy::{ecs::system::SystemParam, platform::collections::HashSet, prelude::*};
use loadpath_bodies::{AsBuilt, Body, Solid, SolidQuery, Solids, Spring};
use loadpath_core::{ById, Find, Id, Lookup};

use crate::{Connection, Flex, Joint, Part};

/// Read access to structures and the solids that they are made of. A node is a part or a joint.
/// A report has this from the `World`, and a system from [`StructureQuery`].
pub trait Structure: Solids + Sized {
    fn part(&self, id: Id) -> Option<&Part>;

    fn joint(&self, id: Id) -> Option<&Joint>;

    fn connection(&self, id: Id) -> Option<&Connection>;

    fn spring(&self, id: Id) -> Option<&Spring>;

    fn flex(&self, id: Id) -> Option<&Flex>;

    /// Where a point of a solid is in the world. On a beam it follows the bent curve, and not the straight piece.
    fn follow(&self, id: Id, local: Vec3) -> Option<Vec3> {
        let (solid, pose) = self.placed(id)?;
        let body = self.body(solid.body)?.pose;
        Some(self.flex(id).map_or(pose.point(local), |flex| body.point(flex.follow(solid, body, local))))
    }

    /// The connections at a node, in the order they were made.
    fn links_of(&self, node: Id) -> impl Iterator<Item = (Id, &Connection)> {
        let links = self.part(node).map(|part| &part.links).or_else(|| Some(&self.joint(node)?.links));
        links.into_iter().flatten().filter_map(|&link| Some((link, self.connection(link)?)))
    }

    /// The part that a node moves with: itself, or one that the joint is welded to.
    fn carrier(&self, node: Id) -> Option<Id> {
        let welded = || self.links_of(node).find(|(_, link)| link.hinge.is_none()).map(|(_, link)| link.part);
        self.part(node).map(|_| node).or_else(welded)
    }

    /// Where a joint is now.
    fn joint_at(&self, joint: Id) -> Option<Vec3> {
        let linked = self.links_of(joint).find_map(|(_, link)| link.pose(self));
        Some(linked.map_or(self.joint(joint)?.made_at, |pose| pose.at))
    }

    /// Every node joined to `start`, in order of id.
    fn reach_from(&self, start: Id, across_hinges: bool) -> Vec<Id> {
        let (mut reached, mut frontier) = (HashSet::from([start]), vec![start]);
        while let Some(node) = frontier.pop() {
            let ways = self.links_of(node).filter(|(_, link)| across_hinges || link.hinge.is_none());
            frontier.extend(ways.map(|(_, link)| link.far_end(node)).filter(|&next| reached.insert(next)));
        }
        let mut nodes: Vec<Id> = reached.into_iter().collect();
        nodes.sort_unstable();
        nodes
    }
}

/// A system's read access to every structure. It is [`Solids`] too.
#[derive(SystemParam)]
pub struct StructureQuery<'w, 's> {
    pub solids: SolidQuery<'w, 's>,
    pub parts: Lookup<'w, 's, Part>,
    pub joints: Lookup<'w, 's, Joint>,
    pub connections: Lookup<'w, 's, Connection>,
    pub springs: Lookup<'w, 's, Spring>,
    pub flexes: Lookup<'w, 's, Flex>,
}

impl Solids for StructureQuery<'_, '_> {
    #[inline]
    fn solid(&self, id: Id) -> Option<&Solid> {
        self.solids.solid(id)
    }

    #[inline]
    fn body(&self, id: Id) -> Option<&Body> {
        self.solids.body(id)
    }

    fn for_each_solid<'a>(&'a self, visit: impl FnMut(Id, &'a Solid)) {
        self.solids.for_each_solid(visit);
    }
}

impl Structure for StructureQuery<'_, '_> {
    #[inline]
    fn part(&self, id: Id) -> Option<&Part> {
        self.parts.find(id)
    }

    #[inline]
    fn joint(&self, id: Id) -> Option<&Joint> {
        self.joints.find(id)
    }

    #[inline]
    fn connection(&self, id: Id) -> Option<&Connection> {
        self.connections.find(id)
    }

    fn spring(&self, id: Id) -> Option<&Spring> {
        self.springs.find(id)
    }

    fn flex(&self, id: Id) -> Option<&Flex> {
        self.flexes.find(id)
    }
}

impl Structure for World {
    fn part(&self, id: Id) -> Option<&Part> {
        self.by_id(id)
    }

    fn joint(&self, id: Id) -> Option<&Joint> {
        self.by_id(id)
    }

    fn connection(&self, id: Id) -> Option<&Connection> {
        self.by_id(id)
    }

    fn spring(&self, id: Id) -> Option<&Spring> {
        self.by_id(id)
    }

    fn flex(&self, id: Id) -> Option<&Flex> {
        self.by_id(id)
    }
}

impl<S: Structure> Structure for AsBuilt<'_, S> {
    fn part(&self, id: Id) -> Option<&Part> {
        self.0.part(id)
    }

    fn joint(&self, id: Id) -> Option<&Joint> {
        self.0.joint(id)
    }

    fn connection(&self, id: Id) -> Option<&Connection> {
        self.0.connection(id)
    }

    fn spring(&self, id: Id) -> Option<&Spring> {
        self.0.spring(id)
    }

    fn flex(&self, _: Id) -> Option<&Flex> {
        None
    }
}
