//! The forces across the middle of one part, where the frame has no section.

use bevy::prelude::*;
use loadpath_bodies::{Contact, Load, Pose, Shape};
use loadpath_core::Id;
use loadpath_mechanics::section::SectionForces;

use crate::{Connection, Structure, Support};

/// Something that acts on a part, in the part's frame.
pub(super) struct Action {
    at: Vec3,
    /// It is spread evenly this far each way.
    reach: Vec3,
    force_n: Vec3,
    moment_nm: Vec3,
}

/// A connection's frame as one of its parts sees it, and how far its section reaches over that part each way.
/// A joint acts at a point, whatever its section, unless it is a footing.
pub(super) fn seat(structure: &impl Structure, link: &Connection, part: Id) -> Option<(Pose, Vec3)> {
    let frame =
        if link.part == part { link.frame } else { link.pose(structure)?.relative_to(structure.placed(part)?.1) };
    let is_point = structure.joint(link.other).is_some_and(|joint| joint.support != Some(Support::Footing));
    let size =
        if is_point { Vec3::ZERO } else { Vec3::new(0.0, link.section.depth_m as f32, link.section.width_m as f32) };
    Some((frame, Mat3::from_quat(frame.rotation).abs() * (0.5 * size)))
}

impl Action {
    /// What a connection carried when it was last solved.
    pub fn of_link(structure: &impl Structure, link: &Connection, part: Id) -> Option<Self> {
        let (frame, reach) = seat(structure, link, part)?;
        let SectionForces { axial_n, shear_n, torsion_nm, bending_nm } = link.forces;
        let sign = if link.part == part { 1.0 } else { -1.0 };
        let turned = |x: f64, [y, z]: [f64; 2]| frame.rotation * Vec3::new(x as f32, y as f32, z as f32) * sign;
        Some(Self { at: frame.at, reach, force_n: turned(axial_n, shear_n), moment_nm: turned(torsion_nm, bending_nm) })
    }

    /// The contacts with one solid. Their resultant is spread as widely as it can be about its own point, which
    /// is Meyerhof's effective area.
    pub fn of_patch(contacts: &[&Contact], pose: Pose) -> Self {
        let points = || contacts.iter().map(|contact| pose.local(contact.at));
        let weights = contacts.iter().map(|contact| contact.force_n.length().max(f32::MIN_POSITIVE));
        let weighted: Vec4 = points().zip(weights).map(|(at, weight)| at.extend(1.0) * weight).sum();
        let at = weighted.truncate() / weighted.w;
        let reach = (at - points().fold(at, Vec3::min)).min(points().fold(at, Vec3::max) - at);
        let force_n = pose.rotation.inverse() * contacts.iter().map(|contact| contact.force_n).sum::<Vec3>();
        Self { at, reach, force_n, moment_nm: Vec3::ZERO }
    }

    /// Water, wind and shaking act all over a part. A spring acts at a point.
    pub fn of_load(load: &Load, pose: Pose, at_a_point: bool) -> Self {
        let [force_n, moment_nm] = [load.force_n, load.torque_nm].map(|vector| pose.rotation.inverse() * vector);
        Self {
            at: pose.local(load.at),
            reach: if at_a_point { Vec3::ZERO } else { Vec3::INFINITY },
            force_n,
            moment_nm,
        }
    }
}

/// The force and moment that the half on the positive side of an axis exerts on the other, in the part's axes.
///
/// They are half the difference of what acts on the two halves. Whatever the actions leave unbalanced is
/// taken by weight, inertia or a bed, all of which vary linearly over the part.
pub(super) fn across(shape: Shape, axis: usize, actions: &[Action]) -> [Vec3; 2] {
    let (along, length_m) = (Vec3::AXES[axis], shape.size()[axis]);
    let [mut force_n, mut moment_nm, mut net_force_n, mut net_moment_nm] = [Vec3::ZERO; 4];
    for action in actions {
        let x = action.at[axis];
        let reach_m = action.reach[axis].min(0.5 * length_m - x.abs());
        // The means of sign(x) and of |x| over the action.
        let (side, lever_m) =
            if x.abs() < reach_m { (x / reach_m, 0.5 * (x * x / reach_m + reach_m)) } else { (x.signum(), x.abs()) };
        force_n += 0.5 * side * action.force_n;
        moment_nm += 0.5 * side * ((action.at - along * x).cross(action.force_n) + action.moment_nm);
        moment_nm += 0.5 * lever_m * along.cross(action.force_n);
        net_force_n += action.force_n;
        net_moment_nm += action.at.cross(action.force_n) + action.moment_nm;
    }
    let eighth = along * length_m / 8.0;
    [force_n - (net_moment_nm / shape.gyration_m2()).cross(eighth), moment_nm - eighth.cross(net_force_n)]
}

/// The same in the axes of a section.
pub(super) fn in_section(wrench: [Vec3; 2], frame: Pose) -> SectionForces {
    let [force, moment] = wrench.map(|vector| (frame.rotation.inverse() * vector).as_dvec3());
    SectionForces {
        axial_n: force.x,
        shear_n: [force.y, force.z],
        torsion_nm: moment.x,
        bending_nm: [moment.y, moment.z],
    }
}
