//! The list of every edit. Each belongs to a plugin, which checks it, applies it, and gives its inverse.

use bevy::prelude::*;
use loadpath_bodies::Hand;
use loadpath_connections::{Blueprint, Budget, MoveJoint, Remove, RemoveAt, Restyle, Span};
use loadpath_core::{
    Id, WorldEdit,
    edit::{NoInverse, Rules},
    input::{Invalid, within},
};
use loadpath_fluids::{
    Dispersion, Edges, Fill, Operate, Pour, Rain, RemoveSource, RemoveWaterwork, Source, Tsunami, Waterwork,
};
use loadpath_goals::GoalEdit;
use loadpath_hazards::{Eruption, GroundMotion, NanTarget, Quake, Sweep};
use loadpath_instruments::InstrumentEdit;
use loadpath_terrain::{LandDrain, Patch, RemoveLandDrain, Riprap, Sculpt, Stones, TimeLapse};
use loadpath_tube_sort::BenchEdit;
use loadpath_village::{Place, RemovePlace};
use serde::{Deserialize, Serialize};

use crate::Perturbation;

/// Makes [`Edit`] from lines of the form `Variant(Type)`, where the type is a [`WorldEdit`]. Where files
/// hold a plain value, `Variant(Value) as Newtype` names the [`WorldEdit`] that wraps it.
macro_rules! list_edits {
    ($($(#[$attribute:meta])* $variant:ident($payload:ty) $(as $newtype:ident)?,)*) => {
        /// A change to a world, as a file, a script or a tool gives it. `docs/files.md` describes each.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum Edit {
            $($(#[$attribute])* $variant($payload),)*
        }

        impl WorldEdit for Edit {
            type Inverse = Self;

            fn check(&self, world: &World) -> Result<(), Invalid> {
                match self {
                    $(Self::$variant(edit) => WorldEdit::check(list_edits!(@owned edit $($newtype)?), world),)*
                }
            }

            fn apply(&self, world: &mut World) -> Result<Option<Self>, Invalid> {
                Ok(match self {
                    $(Self::$variant(edit) => WorldEdit::apply(list_edits!(@owned edit $($newtype)?), world)?.map(Self::from),)*
                })
            }

            fn permit(&self, world: &World, rules: &Rules) -> Result<(), Invalid> {
                match self {
                    $(Self::$variant(edit) => WorldEdit::permit(list_edits!(@owned edit $($newtype)?), world, rules),)*
                }
            }
        }

        $(list_edits!(@from $variant($payload) $($newtype)?);)*
    };
    (@owned $edit:ident) => { $edit };
    (@owned $edit:ident $newtype:ident) => { &$newtype($edit.to_owned()) };
    (@from $variant:ident($payload:ty)) => {
        impl From<$payload> for Edit {
            fn from(edit: $payload) -> Self {
                Self::$variant(edit)
            }
        }
    };
    (@from $variant:ident($payload:ty) $newtype:ident) => {
        impl From<$newtype> for Edit {
            fn from(edit: $newtype) -> Self {
                Self::$variant(edit.0)
            }
        }
    };
}

list_edits! {
    Sculpt(Sculpt),
    /// Puts cells back as they were.
    Patch(Patch),
    Pour(Pour),
    Fill(Fill),
    AddSource(Source),
    RemoveSource(Vec2) as RemoveSource,
    /// In mm/h.
    Rain(f64) as Rain,
    Edges(Edges),
    Tsunami(Tsunami),
    Build(Blueprint),
    Remove(Vec<Id>) as Remove,
    /// Removes the part or body at a point.
    RemoveAt(Vec3) as RemoveAt,
    Budget(Budget),
    Quake(Quake),
    Eruption(Eruption),
    Hand(Hand),
    #[serde(alias = "Spoil")]
    InjectNan(NanTarget),
    Instrument(InstrumentEdit),
    /// Works the tube-sort bench.
    Bench(BenchEdit),
    Wind(loadpath_wind::Wind),
    Perturb(Perturbation),
    GroundMotion(GroundMotion),
    Sweep(Sweep),
    TimeLapse(f64) as TimeLapse,
    LandDrain(LandDrain),
    RemoveLandDrain(Vec2) as RemoveLandDrain,
    Riprap(Riprap),
    /// Puts riprap back as it was.
    Stones(Stones),
    Dispersion(bool) as Dispersion,
    Waterwork(Waterwork),
    RemoveWaterwork(Vec2) as RemoveWaterwork,
    Operate(Operate),
    Span(Span),
    MoveJoint(MoveJoint),
    Restyle(Restyle),
    /// Adds a place to the village.
    Place(Place),
    RemovePlace(String) as RemovePlace,
}

impl Edit {
    /// Another name for [`Edit::InjectNan`].
    #[expect(non_snake_case, reason = "it stands for a variant")]
    pub fn Spoil(target: NanTarget) -> Self {
        Self::InjectNan(target)
    }

    /// The same change, as edits that can each be undone.
    pub(crate) fn in_steps(self, world: &World) -> Result<Vec<Self>, Invalid> {
        let rework = match &self {
            Self::MoveJoint(edit) => edit.plan(world)?,
            Self::Restyle(edit) => edit.plan(world)?,
            _ => return Ok(vec![self]),
        };
        Ok(vec![Self::Remove(rework.old), Self::Build(rework.new)])
    }

    /// What it would build, if it builds anything and can be made.
    pub fn builds(&self, world: &World) -> Option<Blueprint> {
        match self {
            Self::Build(blueprint) => Some(blueprint.clone()),
            Self::Span(span) => span.blueprint(world).ok(),
            Self::MoveJoint(edit) => edit.plan(world).ok().map(|rework| rework.new),
            Self::Place(place) => place.blueprint(world.resource(), world.resource()).ok(),
            _ => None,
        }
    }
}

impl From<NoInverse> for Edit {
    fn from(never: NoInverse) -> Self {
        match never {}
    }
}

impl GoalEdit for Edit {
    fn only_measures(&self) -> bool {
        matches!(self, Self::Instrument(_))
    }

    fn perturbs(&self) -> bool {
        matches!(self, Self::Perturb(_))
    }

    fn blueprint_mut(&mut self) -> Option<&mut Blueprint> {
        if let Self::Build(blueprint) = self { Some(blueprint) } else { None }
    }
}

/// An edit and the time it is made, in seconds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Timed {
    pub time: f64,
    pub edit: Edit,
}

impl Timed {
    /// Every check that can be made before its time comes.
    pub fn check(&self, world: &World) -> Result<(), Invalid> {
        within("time", self.time, 0.0..=1e9)?;
        self.edit.check(world)
    }
}
