//! What a player did in a challenge, apart from its world, and the short code that carries it.

use std::io::{Read, Write};

use bevy::prelude::*;
use data_encoding::BASE64URL_NOPAD;
use flate2::{Compression, read::ZlibDecoder, write::ZlibEncoder};
use loadpath_connections::Vacancies;
use loadpath_core::{
    ById, Id, Tick,
    input::{self, Invalid, each, within},
};
use loadpath_goals::GoalEdit;
use serde::{Deserialize, Serialize};

use crate::{Edit, EditLog, Origin, Scenario, Simulation, edit_log::enter};

/// The number is the version of the code's format.
const PREFIX: &str = "LP1-";
const LONGEST_CODE: usize = 1 << 20;
const MOST_TEXT_BYTES: u64 = 8 << 20;
const MOST_EDITS: f64 = 20_000.0;

/// The edits that make a design, and those made while the clock ran, each with its time in seconds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Design {
    /// The challenge's title.
    pub level: String,
    pub edits: Vec<Edit>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub acts: Vec<(f64, Edit)>,
}

/// An edit of a log, with the one that would take it back, and the places of what it removes.
struct Made {
    edit: Edit,
    inverse: Option<Edit>,
    vacancies: Vacancies,
}

/// The edits of a world's design, without those that were undone. An undo may be an edit that no player could make.
fn standing_edits(world: &World) -> Result<Vec<Made>, Invalid> {
    let (mut again, mut kept, mut undone) =
        (Simulation::from_origin_of(world)?, Vec::<Made>::new(), Vec::<Made>::new());
    for edit in world.resource::<EditLog>().before_start().filter(|edit| !edit.only_measures()) {
        let vacancies =
            if let Edit::Remove(ids) = edit { Vacancies::before_removing(again.world(), ids) } else { default() };
        let inverse = enter(again.world_mut(), edit.clone())?;
        let reversed = |made: &[Made]| made.iter().rposition(|made| made.inverse.as_ref() == Some(edit));
        match (reversed(&kept), reversed(&undone)) {
            (Some(place), _) => undone.push(Made { inverse, ..kept.remove(place) }),
            (_, Some(place)) => kept.push(Made { inverse, ..undone.remove(place) }),
            _ => kept.push(Made { edit: edit.clone(), inverse, vacancies }),
        }
    }
    Ok(kept)
}

impl Design {
    /// That of a world which is a challenge.
    pub fn of(world: &World) -> Result<Self, Invalid> {
        let scenario = &world.resource::<Origin>().scenario;
        if scenario.challenge.is_none() {
            return Err(Invalid::new(format!("“{}” is not a challenge, so it has no design", scenario.name)));
        }
        let (mut again, mut edits) = (Simulation::from_origin_of(world)?, Vec::new());
        for Made { mut edit, vacancies, .. } in standing_edits(world)? {
            // What was undone used ids up, so a removal finds its things by their places.
            if let Edit::Remove(ids) = &mut edit {
                let everything: Vec<Id> = again.world().all::<Id>().into_iter().map(|(id, _)| id).collect();
                let successors = vacancies.successors(again.world(), &everything);
                *ids = ids.iter().filter_map(|id| successors.get(id).copied()).collect();
            }
            again.impose(edit.clone())?;
            edits.push(edit);
        }
        let later = world.resource::<EditLog>().past().filter(|(tick, edit)| tick.0 > 0 && !edit.only_measures());
        let acts = later.map(|(tick, edit)| (tick.seconds(), edit.clone())).collect();
        Ok(Self { level: scenario.name.clone(), edits, acts })
    }

    /// Letters, digits, `-` and `_`, with a checksum inside.
    pub fn code(&self) -> Result<String, Invalid> {
        let failed = |cause: &dyn std::fmt::Display| Invalid::new(format!("the design cannot be packed: {cause}"));
        let (text, mut packer) =
            (ron::to_string(self).map_err(|error| failed(&error))?, ZlibEncoder::new(Vec::new(), Compression::best()));
        let packed =
            packer.write_all(text.as_bytes()).and_then(|()| packer.finish()).map_err(|error| failed(&error))?;
        Ok(format!("{PREFIX}{}", BASE64URL_NOPAD.encode(&packed)))
    }

    /// The code may be broken over lines, and have quotes around it or words around it.
    pub fn from_code(text: &str) -> Result<Self, Invalid> {
        within("the length of the code", text.len() as f64, 0.0..=LONGEST_CODE as f64)?;
        let no_code = || Invalid::new(format!("that is no design's code; one begins with {PREFIX}"));
        let (_, body) = text.split_once(PREFIX).ok_or_else(no_code)?;
        let is_digit = |byte: &u8| byte.is_ascii_alphanumeric() || b"-_".contains(byte);
        let mut digits: Vec<u8> = body.bytes().filter(is_digit).collect();
        // The packed text marks its own end, so what follows it only has to fill the last group of digits.
        digits.resize(digits.len().next_multiple_of(4), b'A');
        let damaged = || Invalid::new("the code is cut short or mistyped; copy all of it again");
        let (packed, mut text) = (BASE64URL_NOPAD.decode(&digits).map_err(|_| damaged())?, Vec::new());
        ZlibDecoder::new(&packed[..]).take(MOST_TEXT_BYTES + 1).read_to_end(&mut text).map_err(|_| damaged())?;
        let design: Result<Self, Invalid> = if text.len() as u64 > MOST_TEXT_BYTES {
            Err(Invalid::new(format!("it unpacks to more than the limit of {} MB", MOST_TEXT_BYTES >> 20)))
        } else {
            input::parse_ron(&input::decode_text(text))
        };
        design.map_err(|error| error.at("the design in the code cannot be read"))
    }

    /// The challenge with this design built in it, if its rules allow every edit. The acts are still to come.
    pub fn build_in(&self, level: &Scenario) -> Result<Simulation, Invalid> {
        let not_one = || Invalid::new(format!("`{}` is not a challenge", level.name));
        let seconds = level.challenge.as_ref().ok_or_else(not_one)?.seconds;
        within("the number of edits", (self.edits.len() + self.acts.len()) as f64, 0.0..=MOST_EDITS)?;
        let mut simulation = Simulation::new(level.clone().into())?;
        each("design", &self.edits, |edit| simulation.edit(edit.clone()))?;
        let mut acts = Vec::new();
        each("acts", &self.acts, |(time, edit)| {
            within("the time", *time, 0.0..=seconds)?;
            // What may be done at a later tick does not depend on what happens until then.
            let tick = Tick::at(*time).max(Tick(1));
            simulation.world_mut().insert_resource(tick);
            let permitted = loadpath_goals::permit(simulation.world(), edit);
            simulation.world_mut().insert_resource(Tick(0));
            permitted.map(|()| acts.push((tick, edit.clone())))
        })?;
        acts.sort_by_key(|act| act.0);
        simulation.world_mut().resource_mut::<EditLog>().entries.extend(acts);
        Ok(simulation)
    }
}
