//! The game's own slope, section and fatigue formulas as models. Their parameters are the inputs of the same name.

use std::ops::RangeInclusive;

use loadpath_core::{
    Materials, Structural,
    input::{self, Invalid, within},
};
use loadpath_mechanics::{
    Portable,
    fatigue::FatigueCurve,
    section::{Rectangle, SectionForces, Strengths},
    slope::Slope,
};

use crate::{Control, Evaluate, Run, Study};

/// No force or stress in the game comes near this.
const LARGEST_VALUE: f64 = 1e18;
const ANY: RangeInclusive<f64> = -LARGEST_VALUE..=LARGEST_VALUE;
const AMOUNT: RangeInclusive<f64> = 0.0..=LARGEST_VALUE;
const SIZE: RangeInclusive<f64> = 1e-6..=LARGEST_VALUE;
const SHARE: RangeInclusive<f64> = 0.0..=1.0;

/// A name, the values it may take, and its value if no input has that name.
type Parameter = (&'static str, RangeInclusive<f64>, Option<f64>);

struct Calculation<const N: usize> {
    parameters: [Parameter; N],
    /// The parameter that each input is.
    places: Vec<usize>,
    formula: fn([f64; N]) -> f64,
}

fn calculation<const N: usize>(
    study: &Study,
    parameters: [Parameter; N],
    formula: fn([f64; N]) -> f64,
) -> Result<Box<dyn Evaluate>, Invalid> {
    let names = parameters.iter().map(|parameter| parameter.0);
    let place = |input: &crate::Input| {
        let found = names.clone().position(|name| name == input.name);
        found.ok_or_else(|| input::unknown("input", &input.name, names.clone()))
    };
    let places = study.inputs.iter().map(place).collect::<Result<Vec<_>, _>>()?;
    if let Some((name, ..)) =
        parameters.iter().find(|(name, _, usual)| usual.is_none() && study.input_named(name).is_err())
    {
        return Err(Invalid::new(format!("this model needs an input `{name}`; one that is known may be `Fixed(...)`")));
    }
    let model = Calculation { parameters, places, formula };
    model.run(&study.medians(), &Control::default()).map_err(|error| error.at("with each input at its median"))?;
    Ok(Box::new(model))
}

impl<const N: usize> Evaluate for Calculation<N> {
    fn run(&self, values: &[f64], _: &Control) -> Result<Run, Invalid> {
        let mut all = self.parameters.each_ref().map(|(_, _, usual)| usual.unwrap_or_default());
        for (&place, &value) in self.places.iter().zip(values) {
            let (name, range, _) = &self.parameters[place];
            all[place] = within(name, value, range.clone()).map(|()| value)?;
        }
        Ok(Run::new((self.formula)(all), true))
    }
}

pub(crate) fn slope(study: &Study) -> Result<Box<dyn Evaluate>, Invalid> {
    let parameters = [
        ("angle", 0.0..=90.0, None),
        ("friction_angle", 0.0..=89.0, None),
        ("cohesion", AMOUNT, None),
        ("unit_weight", SIZE, None),
        ("depth", SIZE, None),
        ("pore_pressure", AMOUNT, Some(0.0)),
        ("saturation", SHARE, Some(0.0)),
        ("submerged", SHARE, Some(0.0)),
        ("surcharge", AMOUNT, Some(0.0)),
    ];
    calculation(study, parameters, |values| {
        let [angle, friction, cohesion_pa, unit_weight_n_m3, depth_m, pore_pa, saturation, submerged, load_pa] = values;
        let [gradient, friction] = [angle, friction].map(|degrees| degrees.to_radians().tangent());
        let dry = Slope { gradient, friction, cohesion_pa, unit_weight_n_m3, depth_m, ..Slope::default() };
        let mut slope = dry.with_water(saturation, submerged).with_surcharge(load_pa);
        slope.pore_pressure_pa += pore_pa;
        slope.stresses().factor_of_safety.unwrap_or(f64::INFINITY)
    })
}

pub(crate) fn section(study: &Study, material: &str) -> Result<Box<dyn Evaluate>, Invalid> {
    let (Structural { strengths, .. }, youngs_pa) = Materials::built_in().find_structural(material)?;
    let parameters = [
        ("width", SIZE, None),
        ("depth", SIZE, None),
        ("axial", ANY, Some(0.0)),
        ("shear_y", ANY, Some(0.0)),
        ("shear_z", ANY, Some(0.0)),
        ("bending_y", ANY, Some(0.0)),
        ("bending_z", ANY, Some(0.0)),
        ("torsion", ANY, Some(0.0)),
        ("tensile_strength", SIZE, Some(strengths.tensile_pa)),
        ("compressive_strength", SIZE, Some(strengths.compressive_pa)),
        ("shear_strength", SIZE, Some(strengths.shear_pa)),
        ("youngs", SIZE, Some(youngs_pa)),
        ("length", SIZE, Some(0.0)),
        ("load_factor", AMOUNT, Some(1.0)),
        ("strength_factor", SIZE, Some(1.0)),
    ];
    calculation(study, parameters, |values| {
        let [width_m, depth_m, forces @ .., _, _, _, _, _, load, strength] = values;
        let [.., tensile_pa, compressive_pa, shear_pa, youngs_pa, length_m, _, _] = values;
        let [axial_n, shear_y, shear_z, about_y, about_z, torsion_nm] = forces.map(|force| force * load);
        let forces = SectionForces { axial_n, shear_n: [shear_y, shear_z], torsion_nm, bending_nm: [about_y, about_z] };
        let (section, strengths) = (Rectangle { depth_m, width_m }, Strengths { tensile_pa, compressive_pa, shear_pa });
        let mut utilization = section.stresses(&forces).utilization(&strengths.scaled(strength));
        utilization.buckling = -axial_n / section.buckling_load_n(youngs_pa, length_m);
        utilization.governing().0.abs().recip()
    })
}

pub(crate) fn fatigue(study: &Study, material: &str) -> Result<Box<dyn Evaluate>, Invalid> {
    let (Structural { strengths, fatigue, .. }, _) = Materials::built_in().find_structural(material)?;
    let parameters = [
        ("amplitude", AMOUNT, None),
        ("mean", ANY, Some(0.0)),
        ("cycles", AMOUNT, None),
        ("tensile_strength", SIZE, Some(strengths.tensile_pa)),
        ("endurance_ratio", 0.01..=0.99, Some(fatigue.endurance_ratio)),
        ("endurance_cycles", 2.0..=1e12, Some(fatigue.endurance_cycles)),
    ];
    calculation(study, parameters, |[amplitude_pa, mean_pa, cycles, strength_pa, endurance_ratio, endurance_cycles]| {
        let [low, high] = [-amplitude_pa, amplitude_pa].map(|swing| (mean_pa + swing) / strength_pa);
        let life = FatigueCurve { endurance_ratio, endurance_cycles }.cycles_to_failure(low, high);
        life.map_or(0.0, |life| cycles / life)
    })
}
