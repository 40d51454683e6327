//! The shapes of trees, bushes and stones. Every figure here was chosen by eye.

use std::f32::consts::TAU;

use bevy::{
    asset::RenderAssetUsages,
    mesh::{Indices, PrimitiveTopology},
    prelude::*,
};

use crate::Quality;

/// In linear light.
const BARK: Vec3 = Vec3::new(0.13, 0.075, 0.04);
const STONE: Vec3 = Vec3::new(0.34, 0.32, 0.29);
/// A tree sways in full at this height.
const TALL_M: f32 = 5.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Plant {
    Conifer,
    Broadleaf,
    Birch,
    Bush,
    Stone,
    /// What fire leaves of a tree.
    Snag,
}

/// What a vertex is part of, as `plant.wgsl` numbers them. A blade of grass has its dryness.
#[derive(Clone, Copy)]
pub enum Stuff {
    Plain,
    Leaves,
    Blade(f32),
}

/// Vertices for the plants' shader.
#[derive(Default)]
pub struct Growth {
    positions: Vec<Vec3>,
    normals: Vec<Vec3>,
    stuffs: Vec<[f32; 2]>,
    colors: Vec<Vec4>,
    pub indices: Vec<u32>,
}

impl Growth {
    /// The color's alpha is how far it sways.
    pub fn vertex(&mut self, at: Vec3, normal: Vec3, color: Vec4, stuff: Stuff) -> u32 {
        self.positions.push(at);
        self.normals.push(normal);
        self.colors.push(color);
        self.stuffs.push(match stuff {
            Stuff::Plain => [0.0; 2],
            Stuff::Leaves => [1.0, 0.0],
            Stuff::Blade(dry) => [2.0, dry],
        });
        self.positions.len() as u32 - 1
    }

    /// A solid of revolution about an axis from `foot`, through (radius, length) points. `rough` pushes every second
    /// corner in. It is darker toward its foot, where less of the sky reaches.
    fn revolve(
        &mut self,
        (foot, axis): (Vec3, Vec3),
        profile: &[(f32, f32)],
        (sides, rough): (u32, f32),
        color: Vec3,
        stuff: Stuff,
    ) {
        let (first, turn, last) =
            (self.positions.len() as u32, Quat::from_rotation_arc(Vec3::Y, axis.normalize()), profile.len() - 1);
        for (ring, side) in (0..=last).flat_map(|ring| (0..sides).map(move |side| (ring, side))) {
            let ((radius, length), [below, above]) =
                (profile[ring], [ring.max(1) - 1, (ring + 1).min(last)].map(|near| profile[near]));
            let out = Quat::from_rotation_y(
                TAU * (side as f32 + 0.5 * ring as f32) / sides as f32 + 5.0 * foot.element_sum(),
            ) * Vec3::X;
            let dent = 1.0 - rough * (0.5 + 0.5 * (2.4 * side as f32 + 4.1 * ring as f32 + 7.0 * foot.x).sin());
            let at = foot + turn * (out * radius * dent + Vec3::Y * length);
            let normal = turn * (out * (above.1 - below.1) + Vec3::Y * (below.0 - above.0)).normalize_or(Vec3::Y);
            let shade = 0.55 + 0.55 * ring as f32 / last as f32;
            self.vertex(at, normal, (color * shade).extend((at.y.max(0.0) / TALL_M).powi(2)), stuff);
            if ring < last {
                let corner = |ring: usize, side: u32| first + ring as u32 * sides + side % sides;
                let [a, b, c, d] =
                    [corner(ring, side), corner(ring, side + 1), corner(ring + 1, side), corner(ring + 1, side + 1)];
                self.indices.extend([a, b, c].into_iter().filter(|_| radius > 0.0));
                self.indices.extend([c, b, d].into_iter().filter(|_| above.0 > 0.0));
            }
        }
    }

    fn limb(&mut self, from: Vec3, to: Vec3, radius: f32, color: Vec3) {
        self.revolve(
            (from, to - from),
            &[(radius, 0.0), (0.45 * radius, from.distance(to))],
            (5, 0.0),
            color,
            Stuff::Plain,
        );
    }

    fn clump(&mut self, middle: Vec3, size: Vec2, (sides, rings): (u32, u32), color: Vec3, stuff: Stuff) {
        let ring = |ring: u32| {
            let way = Vec2::from_angle(0.5 * TAU * ring as f32 / rings as f32);
            (if ring.is_multiple_of(rings) { 0.0 } else { way.y * size.x }, -way.x * size.y)
        };
        self.revolve((middle, Vec3::Y), &(0..=rings).map(ring).collect::<Vec<_>>(), (sides, 0.16), color, stuff);
    }

    /// A clump, and on all but low quality a ring of smaller ones around it.
    fn crown(&mut self, middle: Vec3, size: Vec2, color: Vec3, is_fine: bool) {
        if !is_fine {
            return self.clump(middle, 1.15 * size, (6, 4), color, Stuff::Leaves);
        }
        self.clump(middle + Vec3::Y * 0.25 * size.y, 0.85 * size, (8, 5), 1.1 * color, Stuff::Leaves);
        for index in 0..6u8 {
            let (turn, lift) = (1.05 * f32::from(index), (2.3 * f32::from(index)).sin());
            let at =
                middle + Quat::from_rotation_y(turn) * Vec3::new(0.68 * size.x, (0.32 * lift - 0.15) * size.y, 0.0);
            self.clump(at, Vec2::new(0.58, 0.5) * size.x, (7, 4), color * (0.92 + 0.12 * lift), Stuff::Leaves);
        }
    }

    pub fn into_mesh(self) -> Mesh {
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, self.normals)
            .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, self.stuffs)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, self.colors)
            .with_inserted_indices(Indices::U32(self.indices))
    }
}

impl Plant {
    const ALL: [Self; 6] = [Self::Conifer, Self::Broadleaf, Self::Birch, Self::Bush, Self::Stone, Self::Snag];

    pub fn is_tree(self) -> bool {
        matches!(self, Self::Conifer | Self::Broadleaf | Self::Birch)
    }

    fn mesh(self, is_fine: bool) -> Mesh {
        let (mut growth, root) = (Growth::default(), Vec3::NEG_Y * 0.5);
        match self {
            Self::Conifer => {
                growth.limb(root, Vec3::Y * 1.6, 0.24, BARK);
                let (tiers, sides) = if is_fine { (6u8, 11) } else { (3, 6) };
                for share in (0..tiers).map(|tier| f32::from(tier) / f32::from(tiers)) {
                    let skirt = [(1.75 * (1.0 - 0.85 * share), 0.0), (0.0, 1.0 + 4.0 / f32::from(tiers))];
                    let color = Vec3::new(0.04, 0.13, 0.055) * (1.1 + 0.5 * share);
                    growth.revolve(
                        (Vec3::Y * (0.8 + 4.6 * share), Vec3::Y),
                        &skirt,
                        (sides, 0.25),
                        color,
                        Stuff::Leaves,
                    );
                }
            }
            Self::Broadleaf => {
                growth.limb(root, Vec3::new(0.1, 2.4, 0.0), 0.3, BARK);
                growth.crown(Vec3::Y * 3.0, Vec2::new(1.6, 1.35), Vec3::new(0.1, 0.23, 0.035), is_fine);
            }
            Self::Birch => {
                growth.limb(root, Vec3::new(0.0, 2.8, 0.15), 0.18, Vec3::splat(0.6));
                growth.crown(Vec3::Y * 3.4, Vec2::new(1.1, 1.6), Vec3::new(0.3, 0.33, 0.04), is_fine);
            }
            Self::Bush => growth.crown(Vec3::Y * 0.3, Vec2::new(0.55, 0.5), Vec3::new(0.075, 0.19, 0.04), is_fine),
            Self::Stone => {
                growth.clump(Vec3::Y * 0.08, Vec2::new(0.5, 0.32), (5, 4), STONE, Stuff::Plain);
                growth.clump(Vec3::new(0.5, 0.02, 0.25), Vec2::new(0.24, 0.17), (5, 3), STONE, Stuff::Plain);
                return growth.into_mesh().with_duplicated_vertices().with_computed_flat_normals();
            }
            Self::Snag => {
                let char = Vec3::splat(0.025);
                growth.limb(root, Vec3::Y * 3.8, 0.24, char);
                for branch in (0..5u8).map(f32::from) {
                    let fork = Vec3::Y * (1.3 + 0.45 * branch);
                    growth.limb(
                        fork,
                        fork + Quat::from_rotation_y(2.4 * branch) * Vec3::new(0.9, 0.8, 0.0),
                        0.08,
                        char,
                    );
                }
            }
        }
        growth.into_mesh()
    }
}

/// Each plant, coarse and fine.
#[derive(Resource)]
pub struct PlantMeshes([[Handle<Mesh>; 2]; 6]);

impl PlantMeshes {
    pub fn of(&self, plant: Plant, quality: Quality) -> Mesh3d {
        Mesh3d(self.0[plant as usize][usize::from(quality != Quality::Low)].clone())
    }
}

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, |mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>| {
        commands.insert_resource(PlantMeshes(
            Plant::ALL.map(|plant| [false, true].map(|is_fine| meshes.add(plant.mesh(is_fine)))),
        ));
    });
}
