//! The saved form of a [`ShallowWater`].

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{
    ShallowWater,
    dispersion::Dispersion,
    layout::{Fields, Layout},
};
use crate::Grid;

/// Roughness and walls follow from the world and are set again before a step.
#[derive(Serialize, Deserialize)]
struct Stored<G, D> {
    cell_m: f64,
    gravity_m_s2: f64,
    bed_m: G,
    depth_m: G,
    east_m_s: G,
    south_m_s: G,
    #[serde(default = "Option::default", skip_serializing_if = "Option::is_none")]
    dispersion: Option<D>,
}

/// Written as a grid, and copied only for that long.
struct Padded<'a>(Layout, &'a [f64]);

impl Serialize for Padded<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.unpad(self.1).serialize(serializer)
    }
}

impl Serialize for ShallowWater {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stored = Stored {
            cell_m: self.cell_m,
            gravity_m_s2: self.gravity_m_s2,
            bed_m: Padded(self.layout, &self.bed),
            depth_m: Padded(self.layout, &self.now.depth),
            east_m_s: Padded(self.layout, &self.now.east),
            south_m_s: Padded(self.layout, &self.now.south),
            dispersion: self.dispersion.as_ref().map(|dispersion| dispersion.stored(self.layout)),
        };
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for ShallowWater {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = Stored::<Grid<f64>, _>::deserialize(deserializer)?;
        let mut water = Self::new(&stored.bed_m, stored.cell_m, stored.gravity_m_s2);
        let Fields { depth, east, south } = &mut water.now;
        for (grid, padded) in [(&stored.depth_m, depth), (&stored.east_m_s, east), (&stored.south_m_s, south)] {
            if grid.size() != stored.bed_m.size() {
                return Err(D::Error::custom("the water's grids differ in size"));
            }
            water.layout.pad(grid, padded);
        }
        water.dispersion = stored.dispersion.map(|stored| Box::new(Dispersion::restored(&stored, water.layout)));
        Ok(water)
    }
}
