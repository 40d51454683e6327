use loadpath_core::state::state_hash;
use loadpath_sim::timeline;
use loadpath_studies::{self as studies, Experiment, Findings, Job, Subject, suggest};
use loadpath_uq::{Control, Model, Studies, Study};

use crate::*;

const CANTILEVER: &str = r#"
    beams: [(from: (0, 3, 0), to: (2, 3, 0), width: 0.1, depth: 0.1, material: "steel")],
    supports: [(at: (0, 3, 0), kind: Fixed)], loads: [(at: (2, 3, 0), force: (0, -15000, 0))]"#;
/// The cantilever's own weight bends it by wL²/2, in N·m.
const OWN_MOMENT: f64 = 7850.0 * 0.01 * G * 2.0;
const SECTION_MODULUS: f64 = 0.001 / 6.0;
const SAND: &str = r#"terrain: Slope(material: "sand", angle: 30, height: 12, soil_depth: 1)"#;
const FRICTION: &str =
    r#"inputs: [(name: "materials.Sand.soil.friction_angle_deg", distribution: Normal(mean: 33, std_dev: 3))]"#;

fn study(fields: &str) -> Study {
    parse_ron(&format!("(name: \"test\", {fields})")).unwrap()
}

fn run(study: Study, simulation: &Simulation) -> Findings {
    Experiment::new(study, Some(Subject::of(simulation.world()))).unwrap().run(&Control::default()).unwrap()
}

#[test]
fn each_sample_of_a_cantilever_gives_beam_theory_and_can_be_watched() {
    let fields = r#"samples: 6, failure: Below(1),
        model: World(seconds: 0.05, output: Final("connections.least_factor_of_safety")),
        inputs: [
            (name: "loads[*].force[1]", distribution: Uniform(min: -15000, max: -5000)),
            (name: "grade", distribution: Uniform(min: 0.9, max: 1.4), scales: ["materials.steel.structural.strengths"]),
        ]"#;
    let findings = run(study(fields), &world(CANTILEVER));
    for (sample, &found) in findings.results.outputs.iter().enumerate() {
        let [force_n, grade] = findings.results.design.sample(sample)[..] else { panic!() };
        assert_near(found, grade * 250e6 * SECTION_MODULUS / (OWN_MOMENT - 2.0 * force_n), 1e-3);
    }
    let mut watched = findings.world_of(4, &Control::default()).unwrap();
    watched.run(0.05);
    assert_eq!(number(&watched, "connections/least_factor_of_safety"), findings.results.outputs[4]);
    assert_eq!(hash(&reloaded(&watched).replay().unwrap()), hash(&watched));
}

#[test]
fn a_played_world_is_replayed_with_its_edits_varied_on_any_thread_count() {
    let mut played = world("");
    played.run(0.25);
    edit(&mut played, "Pour((fluid: Water, at: (0, 0), radius: 3, volume: 10))");
    played.run(0.25);
    let fields = r#"samples: 4, model: World(seconds: 0.25, output: Greatest("water.volume_m3")),
        inputs: [(name: "player_edits[0].Pour.volume", distribution: Uniform(min: 1, max: 20))]"#;
    let on = |threads| {
        let (pool, subject) =
            (rayon::ThreadPoolBuilder::new().num_threads(threads).build(), Subject::of(played.world()));
        let experiment = Experiment::new(study(fields), Some(subject)).unwrap();
        pool.unwrap().install(|| experiment.run(&Control::default())).unwrap().results
    };
    let results = on(1);
    results
        .outputs
        .iter()
        .zip(&results.design.values[0])
        .for_each(|(&found, &poured)| assert_near(found, poured, 1e-6));
    assert_eq!(results.outputs, on(3).outputs);
    let design = Subject::design_of(played.world()).present().unwrap();
    assert_eq!(hash(&design), hash(&world("")));
}

#[test]
fn a_part_studied_from_now_scales_with_its_load_and_breaks_when_watched() {
    let mut played = world(CANTILEVER);
    played.frame(std::time::Duration::from_secs(1));
    let root = loadpath_bodies::Solids::solid_near(played.world(), Vec3::new(0.01, 3.0, 0.0), 0.001).unwrap();
    let findings = run(Study { samples: 12, ..suggest::part(played.world(), root).unwrap() }, &played);
    for (sample, &found) in findings.results.outputs.iter().enumerate() {
        let [strength, _, load] = findings.results.design.sample(sample)[..] else { panic!() };
        assert_near(found, strength / load * 250e6 * SECTION_MODULUS / (OWN_MOMENT + 30_000.0), 1e-3);
    }
    assert_eq!(findings.results.summary.not_time_accurate, 0);
    let mut frail = suggest::part(played.world(), root).unwrap();
    (frail.samples, frail.inputs[0].distribution) = (2, parse_ron("Fixed(0.2)").unwrap());
    let findings = run(frail, &played);
    let mut watched = findings.world_of(0, &Control::default()).unwrap();
    watched.run(1.0);
    // A plastic hinge carries half as much again as first yield, and no more.
    assert!(findings.results.summary.max < Some(0.7) && number(&watched, "connections/yielded") >= 1.0);
}

#[test]
fn a_sample_that_starts_now_replays_and_rewinds_to_the_materials_that_its_world_was_made_with() {
    let mut played = world(&format!("{SAND}, {CANTILEVER}"));
    played.run(0.25);
    let (slope, hazard) = (suggest::slope(played.world(), Vec2::new(0.0, -10.0)), suggest::hazard(played.world()));
    for suggested in [slope, hazard, suggest::structures(played.world())] {
        let mut study = Study { samples: 2, ..suggested.unwrap() };
        if let Model::World { seconds, .. } = &mut study.model {
            *seconds = 0.05;
        }
        let mut sample = run(study, &played).world_of(1, &Control::default()).unwrap();
        sample.run(1.0);
        let folder = tempfile::tempdir().unwrap();
        sample.save(folder.path()).unwrap();
        let verdict = loadpath_sim::audit(folder.path(), true);
        assert!(verdict.intact && verdict.replay_matches == Some(true), "{verdict:?}");

        let mut again = Simulation::from_the_start_of(sample.world()).unwrap();
        timeline::keep_checkpoints(again.world_mut());
        again.run(0.5);
        assert_ne!(value(&again, "materials"), value(&played, "materials"));
        timeline::rewind(again.world_mut(), played.tick()).unwrap();
        assert_eq!((value(&again, "materials"), hash(&again)), (value(&played, "materials"), hash(&played)));
    }
}

#[test]
fn a_dry_slope_fails_as_the_normal_tail_says_at_one_cell_and_on_its_map() {
    let slope = world(SAND);
    let cell =
        run(study(&format!("samples: 2000, model: Ground(at: (0, -10)), failure: Below(1), {FRICTION}")), &slope);
    // Only one stratum straddles the limit.
    assert!((cell.results.summary.failure_probability.unwrap() - 0.158_655).abs() <= 1.0 / 2000.0);

    let map = |model: &str| run(study(&format!("samples: 20, model: {model}, {FRICTION}")), &slope).hazard.unwrap();
    let standing = map("Hazard(start: Now)");
    assert!((standing[(32, 22)] - 0.158_655).abs() <= 1.0 / 20.0 && standing[(32, 50)] == 0.0);
    assert_eq!(standing, map("Hazard(start: Beginning)"));
}

#[test]
fn a_suggested_slope_study_agrees_with_the_screening_of_each_samples_world() {
    let slope = world(
        r#"terrain: Slope(material: "soil", angle: 28, height: 12, soil_depth: 1), pools: [(at: (0, 10), level: 3)]"#,
    );
    for z in [-3.0, -12.0] {
        let findings = run(suggest::slope(slope.world(), Vec2::new(0.0, z)).unwrap(), &slope);
        for sample in 0..3 {
            let watched = findings.world_of(sample, &Control::default()).unwrap();
            let check = loadpath_terrain::Screen::of(watched.world()).check((32, (32.0 + z) as usize));
            assert_near(check.governing().unwrap().0, findings.results.outputs[sample], 1e-9);
        }
    }
}

#[test]
fn refused_and_inaccurate_worlds_are_counted() {
    let stiff = world(
        r#"bodies: [(name: "bob", shape: Ball(radius: 0.1), mass: 1, at: (0, 4, 0))],
        springs: [(from: World((0, 5, 0)), to: Body("bob"), stiffness: 1e11, rest_length: 1)]"#,
    );
    let fields = r#"samples: 4, model: World(seconds: 0.05, output: Final("tick")),
        inputs: [(name: "bodies.bob.mass", distribution: Uniform(min: -1, max: 3))]"#;
    let summary = run(study(fields), &stiff).results.summary;
    assert_eq!((summary.refused, summary.not_time_accurate + summary.non_finite), (1, 3));
    assert!(summary.warnings.iter().any(|warning| warning.contains("mass is -")), "{:?}", summary.warnings);
}

#[test]
fn a_wrong_name_is_refused_before_anything_runs() {
    let subject = Subject::of(world(CANTILEVER).world());
    for (input, output, expected) in [
        ("beams[0].dept", "tick", "Did you mean `depth`"),
        ("materials.stel.poisson", "tick", "Did you mean `steel`"),
        ("beams[3].depth", "tick", "a list of 1"),
        ("beams[0].material", "tick", "not a number"),
        ("rain", "connections.brokn", "Did you mean `broken`"),
        ("rain", "connections", "not a number"),
        ("rain", "bodies.bob.position_m[1]", "bob"),
        ("size", "tick", "median"),
    ] {
        let model = format!("model: World(seconds: 1, output: Final({output:?}))");
        let fields = format!("samples: 9, {model}, inputs: [(name: {input:?}, distribution: Fixed(0.1))]");
        let error = Experiment::new(study(&fields), Some(subject.clone())).err().unwrap().0;
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_named_parameter_of_a_scenario_can_be_read_and_set() {
    let bridge = Scenario::built_in("bridge").unwrap();
    let varied = studies::vary(&bridge, &[("carts.light cart.mass", 50.0), ("materials.WOOD.poisson", 0.2)]).unwrap();
    assert_eq!((varied.carts[0].mass, varied.materials.len(), varied.materials[0].poisson), (50.0, 1, 0.2));
    assert_eq!(studies::parameter(&varied, "carts[0].mass"), Ok(50.0));
    for name in Scenario::built_in_names() {
        let scenario = Scenario::built_in(name).unwrap();
        assert_eq!(studies::vary(&scenario, &[]).unwrap(), scenario);
    }
}

#[test]
fn a_background_study_is_filed_in_the_record_and_leaves_the_state_alone() {
    let mut played = world(SAND);
    let (before, subject) = (state_hash(played.world()), Subject::of(played.world()));
    let mut job = Job::start(suggest::hazard(played.world()).unwrap(), Some(subject));
    let summary = job.wait().unwrap().unwrap().results.summary;
    assert!(job.progress() == 1.0 && job.poll().is_none());
    Studies::file(played.world_mut(), &summary);
    let loaded = reloaded(&played);
    assert_eq!((hash(&loaded), number(&loaded, "studies/0/samples")), (before, 200.0));
    assert!(value(&loaded, "studies/0/assumptions").as_str().unwrap().contains("your assumptions"));
}

#[test]
fn every_built_in_study_passes_its_checks() {
    for name in studies::built_in_names() {
        let study = studies::built_in(name).unwrap();
        let subject = Subject::named_in(&study, "".as_ref()).unwrap();
        assert_eq!(Experiment::new(study, subject).err(), None, "{name}");
    }
}
