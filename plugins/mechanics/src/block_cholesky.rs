//! A sparse Cholesky factor in 6 by 6 blocks.
//!
//! Libraries pick their kernels, and so their rounding, by the processor. Here each sum has one order and no fused
//! multiply, so wider registers change only the speed.

use std::collections::BTreeSet;

use faer::{
    dyn_stack::{MemBuffer, MemStack},
    sparse::{SymbolicSparseColMat, linalg::amd},
};
use fearless_simd::{Level, dispatch};
use nalgebra::Vector6;

use crate::block_solver::{Block, BlockMatrix, inverse_root};

/// The columns of the factor, in the order of elimination.
#[derive(Default)]
pub struct Cholesky {
    /// The node of each column.
    nodes: Vec<usize>,
    /// Where each column begins in `rows` and `below`, and where the last one ends.
    starts: Vec<usize>,
    /// The rows under each column's diagonal, rising.
    rows: Vec<usize>,
    below: Vec<Block>,
    /// The [`inverse_root`] of each pivot.
    roots: Vec<Block>,
}

/// An order of elimination that makes little fill, and the products of blocks that it takes. Each node's neighbors are given.
fn minimum_degree<Near: Iterator<Item = usize>>(neighbors: impl Iterator<Item = Near>) -> Option<(Vec<usize>, f64)> {
    let (mut starts, mut rows) = (vec![0], Vec::new());
    for near in neighbors {
        let first = rows.len();
        rows.extend(near);
        rows[first..].sort_unstable();
        starts.push(rows.len());
    }
    let count = starts.len() - 1;
    let mut room = MemBuffer::new(amd::order_scratch::<usize>(count, rows.len()));
    let pattern = SymbolicSparseColMat::new_checked(count, count, starts, None, rows);
    let (mut order, mut inverse) = (vec![0; count], vec![0; count]);
    let work =
        amd::order(&mut order, &mut inverse, pattern.as_ref(), amd::Control::default(), MemStack::new(&mut room));
    Some((order, work.ok()?.n_mult_subs_ldl))
}

/// The nodes in such an order. They must be sorted, and have no neighbors but each other.
fn minimum_degree_order(matrix: &BlockMatrix, nodes: &[usize]) -> Option<Vec<usize>> {
    let near = |&node: &usize| matrix.neighbors(node).filter_map(|other| nodes.binary_search(&other).ok());
    Some(minimum_degree(nodes.iter().map(near))?.0.into_iter().map(|place| nodes[place]).collect())
}

/// How many products of two blocks it would take to factor a frame of so many nodes, with these pairs of them joined.
pub fn factoring_products(nodes: usize, pairs: impl Iterator<Item = [usize; 2]>) -> f64 {
    let mut neighbors = vec![BTreeSet::new(); nodes];
    pairs.for_each(|[first, second]| _ = neighbors[first.min(second)].insert(first.max(second)));
    minimum_degree(neighbors.into_iter().map(BTreeSet::into_iter)).map_or(f64::INFINITY, |(_, products)| products)
}

/// `target` less `left` times the transpose of `right`.
#[inline(always)]
fn subtract_product(target: &mut Block, left: &Block, right: &Block) {
    for (column, sums) in target.data.0.iter_mut().enumerate() {
        let mut kept = *sums;
        for (terms, factors) in left.data.0.iter().zip(&right.data.0) {
            for row in 0..6 {
                kept[row] -= terms[row] * factors[column];
            }
        }
        *sums = kept;
    }
}

impl Cholesky {
    /// Of the part of a matrix that these sorted nodes make. `None` if that is not positive definite.
    pub fn of(matrix: &BlockMatrix, nodes: &[usize], level: Level) -> Option<Self> {
        if nodes.is_empty() {
            return Some(Self::default());
        }
        let mut factor = Self { nodes: minimum_degree_order(matrix, nodes)?, starts: vec![0], ..Self::default() };
        let mut columns = vec![0; matrix.diagonal.len()];
        factor.nodes.iter().enumerate().for_each(|(column, &node)| columns[node] = column);
        factor.find_fill(matrix, &columns);
        dispatch!(level, _simd => factor.eliminate(matrix, &columns))?;
        Some(factor)
    }

    /// A column has the rows of its own couplings, and those of each column whose first row it is.
    fn find_fill(&mut self, matrix: &BlockMatrix, columns: &[usize]) {
        let mut children: Vec<Vec<usize>> = vec![Vec::new(); self.nodes.len()];
        for (column, &node) in self.nodes.iter().enumerate() {
            let inherited = children[column].iter().flat_map(|&child| &self.rows[self.span(child)]).copied();
            let own = matrix.neighbors(node).map(|other| columns[other]);
            let mut rows: Vec<usize> = inherited.chain(own).filter(|&row| row > column).collect();
            rows.sort();
            rows.dedup();
            if let Some(&parent) = rows.first() {
                children[parent].push(column);
            }
            self.rows.extend(rows);
            self.starts.push(self.rows.len());
        }
    }

    fn span(&self, column: usize) -> std::ops::Range<usize> {
        self.starts[column]..self.starts[column + 1]
    }

    /// Each column takes what the earlier ones owe it.
    #[inline(always)]
    fn eliminate(&mut self, matrix: &BlockMatrix, columns: &[usize]) -> Option<()> {
        self.below = vec![Block::zeros(); self.rows.len()];
        // For each column, the earlier ones whose next row it is, as the places from that row to their end.
        let mut owing: Vec<Vec<std::ops::Range<usize>>> = vec![Vec::new(); self.nodes.len()];
        let mut places = vec![0; self.nodes.len()];
        for column in 0..self.nodes.len() {
            let (node, span) = (self.nodes[column], self.span(column));
            self.rows[span.clone()].iter().enumerate().for_each(|(place, &row)| places[row] = place);
            let (done, own) = self.below[..span.end].split_at_mut(span.start);
            for (other, coupling) in matrix.couplings_of(node).filter(|(other, _)| columns[*other] > column) {
                own[places[columns[other]]] = coupling.transpose();
            }
            let mut pivot = matrix.diagonal[node];
            for owed in std::mem::take(&mut owing[column]) {
                let (right, rest) = (done[owed.start], owed.start + 1..owed.end);
                subtract_product(&mut pivot, &right, &right);
                for (left, &row) in done[rest.clone()].iter().zip(&self.rows[rest.clone()]) {
                    subtract_product(&mut own[places[row]], left, &right);
                }
                if !rest.is_empty() {
                    owing[self.rows[rest.start]].push(rest);
                }
            }
            let root = inverse_root(&pivot)?;
            own.iter_mut().for_each(|block| *block *= root);
            self.roots.push(root);
            if !span.is_empty() {
                owing[self.rows[span.start]].push(span);
            }
        }
        Some(())
    }

    /// Turns the loads at its nodes into their displacements.
    pub fn solve(&self, values: &mut [Vector6<f64>]) {
        let mut own: Vec<Vector6<f64>> = self.nodes.iter().map(|&node| values[node]).collect();
        let entries = |column: usize| self.rows[self.span(column)].iter().zip(&self.below[self.span(column)]);
        for (column, root) in self.roots.iter().enumerate() {
            let scaled = root.tr_mul(&own[column]);
            own[column] = scaled;
            entries(column).for_each(|(&row, block)| own[row] -= block * scaled);
        }
        for (column, root) in self.roots.iter().enumerate().rev() {
            // Summing whole blocks first leaves one sum across a register for each row, not one for each block.
            let mut terms = Block::zeros();
            for (&row, block) in entries(column) {
                for (sums, terms) in terms.data.0.iter_mut().zip(&block.data.0) {
                    (0..6).for_each(|place| sums[place] += terms[place] * own[row][place]);
                }
            }
            own[column] = root * (own[column] - terms.row_sum_tr());
        }
        self.nodes.iter().zip(own).for_each(|(&node, value)| values[node] = value);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SIDE: usize = 5;

    /// A cube of nodes, coupled along its grid by blocks that are not symmetric.
    fn lattice(diagonal: f64) -> BlockMatrix {
        let mut matrix = BlockMatrix::new(SIDE.pow(3), 0);
        for node in 0..SIDE.pow(3) {
            matrix.diagonal[node] = Block::identity() * diagonal;
            for step in [1, SIDE, SIDE * SIDE].into_iter().filter(|step| node / step % SIDE + 1 < SIDE) {
                let block = Block::from_fn(|row, column| ((node + step + 3 * row + 5 * column) % 7) as f64 / 7.0 - 0.4);
                matrix.couple(node, node + step, block, None);
            }
        }
        matrix
    }

    #[test]
    fn it_undoes_the_matrix_with_the_same_bits_in_registers_of_any_width() {
        let (matrix, nodes) = (lattice(30.0), (0..SIDE.pow(3)).collect::<Vec<_>>());
        let wanted: Vec<_> = nodes.iter().map(|&node| Vector6::from_fn(|row, _| (node * row % 11) as f64)).collect();
        let [widest, narrowest] = [Level::new(), Level::baseline()].map(|level| {
            let mut values = matrix.times(&wanted);
            Cholesky::of(&matrix, &nodes, level).unwrap().solve(&mut values);
            values
        });
        assert!(widest == narrowest);
        assert!(widest.iter().zip(&wanted).all(|(found, wanted)| (found - wanted).amax() < 1e-12));
    }

    #[test]
    fn a_matrix_that_is_not_positive_definite_has_none() {
        assert!(Cholesky::of(&lattice(0.5), &(0..SIDE.pow(3)).collect::<Vec<_>>(), Level::new()).is_none());
    }
}
