//! Gates, spillways, culverts, pumps, wheels and wave makers.
//!
//! They are finer than the water's cells, so each moves water between cells by its textbook law. None has a body:
//! nothing collides with one, and none breaks.

pub(crate) mod inspector;
mod layout;
mod passing;
mod spec;
pub(crate) mod wheel;

use std::{borrow::Cow, f64::consts::TAU};

use bevy::prelude::*;
use loadpath_core::{clock::SLOW_STEP_S, nearest_line};
use loadpath_mechanics::{
    GRAVITY_M_S2, Portable,
    flow::{Crests, ShallowWater, wave_speeds_m_s},
};
use loadpath_terrain::{Cell, Terrain, Walls};
use serde::{Deserialize, Serialize};

use layout::Passage;
pub use spec::{Operate, RemoveWaterwork, Trigger, Waterwork, WaterworksSection, WorkKind};
pub use wheel::PADDLE_SHARE;

/// A device is found from this far away, so that it can be clicked.
const REACH_M: f32 = 1.5;
/// A ray is searched for devices over this many quarters of a meter before its end.
const AIMING_STEPS: u16 = 160;
/// A gate opens, and a pump gets up to speed, in this time.
const OPENING_S: f64 = 2.0;
/// A device that its gauge has started runs until the level is this far back, so that ripples do not switch it.
const DEAD_BAND_M: f64 = 0.05;
/// All of a spillway's water goes by its law, so the flow solver must pass none.
const ABOVE_ANY_WATER_M: f64 = 1e5;

#[derive(Resource, Default, PartialEq, Serialize, Deserialize)]
pub struct Waterworks {
    devices: Vec<Device>,
}

/// A [`Waterwork`] as it runs.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Device {
    pub spec: Waterwork,
    /// From 0, shut or stopped, to 1.
    pub open_share: f64,
    /// A wheel's, right-handed about its axle.
    pub angle_rad: f64,
    spin_rad_s: f64,
    is_running: bool,
    /// At a pipe's two ends, or on a line's two sides.
    levels_m: [f64; 2],
    /// From the first of those to the second.
    pub flow_m3_s: f64,
    passed_m3: f64,
    /// What a wheel gives, or what a pump that is driven by wheels gets.
    power_w: Option<f64>,
    dipped_m2: f64,
}

/// Where each device lies for one update.
pub(crate) struct Layout(Vec<(Vec<Passage>, Vec<Cell>)>);

impl Device {
    fn new(spec: Waterwork) -> Self {
        let is_running = !spec.off && spec.follows.is_none();
        // A wave maker starts gently, or it would send out a bore.
        let is_open = is_running && !matches!(spec.kind, WorkKind::WaveMaker { .. });
        let (open_share, levels_m) = (f64::from(is_open), [0.0; 2]);
        Self {
            spec,
            open_share,
            angle_rad: 0.0,
            spin_rad_s: 0.0,
            is_running,
            levels_m,
            flow_m3_s: 0.0,
            passed_m3: 0.0,
            power_w: None,
            dipped_m2: 0.0,
        }
    }

    fn follow(&mut self, terrain: &Terrain, water: &ShallowWater) {
        let is_called = self.spec.follows.is_none_or(|Trigger { at, above, below }| {
            let [first_m, second_m] = self.levels_m;
            let own_m = if matches!(self.spec.kind, WorkKind::Pump { .. }) { first_m } else { first_m.max(second_m) };
            let level_m = at.and_then(|at| terrain.cell_at(at)).map_or(own_m, |cell| water.level_m(cell));
            let band_m = if self.is_running { DEAD_BAND_M } else { 0.0 };
            above.is_none_or(|above| level_m > above - band_m) && below.is_none_or(|below| level_m < below + band_m)
        });
        self.is_running = is_called && !self.spec.off;
        let change = SLOW_STEP_S / OPENING_S * if self.is_running { 1.0 } else { -1.0 };
        self.open_share = (self.open_share + change).clamp(0.0, 1.0);
    }

    /// A line that gives q = H c sin ωt for each meter sends waves of height H both ways, where c is their group speed.
    fn make_waves(&self, cells: &[Cell], water: &mut ShallowWater, seconds: f64, step_s: f64) -> f64 {
        let WorkKind::WaveMaker { height, period } = self.spec.kind else { return 0.0 };
        let (width_m, area_m2) = (self.spec.length_m() / cells.len() as f64, water.cell_m().squared());
        let still_m = |cell: Cell| (self.levels_m[0] - water.bed_m(cell)).min(2.0 * water.depth_m(cell));
        let swing_m = self.open_share * (TAU * (seconds + 0.5 * step_s) / period).sine() * step_s * width_m / area_m2;
        let rise_m = |&cell: &Cell| {
            let depth_m = Some(still_m(cell)).filter(|&depth_m| depth_m > 0.0)?;
            Some((
                cell,
                swing_m
                    * height.min(0.5 * depth_m)
                    * wave_speeds_m_s(period, depth_m, GRAVITY_M_S2, water.disperses())[1],
            ))
        };
        let rises_m: Vec<_> = cells.iter().filter_map(rise_m).filter(|rise| rise.1.is_finite()).collect();
        rises_m.into_iter().map(|(cell, rise_m)| water.add_depth(cell, rise_m)).sum::<f64>() * area_m2
    }
}

impl Waterworks {
    pub fn devices(&self) -> &[Device] {
        &self.devices
    }

    fn place_near(&self, at: Vec2, is_wanted: impl Fn(WorkKind) -> bool) -> Option<usize> {
        let wanted = self.devices.iter().enumerate().filter(|(_, device)| is_wanted(device.spec.kind));
        nearest_line(wanted.map(|(place, device)| (place, [device.spec.from, device.spec.to])), at, REACH_M)
    }

    /// The nearest that is within a meter and a half.
    pub fn near(&self, at: Vec2) -> Option<&Device> {
        self.place_near(at, |_| true).map(|place| &self.devices[place])
    }

    /// The x and z at which a ray first passes through a device within this distance, or else ends near one.
    pub fn aimed_at(&self, terrain: &Terrain, ray: Ray3d, reach_m: f32) -> Option<Vec2> {
        let is_within = |point: &Vec3| {
            self.near(point.xz()).is_some_and(|Device { spec, .. }| {
                let (top_m, half_m) = match spec.kind {
                    WorkKind::Gate { crest, .. } | WorkKind::Spillway { crest } => (crest as f32 + 1.0, 0.75),
                    WorkKind::Wheel { axle, radius, .. } => ((axle + radius) as f32, radius as f32),
                    _ => (terrain.height_at(point.xz()).unwrap_or(0.0) + 1.0, 0.75),
                };
                point.y < top_m && nearest_line([((), [spec.from, spec.to])].into_iter(), point.xz(), half_m).is_some()
            })
        };
        let end = ray.get_point(reach_m);
        let mut along = (0..=AIMING_STEPS).map(|step| end - ray.direction * 0.25 * f32::from(AIMING_STEPS - step));
        along.find(is_within).or(self.near(end.xz()).map(|_| end)).map(|point| point.xz())
    }

    /// The walls' crests, with those of the gates and the spillways.
    pub fn crests<'a>(&self, terrain: &Terrain, walls: &'a Walls) -> Cow<'a, Crests> {
        let mut crests = Cow::Borrowed(walls.crests());
        for Device { spec, .. } in &self.devices {
            let crest_m = match spec.kind {
                WorkKind::Gate { crest, .. } => crest,
                WorkKind::Spillway { .. } => ABOVE_ANY_WATER_M,
                _ => continue,
            };
            for (face, _) in layout::faces(terrain, spec) {
                let known_m = crests.to_mut().entry(face).or_insert(crest_m);
                *known_m = known_m.max(crest_m);
            }
        }
        crests
    }

    pub(crate) fn fits(&self, terrain: &Terrain) -> bool {
        self.devices
            .iter()
            .all(|device| [device.spec.from, device.spec.to].iter().all(|&end| terrain.cell_at(end).is_some()))
    }

    /// Begins an update, once the water has its bed and its walls: reads each device's levels and its gauge.
    pub(crate) fn begin(&mut self, terrain: &Terrain, water: &ShallowWater) -> Layout {
        let lay_out = |device: &mut Device| {
            let (spec, mut line) = (&device.spec, Vec::new());
            let passages = match spec.kind {
                WorkKind::Gate { sill, .. } | WorkKind::Spillway { crest: sill } => {
                    layout::through(terrain, water, spec, sill)
                }
                WorkKind::Culvert { .. } | WorkKind::Pump { .. } => vec![layout::piped(terrain, water, spec)],
                WorkKind::Wheel { .. } | WorkKind::WaveMaker { .. } => {
                    line = layout::cells(terrain, spec);
                    Vec::new()
                }
            };
            let side_m = |side: usize| {
                let cells = passages.iter().map(|passage| passage.mouths[side][0]).chain(line.iter().copied());
                let deepest = cells.max_by(|&a, &b| water.depth_m(a).total_cmp(&water.depth_m(b)));
                deepest.map(|cell| water.level_m(cell)).filter(|level_m| level_m.is_finite()).unwrap_or(0.0)
            };
            // A wave maker follows the mean level, or its own waves would change its stroke.
            let share = match spec.kind {
                WorkKind::WaveMaker { period, .. } if device.open_share > 0.0 => 0.1 * SLOW_STEP_S / period,
                _ => 1.0,
            };
            device.levels_m = [0, 1].map(|side| device.levels_m[side] * (1.0 - share) + side_m(side) * share);
            if !matches!(spec.kind, WorkKind::Wheel { .. }) {
                device.flow_m3_s = 0.0;
            }
            device.follow(terrain, water);
            (passages, line)
        };
        Layout(self.devices.iter_mut().map(lay_out).collect())
    }

    /// Runs each for a substep that starts at this time. Returns the volume that the wave makers have added.
    pub(crate) fn run(&mut self, layout: &Layout, water: &mut ShallowWater, seconds: f64, step_s: f64) -> f64 {
        let mut added_m3 = 0.0;
        for (device, (passages, line)) in self.devices.iter_mut().zip(&layout.0) {
            let made_m3 = device.make_waves(line, water, seconds, step_s);
            let passed_m3 = passages.iter().fold(made_m3, |sum, passage| sum + device.pass(passage, water, step_s));
            if matches!(device.spec.kind, WorkKind::Wheel { .. }) {
                device.passed_m3 += device.flow_m3_s * step_s;
            }
            (device.flow_m3_s, device.passed_m3) =
                (device.flow_m3_s + passed_m3 / SLOW_STEP_S, device.passed_m3 + passed_m3);
            added_m3 += made_m3;
        }
        added_m3
    }
}
