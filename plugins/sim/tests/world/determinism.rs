use std::time::Duration;

use loadpath_bodies::Body;
use loadpath_connections::Connection;
use loadpath_core::{ById, Tick};
use loadpath_sim::timeline;

use crate::*;

const CANNONBALL: &str = r#"Build((bodies: [(shape: Ball(radius: 0.8), at: (15.0, 7.0, 79.0), velocity: (0.0, 2.0, -35.0), material: "granite")]))"#;

/// The island a moment before everything happens at once.
fn busy_island() -> Simulation {
    let mut island = built_in("island");
    edit(&mut island, CANNONBALL);
    edit(&mut island, "Pour((at: (25.0, 71.0), radius: 5.0, volume: 120.0))");
    edit(&mut island, "Pour((fluid: Lava, at: (17.0, 72.0), radius: 3.0, volume: 30.0))");
    edit(&mut island, r#"Sculpt((at: (31.0, 63.0), radius: 4.0, brush: Heap("sand", 7.0)))"#);
    edit(&mut island, r#"Build((carts: [(at: (15.0, 3.6, 57.0), mass: 300.0, speed: 2.0)]))"#);
    let bob = r#"bodies: [(name: "bob", shape: Ball(radius: 0.3), at: (21.0, 6.0, 59.0))]"#;
    edit(
        &mut island,
        &format!(
            r#"Build(({bob}, springs: [(from: World((19.0, 6.5, 59.0)), to: Body("bob"), stiffness: 1e5, rest_length: 3.0, tether: true)]))"#
        ),
    );
    island
}

#[test]
fn the_thread_count_does_not_change_the_hash() {
    let on = |threads| {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            let mut island = busy_island();
            island.run(3.0);
            hash(&island)
        })
    };
    assert_eq!(on(1), on(2));
}

#[test]
fn saving_and_loading_all_through_a_collapse_changes_nothing() {
    let (mut straight, mut interrupted) = (busy_island(), busy_island());
    for ticks in [0, 40, 3, 1, 1, 1, 2, 13, 29, 47, 100, 200] {
        straight.step(ticks);
        interrupted.step(ticks);
        assert_eq!(hash(&straight), hash(&interrupted), "at {:?}", straight.tick());
        interrupted = reloaded(&interrupted);
    }
    assert!(number(&straight, "connections/broken") > 10.0 && number(&straight, "terrain/slides/moved_m3") > 1.0);
    assert_eq!(straight.snapshot(), interrupted.snapshot());
}

#[test]
fn the_frame_rate_does_not_change_the_hash() {
    let (mut stepped, mut framed) = (busy_island(), busy_island());
    [3, 16, 200, 41, 7]
        .into_iter()
        .cycle()
        .take(25)
        .for_each(|milliseconds| framed.frame(Duration::from_millis(milliseconds)));
    stepped.step(framed.tick().0);
    assert_eq!((framed.tick(), hash(&framed)), (Tick(160), hash(&stepped)));
}

#[test]
fn the_hash_changes_with_any_body_cell_or_connection() {
    let mut island = built_in("island");
    let mut seen = std::collections::BTreeSet::from([hash(&island)]);
    let body = island.world().all::<Body>()[0].0;
    let velocity = &mut island.world_mut().by_id_mut::<Body>(body).unwrap().into_inner().velocity;
    velocity.x = velocity.x.next_up();
    assert!(seen.insert(hash(&island)));
    let connection = island.world().all::<Connection>()[0].0;
    island.world_mut().by_id_mut::<Connection>(connection).unwrap().overload_damage = 1e-300;
    assert!(seen.insert(hash(&island)));
    for change in [
        "Sculpt((at: (9.0, 9.0), radius: 0.1, brush: Raise(1e-9)))",
        "Pour((at: (60.0, 0.0), radius: 0.1, volume: 1e-12))",
    ] {
        edit(&mut island, change);
        assert!(seen.insert(hash(&island)));
    }
}

#[test]
fn the_origin_and_the_edit_log_replay_to_the_same_world() {
    let mut island = busy_island();
    island.run(1.0);
    edit(&mut island, "Rain(80.0)");
    island.run(1.0);
    edit(&mut island, CANNONBALL);
    assert_eq!(hash(&island.replay().unwrap()), hash(&island));
}

#[test]
fn a_rewind_plays_the_same_future_again_until_an_edit_discards_it() {
    let mut island = busy_island();
    timeline::keep_checkpoints(island.world_mut());
    island.run(2.5);
    let midway = hash(&island);
    island.run(0.5);
    edit(&mut island, "Rain(80.0)");
    island.run(1.5);
    let end = hash(&island);

    timeline::rewind(island.world_mut(), Tick::at(2.5)).unwrap();
    assert_eq!(hash(&island), midway);
    island.run(2.0);
    assert_eq!(hash(&island), end);

    timeline::rewind(island.world_mut(), Tick::at(2.5)).unwrap();
    edit(&mut island, CANNONBALL);
    island.run(2.0);
    assert_eq!(number(&island, "water/rain_m3"), 0.0);
    assert_eq!(hash(&island.replay().unwrap()), hash(&island));
}

#[test]
fn the_order_of_systems_in_a_tick_is_never_left_open() {
    let mut simulation = world("");
    simulation.step(1);
    let world = simulation.world_mut();
    let mut schedule = world.resource_mut::<Schedules>().remove(FixedUpdate).unwrap();
    assert!(schedule.initialize(world).is_ok());
    schedule.add_systems(|_: ResMut<Tick>| {});
    assert!(schedule.initialize(world).is_err(), "a system outside every phase must be refused");
}

/// A load has every structure rated again, which one that stands still otherwise is not.
#[test]
fn a_load_does_not_show_a_resting_footing_the_changed_ground_any_sooner() {
    let mut straight = world(
        r#"terrain: Flat(material: "sand"), size: 32, resolution: 65,
        blocks: [(at: (0, 1, 0), size: (0.8, 2, 0.8), material: "concrete", anchored: true)]"#,
    );
    let bearing = |simulation: &Simulation| simulation.world().all::<Connection>()[0].1.utilization.bearing;
    straight.step(604);
    let on_sand = bearing(&straight);
    edit(&mut straight, r#"Sculpt((at: (0, 0), radius: 4, brush: Paint("clay")))"#);
    for _ in 0..35 {
        let mut interrupted = reloaded(&straight);
        straight.step(1);
        interrupted.step(1);
        assert_eq!(hash(&straight), hash(&interrupted), "at {:?}", straight.tick());
    }
    assert_ne!(bearing(&straight), on_sand);
}

#[test]
fn a_load_does_not_bring_the_grounds_colliders_up_to_date_any_sooner() {
    let mut straight = world(r#"terrain: Flat(material: "sand"), size: 32, resolution: 65"#);
    straight.step(2);
    edit(&mut straight, "Riprap((at: (0, 0), radius: 3, stone: 0.4))");
    assert_eq!(hash(&reloaded(&straight)), hash(&straight));
}
