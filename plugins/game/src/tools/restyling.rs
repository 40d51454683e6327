//! Changing the material, the size or the section of what is selected.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use loadpath_bodies::{Solid, Solids};
use loadpath_connections::Restyle;
use loadpath_core::{ById, Materials};
use loadpath_language::tr;
use loadpath_sim::Edit;
use loadpath_view::Selection;

use super::{materials, sections::SectionChoice};
use crate::{
    base::{Act, Outcome, ServeRequests},
    editing::{self, MakeEdit},
};

/// One press makes each side this many times as long.
const THICKER: f32 = 1.12;

#[derive(Message)]
pub enum Change {
    Material(String),
    Scale(f32),
    Section(SectionChoice),
}

#[derive(Resource, Default)]
pub struct Restyling {
    section: SectionChoice,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Restyling>().add_request(Act::Edit, serve);
}

/// The parts are built again, so the new ones are selected in their place.
fn serve(world: &mut World, change: Change) -> Outcome {
    let mut restyle = Restyle { parts: world.resource::<Selection>().0.iter().copied().collect(), ..default() };
    match change {
        Change::Material(name) => restyle.material = Some(name),
        Change::Scale(scale) => restyle.scale = Some(scale),
        Change::Section(choice) => {
            let sides_m = restyle.parts.iter().filter_map(|&id| Some(world.solid(id)?.shape.size().min_element()));
            restyle.section = Some(choice.profile(sides_m.fold(f32::MAX, f32::min)));
        }
    }
    let last = world.last_id();
    editing::make(world, MakeEdit::new(Edit::Restyle(restyle)))?;
    let new = world.all::<Solid>().into_iter().map(|(id, _)| id).filter(|&id| id > last).collect();
    world.insert_resource(Selection(new));
    Ok(None)
}

impl Restyling {
    pub fn show(&mut self, ui: &mut Ui, all: &Materials) -> Option<Change> {
        const UNCHOSEN: &str = "Material";
        let mut material = UNCHOSEN.to_owned();
        materials::choose_structural(ui, &mut material, all);
        let mut change = (material != UNCHOSEN).then_some(Change::Material(material));
        for (label, scale) in [("Thinner", THICKER.recip()), ("Thicker", THICKER)] {
            change = ui.button(tr(label)).clicked().then_some(Change::Scale(scale)).or(change);
        }
        ui.separator();
        self.section.show(ui);
        ui.button(tr("Set the section")).clicked().then_some(Change::Section(self.section)).or(change)
    }
}
