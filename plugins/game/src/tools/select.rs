//! The Select tool.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Ui},
};
use loadpath_bodies::{SolidQuery, Solids};
use loadpath_core::{Id, Materials};
use loadpath_language::tr;
use loadpath_sim::goals::Results;
use loadpath_view::Selection;

use super::{
    SELECTING,
    clipboard::{Clipboard, DonePlacing},
    kit::{Gesture, OptionsCard, Preview, RegisterTool, Tool, ToolSystems, Toolbox, in_hand},
    restyling::{Change, Restyling},
};
use crate::{
    base::{
        Frame, WorldReplaced,
        files::{Files, Shelf, name_of},
    },
    camera::Lens,
    input::{Escape, Pointer, Steering},
    ui::{Cards, Layout, theme},
};

const UNNAMED: &str = "My design";
const SELECT: Tool = Tool::new("Select", "Click, or drag a box, to select. Shift adds.")
    .in_group(SELECTING, 0)
    .previewing(Preview::Solid);

/// A smaller box than this, in pixels, is a click.
const SMALLEST_BOX: f32 = 8.0;

/// Where the button went down, and what was selected before that.
#[derive(Resource, Default)]
struct Boxing(Option<(Vec2, Vec<Id>)>);

#[derive(Resource)]
struct Selecting {
    /// Whether a click takes a whole welded structure, and not one part.
    whole: bool,
    blueprint_name: String,
}

pub fn plugin(app: &mut App) {
    app.insert_resource(Selecting { whole: true, blueprint_name: String::new() })
        .add_observer(|_: On<WorldReplaced>, mut selection: ResMut<Selection>| selection.0.clear())
        .add_observer(|_: On<DonePlacing>, mut toolbox: ResMut<Toolbox>| toolbox.pick(SELECT))
        .add_systems(Update, (forget_the_gone, deselect).chain().in_set(Frame::Input));
    app.init_resource::<Boxing>()
        .add_systems(
            Update,
            drag_box.after(ToolSystems::Aim).before(ToolSystems::Use).in_set(Frame::Tools).run_if(in_hand(SELECT)),
        )
        .add_systems(EguiPrimaryContextPass, paint_box.in_set(Cards::Marks).run_if(in_hand(SELECT)));
    app.add_tool(SELECT).on_use(select).options(options);
}

fn forget_the_gone(mut selection: ResMut<Selection>, solids: SolidQuery) {
    if selection.0.iter().any(|&id| solids.solid(id).is_none()) {
        selection.0.retain(|&id| solids.solid(id).is_some());
    }
}

fn deselect(mut escape: ResMut<Escape>, mut selection: ResMut<Selection>) {
    if escape.is_pressed() && !selection.0.is_empty() {
        selection.0.clear();
        escape.mark_used();
    }
}

fn select(
    gesture: Res<Gesture>,
    (solids, results): (SolidQuery, Results),
    selecting: Res<Selecting>,
    steering: Res<Steering>,
    mut selection: ResMut<Selection>,
) {
    let clicked = gesture.aim.and_then(|aim| aim.solid);
    // A design is welded to what came with its challenge, which cannot be changed, so there a click takes one part.
    let is_whole = selecting.whole && results.challenge().is_none();
    let body = clicked.and_then(|id| solids.body(solids.solid(id)?.body)).filter(|_| is_whole);
    let picked: Vec<Id> = body.map_or(clicked.into_iter().collect(), |body| body.solids.clone());
    if !steering.shift {
        selection.0.clear();
    }
    if clicked.is_some_and(|id| selection.0.contains(&id)) {
        selection.0.retain(|id| !picked.contains(id));
    } else {
        selection.0.extend(picked);
    }
    debug!("Selected: {}", selection.0.len());
}

impl Boxing {
    fn rect(&self, pointer: &Pointer) -> Option<Rect> {
        Some(Rect::from_corners(self.0.as_ref()?.0, pointer.mouse_at?))
            .filter(|rect| rect.size().max_element() >= SMALLEST_BOX)
    }
}

/// Selects each solid whose middle is in the box, but for those that came with a challenge.
fn drag_box(
    mut boxing: ResMut<Boxing>,
    mut selection: ResMut<Selection>,
    (pointer, steering): (Res<Pointer>, Res<Steering>),
    (solids, lens, results): (SolidQuery, Lens, Results),
) {
    if pointer.pressed {
        let kept = selection.0.iter().copied().filter(|_| steering.shift).collect();
        boxing.0 = pointer.unclaimed().map(|(_, pixel)| (pixel, kept));
    }
    if let Some((rect, (_, kept))) = boxing.rect(&pointer).zip(boxing.0.as_ref()) {
        let inside = solids.placed_where(|id, _, _, pose| {
            !results.is_given(id) && lens.pixel(pose.at).is_some_and(|pixel| rect.contains(pixel))
        });
        selection.0 = inside.into_iter().map(|solid| solid.0).chain(kept.iter().copied()).collect();
    }
    boxing.0.take_if(|_| !pointer.down);
}

fn paint_box(layout: Res<Layout>, boxing: Res<Boxing>, pointer: Res<Pointer>) {
    let Some(Rect { min, max }) = boxing.rect(&pointer) else { return };
    let rect = egui::Rect::from_x_y_ranges(min.x..=max.x, min.y..=max.y) / layout.context().zoom_factor();
    let painter = layout.context().layer_painter(egui::LayerId::background());
    painter.rect(rect, 0, theme::HIGHLIGHT.gamma_multiply(0.15), (1.5, theme::HIGHLIGHT), egui::StrokeKind::Inside);
}

fn options(
    mut card: OptionsCard,
    mut selecting: ResMut<Selecting>,
    selection: Res<Selection>,
    files: Res<Files>,
    (mut restyling, materials): (ResMut<Restyling>, Res<Materials>),
    (mut clipboard, mut changes): (MessageWriter<Clipboard>, MessageWriter<Change>),
) {
    let has_selection = !selection.0.is_empty();
    card.show(|ui| {
        ui.vertical(|ui| {
            if has_selection {
                changes.write_batch(ui.horizontal(|ui| restyling.show(ui, &materials)).inner);
            }
            clipboard.write_batch(ui.horizontal(|ui| show(ui, &mut selecting, has_selection, &files)).inner);
        });
    });
}

fn show(ui: &mut Ui, selecting: &mut Selecting, has_selection: bool, files: &Files) -> Option<Clipboard> {
    let mut asked = None;
    ui.checkbox(&mut selecting.whole, tr("Whole structure"));
    ui.add_enabled_ui(has_selection, |ui| {
        for (label, request) in [("Move", Clipboard::Move), ("Copy", Clipboard::Copy), ("Delete", Clipboard::Delete)] {
            if ui.button(tr(label)).clicked() {
                asked = Some(request);
            }
        }
        theme::field(ui, &mut selecting.blueprint_name, UNNAMED, 110.0);
        if ui.button(tr("Save blueprint")).clicked() {
            asked = Some(Clipboard::Save(if selecting.blueprint_name.is_empty() {
                tr(UNNAMED)
            } else {
                selecting.blueprint_name.clone()
            }));
        }
    });
    ui.menu_button(tr("Blueprints…"), |ui| {
        let paths = files.list(Shelf::Blueprints);
        if paths.is_empty() {
            ui.weak(tr("None saved yet"));
        }
        for path in paths {
            if ui.button(tr(name_of(&path))).clicked() {
                asked = Some(Clipboard::Load(path));
            }
        }
    });
    asked
}
