use loadpath_bodies::Solids;
use loadpath_sim::{Edit, edit_count};
use loadpath_view::Selection;

use super::*;
use crate::{
    base::Screen,
    editing::EditMade,
    toolkit::{Gesture, RegisterTool, Tool, ToolGroup, icon},
};

const GROUND: [f32; 3] = [-2.0, 0.0, 2.0];
const FARTHER: [f32; 3] = [-5.0, 0.0, 0.0];
const ON_THE_BLOCK: [f32; 3] = [0.0, 1.0, 0.0];

#[derive(Resource, Default)]
struct Made(Vec<Edit>);

/// A paused yard with one block in it.
fn building_site(home: &Home) -> Game {
    let mut game = home.play(yard(r#"blocks: [(at: (0, 0.5, 0), size: (2, 1, 2), material: "wood", anchored: true)]"#));
    game.app.init_resource::<Made>();
    game.app.add_observer(|edit: On<EditMade>, mut made: ResMut<Made>| made.0.push(edit.0.clone()));
    game.key(KeyCode::KeyP);
    game
}

/// The edits made since this was last asked, as text.
fn made(game: &mut Game) -> String {
    format!("{:?}", std::mem::take(&mut game.app.world_mut().resource_mut::<Made>().0))
}

fn screen(game: &Game) -> Screen {
    *game.world().resource::<State<Screen>>().get()
}

#[test]
fn each_building_tool_follows_the_last_on_its_key_and_makes_an_edit_that_can_be_undone() {
    let home = Home::new();
    let mut game = building_site(&home);
    let tools: [(KeyCode, &[[f32; 3]], &str); 19] = [
        (KeyCode::Digit8, &[GROUND], "size: Vec3(1.0, 0.5, 1.0)"),
        (KeyCode::Digit9, &[GROUND, FARTHER], "BeamSpec"),
        (KeyCode::Digit9, &[GROUND, FARTHER], "WallSpec"),
        (KeyCode::Digit9, &[GROUND, FARTHER], "tiles: Some((2, 1, 2))"),
        (KeyCode::Digit9, &[GROUND], "round: true"),
        (KeyCode::Digit9, &[GROUND], "mass: Some(1000.0)"),
        (KeyCode::Digit9, &[FARTHER], "CartSpec"),
        (KeyCode::Digit9, &[ON_THE_BLOCK, GROUND], "CableSpec"),
        (KeyCode::Digit0, &[ON_THE_BLOCK], "kind: Fixed"),
        (KeyCode::Digit0, &[ON_THE_BLOCK], "kind: Pinned"),
        (KeyCode::Digit0, &[ON_THE_BLOCK], "motor: None"),
        (KeyCode::Digit0, &[ON_THE_BLOCK], "motor: Some"),
        (KeyCode::Digit0, &[[-7.0, 0.0, 0.0]], "kind: Shaking"),
        (KeyCode::Digit0, &[ON_THE_BLOCK], "LoadSpec"),
        (KeyCode::Digit0, &[ON_THE_BLOCK, GROUND], "tether: false"),
        (KeyCode::Digit0, &[ON_THE_BLOCK, GROUND], "tether: true"),
        (KeyCode::Digit0, &[ON_THE_BLOCK, GROUND], "stiffness: 0.0"),
        (KeyCode::Digit0, &[ON_THE_BLOCK], "IsolatorSpec"),
        (KeyCode::Digit0, &[ON_THE_BLOCK], "kind: Roller"),
    ];
    for (key, clicks, expected) in tools {
        game.key(key);
        clicks.iter().for_each(|&[x, y, z]| game.click(x, y, z));
        let made = made(&mut game);
        assert!(made.contains(expected), "{expected} is not in {made}");
        game.press("Undo");
        assert_eq!(game.world().all_placed().len(), 1, "{expected}");
    }
}

#[test]
fn each_tool_for_land_and_water_makes_its_edit() {
    let home = Home::new();
    let mut game = building_site(&home);
    for (key, expected) in [
        (KeyCode::Digit2, "Raise("),
        (KeyCode::Digit3, "Lower("),
        (KeyCode::Digit4, "Smooth("),
        (KeyCode::Digit4, "Flatten("),
        (KeyCode::Digit4, "Paint(\"sand\")"),
        (KeyCode::Digit4, "Heap(\"sand\""),
        (KeyCode::Digit4, "Paint(\"rooted soil\")"),
        (KeyCode::Digit4, "stone: 0.4"),
        (KeyCode::Digit5, "fluid: Water"),
        (KeyCode::Digit6, "fluid: Lava"),
        (KeyCode::Digit7, "kind: Spring"),
        (KeyCode::Digit7, "kind: Drain"),
        (KeyCode::Digit7, "kind: Vent"),
    ] {
        game.key(key);
        game.click(-5.0, 0.0, 0.0);
        let made = made(&mut game);
        assert!(made.contains(expected), "{expected} is not in {made}");
    }
}

#[test]
fn a_move_is_one_step_to_undo() {
    let home = Home::new();
    let mut game = building_site(&home);
    let places = |game: &Game| game.world().all_placed().iter().map(|(.., pose)| pose.at).collect::<Vec<_>>();
    game.key(KeyCode::KeyV);
    game.click(0.0, 1.0, 0.0);
    game.press("Move");
    game.click(-4.0, 0.0, 1.0);
    assert_eq!(places(&game), [Vec3::new(-4.0, 0.5, 1.0)]);
    assert!(game.shows("to select. Shift adds."));
    game.press("Undo");
    assert_eq!(places(&game), [Vec3::new(0.0, 0.5, 0.0)]);
}

#[test]
fn escape_backs_out_of_a_copy_before_it_opens_the_menu() {
    let home = Home::new();
    let mut game = building_site(&home);
    game.key(KeyCode::KeyV);
    game.click(0.0, 1.0, 0.0);
    game.press("Copy");
    game.key(KeyCode::Escape);
    assert!(game.shows("to select. Shift adds.") && game.world().resource::<Selection>().0.is_empty());
    for expected in [Screen::Menu, Screen::Playing] {
        game.key(KeyCode::Escape);
        assert_eq!(screen(&game), expected);
    }
}

#[test]
fn another_world_takes_over_neither_the_selection_nor_a_copy_nor_a_test() {
    let home = Home::new();
    let mut game = building_site(&home);
    game.key(KeyCode::KeyT);
    game.key(KeyCode::KeyV);
    game.click(0.0, 1.0, 0.0);
    game.press("Copy");
    assert!(game.shows("Click to set it down.") && game.shows("Return to your design"));
    game.press("Start this world again");
    assert!(game.shows("to select. Shift adds.") && game.shows("Test your design"));
    assert!(game.world().resource::<Selection>().0.is_empty());
}

#[test]
fn a_tool_made_with_the_toolkit_gets_a_button_and_a_key() {
    const ZAP: Tool = Tool::new("Zap", "Click something to remove it.")
        .in_group(ToolGroup::new(20, "Zap", icon::LIGHTNING, KeyCode::KeyL), 0);
    let home = Home::new();
    let mut game = building_site(&home);
    game.app.add_tool(ZAP).edit(|gesture: Res<Gesture>| Some(Edit::Remove(vec![gesture.aim?.solid?])));
    assert!(game.place("Zap").x < SIZE.x - 30.0, "a twelfth button must fit the smallest window");
    game.key(KeyCode::KeyL);
    assert!(game.shows("Click something to remove it."));
    game.click(0.0, 1.0, 0.0);
    assert!(game.world().all_placed().is_empty() && edit_count(game.world()) == 1);
}

#[test]
fn a_beam_is_built_with_the_section_and_the_ends_that_are_chosen() {
    let home = Home::new();
    let mut game = building_site(&home);
    game.key(KeyCode::Digit9);
    game.press("Tube");
    game.press("Sliding end");
    [GROUND, FARTHER].into_iter().for_each(|[x, y, z]| game.click(x, y, z));
    let made = made(&mut game);
    assert!(made.contains("Tube { wall: 0.012") && made.contains("(Pinned, Sliding)"), "{made}");
}

#[test]
fn a_land_drain_is_dragged_out_and_erased() {
    let home = Home::new();
    let mut game = building_site(&home);
    (0..7).for_each(|_| game.key(KeyCode::Digit4));
    [GROUND, FARTHER].into_iter().for_each(|[x, y, z]| game.click(x, y, z));
    assert_eq!(game.record()["groundwater"]["drains"], 1);
    (0..2).for_each(|_| game.key(KeyCode::KeyV));
    game.click(FARTHER[0], FARTHER[1], FARTHER[2]);
    assert_eq!(game.record()["groundwater"]["drains"], 0);
}

#[test]
fn a_cutaway_down_a_bank_gives_its_worst_circle() {
    let home = Home::new();
    let mut bank = yard("");
    bank.terrain =
        loadpath_core::input::parse_ron(r#"Slope(material: "clay", angle: 30, height: 2, soil_depth: 6)"#).unwrap();
    let mut game = home.play(bank);
    game.key(KeyCode::KeyV);
    game.press("Cutaway");
    game.click(0.0, 2.0, -6.0);
    game.click(0.0, 0.0, 2.0);
    game.wait_for("Worst circle: factor of safety");
    // pyslope finds 2.99.
    assert!(game.shows("factor of safety 2.9") || game.shows("factor of safety 3.0"));
    game.press("Close the cutaway");
}

#[test]
fn a_gate_is_dragged_out_shut_and_erased() {
    let home = Home::new();
    let mut game = building_site(&home);
    (0..4).for_each(|_| game.key(KeyCode::Digit7));
    [GROUND, FARTHER].into_iter().for_each(|[x, y, z]| game.click(x, y, z));
    assert_eq!(game.record()["water"]["works"][0]["kind"], "gate");
    game.press("Operate");
    game.click(FARTHER[0], FARTHER[1], FARTHER[2]);
    assert!(made(&mut game).contains("on: false"));
    (0..2).for_each(|_| game.key(KeyCode::KeyV));
    game.click(FARTHER[0], FARTHER[1], FARTHER[2]);
    assert!(game.record()["water"]["works"].is_null());
}
