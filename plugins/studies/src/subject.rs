//! The world that a study is about.

use std::{path::Path, sync::Arc};

use bevy::prelude::*;
use loadpath_core::{Materials, Tick, input::Invalid, state::State};
use loadpath_diagnostics::save::is_save;
use loadpath_sim::{Edit, EditLog, Origin, Scenario, Simulation, first_materials};
use loadpath_uq::Study;

/// A world at one moment, which any thread may make copies of.
#[derive(Clone)]
pub struct Subject {
    pub(crate) origin: Arc<Origin>,
    /// The materials that the world was made with.
    pub(crate) materials: Materials,
    pub(crate) edits: Arc<Vec<(Tick, Edit)>>,
    pub(crate) now: Tick,
    /// `None` where the present is tick zero, and is made from the rest.
    state: Option<Arc<State>>,
}

impl Subject {
    pub fn of(world: &World) -> Self {
        let log = world.resource::<EditLog>();
        Self {
            origin: Arc::new(world.resource::<Origin>().clone()),
            materials: first_materials(world).clone(),
            edits: Arc::new(log.past().cloned().collect()),
            now: *world.resource(),
            state: Some(Arc::new(State::capture(world, State::EVERYTHING))),
        }
    }

    /// A world as it stood before its clock started, with the edits made until then. What a player did to it later is still to come.
    pub fn design_of(world: &World) -> Self {
        let whole = Self::of(world);
        let edits = whole
            .edits
            .iter()
            .filter(|(tick, edit)| tick.0 == 0 || matches!(edit, Edit::Operate(_)))
            .cloned()
            .collect();
        Self { edits: Arc::new(edits), now: Tick(0), state: None, ..whole }
    }

    /// A save folder or a scenario file, found from `folder`, or else a built-in scenario.
    pub fn open(name: &Path, folder: &Path) -> Result<Self, Invalid> {
        let path = folder.join(name);
        let simulation = if is_save(&path) {
            Simulation::load(&path)?
        } else {
            let missing = |error: Invalid| error.at(format_args!("there is no file or save {}", path.display()));
            let built_in = || Scenario::built_in(&name.to_string_lossy()).map_err(missing);
            let scenario = if path.is_file() { Scenario::read(&path) } else { built_in() }?;
            Simulation::new(scenario.into()).map_err(|error| error.in_file(&path))?
        };
        Ok(Self::of(simulation.world()))
    }

    /// The world that a study's model names, if it names one.
    pub fn named_in(study: &Study, folder: &Path) -> Result<Option<Self>, Invalid> {
        study.model.world().map(|name| Self::open(name.as_ref(), folder)).transpose()
    }

    pub fn name(&self) -> &str {
        &self.origin.scenario.name
    }

    /// Whether it was made from this scenario and ground.
    pub fn comes_from(&self, origin: &Origin) -> bool {
        origin.scenario == self.origin.scenario && origin.heights == self.origin.heights
    }

    /// A copy of the world.
    pub fn present(&self) -> Result<Simulation, Invalid> {
        match &self.state {
            Some(state) => Simulation::from_state(state),
            None => Simulation::with_edits((*self.origin).clone(), self.materials.clone(), self.edits.to_vec()),
        }
    }
}
