//! The numbers behind a hull.

use bevy::prelude::*;
use loadpath_bodies::Solids;
use loadpath_core::inspection::{Sheet, Target, quantity};
use loadpath_mechanics::GRAVITY_M_S2;

use super::{Bilges, Form, Hulls, form, holds};
use crate::{Fluid, buoyancy::Bather, immersion::FluidView};

pub(crate) fn describe(world: &World, target: Target, sheet: &mut Sheet) {
    let Target::Solid(part) = target else { return };
    let Some(id) = world.solid(part).map(|solid| solid.body) else { return };
    let bilges = world.resource::<Bilges>();
    let (Some(body), Some(bilge)) = (world.body(id), bilges.0.get(&id).filter(|bilge| !bilge.held_m3.is_empty()))
    else {
        return;
    };
    let plates = form::plates(world, body);
    let known = world.resource::<Hulls>().forms.get(&id).filter(|known| known.0 == plates);
    let Some(form) = known.map_or_else(|| Form::of(&plates).map(Into::into), |known| known.1.clone()) else { return };

    let view = FluidView::open(world.resource(), world.resource(), bilge.fluid);
    let parts = plates.iter().filter_map(|plate| world.placed(plate.id));
    let mut displaced_m3: f32 =
        parts.map(|(solid, pose)| Bather { view, solid, body, pose, dragged: false }.force().displaced_m3).sum();
    let (mut aboard_m3, mut room_m3) = (0.0, 0.0);
    let held = bilges.hand_down(&[(id, body.pose, &form)]).into_iter().flatten();
    for (hold, held_m3) in holds(&form, body).iter().zip(held) {
        let held_m3 = held_m3.unwrap_or(0.0) as f32;
        displaced_m3 += hold.immersed_m3(&view);
        // What lies in a hollow that opens downward, as under a flaring side, is not aboard.
        if hold.axes.row(1).dot(hold.compartment.mouth_m2) < 0.0 {
            displaced_m3 -= held_m3;
        } else {
            (aboard_m3, room_m3) = (aboard_m3 + held_m3, room_m3 + hold.compartment.volume_m3);
        }
    }
    let density_kg_m3 = view.density_kg_m3();
    sheet.row("hull displaces", [quantity(displaced_m3, 3, "m³")]);
    let lift = quantity(density_kg_m3 * GRAVITY_M_S2 as f32 * displaced_m3, 0, "N");
    sheet.formula("buoyancy", "F = ρ g V", format!("{density_kg_m3:.0} × {GRAVITY_M_S2:.2} × {displaced_m3:.3}"), lift);
    let label = if bilge.fluid == Fluid::Water { "water in hull, room" } else { "lava in hull, room" };
    sheet.row(label, [aboard_m3, room_m3].map(|volume_m3| quantity(volume_m3, 3, "m³")));
}
