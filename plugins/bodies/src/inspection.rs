//! The numbers behind a solid or a spring.

use bevy::prelude::*;
use loadpath_core::{
    ById, Id, Materials,
    inspection::{Sheet, Target, quantity, words},
};

use crate::{Solids, Spring};

pub(crate) fn inspect(world: &World, target: Target, sheet: &mut Sheet) {
    match target {
        Target::Solid(id) => _ = solid(world, id, sheet),
        Target::Spring(id) => _ = spring(world, id, sheet),
        _ => {}
    }
}

fn solid(world: &World, id: Id, sheet: &mut Sheet) -> Option<()> {
    let (solid, pose) = world.placed(id)?;
    let body = world.body(solid.body)?;
    sheet.title = format!("Body {}: {}", id.0, world.resource::<Materials>()[solid.material].name);
    sheet.row("mass", [quantity(solid.mass_kg, 3, "kg")]);
    sheet.row("position", pose.at.to_array().map(|meters| quantity(meters, 3, "m")));
    let (speed_m_s, spin_rad_s) = (solid.velocity_at(body, pose, pose.at).length(), body.spin.length());
    sheet.row("speed, spin", [quantity(speed_m_s, 3, "m/s"), quantity(spin_rad_s, 2, "rad/s")]);
    sheet.row("moisture, burn", [solid.exposure.moisture, solid.exposure.burn].map(|level| quantity(level, 0, "")));
    let (mass_kg, acceleration) = (body.mass_kg, body.acceleration.length());
    let numbers = format!("{mass_kg:.2} kg × {acceleration:.2} m/s²");
    sheet.formula("net force", "ΣF = m a", numbers, quantity(mass_kg * acceleration, 1, "N"));
    Some(())
}

fn spring(world: &World, id: Id, sheet: &mut Sheet) -> Option<()> {
    let spring = world.by_id::<Spring>(id)?;
    let (rest_m, stretch_m) = (spring.rest_length_m, spring.stretch_m(world)?);
    let (length_m, slack) = (rest_m + stretch_m, spring.tether && stretch_m < 0.0);
    let kind = match spring.cable {
        Some(_) => "Cable",
        None if spring.tether => "Tether",
        None if spring.stiffness_n_m == 0.0 => "Damper",
        None => "Spring",
    };
    sheet.title = format!("{kind} {}", id.0);
    let numbers = format!("{:.0} N/m × ({length_m:.4} − {rest_m:.4}) m", spring.stiffness_n_m);
    if let Some(cable) = spring.cable {
        let numbers = format!("{numbers}, with W = {:.1} N", cable.weight_n);
        sheet.formula("tension", "T = k (L − L0 + W² L0 / 24 T²)", numbers, quantity(spring.tension_n, 1, "N"));
    } else {
        let tension = if slack { words("slack") } else { quantity(spring.static_tension_n(length_m), 1, "N") };
        sheet.formula("tension", "T = k (L − L0)", numbers, tension);
    }
    sheet.row("mean tension, with damping", [quantity(spring.tension_n, 1, "N")]);
    sheet.row("damping", [quantity(spring.damping_n_s_m, 1, "N·s/m")]);
    sheet.row("snaps at", [spring.strength_n.map_or(words("never"), |strength_n| quantity(strength_n, 0, "N"))]);
    Some(())
}
