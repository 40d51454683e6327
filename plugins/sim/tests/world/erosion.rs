//! Running water and the ground under it.

use loadpath_core::inspection::{Target, inspect};
use loadpath_fluids::Fluids;
use loadpath_terrain::Terrain;

use super::*;

/// A stream down a slope of 3°, after 20 s.
fn stream(material: &str, more: &str) -> Simulation {
    let mut simulation = world(&format!(
        r#"terrain: Slope(material: "{material}", angle: 3, height: 2, soil_depth: 2), edges: (south: Open), time_lapse: 30,
        sources: [(kind: Spring, at: (0, -26), radius: 2, rate: 2)], {more}"#
    ));
    simulation.run(20.0);
    assert_ledgers_balance(&simulation);
    simulation
}

fn eroded_m3(simulation: &Simulation) -> f64 {
    number(simulation, "terrain/erosion/eroded_m3")
}

#[test]
fn sand_goes_first_then_loam_and_turf_and_rock_hold() {
    let [sand, loam, turf, rock] =
        ["sand", "soil", "rooted soil", "granite"].map(|material| eroded_m3(&stream(material, "")));
    assert!(
        sand > 5.0 && sand > loam && loam > 0.1 && turf < 0.01 * loam && rock == 0.0,
        "{sand} {loam} {turf} {rock}"
    );
}

#[test]
fn riprap_holds_a_bed_unless_its_stones_are_too_small() {
    let armored = |stone: f64| stream("sand", &format!("riprap: [(at: (0, 0), radius: 60, stone: {stone})]"));
    let (boulders, grit) = (armored(0.4), armored(0.003));
    assert_eq!([eroded_m3(&boulders), number(&boulders, "terrain/erosion/riprap_washed_away")], [0.0; 2]);
    assert!(eroded_m3(&grit) > 1.0 && number(&grit, "terrain/erosion/riprap_washed_away") > 0.0);
}

#[test]
fn time_lapse_changes_no_bit_of_the_water_on_rock() {
    let depths = |lapse: u32| {
        let mut simulation = world(&format!(
            r#"terrain: Slope(material: "granite", angle: 5, height: 2, soil_depth: 0), rain: 300, time_lapse: {lapse},
            sources: [(kind: Spring, at: (0, -20), radius: 2, rate: 2)]"#
        ));
        simulation.run(4.0);
        assert_eq!(number(&simulation, "timing/time_lapse"), f64::from(lapse));
        simulation.world().resource::<Fluids>().water().depths()
    };
    assert!(depths(1) == depths(5000));
}

#[test]
fn the_stream_table_cuts_a_channel_and_builds_a_delta_within_half_a_minute() {
    let mut simulation = built_in("stream-table");
    let first_m = simulation.world().resource::<Terrain>().heights().clone();
    simulation.run(30.0);
    let terrain = simulation.world().resource::<Terrain>();
    let rises_m = |z: f32| {
        let cells = terrain.cells_in(Vec2::new(-20.0, z - 1.0), Vec2::new(20.0, z + 1.0));
        cells.map(|cell| terrain.heights()[cell] - first_m[cell]).collect::<Vec<_>>()
    };
    let cut = rises_m(-13.0).iter().filter(|&&rise_m| rise_m < -0.1).count();
    assert!((4..rises_m(-13.0).len() / 4).contains(&cut), "{cut} cells are cut, which is no channel");
    assert!(rises_m(-2.0).iter().any(|&rise_m| rise_m > 0.05));
    assert_ledgers_balance(&simulation);

    let mut copy = reloaded(&simulation);
    simulation.run(1.0);
    copy.run(1.0);
    assert_eq!(hash(&simulation), hash(&copy));
}

#[test]
fn an_overtopped_earth_dam_cuts_its_own_breach() {
    let mut simulation = built_in("earth-dam");
    let crest_m = ground_m(&simulation, 1.0, -2.0);
    simulation.run(70.0);
    assert!(
        ground_m(&simulation, 1.0, -2.0) < 0.4 * crest_m,
        "{} of {crest_m} m is left",
        ground_m(&simulation, 1.0, -2.0)
    );
    assert_ledgers_balance(&simulation);
}

#[test]
fn a_pier_scours_until_its_footing_lets_go() {
    let mut simulation = world(
        r#"size: 32, resolution: 65, terrain: Flat(material: "sand"), time_lapse: 200, pools: [(at: (5, 5), level: 1)],
        edges: (north: Level([(0, 1.4)]), south: Level([(0, 0.6)])),
        blocks: [(at: (0, 1.4, 0), size: (0.8, 3, 0.8), material: "concrete", anchored: true)]"#,
    );
    simulation.run(40.0);
    assert!(ground_m(&simulation, 8.0, 0.0) > -0.25, "the whole bed has gone down");
    assert_eq!(value(&simulation, "breaks/0/mode"), "undermined");
}

#[test]
fn a_stream_over_dry_sand_does_not_dry_up_in_time_lapse() {
    let water_m3 = |lapse: u32| {
        let mut simulation = world(&format!(
            r#"terrain: Slope(material: "sand", angle: 3, height: 2, soil_depth: 30), time_lapse: {lapse},
            sources: [(kind: Spring, at: (0, -26), radius: 2, rate: 2)], riprap: [(at: (0, 0), radius: 60, stone: 0.4)]"#
        ));
        simulation.run(10.0);
        assert_ledgers_balance(&simulation);
        number(&simulation, "water/volume_m3")
    };
    assert_near(water_m3(1000), water_m3(1), 0.1);
}

#[test]
fn the_inspector_gives_the_bed_load_of_meyer_peter_and_muller() {
    let simulation = stream("sand", "");
    let water = simulation.world().resource::<Fluids>().water();
    let cell =
        (0..65).map(|column| (column, 16)).max_by(|&a, &b| water.depth_m(a).total_cmp(&water.depth_m(b))).unwrap();
    let sheet = inspect(simulation.world(), Target::Cell(cell)).unwrap();
    let first = |label: &str| {
        sheet.find(label).unwrap().values[0].to_string().split(' ').next().unwrap().parse::<f64>().unwrap()
    };
    let shields = first("bed shear τ, threshold τc") / (1650.0 * G * 3e-4);
    assert_near(first("bed load"), 1000.0 * 8.0 * (shields - 0.047).powf(1.5) * (1.65 * G * 27e-12).sqrt(), 0.02);
}

#[test]
fn many_small_changes_round_the_soil_ledger_no_more_than_one_sum_of_the_heights_does() {
    let simulation = stream("sand", "");
    let terrain = simulation.world().resource::<Terrain>();
    let cell_m = number(&simulation, "terrain/cell_m");
    let sum_m3: f64 = terrain.heights().values().iter().map(|height_m| height_m.abs() * cell_m * cell_m).sum();
    let residual_m3 = number(&simulation, "terrain/residual_m3");
    assert!(residual_m3.abs() < 4.0 * f64::EPSILON * sum_m3, "{residual_m3} of {sum_m3}");
}
