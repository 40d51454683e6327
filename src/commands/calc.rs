mod circle;

use clap::Subcommand;
use loadpath_core::{
    Materials, Structural,
    input::{Invalid, positive, within},
};
use loadpath_mechanics::{
    Portable,
    elasticity::{Elastic, Tensor},
    fatigue::FatigueCurve,
    overload,
    planet::Planet,
    section::{Rectangle, SectionForces},
    slope::Slope,
    substeps::{self, SpringRate},
};
use serde_json::{Value, json};

use crate::{output::Output, world_args::numbers};

/// No force, stress or stiffness in the game comes near this.
const HUGE: f64 = 1e18;

/// Work one of the game's formulas, in SI units
#[derive(clap::Args)]
#[command(after_help = "Example:\n  loadpath calc planet --distance 5000")]
pub struct Args {
    #[command(subcommand)]
    formula: Formula,
}

#[derive(Subcommand)]
enum Formula {
    Slope(SlopeArgs),
    Circle(circle::Args),
    Substeps(SubstepArgs),
    Stress(StressArgs),
    Section(SectionArgs),
    Fatigue(FatigueArgs),
    Planet(PlanetArgs),
}

pub fn execute(args: Args, output: Output) -> Result<(), Invalid> {
    output.show(match args.formula {
        Formula::Slope(args) => slope(args),
        Formula::Circle(args) => circle::worst(args),
        Formula::Substeps(args) => substeps(args),
        Formula::Stress(args) => stress(args),
        Formula::Section(args) => section(args),
        Formula::Fatigue(args) => fatigue(args),
        Formula::Planet(args) => planet(args),
    }?);
    Ok(())
}

/// The factor of safety of an infinite slope, by Mohr-Coulomb
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "Example:\n  loadpath calc slope --angle 30 --friction-angle 33 --cohesion 0 --unit-weight 18000 --depth 2"
)]
struct SlopeArgs {
    #[arg(long, value_name = "DEG")]
    angle: f64,
    #[arg(long, value_name = "DEG")]
    friction_angle: f64,
    #[arg(long, value_name = "PA")]
    cohesion: f64,
    #[arg(long, value_name = "N_PER_M3")]
    unit_weight: f64,
    /// Of the slip plane, measured vertically
    #[arg(long, value_name = "M")]
    depth: f64,
    #[arg(long, value_name = "PA", default_value_t = 0.0)]
    pore_pressure: f64,
    /// Take the pore pressure of soaked soil, with seepage down the slope
    #[arg(long, conflicts_with = "pore_pressure")]
    soaked: bool,
    /// Put the slope under level standing water
    #[arg(long, conflicts_with_all = ["pore_pressure", "soaked"])]
    submerged: bool,
    /// A vertical load for each square meter of map
    #[arg(long, value_name = "PA", default_value_t = 0.0)]
    surcharge: f64,
}

fn slope(args: SlopeArgs) -> Result<Value, Invalid> {
    within("--angle", args.angle, 0.0..=90.0).and(within("--friction-angle", args.friction_angle, 0.0..=89.0))?;
    positive("--unit-weight", args.unit_weight).and(positive("--depth", args.depth))?;
    let amounts = [
        ("--cohesion", args.cohesion),
        ("--unit-weight", args.unit_weight),
        ("--depth", args.depth),
        ("--pore-pressure", args.pore_pressure),
        ("--surcharge", args.surcharge),
    ];
    amounts.into_iter().try_for_each(|(name, value)| within(name, value, 0.0..=HUGE))?;
    let slope = Slope {
        gradient: args.angle.to_radians().tangent(),
        friction: args.friction_angle.to_radians().tangent(),
        cohesion_pa: args.cohesion,
        unit_weight_n_m3: args.unit_weight,
        depth_m: args.depth,
        pore_pressure_pa: args.pore_pressure,
        ..Slope::default()
    };
    let slope = if args.soaked || args.submerged { slope.with_water(1.0, args.submerged.into()) } else { slope };
    Ok(json!(slope.with_surcharge(args.surcharge).stresses()))
}

/// How many substeps springs need in a frame
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "Example:\n  loadpath calc substeps --spring 1e6,0,1 --safety 0.9 --frame 0.008333 --max 64"
)]
struct SubstepArgs {
    /// Stiffness and the inverse mass at each end, 0 being static. May be given many times
    #[arg(long, value_name = "K,INV_MASS_A,INV_MASS_B", allow_hyphen_values = true, value_parser = numbers::<3>)]
    spring: Vec<[f64; 3]>,
    #[arg(long, value_name = "S")]
    safety: f64,
    #[arg(long, value_name = "SECONDS")]
    frame: f64,
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    max: u32,
}

fn substeps(args: SubstepArgs) -> Result<Value, Invalid> {
    positive("--safety", args.safety).and(positive("--frame", args.frame))?;
    args.spring
        .iter()
        .flat_map(|spring| &spring[1..])
        .try_for_each(|&inverse| within("an inverse mass", inverse, 0.0..=HUGE))?;
    let springs: Vec<_> =
        args.spring.iter().map(|&[stiffness_n_m, a, b]| SpringRate { stiffness_n_m, inverse_masses: [a, b] }).collect();
    Ok(json!(substeps::for_springs(&springs, args.safety, args.frame, args.max)))
}

/// Elastic constants, and the stress that a strain gives
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "Example:\n  loadpath calc stress --youngs 200e9 --poisson 0.3 --strain 1e-3,-3e-4,-3e-4,0,0,0"
)]
struct StressArgs {
    #[arg(long, value_name = "PA")]
    youngs: f64,
    #[arg(long, value_name = "NU")]
    poisson: f64,
    /// Tensor components; a shear is half the engineering angle
    #[arg(long, value_name = "XX,YY,ZZ,XY,YZ,ZX", allow_hyphen_values = true, value_parser = numbers::<6>, default_value = "0,0,0,0,0,0")]
    strain: [f64; 6],
}

fn stress(args: StressArgs) -> Result<Value, Invalid> {
    positive("--youngs", args.youngs).and(within("--youngs", args.youngs, 0.0..=HUGE)).and(within(
        "--poisson",
        args.poisson,
        -0.9999..=0.4999,
    ))?;
    args.strain.into_iter().try_for_each(|strain| within("--strain", strain, -1.0..=1.0))?;
    let (elastic, [xx, yy, zz, xy, yz, zx]) = (Elastic { youngs_pa: args.youngs, poisson: args.poisson }, args.strain);
    let stress = elastic.stress_pa(Tensor { xx, yy, zz, xy, yz, zx });
    Ok(json!({
        "shear_modulus_pa": elastic.shear_modulus_pa(),
        "bulk_modulus_pa": elastic.bulk_modulus_pa(),
        "lame_pa": elastic.lame_pa(),
        "stress_pa": stress,
        "invariants": stress.invariants(),
        "von_mises_pa": stress.von_mises(),
        "principal_pa": stress.principal(),
    }))
}

/// The stresses and utilization of a rectangular section whose axis is x
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "Example:\n  loadpath calc section --width 0.1 --depth 0.2 --material wood --bending 0,15000 --shear 5000,0"
)]
struct SectionArgs {
    /// Along z
    #[arg(long, value_name = "M")]
    width: f64,
    /// Along y
    #[arg(long, value_name = "M")]
    depth: f64,
    #[arg(long, value_name = "NAME", default_value = "steel")]
    material: String,
    /// Tension is positive
    #[arg(long, value_name = "N", default_value_t = 0.0)]
    axial: f64,
    /// In newtons along y and z
    #[arg(long, value_name = "VY,VZ", allow_hyphen_values = true, value_parser = numbers::<2>, default_value = "0,0")]
    shear: [f64; 2],
    /// In N·m about y and z
    #[arg(long, value_name = "MY,MZ", allow_hyphen_values = true, value_parser = numbers::<2>, default_value = "0,0")]
    bending: [f64; 2],
    #[arg(long, value_name = "NM", default_value_t = 0.0)]
    torsion: f64,
    /// The effective length, to screen for buckling
    #[arg(long, value_name = "M")]
    length: Option<f64>,
}

fn section(args: SectionArgs) -> Result<Value, Invalid> {
    let lengths = [("--width", Some(args.width)), ("--depth", Some(args.depth)), ("--length", args.length)];
    lengths
        .into_iter()
        .try_for_each(|(name, length)| length.map_or(Ok(()), |length| within(name, length, 1e-6..=1e6)))?;
    within("--axial", args.axial, -HUGE..=HUGE).and(within("--torsion", args.torsion, -HUGE..=HUGE))?;
    let ((material, youngs_pa), section) = (
        Materials::built_in().find_structural(&args.material)?,
        Rectangle { depth_m: args.depth, width_m: args.width },
    );
    let stresses = section.stresses(&SectionForces {
        axial_n: args.axial,
        shear_n: args.shear,
        torsion_nm: args.torsion,
        bending_nm: args.bending,
    });
    let (mut utilization, buckling_n) = (
        stresses.utilization(&material.strengths),
        args.length.map(|length_m| section.buckling_load_n(youngs_pa, length_m)),
    );
    utilization.buckling = buckling_n.map_or(0.0, |buckling_n| (-args.axial / buckling_n).max(0.0));
    let (ratio, mode) = utilization.governing();
    Ok(json!({
        "area_m2": section.area_m2(),
        "stresses": stresses,
        "buckling_load_n": buckling_n,
        "utilization": utilization,
        "mode": mode,
        "peak_utilization": ratio,
        "factor_of_safety": (ratio > 0.0).then(|| ratio.recip()),
        "seconds_to_failure": (ratio > 1.0).then(|| overload::damage_rate(ratio).recip()),
    }))
}

/// The life of a material under a repeated stress
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "Example:\n  loadpath calc fatigue --material steel --amplitude 175e6 --cycles 500"
)]
struct FatigueArgs {
    #[arg(long, value_name = "NAME", default_value = "steel")]
    material: String,
    /// Half the range
    #[arg(long, value_name = "PA")]
    amplitude: f64,
    #[arg(long, value_name = "PA", default_value_t = 0.0)]
    mean: f64,
    /// Give Miner's damage after this many
    #[arg(long, value_name = "N", default_value_t = 1.0)]
    cycles: f64,
}

fn fatigue(args: FatigueArgs) -> Result<Value, Invalid> {
    within("--amplitude", args.amplitude, 0.0..=HUGE).and(within("--mean", args.mean, -HUGE..=HUGE)).and(within(
        "--cycles",
        args.cycles,
        0.0..=HUGE,
    ))?;
    let (Structural { strengths, fatigue: curve, .. }, _) = Materials::built_in().find_structural(&args.material)?;
    let [low, high] = [-args.amplitude, args.amplitude].map(|swing| (args.mean + swing) / strengths.tensile_pa);
    let life = curve.cycles_to_failure(low, high);
    Ok(json!({
        "stress_ratio": FatigueCurve::reversed_equivalent(low, high),
        "endurance_ratio": curve.endurance_ratio,
        "exponent": curve.exponent(),
        "cycles_to_failure": life,
        "damage": life.map_or(0.0, |life| args.cycles / life),
        "static_overload": high > 1.0 || -low * strengths.tensile_pa > strengths.compressive_pa,
    }))
}

/// The planet that a world is a patch of
#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "Example:\n  loadpath calc planet --distance 5000 --depth 100000 --latitude 46"
)]
struct PlanetArgs {
    /// Along the tangent plane, for the curvature drop
    #[arg(long, value_name = "M", default_value_t = 128.0)]
    distance: f64,
    /// Name the layer this far down
    #[arg(long, value_name = "M", default_value_t = 0.0)]
    depth: f64,
    #[arg(long, value_name = "DEG", default_value_t = 0.0)]
    latitude: f64,
    #[arg(long, value_name = "DEG", default_value_t = 0.0)]
    longitude: f64,
}

fn planet(args: PlanetArgs) -> Result<Value, Invalid> {
    let planet = Planet { latitude_deg: args.latitude, longitude_deg: args.longitude, ..Planet::default() };
    within("--distance", args.distance, 0.0..=planet.radius_m).and(within(
        "--depth",
        args.depth,
        0.0..=planet.radius_m,
    ))?;
    within("--latitude", args.latitude, -90.0..=90.0).and(within("--longitude", args.longitude, -360.0..=360.0))?;
    let mut value = json!(planet.describe(args.distance));
    value["layer"] = json!(planet.layer_at(args.depth).map(|layer| &layer.name));
    Ok(value)
}
