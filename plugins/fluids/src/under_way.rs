//! The water's motion and the lava's heat, for a world that is captured as it stands.

use bevy::prelude::*;
use loadpath_core::{
    Tick, WorldEdit,
    input::{Invalid, each, within},
};
use loadpath_mechanics::{Portable, flow::Edge};
use loadpath_terrain::{Cell, Terrain};
use serde::{Deserialize, Serialize};

use crate::{EdgeKind, Edges, Fluids, Tsunami};

/// Currents are kept to the millimeter a second, which keeps the file small.
const STEPS_PER_M_S: f64 = 1000.0;
/// No water in a world comes near this speed.
const FASTEST_M_S: f64 = 1000.0;

/// What goes on in the fluids, beyond their depths.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Currents {
    /// Eastward and southward, wherever it moves.
    water_m_s: Vec<(Cell, [f64; 2])>,
    tsunamis: Vec<Arriving>,
    /// How much colder than fresh lava each cell of it is.
    lava_chill_k: Vec<(Cell, f32)>,
}

/// A tsunami that was set off `age_s` ago.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Arriving {
    wave: Tsunami,
    age_s: f64,
}

impl Currents {
    pub fn capture(world: &World) -> Self {
        let (fluids, now_s) = (world.resource::<Fluids>(), world.resource::<Tick>().seconds());
        let rounded = |m_s: f64| (m_s * STEPS_PER_M_S).round() / STEPS_PER_M_S + 0.0;
        let cells = world.resource::<Terrain>().heights().cells();
        let currents = cells.map(|cell| (cell, fluids.water.velocity_m_s(cell).map(rounded)));
        let arriving = fluids.tsunamis.iter().map(|&(wave, start_s)| Arriving { wave, age_s: now_s - start_s });
        Self {
            water_m_s: currents.filter(|(_, velocity_m_s)| *velocity_m_s != [0.0; 2]).collect(),
            tsunamis: arriving.collect(),
            lava_chill_k: fluids
                .lava
                .covered()
                .into_iter()
                .map(|cell| (cell, fluids.lava.chill_k(cell) as f32))
                .collect(),
        }
    }

    /// Sets a new world's water moving, once all of it is there.
    pub fn install(&self, world: &mut World) -> Result<(), Invalid> {
        each("tsunamis", &self.tsunamis, |&Arriving { wave, age_s }| {
            wave.check(world).and(within("age_s", age_s, 0.0..=1e9))?;
            world.resource_mut::<Fluids>().tsunamis.push((wave, -age_s));
            Ok(())
        })?;
        each("lava_chill_k", &self.lava_chill_k, |&(cell, chill_k)| {
            world.resource::<Terrain>().require(cell)?;
            let Fluids { lava, cooling, .. } = world.resource_mut::<Fluids>().into_inner();
            within("the chill", chill_k, 0.0..=cooling.erupts_c - cooling.air_c)
                .map(|()| lava.set_chill(cell, chill_k.into()))
        })?;
        let water = &mut world.resource_mut::<Fluids>().into_inner().water;
        each("water_m_s", &self.water_m_s, |&(cell, velocity_m_s)| {
            within("the column", cell.0 as f64, 0.0..=(water.size().0 - 1) as f64)?;
            within("the row", cell.1 as f64, 0.0..=(water.size().1 - 1) as f64)?;
            within("the speed", velocity_m_s[0].hypotenuse(velocity_m_s[1]), 0.0..=FASTEST_M_S)?;
            water.set(cell, water.depth_m(cell), velocity_m_s);
            Ok(())
        })
    }
}

impl Edges {
    /// The same edges for a clock that starts this many seconds later. Waves and tides begin a new period.
    pub fn seen_from(mut self, seconds: f64) -> Self {
        let Self { all, west, east, north, south } = &mut self;
        for kind in [west, east, north, south].into_iter().flatten().chain([all]) {
            if let (Edge::Sea { level_m, .. }, EdgeKind::Level(points)) = (kind.at(seconds), kind) {
                let coming = points.iter().map(|&(time, level_m)| (time - seconds, level_m));
                *points = [(0.0, level_m)].into_iter().chain(coming.filter(|(time, _)| *time > 0.0)).collect();
            }
        }
        self
    }
}
