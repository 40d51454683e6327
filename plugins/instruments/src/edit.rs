//! Placing, working and removing instruments, by an edit or by a scenario.

use bevy::prelude::*;
use loadpath_core::{
    Tick, WorldEdit,
    edit::Rules,
    input::{Invalid, each, within},
};
use serde::{Deserialize, Serialize};

use crate::{End, Instrument, Instruments, Kind, Placed, mount::Mount, sampling::sample_now};

/// Each keeps a history that is saved, so their number is bounded.
const MOST_INSTRUMENTS: usize = 24;
/// In characters. It still fits a panel and a column's heading.
const LONGEST_NAME: usize = 40;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum InstrumentEdit {
    Place(Instrument),
    Remove(String),
    /// Starts or stops a stopwatch.
    Press(String),
    /// Forgets the history, so that it is kept at every tick again.
    Restart,
}

impl Instrument {
    /// Places a new world's instruments, once everything that they measure is there.
    pub fn install(all: &[Self], world: &mut World) -> Result<(), Invalid> {
        each("instruments", all, |instrument| instrument.place(world))
    }

    /// For a scenario that begins with the world as it stands: each instrument where it has moved to.
    /// One whose part is gone is left out.
    pub fn capture(world: &World) -> Vec<Self> {
        let follow = |placed: &Placed| {
            let (mut instrument, points) = (placed.instrument.clone(), placed.points(world));
            match &mut instrument.kind {
                Kind::LoadCell { at } => *at = *points.first()?,
                Kind::Ruler { from, to } => {
                    for (side, end) in [from, to].into_iter().enumerate() {
                        let point = *points.get(side)?;
                        if let End::At(at) = end {
                            *at = point;
                        }
                    }
                }
                _ => {}
            }
            Some(instrument)
        };
        world.resource::<Instruments>().placed().iter().filter_map(follow).collect()
    }

    fn place(&self, world: &mut World) -> Result<(), Invalid> {
        let (name, instruments) = (&self.name, world.resource::<Instruments>());
        let is_plain = name.starts_with(char::is_alphabetic) && name.chars().all(|c| c.is_alphanumeric() || c == '_');
        if !is_plain || name.chars().count() > LONGEST_NAME {
            return Err(Invalid::new(format!(
                "`{name}` cannot name an instrument: use up to {LONGEST_NAME} letters, digits and _, with a letter first"
            )).about(name));
        }
        if instruments.index_of(name).is_ok() {
            return Err(Invalid::new(format!("there is already an instrument called `{name}`")).about(name));
        }
        let index = instruments.placed.len();
        within("the number of instruments", (index + 1) as f64, 0.0..=MOST_INSTRUMENTS as f64)?;
        let placed = Placed::new(self.clone(), Mount::new(world, &self.kind)?);
        world.resource_mut::<Instruments>().placed.push(placed);
        let now = *world.resource::<Tick>();
        sample_now(world, index);
        world.resource_mut::<Instruments>().log(now);
        Ok(())
    }
}

impl WorldEdit for InstrumentEdit {
    type Inverse = Self;

    /// All that can go wrong depends on what is in the world at the time.
    fn check(&self, _: &World) -> Result<(), Invalid> {
        Ok(())
    }

    /// Measuring changes nothing, so it is allowed even during a test.
    fn permit(&self, _: &World, rules: &Rules) -> Result<(), Invalid> {
        match self {
            Self::Remove(name) | Self::Press(name) if rules.judged_by.contains(name) => {
                Err(Invalid::new(format!("the result is read from `{name}`, so it stays as it is")).about(name))
            }
            _ => Ok(()),
        }
    }

    fn apply(&self, world: &mut World) -> Result<Option<Self>, Invalid> {
        let now = *world.resource::<Tick>();
        let instruments = world.resource_mut::<Instruments>().into_inner();
        match self {
            Self::Place(instrument) => instrument.place(world).map(|()| Some(Self::Remove(instrument.name.clone()))),
            Self::Remove(name) => {
                let index = instruments.index_of(name)?;
                let removed = instruments.placed.remove(index);
                if instruments.placed.is_empty() {
                    instruments.restart();
                }
                Ok(Some(Self::Place(removed.instrument)))
            }
            Self::Press(name) => {
                let index = instruments.index_of(name)?;
                let placed = &mut instruments.placed[index];
                if !matches!(placed.instrument.kind, Kind::Stopwatch { .. }) {
                    return Err(Invalid::new(format!("`{name}` is not a stopwatch")).about(name));
                }
                placed.mount.press(now);
                sample_now(world, index);
                Ok(None)
            }
            Self::Restart => {
                instruments.restart();
                Ok(None)
            }
        }
    }
}
