//! Gathers what the fluids do to each body in a tick, and posts it.

use std::collections::{BTreeMap, BTreeSet};

use bevy::{platform::collections::HashMap, prelude::*};
use loadpath_bodies::{Body, Contact, Contacts, Load, Loads, Mobility, Pose, Solid, SolidQuery, Solids};
use loadpath_core::Id;
use loadpath_mechanics::{GRAVITY_M_S2, Portable};
use loadpath_terrain::{Afloat, Terrain, Walls};
use rayon::prelude::*;

use crate::{
    Fluid, Fluids,
    buoyancy::{Bather, FluidForce},
    clamps::Clamps,
    hulls::{Bilges, FEWEST_PARTS, HullForce, Hulls},
    immersion::FluidView,
    implicit::{self, Cargo, Inertia, Screw, Shoves},
    wake::Wake,
};

/// A solid is afloat when the fluid carries more than this share of its weight.
const AFLOAT_SHARE: f32 = 0.5;
/// A body afloat in a faster current than this is kept awake.
const DRIFTING_M_S: f32 = 0.005;
/// Fewer solids than this are not worth waking another thread for.
const SOLIDS_PER_TASK: usize = 256;

type Placed<'a> = (Id, &'a Solid, &'a Body, Pose);

/// What one fluid does to one solid that is not a wall.
struct Push<'a> {
    bather: Bather<'a>,
    felt: FluidForce,
    load: Load,
}

impl<'a> Push<'a> {
    fn new(view: FluidView<'a>, (on, solid, body, pose): Placed<'a>, dragged: bool) -> Self {
        let bather = Bather { view, solid, body, pose, dragged };
        let felt = bather.force();
        let load = Load { body: solid.body, on, at: pose.at, force_n: felt.force_n, torque_nm: felt.torque_nm };
        Self { bather, felt, load }
    }

    fn is_free(&self) -> bool {
        self.bather.body.mobility == Mobility::Free
    }

    fn is_adrift(&self) -> bool {
        let afloat = self.felt.force_n.y > AFLOAT_SHARE * self.bather.solid.mass_kg * GRAVITY_M_S2 as f32;
        afloat && self.is_free() && self.felt.fastest_current_m_s > DRIFTING_M_S
    }

    fn wake(&self) -> Option<Wake> {
        let Bather { view, body, pose, .. } = self.bather;
        let drag_n = self.load.force_n.xz();
        let drags = view.fluid == Fluid::Water && view.held.is_none() && drag_n != Vec2::ZERO && drag_n.is_finite();
        let cell = view.terrain.cell_at(pose.at.xz()).filter(|_| drags)?;
        Some(Wake { cell, drag_n, solid_m_s: body.velocity_at(pose.at).xz() })
    }
}

/// Posts the pressure on walls and hulls and the buoyancy and drag on all else, and gives the water the reaction.
pub(crate) fn push_bodies(
    mut fluids: ResMut<Fluids>,
    (terrain, walls, solids): (Res<Terrain>, Res<Walls>, SolidQuery),
    (mut hulls, mut bilges, mut afloat): (ResMut<Hulls>, ResMut<Bilges>, ResMut<Afloat>),
    (contacts, mut shoves): (Res<Contacts>, ResMut<Shoves>),
    mut inbox: ResMut<Loads>,
    mut clamps: ResMut<Clamps>,
) {
    let views: Vec<FluidView> = FluidView::all_in_use(&fluids, &terrain);
    let placed = if views.is_empty() { Vec::new() } else { within_reach(&solids, &views) };
    let is_wall = |id: Id| walls.includes(id) || fluids.within_walls.binary_search(&id).is_ok();
    let (mut pushes, welded) = push_in_the_open(&placed, &views, is_wall);

    hulls.find(&welded, &bilges, &solids, &fluids, &terrain, &walls);
    let stowed = stow_cargo(&mut pushes, &placed, &hulls, &solids, (&fluids, &terrain), is_wall);
    let mut hull_forces = hulls.float(&solids, &fluids, &terrain);
    *bilges = hulls.bilges(&solids);
    afloat.0 = hulls.launched().chain(stowed).collect();

    let on_hulls = step_light_bodies(&mut pushes, &mut hull_forces, &solids, &contacts, &mut shoves);
    clamps.fluid_drag += pushes.iter().filter(|push| push.felt.stiff_drag && push.is_free()).count() as u64;
    let in_a_current = pushes.iter().filter(|push| push.felt.fastest_current_m_s > DRIFTING_M_S);
    let carried = |push: &&Push| hull_forces.get(&push.load.body).is_some_and(|force| force.floats);
    let adrift = in_a_current.filter(|push| push.is_adrift() || carried(push));
    inbox.keep_awake.append(&mut adrift.map(|push| push.load.body).collect());

    let loads = fluids.wall_loads.iter().chain(pushes.iter().map(|push| &push.load)).chain(&on_hulls);
    for load in loads {
        if load.force_n.is_finite() && load.torque_nm.is_finite() {
            inbox.forces.push(*load);
        } else {
            clamps.fluid_loads_dropped += 1;
        }
    }
    let wakes: Vec<Wake> = pushes.iter().filter_map(Push::wake).collect();
    let (water, cell_area_m2) = (&mut fluids.water, terrain.cell_m().squared());
    clamps.fluid_wake += wakes.iter().map(|wake| u64::from(wake.push(water, cell_area_m2))).sum::<u64>();
}

/// Every solid, less the parts of frames that stand clear above all the fluid around them.
fn within_reach<'a>(solids: &'a SolidQuery, views: &[FluidView]) -> Vec<Placed<'a>> {
    let highest_m = |(id, body): (Id, &Body)| {
        let bounds = body.flexing?.bounds.map(Vec3::xz);
        let of_view = |view: &FluidView| {
            let surface_m = |cell| view.surface_m(cell).unwrap_or(f32::NEG_INFINITY);
            view.terrain.greatest_around(bounds, 4 * body.solids.len(), surface_m)
        };
        Some((id, views.iter().map(of_view).fold(f32::NEG_INFINITY, f32::max)))
    };
    let surfaces_m: HashMap<Id, f32> = solids.bodies.unordered().filter_map(highest_m).collect();
    solids.placed_where(|_, solid, _, pose| {
        let surface_m = solid.bent.and_then(|_| surfaces_m.get(&solid.body));
        surface_m.is_none_or(|&surface_m| surface_m > pose.at.y - 0.5 * solid.shape.size().length())
    })
}

/// The push on each solid as if there were no hulls, and the wet bodies that have parts enough to be one.
fn push_in_the_open<'a>(
    placed: &[Placed<'a>],
    views: &[FluidView<'a>],
    is_wall: impl Fn(Id) -> bool + Sync,
) -> (Vec<Push<'a>>, BTreeMap<Id, Fluid>) {
    let push_some = |some: &[Placed<'a>]| {
        let (mut pushes, mut welded) = (Vec::new(), Vec::new());
        for &(on, solid, body, pose) in some {
            let reach = solid.shape.reach(pose.rotation);
            let may_be_hull = body.mobility == Mobility::Free && body.solids.len() >= FEWEST_PARTS;
            for &view in views {
                // A hull that stands as a wall may keep the fluid a whole cell away.
                let is_known = welded.last() == Some(&(solid.body, view.fluid));
                if may_be_hull && !is_known && view.reaches(pose.at, reach, view.terrain.cell_m() as f32) {
                    welded.push((solid.body, view.fluid));
                }
                if view.reaches(pose.at, reach, 0.0) && !is_wall(on) {
                    pushes.push(Push::new(view, (on, solid, body, pose), true));
                }
            }
        }
        (pushes, welded)
    };
    let tasks: Vec<_> = placed.par_chunks(SOLIDS_PER_TASK).with_max_len(1).map(push_some).collect();
    let (mut pushes, mut welded) = (Vec::with_capacity(tasks.iter().map(|task| task.0.len()).sum()), BTreeMap::new());
    for (mut some, bodies) in tasks {
        pushes.append(&mut some);
        for (body, fluid) in bodies {
            // Water lies over lava, so it is what a hull in both floats in.
            let known = welded.entry(body).or_insert(fluid);
            *known = if fluid == Fluid::Water { fluid } else { *known };
        }
    }
    (pushes, welded)
}

/// Gives whatever is inside a hull the push of what that hull holds, in place of the open fluid's. Returns their bodies.
fn stow_cargo<'a>(
    pushes: &mut Vec<Push<'a>>,
    placed: &[Placed<'a>],
    hulls: &Hulls,
    solids: &impl Solids,
    (fluids, terrain): (&'a Fluids, &'a Terrain),
    is_wall: impl Fn(Id) -> bool,
) -> Vec<Id> {
    let shelters = hulls.shelters(solids);
    if shelters.is_empty() {
        return Vec::new();
    }
    let stowed = placed.iter().filter(|(_, _, body, _)| body.mobility == Mobility::Free).filter_map(|&placed| {
        let (fluid, held) = shelters.around(placed.1, placed.3)?;
        Some((placed.0, (FluidView { fluids, terrain, fluid, held: Some(held) }, placed)))
    });
    let stowed: BTreeMap<Id, (FluidView, Placed)> = stowed.collect();
    pushes.retain(|push| !stowed.contains_key(&push.load.on));
    for push in pushes.iter_mut().filter(|push| shelters.is_dry_inner_part(push.load.body, push.load.on)) {
        let Bather { view, solid, body, pose, .. } = push.bather;
        *push = Push::new(view, (push.load.on, solid, body, pose), false);
    }
    let wet = stowed.values().filter(|(view, (on, solid, _, pose))| {
        view.reaches(pose.at, solid.shape.reach(pose.rotation), 0.0) && !is_wall(*on)
    });
    pushes.extend(wet.map(|&(view, placed)| Push::new(view, placed, true)));
    stowed.values().map(|(_, (_, solid, ..))| solid.body).collect()
}

/// Takes the give off the pushes on each hull, and on each body that is too light for them. Returns the loads of the hulls.
fn step_light_bodies(
    pushes: &mut [Push],
    hull_forces: &mut BTreeMap<Id, HullForce>,
    solids: &impl Solids,
    contacts: &Contacts,
    shoves: &mut Shoves,
) -> Vec<Load> {
    let last = std::mem::take(&mut shoves.0);
    let stiff = pushes.iter().filter(|push| push.felt.stiff && push.is_free()).map(|push| push.load.body);
    let light: BTreeSet<Id> = stiff.chain(last.keys().copied()).collect();
    let mut by_body: BTreeMap<Id, Vec<&mut Push>> = hull_forces.keys().map(|&id| (id, Vec::new())).collect();
    for push in pushes.iter_mut().filter(|push| push.is_free()) {
        if light.contains(&push.load.body) || hull_forces.contains_key(&push.load.body) {
            by_body.entry(push.load.body).or_default().push(push);
        }
    }
    let mut pressing: BTreeMap<Id, BTreeMap<Id, Vec<&Contact>>> = BTreeMap::new();
    for contact in contacts.iter().filter(|contact| by_body.contains_key(&contact.body)) {
        let Some(by) = contact.by else { continue };
        pressing.entry(contact.body).or_default().entry(by).or_default().push(contact);
    }
    let mut on_hulls = Vec::new();
    for (id, mut own) in by_body {
        let Some(body) = solids.body(id) else { continue };
        let (hull, mass) = (hull_forces.get_mut(&id), Inertia::of_body(solids, body));
        let gives: Vec<Inertia> = own.iter().map(|push| push.bather.give()).collect();
        let (force, give) = hull.as_ref().map_or((Screw::default(), Inertia::ZERO), |hull| (hull.total, hull.give));
        let force = own.iter().fold(force, |sum, push| sum + Screw::of(&push.load, body.center));
        let give = gives.iter().fold(give, |sum, give| sum + *give);
        let mut cargo = Cargo::NONE;
        for (&by, contacts) in pressing.get(&id).into_iter().flatten() {
            if let Some(load) = solids.body(by).filter(|load| load.mobility == Mobility::Free) {
                cargo.add(solids, load, contacts, body.center);
            }
        }
        let (acceleration, shove) = implicit::step(body, &mass, (force, &give), &cargo, last.get(&id));
        for (push, give) in own.iter_mut().zip(&gives) {
            (Screw::default() - give.times(acceleration)).add_to(&mut push.load, body.center);
        }
        if let Some(hull) = hull {
            hull.total = hull.total - hull.give.times(acceleration);
            on_hulls.extend(hull.loads(solids, id, body, &mass));
        }
        if acceleration.linear.is_finite() && acceleration.angular.is_finite() {
            shoves.0.insert(id, shove);
        }
    }
    on_hulls
}
