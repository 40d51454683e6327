//! Chips thrown by a break. They fall and bounce on the ground, and have no mass, so they take no
//! momentum from the parts and push on nothing.

use std::ops::Range;

use bevy::prelude::*;
use loadpath_bodies::Solid;
use loadpath_core::{MaterialId, TICK_S, input::Invalid, random_stream};
use loadpath_mechanics::{GRAVITY_M_S2, Portable};
use loadpath_terrain::Terrain;
use rand::RngExt;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::Break;

// Each of these is a game rule, chosen for how it looks. None is measured.
const CHIPS_PER_BREAK: usize = 6;
const LONGEST_LIFE_S: f32 = 4.0;
/// A chip's life, as a share of the longest.
const LIFE_SHARES: Range<f32> = 0.6..1.0;
/// How fast chips leave a break at a utilization of 1. It grows as the square root of utilization.
const SPEED_AT_STRENGTH_M_S: f32 = 2.0;
const SLOWEST_M_S: f32 = 1.5;
const FASTEST_M_S: f32 = 7.0;
/// The share of that speed that is added upward.
const LIFT_SHARE: f32 = 0.4;
/// Chips start within this share of their source's size from its middle.
const SCATTER_SHARE: f32 = 0.4;
/// A chip's size, as a share of its source's.
const SIZE_SHARES: Range<f32> = 0.07..0.2;
/// A larger source throws no larger chips.
const LARGEST_SOURCE_M: f32 = 1.5;
/// As a source of chips, a crumbled fragment is this many times the side of a cube of its first solid's volume.
const FRAGMENT_SIZE_FACTOR: f32 = 2.0;
/// The share of its vertical speed that a chip keeps when it hits the ground.
const RESTITUTION: f32 = 0.3;
/// The share of its level speed that it keeps.
const LEVEL_SPEED_KEPT: f32 = 0.7;

/// One piece of flying debris.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Chip {
    pub at: Vec3,
    pub velocity: Vec3,
    pub size_m: f32,
    /// Until it vanishes.
    pub left_s: f32,
    pub material: MaterialId,
}

/// The chips in flight, and counts of those that have gone.
#[derive(Resource, Default, Serialize, Deserialize)]
pub struct Debris {
    /// The most chips at one time.
    pub(crate) budget: usize,
    seed: u64,
    chips: Vec<Chip>,
    steps: u64,
    thrown: u64,
    over_budget: u64,
    left_the_map: u64,
    non_finite: u64,
    #[serde(default)]
    last_quarantined: Option<String>,
}

impl Debris {
    pub(crate) fn new(budget: usize, seed: u64) -> Self {
        Self { budget, seed, ..default() }
    }

    pub fn chips(&self) -> &[Chip] {
        &self.chips
    }

    /// Makes the oldest chip's position NaN, to show it being isolated.
    pub fn inject_nan(&mut self) -> Result<(), Invalid> {
        self.chips.first_mut().map(|chip| chip.at = Vec3::NAN).ok_or_else(|| Invalid::new("no debris is flying"))
    }

    /// How many chips have gone non-finite and been isolated.
    pub fn non_finite_events(&self) -> u64 {
        self.non_finite
    }

    /// Throws the chips of the world's `number`th break.
    pub(crate) fn throw(&mut self, number: u64, event: &Break, velocity: Vec3) {
        let source = Chip {
            at: event.at,
            velocity,
            size_m: event.area_m2.sqrt() as f32,
            left_s: LONGEST_LIFE_S,
            material: event.material,
        };
        self.burst(
            &format!("debris {number}"),
            source,
            (SPEED_AT_STRENGTH_M_S * event.utilization.sqrt() as f32).clamp(SLOWEST_M_S, FASTEST_M_S),
        );
    }

    /// Leaves chips where the world's `number`th fragment over the budget was.
    pub(crate) fn crumble(&mut self, number: u64, solid: &Solid, at: Vec3, velocity: Vec3) {
        let size_m = FRAGMENT_SIZE_FACTOR * solid.shape.volume_m3().cube_root();
        self.burst(
            &format!("crumbs {number}"),
            Chip { at, velocity, size_m, left_s: LONGEST_LIFE_S, material: solid.material },
            SLOWEST_M_S,
        );
    }

    fn burst(&mut self, stream: &str, source: Chip, speed_m_s: f32) {
        let count = CHIPS_PER_BREAK.min(self.budget.saturating_sub(self.chips.len()));
        self.thrown += count as u64;
        self.over_budget += (CHIPS_PER_BREAK - count) as u64;
        let mut stream = random_stream(self.seed, stream);
        for _ in 0..count {
            let spread = Vec3::from_array([(); 3].map(|()| stream.random_range(-1.0..1.0)));
            self.chips.push(Chip {
                at: source.at + SCATTER_SHARE * source.size_m * spread,
                velocity: source.velocity + speed_m_s * (spread + LIFT_SHARE * Vec3::Y),
                size_m: source.size_m.min(LARGEST_SOURCE_M) * stream.random_range(SIZE_SHARES),
                left_s: source.left_s * stream.random_range(LIFE_SHARES),
                material: source.material,
            });
        }
    }
}

pub(crate) fn fly(mut debris: ResMut<Debris>, terrain: Res<Terrain>) {
    let Debris { chips, steps, left_the_map, non_finite, last_quarantined, .. } = &mut *debris;
    *steps += u64::from(!chips.is_empty());
    chips.retain_mut(|chip| {
        chip.velocity.y -= (GRAVITY_M_S2 * TICK_S) as f32;
        chip.at += chip.velocity * TICK_S as f32;
        chip.left_s -= TICK_S as f32;
        let Some(ground_m) = terrain.height_at(chip.at.xz()).filter(|_| chip.at.is_finite()) else {
            if chip.at.is_finite() {
                *left_the_map += 1;
            } else {
                *non_finite += 1;
                *last_quarantined = Some(format!("at {} m, moving at {} m/s", chip.at, chip.velocity));
            }
            return false;
        };
        if chip.at.y < ground_m + 0.5 * chip.size_m {
            chip.at.y = ground_m + 0.5 * chip.size_m;
            chip.velocity = (chip.velocity * LEVEL_SPEED_KEPT).with_y(chip.velocity.y.abs() * RESTITUTION);
        }
        chip.left_s > 0.0
    });
}

pub(crate) fn report(world: &World) -> Value {
    let debris = world.resource::<Debris>();
    json!({
        "particles": debris.chips.len(),
        "budget": debris.budget,
        "steps": debris.steps,
        "thrown": debris.thrown,
        "over_budget": debris.over_budget,
        "left_the_map": debris.left_the_map,
        "non_finite_events": debris.non_finite,
        "last_quarantined": debris.last_quarantined,
    })
}
