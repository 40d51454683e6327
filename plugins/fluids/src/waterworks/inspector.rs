//! A device's law, with its numbers, and its line in the record.

use bevy::prelude::*;
use loadpath_bodies::Solids;
use loadpath_core::{
    inspection::{Sheet, Target, quantity, words},
    to_millimeter,
};
use loadpath_mechanics::hydraulics::paddled_kg_s;
use loadpath_terrain::Terrain;
use serde_json::{Value, json};

use super::{Device, Waterworks, WorkKind};

/// An inlet with less water than this is dry.
const DRY_M: f64 = 0.005;

impl Device {
    /// What keeps one that is on from doing anything.
    fn why_idle(&self, terrain: &Terrain) -> Option<&'static str> {
        let [first_m, second_m] = self.levels_m;
        let cause = match self.spec.kind {
            WorkKind::Gate { sill: edge_m, .. } | WorkKind::Spillway { crest: edge_m } => {
                (first_m.max(second_m) <= edge_m).then_some("the water is not up to it")
            }
            WorkKind::Pump { head, .. } if second_m - first_m >= head => Some("the lift is more than it can manage"),
            WorkKind::Pump { .. } | WorkKind::Culvert { .. } => {
                let inlet = if first_m >= second_m || matches!(self.spec.kind, WorkKind::Pump { .. }) { 0 } else { 1 };
                let bed_m = terrain.heights()[terrain.cell_at([self.spec.from, self.spec.to][inlet])?];
                (self.levels_m[inlet] < bed_m + DRY_M).then_some("its inlet is dry")
            }
            WorkKind::Wheel { .. } => (self.dipped_m2 == 0.0).then_some("its paddles do not reach the water"),
            WorkKind::WaveMaker { .. } => None,
        };
        cause.filter(|_| self.is_running)
    }
}

pub(crate) fn describe(world: &World, target: Target, sheet: &mut Sheet) {
    let terrain = world.resource::<Terrain>();
    let at = match target {
        Target::Cell(cell) if terrain.has_cell(cell) => Some(terrain.position(cell)),
        // A gate in a wall is clicked through to the wall's blocks.
        Target::Solid(id) => world.placed(id).map(|(_, pose)| pose.at.xz()),
        _ => None,
    };
    let Some(device) = at.and_then(|at| world.resource::<Waterworks>().near(at)) else { return };
    let below = std::mem::take(&mut sheet.rows);
    let Device { spec, levels_m: [first_m, second_m], .. } = *device;
    let (width_m, upper_m, fall_m) = (spec.length_m(), first_m.max(second_m), (first_m - second_m).abs());
    let (flow, lower_m) = (quantity(device.flow_m3_s.abs(), 3, "m³/s"), upper_m - fall_m);
    sheet.row(
        spec.kind.name(),
        [words(if device.is_running {
            "on"
        } else if spec.off {
            "off"
        } else {
            "waiting for its gauge"
        })],
    );
    device.why_idle(terrain).into_iter().for_each(|cause| sheet.row("idle, because", [words(cause)]));
    let mut weir = |crest_m: f64| {
        let (head_m, is_drowned) = ((upper_m - crest_m).max(0.0), lower_m > crest_m);
        let (symbols, factor) = match is_drowned {
            true => (
                "Q = 1.70 b H^1.5 (1 − (h/H)^1.5)^0.385",
                format!(" × (1 − ({:.2}/{head_m:.2})^1.5)^0.385", lower_m - crest_m),
            ),
            false => ("Q = 1.70 b H^1.5", String::new()),
        };
        sheet.formula("flow", symbols, format!("1.70 × {width_m:.2} × {head_m:.2}^1.5{factor}"), flow.clone());
    };
    match spec.kind {
        WorkKind::Spillway { crest } => weir(crest),
        WorkKind::Gate { sill, opening, .. } if upper_m - sill <= 1.1 * opening * device.open_share => weir(sill),
        WorkKind::Gate { sill, opening, .. } => {
            let (opening_m, head_m) = (opening * device.open_share, upper_m - sill);
            let jet = format!("0.61 × {opening_m:.2} × {width_m:.2} × √(2 × 9.81");
            if lower_m - sill > opening_m {
                sheet.formula("flow, drowned", "Q = 0.61 a b √(2 g Δh)", format!("{jet} × {fall_m:.2})"), flow);
            } else {
                let numbers = format!("{jet} × {head_m:.2} / (1 + 0.61 × {opening_m:.2} / {head_m:.2}))");
                sheet.formula("flow", "Q = 0.61 a b √(2 g H / (1 + 0.61 a/H))", numbers, flow);
            }
        }
        WorkKind::Culvert { diameter, manning_n } => {
            let pipe = device.pipe(diameter, manning_n);
            let bed_m = |at: Vec2| terrain.cell_at(at).map_or(0.0, |cell| terrain.heights()[cell]);
            let [inlet_m, outlet_m] =
                if first_m >= second_m { [spec.from, spec.to] } else { [spec.to, spec.from] }.map(bed_m);
            let (area_m2, head_m) = (pipe.area_m2(), (upper_m - inlet_m).max(0.0));
            let fall_m = (upper_m - lower_m.max(outlet_m + 0.5 * diameter.min(head_m))).max(0.0);
            let numbers = format!("{area_m2:.3} × √(2 × 9.81 × {fall_m:.2} / (1.5 + {:.2}))", pipe.friction_losses());
            sheet.formula(
                "the barrel passes",
                "Q = A √(2 g Δh / (1.5 + f L/D))",
                numbers,
                quantity(pipe.full_m3_s(fall_m), 3, "m³/s"),
            );
            let mouth = quantity(pipe.mouth_m3_s(head_m), 3, "m³/s");
            if head_m >= diameter {
                let numbers = format!("0.61 × {area_m2:.3} × √(2 × 9.81 × ({head_m:.2} − {:.2}))", 0.5 * diameter);
                sheet.formula("the mouth passes", "Q = 0.61 A √(2 g (H − D/2))", numbers, mouth);
            } else {
                let numbers = format!("0.61 × {area_m2:.3} × √(9.81 × {diameter:.2}) × ({head_m:.2} / {diameter:.2})²");
                sheet.formula("the mouth passes", "Q = 0.61 A √(g D) (H/D)²", numbers, mouth);
            }
            sheet.row("flow, the lesser", [flow]);
        }
        WorkKind::Pump { rate, head } => {
            let lift_m = (second_m - first_m).clamp(0.0, head);
            let free = quantity(loadpath_mechanics::hydraulics::pump_m3_s(rate, head, lift_m), 3, "m³/s");
            sheet.formula(
                "it can give",
                "Q = Q₀ √(1 − H/H₀)",
                format!("{rate:.2} × √(1 − {lift_m:.2} / {head:.2})"),
                free,
            );
            device
                .power_w
                .into_iter()
                .for_each(|power_w| sheet.row("power from its wheel", [quantity(power_w / 1e3, 2, "kW")]));
            sheet.row("flow", [flow]);
        }
        WorkKind::Wheel { radius, .. } => {
            let (stream_m_s, rim_m_s) = (device.stream_m_s(), device.spin_rad_s * radius);
            let force_n =
                paddled_kg_s(device.dipped_m2, stream_m_s, rim_m_s) * (stream_m_s - rim_m_s) * stream_m_s.signum();
            let numbers = format!(
                "1000 × {:.2} × {:.2} × ({:.2} − {:.2})",
                device.dipped_m2,
                stream_m_s.abs().max(rim_m_s.abs()),
                stream_m_s.abs(),
                rim_m_s * stream_m_s.signum()
            );
            sheet.formula("force on the paddles", "F = ρ A v (v − u)", numbers, quantity(force_n, 0, "N"));
            let turns = device.spin_rad_s.abs() * 60.0 / std::f64::consts::TAU;
            sheet.row(
                "speed, power given",
                [quantity(turns, 1, "rpm"), quantity(device.power_w.unwrap_or(0.0) / 1e3, 2, "kW")],
            );
        }
        WorkKind::WaveMaker { height, period } => {
            let numbers = format!("{width_m:.1} × {height:.2} × c × sin(2π t / {period:.1})");
            sheet.formula(
                "flow, with c the group speed",
                "Q = b H c sin(2π t/T)",
                numbers,
                quantity(device.flow_m3_s, 2, "m³/s"),
            );
        }
    }
    sheet.rows.extend(below);
}

pub(crate) fn report(world: &World) -> Value {
    let line = |device: &Device| {
        json!({
            "kind": device.spec.kind.name(),
            "at_m": device.spec.from.midpoint(device.spec.to).to_array().map(to_millimeter),
            "running": device.is_running,
            "flow_m3_s": device.flow_m3_s,
            "passed_m3": device.passed_m3,
            "levels_m": device.levels_m,
            "spin_rad_s": device.spin_rad_s,
            "power_w": device.power_w,
        })
    };
    let devices = &world.resource::<Waterworks>().devices;
    if devices.is_empty() { json!({}) } else { json!({ "works": devices.iter().map(line).collect::<Value>() }) }
}
