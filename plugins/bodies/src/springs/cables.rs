//! Cables, which have weight, hang when slack, and may be pulled tight.

use std::f64::consts::PI;

use bevy::prelude::*;
use loadpath_core::{
    ById, Id, MaterialId, Materials,
    input::{Invalid, within},
};
use loadpath_mechanics::{GRAVITY_M_S2, Portable};
use serde::{Deserialize, Serialize};

use crate::{AsBuilt, BodySpec, Shape, Solids, Spring, SpringEnd};

/// A cable's damping over its stiffness. It is a game rule, which gives about 1% at 1 Hz.
const RELAXATION_S: f64 = 0.003;
/// A knot's radius, in the cable's diameters, and the least that can be clicked. They are game rules.
const KNOT_DIAMETERS: f32 = 2.5;
const SMALLEST_KNOT_M: f32 = 0.04;
const MOST_KNOTS: f64 = 100.0;

/// What makes a tether a cable.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cable {
    pub diameter_m: f32,
    pub material: MaterialId,
    pub volume_m3: f64,
    pub weight_n: f64,
}

/// A solid rod of a material, too thin to push or to resist bending.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CableSpec {
    pub from: SpringEnd,
    pub to: SpringEnd,
    pub diameter: f32,
    /// Steel if not given.
    #[serde(default)]
    pub material: Option<String>,
    /// The tension that it is pulled to between its ends as they were built, in newtons.
    #[serde(default)]
    pub prestress: Option<f64>,
    /// How far its middle hangs below the line between its ends, in place of a prestress.
    #[serde(default)]
    pub sag: Option<f32>,
    /// With no tension, in place of either.
    #[serde(default)]
    pub length: Option<f64>,
    /// Loose balls at even steps along it, from which other cables can hang.
    #[serde(default)]
    pub knots: u16,
}

impl CableSpec {
    /// Straight, of steel, and with no prestress.
    pub fn new(from: SpringEnd, to: SpringEnd, diameter: f32) -> Self {
        Self { from, to, diameter, material: None, prestress: None, sag: None, length: None, knots: 0 }
    }

    pub fn material_name(&self) -> &str {
        self.material.as_deref().unwrap_or("steel")
    }

    fn area_m2(&self) -> f64 {
        0.25 * PI * f64::from(self.diameter).squared()
    }

    /// Every check that needs no world.
    pub fn check_numbers(&self, materials: &Materials) -> Result<(), Invalid> {
        self.from.check_point("from").and(self.to.check_point("to"))?;
        within("diameter", self.diameter, 0.001..=2.0).and(within("knots", self.knots, 0.0..=MOST_KNOTS))?;
        let strength_n = materials.find_structural(self.material_name())?.0.strengths.tensile_pa * self.area_m2();
        self.prestress.map_or(Ok(()), |prestress| within("prestress", prestress, 0.0..=strength_n))?;
        self.sag.map_or(Ok(()), |sag| within("sag", sag, 0.0..=1000.0))?;
        self.length.map_or(Ok(()), |length| within("length", length, 0.01..=1e5))?;
        if [self.prestress.is_some(), self.sag.is_some(), self.length.is_some()].into_iter().filter(|&is| is).count()
            > 1
        {
            return Err(Invalid::new("give only one of `prestress`, `sag` and `length`, since each sets the others"));
        }
        Ok(())
    }

    /// Where its knots go, between ends at these points.
    pub fn knots_between(&self, [from, to]: [Vec3; 2]) -> Vec<Vec3> {
        let spare_m = self.length.map_or(0.0, |length| (length as f32 - from.distance(to)).max(0.0));
        let sag_m = self.sag.unwrap_or((3.0 / 8.0 * spare_m * from.distance(to)).sqrt());
        let shares = (1..=self.knots).map(|knot| f32::from(knot) / f32::from(self.knots + 1));
        shares.map(|share| from.lerp(to, share) - Vec3::Y * 4.0 * sag_m * share * (1.0 - share)).collect()
    }

    /// The length with no tension of a stretch that has this span, by the parabola.
    fn rest_length_m(&self, span_m: Vec3, weight_n_m: f64, rigidity_n: f64) -> f64 {
        let (chord_m, level_m) = (f64::from(span_m.length()), f64::from(span_m.xz().length()));
        let is_whole = self.knots == 0;
        let length_m = match (self.prestress, self.sag, self.length) {
            (Some(tension_n), ..) if tension_n > 0.0 => {
                let slack = ((weight_n_m * level_m / tension_n).squared() / 24.0).min(0.5);
                chord_m / (1.0 + tension_n / rigidity_n - slack)
            }
            (_, Some(sag_m), _) if is_whole => {
                chord_m + 8.0 / 3.0 * (f64::from(sag_m) * level_m).squared() / chord_m.cubed()
            }
            (.., Some(length_m)) if is_whole => length_m,
            _ => chord_m,
        };
        length_m.max(0.01)
    }

    /// Returns the ids of its knots and its stretches.
    pub fn spawn(&self, world: &mut World) -> Result<Vec<Id>, Invalid> {
        self.check_numbers(world.resource())?;
        let (materials, mut ends) = (world.resource::<Materials>(), vec![self.from.find(world)?, self.to.find(world)?]);
        let (material, (structural, youngs_pa)) =
            (materials.find(self.material_name())?, materials.find_structural(self.material_name())?);
        let (area_m2, weight_n_m) = (self.area_m2(), self.area_m2() * materials[material].density_kg_m3 * GRAVITY_M_S2);
        let place = |world: &World, (solid, at): (Option<Id>, Vec3)| {
            solid.and_then(|solid| Some(AsBuilt(world).placed(solid)?.1.point(at))).unwrap_or(at)
        };
        let (radius, mut built) = ((KNOT_DIAMETERS * self.diameter).max(SMALLEST_KNOT_M), Vec::new());
        for at in self.knots_between([place(world, ends[0]), place(world, ends[1])]) {
            built.push(BodySpec::new(Shape::Ball { radius }, at, self.material_name()).spawn(world)?);
            ends.insert(ends.len() - 1, (built.last().copied(), Vec3::ZERO));
        }
        for pair in ends.windows(2) {
            let span_m = place(world, pair[1]) - place(world, pair[0]);
            let rest_length_m = self.rest_length_m(span_m, weight_n_m, youngs_pa * area_m2);
            let (stiffness_n_m, volume_m3) = (youngs_pa * area_m2 / rest_length_m, area_m2 * rest_length_m);
            built.push(world.spawn_with_id(Spring {
                ends: [pair[0], pair[1]],
                stiffness_n_m,
                damping_n_s_m: RELAXATION_S * stiffness_n_m,
                rest_length_m,
                tether: true,
                strength_n: Some(structural.strengths.tensile_pa * area_m2),
                tension_n: 0.0,
                cable: Some(Cable {
                    diameter_m: self.diameter,
                    material,
                    volume_m3,
                    weight_n: weight_n_m * rest_length_m,
                }),
            }));
        }
        Ok(built)
    }
}

impl Spring {
    /// The end that names each of its points as built.
    pub fn named_ends(&self, solids: &impl Solids) -> Option<[SpringEnd; 2]> {
        let points = self.points(&AsBuilt(solids))?;
        let is_tied = |end: usize| self.ends[end].0.is_some();
        Some([0, 1].map(|end| if is_tied(end) { SpringEnd::At(points[end]) } else { SpringEnd::World(points[end]) }))
    }
}
