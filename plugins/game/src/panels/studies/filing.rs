//! Putting a study's results into a world's record.

use std::sync::Arc;

use bevy::prelude::*;
use loadpath_core::{Tick, state::Restores};
use loadpath_sim::Origin;
use loadpath_studies::Findings;
use loadpath_uq::Studies;

use super::{StudyFinished, StudyStep, is_of};
use crate::session::Session;

pub(super) fn plugin(app: &mut App) {
    let is_due = on_message::<StudyFinished>.or_eager(resource_changed::<Restores>);
    app.add_systems(Update, file.in_set(StudyStep::Publish).run_if(is_due));
}

/// A study of a world goes into that world's record. An example or a formula goes into the player's
/// own. While the player is visiting another, results wait for theirs to come back.
fn file(
    mut finished: MessageReader<StudyFinished>,
    mut record: ResMut<Studies>,
    (origin, tick, session): (Res<Origin>, Res<Tick>, Res<Session>),
    mut waiting: Local<Vec<Arc<Findings>>>,
) {
    for StudyFinished(findings) in finished.read() {
        debug!("Study finished: {}", findings.results.headline());
        waiting.push(findings.clone());
    }
    waiting.retain(|findings| {
        let stands_alone = findings.subject.is_none() || findings.results.study.model.world().is_some();
        let belongs_here = is_of(findings, &origin) || (stands_alone && !session.is_visiting());
        if belongs_here {
            record.add(&findings.results.summary, *tick);
        }
        !belongs_here && session.is_visiting()
    });
}
