//! The Village tool, which puts down houses, fields, roads, boats and the rest.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use loadpath_sim::Edit;
use loadpath_village::{Kind, Place, Village};

use super::{
    BUILDING,
    building::Building,
    groundworks::preview_drag,
    kit::{Gesture, OptionsCard, Outline, RegisterTool, Target, Tool, Usage},
};
use crate::ui::theme::{number, tabs};

pub const HOUSES: Tool =
    Tool::new("Houses", "Click to put down a building, or a boat on water. {TurnLeft} and {TurnRight} turn it.")
        .in_group(BUILDING, 10)
        .for_sandbox()
        .aimed_at(Target::Land)
        .meeting_water();
pub const PLOTS: Tool =
    Tool::new("Plots", "Drag a road or a vehicle's route, or from corner to corner of anything else.")
        .in_group(BUILDING, 11)
        .for_sandbox()
        .used_by(Usage::Drag)
        .aimed_at(Target::Land);
const SHORTEST_M: f32 = 1.0;

#[derive(Clone, Copy, PartialEq)]
enum Plot {
    Field,
    Trees,
    Road,
    Vehicle,
    Structure,
}

#[derive(Resource)]
struct Chosen {
    house: Kind,
    plot: Plot,
    mass_kg: f32,
    speed_m_s: f32,
    waits_s: f32,
}

pub fn plugin(app: &mut App) {
    app.insert_resource(Chosen {
        house: Kind::House,
        plot: Plot::Field,
        mass_kg: 3000.0,
        speed_m_s: 4.0,
        waits_s: 1.0,
    });
    let houses = |mut card: OptionsCard, mut chosen: ResMut<Chosen>| card.show(|ui| chosen.show_houses(ui));
    let plots = |mut card: OptionsCard, mut chosen: ResMut<Chosen>| card.show(|ui| chosen.show_plots(ui));
    app.add_tool(HOUSES).edit(plan_house).options(houses);
    app.add_tool(PLOTS).edit(plan_plot).preview((preview_drag, plan_plot.pipe(outline_plot))).options(plots);
}

fn named(village: &Village, kind: Kind, at: Vec2) -> Place {
    Place::new(village.unused_name(&format!("The {}", kind.name())), kind, at)
}

fn plan_house(
    gesture: Res<Gesture>,
    chosen: Res<Chosen>,
    building: Res<Building>,
    village: Res<Village>,
) -> Option<Edit> {
    let at = (2.0 * gesture.aim?.point.xz()).round() / 2.0;
    Some(Edit::Place(Place { heading: building.heading_deg, ..named(&village, chosen.house.clone(), at) }))
}

fn plan_plot(gesture: Res<Gesture>, chosen: Res<Chosen>, village: Res<Village>) -> Option<Edit> {
    let [from, to] = [gesture.start?, gesture.aim?].map(|aim| (2.0 * aim.point.xz()).round() / 2.0);
    let (size, middle) = ((to - from).abs().max(Vec2::splat(SHORTEST_M)), from.midpoint(to));
    let (kind, at) = match chosen.plot {
        Plot::Field => (Kind::Field { size }, middle),
        Plot::Trees => (Kind::Trees { size }, middle),
        Plot::Structure => (Kind::Structure { size }, middle),
        Plot::Road => (Kind::Road { through: vec![to] }, from),
        Plot::Vehicle => (
            Kind::Vehicle { mass: chosen.mass_kg, speed: chosen.speed_m_s, route: vec![to], waits: chosen.waits_s },
            from,
        ),
    };
    (from.distance(to) >= SHORTEST_M).then(|| Edit::Place(named(&village, kind, at)))
}

fn outline_plot(In(edit): In<Option<Edit>>, mut outline: Outline) {
    let Some(Edit::Place(place)) = edit else { return };
    let corners = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5], [-0.5, -0.5]];
    let corners = corners.map(|corner| place.point(Vec2::from(corner) * place.size()).extend(0.0).xzy());
    corners.windows(2).for_each(|ends| outline.draped_line([ends[0], ends[1]]));
}

impl Chosen {
    fn show_houses(&mut self, ui: &mut Ui) {
        let kinds = [Kind::House, Kind::Cabin, Kind::School, Kind::Mill, Kind::Lighthouse, Kind::Boat];
        tabs(ui, &mut self.house, kinds.into_iter().zip(["House", "Cabin", "School", "Mill", "Lighthouse", "Boat"]));
    }

    fn show_plots(&mut self, ui: &mut Ui) {
        let plots = [Plot::Field, Plot::Trees, Plot::Road, Plot::Vehicle, Plot::Structure];
        tabs(ui, &mut self.plot, plots.into_iter().zip(["Field", "Trees", "Road", "Vehicle", "What I built"]));
        if self.plot == Plot::Vehicle {
            number(ui, "", &mut self.mass_kg, 100.0..=100_000.0, "kg");
            number(ui, "", &mut self.speed_m_s, 0.5..=10.0, "m/s");
            number(ui, "Waits", &mut self.waits_s, 0.0..=600.0, "s");
        }
    }
}
