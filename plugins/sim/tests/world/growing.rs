//! Structures that are built quickly, or too large.

use crate::*;

const BLOCK_N: f64 = 2400.0 * 0.125 * G;

/// The next block of a wall five blocks high.
fn add_block(simulation: &mut Simulation, index: u32, anchored: bool) {
    let (x, y) = (0.5 * f64::from(index / 5) - 15.0, 0.5 * f64::from(index % 5) + 0.25);
    let block = format!("at: ({x}, {y}, 0), size: (0.5, 0.5, 0.5), material: \"concrete\", anchored: {anchored}");
    edit(simulation, &format!("Build((blocks: [({block})]))"));
}

fn grow(simulation: &mut Simulation, blocks: std::ops::Range<u32>, anchored: bool) {
    for index in blocks {
        add_block(simulation, index, anchored);
        simulation.step(1);
    }
}

#[test]
fn a_wall_built_a_block_a_tick_is_solved_in_batches_and_its_footings_carry_its_weight() {
    let mut simulation = world("");
    grow(&mut simulation, 0..200, true);
    simulation.step(7);
    assert!(number(&simulation, "connections/batched_additions") > 120.0);
    assert!(number(&simulation, "connections/frame_steps") < 80.0);
    assert_eq!(number(&simulation, "rigid_bodies/count"), 1.0);
    assert_near(reaction(&simulation, 1), 200.0 * BLOCK_N, 1e-4);
}

#[test]
fn a_block_that_is_added_after_a_pause_is_solved_at_once() {
    let mut simulation = world("");
    grow(&mut simulation, 0..100, true);
    simulation.step(12);
    grow(&mut simulation, 100..101, true);
    assert_near(reaction(&simulation, 1), 101.0 * BLOCK_N, 1e-4);
}

#[test]
fn a_save_in_the_middle_of_a_batch_goes_on_with_the_same_bits() {
    for anchored in [true, false] {
        let mut straight = world("");
        grow(&mut straight, 0..90, anchored);
        let mut loaded = reloaded(&straight);
        for simulation in [&mut straight, &mut loaded] {
            grow(simulation, 90..95, anchored);
            edit(simulation, "RemoveAt((-14.5, 2.25, 0))");
            grow(simulation, 95..110, anchored);
            simulation.step(30);
        }
        assert!(number(&straight, "connections/batched_additions") > 0.0);
        assert_eq!(hash(&straight), hash(&loaded));
        assert_eq!(hash(&straight), hash(&straight.replay().unwrap()));
    }
}

#[test]
fn an_overhang_that_is_built_without_a_pause_still_breaks() {
    let mut simulation = world("");
    grow(&mut simulation, 0..60, true);
    for index in 0..120 {
        let at = format!("(-15, 2.25, {})", 0.5 + 0.5 * f64::from(index));
        edit(&mut simulation, &format!("Build((blocks: [(at: {at}, size: (0.5, 0.5, 0.5), material: \"concrete\")]))"));
        simulation.step(1);
        if number(&simulation, "connections/broken") > 0.0 {
            return;
        }
    }
    panic!("60 m of plain concrete stood out from a wall");
}

#[test]
fn a_mass_too_solid_to_solve_is_refused_even_in_two_halves_and_a_sheet_of_as_many_blocks_is_not() {
    let slab = |y: u32, (across, up): (u32, u32)| {
        let size = format!("size: ({across}, {up}, {across}), tiles: ({across}, {up}, {across})");
        format!("blocks: [(at: (0, {}, 0), {size}, material: \"concrete\")]", y + up / 2)
    };
    assert!(try_world(&slab(0, (30, 30))).err().unwrap().contains("27000 parts"));
    let mut simulation = world(&slab(0, (24, 12)));
    let refusal = simulation.edit(parse_ron(&format!("Build(({}))", slab(12, (24, 12)))).unwrap()).unwrap_err();
    assert!(refusal.0.contains("13824 parts"), "{refusal}");
    assert_eq!(number(&simulation, "connections/parts"), 6912.0);
    assert!(try_world(&slab(0, (84, 2))).is_ok());
}
