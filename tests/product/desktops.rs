//! The real window on desktops unlike the developer's: another keyboard, a dense screen, an old chip, a logout.

use crate::{desk::*, *};

#[test]
fn on_a_german_keyboard_ctrl_z_undoes_and_being_told_to_end_saves() {
    let Some(desk) = Desk::new() else { return };
    desk.set_keyboard("de");
    let mut game = desk.play("yard.ron");
    game.key("8", "Tool: Block");
    [0.0, 2.0].into_iter().for_each(|x| game.click(x, 0.0, 0.0, "Edit: Build"));
    // 29 is the key between T and U, whatever it says.
    desk.xdotool("key Control_L+29");
    game.key("5", "Tool: Water");
    assert!(game.terminate().success());
    assert_eq!(json(&desk.home.path().join("loadpath/saves/Yard (as left)"), "report .")["connections"]["parts"], 1);
}

#[test]
fn at_twice_the_scale_and_through_opengl_a_block_lands_under_the_cursor() {
    let Some(desk) = Desk::new() else { return };
    let mut command = desk.loadpath("play yard.ron --size 490x300 --quality low");
    command.env("WINIT_X11_SCALE_FACTOR", "2").env("VK_DRIVER_FILES", "none.json").env("VK_ICD_FILENAMES", "none.json");
    let game = desk.start(command, "Drawing through Gl");
    game.key("8", "Tool: Block");
    let built = game.click_pixel(Game::pixel_of(-2.0, 0.0, 3.0), "Edit: Build");
    assert!(built.contains("at: Vec3(-2.0, 0.25, 3.0)"), "{built}");
}
