//! Finds the saves of a class that hold the same work.
//!
//! Two pupils who follow one lesson reach the same state, so the state says nothing. What a copy keeps is the
//! mark of each sitting, and each edit with its tick.

use std::hash::{DefaultHasher, Hash, Hasher};

use bevy::prelude::*;
use loadpath_diagnostics::save::Save;

use super::Verdict;
use crate::{EditLog, Origin, Signature};

/// Fewer edits than this can be alike by chance.
const TELLING_EDITS: usize = 5;
/// What at least this many pupils all begin with, and nobody lacks, was handed out by the teacher.
const SMALLEST_CLASS: usize = 3;

#[derive(Clone, Debug)]
pub struct Work {
    world: String,
    /// Of the state and of the origin, which holds a lesson's prediction.
    whole: u64,
    sittings: Vec<u64>,
    edits: Vec<u64>,
}

fn digest(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

fn common(a: &[u64], b: &[u64]) -> usize {
    a.iter().zip(b).take_while(|(a, b)| a == b).count()
}

impl Work {
    pub fn of(world: &World, save: &Save) -> Self {
        let (scenario, log) = (&world.resource::<Origin>().scenario, world.resource::<EditLog>());
        let sittings: Vec<u64> = world.resource::<Signature>().0.iter().map(|sitting| sitting.mark).collect();
        Self {
            world: scenario.name.clone(),
            whole: digest((save.state.hash(), format!("{scenario:?}"), &sittings)),
            sittings,
            edits: log.entries.iter().take(log.applied).map(|entry| digest(format!("{entry:?}"))).collect(),
        }
    }

    /// How many sittings and how many edits two saves begin alike with.
    fn shares(&self, other: &Self) -> [usize; 2] {
        [common(&self.sittings, &other.sittings), common(&self.edits, &other.edits)]
    }
}

pub fn point_out(verdicts: &mut [Verdict]) {
    let known: Vec<(String, Work)> =
        verdicts.iter().filter_map(|verdict| Some((verdict.path.clone(), verdict.work.clone()?))).collect();
    for verdict in verdicts {
        let Some(own) = &verdict.work else { continue };
        let peers: Vec<_> =
            known.iter().filter(|(path, work)| *path != verdict.path && work.world == own.world).collect();
        let by_all = |which: usize| peers.iter().map(|(_, work)| own.shares(work)[which]).min().unwrap_or(0);
        let handed_out = if peers.len() + 1 >= SMALLEST_CLASS { [0, 1].map(by_all) } else { [0, 0] };
        let is_copy = |work: &Work| {
            let [sittings, edits] = own.shares(work);
            work.whole == own.whole || sittings > handed_out[0] || edits >= handed_out[1] + TELLING_EDITS
        };
        verdict.copies = peers.iter().filter(|(_, work)| is_copy(work)).map(|(path, _)| path.clone()).collect();
    }
}
