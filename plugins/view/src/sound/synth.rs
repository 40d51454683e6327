//! Every sound, made from noise and sines.

use std::f32::consts::{PI, TAU};

use rand::{RngExt, rngs::SmallRng};

pub const RATE_HZ: u32 = 22_050;
const STEP_S: f32 = 1.0 / RATE_HZ as f32;
/// The steady sounds are grains of this length, each begun as the last is half-way through.
const GRAIN_S: f32 = 1.2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sound {
    Snap,
    Crumble,
    Clang,
    Creak,
    Thud,
    Splash,
    Hiss,
    Rumble,
    Rain,
    Stream,
    Torrent,
    Wind,
}

impl Sound {
    pub fn length_s(self) -> f32 {
        match self {
            Self::Snap | Self::Thud => 0.35,
            Self::Creak | Self::Splash | Self::Crumble => 0.7,
            Self::Clang | Self::Hiss | Self::Rumble | Self::Rain | Self::Stream | Self::Torrent | Self::Wind => GRAIN_S,
        }
    }

    /// How long to wait before playing it again. A louder creak comes more often.
    pub fn rest_s(self, loudness: f32) -> f32 {
        match self {
            Self::Creak => 3.0 - 3.0 * loudness,
            Self::Hiss | Self::Rumble | Self::Rain | Self::Stream | Self::Torrent | Self::Wind => 0.5 * GRAIN_S,
            Self::Snap | Self::Crumble | Self::Clang | Self::Thud | Self::Splash => 0.08,
        }
    }

    /// A fresh rendering, never twice the same, that peaks at 1.
    pub fn render(self, random: &mut SmallRng) -> Vec<f32> {
        let (pitch, length_s) = (random.random_range(0.8..1.25), self.length_s());
        let (mut low, mut band, mut phase, mut grit) = (0.0, 0.0, 0.0_f32, 0.0_f32);
        let mut sample = |time_s: f32| {
            let (noise, share) = (random.random_range(-1.0..1.0_f32), time_s / length_s);
            let (fade, swell) = (|over_s: f32| (-time_s / over_s).exp(), (PI * share).sin());
            let tone = |hertz: f32| (TAU * hertz * pitch * time_s).sin();
            // A state-variable filter, giving what lies below a frequency and what lies around it.
            let mut filter = |input: f32, hertz: f32, damping: f32| {
                let gain = TAU * hertz * pitch * STEP_S;
                low += gain * band;
                band += gain * (input - low - damping * band);
                (low, band)
            };
            // Sparse bursts, as of grains and fibers letting go.
            grit = if random.random::<f32>() < 70.0 * STEP_S { 1.0 } else { 0.993 * grit };
            let value = match self {
                Self::Snap => {
                    filter(noise, 1500.0, 0.6).1 * (fade(0.02) + 0.5 * grit * fade(0.12))
                        + 0.4 * tone(190.0) * fade(0.04)
                }
                Self::Crumble => {
                    filter(noise, 700.0, 1.0).0 * (fade(0.06) + grit * fade(0.25)) + 0.2 * tone(70.0) * fade(0.1)
                }
                Self::Clang => (tone(310.0) + 0.7 * tone(856.0) + 0.5 * tone(1675.0)) * fade(0.25) + noise * fade(0.01),
                Self::Creak => {
                    // Stick and slip: clicks at a rising rate, ringing a resonance.
                    phase += (45.0 + 70.0 * share + 25.0 * noise) * pitch * STEP_S;
                    let click = f32::from(phase >= 1.0);
                    phase -= click;
                    filter(click, 520.0 + 200.0 * share, 0.12).1 * swell
                }
                Self::Thud => tone(75.0 - 50.0 * time_s) * fade(0.08) + filter(noise, 350.0, 1.0).0 * 3.0 * fade(0.04),
                Self::Splash => {
                    filter(noise, 1900.0 - 1300.0 * share, 0.9).1 * (1.0 + grit) * fade(0.2) * (1.0 - fade(0.015))
                }
                Self::Hiss => (noise - filter(noise, 2000.0, 1.0).0) * swell,
                Self::Rumble => filter(noise, 70.0, 0.8).0 * swell,
                Self::Rain => filter(noise * (1.0 + grit), 2100.0, 1.0).1 * swell,
                Self::Torrent => filter(noise, 420.0, 1.2).0 * swell,
                Self::Wind => filter(noise, 330.0 + 130.0 * swell, 0.22).1 * swell,
                Self::Stream => filter(noise * (1.0 + 0.5 * grit), 600.0, 1.0).1 * swell,
            };
            // The last twentieth fades out, so that nothing ends in a click.
            value * (20.0 * (1.0 - share)).min(1.0)
        };
        let samples: Vec<f32> = (0..(length_s / STEP_S) as u32).map(|index| sample(index as f32 * STEP_S)).collect();
        let peak = samples.iter().fold(f32::MIN_POSITIVE, |peak, sample| sample.abs().max(peak));
        samples.into_iter().map(|sample| sample / peak).collect()
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::{Sound::*, *};

    #[test]
    fn every_sound_is_audible_ends_quietly_and_lies_in_its_own_register() {
        let crossings_hz =
            [Rumble, Thud, Stream, Hiss, Snap, Crumble, Clang, Creak, Splash, Rain, Torrent, Wind].map(|sound| {
                let samples = sound.render(&mut SmallRng::seed_from_u64(1));
                let loudness =
                    (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32).sqrt();
                assert!(loudness > 0.04 && samples.last().unwrap().abs() < 0.01, "{sound:?}: {loudness}");
                samples.windows(2).filter(|pair| pair[0] < 0.0 && pair[1] >= 0.0).count() as f32 / sound.length_s()
            });
        assert!(crossings_hz[..2].iter().all(|&hertz| hertz < 200.0) && crossings_hz[3] > 3000.0, "{crossings_hz:?}");
    }
}
