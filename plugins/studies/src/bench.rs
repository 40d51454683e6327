//! The tube-sort bench in whole worlds. Each is the built-in scenario with other settings, so a world
//! of an audit gives the same bits in the window.

use loadpath_bodies::Body;
use loadpath_core::{ById, clock::TICKS_PER_SLOW_STEP, input::Invalid};
use loadpath_sim::{Origin, Scenario, Simulation};
use loadpath_tube_sort::{Bench, Driver, Episode, Pile, Status};

/// An episode is cut off after this long for each tube, and as long again for the drop.
const SECONDS_PER_TUBE: f64 = 60.0;
/// A tube on an incline is timed from the first of these to the second.
const ROLLING_S: [f64; 2] = [0.1, 0.5];

pub fn origin(bench: Bench, seed: u64) -> Result<Origin, Invalid> {
    bench.check()?;
    let mut scenario = Scenario::built_in("tube-sort")?;
    (scenario.bench, scenario.seed) = (Some(bench), seed);
    Ok(scenario.into())
}

pub fn status(simulation: &Simulation) -> Result<Status, Invalid> {
    Episode::of(simulation.world()).map(Episode::status).ok_or_else(|| Invalid::new("this world has no bench"))
}

/// Runs one world of an audit to its end.
pub fn settle(pile: &Pile) -> Result<Status, Invalid> {
    let mut simulation = Simulation::new(origin(pile.bench, pile.seed)?)?;
    simulation.run(pile.bench.settling_time);
    status(&simulation)
}

/// Has the arm sort a pile, until it finishes or gives up.
pub fn sort(bench: Bench, seed: u64) -> Result<Simulation, Invalid> {
    let mut simulation = Simulation::new(origin(Bench { driver: Driver::Arm, ..bench }, seed)?)?;
    let limit_s = SECONDS_PER_TUBE * f64::from(bench.tubes + 1);
    while Episode::of(simulation.world()).is_some_and(|episode| !episode.is_over())
        && simulation.tick().seconds() < limit_s
    {
        simulation.step(TICKS_PER_SLOW_STEP);
    }
    Ok(simulation)
}

/// A tube's acceleration down an incline in m/s²: as measured, and by the closed form.
pub fn roll(bench: Bench, degrees: f32) -> Result<(f64, f64), Invalid> {
    let mut bare = Scenario::built_in("tube-sort")?;
    bare.bench = None;
    let mut simulation = Simulation::new(bare.into())?;
    let incline = bench.incline(simulation.world_mut(), degrees)?;
    let [early, late] = ROLLING_S.map(|seconds| {
        simulation.run(seconds - simulation.tick().seconds());
        simulation.world().by_id::<Body>(incline.tube).map_or(0.0, |tube| tube.velocity.dot(incline.downhill))
    });
    Ok((f64::from(late - early) / (ROLLING_S[1] - ROLLING_S[0]), incline.closed_form_m_s2))
}
