//! `loadpath verify`, as a user runs it. The "measurements" here are made from closed forms and another solver.

use std::{fmt::Write, fs};

use crate::*;

const G: f64 = 9.80665;
const DAM_BREAK: &str = r#"(
    domain: "A dam break on a dry bed",
    credit: "Ritter's solution",
    apparatus: Tank((
        medium: Water(manning_n: 0),
        bed: Shaped(x: (-5, 10), cell: 0.02),
        pools: [(x: (-5, 0), level: 1)],
        seconds: 1,
        gauges: {"Near": (1, 0), "Far": (2, 0)},
        compare: [Gauges(file: "gauges.csv", zero_is_no_reading: true)],
        limit: 0.02,
    )),
)"#;

fn ritter_m(x: f64, seconds: f64) -> f64 {
    (2.0 * G.sqrt() - x / seconds).max(0.0).powi(2) / (9.0 * G)
}

/// The far gauge reads high by a tenth of its range, which runs from 0.4 s to 1 s.
fn dam_break(folder: &Path) {
    let offset_m = 0.1 * (ritter_m(2.0, 1.0) - ritter_m(2.0, 0.4));
    let mut readings = String::from("t_s,Near_depth_m,Far_depth_m\n0.3,0,\n");
    for seconds in (8..=30).map(|step| f64::from(step) / 20.0) {
        writeln!(readings, "{seconds},{},{}", ritter_m(1.0, seconds), ritter_m(2.0, seconds) + offset_m).unwrap();
    }
    fs::create_dir_all(folder).unwrap();
    fs::write(folder.join("experiment.ron"), DAM_BREAK).unwrap();
    fs::write(folder.join("gauges.csv"), readings).unwrap();
}

#[test]
fn every_check_passes_and_shows_its_expected_value_measurement_and_tolerance() {
    let folder = tempfile::tempdir().unwrap();
    let found = json(folder.path(), "verify");
    for check in found["checks"].as_array().unwrap() {
        assert_near(&check["measured"], check["expected"].as_f64().unwrap(), check["tolerance"].as_f64().unwrap());
        assert_eq!(check["passed"], true);
    }
    let names = found["checks"].to_string();
    let topics = "pedigree,Hooke,von Mises,Mohr-Coulomb,bearing,central difference,governing mode,endurance,overload,\
        Verlet,interval repeats,sensitivity sign,licensed engineer,curvature,conserved,boundary,adaptive,mobility,meeting lava,wetting,burning,seeding,\
        fails its audit,texture coordinates,unbreakable,grid convergence,step convergence";
    topics.split(',').for_each(|topic| assert!(names.contains(topic), "{topic}"));
    assert_eq!(found["experiments"], serde_json::json!([]));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn new_experiments_need_no_code_and_a_miss_is_reported_as_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let data = folder.path().join("experiments");
    dam_break(&data.join("dam"));
    // The same readings, as a European spreadsheet saves them.
    dam_break(&data.join("exported"));
    let readings = fs::read_to_string(data.join("dam/gauges.csv")).unwrap();
    let exported = readings.replace(',', ";").replace('.', ",").replace('\n', "\r\n");
    fs::write(data.join("exported/gauges.csv"), format!("\u{feff}Flume 2\r\n\r\n{exported};;\r\n")).unwrap();
    let beach = "Beach((run_per_rise: 10, manning_n: 0, cells_per_depth: 20, breaks_above: 0.1))";
    // From tests/peers/runup.py. Synolakis's asymptotic law is 7% short of it on so steep a beach.
    let run_up = 0.1723;
    fs::create_dir_all(data.join("shore")).unwrap();
    fs::write(data.join("shore/experiment.ron"), format!(r#"(domain: "", credit: "", apparatus: {beach})"#)).unwrap();
    fs::write(data.join("shore/runup.csv"), format!("H_over_d,R_over_d,d_m\n0.04,{run_up},0.5\n")).unwrap();
    fs::create_dir_all(data.join("notes")).unwrap();

    let found = json(folder.path(), "verify --data . --figures figures.ron");
    let [dam, exported, shore] = &found["experiments"].as_array().unwrap()[..] else { panic!("{found}") };
    let [near, far] = &dam["comparisons"].as_array().unwrap()[..] else { panic!("{dam}") };
    assert_near(&near["error"], 0.0, 0.01);
    assert_near(&far["error"], 0.1, 0.01);
    assert_eq!([&near["within_limit"], &far["within_limit"]], [true, false]);
    assert_eq!((&dam["comparisons"], &dam["matches_record"]), (&exported["comparisons"], &Value::Null));
    // The shoreline is known to a cell, whose rise is 3% of the run-up.
    assert_near(&shore["error"], 0.0, 0.05);
    assert_eq!((&found["skipped"][0], found["missing"].as_array().unwrap().len()), (&"notes".into(), 4));
    assert!(fs::read(folder.path().join("validation-plots/validation-dam.png")).unwrap().starts_with(b"\x89PNG"));
    assert!(fs::read_to_string(folder.path().join("figures.ron")).unwrap().contains("Far depth"));
}

#[test]
fn other_data_under_a_known_name_give_other_figures_than_the_records() {
    let folder = tempfile::tempdir().unwrap();
    let data = folder.path().join("granular_collapse_bui");
    fs::create_dir(&data).unwrap();
    fs::write(data.join("final_surface.csv"), "x_m,height_m\n0.1,0.1\n0.2,0.1\n0.21,0\n").unwrap();
    let found = json(&data, "verify --data .");
    assert!(
        found["experiments"][0]["matches_record"] == false && found["experiments"][0]["error"].as_f64() > Some(0.3)
    );
}

#[test]
fn bad_data_and_set_ups_are_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    assert_refused(&mut loadpath(folder.path(), "verify --data nowhere"), "cannot read the data folder nowhere");
    assert_refused(&mut loadpath(folder.path(), "verify --data ."), "holds no experiment");
    let cases = [
        ("experiment.ron", "cell: 0.02", "cell: -1", "the cell size is -1"),
        ("experiment.ron", "seconds: 1", "seconds: 1e9", "steps it would take"),
        ("experiment.ron", "seconds", "second", "Did you mean `seconds`?"),
        ("experiment.ron", "(2, 0)", "(20, 0)", "Far: x is 20"),
        ("experiment.ron", "\"gauges.csv", "\"../gauges.csv", "own folder"),
        ("experiment.ron", "\"gauges.csv", "\"lost.csv", "lost.csv"),
        ("gauges.csv", "0.3,0,", "0.3,deep,", "line 2: `deep`"),
        ("gauges.csv", "0.3,0,", "0,3,0,1", "more values than the header"),
        ("gauges.csv", "Far_depth_m", "Far_depth_cm", "`Far_depth_cm`"),
        ("gauges.csv", "Far_", "Fair_", "Did you mean `Far`?"),
    ];
    for (file, from, to, expected) in cases {
        dam_break(folder.path());
        let text = fs::read_to_string(folder.path().join(file)).unwrap();
        fs::write(folder.path().join(file), text.replace(from, to)).unwrap();
        assert_refused(&mut loadpath(folder.path(), "verify --data ."), expected);
    }
}
