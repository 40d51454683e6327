//! What a village suffers, and why each place is said to be lost.

use crate::*;

fn place(simulation: &Simulation, field: &str) -> Value {
    value(simulation, &format!("village/places/0/{field}"))
}

#[test]
fn every_kind_of_building_stands_on_turf_with_a_margin() {
    for kind in ["House", "Cabin", "School", "Mill", "Lighthouse"] {
        let mut village = world(&format!(
            r#"terrain: Flat(material: "rooted soil"), village: [(name: "it", kind: {kind}, at: (0, 0), heading: 25)]"#
        ));
        village.run(2.0);
        assert!(number(&village, "connections/peak_utilization") < 0.7, "{kind}");
        assert_eq!(value(&village, "village/lost"), 0, "{kind}");
    }
}

#[test]
fn a_field_is_lost_when_the_rain_on_it_is_as_deep_as_its_limit() {
    let mut farm = world(r#"rain: 90000, village: [(name: "oats", kind: Field(size: (6, 6)), at: (0, 0))]"#);
    farm.run(13.0);
    assert_eq!(place(&farm, "cause"), "flooded");
    assert_near(place(&farm, "lost_s").as_f64().unwrap(), 0.3 / (90.0 / 3600.0), 0.01);
}

#[test]
fn each_hazard_is_named_as_the_cause() {
    let hazards = [
        ("Field(size: (6, 6))", "Pour((fluid: Lava, at: (0, 0), radius: 6, volume: 80))", "lava"),
        ("Field(size: (6, 6))", r#"Sculpt((at: (0, 0), radius: 12, brush: Heap("soil", 1)))"#, "buried"),
        ("Road(through: [(9, 0)])", "Sculpt((at: (4, 0), radius: 6, brush: Lower(1)))", "undermined"),
        ("School", "Quake((peak_g: 2, frequency_hz: 4, seconds: 4))", "collapsed"),
    ];
    for (kind, hazard, cause) in hazards {
        let mut village = world(&format!(
            r#"terrain: Flat(material: "rooted soil"), village: [(name: "it", kind: {kind}, at: (0, 0))],
            edits: [(time: 0.5, edit: {hazard})]"#
        ));
        village.run(5.0);
        assert_eq!(place(&village, "cause"), cause, "{hazard}");
    }
}

#[test]
fn a_vehicle_waits_drives_round_a_corner_and_arrives_alike_through_a_save() {
    let van = "Vehicle(mass: 2000, speed: 4, route: [(0, 0), (0, 20)], waits: 2)";
    let mut road = world(&format!(r#"village: [(name: "van", kind: {van}, at: (-20, 0))]"#));
    road.run(6.0);
    let mut again = reloaded(&road);
    road.run(9.0);
    again.run(9.0);
    assert_eq!(hash(&road), hash(&again));
    assert_near(place(&road, "arrived_s").as_f64().unwrap(), 2.0 + 40.0 / 4.0, 0.1);
    assert!(center(&road, "van").xz().distance(Vec2::new(0.0, 20.0)) < 2.0);
}

#[test]
fn a_moored_boat_rides_a_rising_tide() {
    let mut harbor = world(
        r#"edges: (all: Level([(1, 2), (9, 2.5)])), pools: [(at: (0, 0), level: 2)],
        village: [(name: "boat", kind: Boat, at: (0, 0))]"#,
    );
    harbor.run(1.0);
    let first_m = number(&harbor, "village/places/0/at_m/1");
    harbor.run(24.0);
    assert_near(number(&harbor, "village/places/0/at_m/1") - first_m, 0.5, 0.2);
    assert_eq!(place(&harbor, "cause"), Value::Null);
}

#[test]
fn a_place_is_refused_for_a_name_in_use_or_for_no_water_and_is_removed_whole() {
    let hut = r#"(name: "hut", kind: Cabin, at: (0, 0))"#;
    assert!(try_world(&format!("village: [{hut}, {hut}]")).err().unwrap().contains("already a place called `hut`"));
    assert!(try_world(r#"village: [(name: "a", kind: Boat, at: (0, 0))]"#).err().unwrap().contains("water"));
    let mut village = world(&format!("village: [{hut}]"));
    edit(&mut village, r#"RemovePlace("hut")"#);
    assert_eq!(value(&village, "connections/parts"), 0);
}
