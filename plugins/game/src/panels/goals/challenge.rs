//! A challenge's card: the goals, the bill, the test and the stars.

use bevy::prelude::*;
use bevy_egui::egui::{self, RichText, Ui};
use egui_phosphor::regular as icon;
use loadpath_connections::Breaks;
use loadpath_core::{Materials, Tick, state::Restores};
use loadpath_sim::{
    Edit, Origin, edit_count,
    goals::{self, Challenge, Score, figure},
    timeline::{self, Trial},
};
use loadpath_studies::{Job, Subject};

use super::{
    begin_again,
    bests::{self, Best},
    button, clock_bar, verdict_line,
};
use crate::{
    base::Notices,
    base::Pace,
    legacy::{Action, Actions},
    panels::instruments::drape,
    playback::Testing,
    tools::{self, Tool},
    ui::theme,
};

const SITE_INK: Color = Color::srgb(1.0, 0.85, 0.3);

#[derive(Resource, Default)]
pub(super) struct Trying {
    /// The study in progress, which belongs to the world as it was last restored.
    study: Option<(Job, Restores)>,
    /// The design that the first checkpoint holds.
    kept: Option<(Restores, usize)>,
    /// The result that was last announced.
    noted: Option<String>,
    best: Option<(String, Option<Best>)>,
}

pub(super) fn stars(count: u8) -> String {
    (0..3).map(|star| if star < count { '★' } else { '☆' }).collect()
}

/// With a space between thousands.
pub(super) fn money(amount: f64) -> String {
    let digits = format!("{amount:.0}");
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    format!("${}", groups.join("\u{a0}"))
}

/// The tool of the obvious design, which is the stored mistake.
pub(super) fn first_tool(challenge: &Challenge) -> Tool {
    match challenge.mistake.first() {
        Some(Edit::Build(blueprint)) if !blueprint.walls.is_empty() => tools::WALL,
        Some(Edit::Build(blueprint)) if !blueprint.blocks.is_empty() => tools::PLATE,
        Some(Edit::Sculpt(_)) => tools::RAISE,
        _ => tools::BEAM,
    }
}

/// Keeps the design as the clock starts, collects the study, and notes a new best.
pub(super) fn follow(world: &mut World) {
    let (restores, at_start) = (*world.resource::<Restores>(), world.resource::<Tick>().0 == 0);
    world.resource_mut::<Trying>().study.take_if(|(_, of)| *of != restores);
    if goals::challenge(world).is_none() {
        return;
    }
    let design = Some((restores, edit_count(world)));
    if at_start && std::mem::replace(&mut world.resource_mut::<Trying>().kept, design) != design {
        // A rewind ends at the design, and not at the empty site.
        timeline::keep_checkpoints(world);
    }
    if at_start && world.resource::<Pace>().paused {
        // The design may still change, so one kept earlier is out of date.
        world.resource_mut::<Testing>().0 = None;
    } else if at_start {
        world.resource_mut::<Testing>().0 = Some(Trial::begin(world));
    }
    if let Some(found) = world.resource_mut::<Trying>().study.as_mut().and_then(|(job, _)| job.poll()) {
        world.resource_mut::<Trying>().study = None;
        match found {
            Ok(findings) => goals::file_study(world, &findings.results.summary),
            Err(error) => world.resource_mut::<Notices>().warn(error),
        }
    }
    let name = world.resource::<Origin>().scenario.name.clone();
    if world.resource::<Trying>().best.as_ref().is_none_or(|(of, _)| *of != name) {
        let best = bests::read(world.resource()).remove(&name);
        world.resource_mut::<Trying>().best = Some((name.clone(), best));
    }
    let score = (!at_start).then(|| goals::score(world)).flatten().filter(|score| score.holds.is_some());
    let summary = score.as_ref().map(Score::summary);
    let news = std::mem::replace(&mut world.resource_mut::<Trying>().noted, summary.clone()) != summary;
    let Some(score) = score.filter(|_| news) else { return };
    debug!("Challenge: {}", score.summary());
    match bests::note(world.resource(), &name, Best { stars: score.stars, cost: score.bill.total() }) {
        Ok(false) => {}
        Ok(true) => {
            world.resource_mut::<Trying>().best = None;
            let news = format!("A personal best: {} for {}", stars(score.stars), money(score.bill.total()));
            world.resource_mut::<Notices>().tell(news);
        }
        Err(error) => world.resource_mut::<Notices>().warn(error),
    }
}

pub(super) fn site(world: &mut World) -> Vec<Vec3> {
    let Some((from, to)) = goals::challenge(world).filter(|_| world.resource::<Tick>().0 == 0).map(|own| own.site)
    else {
        return Vec::new();
    };
    drape(world, &[from, from.with_x(to.x), to, to.with_x(from.x), from])
}

/// Dashed, to tell it from an instrument.
pub(super) fn draw_site(In(line): In<Vec<Vec3>>, mut gizmos: Gizmos) {
    line.chunks(3).for_each(|dash| gizmos.linestrip(dash.iter().copied(), SITE_INK));
}

pub(super) fn panel(ui: &mut Ui, world: &mut World) {
    let Some((challenge, score)) = goals::challenge(world).cloned().zip(goals::score(world)) else { return };
    let designing = world.resource::<Tick>().0 == 0;
    if designing {
        ui.label(&world.resource::<Origin>().scenario.description);
    } else if score.holds.is_some() {
        result(ui, world, &challenge, &score);
    }
    score.goals.iter().for_each(|(text, met)| verdict_line(ui, text, *met));
    budget(ui, &challenge, &score);
    if !designing && score.holds.is_none() {
        clock_bar(ui, world, challenge.seconds);
    }

    let studying = world.resource::<Trying>().study.as_ref().map(|(job, _)| job.progress());
    ui.horizontal_wrapped(|ui| {
        let may_study = score.stars == 2 && score.survived_of.is_none() && studying.is_none();
        if designing && button(ui, icon::PLAY, "Test the design", true) {
            world.resource_mut::<Actions>().push(Action::TestDesign);
        }
        if may_study && button(ui, icon::DICE_FIVE, "Run the study", true) {
            let job = goals::study_of(world).map(|study| Job::start(study, Some(Subject::design_of(world))));
            world.resource_mut::<Trying>().study = job.zip(Some(*world.resource::<Restores>()));
        }
        if !designing && button(ui, icon::PENCIL_SIMPLE, "Back to the design", score.holds.is_some() && !may_study) {
            if world.resource::<Testing>().0.is_some() {
                world.resource_mut::<Actions>().push(Action::ReturnToDesign);
            } else {
                begin_again(world, goals::design_again(world));
            }
        }
        if designing && edit_count(world) > 0 && button(ui, icon::BROOM, "Start over", false) {
            world.resource_mut::<Actions>().push(Action::Reset);
        }
    });
    if let Some(share) = studying {
        ui.horizontal(|ui| {
            ui.add(egui::ProgressBar::new(share).desired_width(200.0).desired_height(8.0));
            ui.weak(format!("{} other worlds", challenge.samples));
        });
    }
    ladder(ui, &challenge, &score);
    if let Some((_, Some(best))) = &world.resource::<Trying>().best {
        ui.weak(format!("Your best: {} for {}", stars(best.stars), money(best.cost)));
    }
    prices(ui, &challenge, &score, designing);
    if !challenge.hint.is_empty() {
        egui::CollapsingHeader::new("Hint").show(ui, |ui| ui.label(goals::paragraphs(&challenge.hint).join("\n\n")));
    }
}

fn result(ui: &mut Ui, world: &World, challenge: &Challenge, score: &Score) {
    let palette = theme::palette(ui);
    ui.horizontal(|ui| {
        ui.label(RichText::new(stars(score.stars)).size(30.0).color(palette.accent));
        let (text, color) = match (score.holds, score.stars, score.lost_at_s) {
            (Some(true), 0, _) => {
                (format!("It held, but {} over budget.", money(score.bill.total() - challenge.budget)), palette.alert)
            }
            (Some(true), ..) => ("It held!".into(), palette.text),
            (.., Some(seconds)) => (format!("It failed after {seconds:.1} s."), palette.alert),
            _ => ("Time ran out.".into(), palette.alert),
        };
        ui.add(egui::Label::new(RichText::new(text).size(16.0).color(color)).wrap());
    });
    if let Some(first) = world.resource::<Breaks>().log.first().filter(|_| score.holds == Some(false)) {
        let material = &world.resource::<Materials>()[first.material].name;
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
