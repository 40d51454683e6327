//! Who is accused by an audit, and who is not.

use std::{fs, path::Path};

use loadpath_diagnostics::save;
use loadpath_sim::{Finding, Signature, Sitting, audit, audit_class};

use crate::{saves::example, *};

/// Makes a save seem to come from another machine. The two names are equally long, so the packing stays sound.
fn move_to(folder: &Path, from: &str, to: &str) {
    let old = save::read_record(folder).unwrap()["save"]["checksum"].as_str().unwrap().to_owned();
    let path = |checksum: &str| folder.join(format!("state-{checksum}.bin"));
    let mut bytes = lz4_flex::decompress_size_prepended(&fs::read(path(&old)).unwrap()).unwrap();
    let at = bytes.windows(from.len()).position(|window| window == from.as_bytes()).unwrap();
    bytes[at..at + from.len()].copy_from_slice(to.as_bytes());
    let packed = lz4_flex::compress_prepend_size(&bytes);
    let new = format!("{:016x}", xxhash_rust::xxh3::xxh3_64(&packed));
    fs::write(path(&new), packed).unwrap();
    let text = fs::read_to_string(folder.join("level.dat")).unwrap();
    fs::write(folder.join("level.dat"), text.replace(&old, &new).replace(from, to)).unwrap();
}

#[test]
fn another_system_is_judged_in_full_and_another_processor_is_never_accused() {
    let (processor, system) = (std::env::consts::ARCH, std::env::consts::OS);
    let own = format!("{processor}-{system}");
    let machines = [format!("{processor}-{}", system.to_uppercase()), format!("{}-{system}", processor.to_uppercase())];
    for (machine, if_changed) in machines.into_iter().zip([Finding::Altered, Finding::Undecided]) {
        for (rain_mm_h, expected) in [(0.0, Finding::Matches), (5.0, if_changed)] {
            let (mut simulation, folder) = (world(""), tempfile::tempdir().unwrap());
            simulation.world_mut().resource_mut::<loadpath_fluids::Fluids>().set_rain(rain_mm_h).unwrap();
            simulation.run(1.5);
            simulation.save(folder.path()).unwrap();
            move_to(folder.path(), &own, &machine);
            let verdict = audit(folder.path(), true);
            assert!(verdict.intact && verdict.verdict == expected, "{verdict:?}");
            assert_eq!(verdict.replay_matches == Some(false), expected == Finding::Altered);
        }
    }
}

#[test]
fn a_save_that_is_continued_after_an_upgrade_replays_from_the_upgrade() {
    for (format, upgraded_s) in [(1, 1.0), (2, 2.0)] {
        let (mut simulation, folder) = (Simulation::load(&example(format)).unwrap(), tempfile::tempdir().unwrap());
        for change in ["Rain(30)", "Rain(0)"] {
            edit(&mut simulation, change);
            simulation.run(2.0);
            simulation.save(folder.path()).unwrap();
            let verdict = audit(folder.path(), true);
            assert_eq!(
                (verdict.replay_matches, verdict.replayed_from_s),
                (Some(true), Some(upgraded_s)),
                "{verdict:?}"
            );
            assert!(verdict.findings.is_empty() && verdict.notes[0].contains("the replay begins there"));
            simulation = Simulation::load(folder.path()).unwrap();
        }
        simulation.world_mut().resource_mut::<loadpath_fluids::Fluids>().set_rain(5.0).unwrap();
        simulation.save(folder.path()).unwrap();
        assert_eq!(audit(folder.path(), true).verdict, Finding::Altered);
    }
}

/// Each pupil opens a save or a new world, makes some edits, and hands it in. Returns whom each is said to share work with.
fn copies_among(pupils: &[(&str, Option<&str>, &[u32])]) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    for (name, source, rains) in pupils {
        let mut simulation =
            source.map_or_else(|| world(""), |source| Simulation::load(&folder.path().join(source)).unwrap());
        simulation.world_mut().resource_mut::<Signature>().sign(&Sitting::begin(name).unwrap());
        rains.iter().for_each(|rain| edit(&mut simulation, &format!("Rain({rain})")));
        simulation.save(&folder.path().join(name)).unwrap();
    }
    let saves: Vec<_> =
        save::saves_in(folder.path()).unwrap().into_iter().filter(|path| !path.ends_with("teacher")).collect();
    let initial = |path: &String| path.chars().last().unwrap();
    audit_class(&saves, false, || true).iter().map(|verdict| verdict.copies.iter().map(initial).collect()).collect()
}

#[test]
fn a_copy_is_pointed_out_though_it_was_renamed_and_worked_on_and_the_same_result_is_not() {
    assert_eq!(copies_among(&[("a", None, &[1]), ("b", None, &[1]), ("c", Some("a"), &[2])]), ["c", "", "a"]);
    assert_eq!(copies_among(&[("a", None, &[1, 2, 3, 4, 5]), ("b", None, &[1, 2, 3, 4, 5, 6])]), ["b", "a"]);
}

#[test]
fn a_world_that_the_teacher_handed_out_makes_nobody_a_copier() {
    let start = Some("teacher");
    let class =
        [("teacher", None, &[1, 2, 3, 4, 5, 6][..]), ("a", start, &[7]), ("b", start, &[8]), ("c", Some("b"), &[])];
    assert_eq!(copies_among(&class), ["", "c", "b"]);
}
