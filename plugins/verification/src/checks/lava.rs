//! Viscous flows, against the benchmarks of Cordonnier, Lev and Garel (2016) and of Dietterich and others (2017).

use loadpath_core::input::Invalid;
use loadpath_mechanics::{
    Grid, Portable,
    flow::{Bingham, Cooling, Creep, Crests, Resistance, Tally},
};
use rayon::prelude::*;

use super::{G, Log};

/// How far a layer reaches along its first row from the middle of a column, to where it is this deep.
fn front_m(layer: &Creep, from: usize, cell_m: f64, edge_m: f64) -> f64 {
    let depths = layer.depths().row(0);
    let last = depths.iter().rposition(|&depth_m| depth_m > edge_m).unwrap_or(from).max(1);
    // The last cell is only partly covered.
    (last as f64 - from as f64 - 0.5 + (depths[last] / depths[last - 1]).min(1.0)) * cell_m
}

pub(super) fn dam_break(log: &mut Log) -> Result<(), Invalid> {
    let (cell_m, gate, oil) = (0.05, 132, Bingham { density_kg_m3: 2700.0, viscosity_pa_s: 1e4, yield_pa: 0.0 });
    let (mut layer, bed_m, mut tally) = (Creep::new(400, 1, cell_m), Grid::filled(400, 1, 0.0), Tally::default());
    (0..gate).for_each(|column| _ = layer.add_depth((column, 0), 1.0));
    let (scale_s, mut now_s) = (6.6 * 6.6 * 1e4 / (2700.0 * G), 0.0);
    for seconds in [20.0, 100.0, 300.0] {
        tally.advance(seconds - std::mem::replace(&mut now_s, seconds), u32::MAX, |left_s, tally| {
            layer.substep(left_s.min(0.05), Resistance::Viscous(oil), &bed_m, &Crests::new(), tally)
        });
        let time = seconds / scale_s;
        let expected_m = 6.6 * if time < 2.5 { 0.284 * time.sqrt() } else { 1.133 * (time + 1.221).power(0.2) - 1.0 };
        let found_m = front_m(&layer, gate, cell_m, 0.01) + 0.5 * cell_m;
        log.near(format!("Cordonnier's dam break: the front after {seconds} s"), expected_m, found_m, 0.05, "m");
    }
    Ok(())
}

/// A fluid fed through a square vent onto a plane. Half of it is modeled.
struct Effusion {
    name: &'static str,
    slope_deg: f64,
    supply_m3_s: f64,
    fluid: Bingham,
    cooling: Option<Cooling>,
    cell_m: f64,
    vent_cells: usize,
    /// Times, and the measured distance of the front from the vent's middle.
    fronts: [(f64, f64); 3],
}

impl Effusion {
    fn fronts_m(&self) -> [f64; 3] {
        let (vent, slope) = (24, self.slope_deg.to_radians());
        let bed_m = Grid::from_fn(160, 48, |column, _| -(column as f64) * self.cell_m * slope.tangent());
        let (mut layer, mut tally, mut now_s) = (Creep::new(160, 48, self.cell_m), Tally::default(), 0.0);
        let resistance = self
            .cooling
            .as_ref()
            .map_or(Resistance::Viscous(self.fluid), |cooling| Resistance::Cooling(self.fluid, cooling));
        let rise_m_s = self.supply_m3_s / (self.vent_cells as f64 * self.cell_m).squared();
        self.fronts.map(|(seconds, _)| {
            tally.advance(seconds - std::mem::replace(&mut now_s, seconds), u32::MAX, |left_s, tally| {
                let step_s = layer.substep(left_s.min(0.05), resistance, &bed_m, &Crests::new(), tally);
                for place in 0..self.vent_cells.pow(2) / 2 {
                    layer.add_depth((vent + place % self.vent_cells, place / self.vent_cells), rise_m_s * step_s);
                }
                self.cooling.iter().for_each(|cooling| _ = layer.cool(cooling, self.fluid.density_kg_m3, step_s));
                step_s
            });
            let from_middle_m =
                front_m(&layer, vent, self.cell_m, 1e-4) - 0.5 * (self.vent_cells - 1) as f64 * self.cell_m;
            from_middle_m / slope.cosine()
        })
    }
}

pub(super) fn effusions(log: &mut Log) -> Result<(), Invalid> {
    let newtonian = |density_kg_m3, viscosity_pa_s| Bingham { density_kg_m3, viscosity_pa_s, yield_pa: 0.0 };
    let effusions = [
        Effusion {
            name: "syrup on a slope",
            slope_deg: 15.0,
            supply_m3_s: 1e-6,
            fluid: newtonian(1443.0, 78.1),
            cooling: None,
            cell_m: 0.005,
            vent_cells: 2,
            fronts: [(40.0, 0.0917), (100.0, 0.1732), (160.0, 0.2447)],
        },
        Effusion {
            name: "oil on the level",
            slope_deg: 0.0,
            supply_m3_s: 0.022e-6,
            fluid: newtonian(954.0, 3.4),
            cooling: None,
            cell_m: 0.002,
            vent_cells: 2,
            fronts: [(35.0, 0.01485), (65.0, 0.01926), (95.0, 0.02342)],
        },
        Effusion {
            name: "molten basalt",
            slope_deg: 13.25,
            supply_m3_s: 220e-6,
            fluid: newtonian(2350.0, 59.2),
            cooling: Some(Cooling { erupts_c: 1050.0, freezes_c: 400.0, air_c: 25.0, ..Cooling::default() }),
            cell_m: 0.015,
            vent_cells: 4,
            fronts: [(11.96, 0.281), (30.22, 0.667), (54.58, 0.975)],
        },
    ];
    for (effusion, found_m) in effusions.iter().zip(effusions.par_iter().map(Effusion::fronts_m).collect::<Vec<_>>()) {
        for ((seconds, measured_m), found_m) in effusion.fronts.into_iter().zip(found_m) {
            log.near(
                format!("Dietterich's {}: the front after {seconds} s", effusion.name),
                measured_m,
                found_m,
                0.2,
                "m",
            );
        }
    }
    Ok(())
}
