//! Each way to get round a challenge is refused, paid for, or earns nothing.

use std::f64::consts::PI;

use loadpath_sim::{
    Edit, History, Perturbation,
    goals::{self, Foul, Score},
};
use loadpath_studies::{Subject, try_design};

use crate::*;

fn score(simulation: &Simulation) -> Score {
    goals::score(simulation.world()).unwrap()
}

fn cost_of(challenge: &str, design: &[&str]) -> f64 {
    let mut simulation = built_in(challenge);
    design.iter().for_each(|text| edit(&mut simulation, text));
    score(&simulation).bill.total()
}

/// A refused edit must also leave the world as it was.
#[track_caller]
fn assert_refused(simulation: &mut Simulation, text: &str, said: &str) {
    let before = hash(simulation);
    let error = simulation.edit(parse_ron(text).unwrap()).expect_err(text).0;
    assert!(error.contains(said) && hash(simulation) == before, "{text}: {error}");
}

fn block(at: &str, size: &str) -> String {
    format!(r#"Build((blocks: [(at: {at}, size: {size}, material: "wood")]))"#)
}

fn beam(from: &str, to: &str, side: f32) -> String {
    format!(r#"Build((beams: [(from: {from}, to: {to}, width: {side}, depth: {side}, material: "wood")]))"#)
}

#[test]
fn nothing_reaches_beyond_the_site() {
    let mut reservoir = built_in("reservoir");
    for text in [
        block("(0, 12, 0)", "(1, 1, 17)"),
        beam("(0, 12, 0)", "(0, 12, 9)", 0.2),
        r#"Build((walls: [(from: (-9, 0), to: (9, 0), crest: 6, thickness: 17, material: "wood")]))"#.into(),
        "Sculpt((at: (-5, 7), radius: 22, brush: Raise(1)))".into(),
    ] {
        assert_refused(&mut reservoir, &text, "outside the marked site");
    }
    let planting = r#"Sculpt((at: (0, 0), radius: 9, brush: Paint("rooted soil")))"#;
    assert_refused(&mut built_in("hillside"), planting, "outside the marked site");
}

#[test]
fn a_footing_is_on_the_ground_and_under_a_part_that_was_paid_for() {
    let footing = |at: &str| format!("Build((supports: [(at: {at}, kind: Footing)]))");
    let mut lookout = built_in("lookout");
    assert_refused(&mut lookout, &footing("(0, 7, 3)"), "a part that you built");
    edit(&mut lookout, &beam("(0, 0, 2.5)", "(0, 7, 2.5)", 0.2));
    assert_refused(&mut lookout, &footing("(0, 6, 2.5)"), "in the air");
    edit(&mut lookout, &footing("(0, 0, 2.5)"));
    assert_refused(&mut built_in("rockfall"), &footing("(0.7, 0, 12.6)"), "a part that you built");
}

#[test]
fn a_footing_whose_ground_was_taken_back_holds_nothing_up() {
    let design = r#"[Sculpt((at: (0, 0), radius: 2, brush: Raise(8))),
        Build((blocks: [(at: (0, 12, 0), size: (1, 1, 1), material: "concrete", anchored: true)])),
        Sculpt((at: (0, 0), radius: 2, brush: Lower(8)))]"#;
    let mut reservoir = built_in("reservoir");
    parse_ron::<Vec<Edit>>(design).unwrap().into_iter().for_each(|edit| reservoir.edit(edit).unwrap());
    reservoir.run(1.0);
    assert_eq!(value(&reservoir, "breaks/0/mode"), "undermined");
}

#[test]
fn nothing_is_built_wholly_under_the_ground() {
    let mut quake = built_in("quake");
    assert_refused(&mut quake, &block("(4, -1, 4)", "(1, 1, 1)"), "under the ground");
    assert_refused(&mut quake, &beam("(4, -1, 4)", "(-4, -1, 4)", 0.2), "under the ground");
    edit(&mut quake, &beam("(4, -1, 4)", "(4, 1, 4)", 0.2));
}

#[test]
fn parts_may_meet_but_not_take_up_the_same_room() {
    let mut lookout = built_in("lookout");
    for (text, said) in [
        // In a joint of the deck, which it would double.
        (block("(0, 7.06, -1)", "(3, 0.12, 0.004)"), "runs into another part"),
        (block("(0, 7.06, -1)", "(9, 2, 0.004)"), "runs into another part"),
        (beam("(0, 7.06, -1.01)", "(0, 7.06, -0.99)", 1.0), "runs into another part"),
        (beam("(0, 7.06, -2)", "(0, 7.06, 2)", 0.1), "inside other parts"),
        // Where the monument will stand, which it would push off the deck.
        (beam("(0.4, 0, 2.5)", "(0.4, 9, 2.5)", 0.1), "in the way"),
    ] {
        assert_refused(&mut lookout, &text, said);
    }
    edit(&mut lookout, &beam("(0, 0, 2.5)", "(0, 7.06, 2.5)", 0.2));
    assert_refused(&mut lookout, &beam("(0, 0, 2.5)", "(0, 7.06, 2.5)", 0.2), "inside other parts");
    edit(&mut lookout, &beam("(1, 7, -2)", "(1, 7, 3)", 0.1));
    edit(&mut lookout, &block("(4, 0.5, 4)", "(1, 1, 1)"));
    edit(&mut lookout, &block("(4, 1.5, 4)", "(1, 1, 1)"));
    assert_refused(&mut lookout, &block("(4, 0.5, 4)", "(1, 1, 1)"), "runs into another part");
    assert_refused(&mut built_in("quake"), &block("(1.5, 0.1, 1.5)", "(0.5, 0.2, 0.5)"), "runs into another part");

    let corner = r#"Build((walls: [(from: (-4, 0), to: (4, 0), crest: 2, thickness: 1, material: "wood"),
        (from: (4, 0), to: (4, -4), crest: 2.5, thickness: 1, material: "wood")]))"#;
    edit(&mut built_in("hillside"), corner);
}

#[test]
fn a_design_cannot_crowd_out_what_the_test_builds() {
    let dust = r#"Build((blocks: [(at: (4, 3, 4), size: (0.04, 0.04, 0.04), tiles: (9, 9, 9), material: "wood")]))"#;
    let mut lookout = built_in("lookout");
    edit(&mut lookout, dust);
    assert_refused(&mut lookout, &dust.replace("(4, 3, 4)", "(4, 4, 4)"), "1458 parts; the limit is 1000");
}

#[test]
fn a_patch_is_refused_unless_it_is_an_undo() {
    let mut hillside = built_in("hillside");
    assert_refused(&mut hillside, "Patch(([((32, 24), 4.8, 4.8, 0, 0)]))", "only for undoing");
    History::perform(
        hillside.world_mut(),
        parse_ron("Sculpt((at: (0, -8), radius: 3, brush: Lower(2)))").unwrap(),
        false,
    )
    .unwrap();
    let dug = score(&hillside).bill.total();
    for (step, cost) in [(History::undo as fn(&mut World) -> _, 0.0), (History::redo, dug)] {
        step(hillside.world_mut()).unwrap();
        assert_eq!(score(&hillside).bill.total(), cost);
    }
    // A design with an undo in its log can still be gone back to, and studied.
    assert_eq!(hash(&goals::design_again(hillside.world()).unwrap()), hash(&hillside));
    assert_eq!(hash(&Subject::design_of(hillside.world()).present().unwrap()), hash(&hillside));
}

#[test]
fn ground_that_is_dug_out_and_filled_in_with_another_is_paid_for_twice() {
    // One cell of a square meter. Its 1.2 m of soil comes back as rock.
    let dab = |brush: &str| format!("Sculpt((at: (0, -8), radius: 0.1, brush: {brush}))");
    assert_eq!(cost_of("hillside", &[&dab("Lower(2)"), &dab("Raise(2)")]), 2.0 * 1.2 * 40.0);
    assert_eq!(cost_of("hillside", &[&dab("Lower(1)"), &dab("Raise(1)")]), 0.0);
    assert_eq!(cost_of("hillside", &[&dab(r#"Heap("rooted soil", 0)"#)]), 35.0);
    // Planting is not on sale here, and the soil is 0.6 m deep.
    let clay = r#"Sculpt((at: (8, 8), radius: 0.1, brush: Heap("clay", 0)))"#;
    assert_eq!(cost_of("rockfall", &[clay]), 2.0 * 0.6 * 30.0);
}

#[test]
fn a_sheer_ridge_is_paid_for_as_the_bank_that_would_hold_it_up() {
    let spike = cost_of("harbor", &["Sculpt((at: (0, 4), radius: 0.1, brush: Raise(8)))"]);
    // A cone of 45°. Distances on the grid are up to 8% long, which makes it 10% smaller.
    assert_near(spike, 60.0 * PI * 8.0_f64.powi(3) / 3.0, 0.11);
    let mound = cost_of("hillside", &["Sculpt((at: (-8, -8), radius: 5, brush: Raise(2)))"]);
    assert_near(mound, 40.0 * PI * 25.0 * 2.0 / 3.0, 0.01);
}

#[test]
fn rounding_gives_nothing_away_and_takes_nothing_from_a_round_sum() {
    assert_eq!(cost_of("quake", &[&block("(4, 0.05, 4)", "(0.1, 0.1, 0.1)")]), 1.0);
    assert_eq!(cost_of("quake", &[&beam("(4, 0, 4)", "(4, 7, 4)", 0.3)]), 252.0);
}

#[test]
fn once_the_clock_has_run_nothing_is_built_removed_or_undone() {
    let (mut lookout, prop) = (built_in("lookout"), beam("(0, 0, 2.5)", "(0, 7, 2.5)", 0.2));
    for text in [&prop, &block("(4, 0.5, 4)", "(1, 1, 1)")] {
        History::perform(lookout.world_mut(), parse_ron(text).unwrap(), false).unwrap();
    }
    History::undo(lookout.world_mut()).unwrap();
    lookout.step(1);
    for text in [&prop, "RemoveAt((0, 3, 2.5))", "Hand(Grab((0, 3, 2.5)))", "Perturb((load_factor: 0.1))"] {
        assert_refused(&mut lookout, text, "the test has begun");
    }
    for step in [History::undo, History::redo] {
        assert!(step(lookout.world_mut()).unwrap_err().0.contains("the test has begun"));
    }
    assert_near(score(&lookout).bill.total(), 7.0 * 0.04 * 400.0, 1e-12);
}

#[test]
fn a_sample_with_lighter_loads_earns_no_star() {
    let mut lookout = built_in("lookout");
    assert_refused(&mut lookout, "Perturb((load_factor: 0.1))", "a challenge brings its own");
    goals::challenge(lookout.world())
        .unwrap()
        .solution
        .clone()
        .into_iter()
        .for_each(|edit| lookout.edit(edit).unwrap());
    lookout.perturb(Perturbation { load_factor: 0.9, ..default() }).unwrap();
    lookout.run(6.0);
    let Score { holds, foul, stars, .. } = score(&lookout);
    assert_eq!((holds, foul, stars), (Some(true), Some(Foul::Perturbed), 0));
}

#[test]
fn a_design_that_only_delays_the_danger_fails() {
    // Each holds for over 20 s.
    for (challenge, wall) in [
        ("lava", r#"from: (-7, -4.5), to: (7, -4.5), crest: 3, thickness: 0.8, material: "concrete""#),
        ("lava", r#"from: (-6, -10), to: (6, -10), crest: 5.5, thickness: 0.8, material: "concrete""#),
        ("harbor", r#"from: (-13, 7.5), to: (0, 7.5), crest: 2, thickness: 0.75, material: "masonry""#),
    ] {
        let design: Edit = parse_ron(&format!("Build((walls: [({wall})]))")).unwrap();
        let outcome = try_design(&Scenario::built_in(challenge).unwrap(), &[design]).unwrap();
        assert_eq!(outcome.holds, Some(false), "{challenge}: {}", outcome.result);
    }
}
