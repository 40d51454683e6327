//! An outcome does not depend on where in a cell a thing is, on which way it faces, or on the size of the cells.

use loadpath_terrain::Terrain;

use super::*;

#[derive(Debug)]
struct Outcome {
    /// It broke, or the ground gave way.
    has_failed: bool,
    utilization: f64,
    /// How far a box that was thrown along the ground went.
    slid_m: f64,
}

#[test]
fn hunt_for_outcomes_that_depend_on_the_grid() {
    hunt("symmetry", 8, |dice| {
        let ground = pick(dice, &things::GROUNDS);
        let (thing, speed, turn) = (things::any(dice, ground), between(dice, 2.0, 9.0), between(dice, 0.0, 90.0));
        let thrown = format!(
            r#"bodies: [(name: "box", shape: Box(size: (1, 0.3, 0.7)), mass: 40, at: (-6, 0.15, 7), turn: (0, {turn}, 0), velocity: ({speed}, 0, 0))]"#
        );
        let outcome = |resolution: u32, mirror: bool, heading: f32, shift: Vec3| {
            let mut simulation =
                world(&format!(r#"size: 64, resolution: {resolution}, terrain: Flat(material: "{}")"#, ground.0));
            [&thing.lists, &thrown].into_iter().for_each(|lists| build(&mut simulation, lists, mirror, heading, shift));
            let (start, heights) =
                (center(&simulation, "box"), simulation.world().resource::<Terrain>().heights().clone());
            simulation.run(3.0);
            let has_sunk = *simulation.world().resource::<Terrain>().heights() != heights;
            Outcome {
                has_failed: has_sunk || number(&simulation, "connections/broken") > 0.0,
                utilization: number(&simulation, "connections/utilization"),
                slid_m: center(&simulation, "box").distance(start).into(),
            }
        };
        let (plain, shift) = (outcome(65, false, 0.0, Vec3::ZERO), Vec3::new(dice.random(), 0.0, dice.random()));
        for (change, other) in [
            ("shifted", outcome(65, false, 0.0, shift)),
            ("turned", outcome(65, false, 90.0, Vec3::ZERO)),
            ("mirrored", outcome(65, true, 0.0, Vec3::ZERO)),
            ("on half cells", outcome(129, false, 0.0, Vec3::ZERO)),
        ] {
            let is_near = |found: f64, expected: f64| (found - expected).abs() <= 0.01 + 0.05 * expected;
            let is_same = other.has_failed == plain.has_failed
                && (plain.has_failed || is_near(other.utilization, plain.utilization))
                && is_near(other.slid_m, plain.slid_m);
            require(is_same, || {
                format!("{plain:?}, but {change} {other:?}\non {}: {}\n{thrown}", ground.0, thing.lists)
            })?;
        }
        Ok(())
    });
}
