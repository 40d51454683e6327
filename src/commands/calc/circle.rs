use loadpath_core::input::{Invalid, within};
use loadpath_mechanics::{
    Portable,
    circle::{Section, Station, Thoroughness},
};
use serde_json::{Value, json};

use super::HUGE;
use crate::world_args::numbers;

const MOST_POINTS: usize = 2000;
const FARTHEST_M: f64 = 1e7;
/// The shortest circle that is tried, as a share of the ground's relief.
const SHORTEST_SHARE: f64 = 0.02;

/// The worst slip circle in a section of one soil, by Bishop's simplified method
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "Example:\n  loadpath calc circle --ground 20,25 --ground 30,25 --ground 50,35 --ground 70,35 --base 20 \
        --cohesion 3000 --friction-angle 19.6 --unit-weight 20000"
)]
pub struct Args {
    /// A point of the ground, in meters. Give two or more, from one end to the other
    #[arg(long, value_name = "X,Y", required = true, allow_hyphen_values = true, value_parser = numbers::<2>)]
    ground: Vec<[f64; 2]>,
    /// The level of firm ground, which no circle goes below
    #[arg(long, value_name = "Y")]
    base: f64,
    #[arg(long, value_name = "PA")]
    cohesion: f64,
    #[arg(long, value_name = "DEG")]
    friction_angle: f64,
    #[arg(long, value_name = "N_PER_M3")]
    unit_weight: f64,
    /// A point of the water table, which is level past its ends. Above the ground it is standing water
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = numbers::<2>)]
    water: Vec<[f64; 2]>,
}

/// The points from left to right.
fn in_order(flag: &str, mut points: Vec<[f64; 2]>) -> Result<Vec<[f64; 2]>, Invalid> {
    within(&format!("the number of {flag} points"), points.len() as f64, 0.0..=MOST_POINTS as f64)?;
    points.iter().flatten().try_for_each(|&meters| within(flag, meters, -FARTHEST_M..=FARTHEST_M))?;
    if points.first().zip(points.last()).is_some_and(|(first, last)| first[0] > last[0]) {
        points.reverse();
    }
    match points.windows(2).find(|pair| pair[1][0] < pair[0][0]) {
        Some(pair) => Err(Invalid::new(format!(
            "{flag} turns back at x = {}; give its points from one end to the other",
            pair[0][0]
        ))),
        None => Ok(points),
    }
}

fn level_m(line: &[[f64; 2]], x_m: f64) -> Option<f64> {
    match line.split_at(line.partition_point(|point| point[0] <= x_m)) {
        ([.., [start, from]], [[end, to], ..]) => Some(from + (to - from) * (x_m - start) / (end - start)),
        ([.., only], []) | ([], [only, ..]) => Some(only[1]),
        ([], []) => None,
    }
}

/// The ground's points, with one more wherever the water bends or meets it.
fn with_shores(ground: &[[f64; 2]], water: &[[f64; 2]]) -> Vec<[f64; 2]> {
    let is_new =
        |x_m: &f64| *x_m > ground[0][0] && *x_m < ground[ground.len() - 1][0] && ground.iter().all(|at| at[0] != *x_m);
    let bends = water.iter().map(|point| point[0]).filter(is_new).filter_map(|x_m| Some([x_m, level_m(ground, x_m)?]));
    let mut points: Vec<[f64; 2]> = ground.iter().copied().chain(bends).collect();
    points.sort_by(|a, b| a[0].total_cmp(&b[0]));
    let mut all = vec![points[0]];
    for pair in points.windows(2) {
        let [first, last] =
            [pair[0], pair[1]].map(|[x_m, y_m]| level_m(water, x_m).map_or(0.0, |level_m| level_m - y_m));
        if first * last < 0.0 {
            all.push([0, 1].map(|axis| pair[0][axis] + (pair[1][axis] - pair[0][axis]) * first / (first - last)));
        }
        all.push(pair[1]);
    }
    all
}

pub fn worst(args: Args) -> Result<Value, Invalid> {
    let (ground, water) = (in_order("--ground", args.ground)?, in_order("--water", args.water)?);
    if ground.iter().all(|point| point[0] == ground[0][0]) {
        return Err(Invalid::new("--ground needs at least two points, at different x"));
    }
    let levels = || ground.iter().map(|point| point[1]);
    let (lowest_m, highest_m) = (levels().fold(f64::MAX, f64::min), levels().fold(f64::MIN, f64::max));
    within("--base, which cannot be above the ground,", args.base, -FARTHEST_M..=lowest_m)?;
    within("--friction-angle", args.friction_angle, 0.0..=89.0).and(within("--cohesion", args.cohesion, 0.0..=HUGE))?;
    within("--unit-weight, in N/m³ and not kN/m³,", args.unit_weight, 100.0..=HUGE)?;
    let station = |[x_m, ground_m]: [f64; 2]| {
        let table_m = level_m(&water, x_m).unwrap_or(args.base);
        Station {
            x_m,
            ground_m,
            firm_m: args.base,
            table_m,
            pond_m: (table_m - ground_m).max(0.0),
            surcharge_pa: 0.0,
            cohesion_pa: args.cohesion,
            friction: args.friction_angle.to_radians().tangent(),
            unit_weight_n_m3: args.unit_weight,
        }
    };
    let section = Section { stations: with_shores(&ground, &water).into_iter().map(station).collect(), seismic: 0.0 };
    let slip = section.worst_slip(SHORTEST_SHARE * (highest_m - lowest_m), Thoroughness::FINE);
    let circle = slip.as_ref().map(|slip| slip.circle);
    Ok(json!({
        "factor_of_safety": slip.as_ref().map(|slip| slip.factor_of_safety),
        "center_m": circle.map(|circle| circle.center_m),
        "radius_m": circle.map(|circle| circle.radius_m),
        "ends_m": circle.map(|circle| circle.span_m.map(|x_m| [x_m, circle.base_m(x_m)])),
        "driving_n_per_m": slip.map(|slip| slip.driving_n),
    }))
}
