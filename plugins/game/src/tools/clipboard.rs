//! What can be done with the selection, and the Place tool, which sets down a copy or a blueprint.

use std::path::PathBuf;

use bevy::prelude::*;
use loadpath_connections::Blueprint;
use loadpath_core::{
    Id, WorldEdit,
    input::{self, Invalid},
};
use loadpath_language::tr;
use loadpath_sim::Edit;
use loadpath_view::Selection;

use super::{
    SELECTING,
    building::Building,
    kit::{Gesture, OptionsCard, RegisterTool, SNAP_M, Snapping, Tool, Toolbox, in_hand, snap},
};
use crate::{
    base::{
        Act, Frame, Outcome, ServeRequests, WorldReplaced, announce,
        files::{Files, Shelf, name_of, write_ron},
    },
    camera::bounds,
    editing::{self, MakeEdit},
    input::{Chord, Control, Escape, RegisterKeys, pressed},
    ui::theme::number,
};

const PASTE: Tool =
    Tool::new("Paste", "Click to set it down. {TurnLeft} and {TurnRight} turn it, and {Mirror} mirrors it.")
        .shown_as("Place")
        .behind(SELECTING);

#[derive(Message, Clone)]
pub enum Clipboard {
    Copy,
    Move,
    Delete,
    /// Keeps the selection as a blueprint, under a name.
    Save(String),
    Load(PathBuf),
}

/// The Place tool has been given something to hold.
#[derive(Event)]
struct Lifted {
    blueprint: Blueprint,
    /// The things that setting it down removes.
    replaces: Vec<Id>,
}

/// The Place tool has been put down.
#[derive(Event)]
pub struct DonePlacing;

#[derive(Resource, Default)]
struct Carried {
    blueprint: Blueprint,
    mirrored: bool,
}

pub fn plugin(app: &mut App) {
    let mirror = |mut carried: ResMut<Carried>| carried.mirrored ^= true;
    app.init_resource::<Carried>()
        .add_request(Act::Edit, serve)
        .add_shortcut(Control::Copy, Chord::ctrl(KeyCode::KeyC), "Copy the selection", Clipboard::Copy)
        .add_shortcut(Control::Move, Chord::ctrl(KeyCode::KeyX), "Move the selection", Clipboard::Move)
        .add_shortcut(Control::Delete, Chord::plain(KeyCode::Delete), "Delete the selection", Clipboard::Delete)
        .add_control(Control::Mirror, Chord::plain(KeyCode::KeyM), "Mirror it")
        .add_observer(carry)
        .add_observer(reset)
        .add_systems(
            Update,
            (mirror.run_if(pressed(Control::Mirror)), give_up.run_if(in_hand(PASTE))).in_set(Frame::Input),
        );
    app.add_tool(PASTE).edit(plan).on_use(finish_move).options(options);
}

/// Copying takes the whole world, as a save does.
fn serve(world: &mut World, request: Clipboard) -> Outcome {
    let selected: Vec<Id> = world.resource::<Selection>().0.iter().copied().collect();
    let lifted = match request {
        Clipboard::Load(path) => {
            let blueprint: Blueprint = input::read_ron(&path)?;
            blueprint.check(world).map_err(|error| error.in_file(&path))?;
            Lifted { blueprint, replaces: Vec::new() }
        }
        _ if selected.is_empty() => return Err(Invalid::new("select something first, with the Select tool")),
        Clipboard::Copy => Lifted { blueprint: centered_copy(world, &selected)?, replaces: Vec::new() },
        Clipboard::Move => Lifted { blueprint: centered_copy(world, &selected)?, replaces: selected },
        Clipboard::Delete => return editing::make(world, MakeEdit::new(Edit::Remove(selected))),
        Clipboard::Save(name) => {
            let path = world.resource::<Files>().unused(Shelf::Blueprints, &name, ".ron")?;
            write_ron(&path, &centered_copy(world, &selected)?, 2)?;
            return Ok(Some(format!("Saved the blueprint “{}”", name_of(&path))));
        }
    };
    announce(world, lifted);
    Ok(None)
}

/// A copy of these things, with the middle of its base at the origin.
fn centered_copy(world: &World, ids: &[Id]) -> Result<Blueprint, Invalid> {
    let blueprint = Blueprint::copy_of(world, ids);
    let (min, max) = bounds(blueprint.outline(world)?).unwrap_or_default();
    Ok(blueprint.moved(false, 0.0, -min.midpoint(max).with_y(min.y)))
}

fn carry(
    lifted: On<Lifted>,
    mut toolbox: ResMut<Toolbox>,
    mut carried: ResMut<Carried>,
    mut building: ResMut<Building>,
) {
    toolbox.pick(PASTE);
    // What is being moved must not get in its own way.
    toolbox.looks_through = lifted.replaces.clone();
    *carried = Carried { blueprint: lifted.blueprint.clone(), mirrored: false };
    building.heading_deg = 0.0;
}

fn reset(_: On<WorldReplaced>, toolbox: Res<Toolbox>, mut commands: Commands) {
    if toolbox.in_hand() == PASTE {
        commands.trigger(DonePlacing);
    }
}

fn give_up(mut escape: ResMut<Escape>, mut commands: Commands) {
    if escape.is_pressed() {
        escape.mark_used();
        commands.trigger(DonePlacing);
    }
}

fn plan(gesture: Res<Gesture>, snapping: Snapping, carried: Res<Carried>, building: Res<Building>) -> Option<Edit> {
    let aim = gesture.aim?;
    let place = if aim.solid.is_some() { snap(aim.point, SNAP_M).with_y(aim.point.y) } else { snapping.end_point(aim) };
    Some(Edit::Build(carried.blueprint.clone().moved(carried.mirrored, building.heading_deg, place)))
}

/// Removes what is being moved, in the same undo step as its copy is built.
fn finish_move(
    mut gesture: ResMut<Gesture>,
    toolbox: Res<Toolbox>,
    mut edits: MessageWriter<MakeEdit>,
    mut commands: Commands,
) {
    if gesture.aim.is_some() && !toolbox.looks_through.is_empty() {
        edits.write(MakeEdit::new(Edit::Remove(toolbox.looks_through.clone())));
        gesture.same_step = true;
        commands.trigger(DonePlacing);
    }
}

fn options(mut card: OptionsCard, mut carried: ResMut<Carried>, mut building: ResMut<Building>) {
    card.show(|ui| {
        number(ui, "Turn", &mut building.heading_deg, 0.0..=360.0, "°");
        ui.checkbox(&mut carried.mirrored, tr("Mirror"));
    });
}
