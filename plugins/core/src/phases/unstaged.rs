//! Gives a system that names only its phase a place in the order.
//!
//! Bevy's sets cannot say "after the other members of my own set", so this adds those edges when the
//! schedule is built.

use bevy::{
    ecs::schedule::{
        FlattenedDependencies, InternedSystemSet, NodeId, ScheduleBuildError, ScheduleBuildPass, ScheduleGraph,
        SystemKey, SystemSetKey, graph::DiGraph,
    },
    platform::{
        collections::{HashMap, HashSet},
        hash::FixedHasher,
    },
    prelude::*,
};
use indexmap::IndexSet;

use super::Phase;

/// Runs each system that is in a phase, but in none of its stages, after the staged systems that it is
/// not already ordered against.
#[derive(Debug, Default)]
pub(super) struct UnstagedLast {
    members: HashMap<SystemSetKey, Vec<SystemKey>>,
}

/// Every system that is ordered after one.
fn followers(order: &DiGraph<SystemKey>, first: SystemKey) -> HashSet<SystemKey> {
    let (mut found, mut waiting) = (HashSet::new(), vec![first]);
    while let Some(system) = waiting.pop() {
        waiting.extend(order.neighbors(system).filter(|&next| found.insert(next)));
    }
    found
}

impl ScheduleBuildPass for UnstagedLast {
    type EdgeOptions = ();

    fn add_dependency(&mut self, _: NodeId, _: NodeId, _: Option<&()>) {}

    fn collapse_set(
        &mut self,
        set: SystemSetKey,
        systems: &IndexSet<SystemKey, FixedHasher>,
        _: &DiGraph<NodeId>,
    ) -> impl Iterator<Item = (NodeId, NodeId)> {
        self.members.insert(set, systems.iter().copied().collect());
        std::iter::empty()
    }

    fn build(
        &mut self,
        _: &mut World,
        graph: &mut ScheduleGraph,
        mut order: FlattenedDependencies<'_>,
    ) -> Result<(), ScheduleBuildError> {
        let members = std::mem::take(&mut self.members);
        let systems_in = |set: InternedSystemSet| {
            graph.system_sets.get_key(set).and_then(|key| members.get(&key)).into_iter().flatten()
        };
        for phase in Phase::ALL {
            let staged: Vec<SystemKey> = phase.stages().into_iter().flat_map(systems_in).copied().collect();
            for &unstaged in systems_in(phase.intern()).filter(|system| !staged.contains(system)) {
                let later = followers(&order, unstaged);
                for &system in staged.iter().filter(|system| !later.contains(*system)) {
                    order.add_edge(system, unstaged);
                }
            }
        }
        Ok(())
    }
}
