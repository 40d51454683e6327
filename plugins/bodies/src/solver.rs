//! A scenario's settings for the rigid-body, spring and frame solvers.

use bevy::prelude::*;
use bevy_rapier3d::rapier::prelude::IntegrationParameters;
use loadpath_core::input::{Invalid, within};
use loadpath_mechanics::spring_network::SUBSTEP_CEILING;
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// No body goes faster than this, whatever the length unit. It is well above what a file may ask for or a fall
/// can give, and is there to keep a runaway finite.
const SPEED_CEILING_M_S: f32 = 2000.0;

/// The `solver` section of a scenario.
///
/// A setting left at `None` suits the scene: Rapier's own value, or the bench's where there is one.
#[derive(Resource, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Solver {
    /// Off, each spring gives one explicit push a tick, and a stiff one explodes.
    pub spring_substeps: bool,
    /// A spring that needs more substeps in a tick is softened, and counted.
    pub spring_substep_ceiling: u32,
    /// The size of a typical body, in meters. It scales how far ahead contacts are looked for.
    pub length_unit: Option<f32>,
    pub sleeping: Option<bool>,
    /// The natural frequency of a contact between two free bodies. Against a fixed one it is doubled.
    pub contact_hertz: Option<f32>,
    /// Substeps of the contact solver in a tick.
    pub contact_substeps: Option<u32>,
    /// Reuses a contact while its bodies barely move, which is faster and leaves its depth stale.
    pub contact_recycling: Option<bool>,
    /// The share of critical damping in each structure's lowest mode, in place of its materials' own.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub damping_ratio: Option<f64>,
}

impl Default for Solver {
    fn default() -> Self {
        Self {
            spring_substeps: true,
            spring_substep_ceiling: SUBSTEP_CEILING,
            length_unit: None,
            sleeping: None,
            contact_hertz: None,
            contact_substeps: None,
            contact_recycling: None,
            damping_ratio: None,
        }
    }
}

impl Solver {
    /// `sleeping` holds for the bodies made from now on.
    pub fn install(&self, world: &mut World) -> Result<(), Invalid> {
        within("spring_substep_ceiling", self.spring_substep_ceiling, 1.0..=4096.0)?;
        self.length_unit.map_or(Ok(()), |unit| within("length_unit", unit, 0.01..=100.0))?;
        self.contact_hertz.map_or(Ok(()), |hertz| within("contact_hertz", hertz, 1.0..=1000.0))?;
        self.contact_substeps.map_or(Ok(()), |count| within("contact_substeps", count, 1.0..=64.0))?;
        self.damping_ratio.map_or(Ok(()), |ratio| within("damping_ratio", ratio, 0.0..=2.0))?;
        world.insert_resource(self.clone());
        Ok(())
    }

    pub(crate) fn tune(&self, parameters: &mut IntegrationParameters) {
        let usual = IntegrationParameters::default();
        let hertz = self.contact_hertz.unwrap_or(usual.contact_softness.natural_frequency);
        parameters.contact_softness.natural_frequency = hertz;
        parameters.static_contact_softness.natural_frequency = 2.0 * hertz;
        parameters.length_unit = self.length_unit.unwrap_or(usual.length_unit);
        parameters.normalized_max_linear_velocity = SPEED_CEILING_M_S / parameters.length_unit;
        parameters.num_solver_iterations = self.contact_substeps.map_or(usual.num_solver_iterations, |n| n as usize);
        parameters.contact_recycling = self.contact_recycling.unwrap_or(usual.contact_recycling);
    }
}

pub(crate) fn warnings(world: &World) -> Value {
    let off = !world.resource::<Solver>().spring_substeps;
    off.then_some("spring substeps are off, so a stiff spring or tether gains energy without bound")
        .into_iter()
        .collect()
}
