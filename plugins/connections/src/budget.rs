//! Limits on what a collapse may cost. They count work and never time, so a replay still matches,
//! and they touch only structures from which something has already broken.

use std::collections::BTreeSet;

use bevy::prelude::*;
use loadpath_bodies::{Body, Contacts, Mobility, Solid, Solids};
use loadpath_core::{
    ById, Id,
    edit::WorldEdit,
    input::{Invalid, within},
};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{
    Debris, Part, Structure,
    fracture::IMPACT_M_S2,
    graph::is_loose,
    networks::{Network, Networks},
    removal,
};

/// A break has the frame regrouped and factored again, which costs about this many solves.
const SOLVES_PER_BREAK: u64 = 6;
/// Work may run this many ticks ahead of the budget, so that a short burst is never put off.
const GRACE_TICKS: u64 = 40;
/// While the fragments are at their limit, one with no more nodes than this stays whole.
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

/// What becomes of a network's check in this tick.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Turn {
    Due,
    /// Until the solves are back within their budget.
    Deferred,
    /// A small fragment, for as long as there is no room for more.
    Waived,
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

impl Budget {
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

fn is_free(world: &World, node: Id) -> bool {
    let body = world.carrier(node).and_then(|part| world.by_id::<Body>(world.by_id::<Solid>(part)?.body));
    body.is_some_and(|body| body.mobility == Mobility::Free)
}

/// The networks that a loose body is striking. A blow lasts one tick, so they cannot wait.
fn struck(world: &World, networks: &Networks) -> BTreeSet<Id> {
    let strikers = world.all_where::<Body>(|body| body.acceleration.length() > IMPACT_M_S2 && is_loose(world, body));
    if strikers.is_empty() {
        return BTreeSet::new();
    }
    let strikes = |by: Id| strikers.binary_search_by_key(&by, |striker| striker.0).is_ok();
    let blows = world.resource::<Contacts>().iter().filter(|contact| contact.by.is_some_and(strikes));
    blows.filter_map(|contact| Some(networks.owners.get(&contact.solid)?.0)).collect()
}

impl Spending {
    /// Each network's turn, in order.
    pub fn turns(&mut self, world: &World, networks: &Networks) -> Vec<Turn> {
        self.owed = self.owed.saturating_sub(self.most_solves);
        let (behind, full) = (self.owed > GRACE_TICKS * self.most_solves, self.fragments >= self.most_fragments);
        let struck = if behind || full { struck(world, networks) } else { BTreeSet::new() };
        let turn = |(first, network): (&Id, &Network)| {
            if !network.damaged || struck.contains(first) {
                Turn::Due
            } else if full && network.nodes.len() <= SMALL_NODES && is_free(world, *first) {
                self.waived_checks += 1;
                Turn::Waived
            } else if behind {
                self.deferred_checks += 1;
                Turn::Deferred
            } else {
                Turn::Due
            }
        };
        networks.found.iter().map(turn).collect()
    }

    /// The charge follows from saved state alone, and not from whether a cached solution served.
    pub fn charge(&mut self, network: &Network, lively: bool, broke: bool) {
        let solves = u64::from(lively && network.damaged) + SOLVES_PER_BREAK * u64::from(broke);
        self.owed += solves * network.nodes.len() as u64;
    }
}

/// Counts the fragments, and turns the lightest of any beyond the budget into chips.
pub(crate) fn crumble(world: &mut World) {
    let broken = world.all_where::<Part>(|part| part.broken);
    let bodies: BTreeSet<Id> = broken.iter().filter_map(|(id, _)| Some(world.by_id::<Solid>(*id)?.body)).collect();
    let mut fragments: Vec<&Body> = bodies
        .into_iter()
        .filter_map(|id| world.by_id::<Body>(id))
        .filter(|body| body.mobility == Mobility::Free)
        .collect();
    let kept = fragments.len().min(world.resource::<Spending>().most_fragments);
    fragments.sort_by(|a, b| b.mass_kg.total_cmp(&a.mass_kg));
    let doomed: Vec<Body> = fragments[kept..].iter().copied().cloned().collect();

    world.resource_mut::<Spending>().fragments = kept;
    for body in &doomed {
        let mut spending = world.resource_mut::<Spending>();
        if spending.crumbled == 0 {
            warn!("There are over {kept} fragments, so the lightest now crumble. Raise fragment_budget to keep them.");
        }
        spending.crumbled += 1;
        spending.crumbled_kg += f64::from(body.mass_kg);
        let number = spending.crumbled;
        if let Some((&solid, pose)) = body.solids.first().and_then(|&solid| world.placed(solid)) {
            world.resource_mut::<Debris>().crumble(number, &solid, pose.at, body.velocity);
        }
    }
    if !doomed.is_empty() {
        removal::remove(world, &doomed.into_iter().flat_map(|body| body.solids).collect::<Vec<_>>());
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
    let lost = (crumbled + waived_checks > 0).then(|| {
        format!("the fragment budget kept small pieces whole, and crumbled {crumbled} of {crumbled_kg:.0} kg in all")
    });
    late.into_iter().chain(lost).collect()
}
