//! Study files. `docs/studies.md` describes each field.

use std::fmt::{self, Display};

use loadpath_core::input::{self, Invalid, each, within};
use serde::{Deserialize, Serialize};

use crate::{Distribution, Evaluate, Formula, calculations, design};

// These limits are choices that bound a study's memory and time, not properties of the method.
const MOST_SAMPLES: usize = 10_000_000;
const MOST_INPUTS: usize = 64;
/// Samples times inputs. Each takes up to some 40 bytes.
const MOST_VALUES: usize = 50_000_000;
/// Runs of a model that simulates a world for each.
const MOST_WORLDS: usize = 100_000;
/// The simulated time of one sample's world.
const LONGEST_RUN_S: f64 = 3600.0;

/// A question: how a model's output spreads, given how its inputs do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Study {
    pub name: String,
    #[serde(default)]
    pub description: String,
    #[serde(default = "default_seed")]
    pub seed: u64,
    pub samples: usize,
    pub model: Model,
    pub inputs: Vec<Input>,
    #[serde(default)]
    pub correlations: Vec<Correlation>,
    #[serde(default)]
    pub failure: Option<Failure>,
    #[serde(default)]
    pub sobol: bool,
}

fn default_seed() -> u64 {
    1
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Model {
    Formula(String),
    /// An infinite slope's factor of safety.
    Slope,
    /// A rectangular section's factor of safety.
    Section {
        material: String,
    },
    /// Miner's damage.
    Fatigue {
        material: String,
    },
    /// A world, simulated until `seconds` past its present moment.
    World {
        /// A built-in scenario's name, a scenario file or a save folder.
        #[serde(default)]
        world: Option<String>,
        #[serde(default)]
        start: Start,
        seconds: f64,
        output: Output,
    },
    /// The area of ground that fails its screening, from a world's present moment to `seconds` past it.
    Hazard {
        #[serde(default)]
        world: Option<String>,
        #[serde(default)]
        start: Start,
        #[serde(default)]
        seconds: f64,
    },
    /// The factor of safety of a world's ground as it stands, at an x and z.
    Ground {
        #[serde(default)]
        world: Option<String>,
        at: (f32, f32),
    },
}

/// When a sample's values take effect.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Start {
    /// The world is made anew, and the player's edits are played again.
    #[default]
    Beginning,
    /// The world goes on from its present state.
    Now,
}

/// A number or a flag in the snapshot goes by its dotted path.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Output {
    Final(String),
    Least(String),
    Greatest(String),
    /// The least factor of safety of the connections of the part with this id.
    Part(u64),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Input {
    /// In a world it is also the path to set, unless `sets` or `scales` is given.
    pub name: String,
    pub distribution: Distribution,
    /// The paths of a world's numbers that take its value.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub sets: Vec<String>,
    /// The paths of those that are multiplied by it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub scales: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Correlation {
    pub between: (String, String),
    /// Spearman's ρ.
    pub rank: f64,
}

/// The limit itself does not fail.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Failure {
    Below(f64),
    Above(f64),
}

impl Input {
    pub fn new(name: &str, distribution: Distribution) -> Self {
        Self { name: name.into(), distribution, sets: Vec::new(), scales: Vec::new() }
    }

    pub fn setting(self, paths: impl IntoIterator<Item = String>) -> Self {
        Self { sets: paths.into_iter().collect(), ..self }
    }

    pub fn scaling(self, paths: impl IntoIterator<Item = String>) -> Self {
        Self { scales: paths.into_iter().collect(), ..self }
    }

    pub fn varies(&self) -> bool {
        !matches!(self.distribution, Distribution::Fixed(_))
    }
}

impl Output {
    pub fn path(&self) -> Option<&str> {
        match self {
            Self::Final(path) | Self::Least(path) | Self::Greatest(path) => Some(path),
            Self::Part(_) => None,
        }
    }
}

impl Failure {
    pub fn limit(self) -> f64 {
        let (Self::Below(limit) | Self::Above(limit)) = self;
        limit
    }

    /// `None` for NaN. An infinite output, such as an unloaded factor of safety, can be judged.
    pub fn judge(self, output: f64) -> Option<bool> {
        (!output.is_nan()).then_some(match self {
            Self::Below(limit) => output < limit,
            Self::Above(limit) => output > limit,
        })
    }
}

impl Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} {}", if matches!(self, Self::Below(_)) { "below" } else { "above" }, self.limit())
    }
}

impl Model {
    /// What it computes.
    pub fn output_name(&self) -> String {
        match self {
            Self::Formula(text) => text.clone(),
            Self::Slope | Self::Section { .. } | Self::Ground { .. } => "factor of safety".into(),
            Self::World { output: Output::Part(_), .. } => "least factor of safety".into(),
            Self::Fatigue { .. } => "fatigue damage".into(),
            Self::World { output: Output::Final(path), .. } => path.clone(),
            Self::World { output: Output::Least(path), .. } => format!("least {path}"),
            Self::World { output: Output::Greatest(path), .. } => format!("greatest {path}"),
            Self::Hazard { .. } => "failing area (m²)".into(),
        }
    }

    /// `None` for a model that has no world.
    pub fn start(&self) -> Option<Start> {
        match self {
            Self::World { start, .. } | Self::Hazard { start, .. } => Some(*start),
            Self::Ground { .. } => Some(Start::Now),
            _ => None,
        }
    }

    /// The world that it names, if any.
    pub fn world(&self) -> Option<&str> {
        match self {
            Self::World { world, .. } | Self::Hazard { world, .. } | Self::Ground { world, .. } => world.as_deref(),
            _ => None,
        }
    }

    /// In a few words, given its world's name.
    pub fn describe(&self, world: &str) -> String {
        match self {
            Self::Formula(_) => "a formula".into(),
            Self::Slope => "an infinite slope".into(),
            Self::Section { material } => format!("a section of {material}"),
            Self::Fatigue { material } => format!("fatigue of {material}"),
            Self::World { seconds, .. } => format!("“{world}”, run for {seconds} s"),
            Self::Ground { at: (x, z), .. } => format!("the ground of “{world}” at x = {x} m, z = {z} m"),
            Self::Hazard { seconds: 0.0, .. } => format!("the ground of “{world}”"),
            Self::Hazard { seconds, .. } => format!("the ground of “{world}” over {seconds} s"),
        }
    }
}

impl Study {
    /// With seed 1, no correlations and no Sobol indices.
    pub fn new(name: &str, samples: usize, model: Model, inputs: Vec<Input>, failure: Option<Failure>) -> Self {
        let (description, correlations) = Default::default();
        Self { name: name.into(), description, seed: 1, samples, model, inputs, correlations, failure, sobol: false }
    }

    /// How many times the model is run.
    pub fn runs(&self) -> usize {
        self.samples.saturating_mul(if self.sobol { self.inputs.len() + 2 } else { 1 })
    }

    /// Each input's median, in the order of the inputs.
    pub fn medians(&self) -> Vec<f64> {
        self.inputs.iter().map(|input| input.distribution.median()).collect()
    }

    pub(crate) fn input_named(&self, name: &str) -> Result<usize, Invalid> {
        let names = self.inputs.iter().map(|input| input.name.as_str());
        names.clone().position(|known| known == name).ok_or_else(|| input::unknown("input", name, names))
    }

    pub fn check_samples(name: &str, samples: usize) -> Result<(), Invalid> {
        within(name, samples as f64, 2.0..=MOST_SAMPLES as f64)
    }

    /// Every check that needs no model.
    pub fn check(&self) -> Result<(), Invalid> {
        if self.name.trim().is_empty() {
            return Err(Invalid::new("a study needs a `name`").in_field("name"));
        }
        let in_samples = |error: Invalid| error.in_field("samples");
        Self::check_samples("samples", self.samples)?;
        within("the number of inputs", self.inputs.len() as f64, 1.0..=MOST_INPUTS as f64)
            .map_err(|error| error.in_field("inputs"))?;
        within("samples times inputs", (self.samples * self.inputs.len()) as f64, 2.0..=MOST_VALUES as f64)
            .map_err(in_samples)?;
        if let Model::World { seconds, .. } | Model::Hazard { seconds, .. } = self.model {
            within("seconds", seconds, 0.0..=LONGEST_RUN_S)?;
            within("the number of samples of a world, Sobol's included", self.runs() as f64, 2.0..=MOST_WORLDS as f64)
                .map_err(in_samples)?;
        }
        for (index, input) in self.inputs.iter().enumerate() {
            let named = |error: Invalid| error.at_entry("input", &input.name);
            if input.name.trim().is_empty() || self.input_named(&input.name)? != index {
                return Err(named(Invalid::new("each input needs a name of its own")));
            }
            if self.model.start().is_none() && !(input.sets.is_empty() && input.scales.is_empty()) {
                return Err(named(
                    Invalid::new("`sets` and `scales` name a world's numbers, and this model has no world")
                        .in_field(if input.sets.is_empty() { "scales" } else { "sets" }),
                ));
            }
            input.distribution.check().map_err(named)?;
        }
        if self.failure.is_some_and(|failure| !failure.limit().is_finite()) {
            return Err(Invalid::new("the limit in `failure` must be a finite number").in_field("failure"));
        }
        each("correlations", &self.correlations, |correlation| within("rank", correlation.rank, -0.999..=0.999))?;
        if design::correlation_factor(self)?.is_some() && self.sobol {
            let cause = "Sobol indices need independent inputs, and these are correlated";
            return Err(Invalid::new(format!("{cause}; drop `sobol` or the `correlations`")).in_field("sobol"));
        }
        Ok(())
    }

    /// The model, if it is a formula or a built-in calculation. Worlds are made by `loadpath_studies`.
    pub fn calculation(&self) -> Result<Box<dyn Evaluate>, Invalid> {
        match &self.model {
            Model::Formula(text) => {
                let names: Vec<&str> = self.inputs.iter().map(|input| input.name.as_str()).collect();
                Ok(Box::new(Formula::parse(text, &names).map_err(|error| error.at("in the formula").at("model"))?))
            }
            Model::Slope => calculations::slope(self),
            Model::Section { material } => calculations::section(self, material),
            Model::Fatigue { material } => calculations::fatigue(self, material),
            _ => Err(Invalid::new("this model needs a world")),
        }
    }
}
