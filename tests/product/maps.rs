//! Floods on maps that have a place on Earth.

use std::fs;

use loadpath_terrain::elevation::{Elevation, Scale};
use tempfile::{TempDir, tempdir};

use super::*;

const FEET: &str = r#"PROJCS["A state plane",GEOGCS["NAD83",DATUM["NAD83",SPHEROID["GRS 1980",6378137,298.257222101]],
    UNIT["degree",0.0174532925199433]],PROJECTION["Transverse_Mercator"],UNIT["foot",0.3048]]"#;

/// A folder with `bed.asc`, of 40 by 10 cells.
fn with_bed(corner: &str, cell: f64, height: impl Fn(usize, usize) -> f64) -> TempDir {
    let (folder, (x, y)) = (tempdir().unwrap(), corner.split_once(' ').unwrap());
    let rows: Vec<String> = (0..10)
        .map(|row| (0..40).map(|column| height(column, row).to_string()).collect::<Vec<_>>().join(" "))
        .collect();
    let text = format!(
        "ncols 40\nnrows 10\nxllcorner {x}\nyllcorner {y}\ncellsize {cell}\nNODATA_value -99\n{}\n",
        rows.join("\n")
    );
    fs::write(folder.path().join("bed.asc"), text).unwrap();
    folder
}

fn read(folder: &TempDir, name: &str) -> Elevation {
    Elevation::read(&folder.path().join(name), Scale::default()).unwrap()
}

#[test]
fn cells_with_no_data_get_no_rain_and_every_output_keeps_the_beds_place() {
    let folder = with_bed("6000000 2100000", 10.0, |column, _| if column < 10 { -99.0 } else { 100.0 });
    fs::write(folder.path().join("bed.prj"), FEET).unwrap();
    let found =
        json(folder.path(), "flood --bed bed.asc --rain 100 --manning 0.04 --seconds 36 --out a.tif --max-depth b.asc");
    ["rain_m3", "volume_m3"]
        .into_iter()
        .for_each(|name| assert_near(&found[name], 300.0 * 3.048 * 3.048 * 0.001, 1e-9));
    for output in [read(&folder, "a.tif"), read(&folder, "b.asc")] {
        assert_eq!((output.placement, output.missing_cells()), (read(&folder, "bed.asc").placement, 100));
        assert!((output.cell_m.unwrap()[0] - 3.048).abs() < 1e-9 && (output.heights[(20, 5)] - 0.001).abs() < 1e-12);
    }
    assert_near(&json(folder.path(), "terrain bed.asc")["max_m"], 30.48, 1e-9);
    assert_near(&json(folder.path(), "terrain bed.asc --height-unit m")["max_m"], 100.0, 1e-9);
}

#[test]
fn terrain_gives_the_corners_in_the_coordinates_that_an_inflow_takes() {
    let folder = with_bed("500000.5 5123456", 10.0, |_, _| 1.0);
    let found = json(folder.path(), "terrain bed.asc");
    assert_eq!(found["corners"]["south_west"], serde_json::json!([500_000.5, 5_123_456.0]));
    assert_eq!(found["corners"]["north_east"], serde_json::json!([500_400.5, 5_123_556.0]));
    json(folder.path(), "flood --bed bed.asc --inflow 500400.5,5123556,1,1 --seconds 1 --out a.asc");
}

#[test]
fn a_grid_in_degrees_gets_the_rain_of_its_true_area() {
    let folder = with_bed("10 59.9986", 1.0 / 3600.0, |column, _| column as f64);
    let found = json(folder.path(), "flood --bed bed.asc --rain 100 --manning 0.04 --seconds 36 --out a.asc");
    // An arc second at 60° north is 30.887 m by half that.
    assert_near(&found["rain_m3"], 400.0 * 30.887 * 15.4437 * 0.001, 0.05);
    assert_eq!(read(&folder, "a.asc").placement, read(&folder, "bed.asc").placement);
}

#[test]
fn a_hydrograph_and_a_storm_give_the_areas_under_them_however_they_are_saved() {
    let folder = with_bed("0 0", 2.0, |_, _| 0.0);
    let triangles = [
        "0,0\n30,4\n60,0\n",
        "A flood\n\nFlow (m3/s);Time (min)\r\n0;0\r\n4;0,5\r\n;\r\n0;1\r\n",
        "\u{feff}t\tq\n0\t0\n30\t4\n60\t0",
    ];
    for text in triangles {
        fs::write(folder.path().join("q.csv"), text).unwrap();
        let found = json(
            folder.path(),
            "flood --bed bed.asc --inflow 10,10,4,q.csv --rain q.csv --manning 0.03 --seconds 80 --out a.asc",
        );
        assert_near(&found["inflow_m3"], 120.0, 1e-9);
        assert_near(&found["volume_m3"], 120.0 + 120.0 / 3.6e6 * 1600.0, 1e-4);
    }
    fs::write(folder.path().join("q.csv"), "0,0\n30,4\n20,0\n").unwrap();
    let flood = "flood --bed bed.asc --seconds 1 --out a.asc";
    assert_refused(&mut loadpath(folder.path(), &format!("{flood} --rain q.csv")), "line 3 is earlier");
    fs::write(folder.path().join("q.csv"), "t,q\nn/a,0\n30,4\n").unwrap();
    assert_refused(&mut loadpath(folder.path(), &format!("{flood} --rain q.csv")), "line 2 is not a time");
    assert_refused(&mut loadpath(folder.path(), &format!("{flood} --rain q.csv --arrival q.csv")), "is an input");
    assert_refused(&mut loadpath(folder.path(), &format!("{flood} --inflow 99,1,1,1")), "off the bed");
}

#[test]
fn gauges_and_maps_show_ritters_dam_break() {
    let (folder, header) = (tempdir().unwrap(), "ncols 400\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 0.1\n");
    fs::write(folder.path().join("bed.asc"), header.to_owned() + &"0 ".repeat(400)).unwrap();
    fs::write(folder.path().join("lake.asc"), header.to_owned() + &"1 ".repeat(150) + &"0 ".repeat(250)).unwrap();
    let outputs = "--out a.asc --max-speed v.asc --arrival t.asc --gauge =dam,15.55,0.05 --gauge-csv g.csv";
    json(folder.path(), &format!("flood --bed bed.asc --depth lake.asc --seconds 3 {outputs}"));
    let (text, wave_m_s) = (fs::read_to_string(folder.path().join("g.csv")).unwrap(), 9.80665_f64.sqrt());
    assert!(text.starts_with(r#""seconds","'=dam_depth_m""#) && text.lines().count() > 500, "{}", &text[..90]);
    let last: Vec<f64> = text.lines().last().unwrap().split(',').map(|cell| cell.parse().unwrap()).collect();
    let (depth_m, speed_m_s) = ((2.0 - 0.55 / 3.0 / wave_m_s).powi(2) / 9.0, 2.0 / 3.0 * (wave_m_s + 0.55 / 3.0));
    assert!(
        last[0] == 3.0 && (last[1] / depth_m - 1.0).abs() < 0.01 && (last[3] / speed_m_s - 1.0).abs() < 0.01,
        "{last:?}"
    );
    // A depth of 1 mm travels at 1.905 √(gh).
    let arrival_s = read(&folder, "t.asc").heights;
    assert!((arrival_s[(245, 0)] * 1.905 * wave_m_s / 9.55 - 1.0).abs() < 0.2 && arrival_s[(399, 0)].is_nan());
    assert!((1.5 * wave_m_s..2.0 * wave_m_s).contains(&read(&folder, "v.asc").heights[(245, 0)]));
}

#[test]
fn an_open_edge_drains_level_ground_and_a_roughness_grid_slows_it() {
    let folder = with_bed("0 0", 1.0, |_, _| 0.3);
    let left_m3 = |manning: &str| {
        let command =
            format!("flood --bed bed.asc --level 0.5 --edges open --manning {manning} --seconds 30 --out a.asc");
        json(folder.path(), &command)["volume_m3"].as_f64().unwrap()
    };
    assert!(left_m3("0.01") < 8.0 && left_m3("bed.asc") == left_m3("0.3") && left_m3("0.3") > 16.0);
}

#[test]
fn a_world_exports_its_ground_where_it_came_from_and_keeps_its_picture_out_of_the_hash() {
    let folder = with_bed("6000000 2100000", 10.0, |column, _| column as f64);
    let here = folder.path();
    fs::write(here.join("bed.prj"), FEET).unwrap();
    for (name, width) in [("photo.png", 80), ("square.png", 20)] {
        let mut encoder = png::Encoder::new(fs::File::create(here.join(name)).unwrap(), width, 20);
        encoder.set_color(png::ColorType::Rgb);
        encoder.write_header().unwrap().write_image_data(&[9, 99, 9].repeat(20 * width as usize)).unwrap();
    }
    let bare = json(here, "run --dem bed.asc --patch 10,2,20,6 --seconds 0.1");
    let draped = json(here, "run --dem bed.asc --patch 10,2,20,6 --seconds 0.1 --aerial photo.png --save world");
    assert_eq!(bare["state_hash"], draped["state_hash"]);
    let saved = loadpath_sim::Simulation::load(&here.join("world")).unwrap();
    let heights = saved.world().resource::<loadpath_sim::Origin>().heights.clone().unwrap();
    assert_eq!(heights.aerial.unwrap().rgb().unwrap(), ((40, 12), &[9, 99, 9].repeat(480)[..]));
    json(here, "run world --seconds 0.01 --export-terrain out.tif");
    let exported = read(&folder, "out.tif");
    assert_eq!((exported.placement.corner, exported.placement.cell), ([6_000_100.0, 2_100_020.0], [10.0; 2]));
    assert!((exported.heights[(0, 0)] - 3.048).abs() < 1e-5 && (exported.cell_m.unwrap()[0] - 3.048).abs() < 1e-9);
    assert_refused(&mut loadpath(here, "run --dem bed.asc --seconds 0.01 --aerial square.png"), "the same extent");
}

#[test]
fn oblong_cells_that_would_make_too_many_squares_are_refused() {
    let folder = tempdir().unwrap();
    let header = "ncols 3000\nnrows 3000\nxllcorner 0\nyllcorner 0\ndx 1\ndy 12\n";
    fs::write(folder.path().join("bed.asc"), header.to_owned() + &("0 ".repeat(3000) + "\n").repeat(3000)).unwrap();
    assert_refused(&mut loadpath(folder.path(), "flood --bed bed.asc --seconds 1 --out a.asc"), "square cells");
}
