//! Sound, through an ALSA device that plays into a pipe.

use std::{
    fs::{self, File},
    io::Read,
    sync::mpsc::{Receiver, channel},
    thread,
    time::Duration,
};

use crate::{desk::Desk, *};

/// Hears whatever a game on the desk plays.
pub struct Microphone(Receiver<()>);

impl Microphone {
    pub fn on(desk: &Desk) -> Self {
        let pipe = desk.home.path().join("heard");
        assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        let recorder = format!(r#"{{ type file file "{}" format raw slave.pcm {{ type null }} }}"#, pipe.display());
        let device = format!("pcm.default {{ type plug slave {{ format S16_LE pcm {recorder} }} }}");
        fs::write(desk.home.path().join("alsa.conf"), device).unwrap();
        let (sender, heard) = channel();
        thread::spawn(move || {
            // The null device has no clock, so it is this reading that keeps the game to about real time.
            let (mut pipe, mut block) = (File::open(pipe).unwrap(), [0; 8820]);
            while pipe.read_exact(&mut block).is_ok() {
                if block.as_chunks().0.iter().any(|&sample| i16::from_le_bytes(sample) > 100) {
                    _ = sender.send(());
                }
                thread::sleep(Duration::from_millis(50));
            }
        });
        Self(heard)
    }

    #[track_caller]
    pub fn assert_hears(&self) {
        self.0.recv_timeout(Duration::from_secs(60)).expect("nothing was heard");
    }
}

#[test]
fn a_break_is_heard() {
    let Some(desk) = Desk::new() else { return };
    let microphone = Microphone::on(&desk);
    // Its own weight bends the root of this cantilever several times past the strength of wood.
    let beam = r#"(beams: [(from: (0, 3, 0), to: (15, 3, 0), width: 0.1, depth: 0.02, material: "wood")],
        supports: [(at: (0, 3, 0), kind: Fixed)], "#;
    let yard = desk.home.path().join("yard.ron");
    fs::write(&yard, fs::read_to_string(&yard).unwrap().replacen('(', beam, 1)).unwrap();
    let game = desk.play("yard.ron");
    game.wait_for("Sound: Snap");
    microphone.assert_hears();
}

#[test]
fn a_quake_is_heard() {
    let Some(desk) = Desk::new() else { return };
    let microphone = Microphone::on(&desk);
    let quake = "(edits: [(time: 0.5, edit: Quake((peak_g: 0.9, frequency_hz: 2, seconds: 8)))], ";
    let yard = desk.home.path().join("yard.ron");
    fs::write(&yard, fs::read_to_string(&yard).unwrap().replacen('(', quake, 1)).unwrap();
    let game = desk.play("yard.ron");
    game.wait_for("Sound: Rumble");
    microphone.assert_hears();
}
