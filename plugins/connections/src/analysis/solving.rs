//! Solving the statics of each rigid structure whose loads or shape have changed.

use bevy::prelude::*;
use loadpath_bodies::Solids;
use loadpath_core::Materials;
use loadpath_mechanics::frame::Solution;
use loadpath_terrain::Terrain;
use rayon::prelude::*;

use super::{
    assembly::{Assembly, NODES_PER_THREAD, is_unsupported},
    bedding::{Ground, remove_settlement},
    loading::{Inputs, is_moving},
    networks::{Network, Networks, Outcome},
};
use crate::{Breaks, StructureQuery};

/// A broken structure that moves faster than this, or has more nodes, is solved with Rapier's contacts and no
/// bed. A bed has the frame factored again and again, which a collapse cannot afford.
const FASTEST_BEDDED_M_S: f32 = 0.3;
const MOST_BEDDED_NODES: usize = 300;

pub(crate) fn solve(
    mut networks: ResMut<Networks>,
    mut breaks: ResMut<Breaks>,
    structure: StructureQuery,
    terrain: Res<Terrain>,
    materials: Res<Materials>,
) {
    let ground = Ground { terrain: &terrain, revision: terrain.revision(), materials: &materials };
    let mut due: Vec<&mut Network> = networks.due().filter(|network| network.frame.is_none()).collect();
    let busy = due.iter().filter(|network| network.check.loads_vary || network.assembly.is_none());
    let sizes = busy.map(|network| network.nodes.len());
    let solve = |network: &mut &mut Network| solve_one(network, &structure, ground);
    // The largest takes one thread whatever happens, so only the rest is work to share.
    if sizes.clone().sum::<usize>() - sizes.max().unwrap_or(0) > NODES_PER_THREAD {
        due.par_iter_mut().for_each(solve);
    } else {
        due.iter_mut().for_each(solve);
    }
    if due.iter().any(|network| matches!(network.check.outcome, Outcome::Unsolved)) {
        breaks.unsolved_ticks += 1;
    }
}

fn solve_one(network: &mut Network, structure: &StructureQuery, ground: Ground) {
    let Network { nodes, damaged, assembly, check, .. } = network;
    if assembly.as_ref().is_none_or(|assembly| assembly.has_moved(structure)) {
        *assembly = Assembly::factored(structure, ground.materials, nodes);
    }
    let Some(assembly) = assembly else { return };
    check.loads_vary = check.loads_vary || assembly.bodies.iter().any(|body| is_moving(structure, body.0));
    let is_slow = structure.body(assembly.bodies[0].0).is_some_and(|body| body.velocity.length() < FASTEST_BEDDED_M_S);
    let may_be_bedded = !*damaged || (is_slow && nodes.len() <= MOST_BEDDED_NODES);
    if may_be_bedded && assembly.bedding.refresh(structure, &assembly.members, &assembly.bodies, ground) {
        assembly.inputs = None;
    }
    let inputs = Inputs::new(structure, assembly, std::mem::take(&mut check.pushes), may_be_bedded);
    let Some(inputs) = inputs.filter(|inputs| assembly.inputs.as_ref() != Some(inputs)) else { return };
    match assembly.solve(&inputs).filter(|solution| solution.deflections.iter().flatten().all(|part| part.is_finite()))
    {
        Some(solution) => {
            check.outcome = Outcome::Solved(inputs.pose, solution);
            assembly.inputs = Some(inputs);
        }
        None => check.outcome = Outcome::Unsolved,
    }
}

impl Assembly {
    fn solve(&mut self, inputs: &Inputs) -> Option<Solution> {
        if !inputs.is_bedded {
            return self.solve_on_contacts(inputs);
        }
        // The bed under a sliver is so much softer than the frame that rounding loses it.
        self.solve_on_bed(inputs).or_else(|| self.solve_on_contacts(&inputs.without_bed()))
    }

    fn solve_on_contacts(&self, inputs: &Inputs) -> Option<Solution> {
        let (loads, points) = inputs.node_loads(self);
        Some(self.frame.as_ref()?.solve(&loads, &points))
    }

    fn solve_on_bed(&mut self, inputs: &Inputs) -> Option<Solution> {
        let ((loads, points), nodes) = (inputs.node_loads(self), self.nodes());
        let mut solution = self.bedding.solve(&nodes, &self.links, &loads, &points)?;
        if is_unsupported(&self.members) {
            remove_settlement(&mut solution, &nodes);
        }
        Some(solution)
    }
}
