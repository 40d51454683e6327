//! Fixing an instrument to the world.

use bevy::prelude::*;
use loadpath_bodies::{AsBuilt, Body, Halved, Shortened, Solids, Spring};
use loadpath_connections::{Connection, Part};
use loadpath_core::{
    ById, Id, Tick,
    input::{self, Invalid, within},
    path,
};
use loadpath_diagnostics::Record;
use loadpath_fluids::Fluids;
use loadpath_terrain::{Cell, Terrain};
use serde::{Deserialize, Serialize};

use crate::{End, Instruments, Kind};

/// An instrument takes hold of what is this near to where it is put. Both are game rules, for an unsteady aim.
const RULER_REACH_M: f32 = 0.25;
const LOAD_CELL_REACH_M: f32 = 2.0;
/// A survey keeps the height of each of its cells.
const MOST_SURVEYED_CELLS: usize = 257 * 257;
/// The sections of the record that depend on nothing but the simulated state.
const SIMULATED: [&str; 13] = [
    "water",
    "lava",
    "terrain",
    "connections",
    "supports",
    "breaks",
    "yields",
    "bodies",
    "rigid_bodies",
    "springs",
    "debris",
    "tube_sort",
    "energy",
];

/// What an instrument took hold of or noted down when it was placed.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Mount {
    /// Solids, each with a point in its frame for a ruler, or its first place for a survey.
    pub solids: Vec<Option<(Id, Vec3)>>,
    /// A load cell's connection, spring or body.
    pub target: Option<Id>,
    /// A gauge's first level, or a survey's first ground.
    pub levels_m: Vec<f32>,
    /// A stopwatch's present run, and the ticks of its earlier ones.
    pub running_since: Option<Tick>,
    pub banked_ticks: u64,
    pub started: bool,
}

pub(crate) fn surveyed_cells(terrain: &Terrain, from: Vec2, to: Vec2) -> impl Iterator<Item = Cell> + use<> {
    terrain.cells_in(from.min(to), from.max(to))
}

pub(crate) fn level_m(terrain: &Terrain, fluids: &Fluids, cell: Cell) -> f64 {
    terrain.heights()[cell] + fluids.lava().depths()[cell] + fluids.water().depth_m(cell)
}

fn take_hold(world: &World, end: &End) -> Result<Option<(Id, Vec3)>, Invalid> {
    match *end {
        End::World(at) | End::Jaw(at) => input::point("the end", at).map(|()| None),
        End::Ground(at) => world.resource::<Terrain>().require_cell(at).map(|_| None),
        End::At(at) => {
            input::point("the end", at)?;
            let held = world.point_on(at, RULER_REACH_M);
            held.map(Some).ok_or_else(|| Invalid::new(format!("there is no part or body at {at}")))
        }
        End::Body(ref name) => {
            let bodies = world.all::<Body>();
            let solid = bodies.iter().find(|(_, body)| body.name.as_ref() == Some(name));
            solid
                .and_then(|(_, body)| body.solids.first())
                .map(|&solid| Some((solid, Vec3::ZERO)))
                .ok_or_else(|| input::unknown("body", name, bodies.iter().filter_map(|(_, body)| body.name.as_deref())))
        }
    }
}

fn nearest_loaded(world: &World, at: Vec3) -> Option<Id> {
    let connections = world.all::<Connection>().into_iter();
    let connections = connections.filter_map(|(id, link)| {
        Some((link.pose(&AsBuilt(world))?.at.distance(at).min(link.pose(world)?.at.distance(at)), id))
    });
    let springs = world.all::<Spring>().into_iter().filter_map(|(id, spring)| {
        let [from, to] = spring.points(world)?;
        let share = ((at - from).dot(to - from) / from.distance_squared(to).max(1e-9)).clamp(0.0, 1.0);
        Some((from.lerp(to, share).distance(at), id))
    });
    let loose = world.all_placed().into_iter().filter(|(id, ..)| world.by_id::<Part>(*id).is_none());
    let loose = loose.map(|(id, solid, _, pose)| (solid.shape.distance_to(pose, at), id));
    let near = connections.chain(springs).chain(loose).filter(|(distance_m, _)| *distance_m <= LOAD_CELL_REACH_M);
    near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id)
}

/// Keeps hold of a part that has cracked in two: a ruler of one half, and a survey of both.
pub(crate) fn follow_halves(halved: On<Halved>, mut instruments: ResMut<Instruments>) {
    for placed in &mut instruments.placed {
        let (is_survey, mut others) = (matches!(placed.instrument.kind, Kind::Survey { .. }), Vec::new());
        for held in placed.mount.solids.iter_mut().flatten().filter(|held| held.0 == halved.whole) {
            if is_survey {
                let offset = halved.pose.rotation * halved.offset;
                others.push(Some((halved.halves[1], held.1 + offset)));
                *held = (halved.halves[0], held.1 - offset);
            } else {
                *held = halved.locate(held.1);
            }
        }
        placed.mount.solids.extend(others);
    }
}

/// Keeps a ruler's end where it was on a part that has left a stump, and keeps a survey from taking that for a move.
pub(crate) fn follow_shortening(cut: On<Shortened>, mut instruments: ResMut<Instruments>) {
    for placed in &mut instruments.placed {
        let is_survey = matches!(placed.instrument.kind, Kind::Survey { .. });
        for held in placed.mount.solids.iter_mut().flatten().filter(|held| held.0 == cut.solid) {
            held.1 += if is_survey { cut.pose.rotation * cut.offset } else { -cut.offset };
        }
    }
}

impl Mount {
    pub fn new(world: &World, kind: &Kind) -> Result<Self, Invalid> {
        let (terrain, mut mount) = (world.resource::<Terrain>(), Self::default());
        match *kind {
            Kind::Ruler { ref from, ref to } => mount.solids = vec![take_hold(world, from)?, take_hold(world, to)?],
            Kind::Stopwatch { ref start, ref stop } => {
                start.iter().chain(stop).try_for_each(|condition| condition.check(world.resource()))?;
            }
            Kind::DepthGauge { at } => {
                mount.levels_m = vec![level_m(terrain, world.resource(), terrain.require_cell(at)?) as f32]
            }
            Kind::SoilProbe { at } => _ = terrain.require_cell(at)?,
            Kind::LoadCell { at } => {
                input::point("at", at)?;
                let missed = || Invalid::new(format!("there is no connection, spring or loose body near {at}"));
                mount.target = Some(nearest_loaded(world, at).ok_or_else(missed)?);
            }
            Kind::CrossSection { from, to } => {
                terrain.require_cell(from).and(terrain.require_cell(to))?;
                within("its length", from.distance(to), terrain.cell_m()..=1e6)?;
            }
            Kind::Survey { from, to } => {
                terrain.require_cell(from).and(terrain.require_cell(to))?;
                mount.levels_m = surveyed_cells(terrain, from, to).map(|cell| terrain.heights()[cell] as f32).collect();
                within("the number of cells in it", mount.levels_m.len() as f64, 0.0..=MOST_SURVEYED_CELLS as f64)?;
                let places = world.all_placed().into_iter().map(|(id, _, _, pose)| (id, pose.at));
                mount.solids =
                    places.filter(|(_, at)| Rect::from_corners(from, to).contains(at.xz())).map(Some).collect();
            }
            Kind::Figure(ref figure) => {
                let section = path::steps(figure).next().unwrap_or_default();
                if !SIMULATED.contains(&section) {
                    return Err(input::unknown("simulated section of the record", section, SIMULATED));
                }
                let value = Record::read(world, figure)?;
                if !value.is_null() && path::number(&value).is_none() {
                    return Err(Invalid::new(format!("`{figure}` is not a number or a flag")).about(figure));
                }
            }
        }
        Ok(mount)
    }

    /// Starts a stopwatch that is stopped, and stops one that is running.
    pub fn press(&mut self, now: Tick) {
        self.started = true;
        match self.running_since.take() {
            Some(since) => self.banked_ticks += now.0.saturating_sub(since.0),
            None => self.running_since = Some(now),
        }
    }
}
