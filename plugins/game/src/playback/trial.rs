//! Putting a design to the test, and coming back to it unharmed.

use bevy::prelude::*;
use egui_phosphor::regular as icon;
use loadpath_core::input::Invalid;
use loadpath_sim::timeline::Trial;

use super::seeking::MomentLeft;
use crate::{
    base::{Act, Arrival, Outcome, Pace, ServeRequests, WorldReplaced, announce},
    input::{Chord, Control, Keymap, RegisterKeys},
    ui::{Cluster, Face, RegisterUi},
};

#[derive(Message, Clone)]
pub struct TestDesign;

#[derive(Message, Clone)]
pub struct ReturnToDesign;

/// The design that is being tested.
#[derive(Resource, Default)]
pub struct Testing(pub Option<Trial>);

pub fn plugin(app: &mut App) {
    app.init_resource::<Testing>()
        .add_request(Act::Time, begin)
        .add_request(Act::Time, end)
        .add_shortcut(Control::Test, Chord::plain(KeyCode::KeyT), "Test a design", TestDesign)
        .add_shortcut(Control::Return, Chord::plain(KeyCode::KeyR), "Return to the design", ReturnToDesign)
        .add_button(Cluster::Failure, 20, test_face, TestDesign)
        .add_button(Cluster::Failure, 30, return_face, ReturnToDesign)
        .add_observer(reset);
}

fn begin(world: &mut World, _: TestDesign) -> Outcome {
    if world.resource::<Testing>().0.is_none() {
        world.insert_resource(Testing(Some(Trial::begin(world))));
    }
    world.resource_mut::<Pace>().paused = false;
    let key = world.resource::<Keymap>().chord(Control::Return);
    Ok(Some(format!("Testing. Press {key} to return to your design.")))
}

fn end(world: &mut World, _: ReturnToDesign) -> Outcome {
    let trial = world.resource_mut::<Testing>().0.take().ok_or_else(|| Invalid::new("no design is being tested"))?;
    world.resource_mut::<Pace>().paused = true;
    announce(world, MomentLeft);
    trial.end(world)?;
    Ok(Some("Back at your design, and paused.".into()))
}

/// A test belongs to its world, and waits with it during a visit.
fn reset(replaced: On<WorldReplaced>, mut testing: ResMut<Testing>, mut at_home: Local<Option<Trial>>) {
    let left = testing.0.take();
    match replaced.cause {
        Arrival::Visit { from_home: true } => *at_home = left,
        Arrival::Home => testing.0 = at_home.take(),
        _ => {}
    }
}

fn test_face(testing: Res<Testing>) -> Face {
    let tip = "Test your design, and come back to it unharmed";
    Face { hidden: testing.0.is_some(), ..Face::new(icon::FLASK, "Test", tip, Control::Test) }
}

fn return_face(testing: Res<Testing>) -> Face {
    let tip = "Return to your design";
    Face { hidden: testing.0.is_none(), lit: true, ..Face::new(icon::PENCIL_RULER, "Design", tip, Control::Return) }
}
