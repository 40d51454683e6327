use bevy::ecs::schedule::Schedules;

use super::*;

/// Bevy finds a system whose parameters conflict only when its schedule first runs, which for leaving
/// a page may be long after the game has started.
#[test]
fn every_schedule_can_be_built() {
    let home = Home::new();
    let mut game = home.play(yard(""));
    let world = game.app.world_mut();
    let labels: Vec<_> = world.resource::<Schedules>().iter().map(|(_, schedule)| schedule.label()).collect();
    for label in labels {
        let built = world.schedule_scope(label, |world, schedule| schedule.initialize(world).map(drop));
        assert!(built.is_ok(), "{label:?}: {built:?}");
    }
}
