//! A seeded player who does everything, in any order. `scripts/soak` lets one play for an hour.
//!
//! `LOADPATH_PLAY_WORLD` names a built-in world for the long game, in place of the small yard.

use std::{collections::BTreeSet, path::PathBuf};

use loadpath_bodies::Solids;
use loadpath_connections::Breaks;
use loadpath_core::{ById, Id, Tick, random_stream, state::State};
use loadpath_sim::{
    Edit, History,
    timeline::{self, Trial},
};
use rand::{Rng, RngExt};

use crate::{random_edits::random_edit, *};

const YARD: &str = r#"terrain: Slope(material: "sand", angle: 25, height: 2, soil_depth: 2), size: 32, resolution: 65"#;
/// The share of all that has passed through a ledger that rounding may lose.
const ROUNDING: f64 = 1e-9;

struct Player<R> {
    simulation: Simulation,
    dice: R,
    /// How many solids the world began with.
    given: usize,
    /// The most ticks between two moves.
    pause: u64,
    /// Whether it also plants NaNs.
    spoils: bool,
    /// The kinds of edit that were accepted.
    made: BTreeSet<String>,
    /// Saves of the moments before a frame could not be solved.
    unsolved: Vec<PathBuf>,
}

fn player(mut simulation: Simulation, seed: u64, pause: u64, spoils: bool) -> Player<impl Rng> {
    let given = simulation.world().all_placed().len();
    timeline::keep_checkpoints(simulation.world_mut());
    Player {
        simulation,
        dice: random_stream(seed, "player"),
        given,
        pause,
        spoils,
        made: default(),
        unsolved: default(),
    }
}

impl<R: Rng> Player<R> {
    fn play_until(&mut self, seconds: f64) {
        while self.simulation.tick().seconds() < seconds {
            self.make_a_move();
            self.wait();
        }
        self.check_ledgers();
    }

    fn make_a_move(&mut self) {
        match self.dice.random_range(0..100) {
            0..7 => _ = History::undo(self.simulation.world_mut()),
            7..11 => _ = History::redo(self.simulation.world_mut()),
            11..13 => self.rewind(),
            13..16 => self.save_and_load(),
            16 => self.try_and_reset(),
            _ => self.edit(),
        }
    }

    /// Compares every tick, since what a load changes may be put right long before a replay's next mark.
    fn wait_beside_a_loaded_copy(&mut self) {
        let (saved, mut copy) = (self.simulation.tick(), reloaded(&self.simulation));
        for _ in 0..self.dice.random_range(1..=self.pause) {
            self.simulation.step(1);
            copy.step(1);
            assert_eq!(hash(&copy), hash(&self.simulation), "saved at {saved:?}, and now at {:?}", copy.tick());
        }
    }

    /// A game goes on after a frame has gone unsolved, so that one run shows every such case.
    fn wait(&mut self) {
        let (start, unsolved) = (self.simulation.tick(), |world: &World| world.resource::<Breaks>().unsolved_ticks);
        let (before, ticks) = (unsolved(self.simulation.world()), self.dice.random_range(0..=self.pause));
        self.simulation.step(ticks);
        if unsolved(self.simulation.world()) > before && !self.spoils {
            timeline::rewind(self.simulation.world_mut(), start).unwrap();
            let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap().keep();
            self.simulation.save(&folder).unwrap();
            println!("a frame goes unsolved within {ticks} ticks of {}", folder.display());
            self.unsolved.push(folder);
            self.simulation.step(start.0 + ticks - self.simulation.tick().0);
        }
    }

    fn edit(&mut self) {
        let edit = random_edit(&self.simulation, &mut self.dice, self.given, self.spoils);
        self.perform(edit);
    }

    fn perform(&mut self, edit: Edit) {
        let before = hash(&self.simulation);
        match History::perform(self.simulation.world_mut(), edit.clone(), self.dice.random_bool(0.1)) {
            Ok(()) => _ = self.made.insert(kind_of(&edit)),
            Err(error) => assert_eq!(hash(&self.simulation), before, "{edit:?} changed the world, though: {error}"),
        }
    }

    /// Goes back and plays forward to the same state, then goes back to stay.
    fn rewind(&mut self) {
        self.simulation.step(1);
        let (now, before) = (self.simulation.tick(), hash(&self.simulation));
        let earlier = Tick(now.0.saturating_sub(self.dice.random_range(1..=5 * self.pause)));
        timeline::rewind(self.simulation.world_mut(), earlier).unwrap();
        // A world that has just been loaded goes back no further than its edits of that tick.
        self.simulation.step(now.0 - self.simulation.tick().0);
        assert_eq!(hash(&self.simulation), before, "going back from {now:?} to {earlier:?} and forward again");
        timeline::rewind(self.simulation.world_mut(), earlier).unwrap();
    }

    /// Into the same app, as the window does, so that whatever it leaks adds up.
    fn save_and_load(&mut self) {
        let before = hash(&self.simulation);
        reloaded(&self.simulation).hand_over(self.simulation.world_mut()).unwrap();
        assert_eq!(hash(&self.simulation), before, "saving and loading at {:?}", self.simulation.tick());
    }

    fn try_and_reset(&mut self) {
        let (trial, design) = (Trial::begin(self.simulation.world()), hash(&self.simulation));
        self.edit();
        self.simulation.step(self.pause);
        trial.end(self.simulation.world_mut()).unwrap();
        assert_eq!(hash(&self.simulation), design, "resetting to {:?}", self.simulation.tick());
    }

    fn check_ledgers(&self) {
        let (simulation, tick) = (&self.simulation, self.simulation.tick());
        // A NaN that has just been planted is isolated in the next tick.
        let next = self.spoils.then(|| reloaded(simulation)).map(|mut copy| {
            copy.step(1);
            copy
        });
        for (id, _, body, pose) in next.as_ref().unwrap_or(simulation).world().all_placed() {
            assert!((pose.at + body.velocity + body.spin).is_finite(), "{id:?} at {tick:?}");
        }
        if self.spoils {
            return;
        }
        assert_eq!(number(simulation, "timing/non_finite_events"), 0.0, "at {tick:?}: {}", simulation.report());
        for fluid in ["water", "lava"] {
            let term = |name: &str| number(simulation, &format!("{fluid}/{name}_m3")).abs();
            let passed_m3: f64 = ["volume", "sources", "reservoir_exchange", "phase_change"].map(term).iter().sum();
            assert!(term("absolute_residual") <= ROUNDING * passed_m3.max(1.0), "{}", value(simulation, fluid));
        }
        let soil_m3 = number(simulation, "terrain/soil_m3").max(1.0);
        let term = |name: &str| number(simulation, &format!("groundwater/{name}_m3")).abs();
        let soaked_m3: f64 =
            ["volume", "initial", "from_surface", "skipped_rain", "drained", "removed"].map(term).iter().sum();
        for (ledger, passed_m3) in
            [("terrain", soil_m3), ("terrain/erosion", soil_m3), ("groundwater", soil_m3 + soaked_m3)]
        {
            let residual_m3 = number(simulation, &format!("{ledger}/residual_m3"));
            assert!(residual_m3.abs() <= ROUNDING * passed_m3, "{ledger} at {tick:?}: {}", value(simulation, ledger));
        }
    }

    fn check_replay(&self) {
        let folder = tempfile::tempdir().unwrap();
        self.simulation.save(folder.path()).unwrap();
        let verdict = loadpath_sim::audit(folder.path(), true);
        assert!(verdict.intact && verdict.replay_matches == Some(true), "{verdict:?}");
    }

    fn check_solves(&self) {
        let ticks = number(&self.simulation, "connections/unsolved_ticks");
        assert!(self.spoils || (ticks == 0.0 && self.unsolved.is_empty()), "{ticks} unsolved: {:?}", self.unsolved);
    }
}

fn kind_of(edit: &Edit) -> String {
    format!("{edit:?}").chars().take_while(|c| c.is_alphabetic()).collect()
}

/// The parser lists them, so a new kind cannot be left out of the game.
fn every_kind_of_edit() -> BTreeSet<String> {
    let refusal = parse_ron::<Edit>("Nothing").unwrap_err().0;
    let choices = refusal.split_once("The choices are: ").unwrap().1.split(", ");
    // That is only another name for `InjectNan`.
    choices.filter(|&name| name != "Spoil").map(Into::into).collect()
}

fn setting<T: std::str::FromStr>(name: &str) -> Option<T> {
    std::env::var(name).ok().map(|text| text.parse().ok().expect("it is a number"))
}

#[test]
fn random_play_with_every_edit_stays_finite_and_balanced_and_replays() {
    let (first, mut made) = (setting("LOADPATH_PLAY_SEED").unwrap_or(0), BTreeSet::new());
    for seed in first..first + 4 {
        println!("seed {seed}");
        let mut player = player(world(YARD), seed, 12, seed == first + 3);
        if seed == first + 1 {
            player.perform(parse_ron("Bench(Drop(bench: (tubes: 3), seed: 1))").unwrap());
        }
        (1..=10).for_each(|second| player.play_until(second.into()));
        // Which kinds come up in ten seconds shifts with any change to the physics, so the last plays on.
        player.made.append(&mut made);
        while seed == first + 3 && player.made != every_kind_of_edit() && player.simulation.tick().seconds() < 120.0 {
            player.play_until(player.simulation.tick().seconds() + 1.0);
        }
        player.check_replay();
        player.check_solves();
        made.append(&mut player.made);
    }
    assert_eq!(made, every_kind_of_edit(), "random_edits.rs must make each kind");
}

#[test]
fn a_copy_that_is_loaded_at_any_moment_of_random_play_goes_on_with_the_same_bits() {
    let seed = setting("LOADPATH_PLAY_SEED").unwrap_or(0);
    let mut player = player(world(YARD), seed, 16, seed % 3 == 2);
    while player.simulation.tick().seconds() < setting("LOADPATH_PLAY_SECONDS").unwrap_or(10.0) {
        player.make_a_move();
        // Once in the tick of the move, and once later.
        player.wait_beside_a_loaded_copy();
        player.wait_beside_a_loaded_copy();
    }
}

/// On Linux; elsewhere zero.
fn resident_kb() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    status.split_once("VmRSS:").and_then(|(_, rest)| rest.split_whitespace().next()?.parse().ok()).unwrap_or(0)
}

#[test]
fn long_play_keeps_memory_level() {
    let asked: Option<f64> = setting("LOADPATH_PLAY_SECONDS");
    let name = std::env::var("LOADPATH_PLAY_WORLD").ok().filter(|name| name != "yard");
    let simulation = name.map_or_else(|| world(YARD), |name| built_in(&name));
    let mut player =
        player(simulation, setting("LOADPATH_PLAY_SEED").unwrap_or(4), if asked.is_some() { 120 } else { 12 }, false);
    let mut peaks = [[0; 3]; 4];
    for step in 0..60 {
        player.play_until(asked.unwrap_or(12.0) * (step + 1) as f64 / 60.0);
        let world = player.simulation.world();
        let state_kb = State::capture(world, State::REWOUND).size_bytes() as u64 >> 10;
        // What has an id comes and goes with each heap, and is weighed in the state.
        let unsaved = u64::from(world.entities().count_spawned()) - world.count::<Id>() as u64;
        let sizes = [state_kb, unsaved, resident_kb()];
        peaks[step / 15].iter_mut().zip(sizes).for_each(|(peak, size)| *peak = size.max(*peak));
        println!("{:.0} s: state kB, entities with no id, resident kB: {sizes:?}", player.simulation.tick().seconds());
    }
    println!("{} edits; {}", number(&player.simulation, "world/edits"), player.simulation.report());
    player.check_replay();
    // Anything that grew in step with time would double. Other tests share the process in a short run.
    for size in 0..if asked.is_some() { 3 } else { 1 } {
        let [first_half, last_quarter] = [peaks[0][size].max(peaks[1][size]), peaks[3][size]];
        assert!(last_quarter as f64 <= 1.3 * first_half as f64, "{peaks:?}");
    }
    player.check_solves();
}
