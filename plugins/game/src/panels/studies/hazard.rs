//! The map behind the hazard overlay. Choosing the overlay is enough to have one made.

use std::sync::Arc;

use bevy::prelude::*;
use loadpath_core::{input::Invalid, state::Restores};
use loadpath_sim::Origin;
use loadpath_studies::{Findings, Job, Subject, suggest};
use loadpath_view::{HazardMap, Overlay};

use super::{StudyFinished, StudyStep, is_of};
use crate::base::{Notices, Pace};

/// The study that makes a map, while it runs.
#[derive(Resource, Default)]
struct Mapping(Option<Job>);

#[derive(Message)]
struct MapWanted;

pub(super) fn plugin(app: &mut App) {
    let publishing = (show_latest, follow_overlay, start.pipe(keep).run_if(on_message::<MapWanted>)).chain();
    app.init_resource::<Mapping>()
        .add_message::<MapWanted>()
        .add_systems(Update, (collect.in_set(StudyStep::Collect), publishing.in_set(StudyStep::Publish)));
}

fn collect(
    mut mapping: ResMut<Mapping>,
    mut finished: MessageWriter<StudyFinished>,
    mut notices: ResMut<Notices>,
    pace: Res<Pace>,
) {
    // A screenshot waits for its map.
    let Some(outcome) = mapping.0.as_mut().and_then(if pace.manual { Job::wait } else { Job::poll }) else { return };
    mapping.0 = None;
    match outcome {
        Ok(findings) => _ = finished.write(StudyFinished(Arc::new(findings))),
        Err(error) => notices.warn(error),
    }
}

/// The latest map is shown whenever the world that it is of is in the window.
fn show_latest(
    mut finished: MessageReader<StudyFinished>,
    mut map: ResMut<HazardMap>,
    (origin, restores): (Res<Origin>, Res<Restores>),
    mut latest: Local<Option<Arc<Findings>>>,
) {
    let fresh = finished.read().map(|finished| &finished.0).filter(|findings| findings.hazard.is_some()).last();
    if fresh.is_some() || restores.is_changed() {
        *latest = fresh.cloned().or(latest.take());
        map.0 =
            latest.as_ref().filter(|findings| is_of(findings, &origin)).and_then(|findings| findings.hazard.clone());
    }
}

fn follow_overlay(
    mut mapping: ResMut<Mapping>,
    mut wanted: MessageWriter<MapWanted>,
    (overlay, map, restores): (Res<Overlay>, Res<HazardMap>, Res<Restores>),
    mut was_on: Local<bool>,
) {
    let is_on = *overlay == Overlay::Hazard;
    if std::mem::replace(&mut *was_on, is_on) != is_on || restores.is_changed() {
        mapping.0 = None;
        if is_on && map.0.is_none() {
            wanted.write(MapWanted);
        }
    }
}

fn start(world: &World) -> Result<Job, Invalid> {
    suggest::hazard(world).map(|study| Job::start(study, Some(Subject::of(world))))
}

fn keep(
    In(job): In<Result<Job, Invalid>>,
    mut mapping: ResMut<Mapping>,
    mut pace: ResMut<Pace>,
    mut notices: ResMut<Notices>,
) {
    // Copying the world took a moment, which it has not lost.
    pace.hold();
    mapping.0 = job.map_err(|error| notices.warn(error)).ok();
}
