//! Steering a vehicle along its route, by pure pursuit of a point a little way ahead on it.

use std::f32::consts::FRAC_PI_2;

use bevy::prelude::*;
use loadpath_bodies::{Loads, Pivot, SolidQuery, Solids};
use loadpath_core::{ById, Id, LookupMut, Tick};
use loadpath_mechanics::Portable;
use serde::{Deserialize, Serialize};

use crate::{Kind, Place, Village};

const WHEELBASE_M: f32 = 1.4;
const LOOKING_AHEAD_M: f32 = 2.5;
const MOST_STEER_RAD: f32 = 0.55;
/// It has come to the end of a leg once it is this near.
const REACHED_M: f32 = 1.2;
/// It gets up to speed in this time, so that its wheels do not spin.
const STARTING_S: f32 = 1.0;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Journey {
    axles: Vec<Id>,
    cruising_rad_s: f32,
    sets_off: Tick,
    /// How many points of its route it has passed.
    passed: usize,
    pub arrived: Option<Tick>,
}

impl Journey {
    /// `None` unless the place is a vehicle, whose first solid is its bed.
    pub fn of(place: &Place, bed: Option<Id>, world: &World, now: Tick) -> Option<Self> {
        let Kind::Vehicle { waits, .. } = place.kind else { return None };
        let body = world.solid(bed?)?.body;
        let axles = world.all_where::<Pivot>(|pivot| pivot.other == Some(body));
        Some(Self {
            cruising_rad_s: axles.first()?.1.motor?.speed,
            axles: axles.into_iter().map(|(id, _)| id).collect(),
            sets_off: Tick(now.0 + Tick::at(waits.into()).0),
            passed: 0,
            arrived: None,
        })
    }

    /// The point to make for, until it has arrived.
    fn target(&mut self, line: &[Vec2], at: Vec2, now: Tick) -> Option<Vec2> {
        while let Some(&[from, to]) = line.get(self.passed..self.passed + 2) {
            if at.distance(to) > REACHED_M {
                let (way, length_m) = (to - from).normalize_and_length();
                return Some(from + way * ((at - from).dot(way) + LOOKING_AHEAD_M).min(length_m));
            }
            self.passed += 1;
        }
        self.arrived.get_or_insert(now);
        None
    }
}

pub(crate) fn drive(
    mut village: ResMut<Village>,
    mut pivots: LookupMut<Pivot>,
    mut loads: ResMut<Loads>,
    solids: SolidQuery,
    now: Res<Tick>,
) {
    for place in &mut village.places {
        let bed = place.parts.first().and_then(|part| solids.placed(part.0));
        let (Some(journey), Some((bed, pose))) = (&mut place.journey, bed) else { continue };
        let is_going = place.loss.is_none() && *now >= journey.sets_off;
        let target = is_going.then(|| journey.target(&place.spec.line(), pose.at.xz(), *now)).flatten();
        let (mut steer_rad, mut spin_rad_s) = (0.0, 0.0);
        if let Some(target) = target {
            let ahead = pose.local(target.extend(pose.at.y).xzy()).xz();
            let curving = (2.0 * WHEELBASE_M * -ahead.y / ahead.length_squared().max(0.01)).arctangent();
            steer_rad = if ahead.x > 0.0 {
                curving.clamp(-MOST_STEER_RAD, MOST_STEER_RAD)
            } else {
                MOST_STEER_RAD.copysign(-ahead.y)
            };
            spin_rad_s =
                journey.cruising_rad_s * (Tick(now.0 - journey.sets_off.0).seconds() as f32 / STARTING_S).min(1.0);
            loads.keep_awake.insert(bed.body);
        }
        for &axle in &journey.axles {
            let Some(mut pivot) = pivots.find_mut(axle) else { continue };
            pivot.motor.iter_mut().for_each(|motor| motor.speed = spin_rad_s);
            if pivot.frames[1].at.x > 0.0 && target.is_some() {
                pivot.frames[1].rotation = Quat::from_rotation_y(FRAC_PI_2 + steer_rad);
            }
        }
    }
}
