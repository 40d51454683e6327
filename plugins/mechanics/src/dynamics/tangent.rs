//! How the forces on the nodes change as they move.

use glam::{DMat3, DVec3};
use nalgebra::{Matrix3, Matrix6};

use super::{
    Model,
    bar::Gap,
    equilibrium::{Rule, Trial},
};
use crate::{
    block_solver::{Block, BlockMatrix, Factors},
    frame::halves,
    tensor::outer,
};

/// The share of its links' stiffness that holds a joint with no mass, where nothing else would.
const TOKEN_STIFFNESS: f64 = 1e-12;
/// While a frame is settled, a loose body turns as if it were on a spring of this ω², so that it does not roll away.
const STEADYING_RAD2_S2: f64 = 100.0;

pub(super) enum Tangent {
    /// The model's own, which turns with each node.
    Plain,
    Fresh(Factors),
}

/// Which terms a tangent has.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Terms {
    All,
    /// All but the part that comes from the forces in the links turning with them.
    Material,
    /// That part alone, and the like for springs.
    Geometric,
}

/// A 6 by 6 matrix as four quarters: linear then angular, by rows.
pub(super) type Quarters = [[DMat3; 2]; 2];

/// The matrix that crosses a vector with this one.
fn crossing(vector: DVec3) -> DMat3 {
    DMat3::from_cols(vector.cross(DVec3::X), vector.cross(DVec3::Y), vector.cross(DVec3::Z))
}

/// The slope of a force's moment as its lever turns, made symmetric.
fn levering(force: DVec3, lever: DVec3) -> DMat3 {
    let outer = outer(force, lever);
    (outer + outer.transpose()) * 0.5 - DMat3::IDENTITY * force.dot(lever)
}

fn whole(quarters: &Quarters) -> Block {
    let mut block = Block::zeros();
    for (row, column) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
        block
            .fixed_view_mut::<3, 3>(3 * row, 3 * column)
            .copy_from(&Matrix3::from(quarters[row][column].to_cols_array_2d()));
    }
    block
}

fn diagonal(linear: DMat3, angular: DMat3) -> Block {
    whole(&[[linear, DMat3::ZERO], [DMat3::ZERO, angular]])
}

/// The blocks of the first node with itself, the first with the second, and the second with itself, for a stiffness
/// against the gap at the ends of two levers.
pub(super) fn between(stiffness: &Quarters, levers_m: [DVec3; 2]) -> [Quarters; 3] {
    let ([[ff, fm], [mf, mm]], [first, second]) = (*stiffness, levers_m.map(crossing));
    [(first, first, 1.0), (first, second, -1.0), (second, second, 1.0)].map(|(row, column, sign)| {
        let (shifting, turning) = (fm - ff * column, mf + row * ff);
        [[ff, shifting], [turning, mm + row * shifting - mf * column]].map(|pair| pair.map(|quarter| quarter * sign))
    })
}

/// As [`between`], for a stiffness in the axes of a link's section.
pub(super) fn of_section(stiffness: &Matrix6<f64>, gap: &Gap) -> [Quarters; 3] {
    let axes = DMat3::from_quat(gap.axes);
    let quarter = |row: usize, column: usize| {
        let local = stiffness.fixed_view::<3, 3>(3 * row, 3 * column).into_owned();
        axes * DMat3::from_cols_array_2d(&local.data.0) * axes.transpose()
    };
    let coupling = quarter(0, 1);
    between(&[[quarter(0, 0), coupling], [coupling.transpose(), quarter(1, 1)]], gap.levers_m)
}

/// Adds the second variation of the gap, weighted by the force and the moment that hold it.
fn add_turning([own, mixed, other]: &mut [Quarters; 3], [force, moment]: [DVec3; 2], levers_m: [DVec3; 2]) {
    let half = crossing(force) * 0.5;
    let [first, second] = levers_m.map(|lever_m| half * crossing(lever_m));
    own[1][0] -= half;
    own[0][1] += half;
    own[1][1] += first + first.transpose() - levering(force, levers_m[0]);
    mixed[1][0] += half;
    mixed[0][1] += half;
    mixed[1][1] += first.transpose() - second + crossing(moment) * 0.5;
    other[1][0] += half;
    other[0][1] -= half;
    other[1][1] += levering(force, levers_m[1]) - second - second.transpose();
}

impl Model {
    /// What a node's mass and its moments of inertia are multiplied by, for each meter and radian of shift.
    #[inline]
    pub(super) fn inertia_gains(&self, node: usize, rule: &Rule) -> [f64; 2] {
        match &self.nodes[node] {
            follower if follower.is_follower => [rule.velocity_gain * rule.per_s; 2],
            _ if node >= self.own_nodes && rule.is_static() => [rule.acceleration_gain, STEADYING_RAD2_S2],
            _ => [rule.acceleration_gain; 2],
        }
    }

    pub(super) fn add_blocks(&self, matrix: &mut BlockMatrix, nodes: [Option<usize>; 2], blocks: &[Quarters; 3]) {
        let masked = |block: &Quarters, row: usize, column: usize| {
            whole(block).component_mul(&(self.nodes[row].freedoms() * self.nodes[column].freedoms().transpose()))
        };
        for (node, block) in nodes.into_iter().zip([&blocks[0], &blocks[2]]) {
            node.into_iter().for_each(|node| matrix.diagonal[node] += masked(block, node, node));
        }
        match nodes {
            [Some(first), Some(second)] if first == second => {
                let mixed = masked(&blocks[1], first, first);
                matrix.diagonal[first] += mixed + mixed.transpose();
            }
            [Some(first), Some(second)] => matrix.couple(first, second, masked(&blocks[1], first, second), None),
            _ => {}
        }
    }

    /// Adds a node's inertia, with its axes turned so, and gives each held freedom an equation of its own.
    pub(super) fn add_inertia(&self, matrix: &mut BlockMatrix, place: usize, axes: DMat3, rule: &Rule, drag: f64) {
        let (node, [linear, angular]) = (&self.nodes[place], self.inertia_gains(place, rule));
        let token =
            if node.mass_kg == 0.0 { self.firmness[place].map(|own| (TOKEN_STIFFNESS + drag) * own) } else { [0.0; 2] };
        let inertia = diagonal(
            DMat3::IDENTITY * (node.mass_kg * linear + token[0]),
            axes * node.inertia * axes.transpose() * angular + DMat3::IDENTITY * token[1],
        );
        matrix.diagonal[place] += inertia + Block::from_diagonal(&node.freedoms().map(|free| 1.0 - free));
    }

    /// At a trial, in world axes.
    pub(super) fn tangent(&self, trial: &Trial, rule: &Rule, terms: Terms) -> BlockMatrix {
        let (conditions, mut matrix) =
            (self.conditions(trial, rule), BlockMatrix::new(self.nodes.len(), self.bars.len()));
        for bar in &self.bars {
            let (gap, rigidity) = (bar.gap(bar.nodes.map(|node| trial.stances[node])), self.rigidity(bar));
            let (response, mut stiffness) = (bar.respond(rigidity, &gap, &conditions), Matrix6::zeros());
            if terms != Terms::Geometric {
                let slope = bar.slope(rigidity, &response, &conditions);
                let coupling =
                    (slope.column(0) + response.bowing * (0.5 * slope[(0, 0)])) * response.bowing.transpose();
                stiffness = slope + coupling + coupling.transpose();
            }
            // A hinge that flows does not bow.
            if terms != Terms::Material && response.flow.is_none() {
                stiffness += rigidity.bow * response.force[0];
            }
            let mut blocks = of_section(&stiffness, &gap);
            if terms != Terms::Material {
                add_turning(&mut blocks, halves(&response.total()).map(|half| gap.axes * half), gap.levers_m);
            }
            self.add_blocks(&mut matrix, bar.nodes.map(Some), &blocks);
        }
        for (place, pull) in self.pulls(trial, rule).enumerate().filter(|(_, pull)| pull.slope != DMat3::ZERO) {
            let slope = match terms {
                Terms::All => pull.slope,
                Terms::Material if pull.size_n < 0.0 => pull.slope - pull.turning_slope,
                Terms::Material => pull.slope,
                Terms::Geometric => pull.turning_slope,
            };
            let mut blocks = between(&[[slope, DMat3::ZERO], [DMat3::ZERO; 2]], pull.levers_m);
            if terms != Terms::Material && place < self.springs.len() {
                blocks[0][1][1] -= levering(pull.force_n, pull.levers_m[0]);
                blocks[2][1][1] += levering(pull.force_n, pull.levers_m[1]);
            }
            self.add_blocks(&mut matrix, pull.nodes, &blocks);
        }
        if terms != Terms::Geometric {
            for &(node, guide, [shifting, turning]) in &self.guides {
                matrix.diagonal[node] += diagonal(guide.held[0] * shifting, guide.held[1] * turning);
            }
            for (node, &(_, turn)) in trial.stances.iter().enumerate() {
                self.add_inertia(
                    &mut matrix,
                    node,
                    DMat3::from_quat(turn),
                    rule,
                    if trial.yielding { rule.drag } else { 0.0 },
                );
            }
        }
        matrix
    }
}
