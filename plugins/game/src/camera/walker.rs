//! A person on foot, who climbs, jumps, falls and swims.

use bevy::prelude::*;
use loadpath_bodies::{Physics, Solids};
use loadpath_fluids::Fluids;
use loadpath_mechanics::GRAVITY_M_S2;
use loadpath_terrain::Terrain;

const EYES_M: f32 = 1.6;
const WALKING_M_S: f32 = 3.5;
const SWIMMING_M_S: f32 = 1.8;
const JUMP_M_S: f32 = 5.0;
/// A swimmer's feet hang this far below the surface.
const DRAFT_M: f32 = 1.25;
const LONGEST_STEP_S: f32 = 1.0 / 60.0;
/// The mouth of a cave is a hole in the ground, which reaches this far from its axis.
const CAVE_REACH_M: f32 = 4.0;

/// What a walker moves through.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub terrain: &'a Terrain,
    pub fluids: &'a Fluids,
    pub physics: &'a Physics,
}

/// The camera has this while the player is on foot.
#[derive(Component, Clone, Copy, Default)]
pub struct Walker {
    pub feet: Vec3,
    pub on_solid: Option<Vec3>,
    rise_m_s: f32,
    grounded: bool,
}

impl Walker {
    /// On top of whatever is at a place.
    pub fn set_down(terrain: &Terrain, solids: &impl Solids, place: Vec2) -> Self {
        let place = on_map(terrain, place);
        let ground_m = terrain.height_at(place).unwrap_or_default();
        let plumb = Ray3d::new(place.extend(ground_m + 500.0).xzy(), Dir3::NEG_Y);
        let tops = solids.all_placed().into_iter().filter_map(|(_, solid, _, pose)| solid.shape.cast_ray(pose, plumb));
        let top_m = tops.map(|(distance, _)| plumb.get_point(distance).y).fold(ground_m, f32::max);
        Self { feet: place.extend(top_m + 0.3).xzy(), ..default() }
    }

    pub fn eyes(&self) -> Vec3 {
        self.feet + EYES_M * Vec3::Y
    }

    /// `heading` has a length of 1 at a walk.
    pub fn advance(&mut self, around: Surroundings, heading: Vec2, jump: bool, seconds: f32) {
        let steps = (seconds / LONGEST_STEP_S).ceil();
        (0..steps as u32).for_each(|_| self.step(around, heading, jump, seconds / steps));
    }

    fn step(&mut self, around: Surroundings, heading: Vec2, jump: bool, seconds: f32) {
        let (terrain, water) = (around.terrain, around.fluids.water());
        let near_cave =
            terrain.caves().iter().flat_map(|cave| &cave.path).any(|axis| axis.distance(self.feet) < CAVE_REACH_M);
        let wet = terrain.cell_at(self.feet.xz()).filter(|&cell| water.depth_m(cell) > DRAFT_M.into() && !near_cave);
        let sunk = |cell| terrain.point(cell).y + water.depth_m(cell) as f32 - DRAFT_M - self.feet.y;
        let mut velocity = heading * WALKING_M_S;
        if let Some(cell) = wet.filter(|&cell| sunk(cell) > 0.0) {
            velocity = heading * SWIMMING_M_S + Vec2::from(water.velocity_m_s(cell).map(|part| part as f32));
            self.rise_m_s = if jump { JUMP_M_S } else { (10.0 * sunk(cell)).min(6.0) };
        } else if self.grounded && self.rise_m_s <= 0.0 {
            self.rise_m_s = if jump { JUMP_M_S } else { -0.5 };
        } else {
            self.rise_m_s -= GRAVITY_M_S2 as f32 * seconds;
        }
        let wanted = velocity.extend(self.rise_m_s).xzy() * seconds;
        let stride = around.physics.stride(self.feet, wanted, seconds);
        let place = on_map(terrain, stride.feet.xz());
        // Ground that has just been raised, or has had no tick yet, is not among the colliders.
        let floor_m = terrain.height_at(place).filter(|_| !near_cave).unwrap_or(f32::MIN);
        self.feet = place.extend(stride.feet.y.max(floor_m)).xzy();
        (self.grounded, self.on_solid) = (stride.grounded || stride.feet.y <= floor_m, stride.on_solid);
    }
}

fn on_map(terrain: &Terrain, place: Vec2) -> Vec2 {
    place.clamp(-0.49 * terrain.size_m(), 0.49 * terrain.size_m())
}

#[cfg(test)]
mod tests {
    use loadpath_sim::{Scenario, Simulation};

    use super::*;

    fn started(scenario: Scenario) -> Simulation {
        let mut simulation = Simulation::new(scenario.into()).unwrap();
        simulation.step(1);
        simulation
    }

    fn around(simulation: &Simulation) -> Surroundings<'_> {
        let world = simulation.world();
        Surroundings { terrain: world.resource(), fluids: world.resource(), physics: world.resource() }
    }

    fn yard(fields: &str) -> Simulation {
        started(
            loadpath_core::input::parse_ron(&format!(r#"(name: "Yard", size: 32, resolution: 65, {fields})"#)).unwrap(),
        )
    }

    #[test]
    fn a_walker_steps_up_on_a_deck_is_stopped_by_a_wall_and_jumps_as_high_as_thrown() {
        let yard = yard(
            r#"blocks: [(at: (4, 0.2, 0), size: (6, 0.4, 3), material: "wood", anchored: true),
                        (at: (7.5, 2, 0), size: (1, 4, 3), material: "masonry", anchored: true)]"#,
        );
        let mut walker = Walker::set_down(yard.world().resource(), yard.world(), Vec2::ZERO);
        walker.advance(around(&yard), Vec2::X, false, 4.0);
        assert!(walker.feet.distance(Vec3::new(6.7, 0.4, 0.0)) < 0.1 && walker.on_solid.is_some(), "{}", walker.feet);
        walker.advance(around(&yard), Vec2::ZERO, true, 0.5);
        assert!((walker.feet.y - 0.4 - JUMP_M_S.powi(2) / 19.6).abs() < 0.15, "{}", walker.feet);
    }

    #[test]
    fn a_swimmer_floats_with_their_eyes_above_the_water() {
        let pool = yard("pools: [(at: (0, 0), level: 5)]");
        let mut walker = Walker::set_down(pool.world().resource(), pool.world(), Vec2::ZERO);
        walker.advance(around(&pool), Vec2::X, false, 3.0);
        assert!((5.1..5.6).contains(&(walker.feet.y + EYES_M)), "{}", walker.feet);
    }

    #[test]
    fn a_walker_follows_a_cave_under_the_hill() {
        let island = started(Scenario::built_in("island").unwrap());
        let terrain = island.world().resource::<Terrain>();
        assert!(!terrain.caves().is_empty());
        for cave in terrain.caves() {
            let mut walker = Walker { feet: cave.path[0].lerp(cave.path[1], 0.2) - Vec3::Y, ..default() };
            for goal in &cave.path[1..10] {
                for _ in 0..12 {
                    walker.advance(around(&island), (*goal - walker.feet).xz().clamp_length_max(1.0), false, 0.1);
                }
            }
            let under_m = terrain.height_at(walker.feet.xz()).unwrap() - walker.feet.y;
            assert!(
                walker.feet.distance(cave.path[9]) < 2.0 && under_m > 3.0,
                "{} is not at {}",
                walker.feet,
                cave.path[9]
            );
        }
    }
}
