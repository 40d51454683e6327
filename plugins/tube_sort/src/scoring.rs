//! Watching the tubes at every tick, and keeping the score at 20 Hz.

use bevy::prelude::*;
use loadpath_bodies::{Physics, Solids};
use loadpath_core::Id;

use crate::{BenchQuery, BenchScene, CurrentEpisode, Motion, TubeSortSystems};

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(FixedUpdate, (watch, keep_score).chain().in_set(TubeSortSystems::Scoring));
}

/// Notes the most that each tube has done in the control step that is in progress.
fn watch(mut current: ResMut<CurrentEpisode>, scene: BenchQuery, physics: Res<Physics>) {
    let Some(episode) = current.0.as_deref_mut() else { return };
    let basket = episode.layout().center();
    for tube in &mut episode.tubes {
        match scene.body(tube.body) {
            Some(body) => tube.trace.current = tube.trace.current.max(Motion::of(body, basket)),
            None => tube.active = false,
        }
    }
    let mut note = |solid: Id, seen: Motion| {
        if let Ok(index) = episode.tubes.binary_search_by_key(&solid, |tube| tube.solid) {
            let current = &mut episode.tubes[index].trace.current;
            *current = current.max(seen);
        }
    };
    for (solids, penetration_m) in physics.overlaps() {
        solids.into_iter().flatten().for_each(|solid| note(solid, Motion { penetration_m, ..default() }));
    }
    for contact in scene.contacts().iter().filter(|contact| contact.depth_m < 0.0) {
        note(contact.solid, Motion { gap_m: -contact.depth_m, ..default() });
    }
}

/// Counts the tick. If that ends a control step, it judges which tubes are quiet and which are sorted.
fn keep_score(mut current: ResMut<CurrentEpisode>, scene: BenchQuery) {
    let Some(episode) = current.0.as_deref_mut() else { return };
    episode.ticks += 1;
    if !episode.is_between_steps() {
        return;
    }
    let (step, layout) = (episode.step(), episode.layout());
    let (mut all, mut outside) = (Motion::default(), 0);
    for tube in &mut episode.tubes {
        let Some(body) = scene.body(tube.body) else { continue };
        all = all.max(tube.trace.close_step(body.center));
        outside += usize::from(!layout.center().is_under(body.center));
        let home = episode.began.is_some() && layout.sorting(tube.side).holds(body.center);
        let sorted = tube.active && home && !episode.arm.grips(&scene, tube.body);
        tube.sorted_at = tube.sorted_at.or(Some(step)).filter(|_| sorted);
    }
    if episode.began.is_none() {
        episode.peak = episode.peak.max(all);
        episode.rest_step = episode.rest_step.or(Some(step - 1)).filter(|_| all.is_quiet());
        episode.ejected = outside;
    } else {
        let done = episode.active().all(|tube| tube.sorted_at.is_some());
        episode.finished_step = episode.finished_step.or(Some(step)).filter(|_| done);
    }
}
