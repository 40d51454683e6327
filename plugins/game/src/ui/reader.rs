//! Lets a screen reader work the cards. bevy_egui tells it what is there, and this passes back what it asks for.

use bevy::{a11y::ActionRequest, prelude::*};
use bevy_egui::{EguiInput, EguiPreUpdateSet, PrimaryEguiContext, egui};

pub fn plugin(app: &mut App) {
    let forward = forward.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass);
    app.add_message::<ActionRequest>().add_systems(PreUpdate, forward);
}

fn forward(mut requests: MessageReader<ActionRequest>, mut input: Single<&mut EguiInput, With<PrimaryEguiContext>>) {
    input.events.extend(requests.read().map(|request| egui::Event::AccessKitActionRequest(request.0.clone())));
}
