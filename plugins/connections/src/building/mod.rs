//! From a blueprint to welded parts, and back again. All of it runs in edits, between ticks.

pub(crate) mod blueprint;
mod capture;
pub(crate) mod edits;
mod faces;
mod pieces;
pub(crate) mod placing;
pub(crate) mod removal;
pub(crate) mod succession;
mod welding;
