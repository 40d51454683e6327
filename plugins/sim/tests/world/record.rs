//! Everything that can go wrong in a run is forced, and then looked for in level.dat.

use loadpath_diagnostics::{Record, save};

use crate::*;

const OVERHANG: &str = r#"beams: [(from: (0, 6, 0), to: (8, 6, 0), width: 0.3, depth: 0.3, material: "masonry")],
    supports: [(at: (0, 6, 0), kind: Fixed)]"#;

/// Saved, loaded and saved again, so that what it says is known to last.
fn level_dat(simulation: &Simulation) -> Record {
    let folder = tempfile::tempdir().unwrap();
    reloaded(simulation).save(folder.path()).unwrap();
    let verdict = loadpath_sim::audit(folder.path(), true);
    assert_eq!(verdict.findings, [""; 0]);
    save::read_record(folder.path()).unwrap()
}

#[track_caller]
fn assert_not_time_accurate(record: &Record, counter: &str, reason: &str) {
    assert!(record.find(counter).unwrap().as_u64().unwrap() > 0, "{counter}");
    assert!(record["timing"]["max_substep_events"].as_u64().unwrap() > 0);
    assert_eq!(record["timing"]["time_accurate"], false);
    assert!(record["timing"]["reasons"].to_string().contains(reason), "{}", record["timing"]["reasons"]);
    assert!(record["warnings"].to_string().contains(reason));
}

#[test]
fn a_spring_past_its_substep_ceiling_is_in_level_dat() {
    let mut tethered = world(
        r#"bodies: [(name: "bob", shape: Ball(radius: 0.1), mass: 0.01, at: (0, 4, 0))],
           springs: [(from: World((0, 5, 0)), to: Body("bob"), stiffness: 1e12, rest_length: 1)]"#,
    );
    tethered.run(0.1);
    assert_not_time_accurate(&level_dat(&tethered), "springs.ceiling_events", "springs");
}

#[test]
fn water_or_lava_past_its_courant_target_is_in_level_dat() {
    for (fluid, name) in [("Water", "water"), ("Lava", "lava")] {
        let mut deep = world("size: 4, resolution: 65,");
        edit(&mut deep, &format!("Pour((fluid: {fluid}, at: (0, 0), radius: 1, volume: 2000))"));
        deep.run(0.05);
        let record = level_dat(&deep);
        assert_not_time_accurate(&record, &format!("{name}.courant_exceedances"), name);
        assert!(record[name]["lost_s"].as_f64().unwrap() > 0.0 || record[name]["peak_courant"].as_f64().unwrap() > 0.5);
    }
}

#[test]
fn sliding_soil_past_its_substep_ceiling_is_in_level_dat() {
    let mut heap = world(r#"size: 4, resolution: 65, terrain: Flat(material: "sand"),"#);
    edit(&mut heap, r#"Sculpt((at: (0, 0), radius: 1, brush: Heap("sand", 400)))"#);
    heap.run(0.5);
    assert_not_time_accurate(&level_dat(&heap), "timing.max_substep_events", "sliding soil");
}

#[test]
fn debris_past_its_budget_is_in_level_dat() {
    let mut overhang = world(&format!("debris_budget: 2, {OVERHANG}"));
    overhang.run(0.5);
    let record = level_dat(&overhang);
    assert!(record["debris"]["over_budget"].as_u64().unwrap() >= 4 && record["debris"]["thrown"] == 2);
}

#[test]
fn each_kind_of_nan_is_isolated_and_is_in_level_dat() {
    for (spoil, section) in [
        ("Body((-10, 20, 10))", "rigid_bodies"),
        ("Water((10, 10))", "water"),
        ("Lava((-10, -10))", "lava"),
        ("Particle", "debris"),
    ] {
        let mut simulation = world(&format!(
            r#"{OVERHANG}, bodies: [(shape: Ball(radius: 1), at: (-10, 20, 10)), (name: "other", shape: Ball(radius: 1), at: (-20, 20, 0))]"#
        ));
        edit(&mut simulation, "Pour((at: (10, 10), radius: 4, volume: 20))");
        edit(&mut simulation, "Pour((fluid: Lava, at: (-10, -10), radius: 4, volume: 20))");
        simulation.run(0.25);
        edit(&mut simulation, &format!("Spoil({spoil})"));
        simulation.run(0.75);
        let record = level_dat(&simulation);
        assert_eq!(record["timing"]["non_finite_events"], 1, "{spoil}");
        assert!(!record[section]["last_quarantined"].is_null(), "{spoil}");
        assert!(record["warnings"].to_string().contains("non-finite"), "{spoil}");
        for fluid in ["water", "lava"] {
            let [volume, residual] = ["volume_m3", "residual_m3"].map(|name| record[fluid][name].as_f64().unwrap());
            assert!(volume > 18.0 && (volume - residual - 20.0).abs() < 1e-6, "{spoil}: {volume} and {residual}");
        }
        assert_near((20.0 - center(&simulation, "other").y).into(), 0.5 * G, 0.02);
    }
}

#[test]
fn the_record_puts_sea_level_where_the_sea_is() {
    let island = world("terrain: Island,");
    let water = island.world().resource::<loadpath_fluids::Fluids>().water();
    let offshore_m = water.bed_m((0, 0)) + water.depth_m((0, 0));
    assert_near(number(&island, "frame/sea_level_m"), offshore_m, 1e-9);
    assert_eq!(value(&island, "frame/origin"), "the middle of the map, at elevation 0");
}

#[test]
fn a_save_made_in_mid_collapse_goes_on_to_the_same_hash() {
    let mut island = built_in("island");
    let ball = r#"(shape: Ball(radius: 1), at: (15, 8, 72), velocity: (0, 0, -35), material: "granite")"#;
    edit(&mut island, &format!("Build((bodies: [{ball}]))"));
    while number(&island, "connections/broken") == 0.0 {
        assert!(island.tick().0 < 240, "the ball missed");
        island.step(3);
    }
    let (mut loaded, broken) = (reloaded(&island), number(&island, "connections/broken"));
    island.run(2.0);
    loaded.run(2.0);
    assert!(number(&island, "connections/broken") > broken);
    assert_eq!(hash(&loaded), hash(&island));
}
