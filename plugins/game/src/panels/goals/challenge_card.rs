//! A challenge's card: the goals, the bill, the test and the stars.

use bevy_egui::egui::{self, RichText, Ui};
use egui_phosphor::regular as icon;
use loadpath_connections::Break;
use loadpath_core::Tick;
use loadpath_language::tr;
use loadpath_mechanics::section::Mode;
use loadpath_sim::{
    Scenario,
    goals::{self, Challenge, Score, WORKS, figure},
};

use super::{
    bests::Best,
    review::report,
    widgets::{clock_bar, money, stars},
};
use crate::{
    input::Keymap,
    playback::ShowMoment,
    ui::theme::{self, button},
};

pub(super) struct Card<'a> {
    pub scenario: &'a Scenario,
    pub challenge: &'a Challenge,
    pub score: &'a Score,
    pub now: Tick,
    pub has_edits: bool,
    /// False for another player's design, or a study's sample.
    pub is_own: bool,
    /// With the name of its material.
    pub first_break: Option<(Break, &'a str)>,
    /// From 0 to 1, while the study runs.
    pub study_progress: Option<f32>,
    pub failing_sample: Option<&'a str>,
    pub advice: Option<&'a str>,
    pub keys: &'a Keymap,
    /// How many have been asked for.
    pub hints: usize,
    pub best: Option<Best>,
}

pub(super) enum Asked {
    Test,
    Study,
    Return,
    StartOver,
    Hint,
    Moment(ShowMoment),
    FirstBreak,
    FailingSample,
    Next,
    Code,
    Film,
    Nothing,
}

/// A button, and what it asks for.
fn offer(ui: &mut Ui, mark: &str, text: &str, main: bool, asked: Asked) -> Option<Asked> {
    button(ui, mark, text, main).then_some(asked)
}

impl Card<'_> {
    pub fn show(&self, ui: &mut Ui) -> Option<Asked> {
        let (&Self { challenge, score, .. }, designing) = (self, self.now.0 == 0);
        ui.label(RichText::new(tr(&self.scenario.name)).heading());
        let mut asked = None;
        if designing {
            ui.label(tr(&self.scenario.description));
        } else if score.holds.is_some() {
            asked = self.result(ui);
        }
        if let Some(advice) = self.advice.filter(|_| designing || score.holds.is_some()) {
            egui::Frame::new().fill(theme::HIGHLIGHT).corner_radius(8).inner_margin(8).show(ui, |ui| {
                ui.set_width(ui.available_width());
                ui.colored_label(theme::INK, tr(self.keys.fill(&goals::paragraphs(advice).join("\n"))));
            });
        }
        if !designing && score.holds.is_none() {
            clock_bar(ui, self.now, challenge.seconds);
        }
        asked = ui.scope(|ui| report(ui, score, self.now)).inner.map(Asked::Moment).or(asked);
        if challenge.live && score.holds.is_none() {
            ui.colored_label(
                theme::palette(ui).accent,
                tr(format!("{} You can click gates and pumps while the clock runs.", icon::HAND_POINTING)),
            );
        }
        budget(ui, challenge, score);
        asked = ui.horizontal_wrapped(|ui| self.buttons(ui, designing)).inner.or(asked);
        if let Some(share) = self.study_progress {
            ui.horizontal(|ui| {
                ui.add(egui::ProgressBar::new(share).desired_width(200.0).desired_height(8.0));
                ui.weak(tr(format!("{} other worlds", challenge.samples)));
            });
        }
        if let Some(words) = self.failing_sample {
            ui.colored_label(theme::palette(ui).alert, tr(format!("It failed in {words}.")));
            asked = offer(ui, icon::EYE, "Watch that one", false, Asked::FailingSample).or(asked);
        }
        let hints = challenge.all_hints().take(self.hints);
        hints.for_each(|hint| {
            _ = ui.label(tr(format!("{} {}", icon::LIGHTBULB, self.keys.fill(&goals::paragraphs(hint).join("\n")))))
        });
        ladder(ui, challenge, score);
        if let Some(best) = self.best {
            ui.weak(tr(format!("Your best: {} for {}", stars(best.stars), money(best.cost))));
        }
        prices(ui, challenge, score);
        asked
    }

    fn buttons(&self, ui: &mut Ui, designing: bool) -> Option<Asked> {
        let (score, is_over) = (self.score, self.score.holds.is_some());
        let may_study = score.stars == 2 && score.survived_of.is_none() && self.study_progress.is_none();
        let has_next = score.stars > 0 && self.is_own && self.challenge.chapter.is_some();
        let hint = if self.hints == 0 { "Hint" } else { "Another hint" };
        let offers = [
            (designing, icon::PLAY, "Test the design", true, Asked::Test),
            (may_study, icon::DICE_FIVE, "Run the study", true, Asked::Study),
            // It keeps its place while it runs, or a second click would leave the level.
            (self.study_progress.is_some(), icon::DICE_FIVE, "Studying it…", false, Asked::Nothing),
            (has_next, icon::ARROW_RIGHT, "Next level", !may_study, Asked::Next),
            (!designing, icon::PENCIL_SIMPLE, "Back to the design", is_over && !may_study && !has_next, Asked::Return),
            (
                score.stars == 0 && self.challenge.all_hints().count() > self.hints,
                icon::LIGHTBULB,
                hint,
                false,
                Asked::Hint,
            ),
            (designing && self.has_edits, icon::BROOM, "Start over", false, Asked::StartOver),
            (is_over && self.has_edits, icon::SHARE_NETWORK, "Copy code", false, Asked::Code),
            (is_over, icon::FILM_STRIP, "GIF", false, Asked::Film),
        ];
        let shown = offers.into_iter().filter(|offer| offer.0);
        shown.fold(None, |earlier, (_, mark, text, main, asked)| offer(ui, mark, text, main, asked).or(earlier))
    }

    fn result(&self, ui: &mut Ui) -> Option<Asked> {
        let (&Self { challenge, score, .. }, palette) = (self, theme::palette(ui));
        ui.horizontal(|ui| {
            ui.label(RichText::new(stars(score.stars)).size(30.0).color(palette.accent));
            let (text, color) = match (score.holds, score.stars, score.lost_at_s) {
                (Some(true), ..) if score.foul.is_some() => ("It does not count.".into(), palette.alert),
                (Some(true), 0, _) => (
                    format!("It held, but {} over budget.", money(score.bill.total() - challenge.budget)),
                    palette.alert,
                ),
                (Some(true), ..) => ("It held!".into(), palette.text),
                (.., Some(seconds)) => (format!("It failed after {seconds:.1} s."), palette.alert),
                _ => ("Time ran out.".into(), palette.alert),
            };
            ui.add(egui::Label::new(RichText::new(tr(text)).size(16.0).color(color)).wrap());
        });
        if let Some(foul) = score.foul {
            ui.weak(tr(format!("The test is void: {foul}.")));
        }
        if score.stars > 0 && !challenge.idea.is_empty() {
            ui.label(RichText::new(tr(goals::paragraphs(&challenge.idea).join(" "))).italics());
        }
        let (has_held, lost) = (score.holds == Some(true), Tick::at(score.lost_at_s.unwrap_or(challenge.seconds)));
        let (first, asked) = match self.first_break.filter(|(first, _)| first.tick <= lost) {
            Some((first, material)) => {
                if has_held {
                    ui.label(tr("Not everything came through unharmed."));
                }
                (first_to_go(&first, material), Asked::FirstBreak)
            }
            None if has_held => return None,
            None => {
                let place =
                    score.fates.iter().find(|fate| Some(&fate.text) == score.first_failure()).map(|fate| fate.at);
                let first = score.first_failure()?;
                let words = if place.is_some() {
                    format!("First to go: {first}.")
                } else {
                    format!("First goal missed: “{first}”.")
                };
                (words, Asked::Moment(ShowMoment(lost, place)))
            }
        };
        ui.weak(tr(first));
        offer(ui, icon::EYE, "Show me", false, asked)
    }
}

/// Only a break by stress has a share of strength that explains it.
fn first_to_go(first: &Break, material: &str) -> String {
    let (mode, percent, seconds) = (first.mode, 100.0 * first.utilization, first.tick.seconds());
    match mode {
        Mode::Buckling | Mode::Yielding | Mode::Undermined | Mode::Unseated => {
            format!("First to go, at {seconds:.1} s: {material}, by {mode}.")
        }
        _ => format!("First to go, at {seconds:.1} s: {material}, by {mode}, at {percent:.0}% of its strength."),
    }
}

fn budget(ui: &mut Ui, challenge: &Challenge, score: &Score) {
    let (cost, palette) = (score.bill.total(), theme::palette(ui));
    let over = cost > challenge.budget;
    let color = if over { palette.alert } else { palette.accent };
    ui.horizontal(|ui| {
        ui.label(RichText::new(tr(money(cost))).size(19.0).color(color));
        let budget = money(challenge.budget);
        ui.weak(tr(if over { format!("of {budget}: over budget") } else { format!("of {budget}") }));
    });
    let bar = ui.add(egui::ProgressBar::new((cost / challenge.budget) as f32).desired_height(8.0).fill(color)).rect;
    let thrifty = bar.left() + bar.width() * (challenge.thrifty / challenge.budget) as f32;
    ui.painter().vline(thrifty, bar.y_range().expand(3.0), egui::Stroke::new(2.0, palette.text));
}

/// What each star asks for.
fn ladder(ui: &mut Ui, challenge: &Challenge, score: &Score) {
    let names: Vec<&str> = challenge.uncertain.iter().map(|input| input.name.as_str()).collect();
    let names = match names.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => names.concat(),
    };
    let study = match score.survived_of {
        Some((survived, samples)) => {
            format!("Survived {survived} of {samples} worlds with other {names}")
        }
        None => format!("Also survive {} worlds with other {names}", challenge.samples),
    };
    let rungs = [
        "Hold, within the budget".into(),
        if challenge.thrifty > 0.0 {
            format!("Hold, for {} or less", money(challenge.thrifty))
        } else {
            "Hold, and spend nothing".into()
        },
        study,
    ];
    let palette = theme::palette(ui);
    for (text, count) in rungs.into_iter().zip(1..) {
        ui.horizontal_top(|ui| {
            let (mark, color) = if score.stars >= count { ("★", palette.accent) } else { ("☆", palette.muted) };
            ui.colored_label(color, mark);
            ui.add(egui::Label::new(RichText::new(tr(text)).color(color)).wrap());
        });
    }
}

fn prices(ui: &mut Ui, challenge: &Challenge, score: &Score) {
    let materials = challenge.prices.iter().map(|(name, &price)| (name.as_str(), Some(price), "m³"));
    let ground = [("earthworks", challenge.earth, "m³"), ("planting", challenge.planting, "m²")];
    let works = WORKS.map(|(name, unit)| (name, challenge.works.get(name).copied(), unit));
    egui::CollapsingHeader::new(tr("Prices")).show(ui, |ui| {
        egui::Grid::new("prices").striped(true).min_row_height(16.0).spacing([12.0, 3.0]).show(ui, |ui| {
            for (name, price, unit) in
                materials.chain(ground).chain(works).filter_map(|(name, price, unit)| Some((name, price?, unit)))
            {
                ui.label(tr(name));
                ui.weak(tr(format!("{}/{unit}", money(price))));
                if let Some(line) = score.bill.lines.iter().find(|line| line.name == name) {
                    ui.label(tr(format!("{} {unit}", figure(line.amount))));
                }
                ui.end_row();
            }
        });
    });
}
