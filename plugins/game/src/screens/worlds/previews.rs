//! Thumbnails of worlds, and the audit's verdict on saves, worked out on another thread.

use std::{collections::BTreeMap, path::PathBuf};

use bevy_egui::egui::{self, Ui};
use loadpath_sim::{Scenario, Simulation, Verdict, audit};
use loadpath_studies::Job;

use super::thumbnail;

/// The size that a thumbnail is shown at.
pub(super) const PICTURE: egui::Vec2 = egui::vec2(164.0, 92.0);

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Subject {
    Scenario(&'static str),
    Save(PathBuf),
}

#[derive(Default)]
pub(super) struct Preview {
    pub picture: Option<egui::TextureHandle>,
    pub verdict: Option<Verdict>,
}

#[derive(Default)]
pub(super) struct Previews {
    done: BTreeMap<Subject, Preview>,
    working: Option<(Subject, Job<Preview>)>,
    /// The first that was asked for in this frame and is not ready.
    wanted: Option<Subject>,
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
    /// `None` until it is ready.
    pub fn get(&mut self, subject: Subject) -> Option<&Preview> {
        let preview = self.done.get(&subject);
        if preview.is_none() {
            self.wanted.get_or_insert(subject);
        }
        preview
    }

    /// Takes in a finished one and starts the next. They are made one at a time, in the order shown.
    pub fn advance(&mut self, context: &egui::Context) {
        if let Some((finished, job)) = &mut self.working
            && let Some(preview) = job.poll()
        {
            self.done.insert(finished.clone(), preview.unwrap_or_default());
            self.working = None;
        }
        if let Some(subject) = self.wanted.take().filter(|next| self.working.is_none() && !self.done.contains_key(next))
        {
            let context = context.clone();
            self.working = Some((subject.clone(), Job::spawn(1, move |_| Ok(subject.preview(&context)))));
        }
    }

    /// Saves change.
    pub fn forget_saves(&mut self) {
        self.done.retain(|subject, _| matches!(subject, Subject::Scenario(_)));
        self.working.take_if(|(subject, _)| matches!(subject, Subject::Save(_)));
    }
}

pub(super) fn paint(ui: &Ui, preview: Option<&Preview>, rect: egui::Rect) {
    match preview.and_then(|preview| preview.picture.as_ref()) {
        Some(picture) => egui::Image::new(picture).corner_radius(6).paint_at(ui, rect),
        None => _ = ui.painter().rect_filled(rect, 6, ui.visuals().extreme_bg_color),
    }
}
