//! Drawing in the side view: its card, its joints, and the other side and the other half of what is drawn.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};
use egui_phosphor::regular as icon;
use loadpath_bodies::SolidQuery;
use loadpath_connections::{StructureQuery, member_ends};
use loadpath_language::tr;
use loadpath_sim::Edit;
use loadpath_terrain::Terrain;

use super::{ToolSystems, Toolbox, aim::FLAT_DEPTH_M, gesture::Planned};
use crate::{
    base::Pace,
    camera::{Lens, SideView, Stance, TakeStance, TurnSideView},
    input::{Control, Keymap},
    ui::{Cards, Layout, theme},
};

#[derive(Resource)]
pub struct FlatDrawing {
    pub both_sides: bool,
    pub apart_m: f32,
    symmetric: bool,
}

pub fn plugin(app: &mut App) {
    app.insert_resource(FlatDrawing { both_sides: true, apart_m: 2.4, symmetric: false })
        .add_systems(Update, complete.in_set(ToolSystems::Complete))
        .add_systems(EguiPrimaryContextPass, (paint_joints.in_set(Cards::Marks), draw_card.in_set(Cards::Banners)));
}

fn complete(
    mut planned: ResMut<Planned>,
    side: Single<&SideView>,
    (toolbox, drawing, terrain): (Res<Toolbox>, Res<FlatDrawing>, Res<Terrain>),
    solids: SolidQuery,
) {
    let (Some(Edit::Build(blueprint)), true) = (&mut planned.0, toolbox.in_hand().draws_flat) else { return };
    if drawing.symmetric {
        *blueprint = std::mem::take(blueprint).made_symmetric(side.center, side.along, &terrain);
    }
    if drawing.both_sides {
        *blueprint = std::mem::take(blueprint).on_both_sides(side.normal() * drawing.apart_m, &solids, &terrain);
    }
}

fn paint_joints(
    layout: Res<Layout>,
    side: Single<&SideView>,
    lens: Lens,
    structure: StructureQuery,
    drawing: Res<FlatDrawing>,
    pace: Res<Pace>,
) {
    let (context, painter) = (layout.context(), layout.context().layer_painter(egui::LayerId::background()));
    // They are shown as built, so they would not keep up with a structure that moves.
    let joints = if pace.paused { member_ends(&structure) } else { Vec::new() };
    let near = joints.into_iter().filter(|(_, at)| side.flatten(*at).distance(*at) < FLAT_DEPTH_M);
    for point in near.filter_map(|(_, at)| lens.point(context, side.flatten(at))) {
        painter.circle(point, 3.5, theme::HIGHLIGHT, (1.2, theme::INK));
    }
    if let Some(middle) = lens.point(context, side.center).filter(|_| drawing.symmetric) {
        let ends = [context.content_rect().top(), context.content_rect().bottom()].map(|y| egui::pos2(middle.x, y));
        painter.extend(egui::Shape::dashed_line(&ends, (1.5, theme::INK), 10.0, 6.0));
    }
}

fn draw_card(
    _: Single<&SideView>,
    mut layout: ResMut<Layout>,
    mut drawing: ResMut<FlatDrawing>,
    (keys, menus): (Res<Keymap>, crate::base::Menus),
    mut commands: Commands,
) {
    if menus.cover_world() {
        return;
    }
    layout.banner("side view", |ui| {
        ui.horizontal(|ui| {
            ui.checkbox(&mut drawing.both_sides, tr("Both sides"))
                .on_hover_text(tr("Draw one side and get both, with the cross members."));
            theme::number(ui, "", &mut drawing.apart_m, 0.8..=10.0, "m").on_hover_text(tr("How far apart they are."));
            ui.checkbox(&mut drawing.symmetric, tr("Symmetry"));
            if theme::icon_button(ui, icon::ARROWS_CLOCKWISE, "Look along the other axis", false, true) {
                commands.trigger(TurnSideView);
            }
            if theme::icon_button(ui, icon::CUBE, &keys.tip("Back to the 3D view", Control::SideView), false, true) {
                commands.write_message(TakeStance(Stance::Orbit));
            }
        });
    });
}
