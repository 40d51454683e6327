//! What the land and the parts can be colored by. Every scale is one that ColorBrewer or
//! matplotlib lists as safe for color-blind eyes.

use bevy::{ecs::system::SystemParam, prelude::*};
use colorous::Gradient;
use loadpath_connections::{Connection, Part};
use loadpath_core::{Find, Lookup};
use loadpath_goals::OverlayName;
use loadpath_mechanics::Grid;
use loadpath_terrain::{Cell, FirstGround, Terrain};

use crate::high_water::HighWater;

/// A connection glows and creaks from this [`nearness_to_failure`]. It is a game rule, not a code's limit.
pub(crate) const STRAINED: f64 = 0.7;
/// A part that has turned further than this is swinging as a mechanism, not bending.
const MOST_BENDING_RAD: f32 = 0.3;

/// What the land or the parts are colored by.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Overlay {
    #[default]
    None,
    Safety,
    Moisture,
    Contours,
    CutAndFill,
    MaxDepth,
    MaxSpeed,
    Arrival,
    Utilization,
    Axial,
    Deflection,
    Fatigue,
    Hazard,
    /// This and the rest are drawn over things in their natural colors.
    AxialForce,
    Shear,
    Moment,
    LoadPath,
    Modes,
}

/// Each cell's probability of sliding, from the last hazard study of this world.
#[derive(Resource, Default)]
pub struct HazardMap(pub Option<Grid<f64>>);

/// The greatest force or moment in the diagram that is drawn, in newtons or newton meters.
#[derive(Resource, Default)]
pub(crate) struct DiagramPeak(pub f64);

/// The key to an overlay.
pub struct Legend {
    pub title: String,
    /// The values at the two ends of the scale.
    pub range: [f64; 2],
    gradient: Gradient,
}

impl Legend {
    /// The sRGB color of a value.
    pub fn color(&self, value: f64) -> [u8; 3] {
        let share = ((value - self.range[0]) / (self.range[1] - self.range[0])).clamp(0.0, 1.0);
        scale_color(self.gradient, share).as_array()
    }
}

/// The color at a share of a scale. The very ends are left out, since they are too dark for shading to show through.
pub fn scale_color(gradient: Gradient, share: f64) -> colorous::Color {
    gradient.eval_continuous(0.1 + 0.78 * share)
}

/// Reads what the key to an overlay depends on. It includes a `Res<Overlay>`.
#[derive(SystemParam)]
pub struct Legends<'w, 's> {
    overlay: Res<'w, Overlay>,
    hazard: Res<'w, HazardMap>,
    terrain: Res<'w, Terrain>,
    first: Res<'w, FirstGround>,
    pub(crate) high_water: Option<Res<'w, HighWater>>,
    peak: Option<Res<'w, DiagramPeak>>,
    parts: Lookup<'w, 's, Part>,
    connections: Lookup<'w, 's, Connection>,
}

impl Legends<'_, '_> {
    /// The key to the overlay that is on, unless things are in their natural colors.
    pub fn current(&self) -> Option<Legend> {
        let Self { overlay, hazard, terrain, peak, parts, connections, .. } = self;
        let peak_k = round_up(peak.as_ref().map_or(0.0, |peak| peak.0).max(10.0) / 1e3);
        let flooded =
            || [0.0, round_up(self.high_water.as_ref().map_or(0.0, |high| high.greatest(**overlay)).max(0.1))];
        let (title, range, gradient) = match **overlay {
            Overlay::None | Overlay::Modes => return None,
            Overlay::Safety => ("Factor of safety (below 1 fails)".into(), [0.5, 2.5], colorous::RED_YELLOW_BLUE),
            Overlay::Moisture => ("Soil below the water table (%)".into(), [0.0, 100.0], colorous::YELLOW_GREEN_BLUE),
            Overlay::Contours => {
                let (low_m, high_m) = terrain.heights().range();
                (
                    format!("Elevation (m), with a line every {} m", contour_interval_m(terrain)),
                    [low_m.floor(), high_m.floor() + 1.0],
                    colorous::VIRIDIS,
                )
            }
            Overlay::CutAndFill => {
                // One deep pit would otherwise take the whole scale.
                let mut sizes_m: Vec<f64> =
                    terrain.heights().cells().filter_map(|cell| self.rise_m(cell)).map(f64::abs).collect();
                let place = sizes_m.len() * 9 / 10;
                let top_m =
                    if sizes_m.is_empty() { 0.0 } else { *sizes_m.select_nth_unstable_by(place, f64::total_cmp).1 };
                let top_m = round_up(top_m.max(0.05));
                ("Cut and fill since the start (m)".into(), [-top_m, top_m], colorous::RED_BLUE)
            }
            Overlay::MaxDepth => ("Greatest depth so far (m)".into(), flooded(), colorous::YELLOW_GREEN_BLUE),
            Overlay::MaxSpeed => ("Greatest speed so far (m/s)".into(), flooded(), colorous::PLASMA),
            Overlay::Arrival => ("When the water arrived (s)".into(), flooded(), colorous::VIRIDIS),
            Overlay::Utilization => ("Utilization (% of strength)".into(), [0.0, 100.0], colorous::PLASMA),
            Overlay::Axial => {
                let greatest =
                    connections.unordered().map(|(_, link)| link.stresses.axial_pa.abs()).fold(1.0, f64::max);
                let top = round_up(greatest / 1e3);
                ("Axial stress (kPa; tension is positive)".into(), [top, -top], colorous::RED_BLUE)
            }
            Overlay::Deflection => (
                "Deflection (mm)".into(),
                [0.0, 1e3 * round_up(greatest_deflection_m(parts).into())],
                colorous::VIRIDIS,
            ),
            Overlay::Fatigue => ("Fatigue damage (% of life)".into(), [0.0, 100.0], colorous::PLASMA),
            Overlay::Hazard => {
                let top = hazard.0.as_ref().map(|map| round_up(100.0 * map.range().1.max(0.01)));
                let title =
                    if top.is_some() { "Chance of sliding (%), for assumed ranges" } else { "No hazard map yet" };
                (title.into(), [0.0, top.unwrap_or(100.0)], colorous::YELLOW_ORANGE_RED)
            }
            Overlay::AxialForce => {
                ("Axial force (kN; tension is positive)".into(), [peak_k, -peak_k], colorous::RED_BLUE)
            }
            Overlay::Shear => ("Shear force (kN)".into(), [0.0, peak_k], colorous::VIRIDIS),
            Overlay::Moment => {
                ("Bending moment (kN·m), drawn on the stretched side".into(), [0.0, peak_k], colorous::PLASMA)
            }
            Overlay::LoadPath => (
                "Share of the load (%), on its way to the ground. Select a part to follow its load.".into(),
                [0.0, 100.0],
                colorous::PLASMA,
            ),
        };
        Some(Legend { title, range, gradient })
    }

    /// How far the ground has risen since the world began, if it has changed.
    pub(crate) fn rise_m(&self, cell: Cell) -> Option<f64> {
        let first_m = self.first.0.as_ref().filter(|first_m| first_m.size() == self.terrain.heights().size())?[cell];
        Some(f64::from(self.terrain.heights()[cell] as f32 - first_m)).filter(|&rise_m| rise_m != 0.0)
    }

    /// A part's value on the current overlay's scale, from the worst of its connections, if that overlay is for parts.
    pub(crate) fn value_of(&self, part: &Part) -> Option<f64> {
        let worst = |value: fn(&Connection) -> f64| {
            let values = part.links.iter().filter_map(|&link| self.connections.find(link)).map(value);
            values.fold(0.0, |a: f64, b| if b.abs() > a.abs() { b } else { a })
        };
        match *self.overlay {
            Overlay::Utilization => Some(worst(|link| 100.0 * link.utilization.governing().0)),
            Overlay::Axial => Some(worst(|link| link.stresses.axial_pa / 1e3)),
            Overlay::Deflection => Some(1e3 * f64::from(shown_deflection(part)[0].length())),
            Overlay::Fatigue => Some(worst(|link| 100.0 * link.fatigue_damage)),
            _ => None,
        }
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Overlay>().init_resource::<HazardMap>().init_resource::<DiagramPeak>();
}

/// The greater of a connection's utilization and its fatigue damage. It breaks at about 1.
pub(crate) fn nearness_to_failure(link: &Connection) -> f64 {
    link.utilization.governing().0.max(link.fatigue_damage)
}

/// The next 1, 2 or 5 times a power of ten.
pub fn round_up(value: f64) -> f64 {
    let power = 10.0_f64.powf(value.log10().floor());
    [1.0, 2.0, 5.0].into_iter().map(|digit| digit * power).find(|round| *round >= value).unwrap_or(10.0 * power)
}

pub(crate) fn contour_interval_m(terrain: &Terrain) -> f64 {
    let (low_m, high_m) = terrain.heights().range();
    round_up((high_m - low_m).max(1.0) / 30.0)
}

pub(crate) fn greatest_deflection_m(parts: &Lookup<Part>) -> f32 {
    parts.unordered().map(|(_, part)| shown_deflection(part)[0].length()).fold(1e-5, f32::max)
}

/// A mechanism's swing is no deflection, and is left out.
pub(crate) fn shown_deflection(part: &Part) -> [Vec3; 2] {
    if part.deflection[1].length() < MOST_BENDING_RAD { part.deflection } else { [Vec3::ZERO; 2] }
}

/// The overlay that a lesson asks for.
impl From<OverlayName> for Overlay {
    fn from(name: OverlayName) -> Self {
        match name {
            OverlayName::None => Self::None,
            OverlayName::Safety => Self::Safety,
            OverlayName::Moisture => Self::Moisture,
            OverlayName::Contours => Self::Contours,
            OverlayName::Utilization => Self::Utilization,
            OverlayName::Axial => Self::Axial,
            OverlayName::Deflection => Self::Deflection,
            OverlayName::Fatigue => Self::Fatigue,
            OverlayName::Hazard => Self::Hazard,
            OverlayName::AxialForce => Self::AxialForce,
            OverlayName::Shear => Self::Shear,
            OverlayName::Moment => Self::Moment,
            OverlayName::LoadPath => Self::LoadPath,
            OverlayName::Modes => Self::Modes,
            OverlayName::CutAndFill => Self::CutAndFill,
            OverlayName::MaxDepth => Self::MaxDepth,
            OverlayName::MaxSpeed => Self::MaxSpeed,
            OverlayName::Arrival => Self::Arrival,
        }
    }
}

impl Overlay {
    pub const ALL: [Self; 18] = [
        Self::None,
        Self::Safety,
        Self::Moisture,
        Self::Contours,
        Self::CutAndFill,
        Self::MaxDepth,
        Self::MaxSpeed,
        Self::Arrival,
        Self::Utilization,
        Self::Axial,
        Self::Deflection,
        Self::Fatigue,
        Self::Hazard,
        Self::AxialForce,
        Self::Shear,
        Self::Moment,
        Self::LoadPath,
        Self::Modes,
    ];

    /// The one that the land is drawn in.
    pub(crate) fn on_land(self) -> Self {
        if matches!(self, Self::AxialForce | Self::Shear | Self::Moment | Self::LoadPath | Self::Modes) {
            Self::None
        } else {
            self
        }
    }

    /// Its name on the command line, and in a menu.
    pub fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::None => (OverlayName::None.as_str(), "Natural colors"),
            Self::Safety => (OverlayName::Safety.as_str(), "Slope factor of safety"),
            Self::Moisture => (OverlayName::Moisture.as_str(), "Ground moisture"),
            Self::Contours => (OverlayName::Contours.as_str(), "Contours"),
            Self::CutAndFill => (OverlayName::CutAndFill.as_str(), "Cut and fill"),
            Self::MaxDepth => (OverlayName::MaxDepth.as_str(), "Greatest depth"),
            Self::MaxSpeed => (OverlayName::MaxSpeed.as_str(), "Greatest speed"),
            Self::Arrival => (OverlayName::Arrival.as_str(), "Arrival time"),
            Self::Utilization => (OverlayName::Utilization.as_str(), "Utilization"),
            Self::Axial => (OverlayName::Axial.as_str(), "Tension and compression"),
            Self::Deflection => (OverlayName::Deflection.as_str(), "Deflection"),
            Self::Fatigue => (OverlayName::Fatigue.as_str(), "Fatigue"),
            Self::Hazard => (OverlayName::Hazard.as_str(), "Chance of sliding"),
            Self::AxialForce => (OverlayName::AxialForce.as_str(), "Axial force"),
            Self::Shear => (OverlayName::Shear.as_str(), "Shear"),
            Self::Moment => (OverlayName::Moment.as_str(), "Moment"),
            Self::LoadPath => (OverlayName::LoadPath.as_str(), "Load path"),
            Self::Modes => (OverlayName::Modes.as_str(), "Mode shapes"),
        }
    }
}

#[cfg(test)]
mod tests {
    use loadpath_core::input::parse_ron;
    use loadpath_sim::{Scenario, Simulation};

    use super::*;

    #[test]
    fn the_axial_scale_reaches_the_round_number_above_the_greatest_stress() {
        // 30 kN and the post's own 770 N, on 0.01 m², make 3,077 kPa.
        let post = r#"(name: "Post", size: 32, resolution: 65, supports: [(at: (0, 1, 0), kind: Fixed)],
            beams: [(from: (0, 1, 0), to: (0, 2, 0), width: 0.1, depth: 0.1, material: "steel")],
            loads: [(at: (0, 2, 0), force: (0, -30000, 0))])"#;
        let mut simulation = Simulation::new(parse_ron::<Scenario>(post).unwrap().into()).unwrap();
        simulation.run(0.1);
        let world = simulation.world_mut();
        world.init_resource::<HazardMap>();
        let mut range = |overlay: Overlay| {
            world.insert_resource(overlay);
            world.run_system_cached(|legends: Legends| legends.current().map(|legend| legend.range)).unwrap()
        };
        assert_eq!([range(Overlay::Axial), range(Overlay::None)], [Some([5000.0, -5000.0]), None]);
    }

    #[test]
    fn every_scale_can_be_read_without_red_or_green_cones() {
        let mut simulation = Simulation::new(Scenario::built_in("bridge").unwrap().into()).unwrap();
        let world = simulation.world_mut();
        world.init_resource::<HazardMap>();
        world.init_resource::<FirstGround>();
        for overlay in Overlay::ALL {
            world.insert_resource(overlay);
            let Some(legend) = world.run_system_cached(|legends: Legends| legends.current()).unwrap() else { continue };
            // Viénot, Brettel and Mollon (1999): red's share of the one response that is left, and its leak into blue.
            for (red, leak) in [(0.112, 0.004), (0.293, -0.022)] {
                let [low, middle, high] = [0.0, 0.5, 1.0].map(|share| {
                    let light =
                        crate::shading::linear(legend.color(legend.range[0].lerp(legend.range[1], share)).into());
                    let yellow = light.y.lerp(light.x, red);
                    Oklaba::from(LinearRgba::rgb(yellow, yellow, light.z + leak * (light.x - light.y))).to_vec3()
                });
                let nearest = low.distance(high).min(low.distance(middle)).min(middle.distance(high));
                assert!(nearest > 0.1, "{overlay:?}: {nearest}");
            }
        }
    }
}
