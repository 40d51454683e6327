//! Lines over the world: colliders, contacts, forces, flow, and a ring around what is inspected.

use bevy::{ecs::system::SystemState, gizmos::gizmos::GizmoBuffer, prelude::*};
use loadpath_bodies::{Contacts, Loads, Mobility, Pose, Shape, Solids, Spring};
use loadpath_connections::{Connection, Joint, Structure};
use loadpath_core::ById;
use loadpath_fluids::Fluids;
use loadpath_terrain::Terrain;

use super::{Inspection, Target};
use crate::legacy;

const MOST_ARROWS: usize = 1500;
const FLOW_ARROWS_ACROSS: f32 = 44.0;
const MARK: Color = Color::WHITE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DebugView {
    Colliders,
    Contacts,
    Forces,
    Flow,
}

impl DebugView {
    pub const ALL: [Self; 4] = [Self::Colliders, Self::Contacts, Self::Forces, Self::Flow];

    pub fn name(self) -> &'static str {
        match self {
            Self::Colliders => "colliders",
            Self::Contacts => "contacts",
            Self::Forces => "forces",
            Self::Flow => "flow",
        }
    }

    pub(crate) fn legend(self) -> &'static str {
        match self {
            Self::Colliders => "Outlines. A body that is awake also has a cross at its center of mass.",
            Self::Contacts => "A cross at each loaded point, and a line along its normal.",
            Self::Forces => {
                "Contact forces, loads and support reactions. Length goes as the square root, up to the greatest."
            }
            Self::Flow => "Water and lava. Length goes as speed, up to the fastest.",
        }
    }
}

/// These lines show through the scene.
#[derive(Default, Reflect, GizmoConfigGroup)]
#[reflect(no_auto_register)]
pub struct Probe;

type Lines = GizmoBuffer<Probe, ()>;

pub fn plugin(app: &mut App) {
    let line = GizmoLineConfig { width: 2.0, ..default() };
    app.insert_gizmo_config(Probe, GizmoConfig { line, depth_bias: -1.0, ..default() });
}

pub fn draw(world: &mut World, state: &mut SystemState<Gizmos<'static, 'static, Probe>>) {
    let view = legacy::viewpoint(world);
    // Arrows and crosses keep about the same size on the screen.
    let scale_m = 0.1 * view.at.distance(view.look_at);
    if let Ok(mut lines) = state.get(world) {
        for shown in world.resource::<Inspection>().views.iter().filter(|_| legacy::is_debugging(world)) {
            match shown {
                DebugView::Colliders => colliders(world, &mut lines, scale_m),
                DebugView::Contacts => contacts(world, &mut lines, scale_m),
                DebugView::Forces => forces(world, &mut lines, scale_m),
                DebugView::Flow => flow(world, &mut lines, view.look_at.xz(), 8.0 * scale_m),
            }
        }
        super::target(world)
            .filter(|_| legacy::is_debugging(world))
            .and_then(|target| highlight(world, &mut lines, target));
    }
    state.apply(world);
}

fn outline(lines: &mut Lines, shape: Shape, pose: Pose, color: Color) {
    let place = Isometry3d::new(pose.at, pose.rotation);
    match shape {
        Shape::Box { size } => {
            lines.cube(Transform { translation: pose.at, rotation: pose.rotation, scale: size }, color)
        }
        Shape::Ball { radius } => _ = lines.sphere(place, radius, color),
        Shape::Cylinder { radius, height } => _ = lines.primitive_3d(&Cylinder::new(radius, height), place, color),
        Shape::Capsule { radius, height } => {
            _ = lines.primitive_3d(&Capsule3d::new(radius, height - 2.0 * radius), place, color)
        }
    }
}

fn highlight(world: &World, lines: &mut Lines, target: Target) -> Option<()> {
    let (shape, pose) = match target {
        Target::Solid(id) => world.placed(id).map(|(solid, pose)| (solid.shape, pose))?,
        Target::Connection(id) => {
            let link = world.by_id::<Connection>(id)?;
            (
                Shape::Box { size: Vec3::new(0.02, link.section.depth_m as f32, link.section.width_m as f32) },
                link.pose(world)?,
            )
        }
        Target::Cell(cell) => {
            let terrain = world.resource::<Terrain>();
            let rotation = Quat::from_rotation_arc(Vec3::Y, terrain.normal(cell));
            (
                Shape::Box { size: Vec3::new(1.0, 0.02, 1.0) * terrain.cell_m() as f32 },
                Pose { at: terrain.point(cell), rotation },
            )
        }
        Target::Spring(id) => {
            return world.by_id::<Spring>(id)?.points(world).map(|[from, to]| lines.line(from, to, MARK));
        }
    };
    outline(lines, shape, pose, MARK);
    Some(())
}

fn colliders(world: &World, lines: &mut Lines, scale_m: f32) {
    for (id, solid, body, pose) in world.all_placed() {
        let awake = body.mobility != Mobility::Fixed && !body.asleep;
        let color = if awake { Color::srgb(1.0, 0.85, 0.1) } else { Color::srgb(0.2, 0.75, 1.0) };
        outline(lines, solid.shape, pose, color);
        if awake && body.solids.first() == Some(&id) {
            lines.cross(body.center, 0.08 * scale_m, color);
        }
    }
}

fn contacts(world: &World, lines: &mut Lines, scale_m: f32) {
    for contact in world.resource::<Contacts>().iter().take(MOST_ARROWS) {
        lines.cross(contact.at, 0.04 * scale_m, Color::srgb(1.0, 0.2, 0.8));
        lines.ray(contact.at, 0.2 * scale_m * contact.normal, MARK);
    }
}

fn forces(world: &World, lines: &mut Lines, scale_m: f32) {
    let contacts = world.resource::<Contacts>().iter().map(|contact| (contact.at, contact.force_n));
    let loads = world.resource::<Loads>().forces.iter().map(|load| (load.at, load.force_n));
    let reaction = |(id, joint): (_, &Joint)| {
        Some((joint.support.and(world.joint_at(id))?, Vec3::from(joint.reaction[0].map(|part| part as f32))))
    };
    let all: Vec<_> =
        world.all::<Joint>().into_iter().filter_map(reaction).chain(loads).chain(contacts).take(MOST_ARROWS).collect();
    let greatest_n = all.iter().map(|(_, force_n)| force_n.length()).fold(1e-6, f32::max);
    for (at, force_n) in all.into_iter().filter(|(_, force_n)| force_n.length() > 1e-4 * greatest_n) {
        let arrow = force_n.normalize() * scale_m * (force_n.length() / greatest_n).sqrt();
        lines.arrow(at - arrow, at, Color::srgb(1.0, 0.25, 0.45)).with_tip_length(0.2 * arrow.length());
    }
}

fn flow(world: &World, lines: &mut Lines, middle: Vec2, reach_m: f32) {
    let (terrain, fluids) = (world.resource::<Terrain>(), world.resource::<Fluids>());
    let stride = (2.0 * reach_m / FLOW_ARROWS_ACROSS / terrain.cell_m() as f32).ceil().max(1.0) as usize;
    let cells = terrain
        .cells_in(middle - reach_m, middle + reach_m)
        .filter(|cell| cell.0 % stride == 0 && cell.1 % stride == 0);
    let arrow = |cell| {
        let (water_m, lava_m) = (fluids.water().depth_m(cell), fluids.lava().depths()[cell]);
        let [east, south] =
            if lava_m > water_m { fluids.lava().velocity_m_s(cell) } else { fluids.water().velocity_m_s(cell) };
        let at = terrain.point(cell) + (water_m + lava_m) as f32 * Vec3::Y;
        (water_m + lava_m > 0.01).then_some((at, Vec3::new(east as f32, 0.0, south as f32)))
    };
    let arrows: Vec<_> = cells.filter_map(arrow).collect();
    let fastest_m_s = arrows.iter().map(|(_, velocity)| velocity.length()).fold(0.05, f32::max);
    for (at, velocity) in arrows.into_iter().filter(|(_, velocity)| velocity.length() > 0.02 * fastest_m_s) {
        let arrow = velocity / fastest_m_s * 2.0 * stride as f32 * terrain.cell_m() as f32;
        lines.arrow(at, at + arrow, Color::srgb(0.02, 0.08, 0.25)).with_tip_length(0.3 * arrow.length());
    }
}
