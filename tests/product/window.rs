//! The real window under Xvfb, driven by real mouse and key events. Each step waits for the game's
//! own log to say that it happened, since a software renderer may take seconds over a frame.

use std::{
    fs,
    io::{BufRead, BufReader},
    process::{Child, Stdio},
    sync::mpsc::{Receiver, channel},
    time::Duration,
};

use bevy::math::{Mat4, Vec2, Vec3};
use tempfile::TempDir;

use crate::*;

const SIZE: Vec2 = Vec2::new(980.0, 600.0);
const EYE: Vec3 = Vec3::new(9.0, 6.0, 9.0);
const TARGET: Vec3 = Vec3::new(1.0, 0.0, 0.0);
/// Only there to end a test that has hung.
const PATIENCE: Duration = Duration::from_secs(240);

struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// A display of its own, and a home folder with a small scenario in it.
struct Desk {
    display: String,
    home: TempDir,
    _server: Running,
}

impl Desk {
    /// `None` without Xvfb and xdotool, unless `scripts/test` has said that they must be there.
    fn new() -> Option<Self> {
        let server = Command::new("Xvfb")
            .args(["-displayfd", "1", "-screen", "0", "980x600x24", "-nolisten", "tcp", "-noreset"])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn();
        let (Ok(mut server), Ok(_)) = (server.map(Running), Command::new("xdotool").arg("version").output()) else {
            assert!(std::env::var_os("LOADPATH_WINDOW_TESTS").is_none(), "Xvfb and xdotool are needed");
            eprintln!("Skipped: the window tests need Xvfb and xdotool. scripts/test installs them.");
            return None;
        };
        let number = BufReader::new(server.0.stdout.take()?).lines().next().expect("Xvfb did not start").unwrap();
        let (home, point) = (tempfile::tempdir().unwrap(), |at: Vec3| format!("({}, {}, {})", at.x, at.y, at.z));
        let ground = r#"terrain: Flat(material: "rooted soil"), size: 32, resolution: 65"#;
        fs::write(
            home.path().join("yard.ron"),
            format!(r#"(name: "Yard", {ground}, camera: (at: {}, look_at: {}))"#, point(EYE), point(TARGET)),
        )
        .unwrap();
        Some(Self { display: format!(":{number}"), home, _server: server })
    }

    fn loadpath(&self, arguments: &str) -> Command {
        let mut command = loadpath(self.home.path(), arguments);
        command.env("DISPLAY", &self.display).env("XDG_DATA_HOME", self.home.path()).env("WINIT_X11_SCALE_FACTOR", "1");
        command
    }

    fn xdotool(&self, arguments: &str) {
        assert!(
            Command::new("xdotool")
                .env("DISPLAY", &self.display)
                .args(arguments.split(' '))
                .status()
                .unwrap()
                .success(),
            "{arguments}"
        );
    }

    fn play(&self) -> Game<'_> {
        let mut child = self
            .loadpath("play yard.ron --size 980x600 --quality low")
            .env("RUST_LOG", "error,loadpath=debug")
            .stderr(Stdio::piped())
            .spawn()
            .map(Running)
            .unwrap();
        let ((sender, log), lines) = (channel(), BufReader::new(child.0.stderr.take().unwrap()).lines());
        std::thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));
        let game = Game { desk: self, log, _child: child };
        game.wait_for("Ready.");
        self.xdotool("search --name Loadpath windowmove 0 0 windowfocus --sync");
        game
    }
}

struct Game<'a> {
    desk: &'a Desk,
    log: Receiver<String>,
    _child: Running,
}

impl Game<'_> {
    #[track_caller]
    fn wait_for(&self, text: &str) -> String {
        loop {
            let line = self
                .log
                .recv_timeout(PATIENCE)
                .unwrap_or_else(|error| panic!("the game never logged `{text}`: {error}"));
            println!("{line:.200}");
            assert!(!line.contains("ERROR") && !line.contains("WARN"), "{line}");
            if line.contains(text) {
                return line;
            }
        }
    }

    #[track_caller]
    fn key(&self, key: &str, logged: &str) -> String {
        self.desk.xdotool(&format!("key {key}"));
        self.wait_for(logged)
    }

    #[track_caller]
    fn click_pixel(&self, pixel: Vec2, logged: &str) {
        self.desk.xdotool(&format!("mousemove {:.0} {:.0} click 1", pixel.x, pixel.y));
        self.wait_for(logged);
    }

    /// Clicks where a point of the world is drawn.
    #[track_caller]
    fn click(&self, x: f32, y: f32, z: f32, logged: &str) {
        let lens = Mat4::perspective_rh(std::f32::consts::FRAC_PI_4, SIZE.x / SIZE.y, 0.2, 1000.0);
        let on_screen = (lens * Mat4::look_at_rh(EYE, TARGET, Vec3::Y)).project_point3(Vec3::new(x, y, z));
        self.click_pixel(0.5 * SIZE * Vec2::new(1.0 + on_screen.x, 1.0 - on_screen.y), logged);
    }
}

#[test]
fn a_player_pours_water_builds_an_overhang_sees_it_break_and_saves() {
    let Some(desk) = Desk::new() else { return };
    let game = desk.play();
    game.key("5", "Tool: Water");
    game.click(-6.0, 0.0, -6.0, "Edit: Pour");

    // The eighth of the tool bar's eleven buttons.
    game.click_pixel(Vec2::new(0.5 * SIZE.x + 2.0 * 63.0, SIZE.y - 49.0), "Tool: Block");
    (0..4).for_each(|course| game.click(0.0, 0.5 * course as f32, 0.0, "Edit: Build"));
    (0..3).for_each(|reach| game.click(0.5 + reach as f32, 1.75, 0.0, "Edit: Build"));
    game.wait_for("Break: tension at [0.5, 1.75, 0]");

    desk.xdotool("key F3");
    let paused = game.key("space", "Paused: true");
    game.key("F5", "Saved to");
    let save = desk.home.path().join("loadpath/saves/Yard");
    let level_dat = fs::read_to_string(save.join("level.dat")).unwrap();
    assert!(level_dat.contains("status: \"educational\"") && level_dat.contains("certified: false"));
    let record = json(&save, "report .");
    assert!(paused.ends_with(&format!("at tick {}", record["timing"]["physics_steps"])), "{paused}");
    assert!(
        record["water"]["volume_m3"].as_f64().unwrap() > 0.1 && record["connections"]["broken"].as_u64().unwrap() >= 1
    );
    assert_eq!(record["connections"]["parts"], 7, "the click on the tool bar must not reach the world");
    assert_eq!(record["timing"]["time_accurate"], record["timing"]["clamped_frames"] == 0);
    assert_eq!(json(&save, "audit . --replay")[0]["replay_matches"], true);

    // A single step, then loading, leaves the saved world to be saved again unchanged.
    game.key("period", "Stepped");
    game.key("F9", "Ready.");
    game.key("F5", "Saved to");
    assert_eq!(json(&save, "report .")["state_hash"], record["state_hash"]);
}

#[test]
fn a_click_on_a_panel_keeps_the_selection_for_its_buttons_to_act_on() {
    let Some(desk) = Desk::new() else { return };
    let game = desk.play();
    game.key("8", "Tool: Block");
    game.click(0.0, 0.0, 0.0, "Edit: Build");
    game.key("v", "Tool: Select");
    // The repeats give the tool's panel time to be laid out.
    (0..3).for_each(|_| game.click(0.0, 0.5, 0.0, "Selected: 1"));
    game.click_pixel(Vec2::new(0.5 * SIZE.x + 165.0, SIZE.y - 132.0), "Saved the blueprint");
    assert!(
        fs::read_to_string(desk.home.path().join("loadpath/blueprints/My design.ron")).unwrap().contains("masonry")
    );
}

#[test]
fn a_screenshot_shows_the_scene_with_every_shader_compiled() {
    let Some(desk) = Desk::new() else { return };
    for quality in ["low", "high"] {
        let output = desk
            .loadpath(&format!("play dam --size 480x320 --quality {quality} --screenshot shot.png --after-ticks 2400"))
            .output()
            .unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success() && !said.contains("ERROR"), "{said}");
        let mut reader = png::Decoder::new(BufReader::new(fs::File::open(desk.home.path().join("shot.png")).unwrap()))
            .read_info()
            .unwrap();
        let mut pixels = vec![0; 480 * 320 * 3];
        reader.next_frame(&mut pixels).unwrap();
        let grass =
            pixels.chunks(3).filter(|pixel| pixel[1] > pixel[0] && pixel[1] > pixel[2].saturating_add(30)).count();
        assert!(grass > 5000, "{grass}");
    }
}

#[test]
fn with_no_display_or_no_adapter_the_game_says_so_and_points_elsewhere() {
    assert_refused(&mut loadpath(Path::new("."), ""), "no display");
    assert_refused(&mut loadpath(Path::new("."), "play flat"), "loadpath run island");
    let Some(desk) = Desk::new() else { return };
    assert_refused(
        desk.loadpath("play yard.ron").env("VK_ICD_FILENAMES", "none.json").env("VK_DRIVER_FILES", "none.json"),
        "no usable graphics adapter",
    );
}
