//! The sets of connected parts, each with its frame, kept until the set changes.
//!
//! Nothing here is saved. It is all a pure function of the graph and the bodies' poses, so what is
//! built after a load gives the same bits as what it replaces.

use std::collections::BTreeMap;

use bevy::{platform::collections::HashMap, prelude::*};
use loadpath_bodies::{Pose, Solids};
use loadpath_core::{ById, Id, Tick, clock::TICKS_PER_WEATHER_STEP};
use loadpath_mechanics::{frame::Solution, section::Mode};

use super::{assembly::Assembly, loading::Push};
use crate::{Part, Structure, StructureQuery, building::growth::Growing};

#[derive(Resource, Default)]
pub(crate) struct Networks {
    /// By their first node.
    pub found: BTreeMap<Id, Network>,
    /// Each node's network, and its place there. For look-ups only.
    pub owners: HashMap<Id, (Id, usize)>,
    /// Nodes whose network has to be found again.
    unplaced: Vec<Id>,
    /// How many networks have been found.
    count: u64,
}

/// Two or more nodes, joined by welds and hinges.
pub(crate) struct Network {
    pub nodes: Vec<Id>,
    /// Something has broken from it.
    pub damaged: bool,
    /// Its body, if it is a frame.
    pub frame: Option<Id>,
    /// It differs from that of any other network, and changes with this one's bed.
    pub stamp: u64,
    /// Built when it is first checked.
    pub assembly: Option<Assembly>,
    pub check: Check,
}

/// One tick's check of a network. Each system of the step fills in its share for the next.
#[derive(Default)]
pub(crate) struct Check {
    pub turn: Turn,
    /// What acts on the network from outside.
    pub pushes: Vec<Push>,
    /// Whether its loads may differ from tick to tick.
    pub loads_vary: bool,
    pub outcome: Outcome,
    /// The connections that break now.
    pub failures: Vec<(Id, Mode)>,
    /// The greatest utilization among those that overload or fatigue has broken, or zero.
    pub breaking_utilization: f64,
}

/// Whether the budget lets a network be checked in this tick.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) enum Turn {
    #[default]
    Due,
    /// It is checked, but no small piece may break off it.
    Rationed,
    /// Until the solves are back within their budget.
    Deferred,
    /// A loose fragment, for as long as there is no room for its pieces.
    Waived,
}

impl Turn {
    pub fn is_checked(self) -> bool {
        matches!(self, Self::Due | Self::Rationed)
    }
}

/// What came of solving a network's frame.
#[derive(Default)]
pub(crate) enum Outcome {
    /// Its loads are those of its last solution.
    #[default]
    Unchanged,
    /// In the axes of this pose.
    Solved(Pose, Solution),
    Unsolved,
}

impl Networks {
    /// Notes that a node's links, support or body have changed.
    pub fn forget(&mut self, node: Id) {
        self.unplaced.push(node);
        let Some(network) = self.owners.get(&node).and_then(|(owner, _)| self.found.remove(owner)) else { return };
        network.nodes.iter().for_each(|node| _ = self.owners.remove(node));
        self.unplaced.extend(network.nodes);
    }

    pub fn containing(&self, node: Id) -> Option<&Network> {
        self.found.get(&self.owners.get(&node)?.0)
    }

    /// Those that are checked in this tick, in order.
    pub fn due(&mut self) -> impl Iterator<Item = &mut Network> {
        self.found.values_mut().filter(|network| network.check.turn.is_checked())
    }

    /// Those that are due and have forces to go by, whether new or still valid.
    pub fn solved(&mut self) -> impl Iterator<Item = (&mut Assembly, &mut Check)> {
        self.due()
            .filter(|network| !matches!(network.check.outcome, Outcome::Unsolved))
            .filter_map(|Network { assembly, check, .. }| Some((assembly.as_mut()?, check)))
    }
}

/// Whether moisture and burn, and so strengths, changed at the end of the last tick.
pub(crate) fn has_just_weathered(tick: &Tick) -> bool {
    tick.0.is_multiple_of(TICKS_PER_WEATHER_STEP)
}

pub(crate) fn forget_all(world: &mut World) -> Result<(), String> {
    let unplaced = world.all::<Part>().into_iter().map(|(id, _)| id).collect();
    world.insert_resource(Networks { unplaced, ..default() });
    Ok(())
}

/// Finds the network of each node that has none, and begins every network's check afresh.
pub(crate) fn refresh(
    mut networks: ResMut<Networks>,
    structure: StructureQuery,
    growing: Res<Growing>,
    tick: Res<Tick>,
) {
    let Networks { found, owners, unplaced, count } = &mut *networks;
    for start in unplaced.drain(..) {
        if owners.contains_key(&start) || growing.holds_back(&structure, start) {
            continue;
        }
        let nodes = structure.reach_from(start, true);
        if nodes.len() > 1 {
            owners.extend(nodes.iter().enumerate().map(|(place, &node)| (node, (nodes[0], place))));
            let damaged = nodes.iter().any(|&node| structure.part(node).is_some_and(|part| part.broken));
            let solid = nodes.iter().find_map(|&node| structure.solid(node));
            let frame = solid.filter(|solid| solid.bent.is_some()).map(|solid| solid.body);
            *count += 1;
            found.insert(
                nodes[0],
                Network { nodes, damaged, frame, stamp: *count << 32, assembly: None, check: default() },
            );
        }
    }
    let weathered = has_just_weathered(&tick);
    for network in found.values_mut() {
        network.check = default();
        network.assembly.iter_mut().for_each(|assembly| assembly.weathered |= weathered);
    }
}
