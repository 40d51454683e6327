//! The spreads that an input may have.

use std::{
    f64::consts::SQRT_2,
    fmt::{self, Display},
};

use loadpath_core::input::{Invalid, positive};
use loadpath_mechanics::Portable;
use serde::{Deserialize, Serialize};
use statrs::function::erf::{erfc, erfc_inv};

use crate::figures::digits;

/// Beyond this, squares of values overflow.
const LARGEST_PARAMETER: f64 = 1e100;
/// In standard deviations. A normal tail's share underflows a double at about 38.
const FARTHEST_TAIL: f64 = 30.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Distribution {
    Fixed(f64),
    Uniform {
        min: f64,
        max: f64,
    },
    Normal {
        mean: f64,
        std_dev: f64,
    },
    /// The mean and the deviation are those before the tails are cut off.
    TruncatedNormal {
        mean: f64,
        std_dev: f64,
        min: f64,
        max: f64,
    },
    /// The mean and the deviation are the value's own, not its logarithm's.
    #[serde(alias = "Lognormal")]
    LogNormal {
        mean: f64,
        std_dev: f64,
    },
    Triangular {
        min: f64,
        mode: f64,
        max: f64,
    },
}

pub(crate) fn normal_share_below(z: f64) -> f64 {
    0.5 * erfc(-z / SQRT_2)
}

pub(crate) fn normal_quantile(share: f64) -> f64 {
    -SQRT_2 * erfc_inv(2.0 * share)
}

impl Distribution {
    /// Its numbers, by the names they have in a file.
    pub fn parameters(&mut self) -> Vec<(&'static str, &mut f64)> {
        match self {
            Self::Fixed(value) => vec![("value", value)],
            Self::Uniform { min, max } => vec![("min", min), ("max", max)],
            Self::Normal { mean, std_dev } | Self::LogNormal { mean, std_dev } => {
                vec![("mean", mean), ("std_dev", std_dev)]
            }
            Self::TruncatedNormal { mean, std_dev, min, max } => {
                vec![("mean", mean), ("std_dev", std_dev), ("min", min), ("max", max)]
            }
            Self::Triangular { min, mode, max } => vec![("min", min), ("mode", mode), ("max", max)],
        }
    }

    pub fn kind(self) -> &'static str {
        match self {
            Self::Fixed(_) => "fixed",
            Self::Uniform { .. } => "uniform",
            Self::Normal { .. } => "normal",
            Self::TruncatedNormal { .. } => "truncated normal",
            Self::LogNormal { .. } => "lognormal",
            Self::Triangular { .. } => "triangular",
        }
    }

    pub fn check(mut self) -> Result<(), Invalid> {
        for (name, &mut value) in self.parameters() {
            if value.is_nan() || value.abs() > LARGEST_PARAMETER {
                return Err(Invalid::new(format!(
                    "{name} is {value:e}; it must be a number within ±{LARGEST_PARAMETER:e}"
                ))
                .in_field(name));
            }
            if name == "std_dev" {
                positive("the deviation std_dev", value).map_err(|error| error.in_field(name))?;
            }
        }
        match self {
            Self::Uniform { min, max } | Self::TruncatedNormal { min, max, .. } | Self::Triangular { min, max, .. }
                if min >= max =>
            {
                Err(Invalid::new(format!("the range is inverted or empty: min is {min}, and must be below max, {max}"))
                    .in_field("min"))
            }
            Self::Triangular { min, mode, max } if !(min..=max).contains(&mode) => {
                Err(Invalid::new(format!("mode is {mode}; it must lie from min to max, {min} to {max}"))
                    .in_field("mode"))
            }
            Self::TruncatedNormal { mean, std_dev, min, max }
                if (min - mean).max(mean - max) > FARTHEST_TAIL * std_dev =>
            {
                Err(Invalid::new(format!(
                    "min to max, {min} to {max}, is more than {FARTHEST_TAIL} deviations from the mean"
                ))
                .in_field("min"))
            }
            Self::LogNormal { mean, .. } => positive("mean", mean),
            _ => Ok(()),
        }
    }

    /// The function from a share, between 0 and 1, to the value with that share below it.
    pub fn quantile(self) -> Box<dyn Fn(f64) -> f64 + Sync> {
        match self {
            Self::Fixed(value) => Box::new(move |_| value),
            Self::Uniform { min, max } => Box::new(move |share| min + (max - min) * share),
            Self::Normal { mean, std_dev } => Box::new(move |share| mean + std_dev * normal_quantile(share)),
            Self::TruncatedNormal { mean, std_dev, min, max } => {
                // Shares close to 1 lose their digits, so an upper tail is worked as its mirror image.
                let scale = if min > mean { -std_dev } else { std_dev };
                let [from, to] = [min, max].map(|end| normal_share_below((end - mean) / scale));
                Box::new(move |share| (mean + scale * normal_quantile(from + (to - from) * share)).clamp(min, max))
            }
            Self::LogNormal { mean, std_dev } => {
                let variance = (std_dev / mean).squared().logarithm_of_one_plus();
                let (center, spread) = (mean.logarithm() - 0.5 * variance, variance.sqrt());
                Box::new(move |share| (center + spread * normal_quantile(share)).exponential())
            }
            Self::Triangular { min, mode, max } => Box::new(move |share| {
                if share * (max - min) < mode - min {
                    min + (share * (max - min) * (mode - min)).sqrt()
                } else {
                    max - ((1.0 - share) * (max - min) * (max - mode)).sqrt()
                }
            }),
        }
    }

    /// One of each kind, with about the same middle and spread.
    pub fn alternatives(self) -> [Self; 6] {
        let rounded = |value: f64| digits(value, 4).parse().unwrap_or(value);
        let [low, mean, high] = [0.025, 0.5, 0.975].map(self.quantile()).map(rounded);
        let margin = if high > low { 0.0 } else { 0.2 * if mean == 0.0 { 1.0 } else { mean.abs() } };
        let (min, max) = (low - margin, high + margin);
        let std_dev = rounded((max - min) / 4.0);
        let all = [
            Self::Fixed(mean),
            Self::Uniform { min, max },
            Self::Normal { mean, std_dev },
            Self::TruncatedNormal { mean, std_dev, min, max },
            Self::LogNormal { mean, std_dev },
            Self::Triangular { min, mode: mean, max },
        ];
        all.map(|other| if other.kind() == self.kind() { self } else { other })
    }

    pub fn median(self) -> f64 {
        self.quantile()(0.5)
    }
}

impl Display for Distribution {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.kind())?;
        { *self }.parameters().into_iter().try_for_each(|(name, value)| write!(out, ", {name} {}", digits(*value, 9)))
    }
}
