//! The lift of a fluid on a wall.
//!
//! Water gets under a wall and into its joints, where its pressure falls evenly from one face to the other. So each
//! point of a wall has a blend of the buoyancy that the level on either side would give it. A dam that is dry behind
//! takes ½ρghB a meter, a third of the way from its heel, and a block with water all round takes ρgV.

use std::collections::BTreeSet;

use bevy::{math::Mat3A, prelude::*};
use loadpath_bodies::{Body, Load, Mobility, Pose, SolidQuery, Solids};
use loadpath_core::Id;
use loadpath_mechanics::GRAVITY_M_S2;
use loadpath_terrain::{Terrain, Walls};
use rstar::{
    RTree,
    primitives::{GeomWithData, Rectangle},
};

use crate::{
    Fluid, Fluids,
    immersion::FluidView,
    pieces::{Piece, Tilt, pierce},
};

/// Boxes with a smaller gap between them are one thickness of wall. It is twice the seam that walls allow.
const JOINT_M: f32 = 0.02;
/// A box is cut into a strip for each cell along it, and this bounds the cost of a very long one.
const MOST_STRIPS: f32 = 256.0;
/// Gauss's two points lie this share of a width from its middle: 1/(2√3). They are exact for a linear pressure.
const GAUSS_SHARE: f32 = 0.288_675_13;

/// A box of a wall.
struct Block {
    id: Id,
    body: Id,
    size: Vec3,
    pose: Pose,
    reach: Vec3,
    is_loose: bool,
}

/// The boxes of the wet walls, searchable by place.
struct Masonry<'a> {
    blocks: &'a [Block],
    tree: RTree<GeomWithData<Rectangle<[f32; 3]>, usize>>,
    view: FluidView<'a>,
}

/// A level line through a wall.
struct Crossing {
    /// How far back, and how far on, it leaves the wall.
    faces_m: [f32; 2],
    /// The surface beyond each face. There are none if both sides are dry.
    levels_m: Option<[f32; 2]>,
}

impl Crossing {
    fn thickness_m(&self) -> f32 {
        self.faces_m[0] + self.faces_m[1]
    }
}

/// Adds the lift of each fluid to the loads on each wall that it reaches.
pub(crate) fn lift_walls(mut fluids: ResMut<Fluids>, terrain: Res<Terrain>, walls: Res<Walls>, solids: SolidQuery) {
    let (mut loads, mut hidden) = (Vec::new(), BTreeSet::new());
    for view in FluidView::all_in_use(&fluids, &terrain) {
        let blocks = wet_walls(&view, &walls, &solids);
        let masonry = Masonry::new(&blocks, view);
        loads.extend(blocks.iter().filter_map(|block| masonry.lift(block)));
        hidden.extend(blocks.iter().map(|block| block.id).filter(|&id| !walls.includes(id)));
    }
    fluids.wall_loads.append(&mut loads);
    fluids.within_walls = hidden.into_iter().collect();
}

/// The boxes of each body that stands as a wall with a fluid beside it.
fn wet_walls(view: &FluidView, walls: &Walls, solids: &impl Solids) -> Vec<Block> {
    let wet_body = |id: Id| {
        let (solid, pose) = solids.placed(id)?;
        view.reaches(pose.at, solid.shape.reach(pose.rotation), view.terrain.cell_m() as f32).then_some(solid.body)
    };
    let wet: BTreeSet<Id> = walls.solids().filter_map(wet_body).collect();
    // Lava is too stiff to get under a footing.
    let is_lifted = |body: &&Body| body.mobility == Mobility::Free || view.fluid == Fluid::Water;
    let bodies = wet.into_iter().filter_map(|id| solids.body(id)).filter(is_lifted);
    let block = |(id, body): (Id, &Body)| {
        let solid = solids.solid(id)?;
        let (pose, is_loose) = (body.pose * solid.pose, body.mobility == Mobility::Free);
        let (size, reach) = (solid.shape.size(), solid.shape.reach(pose.rotation));
        let in_wall =
            (pose.at + reach).is_finite() && (walls.includes(id) || walls.hides(view.terrain, solid, body, pose));
        in_wall.then_some(Block { id, body: solid.body, size, pose, reach, is_loose })
    };
    bodies.flat_map(|body| body.solids.iter().map(move |&id| (id, body))).filter_map(block).collect()
}

impl<'a> Masonry<'a> {
    fn new(blocks: &'a [Block], view: FluidView<'a>) -> Self {
        let bounds = |(index, Block { pose, reach, .. }): (usize, &Block)| {
            let [low, high] = [-1.0, 1.0].map(|side| (pose.at + side * (*reach + JOINT_M)).to_array());
            GeomWithData::new(Rectangle::from_corners(low, high), index)
        };
        Self { blocks, tree: RTree::bulk_load(blocks.iter().enumerate().map(bounds).collect()), view }
    }

    /// How far a line from a point runs on within the boxes that it has reached at `at_m`.
    fn runs_on_m(&self, from: Vec3, along: Vec3, at_m: f32) -> Option<f32> {
        let near = self.tree.locate_all_at_point(&(from + along * at_m).to_array());
        let spans = near.filter_map(|entry| {
            let Block { size, pose, .. } = &self.blocks[entry.data];
            pierce(0.5 * *size, pose.local(from), pose.rotation.inverse() * along)
        });
        let onward = spans.filter(|[enters, leaves]| *enters <= at_m + JOINT_M && *leaves > at_m);
        onward.map(|[_, leaves]| leaves).reduce(f32::max)
    }

    /// The line through a point, followed for no more than `most_m` each way.
    fn cross(&self, through: Vec3, along: Vec3, most_m: f32) -> Crossing {
        let terrain = self.view.terrain;
        let sides = [-along, along].map(|way| {
            let onward = |&at_m: &f32| self.runs_on_m(through, way, at_m).filter(|_| at_m <= most_m);
            let face_m = std::iter::successors(Some(0.0), onward).last().unwrap_or(0.0);
            // The cell that holds a point this far out has its center clear of the face.
            let clear_m = face_m + JOINT_M + 0.5 * terrain.cell_m() as f32 * way.abs().element_sum();
            let is_open = |&cell: &_| self.runs_on_m(terrain.point(cell).with_y(through.y), way, 0.0).is_none();
            (face_m, terrain.cell_at((through + way * clear_m).xz()).filter(is_open))
        });
        let surfaces_m = sides.map(|(_, cell)| self.view.surface_m(cell?));
        // A dry side drains the joint down to its ground. One that is closed, as by the map's edge, drains nothing.
        let levels_m = surfaces_m[0].or(surfaces_m[1]).map(|wet_m| {
            let drained_m = |cell| wet_m.min(self.view.bed_and_depth_m(cell).0 as f32);
            [0, 1].map(|side| surfaces_m[side].unwrap_or_else(|| sides[side].1.map_or(wet_m, drained_m)))
        });
        Crossing { faces_m: sides.map(|(face_m, _)| face_m), levels_m }
    }

    /// A block's axis across the wall, and its axis along it. The fluid takes the shortest way that it has.
    fn axes_in_plan(&self, block: &Block, axes: Mat3A) -> [usize; 2] {
        let steepest = axes.row(1).abs().max_position();
        let [a, b] = [1, 2].map(|next| (steepest + next) % 3);
        let [short, long] = if block.size[a] <= block.size[b] { [a, b] } else { [b, a] };
        let first = self.cross(block.pose.at, level(axes, short), f32::INFINITY);
        let most_m = if first.levels_m.is_some() { first.thickness_m() } else { f32::INFINITY };
        let second = self.cross(block.pose.at, level(axes, long), most_m);
        if second.levels_m.is_some() && second.thickness_m() < most_m { [long, short] } else { [short, long] }
    }

    fn lift(&self, block: &Block) -> Option<Load> {
        let (center, axes) = (block.pose.at, Mat3A::from_quat(block.pose.rotation));
        let [across, along] = self.axes_in_plan(block, axes);
        let strips = (block.size[along] / self.view.terrain.cell_m() as f32).ceil().min(MOST_STRIPS);
        let mut size = Vec3A::from(block.size);
        (size[along], size[across]) = (size[along] / strips, 0.5 * size[across]);
        let (volume_m3, tilt, way) = (size.element_product(), Tilt::of(axes, size), level(axes, across));

        let (mut displaced_m3, mut moment_m4) = (0.0, Vec3A::ZERO);
        for strip in 0..strips as u32 {
            let middle = axes.col(along) * (strip as f32 + 0.5 - 0.5 * strips) * size[along];
            let crossing = self.cross(center + Vec3::from(middle), way, f32::INFINITY);
            let Some(levels_m) = crossing.levels_m.filter(|_| crossing.thickness_m() > 0.0) else { continue };
            for side in [-GAUSS_SHARE, GAUSS_SHARE] {
                let offset = axes.col(across) * side * block.size[across];
                let piece = Piece { arm: middle + offset, volume_m3, tilt };
                let share = (crossing.faces_m[0] + offset.dot(way.into())) / crossing.thickness_m();
                // The head is measured from the ground, so what is built into it gains nothing from a puddle.
                let ground_m = self.view.terrain.height_at(center.xz() + piece.arm.xz()).filter(|_| !block.is_loose);
                for (level_m, weight) in levels_m.into_iter().zip([1.0 - share, share]) {
                    let buried_m = ground_m.map_or(f32::NEG_INFINITY, |ground_m| ground_m.min(level_m));
                    let [wet, buried] = [level_m, buried_m].map(|top_m| piece.under(top_m - center.y));
                    displaced_m3 += weight * (wet.volume_m3 - buried.volume_m3);
                    moment_m4 += weight * (wet.arm * wet.volume_m3 - buried.arm * buried.volume_m3);
                }
            }
        }
        let up_n_m3 = Vec3::Y * self.view.density_kg_m3() * GRAVITY_M_S2 as f32;
        let (force_n, torque_nm) = (up_n_m3 * displaced_m3, Vec3::from(moment_m4).cross(up_n_m3));
        (displaced_m3 > 0.0).then_some(Load { body: block.body, on: block.id, at: center, force_n, torque_nm })
    }
}

/// The level direction of one of a box's two flatter axes.
fn level(axes: Mat3A, axis: usize) -> Vec3 {
    Vec3::from(axes.col(axis)).with_y(0.0).normalize()
}
