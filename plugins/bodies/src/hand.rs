//! The player's own push on the world: what they hold, and what they stand on.

use bevy::prelude::*;
use loadpath_core::{
    Id, Keep, SavedState, WorldEdit,
    edit::NoInverse,
    input::{self, Invalid},
    phases::LoadStage,
};
use loadpath_mechanics::GRAVITY_M_S2;
use serde::{Deserialize, Serialize};

use crate::{Halved, Load, Loads, Mobility, SolidQuery, Solids, clamps::Clamps};

const GRAVITY: f32 = GRAVITY_M_S2 as f32;

// The figures below are game rules, chosen for how the hand feels. None is measured.

/// A held body follows the hand like a critically damped spring of this frequency.
const FOLLOWING_RAD_S: f32 = 10.0;
/// The most that the hand pulls on a loose body, as a multiple of its weight.
const HARDEST_PULL_G: f32 = 12.0;
/// The most that the hand pulls on anything.
const STRONGEST_PULL_N: f32 = 2e6;
/// What is fixed in place is pulled through a spring of this stiffness.
const TUG_N_M: f32 = 40_000.0;
/// On a part that bends, the spring is no stiffer than this for each kilogram, and is damped, so that it stays stable.
const STIFFEST_TUG_RAD2_S2: f32 = 1500.0;
const TUG_DAMPING_S: f32 = 0.02;
const WALKER_KG: f32 = 80.0;
/// A point finds the solid that is within this distance.
const GRABBING_REACH_M: f32 = 0.25;

pub(crate) fn plugin(app: &mut App) {
    app.save_resource::<Player>("player", Keep::Simulated).add_systems(FixedUpdate, push.in_set(LoadStage::Player));
}

/// The edit by which a player holds a thing, or stands on it.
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

/// What the player holds and stands on.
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

    /// Keeps hold of, and keeps standing on, a solid that has cracked in two.
    pub(crate) fn follow(&mut self, halved: &Halved) {
        if let Some(hold) = self.hold.as_mut().filter(|hold| hold.solid == halved.whole) {
            let (solid, grip) = halved.locate(halved.pose.rotation.inverse() * -hold.offset);
            (hold.solid, hold.offset) = (solid, halved.pose.rotation * -grip);
        }
        if let Some(footing) = self.footing.as_mut().filter(|footing| footing.0 == halved.whole) {
            *footing = halved.locate(footing.1);
        }
    }
}

impl WorldEdit for Hand {
    type Inverse = NoInverse;

    fn check(&self, _: &World) -> Result<(), Invalid> {
        match *self {
            Self::Grab(at) | Self::Move(at) | Self::Stand(at) => input::point("the point", at),
            Self::Release | Self::StepOff => Ok(()),
        }
    }

    fn apply(&self, world: &mut World) -> Result<Option<NoInverse>, Invalid> {
        self.check(world)?;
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
        Ok(None)
    }
}

fn pull(solids: &impl Solids, hold: Hold, clamps: &mut Clamps) -> Option<Load> {
    let (solid, pose) = solids.placed(hold.solid)?;
    let (body, gap) = (solids.body(solid.body)?, hold.hand + hold.offset - pose.at);
    let mut load =
        Load { body: solid.body, on: hold.solid, at: pose.at, force_n: TUG_N_M * gap, torque_nm: Vec3::ZERO };
    if let Some(bent) = solid.bent {
        load.force_n = TUG_N_M.min(STIFFEST_TUG_RAD2_S2 * solid.mass_kg) * (gap - TUG_DAMPING_S * bent.velocity);
    } else if body.mobility == Mobility::Free {
        let following = FOLLOWING_RAD_S * (FOLLOWING_RAD_S * gap - 2.0 * body.velocity);
        let lifting = following + GRAVITY * Vec3::Y;
        // Through the center of mass, since a pull this stiff at a corner would set it whirling.
        load.at = body.center;
        load.force_n = body.mass_kg * limited(lifting, HARDEST_PULL_G * GRAVITY, &mut clamps.hand_acceleration);
        load.torque_nm = -FOLLOWING_RAD_S * solid.mass_kg * solid.shape.gyration_m2().min_element() * body.spin;
    }
    Some(Load { force_n: limited(load.force_n, STRONGEST_PULL_N, &mut clamps.hand_force), ..load })
}

/// Shortens a vector to `most`, and counts it if that was needed.
fn limited(vector: Vec3, most: f32, count: &mut u64) -> Vec3 {
    *count += u64::from(vector.length_squared() > most * most);
    vector.clamp_length_max(most)
}

fn weight(solids: &impl Solids, (on, local): (Id, Vec3)) -> Option<Load> {
    let (solid, pose) = solids.placed(on)?;
    let force_n = Vec3::NEG_Y * WALKER_KG * GRAVITY;
    Some(Load { body: solid.body, on, at: pose.point(local), force_n, torque_nm: Vec3::ZERO })
}

fn push(player: Res<Player>, solids: SolidQuery, mut loads: ResMut<Loads>, mut clamps: ResMut<Clamps>) {
    let pull = player.hold.and_then(|hold| pull(&solids, hold, &mut clamps));
    let weight = player.footing.and_then(|footing| weight(&solids, footing));
    loads.keep_awake.extend(pull.map(|load| load.body));
    loads.forces.extend(pull.into_iter().chain(weight));
}
