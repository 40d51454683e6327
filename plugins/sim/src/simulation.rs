//! A world with no window.

use std::{path::Path, time::Duration};

use bevy::{
    prelude::*,
    time::{TimePlugin, TimeUpdateStrategy},
};
use loadpath_core::{
    Materials, Tick,
    input::{Invalid, each},
    state::State,
};
use loadpath_diagnostics::{Record, save, snapshot};

use crate::{
    Edit, EditLog, History, Origin, Perturbation, SimulationPlugins, edit_log, first_materials,
    parameters::PLAYER_EDITS, timeline, upgrade,
};

/// Not `Send`: make it on the thread that will run it.
pub struct Simulation {
    app: App,
}

impl Simulation {
    fn empty() -> Self {
        let mut app = App::new();
        app.add_plugins((TimePlugin, SimulationPlugins));
        Self { app }
    }

    pub fn new(origin: Origin) -> Result<Self, Invalid> {
        let origin = Origin { scenario: origin.scenario.tuned()?, ..origin };
        let materials = Materials::built_in().with(&origin.scenario.materials)?;
        Self::build(origin, materials)
    }

    fn build(origin: Origin, materials: Materials) -> Result<Self, Invalid> {
        let mut simulation = Self::empty();
        origin.build(simulation.world_mut(), materials).map(|()| simulation)
    }

    /// Tick zero with exactly these materials, the edits of that tick made, and the later ones still to come.
    pub fn with_edits(origin: Origin, materials: Materials, entries: Vec<(Tick, Edit)>) -> Result<Self, Invalid> {
        let mut simulation = Self::build(origin, materials)?;
        let at_once = entries.partition_point(|(tick, _)| tick.0 == 0);
        each(PLAYER_EDITS, &entries[..at_once], |(_, edit)| simulation.impose(edit.clone()))?;
        simulation.world_mut().resource_mut::<EditLog>().entries = entries;
        Ok(simulation)
    }

    /// Tick zero of another world, with the materials that it was made with.
    pub fn from_origin_of(world: &World) -> Result<Self, Invalid> {
        Self::build(world.resource::<Origin>().clone(), first_materials(world).clone())
    }

    /// A damaged save gives its last good copy, with a warning in the log.
    pub fn load(folder: &Path) -> Result<Self, Invalid> {
        let (simulation, notice) = Self::recover(folder)?;
        notice.into_iter().for_each(|notice| warn!("{notice}"));
        Ok(simulation)
    }

    /// As [`load`](Self::load), handing back the warning.
    pub fn recover(folder: &Path) -> Result<(Self, Option<String>), Invalid> {
        let (save, notice) = save::recover(folder)?;
        Ok((upgrade::open(save).map_err(|error| error.at(folder.display()))?, notice))
    }

    pub fn from_state(state: &State) -> Result<Self, Invalid> {
        let mut simulation = Self::empty();
        state.restore(simulation.world_mut(), State::EVERYTHING).map_err(|error| Invalid::new(error.to_string()))?;
        Ok(simulation)
    }

    /// Returns the record written to `level.dat`.
    pub fn save(&self, folder: &Path) -> Result<Record, Invalid> {
        Ok(save::write(self.world(), folder)?)
    }

    pub fn world(&self) -> &World {
        self.app.world()
    }

    pub fn world_mut(&mut self) -> &mut World {
        self.app.world_mut()
    }

    /// Changes the name that the record and the saves give.
    pub fn rename(&mut self, name: String) {
        Origin::amend(self.world_mut(), |scenario| scenario.name = name);
    }

    pub fn tick(&self) -> Tick {
        *self.world().resource()
    }

    pub fn snapshot(&self) -> Record {
        snapshot(self.world())
    }

    /// The record as the text of a `level.dat`.
    pub fn report(&self) -> String {
        loadpath_diagnostics::report(self.world())
    }

    pub fn edit(&mut self, edit: Edit) -> Result<(), Invalid> {
        loadpath_goals::permit(self.world(), &edit)?;
        self.impose(edit)
    }

    /// Makes this world a sample of a study, even where a challenge allows the player no edit. It is logged, so it replays.
    pub fn perturb(&mut self, perturbation: Perturbation) -> Result<(), Invalid> {
        self.impose(perturbation.into())
    }

    /// Makes an edit that no challenge is asked about, such as one from a log, which was allowed when it was first made.
    pub(crate) fn impose(&mut self, edit: Edit) -> Result<(), Invalid> {
        edit_log::enter(self.world_mut(), edit).map(drop)
    }

    /// Runs the nearest whole number of ticks.
    pub fn run(&mut self, seconds: f64) {
        self.step(Tick::at(seconds).0);
    }

    pub fn step(&mut self, ticks: u64) {
        for _ in 0..ticks {
            timeline::step(self.world_mut(), 1);
            // A window's frames do this housekeeping; without it, lists of removals only grow.
            self.world_mut().clear_trackers();
            self.world_mut().check_change_ticks();
        }
    }

    /// Feeds the clock one frame that took this long, as the window does. Whatever exceeds the
    /// longest frame is discarded and counted.
    pub fn frame(&mut self, length: Duration) {
        self.app.insert_resource(TimeUpdateStrategy::ManualDuration(length));
        if self.world().resource::<Time<Real>>().first_update().is_none() {
            // Bevy's first frame only starts the clock.
            self.app.update();
        }
        self.app.update();
    }

    /// The same world, made again from its edit log and its origin, or the save that another version left.
    pub fn replay(&self) -> Result<Self, Invalid> {
        let mut again = upgrade::replay_start(self.world())?;
        again.catch_up_with(self);
        Ok(again)
    }

    /// Tick zero of another world, with all its edits still to come.
    pub fn from_the_start_of(world: &World) -> Result<Self, Invalid> {
        let mut again = Self::from_origin_of(world)?;
        again.app.insert_resource(EditLog { applied: 0, ..world.resource::<EditLog>().clone() });
        Ok(again)
    }

    pub(crate) fn catch_up_with(&mut self, original: &Self) {
        self.step(original.tick().0.saturating_sub(self.tick().0));
        edit_log::replay_due(self.world_mut(), edit_log::edit_count(original.world()));
    }

    /// Puts this world in place of the one in another app, such as the window's.
    pub fn hand_over(self, world: &mut World) -> Result<(), Invalid> {
        State::capture(self.world(), State::EVERYTHING)
            .restore(world, State::EVERYTHING)
            .map_err(|error| Invalid::new(error.to_string()))?;
        world.insert_resource(History::default());
        timeline::keep_checkpoints(world);
        Ok(())
    }
}
