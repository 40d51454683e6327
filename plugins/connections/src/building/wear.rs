//! What a blueprint cannot say of things that have been through a run: their cracks, damage, axles and motion.

use bevy::prelude::*;
use loadpath_bodies::{AsBuilt, Body, EditSolids, Exposure, Mobility, Pose, Solid, Solids};
use loadpath_core::{
    ById, Id,
    input::{self, Invalid, each, within},
};
use serde::{Deserialize, Serialize};

use super::{axles::Axle, centers::Centers, faces::MEETING_M};
use crate::{Connection, Part, Structure, graph::disconnect, groups::regroup};

/// A connection that is built again lies within this distance of where it was.
const SAME_PLACE_M: f32 = 2.0 * MEETING_M;
/// As fast as a file may say that a body moves or spins. They are game rules.
const FASTEST_M_S: f32 = 400.0;
const FASTEST_RAD_S: f32 = 10_000.0;

/// How the solids of a captured world differ from those that its blueprint builds. Each entry names a solid
/// by its center, and is passed over if that solid has been moved or taken out of the file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Wear {
    cracks: Vec<Crack>,
    damage: Vec<Damage>,
    marks: Vec<Marks>,
    axles: Vec<Axle>,
    motion: Vec<Motion>,
}

/// A place where a part touches another, or the ground, and is not joined to it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Crack {
    part: Vec3,
    at: Vec3,
}

/// How much of a connection's life is spent, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Damage {
    part: Vec3,
    at: Vec3,
    overload: f64,
    fatigue: f64,
}

/// What water, fire and breaks have left on a solid. The fields are those of [`Solid`] and [`Part`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Marks {
    solid: Vec3,
    moisture: f32,
    burn: f32,
    trimmed_m: [f32; 2],
    broken: bool,
}

/// That of the body that a solid belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Motion {
    solid: Vec3,
    /// Of the solid's center. A loose body has it in the blueprint instead.
    #[serde(default)]
    velocity: Option<Vec3>,
    spin: Vec3,
}

/// A part's connections at a point.
fn links_at(world: &World, part: Id, at: Vec3) -> Vec<Id> {
    let is_here =
        |link: &Connection| link.pose(&AsBuilt(world)).is_some_and(|pose| pose.at.distance(at) <= SAME_PLACE_M);
    world.links_of(part).filter(|(_, link)| is_here(link)).map(|(id, _)| id).collect()
}

/// A velocity as a file may give it. Rounding must not take it back over the limit.
pub(super) fn within_top_speed(velocity: Vec3) -> Vec3 {
    velocity.clamp_length_max(0.999 * FASTEST_M_S)
}

impl Wear {
    /// What makes `rebuilt`, a new world with the blueprint of `world`, go on as `world` would.
    pub fn between(world: &World, rebuilt: &World) -> Self {
        let (centers, mut wear) = (Centers::of(rebuilt), Self { axles: Axle::all_in(world), ..default() });
        for (id, solid, body, pose) in AsBuilt(world).all_placed() {
            let Some(twin) = centers.find(pose.at) else { continue };
            let welded = rebuilt.links_of(twin).filter_map(|(_, link)| Some(link.pose(&AsBuilt(rebuilt))?.at));
            let cracked = welded.filter(|&at| links_at(world, id, at).is_empty());
            wear.cracks.extend(cracked.map(|at| Crack { part: pose.at, at }));
            wear.damage.extend(world.links_of(id).filter_map(|(_, link)| Damage::of(link, pose, world)));
            wear.marks.extend(Marks::of(solid, pose, world.part(id)));
            if body.solids.first() == Some(&id) {
                wear.motion.extend(Motion::of(body, pose, world.part(id).is_some()));
            }
        }
        wear
    }

    /// Lays it on a new world, once everything is built.
    pub fn install(&self, world: &mut World) -> Result<(), Invalid> {
        let (centers, mut touched) = (Centers::of(world), Vec::new());
        each("cracks", &self.cracks, |&Crack { part, at }| {
            input::point("part", part).and(input::point("at", at))?;
            let links = centers.find(part).map(|part| links_at(world, part, at)).unwrap_or_default();
            touched.extend(links.into_iter().flat_map(|link| disconnect(world, link)));
            Ok(())
        })?;
        regroup(world, touched);
        each("damage", &self.damage, |damage| damage.install(world, &centers))?;
        each("marks", &self.marks, |marks| marks.install(world, &centers))?;
        each("axles", &self.axles, |axle| axle.install(world, &centers))?;
        each("motion", &self.motion, |motion| motion.install(world, &centers))
    }
}

impl Damage {
    fn of(link: &Connection, part: Pose, world: &World) -> Option<Self> {
        let (overload, fatigue) = (link.overload_damage, link.fatigue_damage.min(1.0));
        (overload + fatigue > 0.0).then_some(Self {
            part: part.at,
            at: link.pose(&AsBuilt(world))?.at,
            overload,
            fatigue,
        })
    }

    fn install(&self, world: &mut World, centers: &Centers) -> Result<(), Invalid> {
        input::point("part", self.part).and(input::point("at", self.at))?;
        within("overload", self.overload, 0.0..=1.0).and(within("fatigue", self.fatigue, 0.0..=1.0))?;
        for link in centers.find(self.part).map(|part| links_at(world, part, self.at)).unwrap_or_default() {
            if let Some(mut link) = world.by_id_mut::<Connection>(link) {
                (link.overload_damage, link.fatigue_damage) = (self.overload, self.fatigue);
                // The new section may number its corners differently, so each takes the worst.
                link.corners.iter_mut().for_each(|(_, sum)| *sum = self.fatigue);
            }
        }
        Ok(())
    }
}

impl Marks {
    fn of(solid: &Solid, pose: Pose, part: Option<&Part>) -> Option<Self> {
        let Solid { exposure: Exposure { moisture, burn }, trimmed_m, .. } = *solid;
        let marks = Self { solid: Vec3::ZERO, moisture, burn, trimmed_m, broken: part.is_some_and(|part| part.broken) };
        (marks != default()).then_some(Self { solid: pose.at, ..marks })
    }

    fn install(&self, world: &mut World, centers: &Centers) -> Result<(), Invalid> {
        input::point("solid", self.solid)?;
        within("moisture", self.moisture, 0.0..=100.0).and(within("burn", self.burn, 0.0..=100.0))?;
        self.trimmed_m.into_iter().try_for_each(|length_m| within("trimmed_m", length_m, 0.0..=500.0))?;
        let Some(id) = centers.find(self.solid) else { return Ok(()) };
        let Some(mut solid) = world.by_id_mut::<Solid>(id) else { return Ok(()) };
        solid.exposure = Exposure { moisture: self.moisture, burn: self.burn };
        let body = solid.body;
        world.by_id_mut::<Part>(id).into_iter().for_each(|mut part| part.broken = self.broken);
        for (end, length_m) in self.trimmed_m.into_iter().enumerate().filter(|(_, length_m)| *length_m > 0.0) {
            world.trim_solid(id, end, length_m);
            world.sync_body(body);
        }
        Ok(())
    }
}

impl Motion {
    fn of(body: &Body, solid: Pose, is_structure: bool) -> Option<Self> {
        let velocity = is_structure.then(|| within_top_speed(body.velocity_at(solid.at)));
        let spin = body.spin.clamp_length_max(0.999 * FASTEST_RAD_S);
        let moves = spin != Vec3::ZERO || velocity.is_some_and(|velocity| velocity != Vec3::ZERO);
        (moves && body.mobility == Mobility::Free).then_some(Self { solid: solid.at, velocity, spin })
    }

    fn install(&self, world: &mut World, centers: &Centers) -> Result<(), Invalid> {
        input::point("solid", self.solid)?;
        within("velocity", self.velocity.unwrap_or_default().length(), 0.0..=FASTEST_M_S.into())?;
        within("spin", self.spin.length(), 0.0..=FASTEST_RAD_S.into())?;
        let Some(id) = centers.find(self.solid).and_then(|solid| Some(world.solid(solid)?.body)) else { return Ok(()) };
        if let Some(mut body) = world.by_id_mut::<Body>(id).filter(|body| body.mobility == Mobility::Free) {
            let of_center = self.velocity.map(|velocity| velocity + self.spin.cross(body.center - self.solid));
            (body.velocity, body.spin) = (of_center.unwrap_or(body.velocity), self.spin);
            world.sync_body(id);
        }
        Ok(())
    }
}
