//! The interface. This file lays the cards out, so that none lies over another.

mod checks;
mod debug;
mod hud;
mod import;
mod inspector;
mod menus;
mod notices;
mod open;
mod previews;
mod settings;
pub mod theme;
mod title;
mod tool_options;
pub mod typed;
mod weather;
mod worlds;

use bevy::{input::InputSystems, prelude::*, window::PrimaryWindow};
use bevy_egui::{
    EguiContext, EguiPrimaryContextPass, PrimaryEguiContext,
    egui::{self, Align2, Rect, Ui},
};
use loadpath_sim::Origin;
use loadpath_view::{ChunkUpdates, Overlay, Selection};

use crate::{
    actions::{Action, Actions},
    attract, bench,
    coach::{self, Coach},
    goals, instruments,
    pace::Pace,
    preferences::Preferences,
    studies,
    tools::{self, Toolbox, Trigger},
};
pub use notices::Notices;
pub use open::{Focus, Open, Page, Panel};

/// The interface is never scaled up so far that the window holds fewer points than this.
const SMALLEST: Vec2 = Vec2::new(980.0, 600.0);
const MARGIN: f32 = 14.0;
const GAP: f32 = 8.0;
const SIDE_WIDTH: f32 = 340.0;
const PAGE: egui::Vec2 = egui::vec2(740.0, 460.0);

/// What the panels remember between frames.
#[derive(Default)]
struct Memory {
    themed: bool,
    meter: hud::Meter,
    scrubber: hud::Scrubber,
    weather: weather::Weather,
    worlds: worlds::Worlds,
    debug: debug::Debug,
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Focus>()
        .init_resource::<Open>()
        .init_resource::<Notices>()
        .add_systems(PreUpdate, open::find_focus.after(InputSystems))
        .add_systems(EguiPrimaryContextPass, draw);
}

/// A floating card, anchored to a corner or an edge of the window and `inset` from it.
fn card(context: &egui::Context, name: &str, anchor: Align2, inset: f32, contents: impl FnOnce(&mut Ui)) -> Rect {
    let offset = -anchor.to_sign() * egui::vec2(MARGIN, MARGIN + inset);
    let area = egui::Area::new(name.to_owned().into()).anchor(anchor, offset).fade_in(false);
    area.default_width(context.content_rect().width())
        .show(context, |ui| theme::card(context).show(ui, contents))
        .response
        .rect
}

/// Reads from the left, and scrolls beyond a height.
fn column(ui: &mut Ui, size: egui::Vec2, contents: impl FnOnce(&mut Ui)) {
    ui.set_width(size.x);
    ui.with_layout(egui::Layout::top_down(egui::Align::Min), |ui| {
        let scrolling = egui::ScrollArea::vertical().max_height(size.y).min_scrolled_height(size.y);
        scrolling.auto_shrink([false, true]).show(ui, contents);
    });
}

fn draw(world: &mut World, mut memory: Local<Memory>) -> Result {
    let context =
        world.query_filtered::<&mut EguiContext, With<PrimaryEguiContext>>().single_mut(world)?.get_mut().clone();
    if !std::mem::replace(&mut memory.themed, true) {
        // Fonts take effect in the next pass.
        theme::apply(&context);
        return Ok(());
    }
    let room = world.query_filtered::<&Window, With<PrimaryWindow>>().single(world)?.size() / SMALLEST;
    let preferences = world.resource::<Preferences>();
    context.set_theme(if preferences.light_theme { egui::Theme::Light } else { egui::Theme::Dark });
    context.set_zoom_factor((preferences.scale_percent as f32 / 100.0).min(room.min_element()).max(0.3));
    let seconds = world.resource::<Time<Real>>().elapsed_secs_f64();
    memory.meter.count(seconds, world.resource::<ChunkUpdates>().0);

    let mut actions = Vec::new();
    let dropped = world.resource_mut::<Messages<FileDragAndDrop>>().drain().find_map(|event| match event {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf),
        _ => None,
    });
    if dropped.is_some_and(|path| memory.worlds.take_dropped(path, &mut actions)) {
        world.resource_mut::<Open>().page = Some(Page::Worlds);
    }
    let Open { menu, page, .. } = *world.resource();
    let mut free = context.content_rect().shrink(MARGIN);
    match page {
        Some(page) => show_page(&context, page, world, &mut memory.worlds, &mut actions),
        None if menu => {
            free.min.x =
                card(&context, "menu", Align2::LEFT_CENTER, 0.0, |ui| title::show(ui, world, &mut actions)).right()
        }
        None => free = show_play(&context, world, &mut memory, seconds, &mut actions),
    }
    if page != Some(Page::Worlds) {
        memory.worlds.forget_saves();
    }
    if page.is_none() {
        notices::banner(&context, world, &mut free, &mut actions);
    }
    world.resource_mut::<Notices>().show(&context, seconds, free);
    world.resource_mut::<Pace>().in_menu = world.resource::<Open>().covers_world() && !attract::is_showing(world);
    world.resource_mut::<Actions>().extend(actions);
    Ok(())
}

fn show_page(
    context: &egui::Context,
    page: Page,
    world: &mut World,
    worlds: &mut worlds::Worlds,
    actions: &mut Vec<Action>,
) {
    let mut closed = false;
    let height = (context.content_rect().height() - 140.0).clamp(PAGE.y, 520.0);
    let modal = egui::Modal::new(format!("{page:?}").into()).frame(theme::card(context).inner_margin(20));
    let modal = modal.backdrop_color(egui::Color32::from_black_alpha(60)).show(context, |ui| {
        ui.set_width(PAGE.x);
        ui.horizontal(|ui| {
            ui.label(egui::RichText::new(format!("{page:?}")).size(24.0).color(theme::palette(ui).accent));
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                closed = theme::icon_button(ui, egui_phosphor::regular::X, "Close (Escape)", false, true);
            });
        });
        ui.separator();
        let size = egui::vec2(PAGE.x, height);
        match page {
            Page::Worlds => worlds.show(ui, height, world.resource(), actions),
            Page::Challenges => column(ui, size, |ui| goals::challenge_list(ui, world)),
            Page::Lessons => column(ui, size, |ui| goals::lesson_list(ui, world)),
            Page::Settings => column(ui, size, |ui| settings::show(ui, world, actions)),
            Page::Keys => column(ui, size, |ui| settings::keys(ui, world)),
        }
    });
    if closed || modal.backdrop_response.clicked() {
        world.resource_mut::<Open>().turn_to(page);
    }
}

/// Returns the part of the window that is left between the cards.
fn show_play(
    context: &egui::Context,
    world: &mut World,
    memory: &mut Memory,
    seconds: f64,
    actions: &mut Vec<Action>,
) -> Rect {
    let badge = card(context, "badge", Align2::LEFT_TOP, 0.0, |ui| {
        hud::badge(ui, &memory.meter, &mut world.resource_mut::<Open>())
    });
    let controls =
        card(context, "controls", Align2::RIGHT_TOP, 0.0, |ui| hud::controls(ui, world, &mut memory.scrubber, actions));
    let below = if tools::are_offered(world) { show_tools(context, world, actions) } else { [Rect::NOTHING; 2] };
    let mut free = context.content_rect().shrink(MARGIN);
    free.min.y = badge.bottom().max(controls.bottom()) + GAP;
    let height_from = |top: f32, across: egui::Rangef| {
        let in_the_way = below.iter().filter(|card| card.x_range().intersects(across)).map(Rect::top);
        in_the_way.fold(context.content_rect().bottom() - MARGIN + GAP, f32::min) - top - GAP - 16.0
    };

    let (edge, mut top) = (free.left(), badge.bottom() + GAP);
    let mut on_left = |name: &str, width: f32, contents: &mut dyn FnMut(&mut Ui)| {
        let size = egui::vec2(width, height_from(top, (edge..=edge + width + 24.0).into()));
        let placed = card(context, name, Align2::LEFT_TOP, top - MARGIN, |ui| column(ui, size, contents));
        (top, free.min.x) = (placed.bottom() + GAP, free.left().max(placed.right() + GAP));
    };
    if let Some(legend) = world.resource::<Overlay>().legend(world) {
        on_left("legend", 250.0, &mut |ui| menus::legend(ui, &legend));
    }
    if world.resource::<Open>().debug {
        on_left("debug", SIDE_WIDTH, &mut |ui| memory.debug.show(ui, world, seconds, actions));
    }

    let (edge, top) = (free.right(), controls.bottom() + GAP);
    let (panel, has_bench) = (world.resource::<Open>().panel, world.resource::<Origin>().scenario.bench.is_some());
    let (has_goal, is_coached) = (goals::is_active(world), world.resource::<Coach>().0.is_some());
    let size = egui::vec2(SIDE_WIDTH, height_from(top, (edge - SIDE_WIDTH - 24.0..=edge).into()));
    let side = |ui: &mut Ui| match panel {
        Some(Panel::Weather) => memory.weather.show(ui, world, actions),
        Some(Panel::View) => menus::view(ui, world, actions),
        Some(Panel::Instruments) => instruments::panel(ui, world),
        Some(Panel::Study) => studies::panel(ui, world),
        None if has_goal => goals::panel(ui, world),
        None if has_bench => bench::panel(ui, world),
        None => coach::panel(ui, world),
    };
    if panel.is_some() || has_goal || has_bench || is_coached {
        let name = format!("side {panel:?}");
        free.max.x = card(context, &name, Align2::RIGHT_TOP, top - MARGIN, |ui| column(ui, size, side)).left() - GAP;
    }
    if world.resource::<Trigger>().by_key {
        let painter = context.layer_painter(egui::LayerId::background());
        painter.circle(context.content_rect().center(), 3.0, egui::Color32::WHITE, (1.5, theme::INK));
    }
    free
}

fn show_tools(context: &egui::Context, world: &mut World, actions: &mut Vec<Action>) -> [Rect; 2] {
    world.resource_scope(|world, mut toolbox: Mut<Toolbox>| {
        let keys = &world.resource::<Preferences>().keys;
        let bar = card(context, "tools", Align2::CENTER_BOTTOM, 0.0, |ui| hud::tool_bar(ui, &mut toolbox, keys));
        let selected = world.resource::<Selection>().0.len();
        let about = tool_options::About { materials: world.resource(), files: world.resource(), selected };
        let name = format!("options {:?}", toolbox.tool);
        let options = |ui: &mut Ui| tool_options::show(ui, &mut toolbox, about, actions);
        [bar, card(context, &name, Align2::CENTER_BOTTOM, bar.height() + 6.0, options)]
    })
}
