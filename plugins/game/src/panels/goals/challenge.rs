//! Playing a challenge: keeping the design while it is tested, and the study that earns the third star.

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use loadpath_core::{Materials, Tick, state::Restores};
use loadpath_sim::{
    Origin,
    goals::{self, Challenge},
    timeline::{self, Timeline, Trial},
};
use loadpath_studies::{Findings, Job, Subject};

use super::{
    GoalStep,
    bests::ToBeat,
    campaign::NextLevel,
    challenge_card::{Asked, Card},
    guidance::Guidance,
    is_challenge,
    review::Review,
    sharing::CopyCode,
};
use crate::{
    base::{Act, Notices, Outcome, Pace, ServeRequests, WorldReplaced},
    input::Keymap,
    panels::{
        instruments::{Labels, Surface},
        restart::begin_again,
        studies::Visits,
    },
    playback::{FilmLast, FirstBreak, ReturnToDesign, ShowFirstBreak, TestDesign, Testing},
    session::{ResetWorld, Session},
    ui::{Cards, Layout},
};

const SITE_INK: Color = Color::srgb(1.0, 0.85, 0.3);

#[derive(Resource, Default)]
struct DesignStudy {
    job: Option<Job>,
    /// The last study, with the first sample that failed in it and that sample's inputs.
    failure: Option<(Arc<Findings>, usize, String)>,
}

#[derive(Message)]
struct StudyDesign;

/// Makes the design again from the edit log, when no copy of it was kept, as after a load.
#[derive(Message)]
struct RebuildDesign;

pub(super) fn plugin(app: &mut App) {
    let designing = (
        keep_design,
        copy_design.pipe(begin_test).run_if(|pace: Res<Pace>| !pace.paused),
        outline_site.run_if(|layout: Res<Layout>| !layout.hidden),
    );
    let following = (
        designing.chain().run_if(|tick: Res<Tick>| tick.0 == 0),
        start_study.pipe(keep_study).run_if(on_message::<StudyDesign>),
        collect_study,
    );
    let systems = (drop_study.run_if(resource_changed::<Restores>), following.chain().run_if(is_challenge));
    app.init_resource::<DesignStudy>()
        .add_observer(|_: On<WorldReplaced>, mut study: ResMut<DesignStudy>| study.job = None)
        .add_message::<StudyDesign>()
        .add_request(Act::Session, rebuild_design)
        .add_systems(Update, systems.chain().in_set(GoalStep::Follow))
        .add_systems(EguiPrimaryContextPass, draw.in_set(Cards::Goal).run_if(is_challenge));
}

/// Makes a rewind end at the design, and not at the empty site.
fn keep_design(
    mut commands: Commands,
    timeline: Timeline,
    restores: Res<Restores>,
    mut testing: ResMut<Testing>,
    mut kept: Local<Option<(Restores, usize)>>,
) {
    let design = (*restores, timeline.edit_count());
    if kept.replace(design) != Some(design) {
        commands.queue(timeline::keep_checkpoints);
    }
    // The design may still change, so a copy made earlier is out of date.
    testing.0 = None;
}

fn copy_design(world: &World) -> Trial {
    Trial::begin(world)
}

/// However the clock was started, the player can come back to the design.
fn begin_test(In(design): In<Trial>, mut testing: ResMut<Testing>) {
    testing.0 = Some(design);
}

fn rebuild_design(world: &mut World, _: RebuildDesign) -> Outcome {
    begin_again(world, goals::design_again(world)).map(|()| None)
}

/// Dashed, to tell it from an instrument.
fn outline_site(mut gizmos: Gizmos, origin: Res<Origin>, surface: Surface) {
    let Some(&Challenge { site: (from, to), .. }) = origin.scenario.challenge.as_ref() else { return };
    draw_site(&mut gizmos, &surface, (from, to));
}

pub(super) fn draw_site(gizmos: &mut Gizmos, surface: &Surface, (from, to): (Vec2, Vec2)) {
    for dash in surface.drape(&[from, from.with_x(to.x), to, to.with_x(from.x), from]).chunks(3) {
        gizmos.linestrip(dash.iter().copied(), SITE_INK);
    }
}

fn start_study(world: &World) -> Option<Job> {
    goals::study_of(world).map(|study| Job::start(study, Some(Subject::design_of(world))))
}

fn keep_study(In(job): In<Option<Job>>, mut study: ResMut<DesignStudy>) {
    *study = DesignStudy { job, failure: None };
}

/// Back at the start, the design may be changed.
fn drop_study(mut study: ResMut<DesignStudy>, tick: Res<Tick>) {
    study.job.take_if(|_| tick.0 == 0);
}

fn collect_study(mut commands: Commands, mut study: ResMut<DesignStudy>, mut notices: ResMut<Notices>) {
    let Some(outcome) = Job::take_outcome(&mut study.job) else { return };
    match outcome.map(Arc::new) {
        Ok(findings) => {
            study.failure = findings.first_failure().map(|(sample, words)| (findings.clone(), sample, words));
            commands.queue(move |world: &mut World| goals::file_study(world, &findings.results.summary));
        }
        Err(error) => notices.warn(error),
    }
}

fn draw(
    mut commands: Commands,
    mut layout: ResMut<Layout>,
    (review, timeline, labels): (Res<Review>, Timeline, Labels),
    (origin, tick, first, materials): (Res<Origin>, Res<Tick>, FirstBreak, Res<Materials>),
    (study, to_beat, testing, session): (Res<DesignStudy>, Res<ToBeat>, Res<Testing>, Res<Session>),
    (mut guidance, mut visits): (ResMut<Guidance>, ResMut<Visits>),
    keys: Res<Keymap>,
) {
    let Some((challenge, (_, score))) = origin.scenario.challenge.as_ref().zip(review.0.as_ref()) else { return };
    let failure = study.failure.as_ref().filter(|_| score.survived_of.is_some());
    let card = Card {
        scenario: &origin.scenario,
        challenge,
        score,
        now: *tick,
        has_edits: timeline.edit_count() > 0,
        is_own: !session.is_visiting(),
        first_break: first.find().map(|first| (first, materials[first.material].name.as_str())),
        study_progress: study.job.as_ref().map(Job::progress),
        failing_sample: failure.map(|failure| failure.2.as_str()),
        advice: guidance.advice(challenge).map(|advice| advice.text.as_str()),
        keys: &keys,
        hints: guidance.hints,
        best: to_beat.0,
    };
    let asked = layout.side("goal", |ui| {
        labels.paint(ui);
        card.show(ui)
    });
    match asked {
        Some(Asked::Test) => _ = commands.write_message(TestDesign),
        Some(Asked::Study) => _ = commands.write_message(StudyDesign),
        Some(Asked::Return) if testing.0.is_some() => _ = commands.write_message(ReturnToDesign),
        Some(Asked::Return) => _ = commands.write_message(RebuildDesign),
        Some(Asked::StartOver) => _ = commands.write_message(ResetWorld),
        Some(Asked::Hint) => guidance.hints += 1,
        Some(Asked::Moment(moment)) => _ = commands.write_message(moment),
        Some(Asked::FirstBreak) => _ = commands.write_message(ShowFirstBreak),
        Some(Asked::FailingSample) => {
            failure.into_iter().for_each(|(findings, sample, _)| visits.watch_sample(findings.clone(), *sample))
        }
        Some(Asked::Next) => _ = commands.write_message(NextLevel),
        Some(Asked::Code) => _ = commands.write_message(CopyCode),
        Some(Asked::Film) => _ = commands.write_message(FilmLast),
        Some(Asked::Nothing) | None => {}
    }
}
