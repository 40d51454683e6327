//! One tick of the frames: gathering those that stir into groups, and keeping their meshes.

use std::collections::BTreeMap;

use bevy::{platform::collections::HashMap, prelude::*};
use loadpath_bodies::{Load, Solids};
use loadpath_core::{ById, Id};
use loadpath_mechanics::dynamics::Stepped;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{
    Sway,
    coupling::{self, Couplings, Group},
    disturbances::stirring,
    mesh::Mesh,
    scene::Scene,
    settling::SETTLING_REACH_M,
    solving::{Job, Kept, Solved, has_new_parts},
    touching::{self, FORESEEN_M},
};
use crate::{
    Breaks, Part,
    analysis::{
        assembly::{Assembly, NODES_PER_THREAD},
        networks::{Networks, Outcome, has_just_weathered},
    },
};

/// The meshes of the frames, by their bodies. Each is a pure function of what is saved, and is only kept to save time.
#[derive(Resource, Default)]
pub(crate) struct Meshes {
    kept: BTreeMap<Vec<Id>, Kept>,
    /// What this tick's solves came to.
    pub(super) solved: Vec<Solved>,
}

#[derive(Resource, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Counts {
    steps: u64,
    slowed_steps: u64,
}

impl Meshes {
    pub(super) fn of(&self, solved: &Solved) -> Option<&Mesh> {
        self.kept.get(&key(&solved.group)).map(|kept| &kept.mesh)
    }
}

/// A net of cables with no frame goes by its bodies.
fn key(group: &Group) -> Vec<Id> {
    if group.frames.is_empty() { group.bodies.clone() } else { group.frames.clone() }
}

pub(crate) fn forget_meshes(world: &mut World) -> Result<(), String> {
    world.insert_resource(Meshes::default());
    Ok(())
}

/// Moves every frame that is not quiet on by one tick.
pub(crate) fn step(
    scene: Scene,
    networks: ResMut<Networks>,
    meshes: ResMut<Meshes>,
    mut counts: ResMut<Counts>,
    mut breaks: ResMut<Breaks>,
) {
    let (networks, meshes) = (networks.into_inner(), meshes.into_inner());
    meshes.solved.clear();
    let ground = scene.ground();
    for network in networks.found.values_mut().filter(|network| network.frame.is_some()) {
        network.assembly =
            network.assembly.take().or_else(|| Assembly::of_frame(&scene.structure, &scene.materials, &network.nodes));
        network.stamp +=
            u64::from(network.assembly.as_mut().is_some_and(|assembly| assembly.refresh_bed(&scene.structure, ground)));
    }
    let frames = networks
        .found
        .iter()
        .filter_map(|(&first, network)| Some((network.frame?, (first, network.assembly.as_ref()?))));
    let frames: BTreeMap<Id, (Id, &Assembly)> = frames.collect();
    let stamps = |bodies: &[Id]| {
        bodies.iter().map(|body| Some(networks.found[&frames.get(body)?.0].stamp)).collect::<Option<Vec<_>>>()
    };
    meshes.kept.retain(|bodies, kept| stamps(bodies).as_ref() == Some(&kept.stamps));
    meshes.kept.values_mut().for_each(|kept| kept.has_limits &= !has_just_weathered(&scene.tick));
    if frames.is_empty() && scene.framed.0.is_empty() {
        return;
    }

    let mut loads: HashMap<Id, Vec<&Load>> = frames.keys().map(|&body| (body, Vec::new())).collect();
    scene.outside_loads().for_each(|load| loads.get_mut(&load.body).into_iter().for_each(|own| own.push(load)));
    let tied = coupling::tied(&scene, scene.framed.0.iter().copied());
    let seeds = stirring(&scene, &frames, &loads, &tied);
    if seeds.is_empty() {
        return;
    }
    let couplings = Couplings::of(&scene);
    let abutting = |body: Id| {
        let is_new =
            !meshes.kept.keys().flatten().any(|&known| known == body) && has_new_parts(&scene, &[frames[&body].1]);
        touching::abutments(&scene, &scene.structure, body, if is_new { SETTLING_REACH_M } else { FORESEEN_M })
    };
    let groups = couplings.groups(&scene, (seeds, &tied), |body| frames.contains_key(&body), abutting);

    let mut jobs = Vec::new();
    for group in groups {
        let kept = meshes.kept.remove(&group.frames);
        meshes.kept.retain(|bodies, _| bodies.iter().all(|body| !group.frames.contains(body)));
        let assemblies = group.frames.iter().map(|body| frames[body].1).collect();
        let loads = group.frames.iter().map(|body| loads[body].as_slice()).collect();
        jobs.push((Job { scene: &scene, couplings: &couplings, tied: &tied, assemblies, loads, group }, kept));
    }
    let sizes = jobs.iter().map(|(job, _)| job.assemblies.iter().map(|assembly| assembly.members.len()).sum::<usize>());
    // The largest takes one thread whatever happens, so only the rest is work to share.
    let is_shared = sizes.clone().sum::<usize>() - sizes.max().unwrap_or(0) > NODES_PER_THREAD / 4;
    let run = |(job, kept): (Job, Option<Kept>)| (job.group.frames.clone(), job.run(kept));
    let results: Vec<_> =
        if is_shared { jobs.into_par_iter().map(run).collect() } else { jobs.into_iter().map(run).collect() };

    let mut unsolved = Vec::new();
    for (bodies, result) in results {
        let firsts: Vec<Id> = bodies.iter().map(|body| frames[body].0).collect();
        let Some((mut kept, mut solved)) = result else {
            unsolved.push(firsts);
            continue;
        };
        counts.steps += 1;
        counts.slowed_steps += u64::from(matches!(solved.stepped, Some(Stepped::Slowed | Stepped::Unsolved)));
        unsolved.extend((solved.stepped == Some(Stepped::Unsolved)).then(Vec::new));
        (kept.stamps, solved.networks) = (stamps(&bodies).unwrap_or_default(), firsts);
        meshes.kept.insert(key(&solved.group), kept);
        meshes.solved.push(solved);
    }
    breaks.unsolved_ticks += u64::from(!unsolved.is_empty());
    for first in unsolved.into_iter().flatten() {
        networks.found.entry(first).and_modify(|network| network.check.outcome = Outcome::Unsolved);
    }
}

pub(crate) fn report(world: &World) -> Value {
    let (counts, sways) = (world.resource::<Counts>(), world.all::<Sway>());
    let bent =
        world.all::<Part>().into_iter().filter(|&(id, _)| world.solid(id).is_some_and(|solid| solid.bent.is_some()));
    let shifts = |(id, part): (Id, &Part)| {
        let spine = world.by_id::<super::Flex>(id).map_or(&[][..], |flex| flex.spine().1);
        spine.iter().chain([&part.deflection[0]]).map(|shift| shift.length()).fold(0.0, f32::max)
    };
    json!({
        "frames": sways.len(),
        "moving_frames": sways.iter().filter(|(_, sway)| !sway.is_quiet).count(),
        "greatest_deflection_m": bent.map(shifts).fold(0.0, f32::max),
        "frame_steps": counts.steps,
        "slowed_frame_steps": counts.slowed_steps,
    })
}

pub(crate) fn time_loss(world: &World) -> Option<String> {
    let slowed = world.resource::<Counts>().slowed_steps;
    (slowed > 0).then(|| format!("a frame could not be solved over a whole tick {slowed} time(s), and fell behind"))
}
