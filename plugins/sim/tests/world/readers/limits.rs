//! The limits that `docs/files.md` states.

use super::*;

#[test]
fn too_many_parts_bodies_or_cells_are_refused_in_a_file_and_in_an_edit() {
    let ball = "(shape: Ball(radius: 0.1), at: (0, 1, 0)),";
    let blueprints = [
        r#"blocks: [(at: (0, 0, 0), size: (400, 400, 400), tiles: (999, 999, 999), material: "wood")]"#.into(),
        format!(
            "beams: [{}]",
            r#"(from: (0, 1, 0), to: (900, 1, 0), width: 1, depth: 1, pieces: 9000, material: "wood"),"#.repeat(9000)
        ),
        format!(
            "walls: [{}]",
            r#"(from: (-30, 0), to: (30, 0), crest: 400, thickness: 1, material: "wood"),"#.repeat(9000)
        ),
        format!("bodies: [{}]", ball.repeat(50_001)),
        format!("carts: [{}]", "(at: (0, 0, 0), mass: 9, speed: 1),".repeat(10_001)),
    ];
    let mut simulation = world("");
    for blueprint in blueprints {
        let in_edit = simulation.edit(parse_ron(&format!("Build(({blueprint}))")).unwrap()).unwrap_err().0;
        for error in [in_edit, try_world(&blueprint).err().unwrap()] {
            assert!(error.contains("the limit is 50000"), "{}: {error}", &blueprint[..20]);
        }
    }
    assert!(try_world("resolution: 2049").err().unwrap().contains("1025"));
}

#[test]
fn too_many_cables_or_isolators_are_refused_and_as_many_springs_are_not() {
    let ball = r#"bodies: [(shape: Ball(radius: 0.5), at: (0, 3, 0), name: "ball")]"#;
    let list = |name: &str, entry: &str, count: usize| format!("{name}: [{}]", format!("({entry}),").repeat(count));
    let ends = r#"from: World((0, 6, 0)), to: Body("ball")"#;
    let cables = |count| list("cables", &format!("{ends}, diameter: 0.01"), count);
    let isolators = list("isolators", "at: (0, 0, 0), stiffness: 2e4, damping: 1e3", 1001);
    for (fields, cause) in [(cables(10_001), "cables is 10001"), (isolators, "isolators is 1001")] {
        let error = try_world(&format!("{ball}, {fields}")).err().unwrap();
        assert!(error.contains(cause), "{error}");
    }

    let mut simulation = world(&format!("{ball}, {}", cables(1)));
    let error = simulation.edit(parse_ron(&format!("Build(({}))", cables(10_000))).unwrap()).unwrap_err().0;
    assert!(error.contains("cables is 10001"), "{error}");
    assert!(try_world(&format!("{ball}, {}", list("springs", &format!("{ends}, stiffness: 1"), 10_001))).is_ok());
}

#[test]
fn a_file_that_is_too_large_or_too_deep_is_refused() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len((32 << 20) + 1).unwrap();
    assert!(Scenario::read(file.path()).unwrap_err().0.contains("limit of 32 MB"));
    assert!(parse_ron::<Value>(&"[".repeat(100_000)).unwrap_err().0.contains("limit of 128"));
}

#[test]
fn an_error_stays_short_and_plain_whatever_the_name_or_the_number() {
    let named = format!(r#"terrain: Flat(material: "\u{{1b}}[2J{}")"#, "x".repeat(100_000));
    for error in [named.as_str(), "rain: 1e300", "rain: -1e-300"].map(|fields| try_world(fields).err().unwrap()) {
        assert!(error.len() < 300 && !error.contains(char::is_control), "{error}");
    }
}

#[test]
fn too_much_riprap_and_too_many_hints_are_refused() {
    let riprap = format!("riprap: [{}]", "(at: (0, 0), radius: 1, stone: 0.1),".repeat(1001));
    assert!(try_world(&riprap).err().unwrap().contains("circles of riprap is 1001"));
    let mut level = Scenario::built_in("brook").unwrap();
    level.challenge.as_mut().unwrap().hints = vec!["Higher.".into(); 101];
    assert!(Simulation::new(level.into()).err().unwrap().0.contains("hints is 101"));
}

#[test]
fn a_code_that_unpacks_past_its_limit_says_so() {
    let design = loadpath_sim::goals::Design { level: "a".repeat(8 << 20), ..default() };
    assert!(loadpath_sim::goals::Design::from_code(&design.code().unwrap()).err().unwrap().0.contains("limit of 8 MB"));
}

#[test]
fn a_class_of_too_many_saves_is_refused_at_the_first_too_many() {
    let folder = tempfile::tempdir().unwrap();
    (0..2010).for_each(|pupil| std::fs::write(folder.path().join(format!("{pupil}.loadpath")), "").unwrap());
    assert!(loadpath_diagnostics::save::saves_in(folder.path()).unwrap_err().0.contains("saves is 2001"));
}
