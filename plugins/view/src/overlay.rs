//! What the land and the parts can be colored by. Every scale is one that ColorBrewer or
//! matplotlib lists as safe for color-blind eyes.

use bevy::{ecs::system::SystemParam, prelude::*};
use colorous::Gradient;
use loadpath_connections::{Connection, Part, Structure};
use loadpath_core::{ById, Find, Id, Lookup};
use loadpath_mechanics::Grid;
use loadpath_terrain::Terrain;

/// A connection glows and creaks from this [`nearness_to_failure`]. It is a game rule, not a code's limit.
pub(crate) const STRAINED: f64 = 0.7;

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Overlay {
    #[default]
    None,
    Safety,
    Moisture,
    Contours,
    Utilization,
    Axial,
    Deflection,
    Fatigue,
    Hazard,
}

/// Each cell's probability of sliding, from the last hazard study of this world.
#[derive(Resource, Default)]
pub struct HazardMap(pub Option<Grid<f64>>);

/// The key to an overlay.
pub struct Legend {
    pub title: String,
    /// The values at the two ends of the scale.
    pub range: [f64; 2],
    pub(crate) gradient: Gradient,
}

impl Legend {
    /// The sRGB color of a value.
    pub fn color(&self, value: f64) -> [u8; 3] {
        let share = ((value - self.range[0]) / (self.range[1] - self.range[0])).clamp(0.0, 1.0);
        // The very ends of the scales are too dark for shading to show through.
        self.gradient.eval_continuous(0.1 + 0.78 * share).as_array()
    }
}

/// Reads what the key to an overlay depends on. It includes a `Res<Overlay>`.
#[derive(SystemParam)]
pub struct Legends<'w, 's> {
    overlay: Res<'w, Overlay>,
    hazard: Res<'w, HazardMap>,
    terrain: Res<'w, Terrain>,
    parts: Lookup<'w, 's, Part>,
    connections: Lookup<'w, 's, Connection>,
}

impl Legends<'_, '_> {
    /// The key to the overlay that is on, unless things are in their natural colors.
    pub fn current(&self) -> Option<Legend> {
        self.overlay.key(&self.terrain, &self.hazard, &self.parts, &self.connections)
    }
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

/// The deflection at the top of the scale, and how many times it is exaggerated.
pub(crate) fn deflection_scale(parts: &impl Find<Part>) -> (f64, f64) {
    let greatest = parts.in_order().iter().map(|(_, part)| shown_deflection(part)[0].length()).fold(1e-5, f32::max);
    let top_m = round_up(greatest.into());
    (top_m, (1.0 / top_m).max(1.0).round())
}

/// A mechanism's swing is no deflection, and is left out.
pub(crate) fn shown_deflection(part: &Part) -> [Vec3; 2] {
    if part.deflection[1].length() < 0.3 { part.deflection } else { [Vec3::ZERO; 2] }
}

impl Overlay {
    pub const ALL: [Self; 9] = [
        Self::None,
        Self::Safety,
        Self::Moisture,
        Self::Contours,
        Self::Utilization,
        Self::Axial,
        Self::Deflection,
        Self::Fatigue,
        Self::Hazard,
    ];

    /// Its name on the command line, and in a menu.
    pub fn names(self) -> (&'static str, &'static str) {
        match self {
            Self::None => ("none", "Natural colors"),
            Self::Safety => ("safety", "Slope factor of safety"),
            Self::Moisture => ("moisture", "Ground moisture"),
            Self::Contours => ("contours", "Contours"),
            Self::Utilization => ("utilization", "Utilization"),
            Self::Axial => ("axial", "Tension and compression"),
            Self::Deflection => ("deflection", "Deflection"),
            Self::Fatigue => ("fatigue", "Fatigue"),
            Self::Hazard => ("hazard", "Chance of sliding"),
        }
    }

    pub fn legend(self, world: &World) -> Option<Legend> {
        self.key(world.resource(), world.resource(), world, world)
    }

    fn key(
        self,
        terrain: &Terrain,
        hazard: &HazardMap,
        parts: &impl Find<Part>,
        connections: &impl Find<Connection>,
    ) -> Option<Legend> {
        let (title, range, gradient) = match self {
            Self::None => return None,
            Self::Safety => ("Factor of safety (below 1 fails)".into(), [0.5, 2.5], colorous::RED_YELLOW_BLUE),
            Self::Moisture => ("Moisture indicator (0 to 100)".into(), [0.0, 100.0], colorous::YELLOW_GREEN_BLUE),
            Self::Contours => {
                let (low_m, high_m) = terrain.heights().range();
                (
                    format!("Elevation (m), with a line every {} m", contour_interval_m(terrain)),
                    [low_m.floor(), high_m.floor() + 1.0],
                    colorous::VIRIDIS,
                )
            }
            Self::Utilization => ("Utilization (% of strength)".into(), [0.0, 100.0], colorous::PLASMA),
            Self::Axial => {
                let greatest =
                    connections.in_order().iter().map(|(_, link)| link.stresses.axial_pa.abs()).fold(1.0, f64::max);
                let top = round_up(greatest / 1e3);
                ("Axial stress (kPa; tension is positive)".into(), [top, -top], colorous::RED_BLUE)
            }
            Self::Deflection => {
                let (top_m, times) = deflection_scale(parts);
                (format!("Deflection (mm), drawn {times} times larger"), [0.0, 1e3 * top_m], colorous::VIRIDIS)
            }
            Self::Fatigue => ("Fatigue damage (% of life)".into(), [0.0, 100.0], colorous::PLASMA),
            Self::Hazard => {
                let top = hazard.0.as_ref().map(|map| round_up(100.0 * map.range().1.max(0.01)));
                let title =
                    if top.is_some() { "Chance of sliding (%), for assumed ranges" } else { "No hazard map yet" };
                (title.into(), [0.0, top.unwrap_or(100.0)], colorous::YELLOW_ORANGE_RED)
            }
        };
        Some(Legend { title, range, gradient })
    }

    /// A part's value, from the worst of its connections, if this overlay is for parts.
    pub(crate) fn of_part(self, world: &World, id: Id) -> Option<f64> {
        let part = world.by_id::<Part>(id)?;
        let worst = |value: fn(&Connection) -> f64| {
            world.links_of(id).map(|(_, link)| value(link)).fold(0.0, |a: f64, b| if b.abs() > a.abs() { b } else { a })
        };
        match self {
            Self::Utilization => Some(worst(|link| 100.0 * link.utilization.governing().0)),
            Self::Axial => Some(worst(|link| link.stresses.axial_pa / 1e3)),
            Self::Deflection => Some(1e3 * f64::from(shown_deflection(part)[0].length())),
            Self::Fatigue => Some(worst(|link| 100.0 * link.fatigue_damage)),
            Self::None | Self::Safety | Self::Moisture | Self::Contours | Self::Hazard => None,
        }
    }
}
