//! The Deck, Truss, Arch and Stays tools, which make a bridge in one drag, and the Joint tool, which reshapes one.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use egui_phosphor::regular as icon;
use loadpath_connections::{Form, MoveJoint, Span, StructureQuery, member_ends};
use loadpath_core::Materials;
use loadpath_language::tr;
use loadpath_sim::{Edit, Origin};

use super::{
    building::{Building, keep_on_sale},
    kit::{Air, FlatDrawing, Gesture, OptionsCard, Purpose, RegisterTool, Snapping, Target, Tool, ToolGroup, Usage},
    materials,
    sections::SectionChoice,
};
use crate::{
    base::Frame,
    camera::Eye,
    ui::theme::{number, tabs},
};

const BRIDGING: ToolGroup = ToolGroup::new(12, "Bridge", icon::BRIDGE, KeyCode::KeyH)
    .serving(Purpose::Construct, &["materials"])
    .listed_as("Bridge tools");
const SHORTEST_M: f32 = 1.0;
/// A joint is picked up from this far away.
const JOINT_REACH_M: f32 = 0.9;

const fn dragged(name: &'static str, hint: &'static str, place: u8) -> Tool {
    Tool::new(name, hint)
        .in_group(BRIDGING, place)
        .used_by(Usage::Drag)
        .aimed_at(Target::BeamEnds)
        .in_air(Air::WhereEmpty)
}

const TOOLS: [(Tool, Form); 4] = [
    (
        dragged("Deck", "Drag a road from bank to bank. Beams and cables can then be drawn from its joints.", 0),
        Form::Deck,
    ),
    (dragged("Truss", "Drag from bank to bank, for a road between two trusses.", 1), Form::Truss),
    (dragged("Arch", "Drag from bank to bank, for a road on two arches.", 2), Form::Arch),
    (dragged("Stays", "Drag from bank to bank, for a road that hangs from masts by steel cables.", 3), Form::Stays),
];
const JOINT: Tool = dragged("Joint", "Drag a joint, and its members follow.", 4);

#[derive(Resource)]
struct Sizes {
    rise_m: f32,
    is_under: bool,
    member_m: f32,
    section: SectionChoice,
    deck_m: f32,
    deck_material: String,
    cable_mm: f32,
    /// 0 chooses them by the length.
    panels: u8,
}

pub fn plugin(app: &mut App) {
    let usual = Span::new(Form::Deck, default(), "wood");
    app.insert_resource(Sizes {
        rise_m: usual.rise,
        is_under: false,
        member_m: usual.size,
        section: default(),
        deck_m: usual.deck,
        deck_material: usual.material,
        cable_mm: 1e3 * usual.cable,
        panels: 0,
    });
    for (tool, form) in TOOLS {
        let plan = move |gesture: Res<Gesture>,
                         snapping: Snapping,
                         sizes: Res<Sizes>,
                         building: Res<Building>,
                         flat: Res<FlatDrawing>| {
            let ends = [snapping.end_point(gesture.start?), snapping.end_point(gesture.aim?)];
            let span = Span { width: flat.apart_m, ..sizes.span(form, ends, &building.beam_material) };
            (ends[0].xz().distance(ends[1].xz()) >= SHORTEST_M).then_some(Edit::Span(span))
        };
        let options = move |mut card: OptionsCard,
                            mut sizes: ResMut<Sizes>,
                            mut building: ResMut<Building>,
                            all: Res<Materials>| {
            card.show(|ui| _ = ui.vertical(|ui| sizes.show(ui, form, &mut building.beam_material, &all)));
        };
        app.add_tool(tool).edit(plan).options(options);
    }
    let sell = |mut sizes: ResMut<Sizes>, origin: Res<Origin>| keep_on_sale(&mut sizes.deck_material, &origin);
    app.add_systems(Update, sell.in_set(Frame::Input));
    app.add_tool(JOINT).edit(move_joint);
}

impl Sizes {
    fn span(&self, form: Form, ends: [Vec3; 2], material: &str) -> Span {
        Span {
            rise: match form {
                Form::Stays => self.rise_m.max(1.0),
                _ if self.is_under => -self.rise_m,
                _ => self.rise_m,
            },
            size: self.member_m,
            section: self.section.profile(self.member_m),
            deck: self.deck_m,
            deck_material: Some(self.deck_material.clone()).filter(|own| own != material),
            panels: Some(self.panels).filter(|&panels| panels > 0),
            cable: 1e-3 * self.cable_mm,
            ..Span::new(form, ends, material)
        }
    }

    fn show(&mut self, ui: &mut Ui, form: Form, material: &mut String, all: &Materials) {
        ui.horizontal(|ui| {
            ui.weak(tr("Road"));
            ui.push_id("deck", |ui| materials::choose_structural(ui, &mut self.deck_material, all));
            number(ui, "Thickness", &mut self.deck_m, 0.02..=2.0, "m");
            ui.weak(tr("Panels"));
            let shown = |count: f64, _| if count == 0.0 { tr("auto") } else { count.to_string() };
            ui.add(bevy_egui::egui::DragValue::new(&mut self.panels).range(0..=40).speed(0.1).custom_formatter(shown));
            if form != Form::Deck {
                number(ui, "Height", &mut self.rise_m, 0.3..=60.0, "m");
            }
            match form {
                Form::Deck => {}
                Form::Stays => _ = number(ui, "Cables", &mut self.cable_mm, 2.0..=300.0, "mm"),
                _ => tabs(ui, &mut self.is_under, [(false, "Over"), (true, "Under")]),
            }
        });
        if form != Form::Deck {
            ui.horizontal(|ui| {
                ui.weak(tr("Members"));
                materials::choose_structural(ui, material, all);
                number(ui, "Size", &mut self.member_m, 0.02..=3.0, "m");
                self.section.show(ui);
            });
        }
    }
}

fn move_joint(
    gesture: Res<Gesture>,
    snapping: Snapping,
    structure: StructureQuery,
    eye: Eye,
    flat: Res<FlatDrawing>,
) -> Option<Edit> {
    let (held, to, side) = (snapping.end_point(gesture.start?), snapping.end_point(gesture.aim?), eye.side_view());
    let drawn = |at: Vec3| side.map_or(at, |side| side.flatten(at));
    let joints =
        member_ends(&structure).into_iter().map(|(_, at)| at).filter(|&at| drawn(at).distance(held) < JOINT_REACH_M);
    let from = joints.min_by(|&a, &b| drawn(a).distance(held).total_cmp(&drawn(b).distance(held)))?;
    let through = side.filter(|_| flat.both_sides).map_or(Vec3::ZERO, |side| side.normal());
    (drawn(from).distance(to) > 0.01).then(|| Edit::MoveJoint(MoveJoint { from, to: from + to - drawn(from), through }))
}
