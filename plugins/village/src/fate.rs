//! What became of each place, in words, for a challenge's report, the record and the inspector.

use bevy::prelude::*;
use loadpath_core::{
    Tick,
    inspection::{Sheet, Target, words},
    to_millimeter,
};
use serde_json::{Value, json};

use crate::{Cause, Village, Watched, harm::Loss};

/// A reading under this share of its limit is not worth a mention.
const CLOSE_SHARE: f32 = 0.2;

/// One line of a report.
#[derive(Clone, Debug, PartialEq)]
pub struct Fate {
    pub name: String,
    pub spare: bool,
    /// `None` until that is settled.
    pub saved: Option<bool>,
    /// The name, and then what happened and why.
    pub text: String,
    /// When it was lost, or arrived.
    pub moment: Option<Tick>,
    pub at: Vec3,
}

impl Cause {
    fn outcome(self) -> &'static str {
        match self {
            Self::Lava => "reached by lava",
            Self::Fire => "burnt",
            Self::Buried => "buried",
            Self::Undermined => "undermined",
            Self::Swept => "swept by the current",
            Self::Flooded => "flooded",
            Self::Collapsed => "collapsed",
            Self::Fell => "fell",
            Self::Overturned => "overturned",
            Self::Sunk => "sunk",
            Self::Adrift => "adrift",
        }
    }

    fn reading(self, value: f32) -> String {
        match self {
            Self::Lava => format!("{value:.2} m of lava"),
            Self::Fire => format!("{value:.0}% charred"),
            Self::Buried => format!("{value:.2} m of earth"),
            Self::Undermined => format!("{value:.2} m of ground gone"),
            Self::Swept => format!("depth times speed {value:.2} m²/s"),
            Self::Flooded => format!("{value:.2} m of water"),
            Self::Collapsed => format!("{value:.0}% of it down"),
            Self::Fell => format!("dropping at {value:.1} m/s"),
            Self::Overturned => format!("tilted by {value:.0}°"),
            Self::Sunk => format!("{value:.2} m under"),
            Self::Adrift => "its mooring gone".into(),
        }
    }
}

impl Watched {
    /// Why it was lost, if it has been.
    pub fn cause(&self) -> Option<Cause> {
        self.loss.map(|loss| loss.cause)
    }

    /// What happens after `until` does not count. Once it `is_over`, whatever is left has been saved.
    fn fate(&self, until: Tick, is_over: bool) -> Fate {
        let arrived = self.journey.as_ref().map(|journey| journey.arrived.filter(|&tick| tick <= until));
        let loss = self.loss.filter(|loss| loss.tick <= until);
        let closest = || {
            let shares = self.spec.kind.limits().into_iter().map(|(cause, limit)| (cause, self.worst[cause] / limit));
            let closest =
                shares.max_by(|a, b| a.1.total_cmp(&b.1)).filter(|near| (CLOSE_SHARE..=1.0).contains(&near.1));
            closest
                .map(|(cause, _)| format!(", with {} at the worst", cause.reading(self.worst[cause])))
                .unwrap_or_default()
        };
        let (name, spare) = (self.spec.name.clone(), self.spec.spare);
        let (saved, moment, text) = match (loss, arrived) {
            (Some(Loss { tick, cause, reading, .. }), _) => {
                let what = format!("{} at {:.1} s", cause.outcome(), tick.seconds());
                (Some(false), Some(tick), format!("{name}: {what}, {}", cause.reading(reading)))
            }
            (_, Some(Some(tick))) => (Some(true), Some(tick), format!("{name}: arrived at {:.1} s", tick.seconds())),
            (_, Some(None)) if is_over => (Some(false), Some(until), format!("{name}: did not arrive")),
            (_, Some(None)) => (None, None, format!("{name} is to arrive")),
            _ if is_over => (Some(true), None, format!("{name}: saved") + &closest()),
            _ => (None, None, format!("{name} is to be saved")),
        };
        Fate { text, name, spare, saved, moment, at: loss.map_or(self.at, |loss| loss.at) }
    }
}

impl Village {
    /// What had become of each place by a tick. Once it `is_over`, whatever is left has been saved.
    pub fn fates(&self, until: Tick, is_over: bool) -> impl Iterator<Item = Fate> {
        self.places.iter().map(move |place| place.fate(until, is_over))
    }

    /// The position in the list of the first place that cannot be spared and has been lost.
    pub fn first_loss(&self) -> Option<usize> {
        self.places.iter().position(|place| !place.spec.spare && place.loss.is_some())
    }
}

pub(crate) fn report(world: &World) -> Option<Value> {
    let places = &world.resource::<Village>().places;
    let line = |place: &Watched| {
        let worst = place.spec.kind.limits().into_iter();
        let worst =
            worst.map(|(cause, _)| (format!("{cause:?}").to_lowercase(), json!(to_millimeter(place.worst[cause]))));
        json!({
            "name": place.spec.name,
            "kind": place.spec.kind.name(),
            "at_m": place.at.to_array().map(to_millimeter),
            "cause": place.cause().map(|cause| format!("{cause:?}").to_lowercase()),
            "lost_s": place.loss.map(|loss| loss.tick.seconds()),
            "arrived_s": place.journey.as_ref().and_then(|journey| journey.arrived).map(Tick::seconds),
            "worst": Value::Object(worst.collect()),
        })
    };
    let lost = places.iter().filter(|place| place.loss.is_some()).count();
    (!places.is_empty()).then(|| json!({ "lost": lost, "places": places.iter().map(line).collect::<Value>() }))
}

pub(crate) fn inspect(world: &World, target: Target, sheet: &mut Sheet) {
    let is_it = |place: &&Watched| match target {
        Target::Solid(id) => place.has_part(id),
        Target::Cell(cell) => place.ground.iter().any(|own| own.0 == cell),
        _ => false,
    };
    let Some(place) = world.resource::<Village>().places.iter().find(is_it) else { return };
    sheet.row(place.spec.kind.name(), [words(place.fate(*world.resource(), false).text)]);
    for (cause, limit) in place.spec.kind.limits().into_iter().filter(|limit| place.worst[limit.0] > 0.0) {
        let so_far = words(cause.reading(place.worst[cause]));
        sheet.row(format!("{} past {limit}", cause.outcome()), [so_far]);
    }
}
