//! Messages that can be served only with the whole world: an edit, a save, a load, a rewind.

use bevy::prelude::*;

use super::{Act, Notices, Outcome};

pub trait ServeRequests {
    /// Adds the message `M`, hands each one to `serve`, and tells the player the outcome.
    fn add_request<M: Message>(&mut self, when: Act, serve: fn(&mut World, M) -> Outcome) -> &mut Self;
}

impl ServeRequests for App {
    fn add_request<M: Message>(&mut self, when: Act, serve: fn(&mut World, M) -> Outcome) -> &mut Self {
        let serve_all = move |world: &mut World| {
            let requests: Vec<M> = world.resource_mut::<Messages<M>>().drain().collect();
            for request in requests {
                let outcome = serve(world, request);
                world.resource_mut::<Notices>().report(outcome);
            }
        };
        self.add_message::<M>().add_systems(Update, serve_all.in_set(when).run_if(on_message::<M>))
    }
}

/// Triggers an event, and carries out the commands of its observers before going on.
pub fn announce<'a>(world: &mut World, event: impl Event<Trigger<'a>: Default>) {
    world.trigger(event);
    world.flush();
}
