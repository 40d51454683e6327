use loadpath_connections::Budget;
use loadpath_fluids::Fluids;
use loadpath_sim::{
    History,
    goals::{self, Draft, Score},
};
use loadpath_terrain::Terrain;

use crate::*;

const DROP: &str = r#"(name: "Drop", size: 64, resolution: 65,
    bodies: [(name: "ball", shape: Ball(radius: 0.1), at: (0, 1, 0))],
    instruments: [(name: "height", kind: Ruler(from: World((0, 0, 0)), to: Body("ball"))),
        (name: "watch", kind: Stopwatch(stop: Below("height", 0.2)))],
    lesson: (question: "How long?", unit: "s", seconds: 4, measured: "watch.stopped_s", formula: "sqrt(2 * h / g)",
        knobs: [(name: "h", label: "Height", value: 2, range: (1, 50))], sets: {"bodies.ball.at[1]": "h + 0.2"},
        task: (text: "Take two seconds", when: Above("watch", 2)), solution: {"h": 30}))"#;

fn findings(text: &str) -> Result<Vec<String>, String> {
    parse_ron(text)
        .and_then(|scenario| loadpath_studies::check(&scenario))
        .map(|check| check.findings)
        .map_err(|error| error.0)
}

fn designed(name: &str) -> Simulation {
    let mut simulation = built_in(name);
    let design = goals::challenge(simulation.world()).unwrap().solution.clone();
    design.into_iter().for_each(|edit| simulation.edit(edit).unwrap());
    simulation
}

fn score(simulation: &Simulation) -> Score {
    goals::score(simulation.world()).unwrap()
}

#[test]
fn the_check_passes_a_sound_lesson_and_catches_each_unsound_one() {
    assert_eq!(findings(DROP), Ok(vec![]));
    for (from, to, found) in [
        ("sqrt(2 * h / g)", "1.06 * sqrt(2 * h / g)", "its solution does not pass"),
        (r#"{"h": 30}"#, r#"{"h": 3}"#, "its solution does not pass"),
        ("value: 2,", "value: 40,", "doing nothing passes"),
    ] {
        assert_eq!(findings(&DROP.replace(from, to)), Ok(vec![found.into()]), "{to}");
    }
    for (from, to, said) in [
        ("sqrt(2 * h / g)", "watch.stopped_s", "formula: unknown input"),
        ("measured: \"watch.stopped_s", "measured: \"wach.stopped_s", "Did you mean `watch`"),
        ("bodies.ball.at", "bodies.ball.place", "unknown parameter `place`"),
        (r#"{"h": 30}"#, r#"{"h": 300}"#, "must be from 1 to 50"),
        ("range: (1, 50)", "range: (50, 1)", "the low end"),
        ("seconds: 4", "seconds: NaN", "seconds is NaN"),
    ] {
        let error = findings(&DROP.replace(from, to)).unwrap_err();
        assert!(error.contains(said), "{error}");
    }
}

#[test]
fn the_check_catches_a_challenge_whose_mistake_holds_or_whose_solution_is_too_frail_for_its_study() {
    let mut scenario = Scenario::built_in("lookout").unwrap();
    let challenge = scenario.challenge.as_mut().unwrap();
    challenge.mistake = challenge.solution.clone();
    challenge.samples = 2;
    challenge.uncertain[0].distribution = parse_ron("Uniform(min: 1, max: 9)").unwrap();
    let findings = loadpath_studies::check(&scenario).unwrap().findings;
    assert_eq!(findings, ["its solution does not earn all three stars", "its mistake holds"]);
}

#[test]
fn a_lesson_goes_with_its_save_and_ends_the_same() {
    let mut simulation = built_in("overhang");
    simulation.run(1.0);
    let mut loaded = reloaded(&simulation);
    [&mut simulation, &mut loaded].into_iter().for_each(|simulation| simulation.run(3.0));
    assert_eq!([hash(&loaded), hash(&loaded.replay().unwrap())], [hash(&simulation), hash(&simulation)]);
    assert_eq!(value(&loaded, "lesson/name"), "The longest overhang");
    assert_near(number(&loaded, "instruments/0/length_m/now"), 2.0, 1e-3);
    let removal = loaded.edit(parse_ron(r#"Instrument(Remove("ledge"))"#).unwrap());
    assert!(removal.unwrap_err().0.contains("the result is read from"));
}

#[test]
fn the_bill_follows_what_stands_and_the_ground_that_was_moved() {
    let mut simulation = built_in("hillside");
    let mut perform = |text: &str| {
        History::perform(simulation.world_mut(), parse_ron(text).unwrap(), false).unwrap();
        score(&simulation).bill.total()
    };
    assert_eq!(perform(r#"Build((blocks: [(at: (9, 1, 1), size: (2, 2, 1), material: "Concrete")]))"#), 4.0 * 250.0);
    // A brush's weights make a third of a cylinder.
    let dug = perform("Sculpt((at: (-8, -8), radius: 5, brush: Lower(0.3)))") - 1000.0;
    assert_near(dug, 40.0 * std::f64::consts::PI * 25.0 * 0.3 / 3.0, 0.01);
    (0..2).for_each(|_| History::undo(simulation.world_mut()).unwrap());
    assert_eq!(score(&simulation).bill.total(), 0.0);
}

#[test]
fn a_challenge_refuses_what_would_get_round_it() {
    let mut simulation = built_in("reservoir");
    let block = |fields: &str| format!("Build((blocks: [(size: (1, 1, 1), {fields})]))");
    for (text, said) in [
        ("RemoveSource((-4, -28))".into(), "brings its own water"),
        ("Edges((all: Open))".into(), "brings its own water"),
        ("Remove([2])".into(), "came with the challenge"),
        (block(r#"at: (0, 5, 0), material: "bedrock""#), "not on sale"),
        (block(r#"at: (0, 5, 20), material: "wood""#), "outside the marked site"),
        ("Sculpt((at: (0, 20), radius: 3, brush: Raise(1)))".into(), "outside the marked site"),
        (r#"Sculpt((at: (0, 0), radius: 3, brush: Paint("clay")))"#.into(), "cannot be replanted"),
        ("Build((supports: [(at: (0, 5, 0), kind: Fixed)]))".into(), "stand by themselves"),
    ] {
        let error = simulation.edit(parse_ron(&text).unwrap()).unwrap_err().0;
        assert!(error.contains(said), "{text}: {error}");
    }
    simulation.step(1);
    let late = simulation.edit(parse_ron(&block(r#"at: (0, 5, 0), material: "wood""#)).unwrap());
    assert!(late.unwrap_err().0.contains("the test has begun"));
}

#[test]
fn a_design_that_holds_earns_stars_by_its_cost_and_can_be_gone_back_to() {
    let stars_with = |spare_m3: f64| {
        let mut simulation = designed("lookout");
        if spare_m3 > 0.0 {
            edit(
                &mut simulation,
                &format!(r#"Build((blocks: [(at: (4, 0.5, 4), size: ({spare_m3}, 1, 1), material: "wood")]))"#),
            );
        }
        let before = hash(&simulation);
        simulation.run(3.0);
        assert_eq!((score(&simulation).holds, score(&simulation).stars), (None, 0));
        let mut simulation = reloaded(&simulation);
        simulation.run(3.0);
        assert_eq!(hash(&goals::design_again(simulation.world()).unwrap()), before);
        (score(&simulation).holds, number(&simulation, "lesson/stars"))
    };
    assert_eq!([0.0, 0.3, 1.5].map(stars_with), [(Some(true), 2.0), (Some(true), 1.0), (Some(true), 0.0)]);
}

#[test]
fn a_lesson_made_from_a_world_begins_where_that_world_stood() {
    let mut simulation = world(r#"terrain: Flat(material: "clay"), edits: [(time: 9, edit: Rain(5))]"#);
    for text in [
        "Sculpt((at: (0, 0), radius: 9, brush: Lower(2)))",
        "Fill((at: (0, 0), level: -0.5))",
        "Pour((fluid: Lava, at: (20, 20), radius: 3, volume: 9))",
        r#"Build((blocks: [(at: (15, 1, 0), size: (1, 2, 3), tiles: (1, 2, 3), material: "masonry", anchored: true)],
            bodies: [(name: "crate", shape: Box(size: (1, 1, 1)), at: (-15, 2, 0))]))"#,
        r#"Instrument(Place((name: "pond", kind: DepthGauge(at: (0, 0)))))"#,
    ] {
        edit(&mut simulation, text);
    }
    simulation.run(4.0);
    let text = Draft { seconds: 6.0, ..Draft::of(simulation.world()) }.write(simulation.world(), None).unwrap();
    let mut lesson = Simulation::new(parse_ron::<Scenario>(&text).unwrap().into()).unwrap();
    for figure in ["water/volume_m3", "lava/volume_m3", "terrain/min_m", "connections/count"] {
        assert_near(number(&lesson, figure), number(&simulation, figure), 0.005);
    }
    assert!(center(&lesson, "crate").distance(center(&simulation, "crate")) < 0.002);
    lesson.run(6.0);
    assert!(number(&lesson, "water/rain_m3") > 0.0);
    assert_near(goals::comparison(lesson.world()).unwrap().measured.unwrap(), 1.5, 0.001);
}

#[test]
fn a_lesson_made_from_a_world_keeps_its_budgets_and_all_that_was_about_to_happen() {
    // This time rounds up to tick 120, which a run of one second stops just short of.
    let mut simulation = world("edits: [(time: 0.998, edit: Rain(5))]");
    edit(&mut simulation, "Budget((debris: 5, fragments: 7, solves: 500))");
    edit(&mut simulation, "Eruption((at: (20, 20), m3_per_s: 5, seconds: 2))");
    simulation.run(1.0);
    let text = Draft::of(simulation.world()).write(simulation.world(), None).unwrap();
    let mut lesson = Simulation::new(parse_ron::<Scenario>(&text).unwrap().into()).unwrap();
    assert_eq!(Budget::of(lesson.world()), Budget { debris: 5, fragments: 7, solves: 500 });
    for vents in [1, 0] {
        lesson.run(0.75);
        let fluids = lesson.world().resource::<Fluids>();
        assert_eq!((fluids.sources().len(), fluids.rain_mm_h()), (vents, 5.0));
    }
}

#[test]
fn the_sand_lessons_pile_is_left_to_itself_and_comes_to_a_point_no_steeper_than_its_friction_angle() {
    let mut scenario = Scenario::built_in("sand-slope").unwrap();
    scenario.lesson.as_mut().unwrap().turn("poured", 55.0).unwrap();
    let mut simulation = Simulation::new(scenario.into()).unwrap();
    let first = simulation.world().resource::<Terrain>().heights().clone();
    simulation.run(22.0);
    let terrain = simulation.world().resource::<Terrain>();
    let (heights, cell_m) = (terrain.heights(), terrain.cell_m());
    // A brush's weights, summed over a grid, make a third of a cylinder only nearly.
    assert_near(heights.cells().map(|cell| heights[cell] - first[cell]).sum::<f64>() * cell_m.powi(2), 55.0, 0.002);
    let top = (32, 32);
    for near in heights.around(top) {
        // Sand that has moved stops a little short of its friction angle.
        let angle_deg = (heights[top] - heights[near]).atan2(cell_m).to_degrees();
        assert!((25.0..=33.0).contains(&angle_deg), "{angle_deg}");
    }
}
