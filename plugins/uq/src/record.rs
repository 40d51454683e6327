//! Studies in a world's record, and a world's record as a study's output.

use bevy::prelude::*;
use loadpath_core::Tick;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::Summary;

/// The record keeps this many studies, and drops the oldest.
const MOST_KEPT: usize = 32;

/// The summaries of the studies that were run in a world. They are no part of its state hash.
#[derive(Resource, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Studies(Vec<Value>);

/// What a list of [`Studies`] says of one.
#[derive(Deserialize)]
pub struct Headline<'a> {
    pub name: &'a str,
    pub samples: usize,
    pub failure_probability: Option<f64>,
}

impl Studies {
    /// [Adds](Self::add) a study to a world's record, as of now.
    pub fn file(world: &mut World, summary: &Summary) {
        let now = *world.resource::<Tick>();
        world.resource_mut::<Self>().add(summary, now);
    }

    /// Takes the place of an earlier study of the same name.
    pub fn add(&mut self, summary: &Summary, now: Tick) {
        let mut entry = json!(summary);
        entry["filed_at_tick"] = now.0.into();
        let kept = &mut self.0;
        kept.retain(|earlier| earlier["name"] != entry["name"]);
        kept.push(entry);
        kept.drain(..kept.len().saturating_sub(MOST_KEPT));
    }

    /// Oldest first.
    pub fn entries(&self) -> &[Value] {
        &self.0
    }

    /// Oldest first.
    pub fn headlines(&self) -> impl DoubleEndedIterator<Item = Headline<'_>> {
        self.0.iter().filter_map(|entry| Headline::deserialize(entry).ok())
    }
}

pub(crate) fn report(world: &World) -> Value {
    world.resource::<Studies>().0.clone().into()
}

/// Follows one figure through a run. It is not saved, as a sample's world never is.
#[derive(Resource)]
pub struct Probe {
    /// Gives `None` while there is nothing new to read.
    read: Box<dyn Fn(&World) -> Option<f64> + Send + Sync>,
    /// The least and the greatest reading; NaN before the first.
    pub range: [f64; 2],
}

impl Probe {
    pub fn new(read: impl Fn(&World) -> Option<f64> + Send + Sync + 'static) -> Self {
        Self { read: Box::new(read), range: [f64::NAN; 2] }
    }
}

/// A probe may follow any figure of the record, so this reads the whole world.
pub(crate) fn read_probe(world: &World, probe: Res<Probe>) -> Option<f64> {
    (probe.read)(world)
}

pub(crate) fn widen_range(In(reading): In<Option<f64>>, mut probe: ResMut<Probe>) {
    if let Some(reading) = reading {
        let [least, greatest] = probe.range;
        probe.range = [least.min(reading), greatest.max(reading)];
    }
}
