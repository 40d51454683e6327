//! Making a lesson from the world as it stands.

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use egui_phosphor::regular as icon;
use loadpath_core::input::Invalid;
use loadpath_language::tr;
use loadpath_sim::{Viewpoint, goals::Draft, instruments::Placed};
use loadpath_terrain::Terrain;

use super::library::Librarian;
use crate::{
    base::Frame,
    ui::theme::{self, button},
};

/// How far ahead a camera that sees only sky is taken to look.
const SKYWARD_M: f32 = 30.0;
/// A camera that touches the ground must still look at some other point.
const NEAREST_M: f32 = 0.2;

/// The lesson that a teacher is making, while its form is open.
#[derive(Resource, Default)]
pub(super) struct Making(pub Option<Draft>);

/// Opens the form.
#[derive(Message)]
pub(super) struct BeginDraft;

/// Writes the lesson to the data folder, with this as its first view, and closes the form.
#[derive(Message)]
pub(super) struct SaveDraft(pub Viewpoint);

pub(super) enum Answer {
    Save,
    Cancel,
}

pub(super) fn plugin(app: &mut App) {
    let systems =
        (suggest.pipe(open_form).run_if(on_message::<BeginDraft>), compose.pipe(save).run_if(on_message::<SaveDraft>));
    app.init_resource::<Making>()
        .add_message::<BeginDraft>()
        .add_message::<SaveDraft>()
        .add_systems(Update, systems.chain().in_set(Frame::Follow));
}

fn suggest(world: &World) -> Draft {
    let draft = Draft::of(world);
    Draft { name: tr(&draft.name), question: tr(&draft.question), ..draft }
}

fn open_form(In(draft): In<Draft>, mut making: ResMut<Making>) {
    making.0 = Some(draft);
}

fn compose(world: &World, making: Res<Making>, mut asked: MessageReader<SaveDraft>) -> Option<Result<String, Invalid>> {
    Some(making.0.as_ref()?.write(world, Some(asked.read().last()?.0)))
}

/// The form stays open if the lesson is refused, so that it can be mended.
fn save(In(text): In<Option<Result<String, Invalid>>>, mut making: ResMut<Making>, mut librarian: Librarian) {
    if let Some(text) = text {
        making.0.take_if(|draft| librarian.add(&draft.name, text));
    }
}

/// Where the camera is, and the ground that it looks at.
pub(super) fn viewpoint(eye: &Transform, terrain: &Terrain) -> Viewpoint {
    let ray = Ray3d::new(eye.translation, eye.forward());
    let distance_m = terrain.cast_ray(ray).unwrap_or(SKYWARD_M).max(NEAREST_M);
    Viewpoint { at: ray.origin, look_at: ray.get_point(distance_m) }
}

pub(super) fn form(ui: &mut Ui, draft: &mut Draft, placed: &[Placed]) -> Option<Answer> {
    theme::heading(ui, "A lesson from this world");
    ui.weak(tr("It begins with the land, water, structures and instruments as they are now, and goes on from there."));
    let field = |ui: &mut Ui, label: &str, text: &mut String| {
        let name = ui.label(tr(label)).id;
        ui.add(egui::TextEdit::singleline(text).desired_width(f32::INFINITY)).labelled_by(name);
    };
    field(ui, "Name", &mut draft.name);
    field(ui, "What the class is to predict", &mut draft.question);
    field(ui, "What is measured: a reading, or a formula of readings", &mut draft.measured);
    if placed.is_empty() {
        ui.weak(tr("With no instrument in the world, all there is to measure is `breaks`."));
    } else {
        egui::ComboBox::from_id_salt("readings").selected_text(tr("Choose a reading")).show_ui(ui, |ui| {
            for name in placed.iter().flat_map(|placed| placed.channels().map(|(channel, _)| placed.name_of(channel))) {
                ui.selectable_value(&mut draft.measured, name.clone(), tr(name));
            }
        });
    }
    field(ui, "What theory gives: a number, or a formula such as sqrt(g * 2)", &mut draft.formula);
    ui.horizontal(|ui| theme::number(ui, "Measure after", &mut draft.seconds, 0.1..=3600.0, "s"));
    ui.horizontal(|ui| {
        let save = button(ui, icon::FLOPPY_DISK, "Save the lesson", true).then_some(Answer::Save);
        button(ui, icon::X, "Cancel", false).then_some(Answer::Cancel).or(save)
    })
    .inner
}
