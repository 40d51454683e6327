use loadpath_bodies::Solid;
use loadpath_connections::Blueprint;
use loadpath_core::{ById, Id};
use loadpath_sim::{Edit, History, timeline::Trial};
use loadpath_terrain::Terrain;

use crate::*;

const BRACKET: &str = r#"Build((
    beams: [(from: (0, 3, 0), to: (3, 3, 1), width: 0.1, depth: 0.2, roll: 20, material: "Steel")],
    supports: [(at: (0, 3, 0), kind: Fixed)], loads: [(at: (3, 3, 1), force: (100, -900, 0))]))"#;

fn perform(simulation: &mut Simulation, text: &str) {
    History::perform(simulation.world_mut(), parse_ron(text).unwrap(), false).unwrap();
}

fn solids(simulation: &Simulation) -> Vec<Id> {
    simulation.world().all::<Solid>().into_iter().map(|(id, _)| id).collect()
}

#[test]
fn every_built_in_scenario_opens_with_its_structures_standing() {
    for name in Scenario::built_in_names() {
        let mut simulation = built_in(name);
        simulation.run(1.0);
        assert_eq!(number(&simulation, "connections/broken"), 0.0, "{name}");
    }
}

#[test]
fn bad_scenarios_are_refused_by_name() {
    let beam = |fields: &str| format!("beams: [(from: (0, 1, 0), to: (2, 1, 0), depth: 0.1, {fields})]");
    let faults = [
        (beam(r#"width: 0.1, material: "stell""#), "beams[0]: unknown material `stell`. Did you mean `steel`?"),
        (beam(r#"widht: 0.1, material: "steel""#), "line 1, column"),
        (beam(r#"width: NaN, material: "steel""#), "width is NaN"),
        (beam(r#"width: -1, material: "steel""#), "width is -1"),
        (beam(r#"width: 0.1, material: "sand""#), "is a soil"),
        ("supports: [(at: (5, 5, 5), kind: Fixed)]".into(), "supports[0]: there is no beam or block at"),
        (r#"springs: [(from: World((0, 0, 0)), to: Body("bob"), stiffness: 1)]"#.into(), "unknown body `bob`"),
        (
            r#"blocks: [(at: (0, 0, 0), size: (400, 400, 400), tiles: (999, 999, 999), material: "wood")]"#.into(),
            "the limit is 50000",
        ),
        ("resolution: 100".into(), "resolution is 100"),
        ("edits: [(time: 1, edit: Pour((at: (900, 0), radius: 1, volume: 1)))]".into(), "off the map"),
        ("edges: (all: Level([]))".into(), "at least one"),
    ];
    for (fields, expected) in faults {
        let error = try_world(&fields).err().unwrap();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn a_value_exactly_at_its_stated_limit_is_accepted() {
    let mut simulation = world("");
    edit(&mut simulation, "Pour((at: (0, 0), radius: 0.01, volume: 1))");
    assert_eq!(number(&simulation, "water/volume_m3"), 1.0);
}

#[test]
fn a_refused_edit_changes_nothing() {
    let mut simulation = world("");
    let before = hash(&simulation);
    assert!(simulation.edit(parse_ron(&BRACKET.replace("at: (3, 3, 1)", "at: (9, 9, 9)")).unwrap()).is_err());
    assert_eq!((hash(&simulation), number(&simulation, "world/edits")), (before, 0.0));
}

#[test]
fn undo_and_redo_follow_parts_that_come_back_under_new_ids() {
    let mut simulation = world("");
    perform(&mut simulation, BRACKET);
    simulation.step(2);
    let (moment, parts) = (number(&simulation, "supports/0/moment_nm/2"), solids(&simulation));
    History::perform(simulation.world_mut(), Edit::Remove(vec![parts[1]]), false).unwrap();
    History::undo(simulation.world_mut()).unwrap();
    simulation.step(2);
    assert_near(number(&simulation, "supports/0/moment_nm/2"), moment, 1e-3);
    History::undo(simulation.world_mut()).unwrap();
    assert_eq!(
        (solids(&simulation), number(&simulation, "connections/count"), value(&simulation, "supports")),
        (vec![], 0.0, serde_json::json!([]))
    );
    History::redo(simulation.world_mut()).unwrap();
    History::redo(simulation.world_mut()).unwrap();
    assert_eq!(solids(&simulation).len(), parts.len() - 1);
    assert_eq!(hash(&simulation.replay().unwrap()), hash(&simulation));
}

#[test]
fn a_mirrored_copy_carries_mirrored_reactions() {
    let mut simulation = world("");
    edit(&mut simulation, BRACKET);
    let copy = Blueprint::copy_of(simulation.world(), &solids(&simulation)).moved(true, 0.0, Vec3::NEG_X * 5.0);
    simulation.edit(Edit::Build(copy)).unwrap();
    simulation.step(2);
    for (path, sign) in [("force_n/0", -1.0), ("force_n/1", 1.0), ("moment_nm/0", 1.0), ("moment_nm/2", -1.0)] {
        assert_near(
            number(&simulation, &format!("supports/1/{path}")),
            sign * number(&simulation, &format!("supports/0/{path}")),
            1e-3,
        );
    }
}

#[test]
fn undoing_a_brush_restores_the_ground_and_bedrock_does_not_dig() {
    let mut simulation = world(r#"terrain: Flat(material: "clay")"#);
    let range = |simulation: &Simulation| simulation.world().resource::<Terrain>().heights().range();
    perform(&mut simulation, "Sculpt((at: (0, 0), radius: 5, brush: Lower(4)))");
    assert_eq!(range(&simulation), (-4.0, 0.0));
    History::undo(simulation.world_mut()).unwrap();
    assert_eq!((range(&simulation), number(&simulation, "terrain/soil_m3")), ((0.0, 0.0), 3.0 * 65.0 * 65.0));

    let mut bedrock = world("");
    for brush in [r#"Paint("sand")"#, r#"Paint("granite")"#, "Lower(4)", "Flatten(-3, 1)"] {
        edit(&mut bedrock, &format!("Sculpt((at: (0, 0), radius: 5, brush: {brush}))"));
    }
    assert_eq!(range(&bedrock), (0.0, 0.0));
}

#[test]
fn a_trial_ends_at_the_design_unharmed() {
    let mut simulation = built_in("bridge");
    let (trial, design) = (Trial::begin(simulation.world()), hash(&simulation));
    edit(&mut simulation, "RemoveAt((0.2, 2.9, 0))");
    simulation.run(3.0);
    trial.end(simulation.world_mut()).unwrap();
    assert_eq!((hash(&simulation), number(&simulation, "world/edits")), (design, 0.0));
}

#[test]
fn a_refused_undo_keeps_what_is_left_of_its_step() {
    let mut simulation = world("");
    let spring = "AddSource((kind: Spring, at: (0, 0), radius: 1, rate: 1))";
    History::perform(simulation.world_mut(), parse_ron(spring).unwrap(), false).unwrap();
    History::perform(simulation.world_mut(), parse_ron("Rain(50)").unwrap(), true).unwrap();
    let state = |simulation: &Simulation| {
        let fluids = simulation.world().resource::<loadpath_fluids::Fluids>();
        (fluids.sources().len(), fluids.rain_mm_h())
    };

    // A script takes the spring away, so only the rain can be undone.
    edit(&mut simulation, "RemoveSource((0, 0))");
    assert!(History::undo(simulation.world_mut()).is_err());
    assert_eq!(state(&simulation), (0, 0.0));
    edit(&mut simulation, spring);
    History::undo(simulation.world_mut()).unwrap();
    assert_eq!(state(&simulation), (0, 0.0));
    (0..2).for_each(|_| History::redo(simulation.world_mut()).unwrap());
    assert_eq!(state(&simulation), (1, 50.0));
}
