use std::{fs, path::Path, time::Duration};

use loadpath_core::{Tick, state::State};
use loadpath_diagnostics::save;
use loadpath_sim::{audit, timeline};

use crate::*;

fn rewrite_level_dat(folder: &Path, change: impl Fn(String) -> String) {
    fs::write(folder.join("level.dat"), change(fs::read_to_string(folder.join("level.dat")).unwrap())).unwrap();
}

#[test]
fn a_one_second_frame_is_clamped_and_the_record_says_so_for_good() {
    let mut simulation = world("");
    timeline::keep_checkpoints(simulation.world_mut());
    assert_eq!(value(&simulation, "timing/time_accurate"), true);
    simulation.frame(Duration::from_secs(1));
    assert_eq!(simulation.tick(), Tick(30));
    let folder = tempfile::tempdir().unwrap();
    reloaded(&simulation).save(folder.path()).unwrap();
    let text = fs::read_to_string(folder.path().join("level.dat")).unwrap();
    for line in [
        "clamped_frames: 1,",
        "discarded_s: 0.75,",
        "time_accurate: false,",
        "physics_steps: 30,",
        "fluid_steps: 5,",
        "certified: false,",
        "status: \"educational\",",
    ] {
        assert!(text.contains(line), "{line}");
    }
    timeline::rewind(simulation.world_mut(), Tick(0)).unwrap();
    assert_eq!(number(&simulation, "timing/discarded_s"), 0.75);
}

#[test]
fn lost_time_scales_with_the_speed_and_is_nothing_while_paused() {
    let mut simulation = world("");
    simulation.world_mut().resource_mut::<Time<Virtual>>().set_relative_speed(2.0);
    simulation.frame(Duration::from_secs(1));
    simulation.world_mut().resource_mut::<Time<Virtual>>().pause();
    simulation.frame(Duration::from_secs(9));
    assert_eq!((number(&simulation, "timing/discarded_s"), number(&simulation, "timing/clamped_frames")), (1.5, 1.0));
}

#[test]
fn level_dat_reads_back_as_it_was_written_whatever_the_name() {
    let mut scenario = Scenario::built_in("bridge").unwrap();
    (scenario.name, scenario.seed) = ("\"堤\" \\ \u{1}\n), tick: 9".into(), u64::MAX);
    let mut simulation = Simulation::new(scenario.into()).unwrap();
    simulation.run(1.0);
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(simulation.save(folder.path()).unwrap(), save::read_record(folder.path()).unwrap());
}

#[test]
fn a_world_goes_on_without_rapiers_own_state() {
    let mut simulation = built_in("bridge");
    simulation.run(1.0);
    let mut state = State::capture(simulation.world(), State::EVERYTHING);
    state.drop_extras();
    let mut rebuilt = Simulation::from_state(&state).unwrap();
    assert_eq!(hash(&rebuilt), hash(&simulation));
    simulation.run(2.0);
    rebuilt.run(2.0);
    assert!(center(&rebuilt, "light cart").distance(center(&simulation, "light cart")) < 0.05);
}

pub fn example(format: u8) -> std::path::PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../saves/format-{format}"))
}

#[test]
fn the_example_of_each_released_format_opens_whole_and_runs() {
    let first = [
        "water/volume_m3",
        "lava/volume_m3",
        "connections/count",
        "connections/broken",
        "springs/count",
        "world/edits",
    ];
    for (format, tick) in [(1, 120), (2, 240)] {
        let (mut old, notice) = Simulation::recover(&example(format)).unwrap();
        assert_eq!((old.tick(), value(&old, "world/name"), notice), (Tick(tick), "A bit of everything".into(), None));
        assert!(first.iter().all(|path| number(&old, path) > 0.0), "format {format}");
        assert_eq!(audit(&example(format), false).findings, [""; 0]);
        old.run(1.0);
        assert!(number(&old, "water/residual_m3").abs() < 1e-9 && number(&old, "timing/non_finite_events") == 0.0);
    }
}

#[test]
fn what_release_0_3_0_saved_opens_with_the_figures_that_it_recorded() {
    for name in ["structures", "land", "challenge"] {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saved-by-0.3.0").join(name);
        let (mut old, recorded) = (Simulation::load(&folder).unwrap(), save::read_record(&folder).unwrap());
        assert_eq!(recorded["version"], "0.3.0");
        assert_eq!(audit(&folder, false).findings, [""; 0]);
        for (section, figure) in [
            ("world", "edits"),
            ("terrain", "soil_m3"),
            ("water", "volume_m3"),
            ("lava", "volume_m3"),
            ("rigid_bodies", "count"),
            ("springs", "count"),
            ("connections", "count"),
            ("connections", "parts"),
            ("connections", "broken"),
        ] {
            let [then, now] = [&recorded[section][figure], &value(&old, section)[figure]].map(|n| n.as_f64().unwrap());
            assert!((now - then).abs() <= 1e-9 * then, "{name}: {section}.{figure} was {then}, and is {now}");
        }
        old.run(0.5);
        assert_eq!(number(&old, "timing/non_finite_events") + number(&old, "connections/unsolved_ticks"), 0.0);
    }
}

#[test]
fn the_second_example_keeps_its_quake_its_hand_its_instruments_and_its_bench() {
    let old = Simulation::load(&example(2)).unwrap();
    assert!(!old.world().resource::<loadpath_sim::Upsets>().is_quiet());
    assert!(old.world().resource::<loadpath_sim::Player>().held().is_some());
    assert!(value(&old, "instruments").to_string().contains("pond"));
    assert_eq!(number(&old, "tube_sort/tubes"), 4.0);
}

#[test]
fn saving_leaves_other_folders_and_newer_saves_alone() {
    let (simulation, folder) = (world(""), tempfile::tempdir().unwrap());
    fs::write(folder.path().join("essay.txt"), "mine").unwrap();
    assert!(simulation.save(folder.path()).unwrap_err().0.contains("not a save"));
    fs::write(folder.path().join("level.dat"), [0x1f, 0x8b, 8]).unwrap();
    assert!(simulation.save(folder.path()).unwrap_err().0.contains("not a save"));

    let newer = folder.path().join("newer");
    simulation.save(&newer).unwrap();
    rewrite_level_dat(&newer, |text| text.replacen("format: 2,", "format: 99,", 1));
    assert!(Simulation::load(&newer).err().unwrap().0.contains("format 99"));
    assert!(simulation.save(&newer).unwrap_err().0.contains("format 99"));
}

#[test]
fn an_audit_names_an_edited_figure_and_a_cut_file_but_not_line_ends() {
    let (mut simulation, folder) = (world(""), tempfile::tempdir().unwrap());
    simulation.save(folder.path()).unwrap();
    simulation.frame(Duration::from_secs(1));
    simulation.save(folder.path()).unwrap();
    rewrite_level_dat(folder.path(), |text| text.replace('\n', "\r\n"));
    let verdict = audit(folder.path(), true);
    assert_eq!((verdict.intact, verdict.replay_matches, verdict.findings), (true, Some(true), vec![]));

    rewrite_level_dat(folder.path(), |text| text.replace("time_accurate: false", "time_accurate: true"));
    let verdict = audit(folder.path(), false);
    assert!(!verdict.intact && verdict.findings[0].contains("timing.time_accurate"), "{verdict:?}");

    cut_state(folder.path());
    assert!(audit(folder.path(), false).findings[0].contains("cut short"));
}

fn cut_state(folder: &Path) {
    let record = save::read_record(folder).unwrap();
    let path = folder.join(format!("state-{}.bin", record["save"]["checksum"].as_str().unwrap()));
    fs::write(&path, &fs::read(&path).unwrap()[..100]).unwrap();
}

#[test]
fn a_damaged_save_opens_at_its_last_good_copy_with_a_notice_and_can_be_saved_again() {
    let (mut simulation, folder) = (world(""), tempfile::tempdir().unwrap());
    for _ in 0..3 {
        simulation.run(1.0);
        simulation.save(folder.path()).unwrap();
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
    cut_state(folder.path());
    let (recovered, notice) = Simulation::recover(folder.path()).unwrap();
    assert_eq!(recovered.tick(), Tick(240));
    assert!(notice.unwrap().contains("recovered, from 2 s"));

    simulation.run(1.0);
    simulation.save(folder.path()).unwrap();
    assert!(audit(folder.path(), true).findings.is_empty());
    rewrite_level_dat(folder.path(), |text| text[..200].into());
    assert!(audit(folder.path(), false).findings[0].contains("level.dat is damaged"));
    assert!(Simulation::recover(folder.path()).unwrap().1.is_some());
}

#[test]
fn a_save_that_is_open_cannot_be_written_by_another() {
    let (simulation, folder) = (world(""), tempfile::tempdir().unwrap());
    let mut slot = save::Slot::claim(folder.path()).unwrap();
    slot.write(save::Captured::of(simulation.world())).unwrap();
    assert!(simulation.save(folder.path()).unwrap_err().0.contains("open in another"));
    assert!(audit(folder.path(), false).intact);
    drop(slot);
    simulation.save(folder.path()).unwrap();
}

#[test]
fn a_replay_names_the_first_checkpoint_that_differs() {
    let (mut simulation, folder) = (world(""), tempfile::tempdir().unwrap());
    simulation.run(3.0);
    simulation.world_mut().resource_mut::<loadpath_fluids::Fluids>().set_rain(5.0).unwrap();
    simulation.run(9.0);
    simulation.save(folder.path()).unwrap();
    let verdict = audit(folder.path(), true);
    assert_eq!(verdict.first_difference_s, Some(5.0));
    assert!(verdict.findings[0].contains("agreed at 2.00 s"), "{verdict:?}");
}

#[test]
fn an_older_builds_save_is_whole_but_its_replay_cannot_tell() {
    let verdict = audit(&example(1), true);
    assert_eq!((verdict.intact, verdict.replay_matches), (true, None), "{verdict:?}");
    assert!(verdict.findings[0].contains("cannot tell"));
}

#[test]
fn a_replay_catches_a_change_that_was_no_edit() {
    let (mut simulation, folder) = (world(""), tempfile::tempdir().unwrap());
    simulation.world_mut().resource_mut::<loadpath_fluids::Fluids>().set_rain(5.0).unwrap();
    simulation.save(folder.path()).unwrap();
    assert_eq!(audit(folder.path(), true).replay_matches, Some(false));
}

#[test]
fn recovery_finds_the_last_state_saved_whatever_the_files_times_and_the_worlds_clocks() {
    for (ticks, times_s) in [([10, 20], [1, 2]), ([10, 20], [2, 1]), ([20, 10], [1, 2]), ([20, 10], [2, 1])] {
        let folder = tempfile::tempdir().unwrap();
        for (ticks, time_s) in ticks.into_iter().zip(times_s) {
            let mut simulation = world("");
            simulation.step(ticks);
            let record = simulation.save(folder.path()).unwrap();
            // Saving the same world again changes nothing.
            assert_eq!(simulation.save(folder.path()).unwrap(), record);
            let name = format!("state-{}.bin", record["save"]["checksum"].as_str().unwrap());
            let file = fs::File::options().write(true).open(folder.path().join(name)).unwrap();
            file.set_modified(std::time::UNIX_EPOCH + std::time::Duration::from_secs(time_s)).unwrap();
        }
        fs::write(folder.path().join("level.dat"), "(").unwrap();
        assert_eq!(Simulation::recover(folder.path()).unwrap().0.tick().0, ticks[1], "{ticks:?} at {times_s:?}");
    }
}
