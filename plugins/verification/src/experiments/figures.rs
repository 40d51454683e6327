//! The figures that the record quotes, which are kept in `assets/validation.ron`.

use loadpath_core::input::Invalid;
use loadpath_mechanics::{Portable, SOLVER_MODEL, flow::Edge};
use serde::{Deserialize, Serialize};

use super::{
    Outcome,
    basin::{Basin, Floor, Quantity},
    compare::mean,
    setup::Medium,
};

/// An error may move by this much, a twentieth of a percentage point, before its figure is stale.
const DRIFT: f64 = 5e-4;

#[derive(Serialize, Deserialize)]
pub struct Figures {
    pub solver_model: u32,
    pub(crate) solver_fingerprint: [f64; 2],
    pub experiments: Vec<Quoted>,
}

#[derive(Serialize, Deserialize)]
pub struct Quoted {
    pub name: String,
    domain: String,
    credit: String,
    error: f64,
    pub comparisons: Vec<Figure>,
}

#[derive(Serialize, Deserialize)]
pub struct Figure {
    pub name: String,
    pub error: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    limit: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    within_limit: Option<bool>,
}

impl Figures {
    pub fn of(outcomes: &[Outcome]) -> Self {
        let rounded = |error: f64| (error * 1e6).round() / 1e6;
        let quote = |outcome: &Outcome| Quoted {
            name: outcome.name.clone(),
            domain: outcome.domain.clone(),
            credit: outcome.credit.clone(),
            error: rounded(outcome.error),
            comparisons: (outcome.comparisons.iter())
                .map(|one| Figure {
                    name: one.name.clone(),
                    error: rounded(one.error),
                    limit: one.limit,
                    within_limit: one.within_limit,
                })
                .collect(),
        };
        let experiments = outcomes.iter().map(quote).collect();
        Self { solver_model: SOLVER_MODEL, solver_fingerprint: fingerprint(), experiments }
    }

    /// What this build's record says.
    pub fn recorded() -> Result<Self, Invalid> {
        Self::in_statement(&crate::checks::Sample::new("")?.record("/credibility"))
    }

    pub(crate) fn in_statement(credibility: &serde_json::Value) -> Result<Self, Invalid> {
        Self::deserialize(&credibility["compared_with_experiment"])
            .map_err(|error| Invalid::new(format!("the record's figures from experiments cannot be read: {error}")))
    }

    /// Whether these figures are an outcome's; `None` if they have none for its experiment.
    pub fn agree_with(&self, outcome: &Outcome) -> Option<bool> {
        let quoted = self.experiments.iter().find(|quoted| quoted.name == outcome.name)?;
        let mut pairs = quoted.comparisons.iter().zip(&outcome.comparisons);
        Some(
            quoted.comparisons.len() == outcome.comparisons.len()
                && (quoted.error - outcome.error).abs() <= DRIFT
                && pairs.all(|(old, new)| {
                    (&old.name, old.limit, old.within_limit) == (&new.name, new.limit, new.within_limit)
                        && (old.error - new.error).abs() <= DRIFT
                }),
        )
    }

    pub fn to_ron(&self) -> Result<String, Invalid> {
        let text = ron::ser::to_string_pretty(self, ron::ser::PrettyConfig::new().depth_limit(4).new_line("\n"));
        let text = text.map_err(|error| Invalid::new(error.to_string()))?;
        Ok(format!("// Written by `loadpath verify --data DIR --figures FILE`. Errors are fractions.\n{text}\n"))
    }
}

/// The RMS depth after a small spill of water, and of soil, round a block and up a slope. A change
/// to either kernel moves it, so stale figures show even where the measurements are not at hand.
pub(crate) fn fingerprint() -> [f64; 2] {
    [Medium::Water { manning_n: 0.02 }, Medium::Soil { friction_angle_deg: 10.0 }].map(|medium| {
        let floor = Floor::shaped((0.0, 4.0), (0.0, 2.0), 0.1, |(x, y)| 0.1 * x + 0.02 * y).expect("its size is fixed");
        let mut basin = Basin::new(floor, medium, |(x, y)| {
            ((x - 2.0).abs() > 0.2 || y > 0.6).then_some((if x < 1.0 { 0.6 } else { 0.0 }, 0.0))
        })
        .with_dispersion(true);
        basin.run_to(1.5, [Edge::Sea { level_m: 0.2, wave_m: 0.02 }, Edge::Open, Edge::Wall, Edge::Wall]);
        mean(basin.floor.cells().map(|cell| basin.read(Quantity::Depth, basin.floor.center(cell)).squared())).sqrt()
    })
}
