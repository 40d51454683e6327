//! The picture on the cutaway's card.

use bevy_egui::egui::{self, Align2, Color32, FontId, Pos2, RichText, Shape, Stroke, Ui, epaint::Mesh};
use loadpath_language::tr;
use loadpath_mechanics::circle::Slip;
use loadpath_view::round_up;

use crate::ui::theme;

const HEIGHT: f32 = 190.0;
/// Room for the levels, on the left.
const AXIS_WIDTH: f32 = 40.0;
const SKY: Color32 = Color32::from_rgb(222, 234, 244);
const WATER: Color32 = Color32::from_rgb(70, 160, 215);
const TABLE: Color32 = Color32::from_rgb(10, 80, 200);
const LAVA: Color32 = Color32::from_rgb(240, 90, 20);
const WALL: Color32 = Color32::from_rgb(150, 90, 70);
const INK: Color32 = Color32::from_rgb(30, 25, 25);
const CIRCLE: Color32 = Color32::from_rgb(255, 235, 120);

/// Levels, from the bottom up.
pub struct Column {
    pub x_m: f64,
    pub rock_m: f64,
    pub table_m: f64,
    pub ground_m: f64,
    /// The ground as the world began.
    pub first_m: f64,
    /// The crest of a wall beside it, or else the ground.
    pub wall_m: f64,
    pub lava_m: f64,
    pub water_m: f64,
    /// Of the rock and of the soil.
    pub colors: [(u8, u8, u8); 2],
}

pub struct Cut {
    pub columns: Vec<Column>,
    pub slip: Option<Slip>,
}

impl Cut {
    /// The levels that are shown. Deep soil is cut off below the circle.
    fn range_m(&self) -> [f64; 2] {
        let least = |of: fn(&Column) -> f64| self.columns.iter().map(of).fold(f64::MAX, f64::min);
        let (lowest_m, top_m) = (least(|at| at.ground_m), -least(|at| -at.water_m.max(at.first_m).max(at.wall_m)));
        let bases = self.slip.iter().flat_map(|slip| &slip.slices).map(|slice| slice.base_m);
        let bottom_m = least(|at| at.rock_m).max(bases.fold(lowest_m, f64::min) - (top_m - lowest_m).max(3.0));
        let margin_m = 0.1 * (top_m - bottom_m).max(1.0);
        [bottom_m - margin_m, top_m + margin_m]
    }

    pub fn show(&self, ui: &mut Ui) {
        let Some(length_m) = self.columns.last().map(|last| last.x_m).filter(|&length_m| length_m > 0.0) else {
            return;
        };
        let (whole, _) = ui.allocate_exact_size(egui::vec2(ui.available_width(), HEIGHT), egui::Sense::hover());
        let (frame, [low_m, high_m]) = (whole.with_min_x(whole.left() + AXIS_WIDTH), self.range_m());
        // A bank that is drawn flatter than it is would mislead, so a short cut is drawn narrower.
        let true_width = frame.height() * (length_m / (high_m - low_m)) as f32;
        let frame = frame.with_max_x(frame.left() + frame.width().min(true_width.max(AXIS_WIDTH)));
        let place = |x_m: f64, y_m: f64| {
            frame.lerp_inside([(x_m / length_m) as f32, ((high_m - y_m) / (high_m - low_m)) as f32])
        };
        let painter = ui.painter_at(frame);
        painter.rect_filled(frame, 0.0, SKY);
        painter.add(self.layers(low_m, place));
        for pair in self.columns.windows(2).filter(|pair| pair.iter().all(|at| at.wall_m > at.ground_m)) {
            let [first, second] = [&pair[0], &pair[1]];
            let foot = place(second.x_m, first.ground_m.min(second.ground_m));
            painter.rect_filled(egui::Rect::from_two_pos(place(first.x_m, first.wall_m), foot), 0.0, WALL);
        }
        let along = |of: fn(&Column) -> f64| self.columns.iter().map(|at| place(at.x_m, of(at))).collect::<Vec<_>>();
        painter.extend(Shape::dashed_line(&along(|at| at.first_m), Stroke::new(1.0, INK), 4.0, 4.0));
        for pair in self.columns.windows(2).filter(|pair| pair.iter().any(|at| at.table_m > at.rock_m)) {
            painter.line_segment([0, 1].map(|end| place(pair[end].x_m, pair[end].table_m)), Stroke::new(2.0, TABLE));
        }
        painter.line(along(|at| at.ground_m), Stroke::new(1.0, INK));
        if let Some(Slip { circle, slices, .. }) = &self.slip {
            let edges = slices.iter().map(|slice| slice.x_m - 0.5 * slice.width_m).chain([circle.span_m[1]]);
            painter.line(edges.map(|x_m| place(x_m, circle.base_m(x_m))).collect(), Stroke::new(2.0, CIRCLE));
            for slice in slices {
                painter.line_segment(
                    [slice.base_m, slice.top_m].map(|y_m| place(slice.x_m, y_m)),
                    Stroke::new(0.6, CIRCLE),
                );
            }
        }
        let step_m = round_up((high_m - low_m) / 5.0);
        for level_m in
            (0..6).map(|mark| ((low_m / step_m).ceil() + f64::from(mark)) * step_m).filter(|&at_m| at_m < high_m)
        {
            let (at, text) =
                (place(0.0, level_m) - egui::vec2(4.0, 0.0), format!("{} m", (level_m * 100.0).round() / 100.0 + 0.0));
            ui.painter().text(at, Align2::RIGHT_CENTER, tr(text), FontId::proportional(11.0), theme::palette(ui).muted);
        }
        let stretch = f64::from(frame.height() / frame.width()) * length_m / (high_m - low_m);
        let key = format!(
            "{length_m:.0} m long, heights drawn ×{stretch:.1}. Blue: the water table, with wet soil tinted below it. Dashes: the ground at the start."
        );
        ui.label(RichText::new(tr(key)).small().weak());
        self.show_verdict(ui);
    }

    fn layers(&self, low_m: f64, place: impl Fn(f64, f64) -> Pos2) -> Mesh {
        let mut mesh = Mesh::default();
        for pair in self.columns.windows(2) {
            let sides = [&pair[0], &pair[1]].map(|at| {
                let [rock, soil] = at.colors.map(|(red, green, blue)| Color32::from_rgb(red, green, blue));
                let levels_m = [low_m.min(at.rock_m), at.rock_m, at.table_m, at.ground_m, at.lava_m, at.water_m];
                (levels_m.map(|y_m| place(at.x_m, y_m)), [rock, soil.lerp_to_gamma(TABLE, 0.35), soil, LAVA, WATER])
            });
            for layer in 0..5 {
                let first = mesh.vertices.len() as u32;
                for (points, colors) in &sides {
                    points[layer..layer + 2].iter().for_each(|&point| mesh.colored_vertex(point, colors[layer]));
                }
                mesh.indices.extend([0, 1, 2, 2, 1, 3].map(|corner| first + corner));
            }
        }
        mesh
    }

    fn show_verdict(&self, ui: &mut Ui) {
        let Some(Slip { factor_of_safety, driving_n, circle, slices, .. }) = &self.slip else {
            ui.label(tr("Nothing drives a slip circle here."));
            return;
        };
        let color = if *factor_of_safety < 1.0 { theme::palette(ui).alert } else { theme::palette(ui).text };
        ui.label(RichText::new(tr(format!("Worst circle: factor of safety {factor_of_safety:.2}"))).color(color));
        let (driving_kn, count) = (driving_n / 1e3, slices.len());
        let sums = format!("{:.1} kN hold and {driving_kn:.1} kN drive", factor_of_safety * driving_kn);
        let method = format!(
            "By Bishop, over {count} slices and a radius of {:.1} m: {sums}, for each meter across.",
            circle.radius_m
        );
        ui.label(RichText::new(tr(method)).small().weak());
    }
}
