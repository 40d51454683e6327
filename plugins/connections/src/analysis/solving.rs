//! Solving the frame of each network whose loads or shape have changed.

use bevy::prelude::*;
use loadpath_core::Materials;
use rayon::prelude::*;

use super::{
    assembly::{Assembly, NODES_PER_THREAD},
    loading::{Inputs, is_moving},
    networks::{Network, Networks, Outcome},
};
use crate::{Breaks, StructureQuery};

pub(crate) fn solve(
    mut networks: ResMut<Networks>,
    mut breaks: ResMut<Breaks>,
    structure: StructureQuery,
    materials: Res<Materials>,
) {
    let mut due: Vec<&mut Network> = networks.due().collect();
    let busy = due.iter().filter(|network| network.check.loads_vary || network.assembly.is_none());
    let sizes = busy.map(|network| network.nodes.len());
    let solve = |network: &mut &mut Network| solve_one(network, &structure, &materials);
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

fn solve_one(network: &mut Network, structure: &StructureQuery, materials: &Materials) {
    let Network { nodes, assembly, check, .. } = network;
    if assembly.as_ref().is_none_or(|assembly| assembly.has_moved(structure)) {
        *assembly = Assembly::factored(structure, materials, nodes);
    }
    let Some(assembly) = assembly else { return };
    check.loads_vary = check.loads_vary || assembly.bodies.iter().any(|body| is_moving(structure, body.0));
    let inputs = Inputs::new(structure, assembly, std::mem::take(&mut check.pushes));
    let Some(inputs) = inputs.filter(|inputs| assembly.inputs.as_ref() != Some(inputs)) else { return };
    let (loads, points) = inputs.node_loads(&assembly.members);
    let solution = assembly.frame.as_ref().map(|frame| frame.solve(&loads, &points));
    match solution.filter(|solution| solution.deflections.iter().flatten().all(|part| part.is_finite())) {
        Some(solution) => {
            check.outcome = Outcome::Solved(inputs.pose, solution);
            assembly.inputs = Some(inputs);
        }
        None => check.outcome = Outcome::Unsolved,
    }
}
