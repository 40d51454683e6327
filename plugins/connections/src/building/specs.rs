//! The entries of a blueprint's lists.

use bevy::prelude::*;
use loadpath_bodies::Motor;
use loadpath_core::input::{Invalid, within};
use loadpath_mechanics::{Portable, profile::Profile};
use serde::{Deserialize, Serialize};

use crate::Support;

/// A beam whose lean has a sine below this counts as upright.
const UPRIGHT_SINE: f32 = 1e-4;

/// Welded wherever an end meets another beam or a block.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BeamSpec {
    pub from: Vec3,
    pub to: Vec3,
    /// Horizontal. For an upright beam it lies along z.
    pub width: f32,
    pub depth: f32,
    pub material: String,
    /// Degrees about its own length.
    #[serde(default)]
    pub roll: f32,
    /// Gives an end that is in the ground a footing.
    #[serde(default)]
    pub anchored: bool,
    /// How many parts to divide it into, in place of the usual rule.
    #[serde(default)]
    pub pieces: Option<u16>,
    /// How it fills its width and depth.
    #[serde(default, skip_serializing_if = "Profile::is_solid")]
    pub section: Profile,
    /// How it is joined at `from` and at `to`.
    #[serde(default, skip_serializing_if = "are_welded")]
    pub ends: (End, End),
}

/// How the end of a beam is joined to what it meets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum End {
    #[default]
    Welded,
    /// It turns freely about the beam's width.
    Pinned,
    /// It also runs freely along the beam's length.
    Sliding,
}

fn are_welded(ends: &(End, End)) -> bool {
    *ends == default()
}

/// Lets the connection at a point move on the level, against a spring and a damper.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct IsolatorSpec {
    pub at: Vec3,
    /// In N/m.
    pub stiffness: f64,
    /// In N·s/m.
    #[serde(default)]
    pub damping: f64,
}

/// Welded to whatever its faces touch.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BlockSpec {
    /// Its center.
    pub at: Vec3,
    pub size: Vec3,
    pub material: String,
    /// A rotation vector, in degrees.
    #[serde(default)]
    pub turn: Vec3,
    /// Gives it a footing if it touches the ground.
    #[serde(default)]
    pub anchored: bool,
    /// An upright cylinder, `size.x` across.
    #[serde(default)]
    pub round: bool,
    /// Cuts it into this many blocks along each axis, to make a plate or a pier that can break up.
    #[serde(default)]
    pub tiles: Option<(u16, u16, u16)>,
}

/// Anchored blocks from the ground up to a level crest, between two points on the map.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WallSpec {
    pub from: Vec2,
    pub to: Vec2,
    pub crest: f32,
    pub thickness: f32,
    pub material: String,
}

/// Holds the part at a point.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SupportSpec {
    pub at: Vec3,
    pub kind: Support,
}

/// A force on the part at a point, in world axes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LoadSpec {
    pub at: Vec3,
    pub force: Vec3,
    /// Makes it alternate as force·sin(2π·hertz·t).
    #[serde(default)]
    pub hertz: Option<f32>,
    /// Makes it grow evenly from nothing over this many seconds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub ramp_s: Option<f32>,
}

/// Frees the nearest connection to turn, or hinges the part to the world if none is near.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct HingeSpec {
    pub at: Vec3,
    pub axis: Vec3,
    #[serde(default)]
    pub motor: Option<Motor>,
}

impl BeamSpec {
    /// Each wall has to leave a hollow.
    pub(super) fn check_section(&self) -> Result<(), Invalid> {
        let thinner_than = |name: &str, thickness: f32, side: f32| {
            within(name, thickness, 0.0005..=((49e3 * f64::from(side)).round() / 1e5).max(0.0005))
        };
        match self.section {
            Profile::Solid | Profile::Round => Ok(()),
            Profile::Tube { wall } | Profile::Pipe { wall } => thinner_than("wall", wall, self.width.min(self.depth)),
            Profile::I { flange, web } => {
                thinner_than("flange", flange, self.depth).and(thinner_than("web", web, 2.0 * self.width))
            }
        }
    }

    /// x runs along the beam, y through its depth and z across its width.
    pub(crate) fn rotation(&self) -> Quat {
        let along = (self.to - self.from).normalize_or(Vec3::X);
        let across =
            Some(along.cross(Vec3::Y)).filter(|across| across.length() > UPRIGHT_SINE).map_or(Vec3::Z, Vec3::normalize);
        Quat::from_mat3(&Mat3::from_cols(along, across.cross(along), across)).normalize()
            * Quat::from_rotation_x(self.roll.to_radians())
    }

    /// Rolls it so that its depth lies along `up`.
    pub(crate) fn roll_to(&mut self, up: Vec3) {
        self.roll = 0.0;
        let up = self.rotation().inverse() * up;
        self.roll = up.z.arctangent_over(up.y).to_degrees();
    }
}
