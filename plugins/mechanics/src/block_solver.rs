//! Solves a symmetric positive definite system of 6 by 6 blocks.
//!
//! Most nodes of a frame lie along a beam and have two neighbors at most. Eliminating those adds no
//! fill, so it is done here, block by block, and only the junctions go to the sparse Cholesky.

use fearless_simd::Level;
use nalgebra::{Matrix6, Vector6};

use crate::block_cholesky::Cholesky;

pub type Block = Matrix6<f64>;

pub struct BlockMatrix {
    pub diagonal: Vec<Block>,
    /// Blocks off the diagonal. Each is stored once, with its rows at the lower-numbered node.
    couplings: Vec<Block>,
    /// For each node, its neighbors and their places in `couplings`.
    neighbors: Vec<Vec<(usize, usize)>>,
}

/// A node that has been expressed by its neighbors: u = inverse·f − Σ gain·u.
struct Eliminated {
    node: usize,
    inverse: Block,
    gains: [Option<(usize, Block)>; 2],
}

pub struct Factors {
    eliminated: Vec<Eliminated>,
    junctions: Cholesky,
}

impl BlockMatrix {
    pub fn new(nodes: usize, couplings: usize) -> Self {
        Self {
            diagonal: vec![Block::zeros(); nodes],
            couplings: Vec::with_capacity(couplings),
            neighbors: vec![Vec::new(); nodes],
        }
    }

    /// Adds a block whose rows belong to `row` and whose columns to another node. A new block goes
    /// in the `spare` place, if there is one.
    pub fn couple(&mut self, row: usize, column: usize, block: Block, spare: Option<usize>) {
        let block = if row < column { block } else { block.transpose() };
        if let Some(&(_, place)) = self.neighbors[row].iter().find(|(other, _)| *other == column) {
            self.couplings[place] += block;
            return;
        }
        let place = spare.unwrap_or(self.couplings.len());
        if spare.is_some() {
            self.couplings[place] = block
        } else {
            self.couplings.push(block)
        }
        self.neighbors[row].push((column, place));
        self.neighbors[column].push((row, place));
    }

    /// The forces for some displacements.
    pub fn times(&self, values: &[Vector6<f64>]) -> Vec<Vector6<f64>> {
        let of_row = |row: usize| {
            let coupled = self.neighbors[row].iter().map(|&near| self.coupling(row, near) * values[near.0]);
            coupled.fold(self.diagonal[row] * values[row], |sum, force| sum + force)
        };
        (0..values.len()).map(of_row).collect()
    }

    pub fn neighbors(&self, node: usize) -> impl Iterator<Item = usize> {
        self.neighbors[node].iter().map(|near| near.0)
    }

    /// Each neighbor, with the block whose rows belong to `node`.
    pub fn couplings_of(&self, node: usize) -> impl Iterator<Item = (usize, Block)> {
        self.neighbors[node].iter().map(move |&near| (near.0, self.coupling(node, near)))
    }

    fn coupling(&self, row: usize, (column, place): (usize, usize)) -> Block {
        if row < column { self.couplings[place] } else { self.couplings[place].transpose() }
    }

    /// Through the root, since a hinged node's inverse is so large that its rounding would swamp a pin.
    fn eliminate(&mut self, node: usize) -> Option<Eliminated> {
        let root = inverse_root(&self.diagonal[node])?;
        let neighbors = std::mem::take(&mut self.neighbors[node]);
        let mut gains = [None; 2];
        for (gain, &(other, place)) in gains.iter_mut().zip(&neighbors) {
            let share = root.tr_mul(&self.coupling(node, (other, place)));
            self.diagonal[other] -= share.tr_mul(&share);
            self.neighbors[other].retain(|(near, _)| *near != node);
            *gain = Some((other, share));
        }
        if let [Some((first, own)), Some((second, share))] = gains {
            self.couple(first, second, -own.tr_mul(&share), Some(neighbors[0].1));
        }
        let gains = gains.map(|gain| gain.map(|(other, share)| (other, root * share)));
        Some(Eliminated { node, inverse: root * root.transpose(), gains })
    }

    /// `None` if the matrix is not positive definite.
    pub fn factor(mut self) -> Option<Factors> {
        let mut remains = vec![true; self.diagonal.len()];
        let mut eliminated = Vec::with_capacity(remains.len());
        let mut waiting: Vec<usize> = (0..remains.len()).rev().collect();
        while let Some(node) = waiting.pop() {
            if remains[node] && self.neighbors[node].len() <= 2 {
                remains[node] = false;
                waiting.extend(self.neighbors[node].iter().map(|(other, _)| other));
                eliminated.push(self.eliminate(node)?);
            }
        }
        let junctions: Vec<usize> = (0..remains.len()).filter(|&node| remains[node]).collect();
        Some(Factors { eliminated, junctions: Cholesky::of(&self, &junctions, Level::new())? })
    }
}

/// The R for which R·Rᵀ is the inverse of a symmetric block; `None` unless that is positive definite.
/// It takes six divisions, where nalgebra's Cholesky inverse takes over eighty, and a frame needs thousands.
pub fn inverse_root(block: &Block) -> Option<Block> {
    let (mut left, mut root) = (*block, Block::identity());
    for pivot in 0..6 {
        let (column, undone) = (left.column(pivot).into_owned(), root.column(pivot).into_owned());
        let scale = Some(column[pivot]).filter(|&value| value > 0.0)?.recip();
        for other in pivot + 1..6 {
            let share = column[other] * scale;
            left.column_mut(other).axpy(-share, &column, 1.0);
            root.column_mut(other).axpy(-share, &undone, 1.0);
        }
        root.column_mut(pivot).scale_mut(scale.sqrt());
    }
    Some(root)
}

pub fn invert(block: &Block) -> Option<Block> {
    inverse_root(block).map(|root| root * root.transpose())
}

impl Factors {
    /// Turns loads into displacements.
    pub fn solve(&self, values: &mut [Vector6<f64>]) {
        for Eliminated { node, gains, .. } in &self.eliminated {
            let load = values[*node];
            gains.iter().flatten().for_each(|(other, gain)| values[*other] -= gain.tr_mul(&load));
        }
        self.junctions.solve(values);
        for Eliminated { node, inverse, gains } in self.eliminated.iter().rev() {
            values[*node] =
                gains.iter().flatten().fold(inverse * values[*node], |sum, (other, gain)| sum - gain * values[*other]);
        }
    }
}
