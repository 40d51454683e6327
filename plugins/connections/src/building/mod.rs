//! From a blueprint to welded parts, and back again. All of it runs in edits, between ticks.

pub(crate) mod blueprint;
mod capture;
mod crossings;
pub(crate) mod edits;
pub(crate) mod faces;
pub(crate) mod pieces;
pub(crate) mod placing;
pub(crate) mod removal;
pub(crate) mod succession;
mod welding;
