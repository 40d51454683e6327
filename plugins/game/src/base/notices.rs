//! Short messages for the player, which fade by themselves.

use bevy::prelude::*;
use loadpath_core::input::Invalid;

const MOST_SHOWN: usize = 3;
/// A notice stays this long, and then for as long as it takes to read.
const GLANCE_S: f64 = 3.0;
const READING_BYTES_PER_S: f64 = 20.0;

/// Anything there is to tell the player, or why what they asked for was not done.
pub type Outcome = Result<Option<String>, Invalid>;

pub struct Notice {
    pub text: String,
    pub is_error: bool,
    /// Set when it is first drawn, so that a slow load does not use its time up.
    until_s: Option<f64>,
}

#[derive(Resource, Default)]
pub struct Notices(Vec<Notice>);

impl Notices {
    pub fn tell(&mut self, text: String) {
        debug!("{text}");
        self.add(text, false);
    }

    pub fn warn(&mut self, error: Invalid) {
        warn!("{error}");
        let text = error.to_string();
        let mut letters = text.chars();
        self.add(letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect(), true);
    }

    pub fn report(&mut self, outcome: Outcome) {
        match outcome {
            Ok(Some(news)) => self.tell(news),
            Ok(None) => {}
            Err(error) => self.warn(error),
        }
    }

    fn add(&mut self, text: String, is_error: bool) {
        self.0.retain(|notice| notice.text != text);
        self.0.push(Notice { text, is_error, until_s: None });
        self.0.drain(..self.0.len().saturating_sub(MOST_SHOWN));
    }

    /// Those to draw now, oldest first. The ones whose time is up are dropped.
    pub fn showing_at(&mut self, now_s: f64) -> &[Notice] {
        self.0.retain_mut(|notice| {
            now_s < *notice.until_s.get_or_insert(now_s + GLANCE_S + notice.text.len() as f64 / READING_BYTES_PER_S)
        });
        &self.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_notice_is_timed_from_when_it_is_first_drawn() {
        let mut notices = Notices::default();
        notices.report(Err(Invalid::new("twenty letters of it")));
        assert_eq!(notices.showing_at(100.0)[0].text, "Twenty letters of it");
        assert_eq!(notices.showing_at(103.9).len(), 1);
        assert!(notices.showing_at(104.0).is_empty());
    }
}
