//! One pile, from its drop to the end of its sort.

use bevy::prelude::*;
use loadpath_bodies::{Body, Contacts, Physics, Solver};
use loadpath_core::{ById, Id, clock::TICKS_PER_SLOW_STEP, input::Invalid};
use serde::{Deserialize, Serialize};

use crate::{Bench, Driver, Layout, Motion, Side, arm::Arm, pieces, pilot::Pilot, player::Player, settling::Trace};

/// The sort begins after this many quiet control steps in a row, and within these steps of the drop.
const QUIET_STEPS: u32 = 10;
const EARLIEST_START: u32 = 40;
const LATEST_START: u32 = 120;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Tube {
    pub body: Id,
    pub solid: Id,
    pub side: Side,
    /// False once it has left the task, by being ejected or removed.
    pub active: bool,
    /// The control step since which it has lain in its own basket.
    pub sorted_at: Option<u32>,
    pub trace: Trace,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Episode {
    pub bench: Bench,
    pub seed: u64,
    /// The scenario's own, before the bench filled it in.
    stated_solver: Solver,
    ticks: u64,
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
    pub(crate) player: Player,
}

#[derive(Resource, Default, Serialize, Deserialize)]
pub(crate) struct CurrentEpisode(pub Option<Box<Episode>>);

impl Episode {
    /// `None` in a world with no bench.
    pub fn of(world: &World) -> Option<&Self> {
        world.resource::<CurrentEpisode>().0.as_deref()
    }

    /// Lends the episode out beside the world.
    pub(crate) fn with<T>(world: &mut World, work: impl FnOnce(&mut Self, &mut World) -> T) -> Option<T> {
        let mut episode = world.resource_mut::<CurrentEpisode>().0.take()?;
        let result = work(&mut episode, world);
        world.resource_mut::<CurrentEpisode>().0 = Some(episode);
        Some(result)
    }

    pub(crate) fn begin(world: &mut World, bench: Bench, seed: u64) -> Result<(), Invalid> {
        let stated_solver = Self::of(world).map_or(world.resource(), |old| &old.stated_solver).clone();
        bench.solver(&stated_solver)?.install(world)?;
        pieces::clear(world);
        pieces::furnish(world, Layout(bench.basket));
        let mut tubes = Vec::new();
        for start in bench.starts(seed) {
            let ((body, solid), trace) = (pieces::tube(world, &bench, &start), Trace::starting_at(start.center_m));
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

    fn is_ready(&self) -> bool {
        let quiet = self.rest_step.is_some_and(|since| self.step() >= since + QUIET_STEPS);
        self.bench.driver != Driver::Nobody && (self.step() >= LATEST_START || (quiet && self.step() >= EARLIEST_START))
    }

    fn begin_sorting(&mut self, world: &mut World) {
        self.began = Some((self.step(), self.is_settled()));
        let basket = self.layout().center();
        for tube in &mut self.tubes {
            tube.active = world.by_id::<Body>(tube.body).is_some_and(|body| basket.is_under(body.center));
        }
        self.arm.release_brakes(world);
    }

    fn watch(&mut self, world: &World) {
        let basket = self.layout().center();
        for tube in &mut self.tubes {
            match world.by_id::<Body>(tube.body) {
                Some(body) => tube.trace.current = tube.trace.current.max(Motion::of(body, basket)),
                None => tube.active = false,
            }
        }
        let mut note = |solid: Id, seen: Motion| {
            if let Ok(index) = self.tubes.binary_search_by_key(&solid, |tube| tube.solid) {
                let current = &mut self.tubes[index].trace.current;
                *current = current.max(seen);
            }
        };
        for (solids, penetration_m) in world.resource::<Physics>().overlaps() {
            solids.into_iter().flatten().for_each(|solid| note(solid, Motion { penetration_m, ..default() }));
        }
        for contact in world.resource::<Contacts>().iter().filter(|contact| contact.depth_m < 0.0) {
            note(contact.solid, Motion { gap_m: -contact.depth_m, ..default() });
        }
    }

    fn close_step(&mut self, world: &World) {
        let (step, layout) = (self.step(), self.layout());
        let (mut all, mut outside) = (Motion::default(), 0);
        for tube in &mut self.tubes {
            let Some(body) = world.by_id::<Body>(tube.body) else { continue };
            all = all.max(tube.trace.close_step(body.center));
            outside += usize::from(!layout.center().is_under(body.center));
            let home = self.began.is_some() && layout.sorting(tube.side).holds(body.center);
            let sorted = tube.active && home && !self.arm.grips(world, tube.body);
            tube.sorted_at = tube.sorted_at.or(Some(step)).filter(|_| sorted);
        }
        if self.began.is_none() {
            self.peak = self.peak.max(all);
            self.rest_step = self.rest_step.or(Some(step - 1)).filter(|_| all.is_quiet());
            self.ejected = outside;
        } else {
            let done = self.active().all(|tube| tube.sorted_at.is_some());
            self.finished_step = self.finished_step.or(Some(step)).filter(|_| done);
        }
    }
}

pub(crate) fn control(world: &mut World) {
    Episode::with(world, |episode, world| {
        if episode.ticks.is_multiple_of(TICKS_PER_SLOW_STEP) {
            if !episode.is_under_way() && episode.is_ready() {
                episode.begin_sorting(world);
            }
            if episode.is_under_way() {
                episode.decide(world);
            }
        }
        if episode.is_under_way() {
            episode.arm.servo(world);
        }
    });
}

pub(crate) fn score(world: &mut World) {
    Episode::with(world, |episode, world| {
        episode.watch(world);
        episode.ticks += 1;
        if episode.ticks.is_multiple_of(TICKS_PER_SLOW_STEP) {
            episode.close_step(world);
        }
    });
}
