//! Putting places in a world and taking them out, and keeping hold of their parts.

use bevy::prelude::*;
use loadpath_bodies::{Halved, Solids, Spring};
use loadpath_connections::Remove;
use loadpath_core::{
    ById, Id, Tick, WorldEdit,
    input::{self, Invalid, each, within},
};
use loadpath_fluids::Fluids;
use loadpath_terrain::{Cell, Terrain};
use serde::{Deserialize, Serialize};

use crate::{
    Kind, Place, Village,
    driving::Journey,
    harm::{Harm, Loss},
};

const MOST_PLACES: f64 = 200.0;
/// Ground that begins under more water than this is a stream or a sea, and no part of the place.
const DRY_M: f64 = 0.05;

/// A [`Place`], with what has happened to it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Watched {
    pub spec: Place,
    /// Each solid, with its first center and its mass.
    pub(crate) parts: Vec<(Id, Vec3, f32)>,
    /// Each cell, with its first height.
    pub(crate) ground: Vec<(Cell, f32)>,
    pub(crate) mooring: Option<Id>,
    pub(crate) journey: Option<Journey>,
    /// Where it now is.
    pub(crate) at: Vec3,
    pub(crate) worst: Harm,
    pub(crate) loss: Option<Loss>,
}

/// Removes the place of this name, with what was built for it.
#[derive(Clone, Debug, PartialEq)]
pub struct RemovePlace(pub String);

impl Watched {
    pub fn was_built_with(&self, solid: Id) -> bool {
        self.own_parts().any(|part| part == solid)
    }

    pub(crate) fn has_part(&self, solid: Id) -> bool {
        self.parts.iter().any(|part| part.0 == solid)
    }

    /// Those that were built for it.
    fn own_parts(&self) -> impl Iterator<Item = Id> {
        self.parts.iter().map(|part| part.0).filter(|_| !matches!(self.spec.kind, Kind::Structure { .. }))
    }
}

impl Village {
    /// Run it once the pools are filled, since boats float on them.
    pub fn install(places: &[Place], world: &mut World) -> Result<(), Invalid> {
        each("village", places, |place| place.apply(world).map(drop))
    }

    /// The places, to be built again as new. What has been lost is left out, and its ruins stay as plain parts.
    pub fn capture(world: &World) -> Vec<Place> {
        world.resource::<Self>().standing().map(|place| place.spec.clone()).collect()
    }

    /// Whether installing those would build this solid again.
    pub fn rebuilds(&self, solid: Id) -> bool {
        self.standing().any(|place| place.was_built_with(solid))
    }

    fn standing(&self) -> impl Iterator<Item = &Watched> {
        self.places.iter().filter(|place| place.loss.is_none())
    }

    /// A name that no place has yet.
    pub fn unused_name(&self, wanted: &str) -> String {
        let names = std::iter::once(wanted.to_owned()).chain((2..).map(|number| format!("{wanted} {number}")));
        names.take(self.places.len() + 1).find(|name| self.position(name).is_none()).unwrap_or_default()
    }

    fn position(&self, name: &str) -> Option<usize> {
        self.places.iter().position(|place| place.spec.name == name)
    }
}

impl WorldEdit for Place {
    type Inverse = RemovePlace;

    fn check(&self, world: &World) -> Result<(), Invalid> {
        self.check_on(world.resource())
    }

    fn apply(&self, world: &mut World) -> Result<Option<RemovePlace>, Invalid> {
        let (blueprint, village) = (self.blueprint(world.resource(), world.resource())?, world.resource::<Village>());
        within("the number of places", (village.places.len() + 1) as f64, 0.0..=MOST_PLACES)?;
        if village.position(&self.name).is_some() {
            return Err(Invalid::new(format!("there is already a place called `{}`", self.name)).in_field("name"));
        }
        let ids = if matches!(self.kind, Kind::Structure { .. }) {
            let inside = world.placed_where(|_, _, _, pose| self.covers(pose.at.xz()));
            let ids = Some(inside.into_iter().map(|solid| solid.0).collect::<Vec<_>>()).filter(|ids| !ids.is_empty());
            ids.ok_or_else(|| Invalid::new("nothing is built in that rectangle").in_field("at"))?
        } else {
            blueprint.build(world)?
        };
        let (terrain, water) = (world.resource::<Terrain>(), world.resource::<Fluids>().water());
        let part = |&id: &Id| world.placed(id).map(|(solid, pose)| (id, pose.at, solid.mass_kg));
        let dry = self.cells(terrain).into_iter().filter(|&cell| water.depth_m(cell) < DRY_M);
        let watched = Watched {
            spec: self.clone(),
            parts: ids.iter().filter_map(part).collect(),
            ground: dry.map(|cell| (cell, terrain.heights()[cell] as f32)).collect(),
            mooring: ids.iter().copied().find(|&id| world.by_id::<Spring>(id).is_some()),
            journey: Journey::of(self, ids.first().copied(), world, *world.resource::<Tick>()),
            at: self.at.extend(terrain.height_at(self.at).unwrap_or_default()).xzy(),
            worst: default(),
            loss: None,
        };
        world.resource_mut::<Village>().places.push(watched);
        Ok(Some(RemovePlace(self.name.clone())))
    }
}

impl WorldEdit for RemovePlace {
    type Inverse = Place;

    fn check(&self, _: &World) -> Result<(), Invalid> {
        Ok(())
    }

    fn apply(&self, world: &mut World) -> Result<Option<Place>, Invalid> {
        let mut village = world.resource_mut::<Village>();
        let names = village.places.iter().map(|place| place.spec.name.as_str());
        let position = village.position(&self.0).ok_or_else(|| input::unknown("place", &self.0, names))?;
        let removed = village.places.remove(position);
        Remove(removed.own_parts().collect()).apply(world)?;
        Ok(Some(removed.spec))
    }
}

/// A part that cracks in two still belongs to its place.
pub(crate) fn follow_halves(halved: On<Halved>, mut village: ResMut<Village>) {
    for place in &mut village.places {
        if let Some(part) = place.parts.iter_mut().find(|part| part.0 == halved.whole) {
            let ((_, first, mass_kg), offset) = (*part, halved.pose.rotation * halved.offset);
            *part = (halved.halves[0], first - offset, 0.5 * mass_kg);
            place.parts.push((halved.halves[1], first + offset, 0.5 * mass_kg));
        }
    }
}
