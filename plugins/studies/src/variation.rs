//! Making one sample's world.

use bevy::prelude::*;
use loadpath_core::{
    Material, Materials, Tick,
    clock::FrameLoss,
    input::{Invalid, within},
};
use loadpath_fluids::Fluids;
use loadpath_sim::{
    Edit, Origin, Perturbation, Scenario, Simulation,
    parameters::{Bindings, PLAYER_EDITS, from_tree, names_player_edits, tree},
};
use loadpath_uq::{Control, Input, Start};
use serde::Deserialize;
use serde_json::json;

use crate::Subject;

/// What may differ in a world that goes on from its present state.
#[derive(Deserialize)]
pub(crate) struct Conditions {
    pub materials: Materials,
    /// The least that any ground has.
    pub moisture: f32,
    /// Multiplies every solid's mass and every point load.
    pub load_factor: f32,
    pub rain: f64,
}

pub(crate) struct Variation {
    subject: Subject,
    start: Start,
    bindings: Bindings,
}

/// The same table, once each entry has passed its checks.
fn checked(table: &[Material]) -> Result<Materials, Invalid> {
    Materials::default().with(table)
}

impl Variation {
    pub fn new(subject: Subject, present: &World, start: Start, inputs: &[Input]) -> Result<Self, Invalid> {
        let materials = if start == Start::Now { present.resource() } else { &subject.materials };
        let rain = present.resource::<Fluids>().rain_mm_h();
        let mut numbers = match start {
            Start::Beginning => tree(&subject.origin.scenario, materials),
            Start::Now => json!({ "materials": materials, "moisture": 0.0, "load_factor": 1.0, "rain": rain }),
        };
        if start == Start::Beginning {
            // A long log is costly to copy for each sample, so it is left out unless it is named.
            let wanted = inputs.iter().any(names_player_edits);
            numbers[PLAYER_EDITS] = subject.edits.iter().filter(|_| wanted).map(|(_, edit)| json!(edit)).collect();
        }
        Ok(Self { bindings: Bindings::new(numbers, materials, inputs)?, subject, start })
    }

    pub fn changes(&self, name: &str) -> bool {
        self.bindings.changes(name)
    }

    /// Only for [`Start::Now`].
    pub fn conditions(&self, values: &[f64]) -> Result<Conditions, Invalid> {
        let conditions: Conditions = from_tree(self.bindings.apply(values)?)?;
        checked(&conditions.materials.iter().map(|(_, material)| material.clone()).collect::<Vec<_>>())?;
        within("moisture", conditions.moisture, 0.0..=100.0)?;
        within("load_factor", conditions.load_factor, 0.001..=1000.0)?;
        Fluids::check_rain(conditions.rain).map(|()| conditions)
    }

    /// The sample's world when its values take effect.
    pub fn build(&self, values: &[f64]) -> Result<Simulation, Invalid> {
        if self.start == Start::Now {
            let mut simulation = self.subject.present()?;
            let perturbation = self.conditions(values)?.into_edit(simulation.world().resource());
            // Frames that the window was too slow for are no fault of a sample.
            simulation.world_mut().insert_resource(FrameLoss::default());
            return simulation.perturb(perturbation).map(|()| simulation);
        }
        let mut numbers = self.bindings.apply(values)?;
        let varied = numbers.as_object_mut().and_then(|fields| fields.remove(PLAYER_EDITS));
        let varied: Vec<Edit> = from_tree(varied.unwrap_or_default())?;
        let mut edits = self.subject.edits.to_vec();
        edits.iter_mut().zip(varied).for_each(|(logged, edit)| logged.1 = edit);
        let scenario: Scenario = from_tree(numbers)?;
        let materials = checked(&scenario.materials)?;
        Simulation::with_edits(Origin { scenario, heights: self.subject.origin.heights.clone() }, materials, edits)
    }

    /// The sample's world at the subject's present moment.
    pub fn present(&self, values: &[f64], control: &Control) -> Result<Simulation, Invalid> {
        let mut simulation = self.build(values)?;
        advance(&mut simulation, self.subject.now, control, |_| {})?;
        Ok(simulation)
    }
}

/// Runs until a tick, looking at the world after each.
pub(crate) fn advance(
    simulation: &mut Simulation,
    until: Tick,
    control: &Control,
    mut look: impl FnMut(&World),
) -> Result<(), Invalid> {
    while simulation.tick() < until {
        control.go_on()?;
        simulation.step(1);
        look(simulation.world());
    }
    Ok(())
}

impl Conditions {
    /// The edit that brings these conditions about in a world with these materials.
    fn into_edit(self, present: &Materials) -> Perturbation {
        let Self { materials, moisture, load_factor, rain } = self;
        let changed = materials.iter().filter(|&(id, material)| *material != present[id]);
        let materials = changed.map(|(_, material)| material.clone()).collect();
        Perturbation { materials, moisture, load_factor, rain: Some(rain) }
    }
}
