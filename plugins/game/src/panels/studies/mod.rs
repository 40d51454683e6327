//! Uncertainty studies in the window. They run in the background while the world goes on.

mod assumptions;
mod chooser;
mod exports;
mod hazard;
mod plots;
mod report;

use std::sync::Arc;

use bevy::prelude::*;
use bevy_egui::egui::{self, Ui};
use egui_phosphor::regular as icon;
use loadpath_core::{
    Id,
    input::Invalid,
    state::{Restores, State},
};
use loadpath_studies::{Findings, Job, Subject, suggest};
use loadpath_uq::{Studies, Study};
use loadpath_view::Overlay;

use self::report::{Report, Request};
use crate::{
    base::Frame,
    base::Pace,
    base::{Notices, SidePanel},
    legacy::STUDY,
    legacy::{Action, Actions},
    session::Session,
    ui::theme,
};

/// A study, and the world that it is about.
#[derive(Clone)]
struct Draft {
    study: Study,
    subject: Option<Subject>,
}

#[derive(Resource, Default)]
struct Desk {
    /// `None` while the player is choosing one.
    draft: Option<Draft>,
    job: Option<Job>,
    report: Option<Report>,
    /// Why the draft has no report.
    fault: Option<Invalid>,
    /// A world that is being made, for the player to watch.
    visit: Option<Job<State>>,
    /// Results that wait for their world to come back, to go into its record.
    unfiled: Vec<Arc<Findings>>,
    /// The hazard overlay is to be shown once no world is being made.
    map_on_arrival: bool,
    chooser: chooser::Chooser,
}

pub fn plugin(app: &mut App) {
    let steps = (file.run_if(resource_changed::<Restores>), collect, hazard::keep_up).chain();
    app.init_resource::<Desk>().init_resource::<hazard::Mapping>().add_systems(Update, steps.in_set(Frame::Follow));
}

/// Starts a study of the ground at a place.
pub fn of_slope(world: &mut World, at: Vec2) {
    of_this_world(world, |world| suggest::slope(world, at));
}

/// Starts a study of a part's connections.
pub fn of_part(world: &mut World, part: Id) {
    of_this_world(world, |world| suggest::part(world, part));
}

fn of_this_world(world: &mut World, suggest: impl FnOnce(&World) -> Result<Study, Invalid>) {
    let draft = suggest(world).map(|study| Draft { study, subject: Some(Subject::of(world)) });
    begin(world, draft);
    world.resource_mut::<NextState<SidePanel>>().set(STUDY);
}

fn begin(world: &mut World, draft: Result<Draft, Invalid>) {
    // Copying or opening a world takes a moment, which the running one has not lost.
    world.resource_mut::<Pace>().hold();
    match draft {
        Err(error) => world.resource_mut::<Notices>().warn(error),
        Ok(draft) => {
            debug!("Study started: {}", draft.study.name);
            let desk = world.resource_mut::<Desk>().into_inner();
            desk.job = Some(Job::start(draft.study.clone(), draft.subject.clone()));
            (desk.draft, desk.report, desk.fault) = (Some(draft), None, None);
        }
    }
}

fn collect(world: &mut World) {
    if world.resource_mut::<Desk>().into_inner().wants_map() {
        world.insert_resource(Overlay::Hazard);
    }
    let desk = world.resource_mut::<Desk>().into_inner();
    let (outcome, visit) = (desk.job.as_mut().and_then(Job::poll), desk.visit.as_mut().and_then(Job::poll));
    desk.job.take_if(|_| outcome.is_some());
    desk.visit.take_if(|_| visit.is_some());
    match outcome {
        Some(Ok(findings)) => finish(world, findings),
        Some(Err(error)) => {
            world.resource_mut::<Notices>().warn(error.clone());
            world.resource_mut::<Desk>().fault = Some(error);
        }
        None => {}
    }
    match visit {
        Some(Ok(state)) => {
            debug!("Entering a study's world");
            world.resource_mut::<Actions>().push(Action::Enter(Box::new(state)));
        }
        Some(Err(error)) => world.resource_mut::<Notices>().warn(error),
        None => {}
    }
}

fn is_of(world: &World, findings: &Findings) -> bool {
    findings.subject.as_ref().is_some_and(|subject| subject.is_origin_of(world))
}

/// A study of a world goes into that world's record. An example or a formula goes into the player's own.
fn file(world: &mut World) {
    for findings in std::mem::take(&mut world.resource_mut::<Desk>().unfiled) {
        let stands_alone = findings.subject.is_none() || findings.results.study.model.world().is_some();
        if is_of(world, &findings) || (stands_alone && !world.resource::<Session>().is_visiting()) {
            Studies::file(world, &findings.results.summary);
        } else if world.resource::<Session>().is_visiting() {
            world.resource_mut::<Desk>().unfiled.push(findings);
        }
    }
}

fn accept(world: &mut World, findings: &Arc<Findings>) {
    debug!("Study finished: {}", findings.results.headline());
    hazard::offer(world, findings);
    world.resource_mut::<Desk>().unfiled.push(findings.clone());
    file(world);
}

fn finish(world: &mut World, findings: Findings) {
    let report = Report::new(findings);
    accept(world, &report.findings);
    let Findings { results, hazard, .. } = &*report.findings;
    if hazard.is_some() && is_of(world, &report.findings) {
        world.insert_resource(Overlay::Hazard);
    }
    if *world.resource::<bevy::prelude::State<SidePanel>>().get() != STUDY {
        world.resource_mut::<Notices>().tell(format!("{} {}.", results.summary.name, results.headline()));
    }
    world.resource_mut::<Desk>().report = Some(report);
}

pub fn panel(ui: &mut Ui, world: &mut World) {
    let next =
        world.resource_scope(
            |world, mut desk: Mut<Desk>| {
                if desk.draft.is_some() { desk.show(ui, world) } else { desk.chooser.show(ui, world) }
            },
        );
    if let Some(draft) = next {
        begin(world, draft);
    }
}

impl Desk {
    fn wants_map(&mut self) -> bool {
        self.visit.is_none() && std::mem::take(&mut self.map_on_arrival)
    }

    /// Returns a draft that is to be run.
    fn show(&mut self, ui: &mut Ui, world: &mut World) -> Option<Result<Draft, Invalid>> {
        let draft = self.draft.as_mut()?;
        let back = ui.horizontal_wrapped(|ui| {
            let back = theme::icon_button(ui, icon::ARROW_LEFT, "All studies", false, true);
            theme::heading(ui, &draft.study.name);
            back
        });
        if self.job.as_ref().is_some_and(|job| cancelled(ui, job.progress(), draft.study.runs())) {
            debug!("Study cancelled");
            (self.job, self.fault) = (None, Some(Invalid::new("Cancelled.")));
        }
        if let Some(fault) = &self.fault {
            ui.colored_label(theme::palette(ui).alert, format!("{} {fault}", icon::WARNING));
        }
        let request = self.report.as_mut().and_then(|report| report.show(ui, self.visit.is_some()));
        match request.zip(self.report.as_ref().map(|report| report.findings.clone())) {
            Some((Request::Watch(sample), findings)) => {
                if *world.resource::<Overlay>() == Overlay::Hazard {
                    world.insert_resource(Overlay::None);
                }
                self.visit = Some(Job::spawn(1, move |control| {
                    Ok(State::capture(findings.world_of(sample, control)?.world(), State::EVERYTHING))
                }));
            }
            Some((Request::Map, findings)) => {
                self.map_on_arrival = true;
                let elsewhere = findings.subject.clone().filter(|subject| !subject.is_origin_of(world));
                let visit = |subject: Subject| {
                    Job::spawn(1, move |_| Ok(State::capture(subject.present()?.world(), State::EVERYTHING)))
                };
                self.visit = elsewhere.map(visit);
            }
            Some((Request::Export, findings)) => match exports::write(world, &findings) {
                Ok(news) => world.resource_mut::<Notices>().tell(news),
                Err(error) => world.resource_mut::<Notices>().warn(error),
            },
            None => {}
        }
        ui.separator();
        let again = assumptions::show(ui, &mut draft.study).then(|| Ok(draft.clone()));
        if back.inner {
            (self.draft, self.job, self.report, self.visit) = (None, None, None, None);
        }
        again
    }
}

fn cancelled(ui: &mut Ui, progress: f32, runs: usize) -> bool {
    let text = format!("{:.0} of {runs} runs", progress * runs as f32);
    let row = ui.horizontal(|ui| {
        let cancelled = theme::button(ui, icon::X, "Cancel", false);
        ui.add(egui::ProgressBar::new(progress).desired_width(90.0).desired_height(10.0));
        ui.label(text);
        cancelled
    });
    row.inner
}
