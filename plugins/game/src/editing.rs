//! The one way in which tools and panels change the world: a logged edit, which can be undone.

use bevy::prelude::*;
use egui_phosphor::regular as icon;
use loadpath_core::input::Invalid;
use loadpath_sim::{Edit, History};

use crate::{
    base::{Act, Outcome, ServeRequests, announce},
    input::{Chord, Control, RegisterKeys},
    ui::{Cluster, Face, RegisterUi},
};

/// Asks for an edit. If the world refuses it, the player is told why.
#[derive(Message, Clone, Debug, PartialEq)]
pub struct MakeEdit {
    pub edit: Edit,
    /// Whether it is more of the last undo step, as the later dabs of a brush stroke are.
    pub same_step: bool,
}

impl MakeEdit {
    pub fn new(edit: Edit) -> Self {
        Self { edit, same_step: false }
    }

    pub fn continuing(edit: Edit, same_step: bool) -> Self {
        Self { edit, same_step }
    }
}

/// The world has accepted an edit.
#[derive(Event)]
pub struct EditMade(pub Edit);

#[derive(Message, Clone)]
pub struct Undo;

#[derive(Message, Clone)]
pub struct Redo;

pub fn plugin(app: &mut App) {
    app.add_request(Act::Edit, make)
        .add_request(Act::Edit, |world, _: Undo| History::undo(world).map(|()| None))
        .add_request(Act::Edit, |world, _: Redo| History::redo(world).map(|()| None))
        .add_shortcut(Control::Undo, Chord::ctrl(KeyCode::KeyZ), "Undo", Undo)
        .add_shortcut(Control::Redo, Chord::ctrl(KeyCode::KeyY), "Redo", Redo)
        .add_button(Cluster::History, 10, undo_face, Undo)
        .add_button(Cluster::History, 20, redo_face, Redo);
}

/// A player who drags a beam has written no list, so "beams[0]: " would mean nothing to them.
fn without_its_list(error: Invalid) -> Invalid {
    let cause =
        error.0.split_once("]: ").filter(|(place, _)| !place.contains(' ')).map(|(_, cause)| Invalid::new(cause));
    cause.unwrap_or(error)
}

pub fn make(world: &mut World, MakeEdit { edit, same_step }: MakeEdit) -> Outcome {
    debug!("Edit: {edit:?}");
    History::perform(world, edit.clone(), same_step).map_err(without_its_list)?;
    announce(world, EditMade(edit));
    Ok(None)
}

fn undo_face(history: Res<History>) -> Face {
    Face { disabled: !history.can_undo(), ..Face::new(icon::ARROW_U_UP_LEFT, "Undo", "Undo", Control::Undo) }
}

fn redo_face(history: Res<History>) -> Face {
    Face { disabled: !history.can_redo(), ..Face::new(icon::ARROW_U_UP_RIGHT, "Redo", "Redo", Control::Redo) }
}
