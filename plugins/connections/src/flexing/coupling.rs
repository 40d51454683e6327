//! Finding what has to be solved together: frames, the springs between them, and the bodies that load them.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use bevy::platform::collections::HashMap;
use loadpath_bodies::{Contact, Pivot, Solids};
use loadpath_core::{Find, Id};
use petgraph::unionfind::UnionFind;

use super::{scene::Scene, touching::Abutment};

/// A load is followed through this many bodies that lie on one another.
const DEEPEST: u32 = 3;
/// No more bodies than this are followed, beside those that touch a frame or are tied to one.
const MOST_BEHIND: usize = 64;

/// What one solve takes. Each list is in order of id.
#[derive(Default)]
pub(super) struct Group {
    /// The bodies of the structures.
    pub frames: Vec<Id>,
    pub bodies: Vec<Id>,
    pub springs: Vec<Id>,
    pub abutments: Vec<Abutment>,
}

/// What joins each body to others. The maps are for look-ups only.
pub(super) struct Couplings<'a> {
    contacts: HashMap<Id, Vec<&'a Contact>>,
    pivots: HashMap<Id, Vec<&'a Pivot>>,
}

/// For each body, its springs and the bodies at their far ends.
pub(super) type Tied = BTreeMap<Id, Vec<(Id, Option<Id>)>>;

pub(super) fn tied(scene: &Scene, springs: impl IntoIterator<Item = Id>) -> Tied {
    let mut tied = Tied::new();
    for (id, spring) in springs.into_iter().filter_map(|id| Some((id, scene.structure.springs.find(id)?))) {
        let bodies = spring.ends.map(|end| Some(scene.structure.solid(end.0?)?.body));
        for (own, other) in [(0, 1), (1, 0)] {
            bodies[own].into_iter().for_each(|body| tied.entry(body).or_default().push((id, bodies[other])));
        }
    }
    tied
}

impl<'a> Couplings<'a> {
    pub fn of(scene: &'a Scene) -> Self {
        let (mut contacts, mut pivots) = (HashMap::<Id, Vec<_>>::new(), HashMap::<Id, Vec<_>>::new());
        for run in [&scene.contacts[..], &scene.near_misses[..]]
            .into_iter()
            .flat_map(|all| all.chunk_by(|a, b| a.body == b.body))
        {
            contacts.entry(run[0].body).or_default().extend(run);
        }
        for (_, pivot) in scene.pivots.in_order() {
            pivot.other.into_iter().chain([pivot.body]).for_each(|body| pivots.entry(body).or_default().push(pivot));
        }
        Self { contacts, pivots }
    }

    /// Those that press on a body, and for a frame those that nearly do.
    pub fn contacts_on(&self, body: Id) -> &[&'a Contact] {
        self.contacts.get(&body).map_or(&[], Vec::as_slice)
    }

    pub fn pivots_of(&self, body: Id) -> &[&'a Pivot] {
        self.pivots.get(&body).map_or(&[], Vec::as_slice)
    }

    pub fn is_sprung_wheel(&self, body: Id) -> bool {
        self.pivots_of(body).iter().any(|pivot| pivot.body == body && pivot.sprung_kg.is_some())
    }

    /// Spreads from some bodies. `abutting` gives a structure's contacts with what is fixed, each with the structure that
    /// it has to be solved with, if any.
    pub fn groups(
        &self,
        scene: &Scene,
        (seeds, tied): (impl IntoIterator<Item = Id>, &Tied),
        is_frame: impl Fn(Id) -> bool,
        abutting: impl Fn(Id) -> Vec<(Abutment, Option<Id>)>,
    ) -> Vec<Group> {
        let mut waiting: VecDeque<(Id, u32)> = seeds.into_iter().map(|seed| (seed, 0)).collect();
        let (mut reached, mut edges, mut abutments, mut behind) = (BTreeSet::new(), Vec::new(), Vec::new(), 0);
        while let Some((id, depth)) = waiting.pop_front() {
            let is_own = is_frame(id);
            if reached.contains(&id) || !is_own && (depth > DEEPEST || depth > 1 && behind >= MOST_BEHIND) {
                continue;
            }
            reached.insert(id);
            behind += usize::from(!is_own && depth > 1);
            let depth = if is_own { 0 } else { depth };
            let touching =
                self.contacts_on(id).iter().filter_map(|contact| contact.by).filter(|&by| !(is_own && is_frame(by)));
            let pivoted = self.pivots_of(id).iter().flat_map(|pivot| pivot.other.into_iter().chain([pivot.body]));
            let sprung = tied.get(&id).into_iter().flatten().filter_map(|&(_, other)| other);
            let mut near: Vec<_> = pivoted.chain(sprung).map(|other| (other, depth.min(1))).collect();
            near.extend(touching.map(|other| (other, depth + 1)));
            for (abutment, other) in if is_own { abutting(id) } else { Vec::new() } {
                near.extend(other.map(|other| (other, 0)));
                // Two frames each find the points between them, and one's are enough.
                abutments.extend(other.is_none_or(|other| other > id).then_some((id, abutment)));
            }
            near.dedup();
            for (other, depth) in
                near.into_iter().filter(|&(other, _)| is_frame(other) || scene.free_body(other).is_some())
            {
                edges.push([id, other]);
                waiting.push_back((other, depth));
            }
        }

        let reached: Vec<Id> = reached.into_iter().collect();
        let (mut sets, place) = (UnionFind::new(reached.len()), |id: Id| reached.binary_search(&id).ok());
        for (first, second) in edges.into_iter().filter_map(|[first, second]| place(first).zip(place(second))) {
            sets.union(first, second);
        }
        let mut groups: BTreeMap<usize, Group> = BTreeMap::new();
        for (place, &id) in reached.iter().enumerate() {
            let group = groups.entry(sets.find(place)).or_default();
            if is_frame(id) { &mut group.frames } else { &mut group.bodies }.push(id);
            group.springs.extend(tied.get(&id).into_iter().flatten().map(|&(spring, _)| spring));
        }
        for (frame, abutment) in abutments {
            place(frame)
                .into_iter()
                .for_each(|place| groups.entry(sets.find(place)).or_default().abutments.push(abutment));
        }
        for group in groups.values_mut() {
            group.springs.sort_unstable();
            group.springs.dedup();
        }
        groups.into_values().collect()
    }
}
