//! Playing a challenge: keeping the design while it is tested, and the study that earns the third star.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use loadpath_connections::Breaks;
use loadpath_core::{Materials, Tick, state::Restores};
use loadpath_sim::{
    Edit, Origin,
    goals::{self, Challenge, Results},
    timeline::{self, Timeline, Trial},
};
use loadpath_studies::{Job, Subject};

use super::{
    GoalStep, Posed,
    bests::ToBeat,
    challenge_card::{Asked, Card},
    is_challenge,
};
use crate::{
    base::{Act, Notices, Outcome, Pace, ServeRequests},
    panels::{
        instruments::{Labels, Surface},
        restart::begin_again,
    },
    playback::{ReturnToDesign, TestDesign, Testing},
    session::ResetWorld,
    tools::{self, Toolbox},
    ui::{Cards, Layout},
};

const SITE_INK: Color = Color::srgb(1.0, 0.85, 0.3);

/// The study of the design, while it runs.
#[derive(Resource, Default)]
struct DesignStudy(Option<Job>);

#[derive(Message)]
struct StudyDesign;

/// Makes the design again from the edit log, when no copy of it was kept, as after a load.
#[derive(Message)]
struct RebuildDesign;

pub(super) fn plugin(app: &mut App) {
    let designing = (keep_design, copy_design.pipe(begin_test).run_if(|pace: Res<Pace>| !pace.paused), outline_site);
    let following = (
        pick_first_tool.run_if(resource_changed::<Posed>),
        designing.chain().run_if(|tick: Res<Tick>| tick.0 == 0),
        start_study.pipe(keep_study).run_if(on_message::<StudyDesign>),
        collect_study,
    );
    let systems = (drop_study.run_if(resource_changed::<Restores>), following.chain().run_if(is_challenge));
    app.init_resource::<DesignStudy>()
        .add_message::<StudyDesign>()
        .add_request(Act::Session, rebuild_design)
        .add_systems(Update, systems.chain().in_set(GoalStep::Follow))
        .add_systems(EguiPrimaryContextPass, draw.in_set(Cards::Goal).run_if(is_challenge));
}

/// Hands the player the tool of the obvious design, which is the stored mistake.
fn pick_first_tool(origin: Res<Origin>, mut toolbox: ResMut<Toolbox>) {
    let Some(Challenge { mistake, .. }) = &origin.scenario.challenge else { return };
    toolbox.pick(match mistake.first() {
        Some(Edit::Build(blueprint)) if !blueprint.walls.is_empty() => tools::WALL,
        Some(Edit::Build(blueprint)) if !blueprint.blocks.is_empty() => tools::PLATE,
        Some(Edit::Sculpt(_)) => tools::RAISE,
        _ => tools::BEAM,
    });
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
    for dash in surface.drape(&[from, from.with_x(to.x), to, to.with_x(from.x), from]).chunks(3) {
        gizmos.linestrip(dash.iter().copied(), SITE_INK);
    }
}

fn start_study(world: &World) -> Option<Job> {
    goals::study_of(world).map(|study| Job::start(study, Some(Subject::design_of(world))))
}

fn keep_study(In(job): In<Option<Job>>, mut study: ResMut<DesignStudy>) {
    study.0 = job;
}

/// After a load or a rewind it may be of another design.
fn drop_study(mut study: ResMut<DesignStudy>) {
    study.0 = None;
}

fn collect_study(mut commands: Commands, mut study: ResMut<DesignStudy>, mut notices: ResMut<Notices>) {
    let Some(outcome) = study.0.as_mut().and_then(Job::poll) else { return };
    study.0 = None;
    match outcome {
        Ok(findings) => commands.queue(move |world: &mut World| goals::file_study(world, &findings.results.summary)),
        Err(error) => notices.warn(error),
    }
}

fn draw(
    mut commands: Commands,
    mut layout: ResMut<Layout>,
    (results, timeline, labels): (Results, Timeline, Labels),
    (origin, tick, breaks, materials): (Res<Origin>, Res<Tick>, Res<Breaks>, Res<Materials>),
    (study, to_beat, testing): (Res<DesignStudy>, Res<ToBeat>, Res<Testing>),
) {
    let Some((challenge, score)) = results.challenge().zip(results.score()) else { return };
    let card = Card {
        scenario: &origin.scenario,
        challenge,
        score: &score,
        now: *tick,
        has_edits: timeline.edit_count() > 0,
        first_break: breaks.log.first().map(|first| (first, materials[first.material].name.as_str())),
        study_progress: study.0.as_ref().map(Job::progress),
        best: to_beat.0,
    };
    let asked = layout.side("goal", |ui| {
        labels.paint(ui);
        card.show(ui)
    });
    match asked {
        Some(Asked::Test) => commands.write_message(TestDesign),
        Some(Asked::Study) => commands.write_message(StudyDesign),
        Some(Asked::Return) if testing.0.is_some() => commands.write_message(ReturnToDesign),
        Some(Asked::Return) => commands.write_message(RebuildDesign),
        Some(Asked::StartOver) => commands.write_message(ResetWorld),
        None => return,
    };
}
