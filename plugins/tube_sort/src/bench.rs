//! A bench's settings, as a scenario states them.

use bevy::prelude::*;
use loadpath_bodies::{Finish, Solver};
use loadpath_core::input::{Invalid, within};
use loadpath_terrain::Terrain;
use serde::{Deserialize, Serialize};

use crate::{Basket, Episode, Layout, pile::NOMINAL_FRICTION};

// The size of each teaching mistake, chosen so that its effect can be seen.
const SOFT_CONTACT_HERTZ: f32 = 4.0;
const MARGIN_M: f32 = 0.003;
const HEAVY_DAMPING_PER_S: f32 = 50.0;

// The solver's settings for things the size of a tube. They are numerical choices, with which the audit settles.
const LENGTH_UNIT_M: f32 = 0.25;
const CONTACT_HERTZ: f32 = 120.0;
const CONTACT_SUBSTEPS: u32 = 4;

/// The `bench` section of a scenario. `docs/tube-sort.md` describes each field.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Bench {
    pub tubes: u32,
    pub randomization: Randomization,
    pub basket: Basket,
    /// A nominal tube's. Drawn frictions scale with it.
    pub friction: f32,
    pub rolling_friction: f32,
    pub torsional_friction: f32,
    pub finger_friction: f32,
    /// The most that a tube turns about its own axis as it is let go, in rad/s. Let go dead still, one
    /// that lands on the bare floor never starts to roll, and so shows nothing about what would stop it.
    pub release_spin: f32,
    /// The seconds that the arm must have been still before a pile counts as settled.
    pub settling_time: f64,
    pub driver: Driver,
    pub mistakes: Mistakes,
}

/// How tubes differ. Their poses are always drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Randomization {
    Nominal,
    Randomized,
    /// Drawn friction, with radius, length and mass at the top of their ranges.
    FatLongHeavy,
    ThinShortLight,
}

/// Who works the gripper once the pile is quiet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Driver {
    Nobody,
    Arm,
    Player,
}

/// Ways to get a pile wrong, for teaching.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Mistakes {
    pub overlapping_start: bool,
    pub soft_contacts: bool,
    pub margin: bool,
    pub cylinders: bool,
    pub heavy_damping: bool,
    pub no_rolling_friction: bool,
}

pub struct Mistake {
    pub name: &'static str,
    pub effect: &'static str,
    pub switch: fn(&mut Mistakes) -> &mut bool,
}

impl Mistakes {
    pub const ALL: [Mistake; 6] = [
        Mistake {
            name: "overlapping start",
            effect: "tubes start inside each other, and the solver has to force them apart",
            switch: |all| &mut all.overlapping_start,
        },
        Mistake {
            name: "soft contacts",
            effect: "tubes sink into each other and into the floor",
            switch: |all| &mut all.soft_contacts,
        },
        Mistake { name: "margin", effect: "tubes float on a gap, touching nothing", switch: |all| &mut all.margin },
        Mistake {
            name: "cylinders",
            effect: "sharp rims make contact points jump from tick to tick",
            switch: |all| &mut all.cylinders,
        },
        Mistake {
            name: "heavy damping",
            effect: "tubes fall as if through syrup, which hides motion and does not end it",
            switch: |all| &mut all.heavy_damping,
        },
        Mistake {
            name: "no rolling friction",
            effect: "nothing stops a tube that rolls or spins",
            switch: |all| &mut all.no_rolling_friction,
        },
    ];

    pub fn made(mut self) -> impl Iterator<Item = Mistake> {
        Self::ALL.into_iter().filter(move |mistake| *(mistake.switch)(&mut self))
    }
}

impl Default for Bench {
    fn default() -> Self {
        Self {
            tubes: 10,
            randomization: Randomization::Randomized,
            basket: Basket::STANDARD,
            friction: NOMINAL_FRICTION,
            rolling_friction: 0.0005,
            torsional_friction: 0.005,
            finger_friction: 1.0,
            release_spin: 2.0,
            settling_time: 5.0,
            driver: Driver::Arm,
            mistakes: default(),
        }
    }
}

impl Bench {
    pub const MOST_TUBES: u32 = 30;
    pub const SETTLING_TIMES_S: std::ops::RangeInclusive<f64> = 1.0..=60.0;

    pub fn check(&self) -> Result<(), Invalid> {
        within("tubes", self.tubes, 1.0..=Self::MOST_TUBES.into())?;
        self.basket.check()?;
        within("friction", self.friction, 0.0..=2.0)?;
        within("rolling_friction", self.rolling_friction, 0.0..=0.05)?;
        within("torsional_friction", self.torsional_friction, 0.0..=0.05)?;
        within("finger_friction", self.finger_friction, 0.0..=2.0)?;
        within("release_spin", self.release_spin, 0.0..=50.0)?;
        within("settling_time", self.settling_time, Self::SETTLING_TIMES_S)
    }

    /// Installs a scenario's `bench`: checks that the ground leaves room for it, and then [builds](Self::build) it.
    pub fn install(&self, world: &mut World, seed: u64) -> Result<(), Invalid> {
        check_site(world)?;
        self.build(world, seed)
    }

    /// Sets the bench up and lets go of the tubes, in place of any bench already there.
    pub fn build(&self, world: &mut World, seed: u64) -> Result<(), Invalid> {
        self.check()?;
        Episode::begin(world, *self, seed)
    }

    /// The scenario's settings, with those it leaves open set for things the size of a tube.
    pub(crate) fn solver(&self, stated: &Solver) -> Result<Solver, Invalid> {
        if stated.sleeping == Some(true) || stated.contact_recycling == Some(true) {
            return Err(Invalid::new(
                "a bench needs sleeping and contact_recycling off: both would fake a settled pile",
            ));
        }
        let soft = self.mistakes.soft_contacts.then_some(SOFT_CONTACT_HERTZ);
        Ok(Solver {
            length_unit: stated.length_unit.or(Some(LENGTH_UNIT_M)),
            sleeping: Some(false),
            contact_hertz: soft.or(stated.contact_hertz).or(Some(CONTACT_HERTZ)),
            contact_substeps: stated.contact_substeps.or(Some(CONTACT_SUBSTEPS)),
            contact_recycling: Some(false),
            ..stated.clone()
        })
    }

    pub(crate) fn margin_m(&self) -> f32 {
        if self.mistakes.margin { MARGIN_M } else { 0.0 }
    }

    /// A tube's rolling friction and finish.
    pub(crate) fn surface(&self, friction: f32) -> (f32, Finish) {
        let kept = f32::from(!self.mistakes.no_rolling_friction);
        let finish = Finish {
            friction,
            torsional_friction_m: kept * self.torsional_friction,
            margin_m: self.margin_m(),
            damping_per_s: f32::from(self.mistakes.heavy_damping) * HEAVY_DAMPING_PER_S,
        };
        (kept * self.rolling_friction, finish)
    }
}

/// The bench stands at one height over the origin, so the ground there must be below it.
pub(crate) fn check_site(world: &World) -> Result<(), Invalid> {
    let ((middle, size), terrain) = (Layout::TABLE, world.resource::<Terrain>());
    let places =
        (-1..=1).flat_map(|x| (-1..=1).map(move |z| middle.xz() + 0.5 * size.xz() * IVec2::new(x, z).as_vec2()));
    let ground_m = places.filter_map(|place| terrain.height_at(place)).fold(f32::MIN, f32::max);
    if ground_m > middle.y {
        return Err(Invalid::new(format!(
            "the ground at the origin is {ground_m:.1} m high, and would bury the bench; use `Flat` terrain"
        )));
    }
    Ok(())
}
