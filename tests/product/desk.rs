//! The real window under Xvfb, driven by real mouse and key events. Each step waits for the game's
//! own log to say that it happened, since a software renderer may take seconds over a frame.
//!
//! The panels are tested by their labels, with no window, in `plugins/game/src/tests`.

use std::{
    fs,
    io::{BufRead, BufReader},
    process::{Child, Stdio},
    sync::mpsc::{Receiver, channel},
    time::{Duration, Instant},
};

use bevy::math::{Mat4, Vec2, Vec3};
use tempfile::TempDir;

use crate::*;

pub const SIZE: Vec2 = Vec2::new(980.0, 600.0);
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
pub struct Desk {
    display: String,
    pub home: TempDir,
    _server: Running,
}

impl Desk {
    /// `None` without Xvfb and xdotool, unless `scripts/test` has said that they must be there.
    pub fn new() -> Option<Self> {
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
        fs::create_dir(home.path().join("loadpath")).unwrap();
        fs::write(home.path().join("loadpath/settings.ron"), r#"(pupil: "")"#).unwrap();
        Some(Self { display: format!(":{number}"), home, _server: server })
    }

    pub fn loadpath(&self, arguments: &str) -> Command {
        let mut command = loadpath(self.home.path(), arguments);
        command.env("DISPLAY", &self.display).env("XDG_DATA_HOME", self.home.path()).env("WINIT_X11_SCALE_FACTOR", "1");
        // No test may reach the session's own screen reader or file dialogs.
        command.env("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}/no-bus", self.home.path().display()));
        // The only sound device is one that a test describes there, so that no test is ever heard.
        command.env("ALSA_CONFIG_PATH", self.home.path().join("alsa.conf"));
        command
    }

    pub fn xdotool(&self, arguments: &str) {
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

    pub fn play(&self, world: &str) -> Game<'_> {
        self.start(self.loadpath(&format!("play {world} --size 980x600 --quality low")), "Drawing through")
    }

    pub fn set_keyboard(&self, layout: &str) {
        assert!(Command::new("setxkbmap").env("DISPLAY", &self.display).arg(layout).status().unwrap().success());
    }

    /// Waits for a line of its log, and then until it is ready.
    pub fn start(&self, mut command: Command, logged: &str) -> Game<'_> {
        let mut child =
            command.env("RUST_LOG", "error,loadpath=debug").stderr(Stdio::piped()).spawn().map(Running).unwrap();
        let ((sender, log), lines) = (channel(), BufReader::new(child.0.stderr.take().unwrap()).lines());
        std::thread::spawn(move || lines.map_while(Result::ok).try_for_each(|line| sender.send(line)));
        let game = Game { desk: self, log, child };
        game.wait_for(logged);
        game.wait_for("Ready.");
        self.xdotool("search --name Loadpath windowmove 0 0 windowfocus --sync");
        game
    }
}

pub struct Game<'a> {
    pub desk: &'a Desk,
    log: Receiver<String>,
    child: Running,
}

impl Game<'_> {
    /// Sends SIGTERM, and waits for the end.
    pub fn terminate(&mut self) -> std::process::ExitStatus {
        assert!(Command::new("sh").args(["-c", &format!("kill {}", self.child.0.id())]).status().unwrap().success());
        self.wait_for("Closed");
        self.child.0.wait().unwrap()
    }

    #[track_caller]
    pub fn wait_for(&self, text: &str) -> String {
        let deadline = Instant::now() + PATIENCE;
        loop {
            let line = self
                .log
                .recv_timeout(deadline.saturating_duration_since(Instant::now()))
                .unwrap_or_else(|error| panic!("the game never logged `{text}`: {error}"));
            println!("{line:.200}");
            assert!(!line.contains("ERROR") && !line.contains("WARN"), "{line}");
            if line.contains(text) {
                return line;
            }
        }
    }

    #[track_caller]
    pub fn key(&self, key: &str, logged: &str) -> String {
        self.desk.xdotool(&format!("key {key}"));
        self.wait_for(logged)
    }

    #[track_caller]
    pub fn click_pixel(&self, pixel: Vec2, logged: &str) -> String {
        self.desk.xdotool(&format!("mousemove {:.0} {:.0} click 1", pixel.x, pixel.y));
        self.wait_for(logged)
    }

    /// Clicks where a point of the world is drawn.
    #[track_caller]
    pub fn click(&self, x: f32, y: f32, z: f32, logged: &str) {
        self.click_pixel(Self::pixel_of(x, y, z), logged);
    }

    pub fn pixel_of(x: f32, y: f32, z: f32) -> Vec2 {
        let lens = Mat4::perspective_rh(std::f32::consts::FRAC_PI_4, SIZE.x / SIZE.y, 0.2, 1000.0);
        let on_screen = (lens * Mat4::look_at_rh(EYE, TARGET, Vec3::Y)).project_point3(Vec3::new(x, y, z));
        0.5 * SIZE * Vec2::new(1.0 + on_screen.x, 1.0 - on_screen.y)
    }
}
