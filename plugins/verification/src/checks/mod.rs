//! Checks against closed forms. None takes its expected value from the code that it checks.

mod disclosures;
mod drawing;
mod flow;
mod frames;
mod ground;
mod lava;
mod materials;
mod numerics;
mod riverbeds;
mod seepage;
mod solids;
mod sway;
mod uncertainty;
mod waves;
mod world_fluids;

use loadpath_core::{
    Materials,
    input::{Invalid, parse_ron},
};
use loadpath_diagnostics::Record;
use loadpath_mechanics::Portable;
use loadpath_sim::{Scenario, Simulation};
use serde::Serialize;
use serde_json::Value;

pub use sway::recorded_checks;
pub use waves::recorded_benchmarks;

/// Standard gravity, stated again so that a change to the solvers' own shows.
const G: f64 = 9.80665;
/// The share by which a short formula may be off through rounding.
const ROUNDING: f64 = 1e-12;

/// One expected value, and what was measured in its place.
#[derive(Clone, Debug, Serialize)]
pub struct Check {
    pub group: &'static str,
    pub name: String,
    pub expected: f64,
    pub measured: f64,
    /// How far `measured` may lie from `expected`, in their unit.
    pub tolerance: f64,
    pub unit: &'static str,
    pub passed: bool,
}

impl Check {
    /// Expected, measured and tolerance, as people read them.
    pub fn figures(&self) -> [String; 3] {
        let tolerance = format!("{:.1e}", self.tolerance).parse().unwrap_or(self.tolerance);
        let shown = |value: f64| format!("{} {}", Record::display(&value.into()), self.unit).trim_end().to_owned();
        [self.expected, self.measured, tolerance].map(shown)
    }
}

/// Runs every check, in a few seconds. It makes worlds of its own,
/// saves one in a temporary folder, and needs no display.
pub fn checks() -> Vec<Check> {
    let groups: [Group; 31] = [
        ("materials", |log| materials::table(log, &Materials::built_in())),
        ("elasticity", solids::elasticity),
        ("stress", solids::invariants),
        ("soil", ground::strength),
        ("slope and bearing", ground::slope_and_bearing),
        ("central difference", numerics::central_difference),
        ("sections", solids::sections),
        ("fatigue and overload", solids::fatigue),
        ("frequencies", sway::frequencies),
        ("buckling", frames::buckling),
        ("large displacements", frames::large_displacements),
        ("plastic collapse", frames::collapse),
        ("shared loads", frames::shared_loads),
        ("quake", sway::quake),
        ("oscillator", numerics::oscillators),
        ("uncertainty", uncertainty::studies),
        ("disclosures", disclosures::saved_world),
        ("planet", ground::planet),
        ("fluid conservation", world_fluids::conservation),
        ("fluid boundaries", flow::boundaries),
        ("fluid steps", flow::adaptive_steps),
        ("water and lava", world_fluids::water_and_lava),
        ("fluid drawing", drawing::texture),
        ("bedrock", ground::bedrock),
        ("fluid convergence", flow::convergence),
        ("dispersion", waves::dispersion),
        ("moving beds", riverbeds::exact),
        ("infiltration", seepage::infiltration),
        ("seepage", seepage::dupuit),
        ("slip circles", seepage::circles),
        ("viscous flow", lava::dam_break),
    ];
    run(&groups)
}

/// Compares with published measurements of erosion and lava. One that misses its tolerance is a result, and no fault.
pub fn benchmarks() -> Vec<Check> {
    run(&[("trench", riverbeds::trench), ("breach", riverbeds::breaches), ("lava", lava::effusions)])
}

type Group = (&'static str, fn(&mut Log) -> Result<(), Invalid>);

fn run(groups: &[Group]) -> Vec<Check> {
    let mut log = Log::default();
    for &(group, run) in groups {
        log.group = group;
        if let Err(error) = run(&mut log) {
            log.faults("every check could be set up", [error.0]);
        }
    }
    log.checks
}

/// The checks made so far.
#[derive(Default)]
struct Log {
    group: &'static str,
    checks: Vec<Check>,
}

impl Log {
    /// NaN fails.
    fn within(&mut self, name: impl Into<String>, expected: f64, measured: f64, tolerance: f64, unit: &'static str) {
        let passed = (measured - expected).abs() <= tolerance;
        self.checks.push(Check { group: self.group, name: name.into(), expected, measured, tolerance, unit, passed });
    }

    /// With a tolerance that is a share of the expected value.
    fn near(&mut self, name: impl Into<String>, expected: f64, measured: f64, share: f64, unit: &'static str) {
        self.within(name, expected, measured, share * expected.abs(), unit);
    }

    fn exact(&mut self, name: impl Into<String>, expected: f64, measured: f64, unit: &'static str) {
        self.near(name, expected, measured, ROUNDING, unit);
    }

    /// A claim that is true (1) or false (0).
    fn holds(&mut self, name: impl Into<String>, claim: bool) {
        self.within(name, 1.0, claim.into(), 0.0, "");
    }

    /// Expects none, and names any that there are.
    fn faults(&mut self, name: &str, faults: impl IntoIterator<Item = String>) {
        let faults: Vec<String> = faults.into_iter().collect();
        let name = if faults.is_empty() { name.into() } else { format!("{name} (but: {})", faults.join("; ")) };
        self.within(name, 0.0, faults.len() as f64, 0.0, "faults");
    }

    /// The order of convergence shown by the errors before and after halving a step.
    fn order(&mut self, name: &str, expected: f64, [coarse, fine]: [f64; 2], tolerance: f64) {
        self.within(name, expected, (coarse / fine).logarithm_base_2(), tolerance, "");
    }

    #[cfg(test)]
    fn failed(&self) -> Vec<&str> {
        self.checks.iter().filter(|check| !check.passed).map(|check| &*check.name).collect()
    }
}

/// A whole world, as the game runs it: 65 by 65 cells of 1 m, walled, and of flat bedrock.
pub(crate) struct Sample(Simulation);

impl Sample {
    const AREA_M2: f64 = 65.0 * 65.0;
    const MIDDLE: (usize, usize) = (32, 32);

    /// With these fields of a scenario.
    pub fn new(fields: &str) -> Result<Self, Invalid> {
        let scenario: Scenario = parse_ron(&format!("(name: \"check\", size: 64, resolution: 65, {fields})"))?;
        Simulation::new(scenario.into()).map(Self)
    }

    fn edit(mut self, edit: &str) -> Result<Self, Invalid> {
        self.0.edit(parse_ron(edit)?).map(|()| self)
    }

    fn run(mut self, seconds: f64) -> Self {
        self.0.run(seconds);
        self
    }

    fn get<R: bevy::prelude::Resource>(&self) -> &R {
        self.0.world().resource()
    }

    /// A part of the record, by a pointer such as `/water/volume_m3`.
    pub fn record(&self, pointer: &str) -> Value {
        let record = Value::Object((*Record::unhashed(self.0.world())).clone());
        record.pointer(pointer).cloned().unwrap_or_default()
    }

    fn number(&self, pointer: &str) -> f64 {
        self.record(pointer).as_f64().unwrap_or(f64::NAN)
    }
}

/// The greatest size among values, or NaN if one is.
fn largest(values: impl IntoIterator<Item = f64>) -> f64 {
    values.into_iter().map(f64::abs).max_by(f64::total_cmp).unwrap_or(f64::NAN)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_past_its_tolerance_or_not_a_number_fails() {
        let mut log = Log::default();
        log.near("close", 200.0, 201.9, 0.01, "");
        log.near("far", 200.0, 197.9, 0.01, "");
        log.within("not a number", 0.0, largest([1.0, f64::NAN]), 1e9, "");
        log.order("first order", 2.0, [0.2, 0.1], 0.1);
        log.order("no error to refine", 2.0, [0.0, 0.0], 0.1);
        assert_eq!(log.failed(), ["far", "not a number", "first order", "no error to refine"]);
    }
}
