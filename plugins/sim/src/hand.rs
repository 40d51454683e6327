//! The player's own push on the world: what they hold, and what they stand on.

use bevy::prelude::*;
use loadpath_bodies::{Body, Load, Loads, Mobility, Solids};
use loadpath_core::{
    ById, Id,
    input::{self, Invalid},
};
use loadpath_mechanics::GRAVITY_M_S2;
use serde::{Deserialize, Serialize};

const GRAVITY: f32 = GRAVITY_M_S2 as f32;
/// A held body follows the hand like a critically damped spring of this frequency.
const FOLLOWING_RAD_S: f32 = 10.0;
const HARDEST_PULL_G: f32 = 12.0;
const STRONGEST_PULL_N: f32 = 2e6;
/// What is fixed in place is pulled through a spring of this stiffness.
const TUG_N_M: f32 = 40_000.0;
const WALKER_KG: f32 = 80.0;
const GRABBING_REACH_M: f32 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Hand {
    /// Takes hold of the part or body at a point.
    Grab(Vec3),
    Move(Vec3),
    /// What was held flies on as it was moving.
    Release,
    /// Puts a walker's weight on the part or body at a point.
    Stand(Vec3),
    StepOff,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Hold {
    solid: Id,
    /// From the hand to the solid's center, as it was when grabbed.
    offset: Vec3,
    hand: Vec3,
}

#[derive(Resource, Default, Serialize, Deserialize)]
pub struct Player {
    hold: Option<Hold>,
    /// A solid, and the point in its frame.
    footing: Option<(Id, Vec3)>,
}

impl Player {
    pub fn held(&self) -> Option<Id> {
        self.hold.map(|hold| hold.solid)
    }

    pub fn is_standing(&self) -> bool {
        self.footing.is_some()
    }
}

impl Hand {
    pub(crate) fn check(&self) -> Result<(), Invalid> {
        match *self {
            Self::Grab(at) | Self::Move(at) | Self::Stand(at) => input::point("the point", at),
            Self::Release | Self::StepOff => Ok(()),
        }
    }

    pub(crate) fn apply(&self, world: &mut World) -> Result<(), Invalid> {
        self.check()?;
        let find = |at: Vec3| {
            let found = world.solid_near(at, GRABBING_REACH_M).and_then(|id| Some((id, world.placed(id)?.1)));
            found.ok_or_else(|| Invalid::new(format!("there is no part or body at {at}")))
        };
        let Player { mut hold, mut footing } = *world.resource();
        match *self {
            Self::Grab(hand) => {
                hold = Some(find(hand).map(|(solid, pose)| Hold { solid, offset: pose.at - hand, hand })?)
            }
            Self::Move(hand) => {
                hold = Some(Hold { hand, ..hold.ok_or_else(|| Invalid::new("nothing is being held"))? })
            }
            Self::Release => hold = None,
            Self::Stand(at) => footing = Some(find(at).map(|(solid, pose)| (solid, pose.local(at)))?),
            Self::StepOff => footing = None,
        }
        world.insert_resource(Player { hold, footing });
        Ok(())
    }
}

fn pull(world: &World, hold: Hold) -> Option<Load> {
    let (solid, pose) = world.placed(hold.solid)?;
    let (body, gap) = (world.by_id::<Body>(solid.body)?, hold.hand + hold.offset - pose.at);
    let mut load =
        Load { body: solid.body, on: hold.solid, at: pose.at, force_n: TUG_N_M * gap, torque_nm: Vec3::ZERO };
    if body.mobility == Mobility::Free {
        let following = FOLLOWING_RAD_S * (FOLLOWING_RAD_S * gap - 2.0 * body.velocity);
        // Through the center of mass, since a pull this stiff at a corner would set it whirling.
        load.at = body.center;
        load.force_n = body.mass_kg * (following + GRAVITY * Vec3::Y).clamp_length_max(HARDEST_PULL_G * GRAVITY);
        load.torque_nm = -FOLLOWING_RAD_S * solid.mass_kg * solid.shape.gyration_m2().min_element() * body.spin;
    }
    Some(Load { force_n: load.force_n.clamp_length_max(STRONGEST_PULL_N), ..load })
}

fn weight(world: &World, (on, local): (Id, Vec3)) -> Option<Load> {
    let (solid, pose) = world.placed(on)?;
    let force_n = Vec3::NEG_Y * WALKER_KG * GRAVITY;
    Some(Load { body: solid.body, on, at: pose.point(local), force_n, torque_nm: Vec3::ZERO })
}

pub(crate) fn push(world: &mut World) {
    let Player { hold, footing } = *world.resource();
    let (pull, weight) = (hold.and_then(|hold| pull(world, hold)), footing.and_then(|footing| weight(world, footing)));
    let mut loads = world.resource_mut::<Loads>();
    loads.keep_awake.extend(pull.map(|load| load.body));
    loads.forces.extend(pull.into_iter().chain(weight));
}
