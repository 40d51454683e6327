//! Seeded random damage to records, series, point lists, coordinate systems, designs and the edits of works.

use std::fs;

use loadpath_hazards::GroundMotion;
use loadpath_sim::{Edit, goals::Design};
use loadpath_terrain::elevation::{Elevation, Scale};
use proptest::prelude::*;

use super::{
    garbled::{cases, damage, damaged},
    tables::{rained_mm, series},
    *,
};

const RECORDS: [&str; 3] = [
    "Kobe, 1995\nTime (s),Acceleration (m/s2)\n0,0\n0.02,1.25\n0.04,-2.5\n0.07,0.5\n",
    "# a ; t\nAcc (cm/s2) ; Time (ms)\n0 ; 0\n\"12,5\" ; 20\n-25 ; 40\n",
    "PEER\nACCELERATION IN UNITS OF G\nNPTS= 5, DT= .0200 SEC\n .0E+00 .125E+00-.25E+00\n .5E+00 0\n",
];
const STORM: &str = "A storm\nTime (min),Rain (mm/h)\n0,0\n0.25,40\n0.5,12.5\n2,0\n";
/// A list of points, and the two files that may lie beside it.
const SURVEY: [(&str, &str); 3] = [
    ("a.xyz", "z, y, x\n1.5, 30, 10\n2, 30, 20\n3, 30, 30\n4, 20, 10\nnan, 20, 20\n6, 20, 30\n"),
    (
        "a.prj",
        r#"PROJCS["A", GEOGCS["B", DATUM["C", SPHEROID["D", 6378137, 298.25]],
        UNIT["degree", 0.0174532925199433]], PROJECTION["Mercator_1SP"],
        PARAMETER["scale_factor", 0.99], PARAMETER["false_northing", 5],
        UNIT["foot", 0.3048], AUTHORITY["EPSG", "3395"]], VERTCS["E", UNIT["metre", 1]]"#,
    ),
    (
        "a.xyz.aux.xml",
        "<PAMDataset>\n<Scale> 2 </Scale>\n<Offset> 5 </Offset>\n<UnitType> ft </UnitType>\n</PAMDataset>",
    ),
];
const DESIGN: &str = r#"(
    level: "Cross the brook",
    edits: [
        Span((form: Truss, from: (-4, 0, 0), to: (4, 0, 0), material: "wood", rise: 1, size: 0.08, panels: 2)),
    ],
)"#;
/// What the samples leave out.
const WORKS: &str = r#"(
    name: "Works", size: 32, resolution: 65, terrain: Flat(material: "sand"),
    edges: (all: Absorbing(level: 0.5)),
    wind: (speed_m_s: 5, heading_deg: 30, gusts: 0.2),
    pools: [(at: (0, 0), level: 0.5)],
    village: [(name: "skiff", kind: Boat, at: (-8, -8)), (name: "oats", kind: Field(size: (2, 2)), at: (8, -8))],
    edits: [
        (time: 0, edit: LandDrain((from: (-4, 2), to: (4, 2), depth: 1))),
        (time: 0, edit: Riprap((at: (3, 4), radius: 2, stone: 0.3))),
        (time: 0, edit: Stones([((7, 7), 0.2)])),
        (time: 0, edit: Dispersion(true)),
        (time: 0, edit: Waterwork((from: (6, 6), to: (9, 9), kind: Pump(rate: 0.2, head: 8), follows: (above: 0.1)))),
        (time: 0, edit: RemovePlace("oats")),
    ],
    captured: (under_way: (
        records: [(hazard: (step_s: 0.02, accelerations_g: [0, 0.1, -0.2]), age_s: 0.01)],
        sweeps: [(hazard: (peak_g: 0.1, from_hz: 1, to_hz: 4, seconds: 3), age_s: 1)],
    )),
)"#;

fn works(bytes: Vec<u8>) -> Result<String, String> {
    Sample { name: "works".into(), text: String::new() }.read(bytes)
}

/// With one of its files damaged.
fn survey(victim: usize, spoil: impl Fn(&[u8]) -> Vec<u8>) -> Result<Elevation, Invalid> {
    let folder = tempfile::tempdir().unwrap();
    for (place, (name, text)) in SURVEY.into_iter().enumerate() {
        let bytes = if place == victim { spoil(text.as_bytes()) } else { text.as_bytes().to_vec() };
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    let elevation = Elevation::read(&folder.path().join("a.xyz"), Scale::default())?;
    // Writing goes through the parts of a coordinate system that reading does not.
    elevation.write(&folder.path().join("b.tif")).and(elevation.write(&folder.path().join("b.asc")))?;
    Ok(elevation)
}

#[test]
fn the_files_are_sound_until_they_are_damaged() {
    for text in RECORDS {
        GroundMotion::parse(text).unwrap();
    }
    assert!(rained_mm(series(STORM).unwrap(), 60.0).unwrap() > 0.1);
    survey(0, <[u8]>::to_vec).unwrap().for_world(None).unwrap();
    parse_ron::<Design>(DESIGN).unwrap().build_in(&Scenario::built_in("brook").unwrap()).unwrap();
    works(WORKS.into()).unwrap();
}

proptest! {
    #![proptest_config(cases(300))]

    #[test]
    fn a_garbled_record_is_refused_or_is_one_that_a_world_takes(kind in 0..3_usize, damage in damage()) {
        let text = decode_text(damaged(RECORDS[kind].as_bytes(), &damage));
        if let Ok(record) = GroundMotion::parse(&text) {
            prop_assert!(world("").edit(Edit::GroundMotion(record)).is_ok(), "{}", text);
        }
    }

    #[test]
    fn a_garbled_storm_is_refused_or_rains_no_more_than_its_peak(damage in damage()) {
        let bytes = damaged(STORM.as_bytes(), &damage);
        if let Ok(storm) = series(&bytes) {
            let most_mm = 1.01 * storm.peak() / 60.0 + 1e-9;
            let rained = rained_mm(storm, 60.0).unwrap_or(0.0);
            prop_assert!((0.0..=most_mm).contains(&rained), "{} mm: {}", rained, decode_text(bytes));
        }
    }

    #[test]
    fn a_garbled_point_list_prj_or_aux_is_refused_or_gives_finite_ground(victim in 0..3_usize, damage in damage()) {
        if let Ok(ground) = survey(victim, |clean| damaged(clean, &damage)).and_then(|elevation| elevation.for_world(None)) {
            prop_assert!(ground.cell_m > 0.0 && ground.heights_m.values().iter().all(|height| height.is_finite()));
        }
    }

    #[test]
    fn a_garbled_code_is_refused_or_gives_the_design_that_was_sent(damage in damage()) {
        let sent: Design = parse_ron(DESIGN).unwrap();
        // In short lines, as mail leaves it.
        let lines: Vec<Vec<u8>> = sent.code().unwrap().as_bytes().chunks(20).map(<[u8]>::to_vec).collect();
        if let Ok(arrived) = Design::from_code(&decode_text(damaged(&lines.join(&b'\n'), &damage))) {
            prop_assert_eq!(arrived, sent);
        }
    }

    #[test]
    fn a_garbled_design_is_refused_or_runs(damage in damage()) {
        let text = decode_text(damaged(DESIGN.as_bytes(), &damage));
        let built = parse_ron::<Design>(&text).and_then(|design| design.build_in(&Scenario::built_in("brook")?));
        if let Ok(mut simulation) = built {
            simulation.step(7);
            prop_assert_eq!(number(&simulation, "timing/non_finite_events"), 0.0, "{}", text);
        }
    }

    #[test]
    fn garbled_works_boats_and_shaking_are_refused_or_run(damage in damage()) {
        let bytes = damaged(WORKS.as_bytes(), &damage);
        let outcome = catch_unwind(|| works(bytes.clone()));
        prop_assert!(outcome.is_ok(), "{}", String::from_utf8_lossy(&bytes));
    }
}
