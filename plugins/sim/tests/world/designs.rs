//! A design as a code, and a level made by the editor.

use loadpath_sim::{
    History, Timed,
    goals::{Design, LevelDraft, score},
};

use crate::*;

const DECK: &str = r#"Span((form: Deck, from: (-4, 0, 0), to: (4, 0, 0), material: "wood"))"#;

#[test]
fn a_code_carries_what_stands_and_survives_being_mailed() {
    let mut brook = built_in("brook");
    History::perform(brook.world_mut(), parse_ron(&DECK.replace("Deck", "Truss")).unwrap(), false).unwrap();
    History::undo(brook.world_mut()).unwrap();
    edit(&mut brook, DECK);
    let code = Design::of(brook.world()).unwrap().code().unwrap();
    assert!(code.len() < 300, "{code}");
    let arrived = Design::from_code(&format!("Try mine: \"{}\r\n  {}\"\nLove, Ada", &code[..60], &code[60..])).unwrap();
    assert_eq!(arrived.edits, [parse_ron(DECK).unwrap()]);
    assert!(Design::from_code(&code[..code.len() - 4]).unwrap_err().0.contains("cut short"));
}

#[test]
fn a_code_that_breaks_the_rules_is_refused_on_arrival() {
    let level = Scenario::built_in("brook").unwrap();
    let cheat = || parse_ron("Build((supports: [(at: (0, 0, 0), kind: Fixed)]))").unwrap();
    let before = Design { edits: vec![parse_ron(DECK).unwrap(), cheat()], ..default() };
    let during = Design { acts: vec![(1.0, parse_ron(DECK).unwrap())], ..default() };
    assert!(before.build_in(&level).err().unwrap().0.contains("design[1]"));
    assert!(during.build_in(&level).err().unwrap().0.contains("acts[0]"));
}

#[test]
fn a_drafted_level_is_lost_untouched_and_won_by_a_wall() {
    let meadow = world(r#"edges: (all: Open), village: [(name: "The oats", kind: Field(size: (4, 4)), at: (6, 0))]"#);
    let mut draft = LevelDraft::of(meadow.world());
    let flood = parse_ron("AddSource((kind: Spring, at: (-2, 0), radius: 3, rate: 40))").unwrap();
    (draft.hazards, draft.challenge.seconds) = (vec![Timed { time: 0.5, edit: flood }], 6.0);
    let level: Scenario = parse_ron(&draft.write(meadow.world(), None).unwrap()).unwrap();
    let wall = r#"Build((walls: [(from: (2, -12), to: (2, 12), crest: 2.5, thickness: 0.5, material: "concrete")]))"#;
    for (edits, holds) in [(vec![], false), (vec![parse_ron(wall).unwrap()], true)] {
        let mut test = Design { edits, ..default() }.build_in(&level).unwrap();
        test.run(6.1);
        assert_eq!(score(test.world()).unwrap().holds, Some(holds));
    }
}
