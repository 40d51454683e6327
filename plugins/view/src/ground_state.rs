//! The map of the ground's state, which changes far more often than its shape.

use bevy::prelude::*;
use loadpath_core::Tick;
use loadpath_fluids::{Erosion, Fluids};
use loadpath_terrain::{Cell, Screening, Terrain};

use crate::{
    HazardMap, Legends, Overlay, ViewSystems,
    ground::{Ground, Stamp},
    ground_light::GroundLight,
    overlay::contour_interval_m,
    shading::GroundMaterial,
};

/// A deposit this deep hides the ground under it.
const COVERING_DEPOSIT_M: f64 = 0.05;
/// The shore looks wet up to this far above water that is deeper than this.
const WET_BAND_M: f64 = 0.5;
const LAPPING_M: f64 = 0.03;

/// What the map was painted for.
#[derive(Resource, Default)]
struct Painted(Option<(Overlay, Stamp)>);

pub fn plugin(app: &mut App) {
    let forget = |mut commands: Commands| commands.insert_resource(Painted::default());
    app.add_systems(PostUpdate, (forget.in_set(ViewSystems::Rebuild), paint.in_set(ViewSystems::Follow)));
}

/// 1 under water, falling to 0 at the top of the wet band beside it.
fn lapped(terrain: &Terrain, fluids: &Fluids, cell: Cell) -> f32 {
    let water = fluids.water();
    let near = terrain.heights().around(cell).into_iter().filter(|&near| water.depth_m(near) > LAPPING_M);
    near.map(|near| 1.0 + (water.level_m(near) - terrain.heights()[cell]) / WET_BAND_M).fold(0.0, f64::max).min(1.0)
        as f32
}

/// Fills the state map: with dampness, burn, fresh deposit and light in natural colors, and otherwise with the overlay's colors.
fn paint(
    (ground, mut painted): (Res<Ground>, ResMut<Painted>),
    (fluids, light): (Res<Fluids>, Res<GroundLight>),
    (mut materials, mut images): (ResMut<Assets<GroundMaterial>>, ResMut<Assets<Image>>),
    (terrain, tick, screening, erosion): (Res<Terrain>, Res<Tick>, Screening, Res<Erosion>),
    (overlay, hazard, legends): (Res<Overlay>, Res<HazardMap>, Legends),
) {
    let (overlay, stamp) = (overlay.on_land(), Stamp::of(&terrain, *tick));
    if painted.0.replace((overlay, stamp)) == Some((overlay, stamp)) && !hazard.is_changed() && !light.is_changed() {
        return;
    }
    let (screen, legend) = (screening.screen(), legends.current());
    let hazard = hazard.0.as_ref().filter(|map| map.size() == terrain.heights().size());
    let colored = |value: Option<f64>| {
        legend.as_ref().zip(value).map(|(legend, value)| legend.color(value)).map_or([0; 4], |[r, g, b]| [r, g, b, 255])
    };
    let flooded = legends.high_water.as_ref().and_then(|high| high.map(overlay));
    let texel = |cell: Cell| match overlay {
        Overlay::None => {
            // A table that reaches the surface shows as a seep.
            let wet = terrain.dampness()[cell]
                .max(10.0 * (terrain.moisture()[cell] - 90.0))
                .max(100.0 * lapped(&terrain, &fluids, cell));
            let covered = erosion.sediment().parcel(cell).loose_m / COVERING_DEPOSIT_M;
            [
                (wet * 2.55) as u8,
                (terrain.burn()[cell] * 2.55) as u8,
                (255.0 * covered) as u8,
                (127.5 + 127.5 * light.at(cell)) as u8,
            ]
        }
        Overlay::CutAndFill => colored(legends.rise_m(cell).or(Some(0.0))),
        Overlay::MaxDepth | Overlay::MaxSpeed | Overlay::Arrival => {
            colored(flooded.as_ref().and_then(|map| map(cell.1 * terrain.heights().columns() + cell.0)))
        }
        Overlay::Safety => {
            let check = screen.check(cell);
            colored(check.governing().map(|(factor, _)| factor).or(check.slope.map(|_| f64::MAX)))
        }
        Overlay::Moisture => colored(Some(terrain.moisture()[cell].into())),
        Overlay::Contours => colored(Some(terrain.heights()[cell])),
        Overlay::Hazard => colored(hazard.map(|map| 100.0 * map[cell]).filter(|&percent| percent > 0.0)),
        // The ground turns gray, so that the parts' colors stand out.
        _ => [0; 4],
    };
    let Some((before, state, is_draped)) =
        materials.get(&ground.material).map(|now| (now.marks, now.state.clone(), now.aerial.is_some()))
    else {
        return;
    };
    let interval_m = if overlay == Overlay::Contours { contour_interval_m(&terrain) as f32 } else { 0.0 };
    let marks = Vec4::new(interval_m, f32::from(overlay != Overlay::None), f32::from(is_draped), 0.0);
    if let Some(mut material) = (marks != before).then(|| materials.get_mut(&ground.material)).flatten() {
        material.marks = marks;
    }
    if let Some(mut image) = images.get_mut(&state) {
        image.data = Some(terrain.heights().cells().flat_map(texel).collect());
    }
}
