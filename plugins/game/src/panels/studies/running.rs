//! The study that is open: starting it, and taking in its results.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use loadpath_core::{Id, input::Invalid};
use loadpath_sim::Origin;
use loadpath_studies::{Job, Subject, suggest};
use loadpath_uq::Study;
use loadpath_view::Overlay;

use super::{PANEL, StudyFinished, StudyStep, is_of, report::Report};
use crate::base::{Notices, Pace, SidePanel};

/// Starts a study in place of any that is open, and shows its panel.
#[derive(Message)]
pub enum StartStudy {
    /// The chance of a slide, all over the map.
    Slides,
    Structures,
    /// Of the ground at a place.
    Slope(Vec2),
    /// Of a part's connections.
    Part(Id),
    Example(Box<Study>),
    File(PathBuf),
    /// The one that is open, with its assumptions as they now stand.
    Again,
}

/// A study, and the world that it is about.
#[derive(Clone)]
pub(super) struct Draft {
    pub study: Study,
    subject: Option<Subject>,
}

/// It outlasts the world in the window, since a player visits the worlds of its samples.
#[derive(Resource, Default)]
pub(super) struct OpenStudy {
    /// `None` while the player is choosing one.
    pub draft: Option<Draft>,
    pub job: Option<Job>,
    pub report: Option<Report>,
    /// Why the draft has no report.
    pub fault: Option<Invalid>,
}

pub(super) fn plugin(app: &mut App) {
    let systems = (prepare.pipe(begin).run_if(on_message::<StartStudy>), collect).chain();
    app.init_resource::<OpenStudy>()
        .add_message::<StartStudy>()
        .add_systems(Update, systems.in_set(StudyStep::Collect));
}

/// A study of this world takes a copy of all of it.
fn prepare(
    world: &World,
    open: Res<OpenStudy>,
    mut asked: MessageReader<StartStudy>,
) -> Option<Result<Draft, Invalid>> {
    let of_this_world = |study: Study| Draft { study, subject: Some(Subject::of(world)) };
    // A study that runs a world, and names none, is of the one being played.
    let as_written = |study: Study, folder: &Path| {
        let subject = Subject::named_in(&study, folder)?.or_else(|| study.model.start().map(|_| Subject::of(world)));
        Ok(Draft { study, subject })
    };
    let here = Path::new("");
    Some(match asked.read().last()? {
        StartStudy::Slides => suggest::hazard(world).map(of_this_world),
        StartStudy::Structures => suggest::structures(world).map(of_this_world),
        StartStudy::Slope(place) => suggest::slope(world, *place).map(of_this_world),
        StartStudy::Part(part) => suggest::part(world, *part).map(of_this_world),
        StartStudy::Example(study) => as_written((**study).clone(), here),
        StartStudy::File(path) => {
            loadpath_studies::open(path).and_then(|study| as_written(study, path.parent().unwrap_or(here)))
        }
        StartStudy::Again => Ok(open.draft.clone()?),
    })
}

fn begin(
    In(draft): In<Option<Result<Draft, Invalid>>>,
    mut open: ResMut<OpenStudy>,
    mut pace: ResMut<Pace>,
    mut notices: ResMut<Notices>,
    mut panel: ResMut<NextState<SidePanel>>,
) {
    // Copying or opening a world takes a moment, which the running one has not lost.
    pace.hold();
    NextState::set_if_neq(&mut panel, PANEL);
    match draft {
        Some(Ok(draft)) => {
            debug!("Study started: {}", draft.study.name);
            let job = Job::start(draft.study.clone(), draft.subject.clone());
            *open = OpenStudy { draft: Some(draft), job: Some(job), ..default() };
        }
        Some(Err(error)) => notices.warn(error),
        None => {}
    }
}

fn collect(
    mut open: ResMut<OpenStudy>,
    mut finished: MessageWriter<StudyFinished>,
    (mut overlay, mut notices): (ResMut<Overlay>, ResMut<Notices>),
    (origin, panel): (Res<Origin>, Res<State<SidePanel>>),
) {
    let Some(outcome) = Job::take_outcome(&mut open.job) else { return };
    match outcome.map(Report::new) {
        Ok(report) => {
            let findings = &report.findings;
            finished.write(StudyFinished(findings.clone()));
            if findings.hazard.is_some() && is_of(findings, &origin) {
                *overlay = Overlay::Hazard;
            }
            if *panel != PANEL {
                notices.tell(format!("{} {}.", findings.results.summary.name, findings.results.headline()));
            }
            open.report = Some(report);
        }
        Err(error) => {
            notices.warn(error.clone());
            open.fault = Some(error);
        }
    }
}
