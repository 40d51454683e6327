//! The Spring, Tether, Cable and Damper tools, which tie two things together, or one to the world.

use bevy::prelude::*;
use loadpath_bodies::{CableSpec, SpringEnd, SpringSpec};
use loadpath_connections::Blueprint;
use loadpath_sim::Edit;

use super::{
    BUILDING, RIGGING,
    building::draw_level,
    kit::{Aim, Air, DrawLevel, Gesture, OptionsCard, RegisterTool, Snapping, Target, Tool, Usage},
};
use crate::ui::theme::number;

/// The damping for each unit of stiffness. This is a game rule, which lets a spring settle.
const DAMPING_S: f64 = 0.005;

const fn dragged(id: &'static str, hint: &'static str, place: u8) -> Tool {
    Tool::new(id, hint).in_group(RIGGING, place).used_by(Usage::Drag).aimed_at(Target::BeamEnds).in_air(Air::WhereEmpty)
}

const COIL: Tool = dragged("Coil", "Drag between two things, or from one into the air.", 6).shown_as("Spring");
const TETHER: Tool = dragged("Tether", "Drag between two things, or from one into the air. It only pulls.", 7);

const DAMPER: Tool = dragged("Damper", "Drag between two things. It resists movement, and carries nothing at rest.", 8);
const CABLE: Tool = dragged("Cable", "Drag between two things. Give it knots, and other cables can hang from them.", 0)
    .in_group(BUILDING, 9)
    .drawing_flat();

#[derive(Resource)]
struct Rigging {
    diameter_mm: f32,
    prestress_kn: f32,
    sag_m: f32,
    knots: u16,
    damping_kn_s_m: f32,
}

#[derive(Resource)]
struct Rating {
    stiffness_kn_m: f32,
    /// The force at which it snaps. At 0 it never does.
    snaps_kn: f32,
}

pub fn plugin(app: &mut App) {
    app.insert_resource(Rating { stiffness_kn_m: 100.0, snaps_kn: 0.0 });
    app.insert_resource(Rigging { diameter_mm: 30.0, prestress_kn: 0.0, sag_m: 0.0, knots: 0, damping_kn_s_m: 50.0 });
    app.add_tool(CABLE).edit(plan_cable).options(cable_options);
    app.add_tool(DAMPER).edit(plan_damper).options(damper_options);
    for (tool, tether) in [(COIL, false), (TETHER, true)] {
        let plan = move |gesture: Res<Gesture>, snapping: Snapping, rating: Res<Rating>| {
            join(&gesture, &snapping, &rating, tether)
        };
        app.add_tool(tool).edit(plan).options(options);
    }
}

fn ends(gesture: &Gesture, snapping: &Snapping) -> Option<(SpringEnd, SpringEnd)> {
    let (start, aim) = gesture.start.zip(gesture.aim).filter(|(start, aim)| start.solid != aim.solid)?;
    let end = |aim: Aim| match aim.solid {
        Some(_) => SpringEnd::At(snapping.end_point(aim)),
        None => SpringEnd::World(snapping.end_point(aim)),
    };
    Some((end(start), end(aim)))
}

fn plan_cable(gesture: Res<Gesture>, snapping: Snapping, rigging: Res<Rigging>) -> Option<Edit> {
    let ((from, to), sag) = (ends(&gesture, &snapping)?, Some(rigging.sag_m).filter(|&sag| sag > 0.0));
    let prestress = Some(1e3 * f64::from(rigging.prestress_kn)).filter(|&prestress| prestress > 0.0 && sag.is_none());
    let cable =
        CableSpec { prestress, sag, knots: rigging.knots, ..CableSpec::new(from, to, 1e-3 * rigging.diameter_mm) };
    Some(Edit::Build(Blueprint { cables: vec![cable], ..default() }))
}

fn cable_options(mut card: OptionsCard, mut rigging: ResMut<Rigging>, mut level: ResMut<DrawLevel>) {
    card.show(|ui| {
        number(ui, "Diameter", &mut rigging.diameter_mm, 2.0..=500.0, "mm");
        number(ui, "Sag", &mut rigging.sag_m, 0.0..=100.0, "m");
        if rigging.sag_m == 0.0 {
            number(ui, "Pulled to", &mut rigging.prestress_kn, 0.0..=1e5, "kN");
        }
        number(ui, "Knots", &mut rigging.knots, 0..=50, "");
        draw_level(ui, &mut level);
    });
}

fn plan_damper(gesture: Res<Gesture>, snapping: Snapping, rigging: Res<Rigging>) -> Option<Edit> {
    let ((from, to), damping) = (ends(&gesture, &snapping)?, 1e3 * f64::from(rigging.damping_kn_s_m));
    let damper = SpringSpec { from, to, stiffness: 0.0, rest_length: None, damping, strength: None, tether: false };
    Some(Edit::Build(Blueprint { springs: vec![damper], ..default() }))
}

fn damper_options(mut card: OptionsCard, mut rigging: ResMut<Rigging>, mut level: ResMut<DrawLevel>) {
    card.show(|ui| {
        number(ui, "Damping", &mut rigging.damping_kn_s_m, 0.01..=1e5, "kN·s/m");
        draw_level(ui, &mut level);
    });
}

fn join(gesture: &Gesture, snapping: &Snapping, rating: &Rating, tether: bool) -> Option<Edit> {
    let (from, to) = ends(gesture, snapping)?;
    let stiffness = 1e3 * f64::from(rating.stiffness_kn_m);
    let spring = SpringSpec {
        from,
        to,
        stiffness,
        rest_length: None,
        damping: DAMPING_S * stiffness,
        strength: Some(1e3 * f64::from(rating.snaps_kn)).filter(|&strength| strength > 0.0),
        tether,
    };
    Some(Edit::Build(Blueprint { springs: vec![spring], ..default() }))
}

fn options(mut card: OptionsCard, mut rating: ResMut<Rating>, mut level: ResMut<DrawLevel>) {
    card.show(|ui| {
        number(ui, "Stiffness", &mut rating.stiffness_kn_m, 0.01..=1e6, "kN/m");
        number(ui, "Snaps at (0 is never)", &mut rating.snaps_kn, 0.0..=1e6, "kN");
        draw_level(ui, &mut level);
    });
}
