//! The way that a load takes to the ground.
//!
//! Each part passes on what it is given in the proportions in which it bears down on what holds it up.

use std::collections::BTreeMap;

use bevy::prelude::*;
use loadpath_bodies::{Contacts, Spring};
use loadpath_connections::{Connection, Joint, Structure, StructureQuery};
use loadpath_core::Id;

use crate::{Legends, Overlay, Selection, ViewSystems, bending::DrawnSolids};

/// Less than this share of the load is not drawn, and a hundredth of that is not followed.
const LEAST_SHARE: f32 = 0.02;
/// A load is followed through this many parts.
const MOST_STEPS: usize = 400;
/// A line is thick from this share of the load.
const THICK_SHARE: f32 = 0.2;
/// Beads run down the path, this many for each part in each second.
const BEADS_HZ: f32 = 1.2;

/// Both show through the parts.
#[derive(Default, Reflect, GizmoConfigGroup)]
#[reflect(no_auto_register)]
struct Thick;

#[derive(Default, Reflect, GizmoConfigGroup)]
#[reflect(no_auto_register)]
struct Thin;

/// One thing bearing down on another, or on the world.
#[derive(Clone, Copy, Debug)]
struct Bearing {
    from: Id,
    onto: Option<Id>,
    force_n: f32,
    /// The points that it passes through between their centers, each in a solid's frame or the world's.
    through: [(Option<Id>, Vec3); 2],
}

impl Bearing {
    /// `upward_n` is what holds the first up, and is negative if it holds up the second.
    fn between([first, second]: [Option<Id>; 2], upward_n: f32, through: [(Option<Id>, Vec3); 2]) -> Option<Self> {
        Some(match upward_n > 0.0 {
            true => Self { from: first?, onto: second, force_n: upward_n, through },
            false => Self { from: second?, onto: first, force_n: -upward_n, through: [through[1], through[0]] },
        })
    }
}

/// Through connections, springs and contacts, in order of what they come from.
fn bearings<'a>(
    structure: &impl Structure,
    links: impl Iterator<Item = &'a Connection>,
    springs: impl Iterator<Item = &'a Spring>,
    contacts: &Contacts,
) -> Vec<Bearing> {
    let joined = links.filter_map(|link| {
        let force_n =
            Vec3::new(link.forces.axial_n as f32, link.forces.shear_n[0] as f32, link.forces.shear_n[1] as f32);
        Bearing::between(
            [Some(link.part), Some(link.other)],
            (link.pose(structure)?.rotation * force_n).y,
            [(Some(link.part), link.frame.at); 2],
        )
    });
    let tied = springs.filter_map(|spring| {
        let [from, to] = spring.points(structure)?;
        Bearing::between(
            spring.ends.map(|end| end.0),
            (to - from).normalize_or_zero().y * spring.tension_n as f32,
            spring.ends,
        )
    });
    let resting = contacts.iter().filter(|contact| contact.force_n.y > 0.0).filter_map(|contact| {
        let at = (Some(contact.solid), structure.placed(contact.solid)?.1.local(contact.at));
        Bearing::between([Some(contact.solid), contact.against], contact.force_n.y, [at; 2])
    });
    let mut all: Vec<Bearing> = joined.chain(tied).chain(resting).filter(|bearing| bearing.force_n > 0.0).collect();
    all.sort_by_key(|bearing| bearing.from);
    all
}

/// The share of some loads that goes through each bearing.
fn shares(bearings: &[Bearing], mut held: BTreeMap<Id, f32>) -> Vec<f32> {
    let (mut shares, mut given_n) = (vec![0.0; bearings.len()], BTreeMap::<Id, f32>::new());
    bearings
        .iter()
        .filter_map(|bearing| bearing.onto.zip(Some(bearing.force_n)))
        .for_each(|(onto, force_n)| *given_n.entry(onto).or_default() += force_n);
    let total: f32 = held.values().sum();
    held.values_mut().for_each(|load| *load /= total);
    for _ in 0..MOST_STEPS {
        for (node, share) in std::mem::take(&mut held).into_iter().filter(|&(_, share)| share > 0.01 * LEAST_SHARE) {
            let own = bearings.partition_point(|bearing| bearing.from < node)
                ..bearings.partition_point(|bearing| bearing.from <= node);
            // What is given more than it passes on has a support or the ground under it.
            let whole_n = bearings[own.clone()]
                .iter()
                .map(|bearing| bearing.force_n)
                .sum::<f32>()
                .max(given_n.get(&node).copied().unwrap_or(0.0));
            for place in own {
                let passed = share * bearings[place].force_n / whole_n;
                shares[place] += passed;
                bearings[place].onto.into_iter().for_each(|onto| *held.entry(onto).or_default() += passed);
            }
        }
    }
    shares
}

/// The point loads and the loose things that bear on structures or, with none of those, the highest part of each.
fn usual_loads<'a>(
    structure: &impl Structure,
    joints: impl Iterator<Item = (&'a Id, &'a Joint)>,
    bearings: &[Bearing],
) -> BTreeMap<Id, f32> {
    let is_built = |id: Id| structure.part(id).is_some() || structure.joint(id).is_some();
    let mut loads: BTreeMap<Id, f32> =
        joints.map(|(&id, joint)| (id, joint.loads.iter().map(|load| -load.0.y).sum())).collect();
    for bearing in bearings.iter().filter(|bearing| !is_built(bearing.from) && bearing.onto.is_some_and(is_built)) {
        *loads.entry(bearing.from).or_default() += bearing.force_n;
    }
    // A cable's knot only passes on what hangs from it.
    for bearing in bearings.iter().filter(|bearing| is_built(bearing.from)) {
        bearing.onto.filter(|&onto| !is_built(onto)).and_then(|knot| loads.remove(&knot));
    }
    loads.retain(|_, load_n| *load_n > 0.0);
    if loads.is_empty() {
        let mut tops = BTreeMap::<Id, (Id, f32)>::new();
        for (id, (solid, pose)) in bearings
            .iter()
            .filter(|bearing| is_built(bearing.from))
            .filter_map(|bearing| Some((bearing.from, structure.placed(bearing.from)?)))
        {
            let top = tops.entry(solid.body).or_insert((id, pose.at.y));
            *top = if pose.at.y > top.1 { (id, pose.at.y) } else { *top };
        }
        loads.extend(tops.into_values().map(|(id, _)| (id, 1.0)));
    }
    loads
}

pub(crate) fn plugin(app: &mut App) {
    let config = |width| GizmoConfig { line: GizmoLineConfig { width, ..default() }, depth_bias: -1.0, ..default() };
    app.insert_gizmo_config(Thick, config(7.0))
        .insert_gizmo_config(Thin, config(3.0))
        .add_systems(PostUpdate, trace.pipe(draw).in_set(ViewSystems::Draw).run_if(resource_equals(Overlay::LoadPath)));
}

fn trace(
    structure: StructureQuery,
    links: Query<&Connection>,
    springs: Query<&Spring>,
    joints: Query<(&Id, &Joint)>,
    (contacts, selection): (Res<Contacts>, Res<Selection>),
) -> Vec<(Bearing, f32)> {
    let bearings = bearings(&structure, links.iter(), springs.iter(), &contacts);
    let chosen: BTreeMap<Id, f32> = selection.0.iter().map(|&id| (id, 1.0)).collect();
    let shares =
        shares(&bearings, if chosen.is_empty() { usual_loads(&structure, joints.iter(), &bearings) } else { chosen });
    bearings.into_iter().zip(shares).filter(|&(_, share)| share >= LEAST_SHARE).collect()
}

fn draw(
    In(path): In<Vec<(Bearing, f32)>>,
    (mut thick, mut thin): (Gizmos<Thick>, Gizmos<Thin>),
    drawn: DrawnSolids,
    legends: Legends,
    clock: Res<Time<Real>>,
) {
    let Some(legend) = legends.current() else { return };
    let phase = (BEADS_HZ * clock.elapsed_secs_wrapped()).fract();
    for (bearing, share) in path {
        let [first, second] = bearing.through.map(|point| drawn.point(point));
        let center = |id: Option<Id>| id.and_then(|id| drawn.find(id)).map(|drawn| drawn.point(Vec3::ZERO));
        let points =
            [center(Some(bearing.from)).unwrap_or(first), first, second, center(bearing.onto).unwrap_or(second)];
        let [red, green, blue] = legend.color(100.0 * f64::from(share));
        match share >= THICK_SHARE {
            true => thick.linestrip(points, Color::srgb_u8(red, green, blue)),
            false => thin.linestrip(points, Color::srgb_u8(red, green, blue)),
        }
        for pair in points.windows(2).filter(|pair| pair[0].distance(pair[1]) > 0.05) {
            thick.line(pair[0].lerp(pair[1], 0.85 * phase), pair[0].lerp(pair[1], 0.85 * phase + 0.15), Color::WHITE);
        }
    }
}

#[cfg(test)]
mod tests {
    use loadpath_core::input::parse_ron;
    use loadpath_sim::{Scenario, Simulation};

    use super::*;

    #[test]
    fn a_load_at_a_quarter_of_a_span_goes_three_to_one_to_its_supports() {
        let span = r#"(name: "Span", size: 32, resolution: 65, loads: [(at: (1, 3, 0), force: (0, -40000, 0))],
            supports: [(at: (0, 3, 0), kind: Pinned), (at: (4, 3, 0), kind: Roller(axis: (1, 0, 0)))],
            beams: [(from: (0, 3, 0), to: (4, 3, 0), width: 0.1, depth: 0.3, material: "wood")])"#;
        let mut simulation = Simulation::new(parse_ron::<Scenario>(span).unwrap().into()).unwrap();
        simulation.run(0.1);
        let world = simulation.world_mut();
        world.init_resource::<Selection>();
        let path = world.run_system_cached(trace).unwrap();
        let share_at = |x: f32| {
            let is_there = |onto| world.joint_at(onto).is_some_and(|at| (at.x - x).abs() < 0.01);
            path.iter().filter(|(bearing, _)| bearing.onto.is_some_and(is_there)).map(|(_, share)| share).sum::<f32>()
        };
        assert!((share_at(0.0) - 0.75).abs() < 0.01 && (share_at(4.0) - 0.25).abs() < 0.01, "{path:?}");
    }
}
