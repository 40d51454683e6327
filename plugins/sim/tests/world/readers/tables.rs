//! Tables of times and values, as people save them.

use loadpath_fluids::{Flood, FloodExtras, Inflow, Series};
use loadpath_hazards::GroundMotion;
use loadpath_mechanics::Grid;

use super::*;

pub(super) fn series(bytes: impl AsRef<[u8]>) -> Result<Series, Invalid> {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(file.path(), bytes).unwrap();
    Series::read(file.path())
}

/// Of 400 m², with walls.
fn dry_basin(seconds: f64) -> Flood {
    Flood {
        bed_m: Grid::filled(2, 2, 0.0),
        depth_m: Grid::filled(2, 2, 0.0),
        cell_m: 10.0,
        seconds,
        rain_mm_h: 0.0,
        manning_n: 0.03,
        gravity_m_s2: G,
        open_edges: false,
        track_greatest: false,
    }
}

pub(super) fn rained_mm(storm: Series, seconds: f64) -> Result<f64, Invalid> {
    let mut extras = FloodExtras::default();
    extras.storm = Some(storm);
    Ok(dry_basin(seconds).run_with(&extras, |_| ())?.volume_m3 / 400.0 * 1000.0)
}

#[test]
fn a_storm_keeps_its_unit_of_time_wherever_its_heading_is() {
    for text in [
        "Boscastle, 2004\nTime (min),Rain,Note\n0,0,dry\n1,60\n2,0\n",
        "Gauge,5\nTime (min),Rain\n# checked\n0,0\n1,60\n2,0\n",
        "# time (min), rain\n0,0\n1,60\n2,0\n",
        "Time (min) Rain (mm/h)\n0 0\n1 60\n2 0\n",
        "time in minutes  rain mm/h\n0 0\n1 60\n2 0\n",
        "Zeit (Minuten);Regen\r0;0\r1;60\r2;0\r",
        "Boscastle, 2004\n0,0\n1e-320,0.01\n60,60\n120,0\n",
    ] {
        let found_mm = rained_mm(series(text).unwrap(), 130.0).unwrap();
        assert!((found_mm - 1.0).abs() < 0.01, "{found_mm} mm from {text}");
    }
}

#[test]
fn a_record_keeps_its_unit_past_a_comment() {
    let record = GroundMotion::parse("t,a (m/s2)\n# checked\n0,0\n0.02,9.80665\n").unwrap();
    assert_near(record.peak_g().into(), 1.0, 1e-6);
}

#[test]
fn a_spoilt_or_doubtful_row_is_refused_by_its_line_in_every_table() {
    for (rows, line) in [
        ("n/a,0\n1,1\n2,0", "line 2"),
        ("0,oops,note\n1,1\n2,0", "line 2"),
        ("#REF!,0\n1,1\n2,0", "line 2"),
        ("0,0\n#N/A,1\n2,0", "line 3"),
        ("0,0.5\n1,\"1,200\"\n2,0", "line 3"),
        ("0;0,5\n1;1.200\n2;0", "line 3"),
    ] {
        let text = format!("t,value\n{rows}");
        for error in [series(&text).unwrap_err(), GroundMotion::parse(&text).unwrap_err()] {
            assert!(error.0.contains(line), "{text}: {error}");
        }
    }
    assert_eq!(series("0;0\n1;1,200").unwrap().peak(), 1.2);
}

#[test]
fn thousands_are_read_where_they_can_be_nothing_else() {
    for text in ["0,0\n1,\"1,200.5\"", "0;0\n1;1.200,5", "0;0\n1;1\u{a0}200,5"] {
        assert_eq!(series(text).unwrap().peak(), 1200.5, "{text}");
    }
    assert!(series("0;0\n1;1.20,5").unwrap_err().0.contains("line 2"));
}

#[test]
fn a_table_of_too_many_lines_is_refused() {
    assert!(series("\r".repeat(100_001)).unwrap_err().0.contains("the number of lines"));
    assert!(GroundMotion::parse(&"\n".repeat(500_001)).unwrap_err().0.contains("the number of lines"));
    assert!(GroundMotion::parse(&"0,0\n".repeat(240_001)).unwrap_err().0.contains("the number of samples"));
}

#[test]
fn an_inflow_that_would_run_for_ever_is_refused() {
    let mut extras = FloodExtras::default();
    extras.inflows.push(Inflow { cells: vec![(0, 0)], rate: Series::steady(1.0) });
    assert!(dry_basin(1e15).run_with(&extras, |_| ()).err().unwrap().0.contains("past the limit"));
}
