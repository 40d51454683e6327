//! What a desktop's user expects of any program: their own keyboard, touchpad and screen reader, and no lost work.

use bevy::{
    a11y::ActionRequest,
    input::{
        gestures::PinchGesture,
        mouse::{MouseScrollUnit, MouseWheel},
        touch::TouchPhase,
    },
};
use bevy_egui::egui::accesskit::{self, Action, Role};
use bevy_panorbit_camera::PanOrbitCamera;
use loadpath_sim::edit_count;

use super::*;

fn orbit(game: &Game) -> PanOrbitCamera {
    *game.world().try_query::<&PanOrbitCamera>().unwrap().single(game.world()).unwrap()
}

fn with_a_block(home: &Home) -> Game {
    let mut game = home.play(yard(""));
    game.key(KeyCode::Digit8);
    game.click(0.0, 0.0, 0.0);
    game
}

#[test]
fn undo_is_on_the_key_that_says_z_and_on_a_russian_keyboard_where_z_would_be() {
    let home = Home::new();
    let mut game = with_a_block(&home);
    let german = [(KeyCode::KeyY, 'z', 0), (KeyCode::KeyZ, 'y', 1)];
    let (french, russian) = ((KeyCode::KeyW, 'z', 0), [(KeyCode::KeyY, 'н', 1), (KeyCode::KeyZ, 'я', 0)]);
    for (place, letter, parts) in german.into_iter().chain([french]).chain(russian) {
        game.lettered_key(place, letter, true);
        assert_eq!(game.record()["connections"]["parts"], parts, "Ctrl+{letter}");
    }
}

#[test]
fn a_chord_and_a_plain_key_in_one_slow_frame_both_count() {
    use bevy::input::{
        ButtonState,
        keyboard::{Key, KeyboardInput, NativeKey},
    };

    let home = Home::new();
    let mut game = with_a_block(&home);
    let (ctrl, down, up) = (KeyCode::ControlLeft, ButtonState::Pressed, ButtonState::Released);
    let window = game.app.world_mut().query_filtered::<Entity, With<Window>>().single(game.app.world()).unwrap();
    for (key_code, state) in [(ctrl, down), (KeyCode::KeyZ, down), (ctrl, up), (KeyCode::F5, down)] {
        let logical_key = Key::Unidentified(NativeKey::Unidentified);
        game.app.world_mut().write_message(KeyboardInput {
            key_code,
            logical_key,
            state,
            text: None,
            repeat: false,
            window,
        });
    }
    game.settle();
    assert_eq!(game.record()["connections"]["parts"], 0);
    assert!(home.path("saves/Yard").exists());
}

#[test]
fn the_key_that_uses_the_tool_takes_ctrl_from_its_own_moment() {
    use bevy::input::{
        ButtonState,
        keyboard::{Key, KeyboardInput, NativeKey},
    };

    let home = Home::new();
    let mut game = home.play(yard(""));
    let tap = |key| [(key, ButtonState::Pressed), (key, ButtonState::Released)];
    let ([ctrl_down, ctrl_up], [down, up]) = (tap(KeyCode::ControlLeft), tap(KeyCode::Enter));
    for (strokes, is_used) in [
        ([ctrl_down, down, up, ctrl_up], false),
        ([ctrl_down, ctrl_up, down, up], true),
        ([down, ctrl_down, up, ctrl_up], true),
    ] {
        for (key_code, state) in strokes {
            let (logical_key, window) = (Key::Unidentified(NativeKey::Unidentified), game.window);
            let stroke = KeyboardInput { key_code, logical_key, state, text: None, repeat: false, window };
            game.app.world_mut().write_message(stroke);
        }
        game.app.update();
        let pointer = game.world().resource::<crate::input::Pointer>();
        assert_eq!([pointer.pressed, pointer.released], [is_used; 2], "{strokes:?}");
        game.app.update();
    }
}

#[test]
fn on_a_french_keyboard_moving_keeps_its_place_the_digits_need_no_shift_and_hints_say_the_letters() {
    let home = Home::new();
    let mut game = home.play(yard(""));
    let before = orbit(&game).target_focus;
    game.lettered_key(KeyCode::KeyW, 'z', false);
    let moved = orbit(&game).target_focus - before;
    assert!(moved.y == 0.0 && moved.dot(before - Vec3::new(9.0, 6.0, 9.0)) > 0.0, "{moved}");
    game.lettered_key(KeyCode::Digit6, '-', false);
    assert!(game.shows("Hold to pour lava."));
    game.lettered_key(KeyCode::KeyQ, 'a', false);
    game.key(KeyCode::Digit9);
    game.press("Cart");
    assert!(game.shows("A and E turn it."));
    game.key(KeyCode::F1);
    assert!(game.shows("Move forward: Z"));
    game.press("Turn it right: E");
    game.lettered_key(KeyCode::KeyJ, 'j', false);
    game.key(KeyCode::F1);
    assert!(game.shows("A and J turn it."));
}

#[test]
fn a_pinch_and_two_fingers_zoom_as_a_wheel_does_and_two_fingers_sideways_turn() {
    let home = Home::new();
    let mut game = home.play(yard(""));
    let window = game.window;
    let fingers = |x, y| MouseWheel { unit: MouseScrollUnit::Pixel, x, y, window, phase: TouchPhase::Moved };
    let start = orbit(&game);
    game.send(PinchGesture(0.12));
    let pinched = orbit(&game).target_radius / start.target_radius;
    game.send(fingers(0.0, -40.0));
    assert!(pinched < 0.9 && (orbit(&game).target_radius - start.target_radius).abs() < 1e-3, "{pinched}");
    game.send(fingers(80.0, 0.0));
    assert!((orbit(&game).target_yaw - start.target_yaw).abs() > 0.1);
}

#[test]
fn a_screen_reader_can_press_what_it_reads_out() {
    let home = Home::new();
    let mut game = home.title_screen();
    let tree = game.tree();
    let is_settings = |node: &accesskit::Node| node.role() == Role::Button && node.label() == Some("Settings");
    let (target_node, _) = *tree.nodes.iter().find(|(_, node)| is_settings(node)).unwrap();
    let request =
        accesskit::ActionRequest { action: Action::Click, target_tree: tree.tree_id, target_node, data: None };
    game.app.world_mut().write_message(ActionRequest(request));
    game.settle();
    assert!(game.shows("Interface size"));
}

#[test]
#[cfg(not(target_os = "macos"))]
fn a_world_that_is_emptied_with_no_last_frame_as_on_macos_is_saved_all_the_same() {
    let home = Home::new();
    let mut game = home.play(yard(""));
    crate::session::parting_plugin(&mut game.app);
    game.key(KeyCode::Digit8);
    (0..2).for_each(|course| game.click(0.0, 0.5 * course as f32, 0.0));
    (0..2).for_each(|_| game.settle());
    assert_eq!(edit_count(game.world()), 2);
    game.app.world_mut().clear_all();
    let saved = loadpath_sim::Simulation::load(&home.path("saves/Yard (as left)")).unwrap();
    assert_eq!(edit_count(saved.world()), 2);
}
