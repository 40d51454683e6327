//! Studies of a world as it stands, with ranges to start from. The spreads are illustrative, like the materials.

use std::collections::BTreeSet;

use bevy::prelude::*;
use loadpath_bodies::Solid;
use loadpath_connections::{Part, Structure};
use loadpath_core::{ById, Id, Material, MaterialId, Materials, input::Invalid, to_millimeter};
use loadpath_terrain::Terrain;
use loadpath_uq::{Distribution, Failure, Input, Model, Output, Start, Study};

/// Coefficients of variation.
const COHESION_SPREAD: f64 = 0.3;
const FRICTION_SPREAD: f64 = 0.1;
const DENSITY_SPREAD: f64 = 0.05;
const STRENGTH_SPREAD: f64 = 0.2;
const STIFFNESS_SPREAD: f64 = 0.1;
const BEARING_SPREAD: f64 = 0.25;
const LOAD_SPREAD: f64 = 0.15;
/// Long enough for an overloaded connection to break.
const STRUCTURE_SECONDS: f64 = 2.0;
const WORLDS: usize = 48;

fn around(mean: f64, spread: f64) -> Distribution {
    Distribution::LogNormal { mean, std_dev: (mean * spread * 1e6).round() / 1e6 }
}

fn paths<'a>(materials: &'a [&Material], field: &'a str) -> impl Iterator<Item = String> + 'a {
    // A dot or a bracket in a name would read as more of the path.
    let plain = materials.iter().filter(|material| !material.name.contains(['.', '[', ']']));
    plain.map(move |material| format!("materials.{}.{field}", material.name))
}

/// Anything from as wet as it is now to soaked, and more often dry.
fn wetness() -> Input {
    Input::new("moisture", Distribution::Triangular { min: 0.0, mode: 0.0, max: 100.0 })
}

pub fn slope(world: &World, at: Vec2) -> Result<Study, Invalid> {
    let terrain = world.resource::<Terrain>();
    let cell = terrain.require_cell(at)?;
    let material = &world.resource::<Materials>()[terrain.surface(cell)];
    let soil = material.soil.as_ref().ok_or_else(|| Invalid::new(format!("bare {} cannot slide", material.name)))?;
    let input = |name, field, distribution| Input::new(name, distribution).setting(paths(&[material], field));
    let mean = soil.friction_angle_deg;
    let std_dev = (mean * FRICTION_SPREAD * 100.0).round() / 100.0;
    let friction = Distribution::TruncatedNormal { mean, std_dev, min: 1.0, max: 60.0 };
    let mut inputs = vec![input("friction angle (°)", "soil.friction_angle_deg", friction)];
    if soil.cohesion_pa > 0.0 {
        inputs.push(input("cohesion (Pa)", "soil.cohesion_pa", around(soil.cohesion_pa, COHESION_SPREAD)));
    }
    inputs
        .extend([input("density (kg/m³)", "density_kg_m3", around(material.density_kg_m3, DENSITY_SPREAD)), wetness()]);
    let [x, z] = terrain.position(cell).to_array().map(|meters| to_millimeter(meters) as f32);
    let name = format!("Will the {} at {x}, {z} slide?", material.name);
    Ok(Study::new(&name, 2000, Model::Ground { world: None, at: (x, z) }, inputs, Some(Failure::Below(1.0))))
}

fn distinct(world: &World, ids: impl IntoIterator<Item = MaterialId>) -> Vec<&Material> {
    ids.into_iter().collect::<BTreeSet<_>>().into_iter().map(|id| &world.resource::<Materials>()[id]).collect()
}

pub fn hazard(world: &World) -> Result<Study, Invalid> {
    let terrain = world.resource::<Terrain>();
    let mut soils = distinct(world, (0..terrain.heights().rows()).flat_map(|row| terrain.surface_row(row)));
    soils.retain(|material| material.soil.is_some());
    if soils.is_empty() {
        return Err(Invalid::new("this world has no soil to slide"));
    }
    let factor = |name, field, distribution| Input::new(name, distribution).scaling(paths(&soils, field));
    let friction = Distribution::TruncatedNormal { mean: 1.0, std_dev: FRICTION_SPREAD, min: 0.7, max: 1.3 };
    let inputs = vec![
        factor("friction angle factor", "soil.friction_angle_deg", friction),
        factor("cohesion factor", "soil.cohesion_pa", around(1.0, COHESION_SPREAD)),
        factor("density factor", "density_kg_m3", around(1.0, DENSITY_SPREAD)),
        wetness(),
    ];
    let model = Model::Hazard { world: None, start: Start::Now, seconds: 0.0 };
    Ok(Study::new("Where may the ground slide?", 200, model, inputs, Some(Failure::Above(0.0))))
}

/// Varies the materials of these solids, and every load.
fn of_solids(world: &World, name: &str, solids: &[Id], output: Output, failure: Failure) -> Result<Study, Invalid> {
    let mut materials = distinct(world, solids.iter().filter_map(|&id| Some(world.by_id::<Solid>(id)?.material)));
    materials.retain(|material| material.structural.is_some());
    if materials.is_empty() {
        return Err(Invalid::new("there is no connection here that could break"));
    }
    let strength = |material: &&Material| {
        Input::new(&format!("{} strength factor", material.name), around(1.0, STRENGTH_SPREAD))
            .scaling(paths(&[material], "structural.strengths"))
    };
    let stiffness =
        Input::new("stiffness factor", around(1.0, STIFFNESS_SPREAD)).scaling(paths(&materials, "youngs_pa"));
    let load = Input::new("load factor", around(1.0, LOAD_SPREAD)).setting(["load_factor".into()]);
    let on_footings = solids.iter().flat_map(|&id| world.links_of(id)).any(|(_, link)| link.utilization.bearing > 0.0);
    let bearing = on_footings.then(|| {
        Input::new("ground bearing factor", around(1.0, BEARING_SPREAD)).scaling(["materials[*].bearing_pa".into()])
    });
    let strengths = materials.iter().map(strength).filter(|input| !input.scales.is_empty());
    let inputs = strengths.chain(bearing).chain([stiffness, load]);
    let model = Model::World { world: None, start: Start::Now, seconds: STRUCTURE_SECONDS, output };
    Ok(Study::new(name, WORLDS, model, inputs.collect(), Some(failure)))
}

pub fn part(world: &World, part: Id) -> Result<Study, Invalid> {
    world.by_id::<Part>(part).ok_or_else(|| Invalid::new(format!("there is no part with the id {}", part.0)))?;
    let joined: Vec<Id> = world.links_of(part).flat_map(|(_, link)| [link.part, link.other]).collect();
    of_solids(world, &format!("Will part {} hold?", part.0), &joined, Output::Part(part.0), Failure::Below(1.0))
}

pub fn structures(world: &World) -> Result<Study, Invalid> {
    let joined = world.all::<Part>().into_iter().filter(|(_, part)| !part.links.is_empty());
    let (parts, output) = (joined.map(|(id, _)| id).collect::<Vec<_>>(), "connections.utilization".into());
    of_solids(world, "Will everything hold?", &parts, Output::Greatest(output), Failure::Above(1.0))
}
