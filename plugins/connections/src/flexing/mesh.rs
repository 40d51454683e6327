//! The nodes and links that stand for some structures in a solve.

use bevy::{
    math::{DMat3, DQuat, DVec3},
    platform::collections::HashMap,
    prelude::*,
};
use loadpath_bodies::{Pose, Solids};
use loadpath_core::{Find, Id};
use loadpath_mechanics::{
    Portable,
    dynamics::{self, Guide, Joining, Limit, Model, Motion, Node},
    frame::{Arm, Link, Restraint},
    profile::Section,
};

use super::{Flex, Holds, first_order::FirstOrder, scene::Scene};
use crate::{
    Release, Structure, Support,
    analysis::{
        assembly::{Assembly, FrameSection, Member, SHORTEST_ARM_SHARE},
        capacity::weaker_side,
    },
    failure::splitting::middle_section,
};

/// A run of beam is solved in at least this many segments if it is slender or slow. That puts its lowest frequency
/// within 0.7%, and the elastica within 0.2%.
const SEGMENTS: f64 = 8.0;
/// It is slender if it is this many radii of gyration long, which is 20 thicknesses of a rectangle.
const SLENDER_RADII: f64 = 69.0;
/// It is slow if it would vibrate under this frequency between two pins. A faster one is past what the clock resolves.
const SLOW_HZ: f64 = 30.0;
/// A strut's load is off its center by up to this share of its thickness.
const ECCENTRIC_SHARE: f64 = 1e-4;

/// Where the nodes of a new mesh start.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Start {
    /// Each where it was left. A new part takes the place that it was built in, and the rest has to come to it.
    Mated,
    /// The same, but a new part is fitted to the frame as that now is.
    Fitted,
    /// All as built, with each run of beam in this many segments.
    Straight(f64),
}

/// The nodes of one part or joint.
#[derive(Clone)]
pub(super) struct Piece {
    pub nodes: std::ops::Range<usize>,
    /// From its body's origin, and from one end of it to the other, in world axes as built.
    pub center_m: DVec3,
    pub length_m: DVec3,
    /// The axis of that length, if it is part of a run.
    pub axis: Option<usize>,
    /// The links between its segments.
    pub seams: std::ops::Range<usize>,
    /// The link at each of its ends, and its side of that link.
    pub ends: [Option<(usize, usize)>; 2],
    pub is_new: bool,
}

/// The nodes and links of one structure, in the order of its assembly.
pub(super) struct Span {
    pub body: Id,
    pub pieces: Vec<Piece>,
    pub first_link: usize,
    /// The members that have point loads or shake.
    pub driven: Vec<usize>,
}

#[derive(Default)]
pub(super) struct Mesh {
    pub model: Model,
    pub spans: Vec<Span>,
    /// What is reported of it as it was first settled, in place of the model's own forces.
    pub first_order: Option<FirstOrder>,
    /// Each part's and joint's span, and its place there. For look-ups only.
    places: HashMap<Id, (usize, usize)>,
}

impl Piece {
    /// From its body's origin to the center of one of its nodes, as built.
    pub fn built_m(&self, node: usize) -> DVec3 {
        self.center_m + self.length_m * (((node - self.nodes.start) as f64 + 0.5) / self.nodes.len() as f64 - 0.5)
    }

    /// The node that holds a point, which is given as [`built_m`](Self::built_m) is.
    pub fn node_at(&self, built_m: DVec3) -> usize {
        let share =
            0.5 + (built_m - self.center_m).dot(self.length_m) / self.length_m.length_squared().max(f64::MIN_POSITIVE);
        self.nodes.start + ((share * self.nodes.len() as f64) as usize).min(self.nodes.len() - 1)
    }
}

pub(super) fn rotation_of(pose: Pose) -> DQuat {
    pose.rotation.as_dquat().normalize()
}

pub(super) fn projection(direction: Vec3) -> DMat3 {
    let unit = direction.as_dvec3().normalize_or_zero();
    loadpath_mechanics::tensor::outer(unit, unit)
}

/// A different one for each seed, and the same on every machine.
fn eccentricity_m(section: Section, seed: u64) -> [f64; 2] {
    [1, 2].map(|axis: u64| {
        let mixed =
            (seed * 3 + axis).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(31).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        (2.0 * mixed as f64 / u64::MAX as f64 - 1.0) * ECCENTRIC_SHARE * section.depth_m.min(section.width_m)
    })
}

/// How many segments a part is solved in. It is a power of two for a frame that moves, so that the part can be halved.
fn segments(member: &Member, section: Section, start: Start) -> Option<usize> {
    let (run, elastic) = (member.run?, member.elastic?);
    let (length_m, radius_m) =
        (member.sides_m.col(run.axis).length(), (section.least_inertia_m4() / section.area_m2()).sqrt());
    let most = (length_m / (1.5 * radius_m)).max(1.0) as usize;
    if let Start::Straight(count) = start {
        return Some(((count * length_m / run.length_m).ceil() as usize).clamp(1, most));
    }
    let wave_m_s = (elastic.youngs_pa * member.volume_m3 / member.mass_kg).sqrt();
    let pinned_hz = std::f64::consts::FRAC_PI_2 * wave_m_s * radius_m / run.length_m.squared();
    let is_lively = run.length_m > SLENDER_RADII * radius_m || pinned_hz < SLOW_HZ;
    let wanted = ((SEGMENTS * length_m / run.length_m - 1e-3).ceil() as usize).next_power_of_two();
    is_lively.then(|| wanted.min(1 << most.ilog2()))
}

impl Mesh {
    /// `None` if a structure cannot be solved.
    pub fn new(assemblies: &[&Assembly], scene: &Scene, start: Start) -> Option<Self> {
        let mut mesh = Self::default();
        for assembly in assemblies {
            mesh.add_nodes(assembly, scene, start)?;
        }
        for (span, assembly) in assemblies.iter().enumerate() {
            mesh.carry_new_nodes(span, assembly, start);
            mesh.add_links(span, assembly, scene, start)?;
            mesh.add_guides(span, assembly, scene)?;
        }
        Some(mesh)
    }

    pub fn piece(&self, id: Id) -> Option<&Piece> {
        self.places.get(&id).map(|&(span, member)| &self.spans[span].pieces[member])
    }

    /// The node that holds a point of a part, and the arm from it to that point as built.
    pub fn locate(&self, scene: &Scene, part: Id, local: Vec3) -> Option<(usize, DVec3)> {
        let (piece, solid) = (self.piece(part)?, scene.structure.solid(part)?);
        let turn = rotation_of(scene.structure.body(solid.body)?.pose) * rotation_of(solid.pose);
        let built_m = piece.center_m + turn * local.as_dvec3();
        let node = piece.node_at(built_m);
        Some((node, built_m - piece.built_m(node)))
    }

    fn add_nodes(&mut self, assembly: &Assembly, scene: &Scene, start: Start) -> Option<()> {
        let (body, mut pieces, mut driven) = (assembly.bodies[0].0, Vec::new(), Vec::new());
        let pose = scene.structure.body(body)?.pose;
        let (axes, is_pinned_along) = (DMat3::from_quat(rotation_of(pose)), assembly.welded_along());
        for (place, member) in assembly.members.iter().enumerate() {
            let flex = scene
                .flexes
                .get(member.entity)
                .ok()
                .filter(|flex| !matches!(start, Start::Straight(_)) && !flex.nodes.is_empty());
            // A support that is new holds its joint where that was built.
            let flex = flex.filter(|flex| flex.is_held || member.support.is_none() || start == Start::Fitted);
            let solid = scene.structure.solid(member.id);
            let axis =
                flex.filter(|flex| flex.nodes.len() > 1).map(|flex| flex.axis % 3).or(member.run.map(|run| run.axis));
            let is_whole = is_pinned_along[place] || assembly.bedding.share_of(place) > 0.0;
            let wanted = || segments(member, middle_section(solid?, axis?).1, start).filter(|_| !is_whole);
            let count = flex.map_or_else(|| wanted().unwrap_or(1), |flex| flex.nodes.len());
            let piece = Piece {
                nodes: self.model.nodes.len()..self.model.nodes.len() + count,
                center_m: axes * member.at_m,
                length_m: axis.map_or(DVec3::ZERO, |axis| axes * member.sides_m.col(axis)),
                axis,
                seams: 0..0,
                ends: [None; 2],
                is_new: flex.is_none(),
            };
            let inertia =
                axes * segment_inertia(
                    member,
                    axis,
                    count,
                    solid.zip(axis).map(|(solid, axis)| middle_section(solid, axis).1),
                ) * axes.transpose();
            let restraint = match member.support {
                None | Some(Support::Roller { .. } | Support::Guided { .. }) => Restraint::Free,
                Some(Support::Pinned) => Restraint::Pinned,
                Some(_) => Restraint::Fixed,
            };
            for node in piece.nodes.clone() {
                let straight = Motion::new(pose.at.as_dvec3() + piece.built_m(node), DQuat::IDENTITY, default());
                let motion = flex.map_or(straight, |flex| flex.nodes[node - piece.nodes.start]);
                self.model.add_node(Node { restraint, ..Node::new(member.mass_kg / count as f64, inertia, motion) });
            }
            let is_loaded = solid.is_none() && scene.structure.joint(member.id)?.is_loaded();
            driven.extend((is_loaded || matches!(member.support, Some(Support::Shaking { .. }))).then_some(place));
            self.places.insert(member.id, (self.spans.len(), place));
            pieces.push(piece);
        }
        self.spans.push(Span { body, pieces, first_link: 0, driven });
        Some(())
    }

    /// Moves each new piece along with an older one that it is joined to.
    fn carry_new_nodes(&mut self, span: usize, assembly: &Assembly, start: Start) {
        let (pieces, nodes) = (&self.spans[span].pieces, &mut self.model.nodes);
        let stays =
            |(piece, member): (&Piece, &Member)| !piece.is_new || (member.support.is_some() && start == Start::Mated);
        let mut is_placed: Vec<bool> = pieces.iter().zip(&assembly.members).map(stays).collect();
        let mut has_grown = pieces.iter().any(|piece| !piece.is_new);
        while std::mem::take(&mut has_grown) {
            for [from, to] in assembly.links.iter().flat_map(|link| [link.nodes, [link.nodes[1], link.nodes[0]]]) {
                if is_placed[from] && !is_placed[to] {
                    let carrier = pieces[from].node_at(pieces[to].center_m);
                    for node in pieces[to].nodes.clone() {
                        nodes[node].motion =
                            nodes[carrier].motion.carrying(pieces[to].built_m(node) - pieces[from].built_m(carrier));
                    }
                    (is_placed[to], has_grown) = (true, true);
                }
            }
        }
    }

    fn add_links(&mut self, span: usize, assembly: &Assembly, scene: &Scene, start: Start) -> Option<()> {
        let Span { body, pieces, first_link, .. } = &mut self.spans[span];
        let axes = DMat3::from_quat(rotation_of(scene.structure.body(*body)?.pose));
        let (is_kept, model) = (!matches!(start, Start::Straight(_)), &mut self.model);
        let density = |place: usize| {
            assembly.members[place].mass_kg / assembly.members[place].volume_m3
                * f64::from(1.0 - assembly.bedding.share_of(place))
        };
        *first_link = model.link_count();
        for (link, section) in assembly.links.iter().zip(&assembly.sections) {
            let (connection, at_m, normal) =
                (scene.structure.connections.find(section.id)?, axes * link.at_m, axes * link.axes.x_axis);
            let nodes = link.nodes.map(|place| pieces[place].node_at(at_m));
            let built_m = [0, 1].map(|end| pieces[link.nodes[end]].built_m(nodes[end]));
            let shortest_m = SHORTEST_ARM_SHARE * link.section.depth_m.min(link.section.width_m);
            let arm = |end: usize| {
                Some(Arm { length_m: (at_m - built_m[end]).dot(normal).abs().max(shortest_m), ..link.arms[end]? })
            };
            let link_axes = axes * link.axes;
            let joining = Joining {
                link: Link { nodes, at_m, axes: link_axes, arms: [arm(0), arm(1)], ..*link },
                release: connection.release.map(|release| match release {
                    Release::Slide => dynamics::Release::Slide,
                    Release::Isolator { stiffness, .. } => {
                        dynamics::Release::Isolator { upward: link_axes.row(1), stiffness_n_m: stiffness }
                    }
                }),
                densities_kg_m3: link.nodes.map(density),
                eccentricity_m: if section.run.is_some() {
                    eccentricity_m(link.section, section.id.0 << 8)
                } else {
                    [0.0; 2]
                },
                set: connection.give.as_ref().and_then(|give| give.set).filter(|_| is_kept),
            };
            let added = model.add_link(&joining, built_m)?;
            if start == Start::Fitted
                && link.nodes.iter().any(|&place| pieces[place].is_new && assembly.members[place].mass_kg > 0.0)
            {
                model.fit(added);
            }
            for (side, place) in link.nodes.into_iter().enumerate() {
                let (piece, arm_m) = (&mut pieces[place], at_m - axes * assembly.members[place].at_m);
                let end = usize::from(arm_m.dot(piece.length_m) > 0.0);
                if piece.axis.is_some() && arm_m.distance((end as f64 - 0.5) * piece.length_m) < 0.1 * shortest_m + 1e-3
                {
                    piece.ends[end] = Some((added, side));
                }
            }
        }
        for (place, (piece, member)) in
            pieces.iter_mut().zip(&assembly.members).enumerate().filter(|(_, (piece, _))| piece.nodes.len() > 1)
        {
            let (solid, count) = (scene.structure.solid(member.id)?, piece.nodes.len());
            let (frame, section) = middle_section(solid, piece.axis?);
            let turn = rotation_of(assembly.bodies[member.body?].1) * rotation_of(solid.pose) * rotation_of(frame);
            let arm = Arm {
                length_m: 0.5 * piece.length_m.length() / count as f64,
                elastic: member.elastic?,
                squat: !member.is_beam,
            };
            let flex = scene.flexes.get(member.entity).ok().filter(|_| !piece.is_new);
            piece.seams = model.link_count()..model.link_count() + count - 1;
            for (seam, first) in piece.nodes.clone().take(count - 1).enumerate() {
                let built_m = [first, first + 1].map(|node| piece.built_m(node));
                let at_m = built_m[0].midpoint(built_m[1]);
                let joining = Joining {
                    link: Link {
                        nodes: [first, first + 1],
                        at_m,
                        axes: axes * DMat3::from_quat(turn),
                        section,
                        arms: [Some(arm); 2],
                        hinge: None,
                    },
                    release: None,
                    densities_kg_m3: [density(place); 2],
                    eccentricity_m: eccentricity_m(section, (member.id.0 << 8) + seam as u64),
                    set: flex.and_then(|flex: &Flex| *flex.seams.get(seam)?),
                };
                model.add_link(&joining, built_m)?;
            }
        }
        Some(())
    }

    fn add_guides(&mut self, span: usize, assembly: &Assembly, scene: &Scene) -> Option<()> {
        let (Span { body, pieces, .. }, structure) = (&self.spans[span], &scene.structure);
        let has_pins = assembly.members.iter().any(|member| member.support.is_some_and(Support::turns_freely));
        let steadied = has_pins.then(|| {
            let nodes: Vec<Id> = assembly.members.iter().map(|member| member.id).collect();
            Holds::of(structure, structure.springs.in_order().into_iter().map(|(_, spring)| spring))
                .steadied_turns(structure, &nodes)
        });
        let (steadied, origin_m) = (steadied.flatten(), structure.body(*body)?.pose.at.as_dvec3());
        for (piece, member) in pieces.iter().zip(&assembly.members) {
            let held = match (member.support, steadied) {
                (Some(Support::Pinned), Some(turns)) => [DMat3::ZERO, turns],
                (Some(Support::Roller { axis }), turns) => {
                    [DMat3::IDENTITY - projection(axis), turns.unwrap_or(DMat3::ZERO)]
                }
                (Some(Support::Guided { axis }), _) => [DMat3::IDENTITY - projection(axis), DMat3::IDENTITY],
                _ => continue,
            };
            self.model.add_guide(piece.nodes.start, Guide { anchor_m: origin_m + piece.center_m, held });
        }
        Some(())
    }

    /// Gives each link the strength that its materials now have.
    pub fn look_up_limits(&mut self, assemblies: &[&Assembly], scene: &Scene) {
        let limit = |section: Section, sides: [Option<Id>; 2], may_yield: bool| {
            let material = weaker_side(&scene.materials, sides.map(|id| scene.structure.solid(id?)));
            material.map_or(Limit::default(), |material| match material.rupture_strain {
                Some(_) if may_yield => Limit::yielding(section, &material.strengths),
                _ => Limit::cracking(section, &material.strengths),
            })
        };
        for (span, assembly) in self.spans.iter().zip(assemblies) {
            let of_link = |(link, section): (&Link, &FrameSection)| {
                limit(
                    link.section,
                    link.nodes.map(|member| Some(assembly.members[member].id)),
                    section.capacity.may_yield,
                )
            };
            let mut limits: Vec<Limit> = assembly.links.iter().zip(&assembly.sections).map(of_link).collect();
            keep_one_hinge_at_each_corner(assembly, &mut limits);
            limits.into_iter().zip(span.first_link..).for_each(|(limit, link)| self.model.set_limit(link, limit));
            for (piece, member) in
                span.pieces.iter().zip(&assembly.members).filter(|(piece, _)| !piece.seams.is_empty())
            {
                let Some((solid, axis)) = scene.structure.solid(member.id).zip(piece.axis) else { continue };
                let limit = limit(middle_section(solid, axis).1, [Some(member.id), None], true);
                // Only a connection can crack.
                piece.seams.clone().filter(|_| limit.yields()).for_each(|seam| self.model.set_limit(seam, limit));
            }
        }
    }
}

/// A joint has no mass, so nothing would say how it turns between two plastic hinges. Where just two beams meet they
/// carry the same moment, and only the weaker need yield.
fn keep_one_hinge_at_each_corner(assembly: &Assembly, limits: &mut [Limit]) {
    let is_free_joint = |member: &Member| member.mass_kg == 0.0 && member.support.is_none();
    let links = assembly.links.iter().enumerate().map(|(place, link)| (link.nodes[1], place));
    let mut at_joints: Vec<(usize, usize)> =
        links.filter(|&(joint, _)| is_free_joint(&assembly.members[joint])).collect();
    at_joints.sort_unstable();
    for meeting in at_joints.chunk_by(|a, b| a.0 == b.0) {
        let &[(_, first), (_, second)] = meeting else { continue };
        if let [Some(first_nm), Some(second_nm)] = [first, second].map(|link| limits[link].plastic_moment_nm()) {
            limits[if first_nm > second_nm { first } else { second }] = Limit::default();
        }
    }
}

/// That of one segment of a part, in the assembly's axes. A beam's section has none against bending, as Euler and
/// Bernoulli have it.
fn segment_inertia(member: &Member, axis: Option<usize>, count: usize, section: Option<Section>) -> DMat3 {
    let Some((length_m, section)) = axis.map(|axis| member.sides_m.col(axis)).zip(section) else {
        return member.inertia;
    };
    let (along, count) = (projection(length_m.as_vec3()), count as f64);
    let lengthwise = (DMat3::IDENTITY - along) * (member.mass_kg * length_m.length_squared() / 12.0);
    let polar_m2 = section.inertia_m4().iter().sum::<f64>() / section.area_m2();
    let crosswise = if member.is_beam { along * member.mass_kg * polar_m2 } else { member.inertia - lengthwise };
    (crosswise + lengthwise / (count * count)) / count
}
