//! Turning clicks on the world into a placed instrument.

use bevy::prelude::*;
use egui_phosphor::regular as icon;
use loadpath_bodies::Solids;
use loadpath_connections::Breaks;
use loadpath_sim::{
    Edit,
    instruments::{Condition, End, Instrument, InstrumentEdit, Instruments, Kind},
};
use loadpath_terrain::Terrain;

use crate::{
    input::Pointer,
    legacy::{Action, Actions},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Choice {
    Ruler,
    Stopwatch,
    DepthGauge,
    LoadCell,
    CrossSection,
    SoilProbe,
    Survey,
}

/// A point under the cursor, and whether it is on a solid.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub at: Vec3,
    on_solid: bool,
}

/// The instrument in hand.
#[derive(Resource, Default)]
pub struct Placing {
    choice: Option<Choice>,
    pub(super) first: Option<Spot>,
    pub(super) hovered: Option<Spot>,
    /// Frames since the panel was last drawn. Closing it puts the instrument down.
    unseen: u8,
}

impl Choice {
    pub const ALL: [Self; 7] = [
        Self::Ruler,
        Self::Stopwatch,
        Self::DepthGauge,
        Self::LoadCell,
        Self::CrossSection,
        Self::SoilProbe,
        Self::Survey,
    ];

    /// Its name, its icon, and how it is placed.
    pub fn entry(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Ruler => ("Ruler", icon::RULER, "Click each end. An end follows whatever it is on."),
            Self::Stopwatch => {
                ("Stopwatch", icon::TIMER, "It starts now, and stops when you say or at the first break.")
            }
            Self::DepthGauge => ("Depth gauge", icon::DROP_HALF_BOTTOM, "Click where water or lava is, or will be."),
            Self::LoadCell => ("Load cell", icon::GAUGE, "Click near a joint, a spring or a loose body."),
            Self::CrossSection => ("Cross-section", icon::CHART_LINE, "Click each end of a line over the ground."),
            Self::SoilProbe => ("Soil probe", icon::MOUNTAINS, "Click a slope."),
            Self::Survey => ("Survey", icon::SELECTION, "Click two opposite corners of an area."),
        }
    }

    fn place(self, world: &World, first: Spot, second: Spot) -> InstrumentEdit {
        let end = |spot: Spot| if spot.on_solid { End::At(spot.at) } else { End::Ground(spot.at.xz()) };
        let (from, to) = (first.at.xz(), second.at.xz());
        let (stem, kind) = match self {
            Self::Ruler => ("ruler", Kind::Ruler { from: end(first), to: end(second) }),
            Self::Stopwatch => {
                let stop = (world.resource::<Breaks>().count == 0).then_some(Condition::Broken);
                ("watch", Kind::Stopwatch { start: None, stop })
            }
            Self::DepthGauge => ("gauge", Kind::DepthGauge { at: to }),
            Self::LoadCell => ("cell", Kind::LoadCell { at: second.at }),
            Self::CrossSection => ("section", Kind::CrossSection { from, to }),
            Self::SoilProbe => ("probe", Kind::SoilProbe { at: to }),
            Self::Survey => ("survey", Kind::Survey { from, to }),
        };
        let mut names = (1..).map(|number| format!("{stem}{number}"));
        let name = names.find(|name| world.resource::<Instruments>().find(name).is_err()).unwrap_or_default();
        InstrumentEdit::Place(Instrument { name, kind })
    }
}

impl Placing {
    /// Whether clicks on the world are meant for an instrument.
    pub fn is_active(&self) -> bool {
        self.choice.is_some()
    }

    pub(super) fn choice(&self) -> Option<Choice> {
        self.choice
    }

    pub(super) fn keep_alive(&mut self) {
        self.unseen = 0;
    }

    /// Picks an instrument up or puts it down. A stopwatch has no place, and is added at once.
    pub(super) fn choose(&mut self, world: &World, choice: Choice) -> Option<InstrumentEdit> {
        debug!("Instrument: {choice:?}");
        let in_hand = Some(choice).filter(|&choice| choice != Choice::Stopwatch && self.choice != Some(choice));
        *self = Self { choice: in_hand, ..default() };
        let nowhere = Spot { at: Vec3::ZERO, on_solid: false };
        (choice == Choice::Stopwatch).then(|| choice.place(world, nowhere, nowhere))
    }
}

fn spot_along(world: &World, ray: Ray3d, sees_solids: bool) -> Option<Spot> {
    let solids = if sees_solids { world.all_placed() } else { Vec::new() };
    let solids = solids.into_iter().filter_map(|(_, solid, _, pose)| Some((solid.shape.cast_ray(pose, ray)?.0, true)));
    let ground = world.resource::<Terrain>().cast_ray(ray).map(|distance_m| (distance_m, false));
    let (distance_m, on_solid) = solids.chain(ground).min_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(Spot { at: ray.get_point(distance_m), on_solid })
}

pub(super) fn place(world: &mut World) {
    let &Placing { choice: Some(choice), first, unseen, .. } = world.resource() else { return };
    if unseen > 2 || world.resource::<ButtonInput<KeyCode>>().just_pressed(KeyCode::Escape) {
        return world.insert_resource(Placing::default());
    }
    let cursor = world.resource::<Pointer>().over_world();
    let hovered =
        cursor.and_then(|(ray, _)| spot_along(world, ray, matches!(choice, Choice::Ruler | Choice::LoadCell)));
    let clicked = hovered.filter(|_| world.resource::<ButtonInput<MouseButton>>().just_pressed(MouseButton::Left));
    let needs_two = matches!(choice, Choice::Ruler | Choice::CrossSection | Choice::Survey);
    match clicked.filter(|_| first.is_some() || !needs_two) {
        Some(last) => {
            let edit = Edit::Instrument(choice.place(world, first.unwrap_or(last), last));
            world.resource_mut::<Actions>().push(Action::Edit(edit, false));
            world.insert_resource(Placing::default());
        }
        None => world.insert_resource(Placing {
            choice: Some(choice),
            first: first.or(clicked),
            hovered,
            unseen: unseen + 1,
        }),
    }
}
