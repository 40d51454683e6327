//! Setting a scene from the command line.

use bevy::prelude::*;
use loadpath_sim::Viewpoint;
use loadpath_view::Hour;

use crate::{base::Pace, camera::LookAt, panels::PhotoMode};

/// A plugin for [`play_with`](crate::play_with), which changes how the first world is first seen.
#[derive(Clone, Copy, Default)]
#[non_exhaustive]
pub struct Staging {
    pub view: Option<Viewpoint>,
    /// The time of day, from 0 to 24.
    pub hour: Option<f32>,
    /// Hides every card, until Escape is pressed.
    pub bare: bool,
}

impl Plugin for Staging {
    fn build(&self, app: &mut App) {
        let Self { view, hour, bare } = *self;
        if bare {
            app.insert_resource(PhotoMode::posing());
        }
        // A world sets its own light and view as it opens, so these hold until it has.
        let stage = move |mut commands: Commands, pace: Res<Pace>, mut is_open: Local<bool>| {
            if !*is_open {
                *is_open = pace.is_ready();
                view.into_iter().for_each(|view| commands.trigger(LookAt(view)));
                hour.into_iter().for_each(|hour| commands.insert_resource(Hour(hour)));
            }
        };
        app.add_systems(Last, stage);
    }
}
