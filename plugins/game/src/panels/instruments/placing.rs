//! Turning clicks on the world into a placed instrument.

use bevy::{ecs::system::SystemParam, prelude::*};
use egui_phosphor::regular as icon;
use loadpath_bodies::{SolidQuery, Solids};
use loadpath_connections::Breaks;
use loadpath_sim::{
    Edit,
    instruments::{Condition, End, Instrument, InstrumentEdit, Instruments, Kind},
};
use loadpath_terrain::Terrain;

use super::PANEL;
use crate::{
    base::{Frame, Page, Screen, WorldReplaced},
    editing::MakeEdit,
    input::Pointer,
};

/// The kinds of instrument that a player can place.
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
#[derive(Clone, Copy, Default)]
pub(super) struct Spot {
    pub at: Vec3,
    on_solid: bool,
}

#[derive(Resource, Default)]
pub(super) struct Placing {
    pub in_hand: Option<Choice>,
    /// The first click, for an instrument that takes two.
    pub first: Option<Spot>,
    pub hovered: Option<Spot>,
}

/// Picks an instrument up or puts it down. A stopwatch has no place, and is added at once.
#[derive(Event)]
pub(super) struct Pick(pub Choice);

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
}

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Placing>()
        .add_observer(pick)
        .add_observer(|_: On<WorldReplaced>, placing: ResMut<Placing>| put_down(placing))
        .add_systems(OnExit(PANEL), put_down)
        .add_systems(OnExit(Page::NONE), put_down)
        .add_systems(OnExit(Screen::Playing), put_down)
        .add_systems(Update, follow_pointer.in_set(Frame::Input).run_if(in_state(PANEL)));
}

/// Adds instruments to the world, each under a name that is free.
#[derive(SystemParam)]
struct Installer<'w> {
    instruments: Res<'w, Instruments>,
    breaks: Res<'w, Breaks>,
    edits: MessageWriter<'w, MakeEdit>,
}

impl Installer<'_> {
    fn place(&mut self, choice: Choice, first: Spot, second: Spot) {
        let end = |spot: Spot| if spot.on_solid { End::At(spot.at) } else { End::Ground(spot.at.xz()) };
        let (from, to) = (first.at.xz(), second.at.xz());
        let (stem, kind) = match choice {
            Choice::Ruler => ("ruler", Kind::Ruler { from: end(first), to: end(second) }),
            Choice::Stopwatch => {
                let stop = (self.breaks.count == 0).then_some(Condition::Broken);
                ("watch", Kind::Stopwatch { start: None, stop })
            }
            Choice::DepthGauge => ("gauge", Kind::DepthGauge { at: to }),
            Choice::LoadCell => ("cell", Kind::LoadCell { at: second.at }),
            Choice::CrossSection => ("section", Kind::CrossSection { from, to }),
            Choice::SoilProbe => ("probe", Kind::SoilProbe { at: to }),
            Choice::Survey => ("survey", Kind::Survey { from, to }),
        };
        let mut names = (1..).map(|number| format!("{stem}{number}"));
        let name = names.find(|name| self.instruments.find(name).is_err()).unwrap_or_default();
        self.edits.write(MakeEdit::new(Edit::Instrument(InstrumentEdit::Place(Instrument { name, kind }))));
    }
}

fn put_down(mut placing: ResMut<Placing>) {
    *placing = default();
}

fn pick(picked: On<Pick>, mut placing: ResMut<Placing>, mut installer: Installer) {
    let choice = picked.0;
    let in_hand = Some(choice).filter(|&choice| choice != Choice::Stopwatch && placing.in_hand != Some(choice));
    *placing = Placing { in_hand, ..default() };
    if choice == Choice::Stopwatch {
        installer.place(choice, default(), default());
    }
}

fn follow_pointer(
    mut placing: ResMut<Placing>,
    mut pointer: ResMut<Pointer>,
    mut installer: Installer,
    terrain: Res<Terrain>,
    solids: SolidQuery,
) {
    let Some(choice) = placing.in_hand else { return };
    let solids = matches!(choice, Choice::Ruler | Choice::LoadCell).then_some(&solids);
    placing.hovered = pointer.over_world().and_then(|(ray, _)| spot_along(ray, &terrain, solids));
    let clicked = placing.hovered.filter(|_| pointer.pressed);
    pointer.claim();
    let Some(clicked) = clicked else { return };
    let takes_two = matches!(choice, Choice::Ruler | Choice::CrossSection | Choice::Survey);
    if takes_two && placing.first.is_none() {
        placing.first = Some(clicked);
    } else {
        installer.place(choice, placing.first.unwrap_or(clicked), clicked);
        *placing = default();
    }
}

/// Without `solids`, the ray passes through them to the ground.
fn spot_along(ray: Ray3d, terrain: &Terrain, solids: Option<&SolidQuery>) -> Option<Spot> {
    let solids = solids.into_iter().flat_map(Solids::all_placed);
    let solids = solids.filter_map(|(_, solid, _, pose)| Some((solid.shape.cast_ray(pose, ray)?.0, true)));
    let ground = terrain.cast_ray(ray).map(|distance_m| (distance_m, false));
    let (distance_m, on_solid) = solids.chain(ground).min_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(Spot { at: ray.get_point(distance_m), on_solid })
}
