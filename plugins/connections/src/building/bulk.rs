//! Refusing a mass of welded blocks that would take minutes and gigabytes to solve.

use std::collections::BTreeSet;

use bevy::prelude::*;
use loadpath_core::{Id, input::Invalid};
use loadpath_mechanics::factoring_products;

use super::welding::Site;
use crate::Structure;

/// The most products of two 6 by 6 blocks in one factoring. A solid cube of 20 blocks a side is just within it.
const MOST_PRODUCTS: f64 = 2.5e8;
/// Fewer new parts than this cannot bring a structure much nearer to that.
const FEWEST_CHECKED: usize = 100;

impl Site {
    /// Looks at the new blocks with all that they would be welded to. Beams meet too sparsely to matter.
    pub(super) fn check_bulk(&self, world: &World) -> Result<(), Invalid> {
        let new = self.ids.len()..self.parts.len();
        if new.len() < FEWEST_CHECKED {
            return Ok(());
        }
        let (mut welds, mut old) = (Vec::new(), BTreeSet::<Id>::new());
        for index in new.clone().filter(|&index| !self.parts[index].beam) {
            for (other, ..) in self.patches(index) {
                welds.push([index, other]);
                if let Some(&id) = self.ids.get(other).filter(|id| !old.contains(id)) {
                    old.extend(world.reach_from(id, true));
                }
            }
        }
        // The new parts are numbered first, and then the old.
        let old: Vec<Id> = old.into_iter().collect();
        let of_old = |id: Id| new.len() + old.partition_point(|&other| other < id);
        let number = |index: usize| self.ids.get(index).map_or_else(|| index - new.start, |&id| of_old(id));
        let links = old.iter().flat_map(|&id| world.links_of(id)).map(|(_, link)| [link.part, link.other].map(of_old));
        let (count, pairs) = (new.len() + old.len(), welds.into_iter().map(|weld| weld.map(number)).chain(links));
        if factoring_products(count, pairs) > MOST_PRODUCTS {
            return Err(Invalid::new(format!(
                "that would weld {count} parts into a mass that is too solid to solve; the limit is about a cube of 8000, so use larger blocks"
            )));
        }
        Ok(())
    }
}
