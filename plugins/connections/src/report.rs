//! The structures' sections of the record.

use bevy::{platform::collections::HashMap, prelude::*};
use loadpath_bodies::Body;
use loadpath_core::{ById, Id, Materials, to_millimeter};
use petgraph::unionfind::UnionFind;
use serde_json::{Value, json};

use crate::{
    Break, Breaks, Connection, Debris, Joint, Part, Structure, failure::breaks::LISTED_BREAKS, graph::is_loose,
};

/// A utilization below this is rounding, and counts as unloaded.
const UNLOADED: f64 = 1e-9;

pub(crate) fn connections(world: &World) -> Value {
    let (all, breaks) = (world.all::<Connection>(), world.resource::<Breaks>());
    let ratio = |connection: &Connection| connection.utilization.governing().0;
    let worst = all.iter().max_by(|a, b| ratio(a.1).total_cmp(&ratio(b.1)));
    let greatest =
        |value: fn(&Connection) -> f64| all.iter().map(|(_, connection)| value(connection)).fold(0.0, f64::max);
    let peak = greatest(|connection| connection.peak_utilization).max(breaks.peak_utilization);
    let describe = |&(id, connection): &(Id, &Connection)| {
        json!({
            "id": id,
            "at_m": connection.pose(world).map(|pose| pose.at.to_array().map(to_millimeter)),
            "mode": connection.utilization.governing().1,
            "area_m2": connection.section.area_m2(),
            "section": connection.section,
            "forces": connection.forces,
            "stresses": connection.stresses,
            "utilization": connection.utilization,
            "factor_of_safety": (ratio(connection) > UNLOADED).then(|| ratio(connection).recip()),
        })
    };
    json!({
        "count": all.len(),
        "largest_structure": largest_structure(&all),
        "broken": breaks.count,
        "yielded": breaks.yield_count,
        "greatest_plastic_strain": greatest(Connection::plastic_strain),
        "peak_utilization": peak,
        "least_factor_of_safety": (peak > UNLOADED).then(|| peak.recip()),
        "utilization": worst.map_or(0.0, |(_, connection)| ratio(connection)),
        "greatest_fatigue_damage": greatest(|connection| connection.fatigue_damage),
        "parts": world.count::<Part>(),
        "debris_energy_j": breaks.kinetic_j + breaks.fracture_j,
        "fracture_energy_j": breaks.fracture_j,
        "left_in_ground_kg": breaks.left_in_ground_kg,
        "unsolved_ticks": breaks.unsolved_ticks,
        "most_loaded": worst.map(describe),
        "greatest_stresses": {
            "axial_pa": greatest(|link| link.stresses.axial_pa.abs()),
            "bending_pa": greatest(|link| link.stresses.bending_pa.iter().sum()),
            "transverse_shear_pa": greatest(|link| link.stresses.transverse_shear_pa),
            "torsion_pa": greatest(|link| link.stresses.torsion_pa),
            "equivalent_pa": greatest(|link| link.stresses.equivalent_pa),
        },
        "greatest_utilization": {
            "tensile": greatest(|link| link.utilization.tensile),
            "compressive": greatest(|link| link.utilization.compressive),
            "shear": greatest(|link| link.utilization.shear),
            "equivalent": greatest(|link| link.utilization.equivalent),
            "buckling": greatest(|link| link.utilization.buckling),
            "bearing": greatest(|link| link.utilization.bearing),
        },
    })
}

/// The most connections that join up into one structure.
fn largest_structure(all: &[(Id, &Connection)]) -> usize {
    let (mut structures, mut first_at) = (UnionFind::new(all.len()), HashMap::new());
    for (index, (_, link)) in all.iter().enumerate() {
        for node in [link.part, link.other] {
            structures.union(index, *first_at.entry(node).or_insert(index));
        }
    }
    let mut sizes = vec![0; all.len()];
    structures.into_labeling().into_iter().for_each(|structure| sizes[structure] += 1);
    sizes.into_iter().max().unwrap_or(0)
}

/// The sentence for the record's `warnings`, if any frame could not be solved.
pub fn unsolved_warning(world: &World) -> Option<String> {
    let ticks = world.resource::<Breaks>().unsolved_ticks;
    (ticks > 0).then(|| format!("{ticks} tick(s) left a frame unsolved, and its connections unchecked"))
}

pub(crate) fn loose_bodies(world: &World) -> Value {
    json!({ "loose": world.all_where::<Body>(|body| is_loose(world, body)).len() })
}

pub(crate) fn timing(world: &World) -> Value {
    json!({ "non_finite_events": world.resource::<Debris>().non_finite_events() })
}

pub(crate) fn supports(world: &World) -> Value {
    let entry = |(id, joint): (Id, &Joint)| {
        joint.support?;
        // To the micronewton, which hides the rounding noise in components that are zero.
        let [force_n, moment_nm] = joint.reaction.map(|vector| vector.map(|part| (part * 1e6).round() / 1e6 + 0.0));
        Some(
            json!({ "at_m": world.joint_at(id)?.to_array().map(to_millimeter), "force_n": force_n, "moment_nm": moment_nm }),
        )
    };
    world.all::<Joint>().into_iter().filter_map(entry).collect()
}

pub(crate) fn breaks(world: &World) -> Value {
    events(world, &world.resource::<Breaks>().log)
}

pub(crate) fn yields(world: &World) -> Value {
    events(world, &world.resource::<Breaks>().yields)
}

fn events(world: &World, log: &[Break]) -> Value {
    let entry = |event: &Break| {
        json!({
            "seconds": event.tick.seconds(),
            "at_m": event.at.to_array().map(to_millimeter),
            "mode": event.mode,
            "material": world.resource::<Materials>()[event.material].name,
            "utilization": event.utilization,
            "forces": event.forces,
            "debris_energy_j": event.kinetic_j + event.fracture_j,
        })
    };
    log.iter().take(LISTED_BREAKS).map(entry).collect()
}
