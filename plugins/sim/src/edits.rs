//! Every change to a world is an edit, applied between ticks and logged.

use bevy::prelude::*;
use loadpath_bodies::Solids;
use loadpath_connections::{Blueprint, Budget};
use loadpath_core::{
    Id, Tick, WorldEdit,
    input::{self, Invalid, within},
};
use loadpath_fluids::{Edges, Fill, Fluids, Pour, Source, Tsunami};
use loadpath_terrain::{Patch, Sculpt, Terrain};
use loadpath_tube_sort::BenchEdit;
use serde::{Deserialize, Serialize};

use crate::{Eruption, Hand, Origin, Quake, Spoil, instruments::InstrumentEdit, timeline::Checkpoints};

/// `RemoveAt` finds a solid within this distance.
pub(crate) const REMOVING_REACH_M: f32 = 0.25;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Edit {
    Sculpt(Sculpt),
    /// Puts cells back as they were.
    Patch(Patch),
    Pour(Pour),
    Fill(Fill),
    AddSource(Source),
    RemoveSource(Vec2),
    /// In mm/h.
    Rain(f64),
    Edges(Edges),
    Tsunami(Tsunami),
    Build(Blueprint),
    Remove(Vec<Id>),
    /// Removes the part or body at a point.
    RemoveAt(Vec3),
    Budget(Budget),
    Quake(Quake),
    Eruption(Eruption),
    Hand(Hand),
    Spoil(Spoil),
    Instrument(InstrumentEdit),
    /// Works the tube-sort bench.
    Bench(BenchEdit),
}

/// An edit and the time it is made, in seconds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Timed {
    pub time: f64,
    pub edit: Edit,
}

#[derive(Resource, Clone, Default, Serialize, Deserialize)]
pub(crate) struct EditLog {
    pub entries: Vec<(Tick, Edit)>,
    /// How many have been applied. The rest lie in the future, after a rewind.
    pub applied: usize,
}

/// Why each of the scenario's own timed edits could not be made.
#[derive(Resource, Default, Serialize, Deserialize)]
pub(crate) struct Refusals(pub Vec<String>);

impl Edit {
    /// Returns the edit that undoes it, if there is one. An error leaves the world as it was.
    pub(crate) fn apply(&self, world: &mut World) -> Result<Option<Self>, Invalid> {
        Ok(match self {
            Self::Sculpt(sculpt) => sculpt.apply(world)?.map(Self::Patch),
            Self::Patch(patch) => patch.apply(world)?.map(Self::Patch),
            Self::Pour(pour) => pour.apply(world).map(|_| None)?,
            Self::Fill(fill) => fill.apply(world).map(|_| None)?,
            Self::Tsunami(tsunami) => tsunami.apply(world).map(|_| None)?,
            Self::Quake(quake) => quake.apply(world).map(|()| None)?,
            Self::Eruption(eruption) => eruption.apply(world).map(|()| None)?,
            Self::Hand(hand) => hand.apply(world).map(|_| None)?,
            Self::Spoil(spoil) => spoil.apply(world).map(|()| None)?,
            Self::Instrument(edit) => edit.apply(world)?.map(Self::Instrument),
            Self::Bench(edit) => edit.apply(world).map(|_| None)?,
            Self::AddSource(source) => source.apply(world)?.map(|undo| Self::RemoveSource(undo.0)),
            Self::RemoveSource(at) => Some(Self::AddSource(world.resource_mut::<Fluids>().remove_source(*at)?)),
            Self::Rain(mm_per_h) => Some(Self::Rain(world.resource_mut::<Fluids>().set_rain(*mm_per_h)?)),
            Self::Budget(budget) => budget.apply(world)?.map(Self::Budget),
            Self::Edges(edges) => edges.apply(world)?.map(Self::Edges),
            Self::Build(blueprint) => Some(Self::Remove(blueprint.build(world)?)),
            Self::Remove(ids) => Some(Self::Build(loadpath_connections::remove(world, ids))),
            Self::RemoveAt(at) => {
                let solid = input::point("the point", *at).map(|()| world.solid_near(*at, REMOVING_REACH_M))?;
                Self::Remove(vec![solid.ok_or_else(|| Invalid::new(format!("there is no part or body at {at}")))?])
                    .apply(world)?
            }
        })
    }
}

impl Timed {
    /// Every check that can be made before its time comes.
    pub fn check(&self, world: &World) -> Result<(), Invalid> {
        within("time", self.time, 0.0..=1e9)?;
        self.edit.check(world)
    }
}

impl Edit {
    /// Every check that does not depend on what has happened in the world.
    pub(crate) fn check(&self, world: &World) -> Result<(), Invalid> {
        let on_map = |at: &Vec2| world.resource::<Terrain>().require_cell(*at).map(drop);
        match self {
            Self::Sculpt(sculpt) => sculpt.check(world),
            Self::Pour(pour) => pour.check(world),
            Self::AddSource(source) => source.check(world),
            Self::Rain(mm_per_h) => Fluids::check_rain(*mm_per_h),
            Self::Budget(budget) => budget.check(world),
            Self::Edges(edges) => edges.check(world),
            Self::Tsunami(tsunami) => tsunami.check(world),
            Self::Build(blueprint) => blueprint.check(world),
            Self::Quake(quake) => quake.check(),
            Self::Eruption(eruption) => eruption.check(world),
            Self::Hand(hand) => hand.check(world),
            Self::Bench(edit) => edit.check(world),
            Self::Fill(fill) => fill.check(world),
            Self::RemoveSource(at) | Self::Spoil(Spoil::Water(at) | Spoil::Lava(at)) => on_map(at),
            Self::RemoveAt(at) | Self::Spoil(Spoil::Body(at)) => input::point("the point", *at),
            Self::Spoil(Spoil::Particle) | Self::Instrument(_) | Self::Patch(_) | Self::Remove(_) => Ok(()),
        }
    }
}

/// Makes an edit now, paused or not, and logs it in place of any future left by a rewind. Returns
/// the edit that undoes it, if there is one.
pub(crate) fn submit(world: &mut World, edit: Edit) -> Result<Option<Edit>, Invalid> {
    crate::goals::permit(world, &edit)?;
    let inverse = edit.apply(world)?;
    discard_future(world);
    let tick = *world.resource::<Tick>();
    let mut log = world.resource_mut::<EditLog>();
    log.entries.push((tick, edit));
    log.applied += 1;
    Ok(inverse)
}

/// How many edits have been made to a world.
pub fn edit_count(world: &World) -> usize {
    world.resource::<EditLog>().applied
}

pub(crate) fn discard_future(world: &mut World) {
    let (tick, mut log) = (*world.resource::<Tick>(), world.resource_mut::<EditLog>());
    let applied = log.applied;
    log.entries.truncate(applied);
    world.resource_mut::<Checkpoints>().discard_after(tick, applied);
}

/// Replays logged edits whose tick has come, stopping once `limit` have been applied in all.
pub(crate) fn replay_due(world: &mut World, limit: usize) {
    let now = *world.resource::<Tick>();
    loop {
        let log = world.resource::<EditLog>();
        let Some((_, edit)) =
            log.entries.get(log.applied).filter(|(tick, _)| *tick <= now && log.applied < limit).cloned()
        else {
            return;
        };
        world.resource_mut::<EditLog>().applied += 1;
        if let Err(error) = edit.apply(world) {
            warn!("A logged edit no longer applies, so this run has left the original: {error}");
        }
    }
}

pub(crate) fn apply_due(world: &mut World) {
    replay_due(world, usize::MAX);
    let now = *world.resource::<Tick>();
    let due: Vec<Timed> =
        world.resource::<Origin>().scenario.edits.iter().filter(|timed| Tick::at(timed.time) == now).cloned().collect();
    for timed in due {
        if let Err(error) = timed.edit.apply(world) {
            let refusal = format!("at {} s: {error}", timed.time);
            warn!("The scenario's edit was refused {refusal}");
            world.resource_mut::<Refusals>().0.push(refusal);
        }
    }
}
