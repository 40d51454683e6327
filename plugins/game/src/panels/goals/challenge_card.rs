//! A challenge's card: the goals, the bill, the test and the stars.

use bevy_egui::egui::{self, RichText, Ui};
use egui_phosphor::regular as icon;
use loadpath_connections::Break;
use loadpath_core::Tick;
use loadpath_sim::{
    Scenario,
    goals::{self, Challenge, Score, figure},
};

use super::{
    bests::Best,
    widgets::{clock_bar, money, stars, verdict_line},
};
use crate::ui::theme::{self, button};

pub(super) struct Card<'a> {
    pub scenario: &'a Scenario,
    pub challenge: &'a Challenge,
    pub score: &'a Score,
    pub now: Tick,
    pub has_edits: bool,
    /// With the name of its material.
    pub first_break: Option<(&'a Break, &'a str)>,
    /// From 0 to 1, while the study runs.
    pub study_progress: Option<f32>,
    pub best: Option<Best>,
}

pub(super) enum Asked {
    Test,
    Study,
    Return,
    StartOver,
}

impl Card<'_> {
    pub fn show(&self, ui: &mut Ui) -> Option<Asked> {
        let (&Self { challenge, score, .. }, designing) = (self, self.now.0 == 0);
        ui.label(RichText::new(&self.scenario.name).heading());
        if designing {
            ui.label(&self.scenario.description);
        } else if score.holds.is_some() {
            result(ui, challenge, score, self.first_break);
        }
        score.goals.iter().for_each(|(text, met)| verdict_line(ui, text, *met));
        budget(ui, challenge, score);
        if !designing && score.holds.is_none() {
            clock_bar(ui, self.now, challenge.seconds);
        }
        let asked = ui.horizontal_wrapped(|ui| self.buttons(ui, designing)).inner;
        if let Some(share) = self.study_progress {
            ui.horizontal(|ui| {
                ui.add(egui::ProgressBar::new(share).desired_width(200.0).desired_height(8.0));
                ui.weak(format!("{} other worlds", challenge.samples));
            });
        }
        ladder(ui, challenge, score);
        if let Some(best) = self.best {
            ui.weak(format!("Your best: {} for {}", stars(best.stars), money(best.cost)));
        }
        prices(ui, challenge, score, designing);
        if !challenge.hint.is_empty() {
            egui::CollapsingHeader::new("Hint")
                .show(ui, |ui| ui.label(goals::paragraphs(&challenge.hint).join("\n\n")));
        }
        asked
    }

    fn buttons(&self, ui: &mut Ui, designing: bool) -> Option<Asked> {
        let (score, mut asked) = (self.score, None);
        let may_study = score.stars == 2 && score.survived_of.is_none() && self.study_progress.is_none();
        if designing && button(ui, icon::PLAY, "Test the design", true) {
            asked = Some(Asked::Test);
        }
        if may_study && button(ui, icon::DICE_FIVE, "Run the study", true) {
            asked = Some(Asked::Study);
        }
        if !designing && button(ui, icon::PENCIL_SIMPLE, "Back to the design", score.holds.is_some() && !may_study) {
            asked = Some(Asked::Return);
        }
        if designing && self.has_edits && button(ui, icon::BROOM, "Start over", false) {
            asked = Some(Asked::StartOver);
        }
        asked
    }
}

fn result(ui: &mut Ui, challenge: &Challenge, score: &Score, first_break: Option<(&Break, &str)>) {
    let palette = theme::palette(ui);
    ui.horizontal(|ui| {
        ui.label(RichText::new(stars(score.stars)).size(30.0).color(palette.accent));
        let (text, color) = match (score.holds, score.stars, score.lost_at_s) {
            (Some(true), ..) if score.foul.is_some() => ("It does not count.".into(), palette.alert),
            (Some(true), 0, _) => {
                (format!("It held, but {} over budget.", money(score.bill.total() - challenge.budget)), palette.alert)
            }
            (Some(true), ..) => ("It held!".into(), palette.text),
            (.., Some(seconds)) => (format!("It failed after {seconds:.1} s."), palette.alert),
            _ => ("Time ran out.".into(), palette.alert),
        };
        ui.add(egui::Label::new(RichText::new(text).size(16.0).color(color)).wrap());
    });
    if let Some(foul) = score.foul {
        ui.weak(format!("The test is void: {foul}."));
    }
    if let Some((first, material)) = first_break.filter(|_| score.holds == Some(false)) {
        let (mode, percent, seconds) = (first.mode, 100.0 * first.utilization, first.tick.seconds());
        ui.weak(format!("First to go, at {seconds:.1} s: {material}, by {mode}, at {percent:.0}% of its strength."));
    }
}

fn budget(ui: &mut Ui, challenge: &Challenge, score: &Score) {
    let (cost, palette) = (score.bill.total(), theme::palette(ui));
    let over = cost > challenge.budget;
    let color = if over { palette.alert } else { palette.accent };
    ui.horizontal(|ui| {
        ui.label(RichText::new(money(cost)).size(19.0).color(color));
        ui.weak(format!("of {}{}", money(challenge.budget), if over { ": over budget" } else { "" }));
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
    let rungs = ["Hold, within the budget".into(), format!("Hold, for {} or less", money(challenge.thrifty)), study];
    let palette = theme::palette(ui);
    for (text, count) in rungs.into_iter().zip(1..) {
        ui.horizontal_top(|ui| {
            let (mark, color) = if score.stars >= count { ("★", palette.accent) } else { ("☆", palette.muted) };
            ui.colored_label(color, mark);
            ui.add(egui::Label::new(RichText::new(text).color(color)).wrap());
        });
    }
}

fn prices(ui: &mut Ui, challenge: &Challenge, score: &Score, open: bool) {
    let materials = challenge.prices.iter().map(|(name, &price)| (name.as_str(), Some(price), "m³"));
    let ground = [("earthworks", challenge.earth, "m³"), ("planting", challenge.planting, "m²")];
    egui::CollapsingHeader::new("Prices").default_open(open).show(ui, |ui| {
        egui::Grid::new("prices").striped(true).min_row_height(16.0).spacing([12.0, 3.0]).show(ui, |ui| {
            for (name, price, unit) in
                materials.chain(ground).filter_map(|(name, price, unit)| Some((name, price?, unit)))
            {
                ui.label(name);
                ui.weak(format!("{}/{unit}", money(price)));
                if let Some(line) = score.bill.lines.iter().find(|line| line.name == name) {
                    ui.label(format!("{} {unit}", figure(line.amount)));
                }
                ui.end_row();
            }
        });
    });
}
