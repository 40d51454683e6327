//! The size and strength that the tools for land, water and lava share.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::Ui;
use loadpath_core::edit::DesignRules;
use loadpath_sim::Origin;
use loadpath_terrain::Terrain;

use super::kit::{Gesture, OptionsCard, Outline, Preview, Target, Tool, Usage};
use crate::ui::theme::number;

pub const WATER_COLOR: Color = Color::srgb(0.6, 0.92, 1.0);
pub const LAVA_COLOR: Color = Color::srgb(1.0, 0.45, 0.2);

#[derive(Resource)]
pub struct BrushSettings {
    /// In cells, so that one brush suits a sandpit and a mountain range.
    radius_cells: f32,
    strength: f32,
}

/// Reads where the brush is and how hard it presses.
#[derive(SystemParam)]
pub struct Dab<'w> {
    pub gesture: Res<'w, Gesture>,
    settings: Res<'w, BrushSettings>,
    terrain: Res<'w, Terrain>,
    origin: Res<'w, Origin>,
}

impl Dab<'_> {
    pub fn at(&self) -> Option<Vec2> {
        Some(self.gesture.aim?.point.xz())
    }

    pub fn cell_m(&self) -> f64 {
        self.terrain.cell_m()
    }

    /// It shrinks toward the edge of a challenge's site, beyond which it would be refused.
    pub fn radius_m(&self) -> f32 {
        let challenge = self.origin.scenario.challenge.as_ref();
        let site = challenge.map(|challenge| Rect::from_corners(challenge.site.0, challenge.site.1));
        let on_site = site.zip(self.at()).filter(|(site, at)| site.contains(*at));
        let room_m = on_site.map_or(f32::INFINITY, |(site, at)| DesignRules::room_m(site, at));
        room_m.min(self.settings.radius_cells * self.cell_m() as f32)
    }

    /// The seconds of work at the usual strength that this dab stands for.
    pub fn dose_s(&self) -> f64 {
        f64::from(self.settings.strength * self.gesture.seconds)
    }

    /// Rings a share of the brush's radius, and its middle.
    pub fn draw(&self, outline: &mut Outline, share: f32) {
        let Some(aim) = self.gesture.aim else { return };
        for ring in [1.0, 0.15] {
            outline.draped_ring(aim.point, ring * share * self.radius_m());
        }
    }
}

impl BrushSettings {
    pub fn show_radius(&mut self, ui: &mut Ui) {
        number(ui, "Radius", &mut self.radius_cells, 1.0..=40.0, "cells");
    }

    pub fn show(&mut self, ui: &mut Ui) {
        self.show_radius(ui);
        number(ui, "Strength", &mut self.strength, 0.05..=10.0, "×");
    }
}

/// A tool that is held over the land.
pub const fn brush(name: &'static str, hint: &'static str) -> Tool {
    Tool::new(name, hint).used_by(Usage::Hold).aimed_at(Target::Land).previewing(Preview::Nothing)
}

pub fn plugin(app: &mut App) {
    app.insert_resource(BrushSettings { radius_cells: 5.0, strength: 1.0 });
}

pub fn preview(dab: Dab, mut outline: Outline) {
    dab.draw(&mut outline, 1.0);
}

pub fn options(mut card: OptionsCard, mut settings: ResMut<BrushSettings>) {
    card.show_beside_hint(|ui| settings.show(ui));
}
