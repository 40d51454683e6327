//! One module for each command.

pub mod audit;
pub mod calc;
pub mod flood;
pub mod play;
pub mod report;
pub mod run;
pub mod terrain;
