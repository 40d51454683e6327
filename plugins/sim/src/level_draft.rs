//! Making a challenge's file from a world as it stands, or from another challenge.

use bevy::prelude::*;
use loadpath_core::input::{self, Invalid};
use loadpath_fluids::Fluids;
use loadpath_terrain::Terrain;
use loadpath_uq::Input;

use crate::{Edit, Origin, Scenario, Timed, Viewpoint, authoring::to_text, goals::Challenge};

const PREAMBLE: &str =
    "// A Loadpath challenge. The level editor opens it again, and docs/campaign.md describes its fields.\n";
const USUAL_PRICES: [(&str, f64); 4] = [("wood", 400.0), ("masonry", 150.0), ("concrete", 250.0), ("steel", 12_000.0)];
/// The deviation of the strengths and of each hazard's size in the third star's study, as a share.
const SCATTER: f64 = 0.1;

/// What the level editor sets.
#[derive(Clone, Debug, PartialEq)]
pub struct LevelDraft {
    pub name: String,
    pub description: String,
    pub challenge: Challenge,
    /// They strike during the test.
    pub hazards: Vec<Timed>,
    /// The names of the places that may be lost.
    pub spared: Vec<String>,
}

/// What the study calls a hazard's size, and its path in the edit.
fn size_of(edit: &Edit) -> Option<(&'static str, &'static str)> {
    Some(match edit {
        Edit::Quake(_) => ("shocks", "Quake.peak_g"),
        Edit::Rain(_) => ("storms", "Rain"),
        Edit::Wind(_) => ("winds", "Wind.speed_m_s"),
        Edit::Tsunami(_) => ("waves", "Tsunami.height"),
        Edit::Eruption(_) => ("eruptions", "Eruption.m3_per_s"),
        Edit::AddSource(_) => ("floods", "AddSource.rate"),
        _ => return None,
    })
}

impl LevelDraft {
    /// The world's own challenge, or else a start for a new one.
    pub fn of(world: &World) -> Self {
        let scenario = &world.resource::<Origin>().scenario;
        let places = world.resource::<loadpath_village::Village>().places().iter();
        let spared = places.filter(|place| place.spec.spare).map(|place| place.spec.name.clone()).collect();
        if let Some(challenge) = scenario.challenge.clone() {
            // A copy of a level of the campaign is no part of it, and must not take its place in the list of bests.
            let name = format!("{}{}", scenario.name, if challenge.chapter.is_some() { ", my way" } else { "" });
            let (description, hazards) = (scenario.description.clone(), scenario.edits.clone());
            return Self { name, description, challenge: Challenge { chapter: None, ..challenge }, hazards, spared };
        }
        let reach = (0.2 * world.resource::<Terrain>().size_m()).round();
        let mut challenge = Challenge::new((-reach, reach), 20.0, 10_000.0);
        challenge.prices = USUAL_PRICES.map(|(name, price)| (name.into(), price)).into();
        Self { name: "My level".into(), description: String::new(), challenge, hazards: Vec::new(), spared }
    }

    /// The strengths, the size of each kind of hazard, and the flow of any springs.
    fn uncertain(&self, world: &World) -> Result<Vec<Input>, Invalid> {
        let sizes = self.hazards.iter().filter_map(|timed| size_of(&timed.edit));
        let mut paths: Vec<_> = sizes.map(|(name, path)| (name, format!("edits[*].edit.{path}"))).collect();
        paths.push(("strengths", "materials[*].structural.strengths".into()));
        paths.extend(world.resource::<Fluids>().sources().first().map(|_| ("flows", "sources[*].rate".into())));
        paths.sort();
        paths.dedup();
        let input = |(name, path): (&str, String)| {
            input::parse_ron(&format!(
                "(name: {name:?}, distribution: LogNormal(mean: 1, std_dev: {SCATTER}), scales: [{path:?}])"
            ))
        };
        paths.into_iter().map(input).collect()
    }

    /// The text of the level. It begins as the world's own challenge does, or else with the world as it stands.
    pub fn write(&self, world: &World, camera: Option<Viewpoint>) -> Result<String, Invalid> {
        let (own, mut challenge) = (&world.resource::<Origin>().scenario, self.challenge.clone());
        let mut scenario = if own.challenge.is_some() { own.clone() } else { Scenario::capture(world)? };
        let kinds = |edits: &[Timed]| edits.iter().map(|timed| std::mem::discriminant(&timed.edit)).collect::<Vec<_>>();
        if own.challenge.is_none() || kinds(&own.edits) != kinds(&self.hazards) {
            challenge.uncertain = self.uncertain(world)?;
        }
        scenario.village.iter_mut().for_each(|place| place.spare = self.spared.contains(&place.name));
        if scenario.village.iter().all(|place| place.spare) && challenge.keep.is_empty() && challenge.reach.is_empty() {
            return Err(Invalid::new(
                "a level needs something to save; choose Add buildings or Add plots, click the ground, and tick it",
            ));
        }
        challenge.thrifty = challenge.thrifty.min(challenge.budget);
        (scenario.name, scenario.description) = (self.name.clone(), self.description.clone());
        (scenario.challenge, scenario.edits) = (Some(challenge), self.hazards.clone());
        scenario.camera = camera.or(scenario.camera);
        to_text(&scenario, PREAMBLE)
    }
}
