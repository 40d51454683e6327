//! Free bodies whose boxes enclose a space, and so float on more than their parts.
//!
//! A hull's [`Form`] is worked out when a fluid first reaches it, and again when its parts change. Only what
//! each compartment holds is saved, in [`Bilges`].

mod flooding;
mod form;
mod hold;
mod inspector;
mod lattice;
mod openings;
mod pressure;
mod shelter;
mod showing;
mod spaces;

use std::{collections::BTreeMap, sync::Arc};

use bevy::prelude::*;
use loadpath_bodies::{Body, Mobility, Pose, Solids};
use loadpath_core::Id;
use loadpath_terrain::{Terrain, Walls};
use serde::{Deserialize, Serialize};

use crate::{
    Fluid, Fluids,
    immersion::{ColumnCache, FluidView},
    sources::rain_m_s,
};
pub(crate) use form::FEWEST_PARTS;
use form::Form;
use hold::Hold;
pub(crate) use inspector::describe;
use lattice::Plate;
pub(crate) use pressure::HullForce;
use shelter::Shelters;
pub use showing::OpenHold;

/// A hull is launched, and so no wall, once its compartments carry this share of what its parts cannot. It is a
/// game rule, which lets the water run in under a hull before it has to lift it.
const LAUNCHING_SHARE: f32 = 0.5;

/// What each hull holds.
#[derive(Resource, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Bilges(BTreeMap<Id, Bilge>);

#[derive(PartialEq, Serialize, Deserialize)]
struct Bilge {
    fluid: Fluid,
    launched: bool,
    /// Where the body was.
    pose: Pose,
    /// A point within each compartment in the body's frame, and the volume that it holds.
    held_m3: Vec<(Vec3, f64)>,
}

/// A hull in this tick.
struct Hull {
    body: Id,
    form: Arc<Form>,
    fluid: Fluid,
    launched: bool,
    /// While it stands as a wall, the map has the water in it and around it, and it holds none of its own.
    is_wall: bool,
    held_m3: Vec<f64>,
    /// Above the origin of its frame.
    levels_m: Vec<f32>,
}

/// The hulls of this tick, in order of id. None of it is saved: each tick finds them before it uses them.
#[derive(Resource, Default)]
pub struct Hulls {
    found: Vec<Hull>,
    /// For each body that has been looked at, its boxes then and what they made.
    forms: BTreeMap<Id, (Vec<Plate>, Option<Arc<Form>>)>,
}

impl Hulls {
    /// Finds the hulls among the bodies that a fluid reaches, and among those that still hold some.
    pub(crate) fn find(
        &mut self,
        wet: &BTreeMap<Id, Fluid>,
        bilges: &Bilges,
        solids: &impl Solids,
        fluids: &Fluids,
        terrain: &Terrain,
        walls: &Walls,
    ) {
        self.forms.retain(|&id, _| solids.body(id).is_some());
        let laden = bilges.0.iter().filter(|(_, bilge)| bilge.held_m3.iter().any(|held| held.1 > 0.0));
        let mut candidates = wet.clone();
        candidates.extend(laden.map(|(&id, bilge)| (id, bilge.fluid)));
        let formed = candidates.into_iter().filter_map(|(id, fluid)| {
            let body = solids.body(id).filter(|body| body.mobility == Mobility::Free && body.center.is_finite())?;
            Some((id, body, fluid, self.form_of(id, form::plates(solids, body))?))
        });
        let formed: Vec<(Id, &Body, Fluid, Arc<Form>)> = formed.collect();
        let inherited =
            bilges.hand_down(&formed.iter().map(|hull| (hull.0, hull.1.pose, &*hull.3)).collect::<Vec<_>>());

        self.found.clear();
        for ((id, body, fluid, form), inherited) in formed.into_iter().zip(inherited) {
            let (view, holds) = (FluidView::open(fluids, terrain, fluid), holds(&form, body));
            let is_wall = body.solids.iter().any(|&solid| walls.includes(solid));
            let launched =
                bilges.0.get(&id).is_some_and(|bilge| bilge.launched) || is_lifted(&form, &holds, body, &view, is_wall);
            let held = |(hold, inherited): (&Hold, Option<f64>)| match inherited {
                _ if is_wall => 0.0,
                Some(held_m3) => held_m3,
                None => flooding::at_first_m3(hold, &view).into(),
            };
            let held_m3: Vec<f64> = holds.iter().zip(inherited).map(held).collect();
            let levels_m = holds.iter().zip(&held_m3).map(|(hold, &held_m3)| hold.level_of_m(held_m3 as f32)).collect();
            self.found.push(Hull { body: id, form, fluid, launched, is_wall, held_m3, levels_m });
        }
    }

    fn form_of(&mut self, id: Id, plates: Vec<Plate>) -> Option<Arc<Form>> {
        if self.forms.get(&id).is_none_or(|known| known.0 != plates) {
            let form = Form::of(&plates).map(Arc::new);
            self.forms.insert(id, (plates, form));
        }
        self.forms.get(&id)?.1.clone()
    }

    /// The force on each hull. It also lets a tick's water in and out.
    pub(crate) fn float(
        &mut self,
        solids: &impl Solids,
        fluids: &Fluids,
        terrain: &Terrain,
    ) -> BTreeMap<Id, HullForce> {
        let shelters = self.shelters(solids);
        let around = |hull: &Hull| shelters.holding(&[solids.body(hull.body)?.center], Some(hull.body));
        let carriers: Vec<_> = self.found.iter().map(around).collect();
        let mut forces = BTreeMap::new();
        for (hull, carrier) in self.found.iter_mut().zip(carriers).filter(|(hull, _)| !hull.is_wall) {
            let Some(body) = solids.body(hull.body) else { continue };
            let view = FluidView { fluids, terrain, fluid: hull.fluid, held: carrier.map(|(_, held)| held) };
            let (holds, mut force) = (holds(&hull.form, body), HullForce::new());
            for (index, hold) in holds.iter().enumerate() {
                force.add(hold, hull.held_m3[index] as f32, hull.levels_m[index], &view, body);
            }
            let rain_m_s = if hull.fluid == Fluid::Water { rain_m_s(fluids.rain_mm_h) as f32 } else { 0.0 };
            flooding::flood(&holds, &hull.levels_m, &mut hull.held_m3, &view, rain_m_s);
            forces.insert(hull.body, force);
        }
        forces
    }

    pub(crate) fn shelters<'a>(&'a self, solids: &'a impl Solids) -> Shelters<'a> {
        let floating = self.found.iter().filter(|hull| !hull.is_wall);
        Shelters::new(floating.filter_map(|hull| Some((hull, solids.body(hull.body)?))))
    }

    pub(crate) fn launched(&self) -> impl Iterator<Item = Id> {
        self.found.iter().filter(|hull| hull.launched).map(|hull| hull.body)
    }

    /// What is to be kept for the next tick.
    pub(crate) fn bilges(&self, solids: &impl Solids) -> Bilges {
        let bilge = |hull: &Hull| {
            let frame = hull.form.frame(Pose::default());
            let hearts = hull.form.compartments.iter().map(|compartment| frame.point(compartment.heart));
            let held_m3 = hearts.zip(hull.held_m3.iter().copied()).filter(|_| !hull.is_wall).collect();
            let pose = solids.body(hull.body)?.pose;
            Some((hull.body, Bilge { fluid: hull.fluid, launched: hull.launched, pose, held_m3 }))
        };
        Bilges(self.found.iter().filter_map(bilge).collect())
    }
}

impl Bilges {
    /// What each compartment of these hulls held in the last tick, if it is known. The hulls are in order of id. Where
    /// a hull has broken up or been built on, each volume goes to the compartment that is now where it was.
    fn hand_down(&self, hulls: &[(Id, Pose, &Form)]) -> Vec<Vec<Option<f64>>> {
        let mut held: Vec<_> = hulls.iter().map(|(_, _, form)| vec![None; form.compartments.len()]).collect();
        for (id, bilge) in &self.0 {
            let own = hulls.binary_search_by_key(id, |hull| hull.0).ok();
            for &(heart, held_m3) in &bilge.held_m3 {
                let within = |place: usize, pose: Pose, point: Vec3| {
                    let form = hulls[place].2;
                    Some((place, form.compartment_at(form.frame(pose).local(point))?))
                };
                let mut others =
                    (0..hulls.len()).filter_map(|place| within(place, hulls[place].1, bilge.pose.point(heart)));
                if let Some((place, index)) =
                    own.and_then(|own| within(own, default(), heart)).or_else(|| others.next())
                {
                    let room_m3 = f64::from(hulls[place].2.compartments[index].volume_m3);
                    let sum_m3: &mut Option<f64> = &mut held[place][index];
                    *sum_m3 = Some((sum_m3.unwrap_or(0.0) + held_m3).min(room_m3));
                }
            }
        }
        held
    }
}

fn holds<'a>(form: &'a Form, body: &Body) -> Vec<Hold<'a>> {
    form.compartments.iter().map(|compartment| Hold::new(compartment, form.frame(body.pose))).collect()
}

/// Whether the fluid around a hull is deep enough to launch it. A wall keeps the cells under it dry, so it is
/// judged by those off its corners, of which one may be on the bank.
fn is_lifted(form: &Form, holds: &[Hold], body: &Body, view: &FluidView, is_wall: bool) -> bool {
    let (frame, [low, high], mut cache) = (form.frame(body.pose), form.bounds(), ColumnCache::default());
    let middle = frame.point(low.midpoint(high)).xz();
    let reach = (Mat3::from_quat(frame.rotation).abs() * 0.5 * (high - low)).xz() + view.terrain.cell_m() as f32;
    let mut levels_m = [Vec2::ONE, Vec2::NEG_ONE, Vec2::new(1.0, -1.0), Vec2::new(-1.0, 1.0)].map(|corner| {
        let place = if is_wall { middle + corner * reach } else { middle };
        view.at(place, &mut cache).map_or(f32::NEG_INFINITY, |(level_m, _)| level_m - frame.at.y)
    });
    levels_m.sort_by(f32::total_cmp);
    let dry_m3 = |hold: &Hold| {
        let held_m3 = if is_wall { hold.immersed_m3(view) } else { 0.0 };
        (hold.volume_below_m3(hold.rim_heights_m().fold(levels_m[1], f32::min)) - held_m3).max(0.0)
    };
    let dry_m3: f32 = holds.iter().map(dry_m3).sum();
    dry_m3 > LAUNCHING_SHARE * (body.mass_kg / view.density_kg_m3() - form.parts_m3).max(0.0)
}

/// Finds the hulls of a world that has been loaded or rewound, so that it can be drawn before its next tick.
pub(crate) fn find_again(world: &mut World) -> Result<(), String> {
    let (mut hulls, bilges) = (Hulls::default(), world.resource::<Bilges>());
    let wet = bilges.0.iter().map(|(&id, bilge)| (id, bilge.fluid)).collect();
    hulls.find(&wet, bilges, &*world, world.resource(), world.resource(), world.resource());
    world.insert_resource(hulls);
    Ok(())
}
