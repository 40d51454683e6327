//! Frames that bend, buckle and yield, stepped as the game steps them.

use std::f64::consts::PI;

use loadpath_core::input::Invalid;
use loadpath_mechanics::Portable;
use loadpath_sim::{Modes, instruments::Instruments, modes_of};

use super::{G, Log, Sample};

pub(super) type Point = (f64, f64, f64);

/// Steel of this density, whose yield stress is its strength in every mode.
pub(super) fn steel(density_kg_m3: f64, youngs_pa: f64, yield_pa: f64) -> String {
    format!(
        r#"materials: [(name: "steel", color: (128, 146, 166), pattern: Metal, density_kg_m3: {density_kg_m3},
        youngs_pa: {youngs_pa}, poisson: 0.3, friction: 0.45, manning_n: 0.011, soaked_strength: 1, burnt_strength: 1,
        pedigree: "For a check.", structural: (fracture_energy_j_m2: 1e5, fatigue: (endurance_ratio: 0.5, endurance_cycles: 1e6),
        strengths: (tensile_pa: {yield_pa}, compressive_pa: {yield_pa}, shear_pa: {yield_pa})))]"#
    )
}

/// It never yields.
pub(super) fn elastic_steel(density_kg_m3: f64) -> String {
    steel(density_kg_m3, 200e9, 1e11)
}

pub(super) fn beam(from: Point, to: Point, [width, depth]: [f64; 2]) -> String {
    format!(r#"(from: {from:?}, to: {to:?}, width: {width}, depth: {depth}, material: "steel"),"#)
}

/// One that follows a point from where it was built.
pub(super) fn ruler(at: Point) -> String {
    format!(
        r#"instruments: [(name: "point", kind: Ruler(from: World({:?}), to: At({at:?})))]"#,
        (at.0 - 25.0, at.1, at.2)
    )
}

impl Sample {
    /// How far the point of a [`ruler`] has moved east and up, if it has kept its z.
    pub(super) fn shift_m(&self) -> [f64; 2] {
        let read = |name: &str| self.get::<Instruments>().reading(name).unwrap_or(f64::NAN);
        let (length_m, rise_m) = (read("point.length_m"), read("point.rise_m"));
        [(length_m * length_m - rise_m * rise_m).sqrt() - 25.0, rise_m]
    }

    /// Those of its largest structure.
    pub(super) fn modes(self, count: usize) -> Result<Modes, Invalid> {
        Ok(modes_of(self.0, count)?.into_iter().next().unwrap_or_default())
    }

    /// Runs until its ruler's point has sunk this far, and returns when that was.
    fn seconds_to_sink(mut self, drop_m: f64, most_s: f64) -> f64 {
        let ticks = (1..(120.0 * most_s) as u32).find(|_| (self.0.step(1), self.shift_m()[1] < -drop_m).1);
        ticks.map_or(f64::NAN, |ticks| f64::from(ticks) / 120.0)
    }
}

fn buckling_factor(sample: Sample) -> Result<f64, Invalid> {
    Ok(sample.modes(1)?.buckling.map_or(f64::NAN, |(factor, _)| factor))
}

/// `world` makes a frame under a load that is given as its `force` and whatever follows. The load grows for a second.
fn buckles_at(
    log: &mut Log,
    name: &str,
    critical_n: f64,
    world: impl Fn(String) -> Result<Sample, Invalid>,
) -> Result<(), Invalid> {
    let found_n = 0.5 * critical_n * buckling_factor(world(format!("(0, -{}, 0)", 0.5 * critical_n))?)?;
    log.near(format!("{name}: buckling load from its modes"), critical_n, found_n, 0.02, "N");
    let bow_m = |share: f64| {
        Ok(world(format!("(0, -{}, 0), ramp_s: 1", share * critical_n))?
            .run(5.0)
            .number("/connections/greatest_deflection_m"))
    };
    let [under_m, over_m]: [Result<f64, Invalid>; 2] = [0.98, 1.02].map(bow_m);
    log.holds(format!("{name}: straight 2% under that load, and bowed 2% over it"), under_m? < 0.01 && over_m? > 0.05);
    Ok(())
}

pub(super) fn buckling(log: &mut Log) -> Result<(), Invalid> {
    let (length_m, section, rigidity) = (3.0, [0.06, 0.03], 200e9 * 0.06 * 0.03_f64.cubed() / 12.0);
    let ends = [
        ("fixed and free", "Fixed", "", 2.0),
        ("pinned at both ends", "Pinned", "Roller(axis: (0, 1, 0))", 1.0),
        ("fixed and pinned", "Fixed", "Roller(axis: (0, 1, 0))", 0.69916),
        ("fixed at both ends", "Fixed", "Guided(axis: (0, 1, 0))", 0.5),
    ];
    for (name, foot, head, factor) in ends {
        let head = if head.is_empty() { String::new() } else { format!("(at: (0, 5, 0), kind: {head})") };
        let column = format!(
            "{}, beams: [{}], supports: [(at: (0, 2, 0), kind: {foot}), {head}]",
            elastic_steel(500.0),
            beam((0.0, 2.0, 0.0), (0.0, 5.0, 0.0), section)
        );
        let euler_n = rigidity * (PI / (factor * length_m)).squared();
        buckles_at(log, &format!("Euler's column, {name}"), euler_n, |load| {
            Sample::new(&format!("{column}, loads: [(at: (0, 5, 0), force: {load})]"))
        })?;
    }

    // With one section throughout and a span equal to its height, tan(kL) = −kL/6, whose root is 2.7165.
    let (flat, corners) = ([0.12, 0.03], [(0.0, 2.0, 0.0), (0.0, 5.0, 0.0), (3.0, 5.0, 0.0), (3.0, 2.0, 0.0)]);
    let beams: String = corners.windows(2).map(|pair| beam(pair[0], pair[1], flat)).collect();
    let portal = format!(
        "{}, beams: [{beams}], supports: [(at: (0, 2, 0), kind: Fixed), (at: (3, 2, 0), kind: Fixed)]",
        elastic_steel(500.0)
    );
    buckles_at(log, "sway of a portal", 2.0 * rigidity * (2.7165 / length_m).squared(), |load| {
        Sample::new(&format!("{portal}, loads: [(at: (0, 5, 0), force: {load}), (at: (3, 5, 0), force: {load})]"))
    })?;

    // The cap is as good as rigid, and so far up the column bends little.
    let capped = format!(
        r#"beams: [{}], supports: [(at: (0, 2, 0), kind: Fixed)], loads: [(at: (0, 5.2, 0), force: (0, -980665, 0))],
        blocks: [(at: (0, 5.1, 0), size: (0.4, 0.2, 0.4), material: "steel")]"#,
        beam((0.0, 2.0, 0.0), (0.0, 5.0, 0.0), [0.1, 0.1])
    );
    let expected = 200e9 * 1e-4 / 12.0 * (PI / 6.4).squared() / (980_665.0 + 7850.0 * G * (0.032 + 0.3 * 0.03));
    log.near("a capped column's buckling factor", expected, buckling_factor(Sample::new(&capped)?)?, 0.05, "");
    log.holds("that column buckles", Sample::new(&capped)?.run(1.0).record("/yields/0/mode") == "buckling");
    Ok(())
}

pub(super) fn large_displacements(log: &mut Log) -> Result<(), Invalid> {
    // Mattiasson's elastica: PL²/EI, and the tip's drop and retreat as shares of the length.
    for (load, drop, retreat) in
        [(1.0, 0.30172, 0.05643), (2.0, 0.49346, 0.16064), (5.0, 0.71379, 0.38763), (10.0, 0.81061, 0.555)]
    {
        let (tip, force_n) = ((4.0, 9.0, 0.0), load * 200e9 * 0.2 * 0.04_f64.cubed() / 12.0 / 16.0);
        let arm = Sample::new(&format!(
            "{}, {}, beams: [{}], supports: [(at: (0, 9, 0), kind: Fixed)], loads: [(at: {tip:?}, force: (0, -{force_n}, 0), ramp_s: 2)]",
            elastic_steel(50.0),
            ruler(tip),
            beam((0.0, 9.0, 0.0), tip, [0.2, 0.04])
        ))?;
        let [east_m, up_m] = arm.run(3.0).shift_m();
        log.near(format!("elastica at PL²/EI = {load}: the tip's drop"), 4.0 * drop, -up_m, 0.02, "m");
        log.near(format!("elastica at PL²/EI = {load}: the tip's retreat"), 4.0 * retreat, -east_m, 0.02, "m");
    }

    // Lee's frame at 2.5 times its size, and made wide so that it stays in its plane. Its limit is at PL²/EI = 18.56, where
    // the loaded point has sunk by 0.406 L. It has snapped through by 0.5 L.
    let (limit_n, loaded) = (18.558 * 200e9 * 0.5 * 0.05_f64.cubed() / 12.0 / 9.0, (0.6, 9.0, 0.0));
    let lee = Sample::new(&format!(
        "{}, {}, beams: [{}{}{}], loads: [(at: {loaded:?}, force: (0, -{}, 0), ramp_s: 11)],
        supports: [(at: (0, 6, 0), kind: Pinned), (at: (3, 9, 0), kind: Pinned)]",
        elastic_steel(50.0),
        ruler(loaded),
        beam((0.0, 6.0, 0.0), (0.0, 9.0, 0.0), [0.5, 0.05]),
        beam((0.0, 9.0, 0.0), loaded, [0.5, 0.05]),
        beam(loaded, (3.0, 9.0, 0.0), [0.5, 0.05]),
        1.1 * limit_n
    ))?;
    log.near("Lee's frame: the limit load", limit_n, limit_n * lee.seconds_to_sink(1.5, 11.0) / 10.0, 0.03, "N");
    Ok(())
}

pub(super) fn collapse(log: &mut Log) -> Result<(), Invalid> {
    // Mp = fy·b·d²/4 = 100 kN·m, and the combined mechanism comes at λ = 6·Mp/(3 + 4).
    let (section, middle, collapse_n) = ([0.4, 0.2], (2.0, 5.0, 0.0), 600e3 / 7.0);
    let corners = [(0.0, 2.0, 0.0), (0.0, 5.0, 0.0), middle, (4.0, 5.0, 0.0), (4.0, 2.0, 0.0)];
    let portal = Sample::new(&format!(
        "{}, {}, beams: [{}], supports: [(at: (0, 2, 0), kind: Fixed), (at: (4, 2, 0), kind: Fixed)],
        loads: [(at: (0, 5, 0), force: ({}, 0, 0), ramp_s: 11), (at: {middle:?}, force: (0, -{}, 0), ramp_s: 11)]",
        steel(100.0, 200e9, 25e6),
        ruler(middle),
        corners.windows(2).map(|pair| beam(pair[0], pair[1], section)).collect::<String>(),
        1.1 * collapse_n,
        2.2 * collapse_n
    ))?;
    log.near(
        "a portal's plastic collapse load",
        collapse_n,
        collapse_n * portal.seconds_to_sink(0.05, 11.0) / 10.0,
        0.03,
        "N",
    );
    Ok(())
}

pub(super) fn shared_loads(log: &mut Log) -> Result<(), Invalid> {
    let arm = |height_m: f64, load_at_m: f64, more: &str| {
        Sample::new(&format!(
            r#"beams: [(from: (0, {height_m}, 0), to: (10, {height_m}, 0), width: 0.2, depth: 0.2, material: "wood")], {more},
            supports: [(at: (0, {height_m}, 0), kind: Fixed)], loads: [(at: ({load_at_m}, {height_m}, 0), force: (0, -8000, 0))]"#
        ))
    };
    // A firm prop at the tip takes the load there, and three eighths of the beam's weight.
    let (weight_n, propped_n) = (200.0 * G, 8000.0 + 75.0 * G);
    let stayed =
        arm(5.0, 10.0, "springs: [(from: World((10, 10, 0)), to: At((10, 5, 0)), stiffness: 1e7, tether: true)]")?
            .run(3.0);
    log.near(
        "a stayed cantilever: the stay's tension",
        propped_n,
        stayed.number("/springs/greatest_tension_n"),
        0.05,
        "N",
    );
    let propped =
        arm(1.1, 9.8, r#"bodies: [(shape: Box(size: (1, 1, 1)), material: "granite", at: (9.8, 0.5, 0))]"#)?.run(3.0);
    log.near(
        "a propped cantilever: what the prop takes",
        propped_n,
        8000.0 + weight_n - propped.number("/supports/0/force_n/1"),
        0.05,
        "N",
    );

    let (mut knots, mut cables) = (String::new(), String::new());
    for (side, knot) in [-1, 1].into_iter().flat_map(|side| (0..10).map(move |knot| (side, knot))) {
        let at = |knot: i32| (4 * knot - 20, 7.0 + 0.2 * f64::from((knot - 5) * (knot - 5)), side);
        let end = |knot: i32| {
            if knot % 10 == 0 { format!("World({:?})", at(knot)) } else { format!(r#"Body("{knot} {side}")"#) }
        };
        let tie = |to: String| format!("(from: {}, to: {to}, stiffness: 2e7, damping: 2000, tether: true),", end(knot));
        cables += &tie(end(knot + 1));
        if knot > 0 {
            knots += &format!(r#"(name: "{knot} {side}", shape: Ball(radius: 0.1), mass: 20, at: {:?}),"#, at(knot));
            cables += &tie(format!("At(({}, 5.1, {side}))", at(knot).0));
        }
    }
    let bridge = Sample::new(&format!(
        r#"blocks: [(at: (0, 5, 0), size: (40, 0.2, 2.4), tiles: (20, 1, 1), material: "wood")], bodies: [{knots}],
        supports: [(at: (-20, 5, 0), kind: Fixed), (at: (20, 5, 0), kind: Fixed)], springs: [{cables}]"#
    ))?
    .run(3.0);
    // From `tests/peers/sway.py`.
    log.near(
        "a suspension bridge's cable, against OpenSees",
        50_462.0,
        bridge.number("/springs/greatest_tension_n"),
        0.05,
        "N",
    );
    log.near(
        "what an end of its deck carries, against OpenSees",
        7306.0,
        bridge.number("/supports/0/force_n/1"),
        0.05,
        "N",
    );
    Ok(())
}
