//! The Settings page.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Ui},
};
use egui_phosphor::regular as icon;
use loadpath_connections::Budget;
use loadpath_language::tr;
use loadpath_sim::Edit;
use loadpath_view::{Quality, Speaker};

use super::{
    keys,
    languages::{self, LanguageChoice, Offered},
    start::StartBuiltIn,
};
use crate::{
    base::{Adapter, Pace, Page},
    editing::MakeEdit,
    input::Preferences,
    session::pupil_field,
    ui::{
        Cards, Layout, MenuEntry, RegisterUi,
        theme::{self, choice},
    },
};

const PAGE: Page = Page::named("Settings");

/// What the page shows, besides the preferences.
struct Facts {
    has_speaker: bool,
    adapter: Adapter,
    quality: Quality,
    budget: Budget,
}

enum Asked {
    Quality(Quality),
    /// The new budget, and whether it is more of the same drag.
    Budget(Budget, bool),
    Keys,
    FirstMinute,
}

pub(super) fn plugin(app: &mut App) {
    let entry =
        MenuEntry { place: 60, icon: icon::GEAR_SIX, name: "Settings", about: "Language, theme, sound and keys" };
    app.add_page(PAGE, entry)
        .init_resource::<Offered>()
        .add_systems(OnEnter(PAGE), languages::list)
        .add_systems(EguiPrimaryContextPass, Budget::of.pipe(draw).in_set(Cards::Page).run_if(in_state(PAGE)));
}

fn draw(
    In(budget): In<Budget>,
    mut commands: Commands,
    mut layout: ResMut<Layout>,
    (mut preferences, mut quality): (ResMut<Preferences>, ResMut<Quality>),
    (mut pace, mut page): (ResMut<Pace>, ResMut<NextState<Page>>),
    (speaker, adapter): (Res<Speaker>, Res<Adapter>),
    mut language: LanguageChoice,
) {
    let facts = Facts { has_speaker: speaker.has_device(), adapter: *adapter, quality: *quality, budget };
    let mut edited = preferences.clone();
    let asked = layout.page(|ui| {
        row(ui, "Language", |ui| language.show(ui, &mut edited.language));
        show(ui, &mut edited, &facts)
    });
    preferences.set_if_neq(edited);
    match asked {
        Some(Asked::Quality(chosen)) => {
            *quality = chosen;
            pace.settle();
        }
        Some(Asked::Budget(budget, same_drag)) => {
            commands.write_message(MakeEdit::continuing(Edit::Budget(budget), same_drag));
        }
        Some(Asked::Keys) => page.set(keys::PAGE),
        Some(Asked::FirstMinute) => _ = commands.write_message(StartBuiltIn { scenario: "island", coached: true }),
        None => {}
    }
}

fn show(ui: &mut Ui, own: &mut Preferences, facts: &Facts) -> Option<Asked> {
    row(ui, "Name", |ui| {
        let mut name = own.pupil.clone().unwrap_or_default();
        if pupil_field(ui, &mut name) {
            own.pupil = Some(name);
        }
        ui.weak(tr("It goes in your saves, for a teacher to see."));
    });
    row(ui, "Theme", |ui| theme::tabs(ui, &mut own.light_theme, [(false, "Dark"), (true, "Light, for a projector")]));
    row(ui, "Interface size", |ui| size(ui, &mut own.scale_percent));
    row(ui, "Motion", |ui| {
        ui.checkbox(&mut own.reduced_motion, tr("Reduce it"));
        ui.weak(tr("No shaking, swaying, drifting, throbbing or falling rain."));
    });
    row(ui, "Volume", |ui| {
        let slider = ui.add(egui::Slider::new(&mut own.volume_percent, 0.0..=100.0).show_value(false).step_by(1.0));
        slider.widget_info(|| egui::WidgetInfo::slider(true, own.volume_percent, tr("Volume")));
        theme::number(ui, "", &mut own.volume_percent, 0.0..=100.0, "%");
        if !facts.has_speaker {
            ui.weak(tr("No sound device was found."));
        }
    });
    let quality = row(ui, "Quality", |ui| quality(ui, own, facts)).map(Asked::Quality);
    let budget = row(ui, "Debris", |ui| debris(ui, facts.budget));
    let help = row(ui, "Help", |ui| {
        let keys = theme::button(ui, icon::KEYBOARD, "See or change the keys", false).then_some(Asked::Keys);
        theme::button(ui, icon::HAND_POINTING, "Play the first minute again", false)
            .then_some(Asked::FirstMinute)
            .or(keys)
    });
    quality.or(help).or(budget)
}

fn row<R>(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.horizontal_top(|ui| {
        ui.allocate_ui_with_layout(egui::vec2(130.0, 26.0), egui::Layout::left_to_right(egui::Align::Center), |ui| {
            ui.set_width(130.0);
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
            theme::heading(ui, name);
        });
        ui.vertical(|ui| ui.horizontal_wrapped(contents).inner).inner
    })
    .inner
}

fn size(ui: &mut Ui, scale_percent: &mut f64) {
    for percent in [75.0, 100.0, 125.0, 150.0, 200.0, 250.0] {
        if choice(ui, &format!("{percent}%"), *scale_percent == percent) {
            *scale_percent = percent;
        }
    }
    let fitted = 100.0 * f64::from(ui.ctx().zoom_factor());
    if fitted < *scale_percent - 1.0 {
        ui.weak(tr(format!("The window allows {fitted:.0}%")));
    }
}

/// Returns the quality that is to be used from now on.
fn quality(ui: &mut Ui, own: &mut Preferences, facts: &Facts) -> Option<Quality> {
    let (automatic, mut chosen) = (own.quality.is_none() && facts.quality == facts.adapter.suits(), None);
    if choice(ui, &format!("automatic ({})", facts.adapter.suits().name()), automatic) {
        (own.quality, chosen) = (None, Some(facts.adapter.suits()));
    }
    for quality in Quality::ALL.into_iter().filter(|&quality| facts.adapter.bears(quality)) {
        if choice(ui, quality.name(), !automatic && facts.quality == quality) {
            (own.quality, chosen) = (Some(quality.name().into()), Some(quality));
        }
    }
    chosen
}

fn debris(ui: &mut Ui, now: Budget) -> Option<Asked> {
    let mut budget = now;
    let chips = theme::number(ui, "This world keeps up to", &mut budget.debris, 0..=100_000, "chips");
    let pieces = theme::number(ui, "and", &mut budget.fragments, 1..=50_000, "moving pieces");
    let same_drag = [chips, pieces].iter().any(|number| number.dragged() && !number.drag_started());
    (budget != now).then_some(Asked::Budget(budget, same_drag))
}
