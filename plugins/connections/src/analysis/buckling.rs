//! Finding the straight runs of a structure, and for a rigid one the load at which each buckles.

use bevy::math::DVec3;
use loadpath_mechanics::{frame::Link, profile::Section};
use petgraph::unionfind::UnionFind;

use super::assembly::{FrameSection, Member};

/// Euler's K for a column that is built in at one end and free at the other.
const FREE_END_LENGTH_FACTOR: f64 = 2.0;
/// Euler's K for a column pinned at both ends. It is used however the two ends are held, which errs
/// on the safe side unless the frame can sway.
const HELD_ENDS_LENGTH_FACTOR: f64 = 1.0;
/// A section this near a beam's axis lies on it. Parts are placed to the millimeter.
const ON_AXIS_M: f64 = 1e-3;
/// Two beams are in one line if the cosine between them is above this, which is about 2.6°.
const IN_LINE_COSINE: f64 = 0.999;
/// A block goes on with a column if its section is under this many times that of their weld. It is a game rule.
const ALIKE_AREAS: f64 = 2.0;
/// A block is a bar if it is this many times as long as it is wide. It is a game rule.
const BAR_SLENDERNESS: f64 = 4.0;

/// A run of parts, end to end in one line, with nothing else attached between.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Run {
    /// One of its members, which stands for it.
    pub first: usize,
    pub length_m: f64,
    /// The axis of this member that lies along it.
    pub axis: usize,
}

/// A run as a strut.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Column {
    pub length_m: f64,
    /// Euler's K.
    pub length_factor: f64,
    pub youngs_pa: f64,
    /// π²EI/(KL)².
    pub critical_load_n: f64,
}

impl Column {
    fn new(section: Section, youngs_pa: f64, length_m: f64, held_ends: u32) -> Self {
        let length_factor = if held_ends < 2 { FREE_END_LENGTH_FACTOR } else { HELD_ENDS_LENGTH_FACTOR };
        let column = Self { length_m, length_factor, youngs_pa, critical_load_n: 0.0 };
        Self { critical_load_n: section.buckling_load_n(youngs_pa, column.buckling_length_m()), ..column }
    }

    /// One that a solve has found to buckle under this load.
    pub fn buckling_at(critical_load_n: f64, section: Section, youngs_pa: f64, length_m: f64) -> Self {
        let length_factor = (section.buckling_load_n(youngs_pa, length_m) / critical_load_n).sqrt();
        Self { length_m, length_factor, youngs_pa, critical_load_n }
    }

    /// KL.
    pub fn buckling_length_m(&self) -> f64 {
        self.length_m * self.length_factor
    }
}

/// The side along which a member may buckle, given the links on it. A block has one if it is a bar, or if nothing
/// holds it but its two ends.
fn length_of(member: &Member, own: &[usize], links: &[Link]) -> Option<DVec3> {
    let mut sides_m = [0, 1, 2].map(|axis| member.sides_m.col(axis));
    if member.is_beam {
        return Some(sides_m[0]);
    }
    sides_m.sort_by(|a, b| b.length_squared().total_cmp(&a.length_squared()));
    let is_bar = sides_m[0].length() > BAR_SLENDERNESS * sides_m[1].length();
    let faces = |side_m: &DVec3, link: usize| links[link].axes.x_axis.dot(side_m.normalize()).abs() > IN_LINE_COSINE;
    let is_only_way = |side_m: &DVec3| own.len() <= 2 && own.iter().all(|&link| faces(side_m, link));
    if is_bar { Some(sides_m[0]) } else { sides_m.into_iter().find(is_only_way) }
}

/// Gives each member its run, and each section that lies across a run that run and its column.
pub(crate) fn find_columns(all: &mut [Member], links: &[Link], sections: &mut [FrameSection]) {
    let members = &*all;
    let mut at_member: Vec<Vec<usize>> = vec![Vec::new(); members.len()];
    for (index, link) in links.iter().enumerate() {
        link.nodes.into_iter().for_each(|member| at_member[member].push(index));
    }
    let lengths_m: Vec<_> = members.iter().zip(&at_member).map(|(member, own)| length_of(member, own, links)).collect();
    // Whether a link lies on the end of this part, and not on its side.
    let ends_at = |member: usize, link: usize| {
        let off_axis_m = || (links[link].at_m - members[member].at_m).cross(links[link].axes.x_axis).length();
        let faces_along = |length_m: DVec3| links[link].axes.x_axis.dot(length_m.normalize()).abs() > IN_LINE_COSINE;
        lengths_m[member].is_some_and(faces_along) && off_axis_m() < ON_AXIS_M
    };
    let is_plain_joint = |member: usize| members[member].mass_kg == 0.0 && members[member].support.is_none();

    // A post on a plinth is not one column with it.
    let fills = |member: usize, link: usize| {
        let area_m2 = members[member].volume_m3 / lengths_m[member].unwrap_or_default().length();
        members[member].is_beam || area_m2 < ALIKE_AREAS * links[link].section.area_m2()
    };

    let mut runs = UnionFind::new(members.len());
    let mut held_ends = vec![0; members.len()];
    for (index, &Link { nodes: [first, second], axes, .. }) in links.iter().enumerate() {
        for (near, far) in [(first, second), (second, first)].into_iter().filter(|(near, _)| ends_at(*near, index)) {
            let next = match at_member[far][..] {
                [_] if is_plain_joint(far) => continue,
                [a, b] if is_plain_joint(far) => {
                    let onward = a + b - index;
                    let in_line = links[onward].axes.x_axis.dot(axes.x_axis).abs() > IN_LINE_COSINE;
                    Some(links[onward].nodes[0]).filter(|&beyond| in_line && ends_at(beyond, onward))
                }
                _ => (ends_at(far, index) && fills(near, index) && fills(far, index)).then_some(far),
            };
            match next {
                Some(next) => _ = runs.union(near, next),
                None => held_ends[near] += 1,
            }
        }
    }
    let mut totals = vec![(0.0, 0); members.len()];
    for (member, length_m) in (0..members.len()).filter_map(|member| Some((member, lengths_m[member]?.length()))) {
        let total = &mut totals[runs.find(member)];
        *total = (total.0 + length_m, total.1 + held_ends[member]);
    }
    let run_of = |member: usize| {
        let axis = (0..3).find(|&axis| Some(members[member].sides_m.col(axis)) == lengths_m[member])?;
        Some(Run { first: runs.find(member), length_m: totals[runs.find(member)].0, axis })
            .filter(|run| run.length_m > 0.0)
    };
    for (index, (section, link)) in sections.iter_mut().zip(links).enumerate() {
        let column = |side: usize| {
            let (member, arm) = (link.nodes[side], link.arms[side]?);
            let (length_m, held_ends) = totals[runs.find(member)];
            let is_across = ends_at(member, index) && fills(member, index);
            is_across.then(|| Column::new(link.section, arm.elastic.youngs_pa, length_m, held_ends))
        };
        let found = (0..2).find_map(|side| Some((column(side)?, run_of(link.nodes[side]))));
        (section.capacity.column, section.run) = (found.map(|found| found.0), found.and_then(|found| found.1));
    }
    let found: Vec<_> = (0..members.len()).map(run_of).collect();
    all.iter_mut().zip(found).for_each(|(member, run)| member.run = run);
}
