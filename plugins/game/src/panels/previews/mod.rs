//! Thumbnails of worlds, and the audit's verdict on saves, worked out on another thread.

mod thumbnail;

use std::{collections::BTreeMap, path::PathBuf};

use bevy_egui::egui::{self, Ui};
use loadpath_sim::{Scenario, Simulation, Verdict, audit};
use loadpath_studies::Job;

/// The size that a thumbnail is shown at.
pub const PICTURE: egui::Vec2 = egui::vec2(164.0, 92.0);

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Subject {
    Scenario(&'static str),
    /// A scenario's file.
    File(PathBuf),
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
    /// The first that was asked for in this frame and is not ready.
    wanted: Option<Subject>,
}

impl Subject {
    fn preview(&self, context: &egui::Context) -> Preview {
        let (world, verdict) = match self {
            Self::Scenario(name) => {
                (Scenario::built_in(name).and_then(|scenario| Simulation::new(scenario.into())), None)
            }
            Self::File(path) => (Scenario::read(path).and_then(|scenario| Simulation::new(scenario.into())), None),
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

    /// Keeps only the previews of scenarios, since a save or a file may have changed.
    pub fn forget_saves(&mut self) {
        self.done.retain(|subject, _| matches!(subject, Subject::Scenario(_)));
        self.working.take_if(|(subject, _)| matches!(subject, Subject::Save(_)));
    }
}

pub fn paint(ui: &Ui, preview: Option<&Preview>, rect: egui::Rect) {
    match preview.and_then(|preview| preview.picture.as_ref()) {
        Some(picture) => {
            // A narrower frame shows the middle, and a little to the left, where a level's action is.
            let share = (rect.aspect_ratio() / picture.aspect_ratio()).min(1.0);
            let part = egui::Rect::from_min_size(egui::pos2(0.25 * (1.0 - share), 0.0), egui::vec2(share, 1.0));
            egui::Image::new(picture).uv(part).corner_radius(6).paint_at(ui, rect);
        }
        None => _ = ui.painter().rect_filled(rect, 6, ui.visuals().faint_bg_color),
    }
}
