//! From a blueprint to welded parts, and back again. All of it runs in edits, between ticks.

mod axles;
pub(crate) mod blueprint;
mod bulk;
mod capture;
mod carts;
mod centers;
mod crossings;
mod design_rules;
pub(crate) mod edits;
pub(crate) mod faces;
pub(crate) mod growth;
pub(crate) mod members;
pub(crate) mod pieces;
pub(crate) mod placing;
mod releases;
pub(crate) mod removal;
pub(crate) mod rework;
mod sides;
pub(crate) mod spans;
pub(crate) mod specs;
pub(crate) mod succession;
pub(crate) mod wear;
mod welding;
