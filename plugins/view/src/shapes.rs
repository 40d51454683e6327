//! The few meshes that every solid is drawn with, so that like ones batch.

use bevy::prelude::*;
use loadpath_bodies::{Pose, Shape};
use loadpath_mechanics::profile::Profile;

/// Each capsule mesh is this much more slender than the one before, which keeps a cap within 5% of round.
const CAPSULE_STEP: f32 = 1.1;

/// Meshes that fill a unit cube, to be scaled by [`placement`].
#[derive(Resource)]
pub struct UnitMeshes {
    ball: Handle<Mesh>,
    cube: Handle<Mesh>,
    cylinder: Handle<Mesh>,
    /// The rod and the pipe lie along x.
    rod: Handle<Mesh>,
    pipe: Handle<Mesh>,
    wedge: Handle<Mesh>,
    sail: Handle<Mesh>,
    crumb: Handle<Mesh>,
    /// Ever more slender, since scaling one would stretch its caps.
    capsules: [Handle<Mesh>; 32],
}

impl UnitMeshes {
    /// For one plate of a section, or the whole of a round one.
    pub fn of_profile(&self, profile: Profile) -> Mesh3d {
        Mesh3d(match profile {
            Profile::Round => self.rod.clone(),
            Profile::Pipe { .. } => self.pipe.clone(),
            _ => self.cube.clone(),
        })
    }

    /// It comes to an upright edge at +x.
    pub fn wedge(&self) -> Mesh3d {
        Mesh3d(self.wedge.clone())
    }

    /// A triangle in x and y, with its upright side at +x.
    pub fn sail(&self) -> Mesh3d {
        Mesh3d(self.sail.clone())
    }

    pub fn crumb(&self) -> Mesh3d {
        Mesh3d(self.crumb.clone())
    }

    pub fn of(&self, shape: Shape) -> Mesh3d {
        Mesh3d(match shape {
            Shape::Ball { .. } => self.ball.clone(),
            Shape::Box { .. } => self.cube.clone(),
            Shape::Cylinder { .. } => self.cylinder.clone(),
            Shape::Capsule { radius, height } => {
                let steps = (0.5 * height / radius).log(CAPSULE_STEP).round() as usize;
                self.capsules[steps.min(self.capsules.len() - 1)].clone()
            }
        })
    }
}

/// Fits a shape's unit mesh to its size and pose.
pub fn placement(shape: Shape, pose: Pose) -> Transform {
    Transform { translation: pose.at, rotation: pose.rotation, scale: shape.size() }
}

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, make_meshes);
}

fn make_meshes(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>) {
    let along_x = |mesh: Mesh| mesh.rotated_by(Quat::from_rotation_y(std::f32::consts::FRAC_PI_2));
    let point = Triangle2d::new(Vec2::new(0.5, 0.0), Vec2::new(-0.5, 0.5), Vec2::splat(-0.5));
    commands.insert_resource(UnitMeshes {
        ball: meshes.add(Sphere::new(0.5).mesh().uv(20, 12)),
        cube: meshes.add(Cuboid::from_length(1.0)),
        cylinder: meshes.add(Cylinder::new(0.5, 1.0).mesh().resolution(20)),
        rod: meshes.add(along_x(Extrusion::new(Circle::new(0.5), 1.0).mesh().resolution(16).build())),
        pipe: meshes.add(along_x(Extrusion::new(Annulus::new(0.4, 0.5), 1.0).mesh().resolution(16).build())),
        wedge: meshes
            .add(Mesh::from(Extrusion::new(point, 1.0)).rotated_by(Quat::from_rotation_x(std::f32::consts::FRAC_PI_2))),
        sail: meshes
            .add(Extrusion::new(Triangle2d::new(Vec2::splat(0.5), Vec2::splat(-0.5), Vec2::new(0.5, -0.5)), 1.0)),
        crumb: meshes.add(Sphere::new(0.5).mesh().uv(5, 3).with_duplicated_vertices().with_computed_flat_normals()),
        capsules: std::array::from_fn(|step| {
            let height = CAPSULE_STEP.powi(step as i32);
            let mesh = Capsule3d::new(0.5, height - 1.0).mesh().longitudes(20).latitudes(12).build();
            meshes.add(mesh.scaled_by(Vec3::new(1.0, 1.0 / height, 1.0)))
        }),
    });
}
