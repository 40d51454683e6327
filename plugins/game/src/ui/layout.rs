//! Gives each card its place, so that none lies over another.

use bevy::{prelude::*, window::PrimaryWindow};
use bevy_egui::{
    EguiContext, EguiPrimaryContextPass, PrimaryEguiContext,
    egui::{self, Align2, Rect, Ui},
};
use loadpath_language::tr;

use super::theme;
use crate::{
    base::{Menus, Page},
    input::Preferences,
};

pub const SIDE_WIDTH: f32 = 340.0;
/// The interface is never scaled up so far that the window holds fewer points than this.
const SMALLEST: Vec2 = Vec2::new(980.0, 600.0);
/// Nor is it shrunk to hold more than this across.
const WIDEST: f32 = 1500.0;
const MARGIN: f32 = 14.0;
const GAP: f32 = 8.0;
/// What a card's frame adds to its contents.
const PADDING: egui::Vec2 = egui::vec2(24.0, 16.0);
const PAGE_WIDTH: f32 = 740.0;
const WIDEST_BANNER: f32 = 440.0;

/// The order in which cards are drawn, in `EguiPrimaryContextPass`. Each makes do with the room that is left.
///
/// `Backdrop` to `Advice` run only in play. `Panel` to `Advice` share the card on the right, and the first
/// to call [`Layout::side`] has it.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cards {
    Page,
    Menu,
    /// What is painted on the world, and the marks that go over that.
    Backdrop,
    Marks,
    Top,
    Bottom,
    Legend,
    Left,
    /// The open [`SidePanel`](crate::base::SidePanel).
    Panel,
    /// A lesson or a challenge.
    Goal,
    Bench,
    Advice,
    /// Questions that wait for an answer.
    Banners,
    /// What is being shown in the world.
    Caption,
    /// What has just been exported, on any screen.
    Delivery,
    Notices,
}

/// The room that is left in the window, in this pass.
#[derive(Resource)]
pub struct Layout {
    context: egui::Context,
    /// False until the theme's fonts have taken effect.
    ready: bool,
    /// While it is set, no card is drawn.
    pub hidden: bool,
    page: Page,
    page_closed: bool,
    /// What lies between the cards.
    free: Rect,
    /// Where the next card down each side begins.
    left_top: f32,
    right_top: f32,
    /// The cards along the bottom, from the lowest.
    below: Vec<Rect>,
    side_taken: bool,
    /// The most points across that the bars and pages have needed, in this language.
    widest: f32,
    top_left_width: f32,
}

pub fn plugin(app: &mut App) {
    use Cards::*;
    let side_is_free = |layout: Res<Layout>| !layout.side_taken;
    let side = (
        Panel.run_if(side_is_free),
        Goal.run_if(side_is_free),
        Bench.run_if(side_is_free),
        Advice.run_if(side_is_free),
    );
    let in_play =
        (Backdrop, Marks, Top, Bottom, Legend, Left, side.chain()).chain().run_if(|menus: Menus| !menus.cover_world());
    let with_no_page = (Menu, in_play, Banners, Caption).chain().run_if(|menus: Menus| !menus.has_page());
    let cards = (Cards::Page, with_no_page, Delivery, Notices)
        .chain()
        .run_if(|layout: Res<Layout>| layout.ready && !layout.hidden);
    app.insert_resource(Layout::empty())
        .configure_sets(EguiPrimaryContextPass, cards.after(begin))
        .add_systems(EguiPrimaryContextPass, (begin, close_page.after(Cards::Page)));
}

fn begin(
    mut layout: ResMut<Layout>,
    mut egui: Single<&mut EguiContext, With<PrimaryEguiContext>>,
    window: Single<&Window, With<PrimaryWindow>>,
    preferences: Res<Preferences>,
    page: Res<State<Page>>,
    mut themed: Local<bool>,
) {
    let context = egui.get_mut();
    if !std::mem::replace(&mut *themed, true) {
        // Fonts take effect in the next pass.
        return theme::apply(context);
    }
    let room = (window.size() / SMALLEST.with_x(layout.widest)).min_element();
    context.set_theme(if preferences.light_theme { egui::Theme::Light } else { egui::Theme::Dark });
    context.set_zoom_factor((preferences.scale_percent as f32 / 100.0).min(room).max(0.3));
    layout.begin(context.clone(), *page.get());
}

fn close_page(layout: Res<Layout>, mut page: ResMut<NextState<Page>>) {
    if layout.page_closed {
        page.set(Page::NONE);
    }
}

/// Reads from the left, and scrolls beyond a height.
fn column<R>(ui: &mut Ui, size: egui::Vec2, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.set_width(size.x);
    let scrolling = egui::ScrollArea::vertical().max_height(size.y).min_scrolled_height(size.y);
    let scrolled = |ui: &mut Ui| scrolling.auto_shrink([false, true]).show(ui, contents).inner;
    ui.with_layout(egui::Layout::top_down(egui::Align::Min), scrolled).inner
}

impl Layout {
    fn empty() -> Self {
        Self {
            context: default(),
            ready: false,
            hidden: false,
            page: Page::NONE,
            page_closed: false,
            free: Rect::NOTHING,
            left_top: MARGIN,
            right_top: MARGIN,
            below: Vec::new(),
            side_taken: false,
            widest: SMALLEST.x,
            top_left_width: 0.0,
        }
    }

    fn begin(&mut self, context: egui::Context, page: Page) {
        self.free = context.content_rect().shrink(MARGIN);
        (self.context, self.ready, self.page, self.page_closed) = (context, true, page, false);
        (self.left_top, self.right_top, self.side_taken) = (MARGIN, MARGIN, false);
        self.below.clear();
    }

    pub(super) fn measure_again(&mut self) {
        self.widest = SMALLEST.x;
    }

    /// Longer words make the whole interface smaller, and not run off the window.
    fn make_room(&mut self, width: f32) {
        self.widest = self.widest.max((width + 2.0 * MARGIN).floor()).min(WIDEST);
    }

    pub fn context(&self) -> &egui::Context {
        &self.context
    }

    /// A floating card, anchored to a corner or an edge of the window and `inset` from it.
    fn card<R>(&self, name: &str, anchor: Align2, inset: f32, contents: impl FnOnce(&mut Ui) -> R) -> (R, Rect) {
        let offset = -anchor.to_sign() * egui::vec2(MARGIN, MARGIN + inset);
        let area = egui::Area::new(name.to_owned().into()).anchor(anchor, offset).fade_in(false);
        let shown = area
            .default_width(self.context.content_rect().width())
            .show(&self.context, |ui| theme::card(&self.context).show(ui, contents).inner);
        (shown.inner, shown.response.rect)
    }

    /// How tall a card's contents may be, before they reach the bottom or a card that is there.
    fn height_from(&self, top: f32, across: egui::Rangef) -> f32 {
        let in_the_way = self.below.iter().filter(|card| card.x_range().intersects(across)).map(Rect::top);
        in_the_way.fold(self.context.content_rect().bottom() - MARGIN + GAP, f32::min) - top - GAP - PADDING.y
    }

    pub fn menu<R>(&mut self, contents: impl FnOnce(&mut Ui) -> R) -> R {
        let (inner, card) = self.card("menu", Align2::LEFT_CENTER, 0.0, contents);
        self.free.min.x = card.right();
        inner
    }

    pub fn top_left<R>(&mut self, name: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
        let (inner, card) = self.card(name, Align2::LEFT_TOP, 0.0, contents);
        (self.left_top, self.top_left_width) = (card.bottom() + GAP, card.width());
        self.free.min.y = self.free.top().max(self.left_top);
        inner
    }

    pub fn top_right<R>(&mut self, name: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
        let (inner, card) = self.card(name, Align2::RIGHT_TOP, 0.0, contents);
        self.right_top = card.bottom() + GAP;
        self.make_room(self.top_left_width + GAP + card.width());
        self.free.min.y = self.free.top().max(self.right_top);
        inner
    }

    /// Under that card, and beside the one on the right, so that it pushes nothing down.
    pub fn under_top_right<R>(&mut self, name: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
        let offset = egui::vec2(-(MARGIN + SIDE_WIDTH + PADDING.x + GAP), self.right_top);
        let area = egui::Area::new(name.to_owned().into()).anchor(Align2::RIGHT_TOP, offset).fade_in(false);
        let shown = area.show(&self.context, |ui| theme::card(&self.context).show(ui, contents).inner);
        self.free.min.y = self.free.top().max(shown.response.rect.bottom() + GAP);
        shown.inner
    }

    /// Stacked from the middle of the bottom edge.
    pub fn bottom<R>(&mut self, name: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
        let inset = self.below.iter().map(|card| card.height() + 6.0).sum();
        let (inner, card) = self.card(name, Align2::CENTER_BOTTOM, inset, contents);
        self.make_room(card.width());
        self.below.push(card);
        inner
    }

    /// Stacked down the left edge.
    pub fn left<R>(&mut self, name: &str, width: f32, contents: impl FnOnce(&mut Ui) -> R) -> R {
        let edge = self.context.content_rect().left() + MARGIN;
        let size = egui::vec2(width, self.height_from(self.left_top, (edge..=edge + width + PADDING.x).into()));
        let (inner, card) = self.card(name, Align2::LEFT_TOP, self.left_top - MARGIN, |ui| column(ui, size, contents));
        (self.left_top, self.free.min.x) = (card.bottom() + GAP, self.free.left().max(card.right() + GAP));
        inner
    }

    /// The one card on the right.
    pub fn side<R>(&mut self, name: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
        let (edge, top) = (self.free.right(), self.right_top);
        let size = egui::vec2(SIDE_WIDTH, self.height_from(top, (edge - SIDE_WIDTH - PADDING.x..=edge).into()));
        let (inner, card) = self.card(name, Align2::RIGHT_TOP, top - MARGIN, |ui| column(ui, size, contents));
        (self.free.max.x, self.side_taken) = (card.left() - GAP, true);
        inner
    }

    fn hanging(&self, name: &'static str) -> (egui::Area, f32) {
        let area = egui::Area::new(name.into()).pivot(Align2::CENTER_TOP).fixed_pos(self.free.center_top());
        (area.fade_in(false), self.free.width().min(WIDEST_BANNER))
    }

    /// Stacked from the top, between the cards.
    pub fn banner<R>(&mut self, name: &'static str, contents: impl FnOnce(&mut Ui) -> R) -> R {
        let (area, width) = self.hanging(name);
        let sized = |ui: &mut Ui| {
            ui.set_width(width - PADDING.x);
            contents(ui)
        };
        let shown = area.show(&self.context, |ui| theme::card(&self.context).show(ui, sized).inner);
        self.free.min.y = shown.response.rect.bottom() + GAP;
        shown.inner
    }

    /// As [`banner`](Self::banner), but it can be used while a page is open too, and is then at the foot of the window.
    pub fn over_all<R>(&mut self, name: &'static str, contents: impl FnOnce(&mut Ui) -> R) -> R {
        if self.page == Page::NONE {
            return self.banner(name, contents);
        }
        let area = egui::Area::new(egui::Id::new(name).with("over a page")).anchor(Align2::CENTER_BOTTOM, [0.0, -2.0]);
        let area = area.order(egui::Order::Tooltip).fade_in(false).default_width(PAGE_WIDTH);
        let card = theme::card(&self.context).stroke((1.0, theme::HIGHLIGHT));
        area.show(&self.context, |ui| card.show(ui, contents).inner).inner
    }

    /// Where the next banner would go, but over everything, with no card, and letting clicks through.
    pub fn floating(&mut self, name: &'static str, contents: impl FnOnce(&mut Ui)) {
        let (area, width) = self.hanging(name);
        area.order(egui::Order::Tooltip).interactable(false).show(&self.context, |ui| {
            ui.set_width(width);
            contents(ui);
        });
    }

    /// The open page, under its heading. It scrolls.
    pub fn page<R>(&mut self, contents: impl FnOnce(&mut Ui) -> R) -> R {
        self.page_unscrolled(|ui, height| column(ui, egui::vec2(PAGE_WIDTH, height), contents))
    }

    /// The open page, for contents that fit themselves to the height that they are given.
    pub fn page_unscrolled<R>(&mut self, contents: impl FnOnce(&mut Ui, f32) -> R) -> R {
        let (heading, mut closed) = (self.page.heading(), false);
        let height = (self.context.content_rect().height() - 140.0).clamp(460.0, 520.0);
        let modal = egui::Modal::new(heading.into()).frame(theme::card(&self.context).inner_margin(20));
        let shown = modal.backdrop_color(egui::Color32::from_black_alpha(60)).show(&self.context, |ui| {
            ui.set_width(PAGE_WIDTH);
            ui.horizontal(|ui| {
                ui.label(egui::RichText::new(tr(heading)).size(24.0).color(theme::palette(ui).accent));
                theme::from_right(ui, |ui| {
                    closed = theme::icon_button(ui, egui_phosphor::regular::X, "Close (Escape)", false, true);
                });
            });
            ui.separator();
            contents(ui, height)
        });
        self.make_room(shown.response.rect.width());
        self.page_closed = closed || shown.backdrop_response.clicked();
        shown.inner
    }
}
