//! One pile, from its drop to the end of its sort.

use bevy::prelude::*;
use loadpath_bodies::Solver;
use loadpath_core::{Id, clock::TICKS_PER_SLOW_STEP, input::Invalid};
use serde::{Deserialize, Serialize};

use crate::{
    Bench, Layout, Motion, Side, arm::Arm, pieces, pilot::Pilot, player::PlayerOrders, settling::MotionHistory,
};

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Tube {
    pub body: Id,
    pub solid: Id,
    pub side: Side,
    /// False once it has left the task, by being ejected or removed.
    pub active: bool,
    /// The control step since which it has lain in its own basket.
    pub sorted_at: Option<u32>,
    pub trace: MotionHistory,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Episode {
    pub bench: Bench,
    pub seed: u64,
    /// The scenario's own, before the bench filled it in.
    stated_solver: Solver,
    pub(crate) ticks: u64,
    pub(crate) tubes: Vec<Tube>,
    /// Until the sort begins: the most that any tube has done, and the step since which all are quiet.
    pub(crate) peak: Motion,
    pub(crate) rest_step: Option<u32>,
    /// The step at which the sort began, and whether the pile then counted as settled.
    pub(crate) began: Option<(u32, bool)>,
    pub(crate) finished_step: Option<u32>,
    pub(crate) ejected: usize,
    pub(crate) arm: Arm,
    pub(crate) pilot: Pilot,
    pub(crate) player: PlayerOrders,
}

/// The bench of a world, for systems. [`Episode::of`] reads it from the `World`.
#[derive(Resource, Default, Serialize, Deserialize)]
pub struct CurrentEpisode(pub(crate) Option<Box<Episode>>);

impl CurrentEpisode {
    /// `None` in a world with no bench.
    pub fn get(&self) -> Option<&Episode> {
        self.0.as_deref()
    }
}

impl Episode {
    /// `None` in a world with no bench.
    pub fn of(world: &World) -> Option<&Self> {
        world.resource::<CurrentEpisode>().get()
    }

    pub(crate) fn begin(world: &mut World, bench: Bench, seed: u64) -> Result<(), Invalid> {
        let stated_solver = Self::of(world).map_or(world.resource(), |old| &old.stated_solver).clone();
        bench.solver(&stated_solver)?.install(world)?;
        pieces::clear(world);
        pieces::build_table_and_baskets(world, Layout(bench.basket));
        let mut tubes = Vec::new();
        for start in bench.starts(seed) {
            let ((body, solid), trace) =
                (pieces::tube(world, &bench, &start), MotionHistory::starting_at(start.center_m));
            tubes.push(Tube { body, solid, side: start.side, active: true, sorted_at: None, trace });
        }
        let episode = Self {
            bench,
            seed,
            stated_solver,
            ticks: 0,
            tubes,
            peak: default(),
            rest_step: None,
            began: None,
            finished_step: None,
            ejected: 0,
            arm: Arm::build(world, bench.finger_friction),
            pilot: default(),
            player: default(),
        };
        world.insert_resource(CurrentEpisode(Some(episode.into())));
        Ok(())
    }

    pub fn layout(&self) -> Layout {
        Layout(self.bench.basket)
    }

    /// Control steps completed since the drop.
    pub fn step(&self) -> u32 {
        (self.ticks / TICKS_PER_SLOW_STEP) as u32
    }

    /// Whether the sort has begun.
    pub fn is_under_way(&self) -> bool {
        self.began.is_some()
    }

    /// Whether every tube is sorted, or the arm has given up.
    pub fn is_over(&self) -> bool {
        self.finished_step.is_some() || self.pilot.gave_up
    }

    pub(crate) fn active(&self) -> impl Iterator<Item = &Tube> {
        self.tubes.iter().filter(|tube| tube.active)
    }

    pub(crate) fn last_second(&self) -> Motion {
        self.active().map(|tube| tube.trace.last_second()).fold(default(), Motion::max)
    }

    pub(crate) fn is_settled(&self) -> bool {
        let waited = self.ticks >= loadpath_core::Tick::at(self.bench.settling_time).0;
        self.began.map_or_else(|| waited && self.last_second().is_quiet(), |(_, settled)| settled)
    }

    /// Whether the ticks so far make a whole number of control steps.
    pub(crate) fn is_between_steps(&self) -> bool {
        self.ticks.is_multiple_of(TICKS_PER_SLOW_STEP)
    }
}
