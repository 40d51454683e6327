//! Choosing the section of a beam.

use bevy_egui::egui::Ui;
use loadpath_mechanics::profile::Profile;

use crate::ui::theme::{number, tabs};

/// A wall is no more than this share of its beam's outline.
const THICKEST_WALL: f32 = 0.4;
/// An I's web is this share of its flanges' thickness, as in rolled sections.
const WEB_SHARE: f32 = 0.6;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Solid,
    Round,
    Tube,
    Pipe,
    I,
}

#[derive(Clone, Copy, PartialEq)]
pub struct SectionChoice {
    kind: Kind,
    wall_mm: f32,
}

impl Default for SectionChoice {
    fn default() -> Self {
        Self { kind: Kind::Solid, wall_mm: 12.0 }
    }
}

impl SectionChoice {
    /// For a beam whose lesser side is this long.
    pub fn profile(self, side_m: f32) -> Profile {
        let wall = (1e-3 * self.wall_mm).min(THICKEST_WALL * side_m);
        match self.kind {
            Kind::Solid => Profile::Solid,
            Kind::Round => Profile::Round,
            Kind::Tube => Profile::Tube { wall },
            Kind::Pipe => Profile::Pipe { wall },
            Kind::I => Profile::I { flange: wall, web: WEB_SHARE * wall },
        }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let kinds = [Kind::Solid, Kind::Round, Kind::Tube, Kind::Pipe, Kind::I];
        tabs(ui, &mut self.kind, kinds.into_iter().zip(["Solid", "Round", "Tube", "Pipe", "I-beam"]));
        if !matches!(self.kind, Kind::Solid | Kind::Round) {
            number(ui, "Wall thickness", &mut self.wall_mm, 1.0..=500.0, "mm");
        }
    }
}
