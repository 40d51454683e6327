//! The numbers behind one tube.

use bevy::prelude::*;
use loadpath_bodies::{Finish, Patch, Patches, Solids};
use loadpath_core::{
    ById, Id,
    inspection::{Sheet, Target, quantity, words},
};

use crate::{Episode, Piece};

/// A tube's rows take the place of those of any other solid, whose units are too coarse for it.
pub(crate) fn inspect(world: &World, target: Target, sheet: &mut Sheet) {
    if let Target::Solid(id) = target
        && let Some(own) = tube(world, id)
    {
        sheet.rows = own.rows;
    }
}

/// A tube's last second beside each threshold, and what resists its turning. `None` for any other solid.
fn tube(world: &World, id: Id) -> Option<Sheet> {
    let tube = Episode::of(world)?.tubes.iter().find(|tube| tube.solid == id)?;
    let (solid, friction) = (world.solid(id)?, world.by_id::<Finish>(id)?.friction);
    let (motion, size_mm) = (tube.trace.last_second(), 1e3 * solid.shape.size());
    let place = match (tube.active, tube.sorted_at, motion.outside) {
        (false, ..) => "ejected, and out of the task",
        (_, Some(_), _) => "sorted",
        (.., true) => "outside the center basket",
        _ => "in the center basket",
    };
    let mut sheet = Sheet::default();
    sheet.row(if tube.side == crate::Side::Blue { "Blue tube" } else { "Orange tube" }, [words(place)]);
    sheet.row("length, diameter", [quantity(size_mm.y, 1, "mm"), quantity(size_mm.x, 1, "mm")]);
    sheet.row("mass, friction", [quantity(1e3 * solid.mass_kg, 1, "g"), quantity(friction, 2, "")]);
    for (name, value, limit, unit) in motion.figures() {
        let verdict = words(format!("{} {limit:.1}", if value > limit { "over" } else { "within" }));
        sheet.row(format!("greatest {name}, last second"), [quantity(value, 2, unit), verdict]);
    }
    for patch in world.resource::<Patches>().iter().filter(|patch| patch.solids.contains(&Some(id))) {
        resistance(world, id, patch, &mut sheet);
    }
    Some(sheet)
}

fn resistance(world: &World, tube: Id, patch: &Patch, sheet: &mut Sheet) {
    let other = patch.solids.into_iter().flatten().find(|&solid| solid != tube);
    let against = match other.map(|other| (other.0, world.by_id::<Piece>(other))) {
        None => "the ground".into(),
        Some((_, Some(Piece::Basket(_)))) => "the basket".into(),
        Some((_, Some(Piece::Finger))) => "a finger".into(),
        Some((other, Some(Piece::Tube(_)))) => format!("tube {other}"),
        Some((other, _)) => format!("solid {other}"),
    };
    let (normal, force_n) = patch.pressing_n.normalize_and_length();
    let torsion_nm = patch.torque_nm.project_onto_normalized(normal);
    sheet.row(format!("N against {against}"), [quantity(force_n, 3, "N")]);
    for (name, symbols, torque_nm, lever_m, limit_nm) in [
        ("rolling", "τ ≤ μr·N", patch.torque_nm - torsion_nm, patch.rolling_friction_m, patch.rolling_limit_nm()),
        ("torsion", "τ ≤ μt·N", torsion_nm, patch.torsional_friction_m, patch.torsion_limit_nm()),
    ] {
        let numbers = format!("{:.3} ≤ {:.2} mm × {force_n:.3} N", 1e3 * torque_nm.length(), 1e3 * lever_m);
        sheet.formula(format!("{name} against {against}"), symbols, numbers, quantity(1e3 * limit_nm, 3, "mN·m"));
    }
}
