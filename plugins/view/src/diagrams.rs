//! Diagrams of axial force, shear and bending moment, drawn on the beams that carry them.

use bevy::prelude::*;
use loadpath_bodies::{AsBuilt, Solids};
use loadpath_connections::{Part, Structure, StructureQuery};
use loadpath_core::Id;

use crate::{Legends, Overlay, ViewSystems, bending::DrawnSolids, overlay::DiagramPeak};

/// The greatest value stands off its beam by this share of the size of the largest structure.
const HEIGHT_SHARE: f32 = 0.13;
/// So many ordinates stand on each length as long as the greatest is high.
const ORDINATES: f32 = 9.0;

#[derive(Default, Reflect, GizmoConfigGroup)]
#[reflect(no_auto_register)]
struct Lines;

/// What crosses a section of a part, in the part's frame, as it acts on the face that looks along the part's axis.
#[derive(Clone, Copy, Debug, Default)]
struct Carried {
    force_n: Vec3,
    moment_nm: Vec3,
}

/// What one part carries at each of its ends.
#[derive(Debug)]
struct Member {
    id: Id,
    along: Vec3,
    length_m: f32,
    ends: [Carried; 2],
}

impl Member {
    fn of(structure: &impl Structure, id: Id, axis: usize) -> Option<Self> {
        let (built, along) = (AsBuilt(structure), Vec3::AXES[axis]);
        let (solid, pose) = built.placed(id)?;
        let (length_m, mut ends) = (solid.shape.size()[axis], [Carried::default(); 2]);
        for (_, link) in structure.links_of(id) {
            let Some(section) = link.pose(&built) else { continue };
            let (turn, place_m, forces) =
                (pose.rotation.inverse() * section.rotation, pose.local(section.at)[axis], link.forces);
            // A section looks out of its connection's first part, and its forces act on that.
            let sign = place_m.signum() * if link.part == id { 1.0 } else { -1.0 };
            let end = &mut ends[usize::from(place_m > 0.0)];
            if place_m.abs() > 0.25 * length_m {
                end.force_n +=
                    turn * Vec3::new(forces.axial_n as f32, forces.shear_n[0] as f32, forces.shear_n[1] as f32) * sign;
                end.moment_nm += turn
                    * Vec3::new(forces.torsion_nm as f32, forces.bending_nm[0] as f32, forces.bending_nm[1] as f32)
                    * sign;
            }
        }
        Some(Self { id, along, length_m, ends })
    }

    /// The diagram's ordinate at a share of the length, and the value that it is colored by.
    fn ordinate(&self, overlay: Overlay, share: f32) -> (Vec3, f32) {
        let shear = self.ends.map(|end| end.force_n.reject_from_normalized(self.along));
        let across = match overlay {
            Overlay::AxialForce => {
                let force_n = self.ends[0].force_n.lerp(self.ends[1].force_n, share).dot(self.along);
                return (if self.along == Vec3::Y { Vec3::X } else { Vec3::Y } * force_n.abs(), force_n);
            }
            Overlay::Shear => -shear[0].lerp(shear[1], share),
            // The shear is the moment's slope, so an even load between the ends makes a parabola.
            _ => {
                let [start, end] = self.ends.map(|end| self.along.cross(end.moment_nm));
                start.lerp(end, share) + 0.5 * (shear[0] - shear[1]) * self.length_m * share * (1.0 - share)
            }
        };
        (across, across.length())
    }
}

pub(crate) fn plugin(app: &mut App) {
    let is_on = |overlay: Res<Overlay>| matches!(*overlay, Overlay::AxialForce | Overlay::Shear | Overlay::Moment);
    app.insert_gizmo_config(Lines, GizmoConfig { line: GizmoLineConfig { width: 2.0, ..default() }, ..default() })
        .add_systems(PostUpdate, measure.pipe(draw).in_set(ViewSystems::Draw).run_if(is_on));
}

/// Returns the members, and how many meters stand for one unit.
fn measure(
    parts: Query<(&Id, &Part)>,
    structure: StructureQuery,
    drawn: DrawnSolids,
    overlay: Res<Overlay>,
    mut peak: ResMut<DiagramPeak>,
) -> (Vec<Member>, f32) {
    let member = |(&id, part): (&Id, &Part)| {
        Member::of(&structure, id, drawn.find(id).filter(|drawn| part.beam || drawn.steps() > 0)?.axis)
    };
    let members: Vec<Member> = parts.iter().filter_map(member).collect();
    let values =
        members.iter().flat_map(|member| [0.0, 0.5, 1.0].map(|share| member.ordinate(*overlay, share).1.abs()));
    let sizes = members.iter().filter_map(|member| structure.body(structure.solid(member.id)?.body)?.flexing);
    let size_m = sizes.map(|flexing| (flexing.bounds[1] - flexing.bounds[0]).max_element()).fold(4.0, f32::max);
    let greatest = values.fold(1.0, f32::max);
    peak.0 = greatest.into();
    (members, HEIGHT_SHARE * size_m.min(25.0) / greatest)
}

fn draw(
    In((members, scale_m)): In<(Vec<Member>, f32)>,
    mut lines: Gizmos<Lines>,
    drawn: DrawnSolids,
    (legends, overlay, peak): (Legends, Res<Overlay>, Res<DiagramPeak>),
) {
    let Some(legend) = legends.current() else { return };
    for (member, drawn) in members.iter().filter_map(|member| Some((member, drawn.find(member.id)?))) {
        let count = (ORDINATES * member.length_m / (scale_m * peak.0 as f32)).ceil().clamp(1.0, 40.0) as usize;
        let tips: Vec<(Vec3, Color)> = (0..=count)
            .map(|step| {
                let share = step as f32 / count as f32;
                let (foot, (across, value)) =
                    (drawn.point(member.along * member.length_m * (share - 0.5)), member.ordinate(*overlay, share));
                let (tip, color) = (
                    foot + drawn.pose.rotation * across * scale_m,
                    Color::srgb_from_array(
                        legend.color(f64::from(value) / 1e3).map(|channel| f32::from(channel) / 255.0),
                    ),
                );
                lines.line(foot, tip, color);
                (tip, color)
            })
            .collect();
        lines.linestrip_gradient(tips);
    }
}

#[cfg(test)]
mod tests {
    use loadpath_core::input::parse_ron;
    use loadpath_sim::{Scenario, Simulation};

    use super::*;

    #[test]
    fn a_cantilevers_moment_is_drawn_above_it_and_falls_as_a_parabola() {
        let arm = r#"(name: "Arm", size: 32, resolution: 65, supports: [(at: (0, 3, 0), kind: Fixed)],
            beams: [(from: (0, 3, 0), to: (4, 3, 0), width: 0.2, depth: 0.2, pieces: 2, material: "steel")])"#;
        let mut simulation = Simulation::new(parse_ron::<Scenario>(arm).unwrap().into()).unwrap();
        simulation.run(0.1);
        let (world, weight_n_m) = (simulation.world(), 7850.0 * 0.04 * 9.80665);
        for (x, share) in [(0.5, 0.25), (2.0, 1.0), (3.0, 0.5)] {
            let part = world.solid_near(Vec3::new(x - 0.1, 3.0, 0.0), 0.01).unwrap();
            let member = Member::of(world, part, 0).unwrap();
            let [moment, shear] = [Overlay::Moment, Overlay::Shear].map(|overlay| member.ordinate(overlay, share).0);
            assert!(moment.abs_diff_eq(Vec3::Y * 0.5 * weight_n_m * (4.0 - x) * (4.0 - x), 5.0), "{moment} at {x}");
            assert!(shear.abs_diff_eq(Vec3::Y * weight_n_m * (4.0 - x), 5.0), "{shear} at {x}");
        }
    }
}
