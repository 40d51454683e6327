//! The sphere that a world is a flat patch of. It is analytic, and no solver reads it.

use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::Portable;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Planet {
    pub radius_m: f64,
    /// The sea's elevation in a world's own coordinates.
    pub ocean_datum_m: f64,
    /// Rounded, from the surface down.
    pub layers: Vec<Layer>,
    /// Where the patch touches the sphere.
    pub latitude_deg: f64,
    pub longitude_deg: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Layer {
    pub name: String,
    pub bottom_depth_m: f64,
}

/// The level of a generated sea. It is a game rule.
pub const OCEAN_DATUM_M: f64 = 1.0;
/// The Earth's mean radius, to the kilometer.
const RADIUS_M: f64 = 6_371_000.0;

impl Default for Planet {
    fn default() -> Self {
        let layers =
            [("crust", 35_000.0), ("mantle", 2_890_000.0), ("outer core", 5_150_000.0), ("inner core", RADIUS_M)];
        Self {
            radius_m: RADIUS_M,
            ocean_datum_m: OCEAN_DATUM_M,
            layers: layers.map(|(name, bottom_depth_m)| Layer { name: name.into(), bottom_depth_m }).into(),
            latitude_deg: 0.0,
            longitude_deg: 0.0,
        }
    }
}

/// A planet with the figures that follow from it.
#[derive(Serialize)]
pub struct Described<'a> {
    #[serde(flatten)]
    planet: &'a Planet,
    east: [f64; 3],
    up: [f64; 3],
    north: [f64; 3],
    distance_m: f64,
    curvature_drop_m: f64,
}

impl Planet {
    /// With its tangent axes, and the curvature drop at a distance.
    pub fn describe(&self, distance_m: f64) -> Described<'_> {
        let [east, up, north] = self.east_up_north().map(|axis| (axis + 0.0).to_array());
        Described { planet: self, east, up, north, distance_m, curvature_drop_m: self.curvature_drop_m(distance_m) }
    }

    /// How far the sphere lies below the tangent plane, `distance_m` along it: R − √(R² − d²), in a
    /// form that keeps its digits for short distances.
    pub fn curvature_drop_m(&self, distance_m: f64) -> f64 {
        distance_m * distance_m / (self.radius_m + (self.radius_m * self.radius_m - distance_m * distance_m).sqrt())
    }

    pub fn layer_at(&self, depth_m: f64) -> Option<&Layer> {
        self.layers.iter().find(|layer| depth_m <= layer.bottom_depth_m)
    }

    /// The patch's east, up and north, in axes with x through longitude 0 and z through the north
    /// pole. In a world they are +X, +Y and −Z.
    pub fn east_up_north(&self) -> [DVec3; 3] {
        let (sin_lat, cos_lat) = self.latitude_deg.to_radians().sine_cosine();
        let (sin_lon, cos_lon) = self.longitude_deg.to_radians().sine_cosine();
        let east = DVec3::new(-sin_lon, cos_lon, 0.0);
        let up = DVec3::new(cos_lat * cos_lon, cos_lat * sin_lon, sin_lat);
        [east, up, up.cross(east)]
    }

    /// The eastward and northward length of one degree at a latitude.
    pub fn degree_m(latitude_deg: f64) -> [f64; 2] {
        let northward = RADIUS_M.to_radians();
        [northward * latitude_deg.to_radians().cosine(), northward]
    }
}
