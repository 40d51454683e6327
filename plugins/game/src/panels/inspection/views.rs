//! Lines over the world: colliders, contacts, forces, flow, and an outline of what is inspected.

use bevy::prelude::*;
use bevy_egui::egui::{RichText, Ui};
use loadpath_bodies::{Contacts, Loads, Mobility, Pose, Shape, SolidQuery, Solids};
use loadpath_connections::{Joint, Structure, StructureQuery};
use loadpath_core::{Find, inspection::Target};
use loadpath_fluids::Fluids;
use loadpath_language::tr;
use loadpath_terrain::Terrain;

use super::{
    DebugOverlay,
    target::{Inspected, Targeting},
};
use crate::{base::Frame, camera::Eye};

/// More would hide the scene.
const MOST_ARROWS: usize = 1500;
const FLOW_ARROWS_ACROSS: f32 = 44.0;
const MARK: Color = Color::WHITE;

/// A kind of line that the debug overlay can draw over the world.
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

    fn legend(self) -> &'static str {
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

/// The views that are on.
#[derive(Resource, Default)]
pub(super) struct Shown(pub Vec<DebugView>);

impl Shown {
    pub fn show(&mut self, ui: &mut Ui) {
        for view in DebugView::ALL {
            let mut on = self.0.contains(&view);
            if ui.checkbox(&mut on, tr(view.name())).changed() {
                self.0.retain(|other| *other != view);
                self.0.extend(on.then_some(view));
            }
            ui.label(RichText::new(tr(view.legend())).small().weak());
        }
    }
}

/// These lines show through the scene.
#[derive(Default, Reflect, GizmoConfigGroup)]
#[reflect(no_auto_register)]
struct ThroughScene;

type Lines<'w, 's> = Gizmos<'w, 's, ThroughScene>;

pub(super) fn plugin(app: &mut App) {
    let line = GizmoLineConfig { width: 2.0, ..default() };
    let is_on = |view: DebugView| move |shown: Res<Shown>| shown.0.contains(&view);
    let views = (
        colliders.run_if(is_on(DebugView::Colliders)),
        contacts.run_if(is_on(DebugView::Contacts)),
        forces.run_if(is_on(DebugView::Forces)),
        flow.run_if(is_on(DebugView::Flow)),
        highlight.after(Targeting),
    );
    app.init_resource::<Shown>()
        .insert_gizmo_config(ThroughScene, GizmoConfig { line, depth_bias: -1.0, ..default() })
        .add_systems(Update, views.chain().in_set(Frame::Follow).run_if(in_state(DebugOverlay::Open)));
}

/// A length that keeps about the same size on the screen, for arrows and crosses.
fn scale_m(eye: &Eye) -> f32 {
    let view = eye.viewpoint();
    0.1 * view.at.distance(view.look_at)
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

fn highlight(mut lines: Lines, inspected: Res<Inspected>, structure: StructureQuery, terrain: Res<Terrain>) {
    let StructureQuery { solids, connections, springs, .. } = structure;
    let placed = match inspected.target() {
        Some(Target::Solid(id)) => solids.placed(id).map(|(solid, pose)| (solid.shape, pose)),
        Some(Target::Connection(id)) => connections.find(id).and_then(|connection| {
            let size = Vec3::new(0.02, connection.section.depth_m as f32, connection.section.width_m as f32);
            Some((Shape::Box { size }, connection.pose(&solids)?))
        }),
        Some(Target::Cell(cell)) => {
            let size = Vec3::new(1.0, 0.02, 1.0) * terrain.cell_m() as f32;
            let rotation = Quat::from_rotation_arc(Vec3::Y, terrain.normal(cell));
            Some((Shape::Box { size }, Pose { at: terrain.point(cell), rotation }))
        }
        Some(Target::Spring(id)) => {
            if let Some([from, to]) = springs.find(id).and_then(|spring| spring.points(&solids)) {
                lines.line(from, to, MARK);
            }
            None
        }
        None => None,
    };
    if let Some((shape, pose)) = placed {
        outline(&mut lines, shape, pose, MARK);
    }
}

fn colliders(mut lines: Lines, solids: SolidQuery, eye: Eye) {
    let scale_m = scale_m(&eye);
    for (id, solid, body, pose) in solids.all_placed() {
        let awake = body.mobility != Mobility::Fixed && !body.asleep;
        let color = if awake { Color::srgb(1.0, 0.85, 0.1) } else { Color::srgb(0.2, 0.75, 1.0) };
        outline(&mut lines, solid.shape, pose, color);
        if awake && body.solids.first() == Some(&id) {
            lines.cross(body.center, 0.08 * scale_m, color);
        }
    }
}

fn contacts(mut lines: Lines, contacts: Res<Contacts>, eye: Eye) {
    let scale_m = scale_m(&eye);
    for contact in contacts.iter().take(MOST_ARROWS) {
        lines.cross(contact.at, 0.04 * scale_m, Color::srgb(1.0, 0.2, 0.8));
        lines.ray(contact.at, 0.2 * scale_m * contact.normal, MARK);
    }
}

fn forces(mut lines: Lines, (contacts, loads): (Res<Contacts>, Res<Loads>), structure: StructureQuery, eye: Eye) {
    let scale_m = scale_m(&eye);
    let contacts = contacts.iter().map(|contact| (contact.at, contact.force_n));
    let loads = loads.forces.iter().map(|load| (load.at, load.force_n));
    let reaction = |(id, joint): (_, &Joint)| {
        Some((joint.support.and(structure.joint_at(id))?, Vec3::from(joint.reaction[0].map(|part| part as f32))))
    };
    let all: Vec<_> = structure
        .joints
        .in_order()
        .into_iter()
        .filter_map(reaction)
        .chain(loads)
        .chain(contacts)
        .take(MOST_ARROWS)
        .collect();
    let greatest_n = all.iter().map(|(_, force_n)| force_n.length()).fold(1e-6, f32::max);
    for (at, force_n) in all.into_iter().filter(|(_, force_n)| force_n.length() > 1e-4 * greatest_n) {
        let arrow = force_n.normalize() * scale_m * (force_n.length() / greatest_n).sqrt();
        lines.arrow(at - arrow, at, Color::srgb(1.0, 0.25, 0.45)).with_tip_length(0.2 * arrow.length());
    }
}

fn flow(mut lines: Lines, terrain: Res<Terrain>, fluids: Res<Fluids>, eye: Eye) {
    let (middle, reach_m) = (eye.viewpoint().look_at.xz(), 8.0 * scale_m(&eye));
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
