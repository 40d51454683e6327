//! Getting a mix to the sound device, or finding quietly that there is none.

use std::{
    env,
    path::Path,
    thread::{self, JoinHandle},
};

use bevy::prelude::*;
use rodio::{
    OutputStream, OutputStreamBuilder, Source, StreamError,
    buffer::SamplesBuffer,
    mixer::{self, Mixer},
    source::{LimitSettings, Zero},
};

use super::synth::RATE_HZ;

/// Left and right, by turns.
const CHANNELS: u16 = 2;

/// The system's default sound device, if it has one.
#[derive(Resource, Default)]
pub struct Speaker(Option<Playback>);

struct Playback {
    mixer: Mixer,
    /// Owns the stream, which cannot move between threads and may be slow to open. It ends if there is no device.
    thread: JoinHandle<()>,
}

impl Speaker {
    pub(super) fn open() -> Self {
        let (mixer, mix) = mixer::mixer(CHANNELS, RATE_HZ);
        // A mix ends when it runs out of sounds.
        mixer.add(Zero::new(CHANNELS, RATE_HZ));
        let thread = thread::spawn(move || match open_stream() {
            Ok(stream) => {
                // Several loud sounds at once would otherwise clip.
                stream.mixer().add(mix.limit(LimitSettings::default()));
                loop {
                    thread::park();
                }
            }
            Err(cause) => debug!("There is no sound device, so the game is silent: {cause}"),
        });
        Self(Some(Playback { mixer, thread }))
    }

    pub fn has_device(&self) -> bool {
        self.0.as_ref().is_some_and(|playback| !playback.thread.is_finished())
    }

    pub(super) fn add(&self, samples: Vec<f32>) {
        if let Some(playback) = &self.0 {
            playback.mixer.add(SamplesBuffer::new(CHANNELS, RATE_HZ, samples));
        }
    }
}

fn open_stream() -> Result<OutputStream, StreamError> {
    if cfg!(target_os = "linux") && !alsa_has_somewhere_to_play() {
        return Err(StreamError::NoDevice);
    }
    OutputStreamBuilder::from_default_device()?
        .with_error_callback(|error| debug!("The sound device reports: {error}"))
        .open_stream_or_fallback()
}

/// ALSA prints a dozen errors when it finds nothing, so it is asked only if there is a card, a
/// sound server, or a configuration of the user's own.
fn alsa_has_somewhere_to_play() -> bool {
    if let Some(configurations) = env::var_os("ALSA_CONFIG_PATH") {
        return env::split_paths(&configurations).any(|path| path.exists());
    }
    let holds = |folder, name| env::var_os(folder).is_some_and(|folder| Path::new(&folder).join(name).exists());
    let is_card = |node: std::fs::DirEntry| node.file_name().to_string_lossy().starts_with("pcm");
    Path::new("/dev/snd").read_dir().is_ok_and(|nodes| nodes.flatten().any(is_card))
        || env::var_os("PULSE_SERVER").is_some()
        || holds("XDG_RUNTIME_DIR", "pulse/native")
        || holds("XDG_RUNTIME_DIR", "pipewire-0")
        || holds("HOME", ".asoundrc")
}
