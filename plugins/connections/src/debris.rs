//! Chips thrown by a break. They fall and bounce on the ground, and have no mass, so they take no
//! momentum from the parts and push on nothing.

use bevy::prelude::*;
use loadpath_bodies::Solid;
use loadpath_core::{MaterialId, TICK_S, input::Invalid, random_stream};
use loadpath_mechanics::GRAVITY_M_S2;
use loadpath_terrain::Terrain;
use rand::RngExt;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::Break;

const CHIPS_PER_BREAK: usize = 6;
const LIFE_S: f32 = 4.0;
const SLOWEST_M_S: f32 = 1.5;
const BOUNCE: f32 = 0.3;
const SKID: f32 = 0.7;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Chip {
    pub at: Vec3,
    pub velocity: Vec3,
    pub size_m: f32,
    pub left_s: f32,
    pub material: MaterialId,
}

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
            left_s: LIFE_S,
            material: event.material,
        };
        self.burst(
            &format!("debris {number}"),
            source,
            (2.0 * event.utilization.sqrt() as f32).clamp(SLOWEST_M_S, 7.0),
        );
    }

    /// Leaves chips where the world's `number`th fragment over the budget was.
    pub(crate) fn crumble(&mut self, number: u64, solid: &Solid, at: Vec3, velocity: Vec3) {
        let size_m = 2.0 * solid.shape.volume_m3().cbrt();
        self.burst(
            &format!("crumbs {number}"),
            Chip { at, velocity, size_m, left_s: LIFE_S, material: solid.material },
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
                at: source.at + 0.4 * source.size_m * spread,
                velocity: source.velocity + speed_m_s * (spread + 0.4 * Vec3::Y),
                size_m: source.size_m.min(1.5) * stream.random_range(0.07..0.2),
                left_s: source.left_s * stream.random_range(0.6..1.0),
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
            chip.velocity = (chip.velocity * SKID).with_y(chip.velocity.y.abs() * BOUNCE);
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
