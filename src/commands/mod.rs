//! One module for each command.

pub mod archive;
pub mod audit;
pub mod calc;
pub mod completions;
pub mod flood;
pub mod languages;
pub mod leaderboard;
pub mod lessons;
pub mod modes;
pub mod play;
pub mod report;
pub mod run;
pub mod share;
pub mod study;
pub mod terrain;
pub mod tubesort;
pub mod verify;
