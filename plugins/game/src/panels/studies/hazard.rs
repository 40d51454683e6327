//! The map behind the hazard overlay. Choosing the overlay is enough to have one made.

use std::sync::Arc;

use bevy::prelude::*;
use loadpath_core::state::Restores;
use loadpath_studies::{Findings, Job, Subject, suggest};
use loadpath_view::{HazardMap, Overlay};

use super::{accept, is_of};
use crate::{base::Notices, base::Pace};

#[derive(Resource, Default)]
pub struct Mapping {
    latest: Option<Arc<Findings>>,
    job: Option<Job>,
    /// Whether the overlay was on when last seen.
    wanted: bool,
}

pub fn offer(world: &mut World, findings: &Arc<Findings>) {
    if findings.hazard.is_some() {
        world.resource_mut::<Mapping>().latest = Some(findings.clone());
        show_latest(world);
    }
}

fn show_latest(world: &mut World) {
    let latest = world.resource::<Mapping>().latest.as_deref().filter(|findings| is_of(world, findings));
    let map = HazardMap(latest.and_then(|findings| findings.hazard.clone()));
    world.insert_resource(map);
}

pub fn keep_up(world: &mut World) {
    let (wanted, replaced) = (*world.resource::<Overlay>() == Overlay::Hazard, world.is_resource_changed::<Restores>());
    if replaced {
        show_latest(world);
    }
    if std::mem::replace(&mut world.resource_mut::<Mapping>().wanted, wanted) != wanted || replaced {
        world.resource_mut::<Mapping>().job = None;
        if wanted && world.resource::<HazardMap>().0.is_none() {
            start(world);
        }
    }
    // A screenshot waits for its map.
    let patient = world.resource::<Pace>().manual;
    let job = world.resource_mut::<Mapping>().into_inner().job.as_mut();
    match job.and_then(|job| if patient { job.wait() } else { job.poll() }) {
        Some(Ok(findings)) => accept(world, &Arc::new(findings)),
        Some(Err(error)) => world.resource_mut::<Notices>().warn(error),
        None => {}
    }
}

fn start(world: &mut World) {
    world.resource_mut::<Pace>().hold();
    match suggest::hazard(world).map(|study| Job::start(study, Some(Subject::of(world)))) {
        Ok(job) => world.resource_mut::<Mapping>().job = Some(job),
        Err(error) => world.resource_mut::<Notices>().warn(error),
    }
}
