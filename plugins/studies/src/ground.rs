//! Studies of the ground: one cell's factor of safety, and which cells slide.

use bevy::prelude::*;
use loadpath_core::{MaterialId, Tick, clock::TICKS_PER_WEATHER_STEP, input::Invalid};
use loadpath_mechanics::{Portable, slope::Slope};
use loadpath_terrain::{Cell, Screen, SoilLayer, Terrain};
use loadpath_uq::{Control, Evaluate, Run};

use crate::{
    outputs::judged,
    variation::{Conditions, Variation, advance},
};

/// What a cell's check rests on, apart from its material's values.
pub(crate) struct Site {
    /// In row order.
    number: u32,
    material: MaterialId,
    gradient: f64,
    depth_m: f64,
    moisture: f32,
    burn: f32,
    submerged: f64,
    surcharge_pa: f64,
}

impl Site {
    /// `None` where there is no soil, or the ground is level.
    pub fn at(terrain: &Terrain, screen: &Screen, cell: Cell) -> Option<Self> {
        let check = screen.check(cell);
        let slope = check.slope.filter(|slope| slope.gradient > 0.0)?;
        let moisture = terrain.moisture()[cell];
        let fully_buoyed = slope.with_water(f64::from(moisture) / 100.0, 1.0).buoyancy_n_m3;
        Some(Self {
            number: (cell.1 * terrain.heights().columns() + cell.0) as u32,
            material: terrain.surface(cell),
            gradient: slope.gradient,
            depth_m: slope.depth_m,
            moisture,
            burn: terrain.burn()[cell],
            submerged: if fully_buoyed > 0.0 { slope.buoyancy_n_m3 / fully_buoyed } else { 0.0 },
            surcharge_pa: check.surcharge_pa,
        })
    }

    pub fn all(world: &World) -> Vec<Self> {
        let (terrain, screen) = (world.resource::<Terrain>(), Screen::of(world));
        terrain.heights().cells().filter_map(|cell| Self::at(terrain, &screen, cell)).collect()
    }

    fn safety(&self, conditions: &Conditions) -> f64 {
        let layer = SoilLayer {
            material: &conditions.materials[self.material],
            depth_m: self.depth_m,
            moisture: self.moisture.max(conditions.moisture),
            burn: self.burn,
        };
        let loaded = |slope: Slope| slope.with_surcharge(self.surcharge_pa * f64::from(conditions.load_factor));
        let slope = layer.slope(self.gradient, self.submerged).map(loaded);
        slope.and_then(|slope| slope.stresses().factor_of_safety).unwrap_or(f64::INFINITY)
    }
}

/// One cell as it stands.
pub(crate) struct OneCell(pub Variation, pub Site);

impl Evaluate for OneCell {
    fn run(&self, values: &[f64], _: &Control) -> Result<Run, Invalid> {
        Ok(Run::new(self.1.safety(&self.0.conditions(values)?), true))
    }
}

/// Every cell as it stands, with no world to simulate.
pub(crate) struct Standing {
    pub variation: Variation,
    pub sites: Vec<Site>,
    pub cell_m: f64,
}

impl Evaluate for Standing {
    fn run(&self, values: &[f64], _: &Control) -> Result<Run, Invalid> {
        let conditions = self.variation.conditions(values)?;
        let failing = self.sites.iter().filter(|site| site.safety(&conditions) < 1.0);
        let numbers: Vec<u32> = failing.map(|site| site.number).collect();
        Ok(Run::new(numbers.len() as f64 * self.cell_m.squared(), true).marking(numbers))
    }
}

/// Every cell of a simulated world, screened whenever its moisture has changed.
pub(crate) struct Sliding {
    pub variation: Variation,
    pub end: Tick,
}

impl Evaluate for Sliding {
    fn run(&self, values: &[f64], control: &Control) -> Result<Run, Invalid> {
        let mut simulation = self.variation.present(values, control)?;
        let terrain = simulation.world().resource::<Terrain>();
        let (mut failed, cell_m) = (vec![false; terrain.heights().values().len()], terrain.cell_m());
        let mut screen_all = |world: &World| {
            let screen = Screen::of(world);
            let safety = |cell| screen.check(cell).stresses?.factor_of_safety;
            for (cell, failed) in
                world.resource::<Terrain>().heights().cells().zip(&mut failed).filter(|(_, failed)| !**failed)
            {
                *failed = safety(cell).is_some_and(|factor| factor < 1.0);
            }
        };
        screen_all(simulation.world());
        advance(&mut simulation, self.end, control, |world| {
            let now = *world.resource::<Tick>();
            if now.0.is_multiple_of(TICKS_PER_WEATHER_STEP) || now == self.end {
                screen_all(world);
            }
        })?;
        let numbers: Vec<u32> = (0..).zip(failed).filter(|(_, failed)| *failed).map(|(number, _)| number).collect();
        Ok(judged(simulation.world(), numbers.len() as f64 * cell_m.squared()).marking(numbers))
    }

    fn is_slow(&self) -> bool {
        true
    }
}
