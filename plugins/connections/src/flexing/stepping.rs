//! One tick of the frames: which of them stir, and the solve of each group of those.

use std::collections::{BTreeMap, BTreeSet};

use bevy::{platform::collections::HashMap, prelude::*};
use loadpath_bodies::{Body, Load, Mobility, Solids};
use loadpath_core::{ById, Find, Id, TICK_S};
use loadpath_mechanics::{GRAVITY_M_S2, dynamics::Stepped};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{
    Sway,
    coupling::{self, Couplings, Group, Tied},
    mesh::Mesh,
    riders::Riders,
    scene::Scene,
    settling::{self, SETTLING_REACH_M, Surroundings},
    touching::{self, FORESEEN_M, Touching},
};
use crate::{
    Breaks, Part, Structure, Support,
    analysis::{
        assembly::{Assembly, NODES_PER_THREAD},
        networks::{Networks, Outcome, has_just_weathered},
    },
};

/// A frame is calm while nothing in it is faster than this, and its loads stay as they are.
const CALM_M_S: f64 = 3e-4;
/// The same under a body that Rapier moves, which trembles in single precision.
const CALM_UNDER_BODIES_M_S: f64 = 2e-3;
/// After this many calm ticks it is put in its static shape, if that is within [`RESTING_M`], and is then quiet. One
/// that has no such shape, as when friction holds it, is quiet after ten tries.
const CALM_TICKS: u32 = 60;
const RESTING_M: f64 = 2e-4;
const MOST_TRIES: u32 = 10;
/// The load on a part has changed if it differs by this share of itself and the part's weight.
const LOAD_CHANGE: f32 = 1e-3;
/// While a frame moves, its buckling load is found again after this many ticks, if it has no more nodes than this.
const ASSESSING_TICKS: u64 = 60;
const MOST_ASSESSED_NODES: usize = 1500;

/// The meshes of the frames, by their bodies. Each is a pure function of what is saved, and is only kept to save time.
#[derive(Resource, Default)]
pub(crate) struct Meshes {
    kept: BTreeMap<Vec<Id>, Kept>,
    /// What this tick's solves came to.
    pub(super) solved: Vec<Solved>,
}

struct Kept {
    mesh: Mesh,
    /// Those of the networks that it was made from.
    stamps: Vec<u64>,
    has_limits: bool,
    has_damping: bool,
}

pub(super) struct Solved {
    pub group: Group,
    /// The first node of each frame's network.
    pub networks: Vec<Id>,
    pub surroundings: Surroundings,
    pub sways: Vec<Sway>,
    pub critical_loads_n: Option<Vec<Vec<Option<f64>>>>,
    /// `None` if it was settled.
    pub stepped: Option<Stepped>,
    pub calm_ticks: u32,
    pub is_quiet: bool,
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

/// The force and the torque on each loaded part, in order of id.
fn totals(loads: &[&Load]) -> Vec<(Id, [Vec3; 2])> {
    let mut totals: Vec<_> = loads.iter().map(|load| (load.on, [load.force_n, load.torque_nm])).collect();
    totals.sort_by_key(|total| total.0);
    totals.dedup_by(|next, kept| {
        let is_same = next.0 == kept.0;
        kept.1 = if is_same { [kept.1[0] + next.1[0], kept.1[1] + next.1[1]] } else { kept.1 };
        is_same
    });
    totals
}

fn have_changed(scene: &Scene, before: &[(Id, [Vec3; 2])], now: &[(Id, [Vec3; 2])]) -> bool {
    let differs = |&(part, [force, torque]): &(Id, [Vec3; 2]), others: &[(Id, [Vec3; 2])]| {
        let [other_force, other_torque] =
            others.binary_search_by_key(&part, |other| other.0).map(|place| others[place].1).unwrap_or_default();
        scene.structure.solid(part).is_some_and(|solid| {
            let change_n =
                force.distance(other_force) + torque.distance(other_torque) / solid.shape.size().max_element();
            change_n > LOAD_CHANGE * (force.length() + solid.mass_kg * GRAVITY_M_S2 as f32)
        })
    };
    before != now && (now.iter().any(|load| differs(load, before)) || before.iter().any(|load| differs(load, now)))
}

/// Whether a quake, a shake table or a point load that varies keeps a frame moving.
fn is_driven(scene: &Scene, assembly: &Assembly) -> bool {
    let mut joints = assembly.driven.iter().filter_map(|&joint| scene.structure.joint(joint));
    scene.shaking.now_g != Vec2::ZERO
        || joints.any(|joint| joint.varies(*scene.tick) || matches!(joint.support, Some(Support::Shaking { .. })))
}

/// The frames that something has disturbed, and the bodies that move on frames' springs.
fn stirring(
    scene: &Scene,
    frames: &BTreeMap<Id, (Id, &Assembly)>,
    loads: &HashMap<Id, Vec<&Load>>,
    tied: &Tied,
) -> BTreeSet<Id> {
    let is_moving = |body: &Body| body.mobility != Mobility::Fixed && !body.asleep && body.flexing.is_none();
    let moves = |id: Option<Id>| id.and_then(|id| scene.structure.body(id)).is_some_and(is_moving);
    let is_stirred = |&(&id, (_, assembly)): &(&Id, &(Id, &Assembly))| {
        let springs = tied.get(&id).map_or(&[][..], Vec::as_slice);
        scene.sways.find(id).is_none_or(|sway| {
            !sway.is_quiet
                || is_driven(scene, assembly)
                || springs.len() != sway.springs
                || springs.iter().any(|&(_, other)| moves(other))
                || !sway.bearings.iter().all(|bearing| bearing.stands(scene))
                || have_changed(scene, &sway.resting_loads, &totals(loads.get(&id).map_or(&[], Vec::as_slice)))
        })
    };
    let mut stirring: BTreeSet<Id> = frames.iter().filter(is_stirred).map(|(&id, _)| id).collect();
    let on_frames = scene.contacts.chunk_by(|a, b| a.body == b.body).filter(|run| frames.contains_key(&run[0].body));
    stirring.extend(on_frames.flatten().filter(|contact| moves(contact.by)).map(|contact| contact.body));
    let is_pulled = |(id, springs): &(&Id, &Vec<(Id, Option<Id>)>)| {
        moves(Some(**id)) || springs.iter().any(|&(_, other)| moves(other))
    };
    stirring.extend(tied.iter().filter(|(id, _)| scene.free_body(**id).is_some()).filter(is_pulled).map(|(&id, _)| id));
    stirring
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
        counts.slowed_steps += u64::from(solved.stepped == Some(Stepped::Slowed));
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

/// Whether any part, or any support, has not been solved before.
fn has_new_parts(scene: &Scene, assemblies: &[&Assembly]) -> bool {
    let mut members = assemblies.iter().flat_map(|assembly| &assembly.members);
    members.any(|member| match scene.flexes.get(member.entity) {
        Ok(flex) => member.support.is_some() && !flex.is_held,
        Err(_) => member.mass_kg > 0.0 || member.support.is_some(),
    })
}

/// Whether every part that has been solved before is still, and has not yielded.
fn is_still_and_straight(scene: &Scene, assemblies: &[&Assembly]) -> bool {
    let flexes = assemblies
        .iter()
        .flat_map(|assembly| &assembly.members)
        .filter_map(|member| scene.flexes.get(member.entity).ok());
    let mut connections = assemblies
        .iter()
        .flat_map(|assembly| &assembly.sections)
        .filter_map(|section| scene.structure.connection(section.id));
    flexes.flat_map(|flex| &flex.nodes).all(|node| node.velocity[0].length() < 10.0 * CALM_M_S)
        && connections.all(|link| link.plastic_strain() == 0.0)
}

/// The solve of one group.
struct Job<'a, 'w, 's> {
    scene: &'a Scene<'w, 's>,
    couplings: &'a Couplings<'a>,
    tied: &'a Tied,
    group: Group,
    assemblies: Vec<&'a Assembly>,
    /// For each frame.
    loads: Vec<&'a [&'a Load]>,
}

impl Job<'_, '_, '_> {
    fn run(self, kept: Option<Kept>) -> Option<(Kept, Solved)> {
        let Self { scene, ref assemblies, ref group, .. } = self;
        let mut sways: Vec<Sway> =
            group.frames.iter().map(|&body| scene.sways.find(body).cloned().unwrap_or_default()).collect();
        let mut is_changed = assemblies.iter().any(|assembly| is_driven(scene, assembly));
        for ((sway, loads), body) in sways.iter_mut().zip(&self.loads).zip(&group.frames) {
            let now = totals(loads);
            if have_changed(scene, &sway.resting_loads, &now) {
                (sway.resting_loads, is_changed) = (now, true);
            }
            sway.springs = self.tied.get(body).map_or(0, Vec::len);
        }
        let resettles = sways.iter_mut().fold(false, |any, sway| std::mem::take(&mut sway.resettles) | any);
        let is_new = resettles || kept.is_none() && has_new_parts(scene, assemblies);
        sways.iter_mut().filter(|_| is_new).for_each(|sway| sway.relaxation_s = None);
        let keep = |mesh| Kept { mesh, stamps: Vec::new(), has_limits: true, has_damping: false };
        let settled = (is_new && is_still_and_straight(scene, assemblies))
            .then(|| settling::settle(assemblies, scene, (group, self.couplings), &self.loads.concat()));
        if let Some((mesh, surroundings, is_whole)) = settled.flatten() {
            let is_driven = assemblies.iter().any(|assembly| is_driven(scene, assembly));
            let (is_quiet, critical_loads_n) = (is_whole && !is_driven && group.bodies.is_empty(), self.assess(&mesh));
            let (group, networks) = (self.group, Vec::new());
            return Some((
                keep(mesh),
                Solved {
                    group,
                    networks,
                    surroundings,
                    sways,
                    critical_loads_n,
                    stepped: None,
                    calm_ticks: 0,
                    is_quiet,
                },
            ));
        }

        let mut kept = kept.or_else(|| settling::fitted(assemblies, scene).map(keep))?;
        let (surroundings, mut critical_loads_n) = self.surround(&mut kept, &mut sways)?;
        let model = &mut kept.mesh.model;
        let stepped = model.step(TICK_S);
        let hanging = group.bodies.iter().filter_map(|body| Some(scene.hanging.0.get(body)?.1));
        let calm_before = sways.iter().map(|sway| sway.calm_ticks).chain(hanging).min().unwrap_or(0);
        let was_quiet = sways.iter().all(|sway| sway.is_quiet) && calm_before >= CALM_TICKS;
        let has_followers = model.nodes.iter().any(|node| node.is_follower);
        let is_calm = !is_changed
            && !was_quiet
            && stepped == Stepped::Whole
            && model.top_speed_m_s() < if has_followers { CALM_UNDER_BODIES_M_S } else { CALM_M_S };
        let calm_ticks = if is_calm { calm_before + 1 } else { 0 };
        let may_sleep = group.bodies.is_empty() || scene.solver.sleeping != Some(false);
        let is_quiet = is_calm
            && may_sleep
            && calm_ticks.is_multiple_of(CALM_TICKS)
            && (has_followers || model.come_to_rest(RESTING_M) || calm_ticks >= MOST_TRIES * CALM_TICKS);
        if is_quiet {
            model.halt();
            critical_loads_n =
                critical_loads_n.or_else(|| if group.bodies.is_empty() { self.assess(&kept.mesh) } else { None });
        }
        let (group, networks, stepped) = (self.group, Vec::new(), Some(stepped));
        Some((kept, Solved { group, networks, surroundings, sways, critical_loads_n, stepped, calm_ticks, is_quiet }))
    }

    fn assess(&self, mesh: &Mesh) -> Option<Vec<Vec<Option<f64>>>> {
        let has_struts =
            self.assemblies.iter().any(|assembly| assembly.sections.iter().any(|section| section.run.is_some()));
        (has_struts && mesh.model.nodes.len() <= MOST_ASSESSED_NODES).then(|| mesh.critical_loads_n(&self.assemblies))
    }

    /// Makes a mesh ready to step. Its modes are looked at before the bodies that only lie on it are added.
    fn surround(&self, kept: &mut Kept, sways: &mut [Sway]) -> Option<(Surroundings, Option<Vec<Vec<Option<f64>>>>)> {
        let (&Self { scene, couplings, ref assemblies, ref group, .. }, mesh) = (self, &mut kept.mesh);
        if !std::mem::replace(&mut kept.has_limits, true) {
            mesh.look_up_limits(assemblies, scene);
        }
        mesh.load(assemblies, scene, self.loads.iter().copied().flatten().copied(), true);
        let (mut riders, mut touching) = (Riders::default(), Touching::new(scene, &group.frames, false));
        let is_tied = |body: Id| self.tied.contains_key(&body);
        riders.add(mesh, scene, group.bodies.iter().copied().filter(|&body| is_tied(body)));
        riders.rewind_hanging(mesh, scene, couplings);
        let springs = riders.add_springs(mesh, scene, &group.springs);
        assemblies
            .iter()
            .enumerate()
            .try_for_each(|(span, assembly)| touching.add_ground(mesh, scene, (span, assembly), FORESEEN_M))?;
        touching.add_abutments(mesh, scene, &group.abutments)?;

        let is_undamped = scene.solver.damping_ratio == Some(0.0);
        if sways.iter().any(|sway| sway.relaxation_s.is_none()) {
            let relaxation_s = if is_undamped { 0.0 } else { mesh.relaxation_s(assemblies) };
            sways.iter_mut().for_each(|sway| _ = sway.relaxation_s.get_or_insert(relaxation_s));
        }
        if !std::mem::replace(&mut kept.has_damping, true) {
            mesh.damp(
                assemblies,
                scene,
                &sways.iter().map(|sway| sway.relaxation_s.unwrap_or(0.0)).collect::<Vec<_>>(),
            );
        }
        // Frames take turns, so that no tick has them all.
        let is_due = group.frames.first().is_some_and(|first| (scene.tick.0 + first.0).is_multiple_of(ASSESSING_TICKS));
        let critical_loads_n = is_due.then(|| self.assess(mesh)).flatten();

        riders.add(mesh, scene, group.bodies.iter().copied());
        riders.follow(mesh, couplings, is_tied);
        riders.load(mesh, scene);
        // A body that hangs clear has the quake's push among its loads, and would feel the field's as well.
        let sideways = mesh.model.field_m_s2.with_y(0.0);
        let own = mesh.model.frame_nodes().len();
        mesh.model.nodes[own..]
            .iter_mut()
            .filter(|node| !node.is_follower)
            .for_each(|node| node.load.force_n -= sideways * node.mass_kg);
        riders.add_contacts(mesh, scene, couplings, &group.frames, &mut touching, false);
        Some((Surroundings { riders, springs, touching }, critical_loads_n))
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
    (slowed > 0).then(|| format!("a frame could only be solved over part of a tick {slowed} time(s), and fell behind"))
}
