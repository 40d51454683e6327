//! Water in the soil, and slip circles.

use loadpath_core::input::Invalid;
use loadpath_mechanics::{
    Grid, Portable,
    circle::{Circle, Section, Station, Thoroughness},
    groundwater::{Aquifer, Layers, Pores},
};

use super::{G, Log, largest};

pub(super) fn infiltration(log: &mut Log) -> Result<(), Invalid> {
    // Silt loam, after Rawls, Brakensiek and Miller (1983).
    let (conductivity_m_s, drawn_m) = (0.0065 / 3600.0, 0.1668 * 0.3402);
    let (ground_m, rock_m, soil) = (Grid::filled(1, 1, 0.0), Grid::filled(1, 1, -20.0), Grid::filled(1, 1, 0));
    let pores = [Pores { conductivity_m_s, suction_m: 0.1668, deficit: 0.3402 }];
    let layers = Layers { cell_m: 1.0, ground_m: &ground_m, rock_m: &rock_m, soil: &soil, pores: &pores };
    let (mut aquifer, mut pond_m) = (Aquifer::dry(1, 1), Grid::filled(1, 1, 1.0));
    (0..3600).for_each(|_| _ = aquifer.soak(layers, &mut pond_m, 1.0, 0.0, 1.0));
    let exact_m = (0..100).fold(0.01, |taken_m: f64, _| {
        conductivity_m_s * 3600.0 + drawn_m * (taken_m / drawn_m).logarithm_of_one_plus()
    });
    log.near("Green-Ampt: the depth taken in from a pond in an hour", exact_m, aquifer.sum_m(), 0.02, "m");

    let (mut aquifer, mut pond_m, rain_m_s) = (Aquifer::dry(1, 1), Grid::filled(1, 1, 0.0), 0.05 / 3600.0);
    let ponds = |_: &u32| {
        pond_m[(0, 0)] += rain_m_s;
        aquifer.soak(layers, &mut pond_m, 1.0, rain_m_s, 1.0);
        pond_m[(0, 0)] > 0.0
    };
    let (found_s, exact_s) =
        ((1..3600).find(ponds), conductivity_m_s * drawn_m / (rain_m_s * (rain_m_s - conductivity_m_s)));
    log.near("Green-Ampt: the time to ponding under 50 mm/h", exact_s, found_s.map_or(f64::NAN, f64::from), 0.02, "s");
    Ok(())
}

/// A block of soil 100 m long on sealed rock, between pools 5 m and 1 m deep.
pub(super) fn dupuit(log: &mut Log) -> Result<(), Invalid> {
    let ground_m = Grid::from_fn(51, 1, |column, _| if column % 50 == 0 { 0.0 } else { 6.0 });
    let (rock_m, soil, seconds) = (ground_m.map(|_| 0.0), ground_m.map(|_| 0), 20_000.0);
    let pores = [Pores { conductivity_m_s: 1e-5, suction_m: 0.1, deficit: 0.2 }];
    let layers = Layers { cell_m: 2.0, ground_m: &ground_m, rock_m: &rock_m, soil: &soil, pores: &pores };
    let (mut aquifer, mut ponds_m) = (Aquifer::dry(51, 1), ground_m.map(|_| 0.0));
    for _ in 0..5000 {
        (ponds_m[(0, 0)], ponds_m[(50, 0)]) = (5.0, 1.0);
        aquifer.flow(layers, &mut ponds_m, seconds);
    }
    log.near("Dupuit: the discharge between two pools", 1.2e-6, (ponds_m[(50, 0)] - 1.0) * 2.0 / seconds, 0.02, "m²/s");
    let error = |column: usize| aquifer.stored_m[(column, 0)] / 0.2 / (25.0 - 0.48 * column as f64).sqrt() - 1.0;
    log.within("Dupuit: the greatest error in the table, as a share", 0.0, largest((1..50).map(error)), 0.02, "");
    Ok(())
}

/// Each point is x, the ground and the water table. The soil is c, φ in degrees, and γ.
fn section(points: &[[f64; 3]], firm_m: f64, [cohesion_pa, friction_deg, unit_weight_n_m3]: [f64; 3]) -> Section {
    let soil = Station {
        firm_m,
        cohesion_pa,
        friction: friction_deg.to_radians().tangent(),
        unit_weight_n_m3,
        ..Station::default()
    };
    let stations = points.iter().map(|&[x_m, ground_m, table_m]| Station { x_m, ground_m, table_m, ..soil });
    Section { stations: stations.collect(), seismic: 0.0 }
}

pub(super) fn circles(log: &mut Log) -> Result<(), Invalid> {
    let worst =
        |section: Section| section.worst_slip(0.1, Thoroughness::FINE).map_or(f64::NAN, |slip| slip.factor_of_safety);
    let acads = [[20.0, 25.0, 0.0], [30.0, 25.0, 0.0], [50.0, 35.0, 0.0], [70.0, 35.0, 0.0]];
    log.near("Bishop: ACADS 1(a), against Slide2", 0.987, worst(section(&acads, 20.0, [3e3, 19.6, 20e3])), 0.03, "");
    let bank = [[0.0, 10.0, -9.0], [12.0, 10.0, -9.0], [32.0, 0.0, -9.0], [52.0, 0.0, -9.0]];
    for (name, firm_m) in [("on a firm base", 0.0), ("on more of the same soil", -5.0)] {
        let found = worst(section(&bank, firm_m, [10e3, 20.0, 20e3]));
        log.near(format!("Bishop: Griffiths and Lane's slope {name}"), 1.38, found, 0.03, "");
    }
    let cut = [[0.0, 0.0, -99.0], [20.0, 0.0, -99.0], [20.0, 5.0, -99.0], [40.0, 5.0, -99.0]];
    let taylor = 3.83 * 30e3 / (20e3 * 5.0);
    log.near(
        "Bishop: a vertical cut in clay, against Taylor",
        taylor,
        worst(section(&cut, -5.0, [30e3, 0.0, 20e3])),
        0.03,
        "",
    );

    // Fredlund and Krahn's is in feet, which serve as meters once the stresses are scaled to water's unit weight.
    let scale = 1000.0 * G / 62.4;
    let circle = Circle {
        center_m: [120.0, 90.0].into(),
        radius_m: 80.0,
        span_m: [120.0 - 5500f64.sqrt(), 120.0 + 1500f64.sqrt()],
    };
    for (name, tables, expected) in
        [("dry", [0.0; 4], 2.08), ("with a water table", [40.0, 220.0 / 7.0, 20.0, 20.0], 1.834)]
    {
        let ground = [[0.0, 60.0], [60.0, 60.0], [140.0, 20.0], [180.0, 20.0]];
        let points: Vec<[f64; 3]> = ground.into_iter().zip(tables).map(|([x, y], table)| [x, y, table]).collect();
        let slip = section(&points, 0.0, [600.0 * scale, 20.0, 120.0 * scale]).slip(circle, 100);
        let found = slip.map_or(f64::NAN, |slip| slip.factor_of_safety);
        log.near(format!("Bishop: Fredlund and Krahn's circle, {name}"), expected, found, 0.03, "");
    }

    let mut drowned = section(&bank, -5.0, [10e3, 20.0, 20e3]);
    drowned.stations.iter_mut().for_each(|station| (station.table_m, station.pond_m) = (15.0, 15.0 - station.ground_m));
    let buoyant = worst(section(&bank, -5.0, [10e3, 20.0, 20e3 - 1000.0 * G]));
    log.near("Bishop: a drowned slope stands as a dry one of buoyant weight", buoyant, worst(drowned), 0.005, "");
    Ok(())
}
