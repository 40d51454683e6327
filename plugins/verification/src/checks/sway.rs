//! Frames that vibrate. The figures from OpenSees are those that `tests/peers/sway.py` prints.

use std::{
    f64::consts::{PI, TAU},
    path::Path,
};

use loadpath_core::input::Invalid;
use loadpath_mechanics::Portable;
use loadpath_sim::{Edit, GroundMotion};

use super::{
    Check, Log, Sample,
    frames::{Point, beam, elastic_steel, ruler},
    largest,
};

/// A steel frame of one bay each way, or a plane one if it has no breadth. Its ruler is on a corner of its roof.
fn building(
    [east_m, south_m, story_m]: [f64; 3],
    stories: u8,
    column: [f64; 2],
    floor: [f64; 2],
) -> Result<Sample, Invalid> {
    let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)];
    let at = |corner: usize, story: u8| -> Point {
        (east_m * corners[corner % 4].0, 1.0 + story_m * f64::from(story), south_m * corners[corner % 4].1)
    };
    let (columns, floors) = if south_m > 0.0 { (4, 4) } else { (2, 1) };
    let mut beams = String::new();
    for story in 1..=stories {
        beams.extend((0..columns).map(|corner| beam(at(corner, story - 1), at(corner, story), column)));
        beams.extend((0..floors).map(|corner| beam(at(corner, story), at(corner + 1, story), floor)));
    }
    let feet: String = (0..columns).map(|corner| format!("(at: {:?}, kind: Fixed),", at(corner, 0))).collect();
    Sample::new(&format!(
        "{}, {}, beams: [{beams}], supports: [{feet}], solver: (damping_ratio: 0.02)",
        elastic_steel(7850.0),
        ruler(at(0, stories))
    ))
}

fn five_stories() -> Result<Sample, Invalid> {
    building([6.0, 5.0, 3.5], 5, [0.24, 0.18], [0.2, 0.3])
}

impl Sample {
    /// How far east its ruler's point is after each tick.
    fn swings_m(&mut self, seconds: f64) -> Vec<f64> {
        (0..(120.0 * seconds) as usize).map(|_| (self.0.step(1), self.shift_m()[0]).1).collect()
    }

    fn greatest_sway_m(mut self, record: &GroundMotion, seconds: f64) -> Result<f64, Invalid> {
        self.0.edit(Edit::GroundMotion(record.clone()))?;
        Ok(largest(self.swings_m(seconds)))
    }
}

pub(super) fn frequencies(log: &mut Log) -> Result<(), Invalid> {
    // It lies level, so that its weight does not press along it, and is deep, so that its modes are all sideways but one.
    let arm = |more: &str| {
        let (tip, material) = ((0.0, 5.0, 6.0), elastic_steel(7850.0));
        Sample::new(&format!(
            "{material}, {}, beams: [{}], supports: [(at: (0, 5, 0), kind: Fixed)], {more}",
            ruler(tip),
            beam((0.0, 5.0, 0.0), tip, [0.08, 0.16])
        ))
    };
    let hertz =
        |root: f64, thickness_m: f64| root * root / (TAU * 36.0) * thickness_m * (200e9 / 7850.0 / 12.0_f64).sqrt();
    let first_hz = hertz(1.875_104, 0.08);
    let cases = [
        ("a cantilever", arm("")?, [first_hz, hertz(1.875_104, 0.16), hertz(4.694_091, 0.08)]),
        (
            "a portal, against OpenSees",
            building([5.0, 0.0, 3.0], 1, [0.15, 0.1], [0.1, 0.2])?,
            [5.25137, 6.88378, 10.4296],
        ),
        (
            "a tower, against OpenSees",
            building([3.0, 2.0, 3.0], 4, [0.12, 0.1], [0.1, 0.15])?,
            [1.85214, 2.21643, 2.66073],
        ),
    ];
    for (name, sample, expected_hz) in cases {
        let found = sample.modes(3)?.vibrations;
        for (mode, expected_hz) in expected_hz.into_iter().enumerate() {
            log.near(
                format!("frequency {} of {name}", mode + 1),
                expected_hz,
                found.get(mode).map_or(f64::NAN, |found| found.0),
                0.01,
                "Hz",
            );
        }
    }

    // Two smooth cycles of shaking near its frequency start the first mode and hardly any other.
    let mut free = arm("solver: (damping_ratio: 0)")?;
    let pulse = |sample: u8| {
        (0.05 * (TAU * first_hz * 0.01 * f64::from(sample)).sine() * (PI * 0.01 * f64::from(sample)).sine().squared())
            as f32
    };
    free.0.edit(Edit::GroundMotion(GroundMotion {
        step_s: 0.01,
        accelerations_g: (0..=100).map(pulse).collect(),
        heading_deg: 0.0,
    }))?;
    free.0.run(1.1);
    let (swings_m, cycle) = (free.swings_m(21.5 / first_hz), (120.0 / first_hz).ceil() as usize);
    let [first_m, last_m] =
        [0, swings_m.len() - cycle].map(|start| largest(swings_m[start..start + cycle].iter().copied()));
    log.near("an undamped cantilever's amplitude after 20 cycles", first_m, last_m, 0.05, "m");
    let rises = swings_m.windows(2).zip(0..).filter(|(pair, _)| pair[0] < 0.0 && pair[1] >= 0.0);
    let rises: Vec<f64> = rises.map(|(pair, tick): (_, u32)| f64::from(tick) + pair[0] / (pair[0] - pair[1])).collect();
    let swung_hz =
        if let [first, .., last] = rises[..] { 120.0 * (rises.len() - 1) as f64 / (last - first) } else { f64::NAN };
    log.near("the frequency at which it swings", first_hz, swung_hz, 0.01, "Hz");
    Ok(())
}

pub(super) fn quake(log: &mut Log) -> Result<(), Invalid> {
    let waves = |seconds: f64| {
        [(0.12, 0.7), (0.15, 1.3), (0.1, 3.1)].map(|(g, hertz)| g * (TAU * hertz * seconds).sine()).iter().sum::<f64>()
    };
    let samples = (0..=500)
        .map(|sample| 0.02 * f64::from(sample))
        .map(|seconds| ((PI * seconds / 10.0).sine().squared() * waves(seconds)) as f32);
    let record = GroundMotion { step_s: 0.02, accelerations_g: samples.collect(), heading_deg: 0.0 };
    log.near(
        "the roof of five stories in a made-up quake, against OpenSees",
        0.1402,
        five_stories()?.greatest_sway_m(&record, 10.0)?,
        0.05,
        "m",
    );
    Ok(())
}

/// A block on a light, level arm that bends sideways with this period. The arm is deep, so that it hardly sags.
fn oscillator(period_s: f64) -> Result<Sample, Invalid> {
    let (length_m, beyond_m, block_kg): (f64, f64, f64) = (20.0, 0.25, 62.5);
    let flexure_m3 = length_m.cubed() / 3.0 + length_m * beyond_m * (length_m + beyond_m);
    // Its own mass counts for 33/140, and depends on the width that is sought.
    let refine = |width_m: f64, _| {
        let stiffness_n_m =
            (block_kg + 33.0 / 140.0 * length_m * 10.0 * width_m * width_m) * (TAU / period_s).squared();
        (stiffness_n_m * flexure_m3 / 200e9 * 1.2).power(0.25)
    };
    let width_m = (0..5).fold(0.0, refine);
    Sample::new(&format!(
        r#"{}, {}, beams: [{}], supports: [(at: (0, 5, -10), kind: Fixed)], solver: (damping_ratio: 0.02),
        blocks: [(at: (0, 5, 10.25), size: (0.5, 0.5, 0.5), material: "wood")]"#,
        elastic_steel(1.0),
        ruler((0.0, 5.0, 10.25)),
        beam((0.0, 5.0, -10.0), (0.0, 5.0, 10.0), [width_m, 10.0 * width_m])
    ))
}

fn el_centro(log: &mut Log, record: &GroundMotion) -> Result<(), Invalid> {
    // Chopra, Dynamics of Structures, section 6.4.
    for (period_s, inches) in [(0.5, 2.67), (1.0, 5.97), (2.0, 7.47)] {
        let found_m = oscillator(period_s)?.greatest_sway_m(record, record.seconds())?;
        log.near(format!("Chopra's peak at a period of {period_s} s"), 0.0254 * inches, found_m, 0.05, "m");
    }
    log.near(
        "the roof of five stories, against OpenSees",
        0.10969,
        five_stories()?.greatest_sway_m(record, record.seconds())?,
        0.05,
        "m",
    );
    Ok(())
}

/// The checks that need the El Centro record of 1940, as Chopra's textbook has it. There are none unless `data` or a
/// folder called `benchmarks` in it has `el_centro_1940/record.csv`.
pub fn recorded_checks(data: &Path) -> Result<Vec<Check>, Invalid> {
    let mut log = Log { group: "El Centro", ..Log::default() };
    let places = ["el_centro_1940", "benchmarks/el_centro_1940"].map(|folder| data.join(folder).join("record.csv"));
    if let Some(path) = places.iter().find(|path| path.is_file()) {
        el_centro(&mut log, &GroundMotion::read(path)?)?;
    }
    Ok(log.checks)
}
