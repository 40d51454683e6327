//! What a plugin says about each of its edits: how it is checked, made and undone, and who may make it.

use std::convert::Infallible;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use crate::{Id, Tick, input::Invalid};

/// A part or a brush may stick out of a challenge's site by this much. It is a game rule.
const SITE_MARGIN_M: f32 = 1.0;

/// A change to a world, made between ticks. `loadpath_sim::Edit` lists them all.
pub trait WorldEdit {
    /// The edit that undoes it, or [`NoInverse`].
    type Inverse;

    /// Every check that does not depend on what has happened in the world, so that a timed edit is
    /// refused when its file is read.
    fn check(&self, world: &World) -> Result<(), Invalid>;

    /// Makes every check too. An error leaves the world as it was.
    fn apply(&self, world: &mut World) -> Result<Option<Self::Inverse>, Invalid>;

    /// Whether it may be part of a challenge's design. It may not, unless its owner says so.
    fn permit_in_design(&self, _world: &World, _rules: &DesignRules) -> Result<(), Invalid> {
        Err(DesignRules::not_a_design_edit())
    }

    /// Whether a player may make it in a lesson or a challenge. Only an edit that cannot act on the
    /// world, and so may be made during a test, needs its own answer.
    fn permit(&self, world: &World, rules: &Rules) -> Result<(), Invalid> {
        match &rules.design {
            None => Ok(()),
            Some(design) => DesignRules::before_the_test(world).and_then(|()| self.permit_in_design(world, design)),
        }
    }
}

/// The inverse of an edit that cannot be undone, such as pouring water.
pub type NoInverse = Infallible;

/// Making an edit from a system. It is applied before the next system that is ordered after it, and is
/// not logged, since a replay runs the system again.
pub trait EditCommands {
    fn apply_edit(&mut self, edit: impl WorldEdit + Send + 'static, on_refusal: fn(&mut World, Invalid));
}

impl EditCommands for Commands<'_, '_> {
    fn apply_edit(&mut self, edit: impl WorldEdit + Send + 'static, on_refusal: fn(&mut World, Invalid)) {
        self.queue(move |world: &mut World| {
            if let Err(error) = edit.apply(world) {
                on_refusal(world, error);
            }
        });
    }
}

/// Every edit that a player or a script has made, with its tick. `E` is the list of all edits.
#[derive(Resource, Clone, Serialize, Deserialize)]
pub struct EditLog<E> {
    pub entries: Vec<(Tick, E)>,
    /// How many have been applied. The rest lie in the future, after a rewind.
    pub applied: usize,
}

impl<E> Default for EditLog<E> {
    fn default() -> Self {
        Self { entries: Vec::new(), applied: 0 }
    }
}

impl<E> EditLog<E> {
    pub fn past(&self) -> impl Iterator<Item = &(Tick, E)> {
        self.entries.iter().take(self.applied)
    }

    /// Those made before the clock first ran.
    pub fn before_start(&self) -> impl Iterator<Item = &E> {
        self.past().take_while(|(tick, _)| tick.0 == 0).map(|(_, edit)| edit)
    }
}

/// Why each of a scenario's own edits could not be made when its time came.
#[derive(Resource, Default, Serialize, Deserialize)]
pub struct Refusals(Vec<String>);

impl Refusals {
    pub fn add(&mut self, seconds: f64, error: &Invalid) {
        self.0.push(format!("at {seconds} s: {error}"));
    }

    pub fn reasons(&self) -> &[String] {
        &self.0
    }
}

/// What a lesson or a challenge holds a player to.
#[derive(Clone, Debug, Default)]
pub struct Rules {
    /// The names of the instruments that the result is read from.
    pub judged_by: Vec<String>,
    /// A challenge has these, and a lesson does not.
    pub design: Option<DesignRules>,
}

/// What a challenge's design may be made of, and where.
#[derive(Clone, Debug)]
pub struct DesignRules {
    /// In x and z.
    pub site: Rect,
    /// The names of the materials on sale.
    pub materials: Vec<String>,
    /// Whether ground may be dug or heaped.
    pub earthworks: bool,
    /// Whether ground may be given another soil.
    pub planting: bool,
    /// Everything up to this id came with the challenge.
    pub last_given: Id,
    /// The center and size of a box around each thing that the scenario builds during the test.
    pub kept_clear: Vec<(Vec3, Vec3)>,
    /// The names of the works on sale, such as `gate` or `riprap`.
    pub works: Vec<String>,
    /// How many waterworks and land drains came with the challenge. They are the first in their lists.
    pub given_waterworks: usize,
    pub given_drains: usize,
    /// Until this tick, gates and pumps may be worked while the clock runs.
    pub live_until: Tick,
}

impl DesignRules {
    /// Refuses any change to a design once the clock has run.
    pub fn before_the_test(world: &World) -> Result<(), Invalid> {
        if world.resource::<Tick>().0 > 0 {
            return Err(Invalid::new("the test has begun; go back to your design to change it"));
        }
        Ok(())
    }

    /// Whether a design may reach as far as this x and z.
    pub fn covers(&self, place: Vec2) -> bool {
        Self::room_m(self.site, place) >= 0.0
    }

    /// How far a design may reach in every direction from an x and z. It is negative beyond the site's margin.
    pub fn room_m(site: Rect, place: Vec2) -> f32 {
        (place - site.min).min(site.max - place).min_element() + SITE_MARGIN_M
    }

    /// The refusal of a kind of edit that this challenge has no place for.
    fn not_a_design_edit() -> Invalid {
        Invalid::new(
            "a challenge brings its own water, lava and weather; you can build, and shape the ground if it has a price",
        )
    }

    /// Refuses a kind of work that has no price, or that reaches beyond the site at any of these places.
    pub fn require_work(&self, name: &str, places: impl IntoIterator<Item = Vec2>) -> Result<(), Invalid> {
        if !self.works.iter().any(|sold| sold == name) {
            return Err(Invalid::new(format!("this challenge sells no {name}")));
        }
        if places.into_iter().all(|place| self.covers(place)) { Ok(()) } else { Err(Self::outside_site()) }
    }

    /// The refusal to remove or change what was there at the start.
    pub fn came_with_the_challenge() -> Invalid {
        Invalid::new("that came with the challenge; only what you built can be changed or removed")
    }

    /// The refusal of anything beyond [`site`](Self::site).
    pub fn outside_site() -> Invalid {
        Invalid::new("that is outside the marked site")
    }
}
