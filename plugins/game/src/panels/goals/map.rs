//! The campaign as a map: an island for each chapter, and a road through its levels.

use std::f32::consts::TAU;

use bevy_egui::egui::{self, Align2, Color32, FontId, Painter, Pos2, Ui, Vec2, vec2};
use egui_phosphor::regular as icon;
use loadpath_language::tr;

use super::{
    library::{Entry, Library},
    widgets::{money, stars},
};
use crate::{
    panels::previews::{self, PICTURE, Previews},
    ui::theme::{self, HIGHLIGHT, INK},
};

const HEIGHT: f32 = 320.0;
const ACROSS: usize = 3;
const SEA: Color32 = Color32::from_rgb(38, 104, 150);
const SHALLOWS: Color32 = Color32::from_rgb(62, 140, 178);
const BEACH: Color32 = Color32::from_rgb(228, 206, 152);
const ROAD: Color32 = Color32::from_rgb(250, 240, 214);
const STOP_RADIUS: f32 = 13.0;
/// Each chapter's land and its sign, in order.
const LANDS: [(Color32, &str); 6] = [
    (Color32::from_rgb(122, 172, 84), icon::BRIDGE),
    (Color32::from_rgb(190, 168, 104), icon::BUILDINGS),
    (Color32::from_rgb(92, 164, 110), icon::DROP),
    (Color32::from_rgb(146, 150, 96), icon::MOUNTAINS),
    (Color32::from_rgb(168, 190, 118), icon::LIGHTHOUSE),
    (Color32::from_rgb(156, 126, 112), icon::FIRE),
];

/// A blob about a point. Its outline wobbles by its `seed`.
fn land(painter: &Painter, center: Pos2, radii: Vec2, seed: f32, color: Color32) {
    const CORNERS: u32 = 72;
    let mut mesh = egui::Mesh::default();
    mesh.colored_vertex(center, color);
    let rim = (0..CORNERS).map(|corner| {
        let angle = TAU * corner as f32 / CORNERS as f32;
        let wobble = 0.05 * (3.0 * angle + 2.1 * seed).sin()
            + 0.035 * (5.0 * angle + 4.3 * seed).sin()
            + 0.02 * (11.0 * angle + seed).sin();
        center + radii * Vec2::angled(angle) * (1.0 + wobble + 0.07 * (2.0 * angle).sin().powi(2))
    });
    let rim: Vec<Pos2> = rim.collect();
    for (corner, &at) in (0..).zip(&rim) {
        mesh.colored_vertex(at, color);
        mesh.add_triangle(0, 1 + corner, 1 + (corner + 1) % CORNERS);
    }
    painter.add(mesh);
    painter.add(egui::Shape::closed_line(rim, (1.0, color)));
}

/// Paints the sea and the islands. Returns each level's place.
fn paint_world<'a>(painter: &Painter, area: egui::Rect, levels: &[(&str, &'a Entry)]) -> Vec<(Pos2, &'a Entry)> {
    painter.rect_filled(area, 10, SEA);
    let chapters: Vec<_> = levels.chunk_by(|a, b| a.0 == b.0).collect();
    let cell = area.size() / vec2(ACROSS as f32, chapters.len().div_ceil(ACROSS) as f32);
    let mut stops = Vec::new();
    for (index, chapter) in chapters.into_iter().enumerate() {
        // The road winds back along every second row.
        let (row, way) = (index / ACROSS, if (index / ACROSS).is_multiple_of(2) { 1.0 } else { -1.0 });
        let column = 0.5 * ACROSS as f32 + way * ((index % ACROSS) as f32 + 0.5 - 0.5 * ACROSS as f32);
        let (center, (color, sign)) = (area.min + cell * vec2(column, row as f32 + 0.5), LANDS[index % LANDS.len()]);
        for (share, color) in [(0.47, SHALLOWS), (0.435, BEACH), (0.41, color)] {
            land(painter, center, cell * share, index as f32, color);
        }
        painter.text(
            center - vec2(0.0, 0.27 * cell.y),
            Align2::CENTER_CENTER,
            tr(format!("{sign} {}", chapter[0].0)),
            FontId::proportional(16.0),
            INK,
        );
        stops.extend(chapter.iter().enumerate().map(|(place, level)| {
            let along = place as f32 / (chapter.len() - 1).max(1) as f32 - 0.5;
            (center + cell * vec2(0.64 * way * along, if place.is_multiple_of(2) { -0.05 } else { 0.19 }), level.1)
        }));
    }
    let road: Vec<Pos2> = stops.iter().map(|stop| stop.0).collect();
    painter.extend(egui::Shape::dashed_line(&road, (2.5, ROAD), 6.0, 4.0));
    stops
}

/// Every level is open, and the first that has no star is marked. Returns the one that was chosen.
pub(super) fn show<'a>(ui: &mut Ui, library: &'a Library, pictures: &mut Previews) -> Option<&'a Entry> {
    let levels: Vec<_> = library.campaign().collect();
    let best = |entry: &Entry| library.bests.get(&entry.scenario.name);
    let next = levels.iter().map(|level| level.1).find(|entry| best(entry).is_none());
    let area = ui.allocate_space(vec2(ui.available_width(), HEIGHT)).1;
    let (painter, mut described, mut chosen) = (ui.painter_at(area), next, None);
    for (number, (at, entry)) in (1..).zip(paint_world(&painter, area, &levels)) {
        let stop = ui.interact(
            egui::Rect::from_center_size(at, Vec2::splat(2.0 * STOP_RADIUS)),
            ui.id().with(number),
            egui::Sense::click(),
        );
        theme::name_button(&stop, &entry.scenario.name);
        let (is_pointed_at, is_next) =
            (stop.hovered() || stop.has_focus(), next.is_some_and(|next| std::ptr::eq(next, entry)));
        let (fill, ink) = match best(entry) {
            Some(_) => (HIGHLIGHT, INK),
            None if is_next => (Color32::WHITE, INK),
            None => (INK, ROAD),
        };
        painter.circle(at, STOP_RADIUS + 3.0 * f32::from(is_pointed_at || is_next), fill, (2.0, ink));
        painter.text(at, Align2::CENTER_CENTER, number, FontId::proportional(14.0), ink);
        if let Some(best) = best(entry) {
            painter.text(
                at + vec2(0.0, STOP_RADIUS),
                Align2::CENTER_TOP,
                stars(best.stars),
                FontId::proportional(12.0),
                INK,
            );
        }
        described = Some(entry).filter(|_| is_pointed_at).or(described);
        chosen = Some(entry).filter(|_| stop.clicked()).or(chosen);
    }
    let earned: usize = levels.iter().filter_map(|level| best(level.1)).map(|best| usize::from(best.stars)).sum();
    // Of one height, so that the page does not move under the cursor.
    let strip = ui.allocate_space(vec2(ui.available_width(), PICTURE.y)).1;
    let preview = described.and_then(|entry| pictures.get(entry.subject()));
    previews::paint(ui, preview, egui::Rect::from_min_size(strip.min, PICTURE));
    let beside = egui::UiBuilder::new().max_rect(strip.with_min_x(strip.left() + PICTURE.x + 12.0));
    let ui = &mut ui.new_child(beside);
    ui.horizontal(|ui| {
        if next.is_some() && theme::button(ui, icon::PLAY, if earned == 0 { "Begin" } else { "Go on" }, true) {
            chosen = next;
        }
        theme::heading(ui, described.map_or("Every level is won.", |entry| &entry.scenario.name));
        described
            .and_then(best)
            .into_iter()
            .for_each(|best| _ = ui.weak(tr(format!("Your best: {}", money(best.cost)))));
        theme::from_right(ui, |ui| ui.label(tr(format!("★ {earned} of {}", 3 * levels.len()))));
    });
    ui.weak(tr(described.map_or("", |entry| &entry.scenario.description)));
    chosen
}
