//! Results do not depend on the system's maths library.

use crate::*;

/// Between them they have every solver: hinges and motors, tumbling debris, waves, lava, erosion, frames and tubes.
const COMMANDS: [&str; 12] = [
    "run island --seconds 1",
    "run busy --seconds 2",
    "run mill --seconds 2",
    "run wave-tank --seconds 1",
    "run volcano --seconds 1",
    "run suspension --seconds 2",
    "run quake --seconds 3",
    "run clay-bank --seconds 1",
    "run tube-sort --seconds 3",
    "study wet-slope --samples 200",
    "modes resonance",
    "lessons brook --check",
];

#[test]
fn a_maths_library_that_is_off_by_one_unit_in_the_last_place_changes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let (source, library) =
        (Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/product/skewed_maths.c"), folder.path().join("skewed.so"));
    let built = Command::new("cc")
        .args(["-shared", "-fPIC", "-fno-builtin", "-o"])
        .args([&library, &source])
        .args(["-ldl", "-lm"])
        .status();
    assert!(built.unwrap().success());
    let with_and_without = |command: &mut Command| {
        let plain = command.output().unwrap();
        assert!(plain.status.success(), "{command:?}: {}", String::from_utf8_lossy(&plain.stderr));
        let skewed = command.env("LD_PRELOAD", &library).output().unwrap();
        let call = String::from_utf8_lossy(&skewed.stderr)
            .lines()
            .find(|line| line.contains("the system's"))
            .map(String::from);
        (plain.stdout == skewed.stdout, call)
    };
    let control = with_and_without(Command::new("awk").arg(r#"BEGIN { printf "%.17g", sin(ARGC) }"#));
    assert_eq!(control, (false, Some("called the system's sin".into())));
    for command in COMMANDS {
        assert_eq!(with_and_without(loadpath(folder.path(), command).arg("--json")), (true, None), "{command}");
    }
}
