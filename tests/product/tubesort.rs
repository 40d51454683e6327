//! `loadpath tubesort`, as a user runs it.

use crate::*;

fn tubesort(arguments: &str) -> Value {
    json(Path::new("."), &format!("tubesort {arguments}"))
}

#[test]
fn the_audit_settles_its_nine_cases_alike_on_any_thread_count() {
    let audit = tubesort("audit --seed 77 --layouts 1 --threads 1");
    assert_eq!(audit, tubesort("audit --seed 77 --layouts 1 --threads 3"));
    assert_eq!([&audit["worlds"], &audit["settled"], &audit["ejected"]], [9, 9, 0]);
    let names: Vec<&str> = audit["cases"].as_array().unwrap().iter().flat_map(|case| case["name"].as_str()).collect();
    assert_eq!(
        names.join(" "),
        "nominal-4 nominal-10 dr-4 dr-7 dr-10 fat-long-heavy-10 thin-short-light-10 small-basket-7 wide-basket-10"
    );
    // A fall of 10 mm reaches 0.44 m/s, less what one tick hides.
    assert!(audit["cases"][0]["peak_speed_m_s"].as_f64().unwrap() > 0.36);
}

#[test]
fn without_rolling_friction_most_piles_fail_and_a_failed_world_runs_again_to_the_same_figures() {
    let audit = tubesort("audit --layouts 2 --rolling-friction 0 --torsional-friction 0");
    assert!(audit["settled"].as_u64().unwrap() < 9, "{audit}");
    let cases = audit["cases"].as_array().unwrap();
    let (case, tubes) =
        [(&cases[2], 4), (&cases[3], 7), (&cases[4], 10)].into_iter().find(|(case, _)| case["settled"] == 0).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let bench = format!("tubes: {tubes}, rolling_friction: 0, torsional_friction: 0, driver: Nobody");
    let scenario = format!(r#"(name: "again", size: 64, resolution: 65, bench: ({bench}))"#);
    std::fs::write(folder.path().join("again.ron"), scenario).unwrap();
    let spins = [0, 1].map(|world| {
        let again =
            json(folder.path(), &format!("run again.ron --seconds 5 --seed {}", case["failures"][world]["seed"]));
        again["tube_sort"]["spin_rad_s"].clone()
    });
    assert!(spins.contains(&case["spin_rad_s"]), "{spins:?}");
}

#[test]
fn the_arm_sorts_by_friction_and_its_episodes_replay() {
    let folder = tempfile::tempdir().unwrap();
    let sort = json(folder.path(), "tubesort sort --seed 40 --episodes 2 --tubes 5 --save runs");
    assert_eq!([&sort["tubes"], &sort["sorted"]], [10, 10]);
    assert_eq!(json(folder.path(), "audit runs/episode-41 --replay")[0]["replay_matches"], true);
    let slippery = tubesort("sort --episodes 1 --tubes 2 --finger-friction 0");
    assert_eq!([&slippery["sorted"], &slippery["lifted"], &slippery["attempts"]], [0, 0, 12]);
}

#[test]
fn bad_flags_are_refused_by_name() {
    for (arguments, named) in [
        ("audit --layouts 0", "layouts is 0"),
        ("audit --seconds -5", "--seconds is -5"),
        ("audit --rolling-friction -0.1", "rolling_friction is -0.1"),
        ("audit --torsional-friction nan", "torsional_friction is NaN"),
        ("audit --basket orignal", "Did you mean `original`"),
        ("audit --mistake cylinder", "Did you mean `cylinders`"),
        ("audit --release-spin -1", "release_spin is -1"),
        ("incline --angle 45", "angle is 45"),
        ("sort --episodes 0", "--episodes is 0"),
        ("sort --tubes 31", "tubes is 31"),
    ] {
        assert_refused(&mut loadpath(Path::new("."), &format!("tubesort {arguments}")), named);
    }
}
