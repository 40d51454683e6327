//! The forces of a frame that hardly bends, as a hand calculation or a linear program gives them.
//!
//! Between supports that do not give at all, a sag too small to matter otherwise still draws a large tension, which
//! a hundredth of a millimeter of play would let go. So such a frame reports its first-order forces until it is disturbed.

use bevy::math::DVec3;
use loadpath_mechanics::{dynamics::Model, frame::Wrench, section::SectionForces};

/// They are found under this share of the loads, and scaled up.
const LINEAR_SHARE: f64 = 1e-3;
/// They stand if the shape that goes with them is within this share of the true one.
const AGREEMENT: f64 = 0.02;
/// A larger frame is not worth solving twice.
const MOST_NODES: usize = 1000;

pub(super) struct FirstOrder {
    /// For each link, and for each node.
    pub sections: Vec<SectionForces>,
    pub reactions: Vec<Wrench>,
    shifts_m: Vec<DVec3>,
}

impl FirstOrder {
    /// `model` has to be as it was built, with its nodes at `built_m`. It is left slightly loaded.
    pub fn of(model: &mut Model, built_m: &[DVec3]) -> Option<Self> {
        let is_plain = model.springs.is_empty() && model.contacts.is_empty() && model.nodes.len() <= MOST_NODES;
        if !is_plain || model.settle(LINEAR_SHARE, false) < LINEAR_SHARE {
            return None;
        }
        let whole = |part: f64| part / LINEAR_SHARE;
        let section = |SectionForces { axial_n, shear_n, torsion_nm, bending_nm }| SectionForces {
            axial_n: whole(axial_n),
            shear_n: shear_n.map(whole),
            torsion_nm: whole(torsion_nm),
            bending_nm: bending_nm.map(whole),
        };
        let reaction =
            |Wrench { force_n, moment_nm }| Wrench { force_n: force_n.map(whole), moment_nm: moment_nm.map(whole) };
        Some(Self {
            sections: (0..model.link_count()).map(|link| section(model.forces(link))).collect(),
            reactions: (0..model.nodes.len()).map(|node| reaction(model.reaction(node))).collect(),
            shifts_m: model
                .nodes
                .iter()
                .zip(built_m)
                .map(|(node, &built_m)| (node.motion.at_m - built_m).map(whole))
                .collect(),
        })
    }

    /// Whether it describes a model that has been settled under all its loads.
    pub fn describes(&self, model: &Model, built_m: &[DVec3]) -> bool {
        let errors_m = model
            .nodes
            .iter()
            .zip(built_m)
            .zip(&self.shifts_m)
            .map(|((node, &built_m), &shift_m)| node.motion.at_m.distance(built_m + shift_m));
        let greatest_m = self.shifts_m.iter().map(|shift_m| shift_m.length()).fold(0.0, f64::max);
        let is_elastic = (0..model.link_count()).all(|link| model.plastic_strains(link)[1] == 0.0);
        is_elastic && errors_m.fold(0.0, f64::max) <= AGREEMENT * greatest_m
    }
}
