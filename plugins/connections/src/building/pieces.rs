//! Cutting a blueprint's beams, blocks and walls into the parts that will be welded.

use bevy::prelude::*;
use loadpath_bodies::{AsBuilt, Pose, Shape, Solids, check_count};
use loadpath_core::{
    MaterialId, Materials,
    input::{self, Invalid, each},
    snap_to_millimeter,
};
use loadpath_mechanics::profile::Profile;
use loadpath_terrain::Terrain;
use rstar::{AABB, RTree};

use super::{crossings::Axes, faces::MEETING_M};
use crate::{BeamSpec, BlockSpec, Blueprint, End, Structure, WallSpec};

/// A beam is checked at least this often along its length, and always in mid-span. It is a game rule.
pub(crate) const LONGEST_PIECE_M: f32 = 1.5;
/// A beam this short is left whole. It is a game rule.
const UNDIVIDED_M: f32 = 1.0;
/// The length and height of a wall's blocks. It is a game rule.
const WALL_BLOCK_M: Vec2 = Vec2::new(2.0, 1.0);
/// Cuts closer than this along a beam are one. It is a little under [`MEETING_M`], so that rounding
/// never merges a beam's end with the nearest cut that is allowed.
const SAME_CUT_M: f32 = 0.9 * MEETING_M;
/// A span that rounding leaves this many pairs of pieces over a whole number is not given another pair.
const SPAN_ROUNDING: f32 = 1e-4;
/// The same for the courses of a wall.
const COURSE_ROUNDING: f32 = 1e-3;

/// A part that is yet to be made.
#[derive(Clone, Copy)]
pub(crate) struct Piece {
    pub shape: Shape,
    pub pose: Pose,
    pub material: MaterialId,
    pub anchored: bool,
    /// For a beam, whether each end is one that other things may join. Any other end is welded
    /// straight to the next piece.
    pub open_ends: Option<[bool; 2]>,
    pub profile: Profile,
    /// How each of those ends is joined.
    pub ends: [End; 2],
}

pub(crate) fn cut(blueprint: &Blueprint, world: &World) -> Result<Vec<Piece>, Invalid> {
    let materials = world.resource::<Materials>();
    let ends = blueprint.beams.iter().flat_map(|beam| [beam.from, beam.to]);
    let marks = blueprint.supports.iter().map(|support| support.at).chain(blueprint.loads.iter().map(|load| load.at));
    let points = ends.chain(marks).chain(blueprint.hinges.iter().map(|hinge| hinge.at));
    let points = RTree::bulk_load(
        points.filter(|point| point.is_finite()).map(|point| snap_to_millimeter(point).to_array()).collect(),
    );

    let axes = axes_near(blueprint, world);

    let mut pieces = Vec::new();
    each("beams", &blueprint.beams, |beam| {
        cut_beam(beam, materials.find(&beam.material)?, &points, &axes, &mut pieces)
    })?;
    each("blocks", &blueprint.blocks, |block| cut_block(block, world, &mut pieces))?;
    each("walls", &blueprint.walls, |wall| {
        courses(wall, world.resource())?.iter().try_for_each(|block| cut_block(block, world, &mut pieces))
    })?;
    Ok(pieces)
}

/// Those of the blueprint's beams, and of the world's that they might cross.
fn axes_near(blueprint: &Blueprint, world: &World) -> Axes {
    let new = || blueprint.beams.iter().map(|beam| [beam.from, beam.to].map(snap_to_millimeter));
    let region = new().flatten().map(|end| (end, end)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
    let built = AsBuilt(world);
    let old = region.into_iter().flat_map(|(min, max)| {
        built.placed_where(move |id, solid, _, pose| {
            pose.at.distance(pose.at.clamp(min, max)) <= solid.shape.size().x
                && world.part(id).is_some_and(|part| part.beam)
        })
    });
    let old = old.map(|(_, solid, _, pose)| [-0.5, 0.5].map(|side| pose.point(Vec3::X * side * solid.shape.size().x)));
    Axes::new(new().chain(old))
}

/// Divides a beam at every point that meets it and every beam that crosses it, and then each span between those.
fn cut_beam(
    beam: &BeamSpec,
    material: MaterialId,
    points: &RTree<[f32; 3]>,
    axes: &Axes,
    pieces: &mut Vec<Piece>,
) -> Result<(), Invalid> {
    let (from, to) = (snap_to_millimeter(beam.from), snap_to_millimeter(beam.to));
    let (length_m, along, rotation) =
        (from.distance(to), (to - from).normalize(), BeamSpec { from, to, ..beam.clone() }.rotation());
    let near = AABB::from_corners((from.min(to) - MEETING_M).to_array(), (from.max(to) + MEETING_M).to_array());
    let offsets = points.locate_in_envelope(&near).map(|&point| Vec3::from(point) - from);
    let on_axis = offsets.filter(|offset| offset.cross(along).length() <= MEETING_M).map(|offset| offset.dot(along));
    let mut stations: Vec<f32> =
        on_axis.filter(|&at_m| at_m > MEETING_M && at_m < length_m - MEETING_M).chain([0.0, length_m]).collect();
    stations.sort_by(f32::total_cmp);
    // A crossing beside a stated point is that point, seen through rounding.
    let is_new = |&at_m: &f32| {
        let next = stations.partition_point(|&station_m| station_m < at_m - 2.0 * MEETING_M);
        stations.get(next).is_some_and(|&station_m| station_m > at_m + 2.0 * MEETING_M)
    };
    let crossings: Vec<f32> = axes.crossing([from, to]).map(|point| (point - from).dot(along)).filter(is_new).collect();
    stations.extend(crossings);
    stations.sort_by(f32::total_cmp);
    stations.dedup_by(|later, earlier| *later - *earlier < SAME_CUT_M);

    let first = pieces.len();
    for span in stations.windows(2) {
        let span_m = span[1] - span[0];
        let usual =
            if span_m <= UNDIVIDED_M { 1 } else { 2 * (0.5 * span_m / LONGEST_PIECE_M - SPAN_ROUNDING).ceil() as u16 };
        let count = beam.pieces.unwrap_or(usual);
        let shape = Shape::Box { size: Vec3::new(span_m / f32::from(count), beam.depth, beam.width) };
        shape.check().map_err(|error| error.at("a piece of it"))?;
        pieces.extend((0..count).map(|index| Piece {
            shape,
            pose: Pose { at: from + along * (span[0] + (f32::from(index) + 0.5) * shape.size().x), rotation },
            material,
            anchored: beam.anchored,
            open_ends: Some([index == 0, index + 1 == count]),
            profile: beam.section,
            ends: default(),
        }));
    }
    let last = pieces.len() - 1;
    (pieces[first].ends[0], pieces[last].ends[1]) = beam.ends;
    check_count(pieces.len())
}

fn cut_block(block: &BlockSpec, world: &World, pieces: &mut Vec<Piece>) -> Result<(), Invalid> {
    let (x, y, z) = block.tiles.unwrap_or((1, 1, 1));
    let counts = Vec3::new(x.into(), y.into(), z.into());
    let size = block.size / counts;
    let shape =
        if block.round { Shape::Cylinder { radius: 0.5 * size.x, height: size.y } } else { Shape::Box { size } };
    shape.check().map_err(|error| error.at("a tile of it"))?;
    check_count(pieces.len() + usize::from(x) * usize::from(y) * usize::from(z))?;
    let (material, whole) = (
        world.resource::<Materials>().find(&block.material)?,
        Pose { at: snap_to_millimeter(block.at), rotation: input::turn(block.turn)? },
    );
    for place in
        (0..y).flat_map(|y| (0..z).flat_map(move |z| (0..x).map(move |x| Vec3::new(x.into(), y.into(), z.into()))))
    {
        let pose = Pose { at: whole.point((place + 0.5) * size - 0.5 * block.size), ..whole };
        pieces.push(Piece {
            shape,
            pose,
            material,
            anchored: block.anchored,
            open_ends: None,
            profile: default(),
            ends: default(),
        });
    }
    Ok(())
}

/// One stack of blocks for each step along a wall, reaching below the lowest ground under it.
fn courses(wall: &WallSpec, terrain: &Terrain) -> Result<Vec<BlockSpec>, Invalid> {
    terrain.require_cell(wall.from).and(terrain.require_cell(wall.to))?;
    let run = wall.to - wall.from;
    let count = (run.length() / WALL_BLOCK_M.x).round().max(1.0);
    let stack = |index: usize| {
        let middle = wall.from + run * (index as f32 + 0.5) / count;
        let under = [-0.5, 0.0, 0.5].into_iter().flat_map(|along| {
            [-0.5, 0.5].map(|across| middle + run * along / count + run.perp().normalize() * wall.thickness * across)
        });
        let rise_m = wall.crest - under.filter_map(|place| terrain.height_at(place)).reduce(f32::min)?;
        let rows = (rise_m / WALL_BLOCK_M.y - COURSE_ROUNDING).ceil();
        (rows >= 1.0).then(|| BlockSpec {
            at: Vec3::new(middle.x, wall.crest - 0.5 * rows * WALL_BLOCK_M.y, middle.y),
            size: Vec3::new(run.length() / count, rows * WALL_BLOCK_M.y, wall.thickness),
            material: wall.material.clone(),
            turn: Vec3::Y * -run.to_angle().to_degrees(),
            anchored: true,
            round: false,
            tiles: Some((1, rows as u16, 1)),
        })
    };
    let stacks: Vec<BlockSpec> = (0..count as usize).filter_map(stack).collect();
    if stacks.is_empty() { Err(Invalid::new("its crest is below the ground all the way along")) } else { Ok(stacks) }
}
