//! What each kind of instrument reads from the world, in the order of its channels. NaN is no reading.

use bevy::{ecs::system::SystemParam, prelude::*};
use loadpath_bodies::{Contacts, Mobility, Solids, Spring};
use loadpath_connections::{Connection, Structure, StructureQuery, locate};
use loadpath_core::{Id, Tick};
use loadpath_fluids::Fluids;
use loadpath_mechanics::Portable;
use loadpath_terrain::{Screening, Slides, Terrain};

use crate::{
    End, Kind, Placed,
    mount::{level_m, surveyed_cells},
};

/// Shallower water has no level worth the name.
const WET_M: f64 = 0.05;
/// A part has fallen once it is this far below where it was.
const FALLEN_M: f32 = 0.3;
/// How far a part that has left the world is taken to have moved.
const GONE_M: f32 = 1000.0;
/// A longer cross-section takes longer steps, which bounds its cost.
const MOST_STATIONS: f32 = 4096.0;

/// Everything that an instrument can read, apart from the record.
#[derive(SystemParam)]
pub struct Sensors<'w, 's> {
    terrain: Res<'w, Terrain>,
    fluids: Res<'w, Fluids>,
    slides: Res<'w, Slides>,
    screening: Screening<'w>,
    contacts: Res<'w, Contacts>,
    structure: StructureQuery<'w, 's>,
}

/// One point along a cross-section. Heights are elevations.
pub struct Station {
    pub distance_m: f64,
    /// The top of the water, or of the ground where it is dry.
    pub surface_m: f64,
    pub rock_m: f64,
    pub ground_m: f64,
    pub lava_depth_m: f64,
    pub water_depth_m: f64,
    /// Toward the left of someone who walks along it.
    pub crossing_m_s: f64,
}

/// The middles of equal steps, each no longer than a cell.
pub fn profile(world: &World, from: Vec2, to: Vec2) -> Vec<Station> {
    stations(world.resource(), world.resource(), from, to)
}

fn stations(terrain: &Terrain, fluids: &Fluids, from: Vec2, to: Vec2) -> Vec<Station> {
    let length_m = from.distance(to);
    let (count, left) =
        ((length_m / terrain.cell_m() as f32).ceil().min(MOST_STATIONS), -((to - from) / length_m).perp());
    let station = |index: usize| {
        let share = (index as f32 + 0.5) / count;
        let at = from.lerp(to, share);
        let (cell, ground_m) = (terrain.cell_at(at)?, f64::from(terrain.height_at(at)?));
        let [east, south] = fluids.water().velocity_m_s(cell);
        Some(Station {
            distance_m: (share * length_m).into(),
            surface_m: if fluids.water().depth_m(cell) < WET_M {
                ground_m
            } else {
                level_m(terrain, fluids, cell).max(ground_m)
            },
            rock_m: ground_m - terrain.soil_depth_m(cell),
            ground_m,
            lava_depth_m: fluids.lava().depths()[cell],
            water_depth_m: fluids.water().depth_m(cell),
            crossing_m_s: east * f64::from(left.x) + south * f64::from(left.y),
        })
    };
    (0..count as usize).filter_map(station).collect()
}

fn greatest(values: impl Iterator<Item = f64>) -> f64 {
    values.fold(0.0, f64::max)
}

impl Placed {
    /// Where it is now: one point, or two ends or corners. Empty if it has no place.
    pub fn points(&self, world: &World) -> Vec<Vec3> {
        self.points_in(world.resource(), world)
    }

    fn points_in(&self, terrain: &Terrain, structure: &impl Structure) -> Vec<Vec3> {
        let on_ground = |at: Vec2| Some(at.extend(terrain.height_at(at)?).xzy());
        match self.instrument.kind {
            Kind::Ruler { ref from, ref to } => {
                self.ends(terrain, structure, [from, to]).map(Vec::from).unwrap_or_default()
            }
            Kind::DepthGauge { at } | Kind::SoilProbe { at } => on_ground(at).into_iter().collect(),
            Kind::CrossSection { from, to } | Kind::Survey { from, to } => {
                [from, to].into_iter().filter_map(on_ground).collect()
            }
            Kind::LoadCell { .. } => {
                self.mount.target.and_then(|id| locate(structure, id)).map(|found| found.1).into_iter().collect()
            }
            Kind::Stopwatch { .. } | Kind::Figure(_) => Vec::new(),
        }
    }

    fn ends(&self, terrain: &Terrain, solids: &impl Structure, ends: [&End; 2]) -> Option<[Vec3; 2]> {
        let open = |side: usize| match *ends[side] {
            End::World(at) | End::Jaw(at) => Some(at),
            End::Ground(at) => Some(at.extend(terrain.height_at(at)?).xzy()),
            End::At(_) | End::Body(_) => {
                let (solid, local) = (*self.mount.solids.get(side)?)?;
                solids.follow(solid, local)
            }
        };
        let open = [open(0)?, open(1)?];
        let close = |side: usize| {
            let (End::Jaw(_), Ok(toward)) = (ends[side], Dir3::new(open[1 - side] - open[side])) else {
                return open[side];
            };
            let ray = Ray3d::new(open[side], toward);
            let hits =
                solids.all_placed().into_iter().filter_map(|(_, solid, _, pose)| solid.shape.cast_ray(pose, ray));
            ray.get_point(hits.map(|(distance_m, _)| distance_m).fold(open[0].distance(open[1]), f32::min))
        };
        Some([close(0), close(1)])
    }
}

impl Sensors<'_, '_> {
    /// As [`Placed::points`].
    pub fn points(&self, placed: &Placed) -> Vec<Vec3> {
        placed.points_in(&self.terrain, &self.structure)
    }

    /// As [`profile`].
    pub fn profile(&self, from: Vec2, to: Vec2) -> Vec<Station> {
        stations(&self.terrain, &self.fluids, from, to)
    }

    /// `None`, like any channel left out, reads nothing.
    pub(crate) fn read(&self, placed: &Placed, figure: Option<f64>, now: Tick) -> Option<Vec<f64>> {
        let (terrain, fluids) = (&*self.terrain, &*self.fluids);
        Some(match placed.instrument.kind {
            Kind::Ruler { ref from, ref to } => {
                let span =
                    placed.ends(terrain, &self.structure, [from, to]).map(|[from, to]| (to - from).as_dvec3())?;
                vec![span.length(), span.y, span.y.arctangent_over(span.x.hypotenuse(span.z)).to_degrees()]
            }
            Kind::Stopwatch { .. } => {
                let running = placed.mount.running_since.map(|since| now.0.saturating_sub(since.0));
                let seconds = Tick(placed.mount.banked_ticks + running.unwrap_or(0)).seconds();
                vec![seconds, if placed.mount.started && running.is_none() { seconds } else { f64::NAN }]
            }
            Kind::DepthGauge { at } => {
                let cell = terrain.cell_at(at)?;
                let ([east, south], level_m) = (fluids.water().velocity_m_s(cell), level_m(terrain, fluids, cell));
                let rise_m = f64::from(level_m as f32 - placed.mount.levels_m.first()?);
                vec![
                    fluids.water().depth_m(cell),
                    level_m,
                    rise_m,
                    east.hypotenuse(south),
                    fluids.lava().depths()[cell],
                ]
            }
            Kind::LoadCell { .. } => self.load(placed.mount.target?)?,
            Kind::CrossSection { from, to } => {
                let stations = self.profile(from, to);
                let step_m = f64::from(from.distance(to)) / stations.len() as f64;
                let sum = |value: fn(&Station) -> f64| stations.iter().map(value).sum::<f64>() * step_m;
                let rises = stations.windows(2).map(|pair| (pair[1].ground_m - pair[0].ground_m).abs());
                vec![
                    sum(|station| station.water_depth_m),
                    sum(|station| station.water_depth_m * station.crossing_m_s),
                    greatest(stations.iter().map(|station| station.water_depth_m)),
                    greatest(rises).arctangent_over(step_m).to_degrees(),
                ]
            }
            Kind::SoilProbe { at } => {
                let cell = terrain.cell_at(at)?;
                let stresses = self.screening.screen().check(cell).stresses;
                let [east, south] = terrain.heights().gradient(cell, terrain.cell_m());
                vec![
                    stresses.and_then(|stresses| stresses.factor_of_safety).unwrap_or(f64::NAN),
                    terrain.moisture()[cell].into(),
                    east.hypotenuse(south).arctangent().to_degrees(),
                    stresses.map_or(f64::NAN, |stresses| stresses.pore_pressure_pa),
                    self.slides.speed_m_s(cell).into(),
                ]
            }
            Kind::Survey { from, to } => self.survey(placed, from, to),
            Kind::Figure(_) => vec![figure?],
        })
    }

    fn survey(&self, placed: &Placed, from: Vec2, to: Vec2) -> Vec<f64> {
        let (terrain, fluids) = (&*self.terrain, &*self.fluids);
        let (mut sum_m, mut deepest_m, mut highest_m, mut lava_m, mut buried_m) = (0.0, 0.0, f64::NAN, 0.0, 0.0);
        for (cell, first_m) in surveyed_cells(terrain, from, to).zip(&placed.mount.levels_m) {
            let depth_m = fluids.water().depth_m(cell);
            sum_m += depth_m;
            deepest_m = depth_m.max(deepest_m);
            highest_m = if depth_m >= WET_M { level_m(terrain, fluids, cell).max(highest_m) } else { highest_m };
            lava_m = fluids.lava().depths()[cell].max(lava_m);
            buried_m = f64::from(terrain.heights()[cell] as f32 - first_m).max(buried_m);
        }
        let (mut moved_m, mut fallen, mut burn, mut speed_m_s) = (0.0, 0.0, 0.0, 0.0);
        for &(id, first) in placed.mount.solids.iter().flatten() {
            let found = self.structure.placed(id);
            let shift = found.map_or(Vec3::NEG_Y * GONE_M, |(_, pose)| pose.at - first);
            let velocity = found
                .and_then(|(solid, pose)| Some(solid.velocity_at(self.structure.body(solid.body)?, pose, pose.at)));
            moved_m = shift.length().max(moved_m);
            fallen += f32::from(shift.y < -FALLEN_M);
            burn = found.map_or(0.0, |(solid, _)| solid.exposure.burn).max(burn);
            speed_m_s = velocity.map_or(0.0, Vec3::length).max(speed_m_s);
        }
        // Contacts between two free bodies cancel, which leaves what the ground and fixed things carry.
        let is_free = |id: Id| self.structure.body(id).is_some_and(|body| body.mobility == Mobility::Free);
        let contacts = self.contacts.iter();
        let inside = contacts.filter(|contact| Rect::from_corners(from, to).contains(contact.at.xz()));
        let weight_n: f64 =
            inside.filter(|contact| is_free(contact.body)).map(|contact| f64::from(contact.force_n.y)).sum();
        let ground = [sum_m * terrain.cell_m().squared(), deepest_m, highest_m, lava_m, buried_m];
        ground.into_iter().chain([moved_m, fallen, burn, speed_m_s].map(f64::from)).chain([weight_n + 0.0]).collect()
    }

    fn load(&self, target: Id) -> Option<Vec<f64>> {
        if let Some(Connection { forces, stresses, utilization, fatigue_damage, .. }) =
            self.structure.connection(target)
        {
            return Some(vec![
                forces.axial_n,
                forces.resultant_shear_n(),
                forces.resultant_bending_nm(),
                stresses.tensile_pa,
                utilization.governing().0,
                *fatigue_damage,
            ]);
        }
        if let Some(Spring { tension_n, strength_n, .. }) = self.structure.spring(target) {
            return Some(vec![
                *tension_n,
                0.0,
                0.0,
                f64::NAN,
                strength_n.map_or(f64::NAN, |strength_n| tension_n / strength_n),
            ]);
        }
        let body = self.structure.placed(target)?.0.body;
        let contacts = self.contacts.iter().filter(|contact| contact.body == body);
        let force_n = contacts.map(|contact| contact.force_n).sum::<Vec3>().as_dvec3();
        Some(vec![force_n.y, force_n.x.hypotenuse(force_n.z)])
    }
}
