//! The Spring and Tether tools, which tie two things together, or one to the world.

use bevy::prelude::*;
use loadpath_bodies::{SpringEnd, SpringSpec};
use loadpath_connections::Blueprint;
use loadpath_sim::Edit;

use super::{
    RIGGING,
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

#[derive(Resource)]
struct Rating {
    stiffness_kn_m: f32,
    /// 0 never snaps.
    snaps_kn: f32,
}

pub fn plugin(app: &mut App) {
    app.insert_resource(Rating { stiffness_kn_m: 100.0, snaps_kn: 0.0 });
    for (tool, tether) in [(COIL, false), (TETHER, true)] {
        let plan = move |gesture: Res<Gesture>, snapping: Snapping, rating: Res<Rating>| {
            join(&gesture, &snapping, &rating, tether)
        };
        app.add_tool(tool).edit(plan).options(options);
    }
}

fn join(gesture: &Gesture, snapping: &Snapping, rating: &Rating, tether: bool) -> Option<Edit> {
    let (start, aim) = gesture.start.zip(gesture.aim).filter(|(start, aim)| start.solid != aim.solid)?;
    let end = |aim: Aim| match aim.solid {
        Some(_) => SpringEnd::At(snapping.end_point(aim)),
        None => SpringEnd::World(snapping.end_point(aim)),
    };
    let stiffness = 1e3 * f64::from(rating.stiffness_kn_m);
    let spring = SpringSpec {
        from: end(start),
        to: end(aim),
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
