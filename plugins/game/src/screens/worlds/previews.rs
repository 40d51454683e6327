//! Thumbnails of worlds, and the audit's verdict on saves, worked out on another thread.

use std::{collections::BTreeMap, path::PathBuf};

use bevy_egui::egui::{self, Ui};
use loadpath_sim::{Scenario, Simulation, Verdict, audit};
use loadpath_studies::Job;

use super::thumbnail;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    Scenario(&'static str),
    Save(PathBuf),
}

#[derive(Default)]
pub struct Preview {
    pub picture: Option<egui::TextureHandle>,
    pub verdict: Option<Verdict>,
}

#[derive(Default)]
pub struct Previews {
    done: BTreeMap<Subject, Preview>,
    working: Option<(Subject, Job<Preview>)>,
}

impl Subject {
    fn preview(&self, context: &egui::Context) -> Preview {
        let (world, verdict) = match self {
            Self::Scenario(name) => {
                (Scenario::built_in(name).and_then(|scenario| Simulation::new(scenario.into())), None)
            }
            Self::Save(folder) => (Simulation::recover(folder).map(|(world, _)| world), Some(audit(folder, false))),
        };
        let picture =
            world.ok().map(|world| egui::ColorImage::from_rgb(thumbnail::SIZE, &thumbnail::of(world.world())));
        Preview {
            picture: picture.map(|picture| context.load_texture("thumbnail", picture, egui::TextureOptions::LINEAR)),
            verdict,
        }
    }
}

impl Previews {
    /// `None` until it is ready. They are made one at a time, in the order first asked for.
    pub fn get(&mut self, ui: &Ui, subject: &Subject) -> Option<&Preview> {
        if let Some((finished, job)) = &mut self.working
            && let Some(preview) = job.poll()
        {
            self.done.insert(finished.clone(), preview.unwrap_or_default());
            self.working = None;
        }
        if self.working.is_none() && !self.done.contains_key(subject) {
            let (own, context) = (subject.clone(), ui.ctx().clone());
            self.working = Some((subject.clone(), Job::spawn(1, move |_| Ok(own.preview(&context)))));
        }
        self.done.get(subject)
    }

    /// Saves change.
    pub fn forget_saves(&mut self) {
        self.done.retain(|subject, _| matches!(subject, Subject::Scenario(_)));
        self.working.take_if(|(subject, _)| matches!(subject, Subject::Save(_)));
    }
}

pub fn paint(ui: &Ui, preview: Option<&Preview>, rect: egui::Rect) {
    match preview.and_then(|preview| preview.picture.as_ref()) {
        Some(picture) => egui::Image::new(picture).corner_radius(6).paint_at(ui, rect),
        None => _ = ui.painter().rect_filled(rect, 6, ui.visuals().extreme_bg_color),
    }
}
