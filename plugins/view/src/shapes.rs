//! The few meshes that every solid is drawn with, so that like ones batch.

use bevy::prelude::*;
use loadpath_bodies::{Pose, Shape};

/// Each capsule mesh is this much more slender than the one before, which keeps a cap within 5% of round.
const CAPSULE_STEP: f32 = 1.1;

/// Meshes that fill a unit cube, to be scaled by [`placement`].
#[derive(Resource)]
pub struct UnitMeshes {
    ball: Handle<Mesh>,
    cube: Handle<Mesh>,
    cylinder: Handle<Mesh>,
    /// Ever more slender, since scaling one would stretch its caps.
    capsules: [Handle<Mesh>; 32],
}

impl UnitMeshes {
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
    commands.insert_resource(UnitMeshes {
        ball: meshes.add(Sphere::new(0.5).mesh().uv(20, 12)),
        cube: meshes.add(Cuboid::from_length(1.0)),
        cylinder: meshes.add(Cylinder::new(0.5, 1.0).mesh().resolution(20)),
        capsules: std::array::from_fn(|step| {
            let height = CAPSULE_STEP.powi(step as i32);
            let mesh = Capsule3d::new(0.5, height - 1.0).mesh().longitudes(20).latitudes(12).build();
            meshes.add(mesh.scaled_by(Vec3::new(1.0, 1.0 / height, 1.0)))
        }),
    });
}
