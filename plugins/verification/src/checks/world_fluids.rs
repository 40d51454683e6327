//! Water and lava in whole worlds.

use loadpath_bodies::Solid;
use loadpath_core::{ById, input::Invalid};
use loadpath_fluids::{BASALT, Fluids};
use loadpath_mechanics::{
    Grid, Portable,
    flow::{Creep, Crests, Forcing, Resistance, ShallowWater, Tally},
};
use loadpath_terrain::Terrain;

use super::{G, Log, Sample, largest};

/// What rounding may add up to over a run, as a share of the volume.
const DRIFT: f64 = 1e-10;

pub(super) fn conservation(log: &mut Log) -> Result<(), Invalid> {
    let hill = r#"terrain: Slope(material: "granite", angle: 10, height: 4, soil_depth: 0)"#;
    let wet = Sample::new(&format!("{hill}, rain: 360, sources: [(kind: Spring, at: (9, -9), radius: 2, rate: 3)]"))?;
    let wet = wet.edit("Pour((at: (0, -12), radius: 5, volume: 100))")?.run(5.0);
    let volume_m3 = 100.0 + 5.0 * (3.0 + 1e-4 * Sample::AREA_M2);
    log.near("water conserved: poured, spring and rain", volume_m3, wet.number("/water/volume_m3"), DRIFT, "m³");
    log.within("its ledger's residual", 0.0, wet.number("/water/absolute_residual_m3"), DRIFT * volume_m3, "m³");
    let molten = Sample::new(&format!("{hill}, sources: [(kind: Vent, at: (0, -9), radius: 2, rate: 8)]"))?.run(5.0);
    let erupted_m3 = molten.number("/lava/volume_m3") + molten.number("/lava/phase_change_m3");
    log.near("lava conserved: a vent on a slope, molten and frozen", 40.0, erupted_m3, DRIFT, "m³");

    // Rows of the hill stand tan 10° apart, and 33 of them are level ground.
    let lake = Sample::new(&format!("{hill}, pools: [(at: (0, 9), level: 1)]"))?;
    let on_slope_m: f64 = (1..=5).map(|row| 1.0 - f64::from(row) * 10.0_f64.to_radians().tangent()).sum();
    log.near("seeding a pool to a level", 65.0 * (33.0 + on_slope_m), lake.number("/water/volume_m3"), DRIFT, "m³");
    let sea = |seed: u64| Sample::new(&format!("terrain: Island, seed: {seed}"));
    let [first, again, other] = [sea(7)?, sea(7)?, sea(8)?].map(|island| island.get::<Fluids>().water().depths());
    let shore_m = sea(7)?.get::<Terrain>().heights().clone();
    let rim = (0..65).flat_map(|along| [(along, 0), (along, 64), (0, along), (64, along)]);
    let off_datum_m = largest(rim.map(|cell| shore_m[cell] + first[cell] - 1.0));
    log.within("seeding an island's sea: error from the 1 m datum", 0.0, off_datum_m, DRIFT, "m");
    log.holds("seeding repeats with one seed, and differs with another", first == again && first != other);
    Ok(())
}

pub(super) fn water_and_lava(log: &mut Log) -> Result<(), Invalid> {
    mobility(log);
    let poured = Sample::new("")?.edit("Pour((fluid: Lava, at: (0, 0), radius: 3, volume: 10))")?;
    let quenched = poured.edit("Fill((at: (20, 20), level: 3))")?.run(6.0);
    let rock_m3 = quenched.get::<Terrain>().heights().values().iter().sum();
    log.near("water meeting lava: rock made from 10 m³", 10.0, rock_m3, 1e-6, "m³");
    let boiled_m3 = 3.0 * Sample::AREA_M2 - 10.0 - quenched.number("/water/volume_m3");
    log.near("water meeting lava: water boiled off, 1.5 times that", 15.0, boiled_m3, 1e-6, "m³");

    // Game rules: water soaks a solid by 40 points a second and the ground by 50; lava sears by 25.
    let post = r#"blocks: [(at: (0, 1, 0), size: (0.2, 2, 0.2), material: "wood", anchored: true)]"#;
    let exposure = |sample: &Sample| {
        let solids = sample.0.world().all::<Solid>();
        solids.first().map_or([f64::NAN; 2], |(_, solid)| [solid.exposure.moisture, solid.exposure.burn].map(f64::from))
    };
    let soaked = Sample::new(post)?.edit("Fill((at: (9, 9), level: 0.5))")?.run(1.0);
    log.near("wetting: a post's moisture after 1 s in water", 40.0, exposure(&soaked)[0], 1e-6, "");
    log.near("wetting: the ground's dampness", 50.0, soaked.get::<Terrain>().dampness()[(9, 9)].into(), 1e-6, "");
    let seared = Sample::new(post)?.edit("Pour((fluid: Lava, at: (0, 0), radius: 4, volume: 10))")?.run(1.0);
    let burn = seared.get::<Terrain>().burn();
    log.near("burning: a post's burn after 1 s in lava", 25.0, exposure(&seared)[1], 1e-6, "");
    log.near("burning: the ground's burn under the lava", 100.0, burn[Sample::MIDDLE].into(), 1e-6, "");
    log.within("burning: the ground's burn 20 m away", 0.0, burn[(12, 32)].into(), 0.0, "");
    Ok(())
}

/// Both fluids as an even sheet on one long slope, where each has a closed-form steady speed.
fn mobility(log: &mut Log) {
    let gradient = 0.2_f64;
    let (ground, sine) = (Grid::from_fn(200, 1, |column, _| -gradient * column as f64), gradient.arctangent().sine());
    let mut water = ShallowWater::at_rest(&ground, &ground.map(|_| 0.5), 1.0, G);
    water.set_manning_row(0, std::iter::repeat(0.1));
    Tally::default().advance(8.0, u32::MAX, |left_s, tally| water.substep(left_s, &Forcing::default(), tally));
    let manning_m_s = 0.5_f64.power(2.0 / 3.0) * gradient.sqrt() / 0.1;
    log.near(
        "mobility: 0.5 m of water on a slope, by Manning",
        manning_m_s,
        water.velocity_m_s((100, 0))[0],
        0.001,
        "m/s",
    );

    let lava_m_s = |depth_m: f64| {
        let mut lava = Creep::new(200, 1, 1.0);
        (0..200).for_each(|column| _ = lava.add_depth((column, 0), depth_m));
        Tally::default().advance(8.0, u32::MAX, |left_s, tally| {
            lava.substep(left_s, Resistance::Viscous(BASALT), &ground, &Crests::new(), tally)
        });
        lava.velocity_m_s((100, 0))[0]
    };
    let excess_pa = 2600.0 * G * 0.5 * sine - 2000.0;
    log.near("mobility contrast: as much lava, (τ − τy)·h/3μ", excess_pa * 0.5 / 3000.0, lava_m_s(0.5), 0.001, "m/s");
    log.within(
        "mobility contrast: lava just under its yield depth",
        0.0,
        lava_m_s(0.99 * 2000.0 / (2600.0 * G * sine)),
        0.0,
        "m/s",
    );
}
