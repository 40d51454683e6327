//! The built program, as a script or a player meets it.

// Expected values use the system's maths, which is not the code under test.
#![allow(clippy::disallowed_methods)]

#[cfg(target_os = "linux")]
mod classroom;
mod commands;
#[cfg(target_os = "linux")]
mod desk;
#[cfg(target_os = "linux")]
mod desktops;
mod flags;
mod lessons;
mod maps;
#[cfg(target_os = "linux")]
mod playing;
mod reference;
#[cfg(target_os = "linux")]
mod same_bits;
mod saves;
#[cfg(target_os = "linux")]
mod sound;
mod study;
mod tubesort;
mod verify;
#[cfg(target_os = "linux")]
mod window;

use std::{path::Path, process::Command};

use serde_json::Value;

/// The program, in a folder, with no display. Arguments are split at spaces.
fn loadpath(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_loadpath"));
    command.current_dir(folder).args(arguments.split_whitespace());
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env_remove("RUST_LOG").env("LANGUAGE", "en_US");
    command.env("XDG_DATA_HOME", std::env::temp_dir().join("loadpath-tests"));
    command
}

#[track_caller]
fn json(folder: &Path, arguments: &str) -> Value {
    let output = loadpath(folder, arguments).arg("--json").output().unwrap();
    assert!(output.status.success(), "{arguments}: {}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[track_caller]
fn assert_refused(command: &mut Command, expected: &str) {
    let output = command.output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.code() == Some(2) && output.stdout.is_empty() && said.contains(expected),
        "{command:?}: {}: {said}",
        output.status
    );
}

/// The values of an ESRI ASCII grid with a six-line header.
fn grid(path: &Path) -> Vec<f64> {
    std::fs::read_to_string(path)
        .unwrap()
        .lines()
        .skip(6)
        .flat_map(str::split_whitespace)
        .map(|word| word.parse().unwrap())
        .collect()
}

#[track_caller]
fn assert_near(found: &Value, expected: f64, margin: f64) {
    assert!((found.as_f64().unwrap() - expected).abs() <= margin, "{found} is not within {margin} of {expected}");
}
