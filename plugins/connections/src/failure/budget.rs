//! Limits on what a collapse may cost. They count work and never time, so a replay still matches,
//! and they touch only structures from which something has already broken.

use std::collections::BTreeSet;

use bevy::prelude::*;
use loadpath_bodies::{Body, Contacts, Mobility, Solids};
use loadpath_core::{
    Find, Id, Tick, WorldEdit,
    input::{Invalid, within},
};
use petgraph::unionfind::UnionFind;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{fracture::Fractures, impacts::IMPACT_M_S2};
use crate::{
    Breaks, Debris, Structure, StructureQuery,
    analysis::{
        assembly::Assembly,
        networks::{Network, Networks, Turn, has_just_weathered},
    },
    building::removal::{take_out, taken_with},
    graph::is_loose,
};

/// A break has the frame regrouped and factored again, which is charged as this many solves. It is a
/// rough estimate.
const SOLVES_PER_BREAK: u64 = 6;
/// Work may run this many ticks, a third of a second, ahead of the budget, so that a short burst is
/// never put off. It is a game rule.
const GRACE_TICKS: u64 = 40;
/// While fragments are [scarce](Spending::is_short_of_fragments), no piece with this many nodes or fewer
/// breaks off a loose one. It is a game rule.
const SMALL_NODES: usize = 16;

/// A world's settings for how much of a collapse is simulated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Budget {
    /// The most chips at one time.
    pub debris: usize,
    /// The most loose pieces of broken structures at one time.
    pub fragments: usize,
    /// The parts and joints of damaged structures that are solved in a tick, on average.
    pub solves: usize,
}

/// The budget in force, and how it has been used.
#[derive(Resource, Serialize, Deserialize)]
pub(crate) struct Spending {
    most_fragments: usize,
    most_solves: u64,
    /// As last counted.
    fragments: usize,
    /// Solves done ahead of the budget.
    owed: u64,
    deferred_checks: u64,
    waived_checks: u64,
    crumbled: u64,
    crumbled_kg: f64,
}

impl Default for Budget {
    fn default() -> Self {
        Self { debris: 600, fragments: 400, solves: 3000 }
    }
}

impl Default for Spending {
    fn default() -> Self {
        let Budget { fragments, solves, .. } = default();
        Self {
            most_fragments: fragments,
            most_solves: solves as u64,
            fragments: 0,
            owed: 0,
            deferred_checks: 0,
            waived_checks: 0,
            crumbled: 0,
            crumbled_kg: 0.0,
        }
    }
}

impl Spending {
    /// Whether fragments may crack again. They stop at a quarter of the budget, since rubble is costly to move.
    pub(super) fn has_room_for_cracks(&self) -> bool {
        4 * self.fragments < self.most_fragments
    }

    /// From three quarters of the budget on, what is left of it is kept for breaking up the large pieces.
    fn is_short_of_fragments(&self) -> bool {
        4 * self.fragments >= 3 * self.most_fragments
    }
}

impl Budget {
    /// The budget in force.
    pub fn of(world: &World) -> Self {
        let spending = world.resource::<Spending>();
        Self {
            debris: world.resource::<Debris>().budget,
            fragments: spending.most_fragments,
            solves: spending.most_solves as usize,
        }
    }
}

impl WorldEdit for Budget {
    type Inverse = Self;

    fn check(&self, _: &World) -> Result<(), Invalid> {
        within("debris_budget", self.debris as f64, 0.0..=100_000.0)?;
        within("fragment_budget", self.fragments as f64, 1.0..=50_000.0)?;
        within("solve_budget", self.solves as f64, 100.0..=1e7)
    }

    fn apply(&self, world: &mut World) -> Result<Option<Self>, Invalid> {
        let before = self.check(world).map(|()| Self::of(world))?;
        world.resource_mut::<Debris>().budget = self.debris;
        let mut spending = world.resource_mut::<Spending>();
        (spending.most_fragments, spending.most_solves) = (self.fragments, self.solves as u64);
        Ok(Some(before))
    }
}

fn is_free(structure: &StructureQuery, node: Id) -> bool {
    let body = structure.carrier(node).and_then(|part| structure.body(structure.solid(part)?.body));
    body.is_some_and(|body| body.mobility == Mobility::Free)
}

/// The networks that a loose body is striking. A blow lasts one tick, so they cannot wait.
fn struck_networks(networks: &Networks, structure: &StructureQuery, contacts: &Contacts) -> BTreeSet<Id> {
    let is_striking = |body: &Body| body.acceleration.length() > IMPACT_M_S2 && is_loose(structure, body);
    let strikers = structure.solids.bodies.in_order_where(is_striking);
    if strikers.is_empty() {
        return BTreeSet::new();
    }
    let strikes = |by: Id| strikers.binary_search_by_key(&by, |striker| striker.0).is_ok();
    let blows = contacts.iter().filter(|contact| contact.by.is_some_and(strikes));
    blows.filter_map(|contact| Some(networks.owners.get(&contact.solid)?.0)).collect()
}

/// Puts off, rations or waives the checks of damaged networks, while there is no budget for them.
pub(crate) fn assign_turns(
    mut spending: ResMut<Spending>,
    mut networks: ResMut<Networks>,
    structure: StructureQuery,
    contacts: Res<Contacts>,
) {
    spending.owed = spending.owed.saturating_sub(spending.most_solves);
    let behind = spending.owed > GRACE_TICKS * spending.most_solves;
    let short = spending.is_short_of_fragments();
    if !behind && !short {
        return;
    }
    let struck = struck_networks(&networks, &structure, &contacts);
    let can_wait = networks
        .found
        .iter_mut()
        .filter(|(first, network)| network.damaged && network.frame.is_none() && !struck.contains(*first));
    for (&first, network) in can_wait {
        let is_rationed = short && is_free(&structure, first);
        // Nearly any break of it would free a small piece.
        if is_rationed && network.nodes.len() <= 3 * SMALL_NODES {
            spending.waived_checks += 1;
            network.check.turn = Turn::Waived;
        } else if behind {
            spending.deferred_checks += 1;
            network.check.turn = Turn::Deferred;
        } else if is_rationed {
            network.check.turn = Turn::Rationed;
        }
    }
}

/// Takes back each break that would only free a small piece of a rationed network. The piece would soon have to crumble,
/// and its mass would be lost.
pub(crate) fn hold_small_pieces(mut spending: ResMut<Spending>, mut networks: ResMut<Networks>) {
    for Network { assembly, check, .. } in networks.found.values_mut() {
        let may_hold = check.turn == Turn::Rationed && !check.failures.is_empty();
        let Some(assembly) = assembly.as_ref().filter(|_| may_hold) else { continue };
        let held = holding_sections(assembly, &check.failures.iter().map(|failure| failure.0).collect());
        check.failures.retain(|failure| !held.contains(&failure.0));
        spending.waived_checks += held.len() as u64;
        if check.failures.is_empty() {
            check.breaking_utilization = 0.0;
        }
    }
}

/// Those of the failed sections that have to hold, if no piece is to be small.
fn holding_sections(assembly: &Assembly, failed: &BTreeSet<Id>) -> BTreeSet<Id> {
    let (mut pieces, mut sizes) = (UnionFind::new(assembly.members.len()), vec![1; assembly.members.len()]);
    let (failing, sound): (Vec<_>, Vec<_>) = assembly.sections.iter().partition(|section| failed.contains(&section.id));
    let mut held = BTreeSet::new();
    for section in sound.into_iter().chain(failing) {
        let ([first, second], has_failed) =
            (section.members.map(|member| pieces.find_mut(member)), failed.contains(&section.id));
        if (!has_failed || sizes[first].min(sizes[second]) <= SMALL_NODES) && pieces.union(first, second) {
            sizes[pieces.find_mut(first)] = sizes[first] + sizes[second];
            held.extend(has_failed.then_some(section.id));
        }
    }
    held
}

/// Charges for this tick's checks. The charge follows from saved state alone, and not from whether a
/// cached solution served.
pub(crate) fn charge(mut spending: ResMut<Spending>, mut networks: ResMut<Networks>) {
    for network in networks.due() {
        let (solved, broke) = (network.check.loads_vary && network.damaged, !network.check.failures.is_empty());
        spending.owed += (u64::from(solved) + SOLVES_PER_BREAK * u64::from(broke)) * network.nodes.len() as u64;
    }
}

/// A run condition: true after a break, and now and then besides, since fragments are also removed or lost.
pub(crate) fn fragments_may_have_changed(fractures: Res<Fractures>, breaks: Res<Breaks>, tick: Res<Tick>) -> bool {
    fractures.any_failed || (has_just_weathered(&tick) && breaks.count > 0)
}

/// Counts the fragments, and turns the lightest of any beyond the budget into chips.
pub(crate) fn crumble(
    mut spending: ResMut<Spending>,
    mut debris: ResMut<Debris>,
    mut commands: Commands,
    structure: StructureQuery,
) {
    let broken = structure.parts.unordered().filter(|(_, part)| part.broken);
    let bodies: BTreeSet<Id> = broken.filter_map(|(id, _)| Some(structure.solid(id)?.body)).collect();
    let bodies = bodies.into_iter().filter_map(|id| structure.body(id));
    let mut fragments: Vec<&Body> = bodies.filter(|body| body.mobility == Mobility::Free).collect();
    fragments.sort_by(|a, b| b.mass_kg.total_cmp(&a.mass_kg));
    let kept = fragments.len().min(spending.most_fragments);
    spending.fragments = kept;

    let mut crumbled = Vec::new();
    for body in &fragments[kept..] {
        if spending.crumbled == 0 {
            warn!("There are over {kept} fragments, so the lightest now crumble. Raise fragment_budget to keep them.");
        }
        spending.crumbled += 1;
        spending.crumbled_kg += f64::from(body.mass_kg);
        if let Some((solid, pose)) = body.solids.first().and_then(|&solid| structure.placed(solid)) {
            debris.crumble(spending.crumbled, solid, pose.at, body.velocity);
        }
        crumbled.extend_from_slice(&body.solids);
    }
    if !crumbled.is_empty() {
        commands.queue(move |world: &mut World| {
            let doomed = taken_with(world, &crumbled);
            take_out(world, doomed);
        });
    }
}

pub(crate) fn fragments(world: &World) -> Value {
    let spending = world.resource::<Spending>();
    json!({
        "fragments": spending.fragments,
        "fragment_budget": spending.most_fragments,
        "crumbled": spending.crumbled,
        "crumbled_kg": spending.crumbled_kg,
    })
}

pub(crate) fn solves(world: &World) -> Value {
    let spending = world.resource::<Spending>();
    json!({
        "solve_budget": spending.most_solves,
        "deferred_checks": spending.deferred_checks,
        "waived_checks": spending.waived_checks,
    })
}

pub(crate) fn warnings(world: &World) -> Value {
    let Spending { deferred_checks, waived_checks, crumbled, crumbled_kg, .. } = *world.resource::<Spending>();
    let late = (deferred_checks > 0).then(|| {
        format!("the solve budget put off {deferred_checks} check(s) of damaged structures, so they broke late or less")
    });
    let coarse = (waived_checks > 0).then(|| {
        "the fragment budget kept small pieces whole, so the rubble is coarser and stronger than it should be"
            .to_owned()
    });
    let lost = (crumbled > 0)
        .then(|| format!("the fragment budget crumbled {crumbled} piece(s), and their {crumbled_kg:.0} kg are lost"));
    late.into_iter().chain(coarse).chain(lost).collect()
}
