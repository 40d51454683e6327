//! The whole game, played with no window: panels are clicked by their labels, and the world by its pixels.

mod bench;
mod challenges;
mod class;
mod debug_overlay;
#[path = "../../../../tests/support/garbling.rs"]
pub mod garbling;
mod habits;
mod harness;
mod instruments;
mod languages;
mod layers;
mod lessons;
mod schedules;
mod settings;
mod studies;
mod timeline;
mod title;
mod tools;
mod weather;
mod worlds;

use std::fs;

use bevy::prelude::*;
use loadpath_sim::{Scenario, audit};

pub use self::harness::in_english;
use self::harness::{Game, Home, SIZE};

/// A patch of level ground, and these further fields of a scenario.
fn yard(fields: &str) -> Scenario {
    let ground = r#"terrain: Flat(material: "rooted soil"), size: 32, resolution: 65"#;
    let text = format!(r#"(name: "Yard", {ground}, camera: (at: (9, 6, 9), look_at: (1, 0, 0)), {fields})"#);
    loadpath_core::input::parse_ron(&text).unwrap()
}

fn built_in(name: &str) -> Scenario {
    Scenario::built_in(name).unwrap()
}
