//! The Challenges page: the campaign's map, the levels as a list, shared designs, and a class's leaderboard.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui::Ui};
use egui_phosphor::regular as icon;
use loadpath_language::tr;
use loadpath_sim::Origin;

use super::{
    GoalStep,
    editor::{BLANK_GROUNDS, OpenEditor},
    library::{Librarian, Library, Pictures},
    lists::{self, Asked},
    map,
    sharing::Sharing,
    widgets::{money, stars},
};
use crate::{
    base::{Menus, Page, Screen},
    ui::{Cards, Layout, MenuEntry, RegisterUi, theme},
};

pub(super) const PAGE: Page = Page::named("Challenges");

#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub(super) enum Tab {
    #[default]
    Map,
    List,
    Make,
    Code,
    Class,
}

/// Opens the level after this one, or the map after the last.
#[derive(Message)]
pub(super) struct NextLevel;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Tab>()
        .add_message::<NextLevel>()
        .add_page(
            PAGE,
            MenuEntry { place: 20, icon: icon::TROPHY, name: "Challenges", about: "Save the villages, on a budget" },
        )
        .add_systems(OnEnter(PAGE), lists::refresh)
        .add_systems(Update, open_next.in_set(GoalStep::Follow).run_if(on_message::<NextLevel>))
        .add_systems(EguiPrimaryContextPass, draw.pipe(lists::serve).in_set(Cards::Page).run_if(in_state(PAGE)));
}

fn open_next(mut librarian: Librarian, origin: Res<Origin>, mut page: ResMut<NextState<Page>>, mut commands: Commands) {
    librarian.refresh();
    match librarian.library.campaign().skip_while(|(_, entry)| entry.scenario.name != origin.scenario.name).nth(1) {
        Some((_, next)) => _ = commands.write_message(next.open()),
        None => page.set(PAGE),
    }
}

fn draw(
    mut layout: ResMut<Layout>,
    mut tab: ResMut<Tab>,
    (library, menus): (Res<Library>, Menus),
    (mut sharing, mut pictures): (Sharing, ResMut<Pictures>),
    mut editor: MessageWriter<OpenEditor>,
) -> Option<Asked> {
    pictures.0.advance(layout.context());
    layout.page(|ui| {
        // All its tabs are as tall as they may be, so that they do not move under the cursor.
        ui.set_min_height(ui.available_height() - 1.0);
        let tabs = [
            (Tab::Map, "Campaign"),
            (Tab::List, "All levels"),
            (Tab::Make, "Level editor"),
            (Tab::Code, "Shared design"),
            (Tab::Class, "Leaderboard"),
        ];
        ui.horizontal(|ui| theme::tabs(ui, &mut *tab, tabs));
        match *tab {
            Tab::Map => {
                return map::show(ui, &library, &mut pictures.0).map(|entry| Asked::Open(Box::new(entry.open())));
            }
            Tab::List => {
                return lists::list(ui, &library, &mut pictures.0, |scenario, best| {
                    let earned = best.map_or(stars(0), |best| format!("{}  {}", money(best.cost), stars(best.stars)));
                    scenario.challenge.as_ref().map(|_| earned)
                });
            }
            Tab::Make => _ = editor.write_batch(offer_editor(ui, menus.screen() != Screen::Title)),
            Tab::Code => sharing.show_code(ui, &library),
            Tab::Class => sharing.show_class(ui, &library),
        }
        None
    })
}

fn offer_editor(ui: &mut Ui, has_world: bool) -> Option<OpenEditor> {
    ui.label(tr("Shape the land and put a village on it with the usual tools. The editor then sets the site, the budget, the hazards and the goals."));
    let row = ui.horizontal_wrapped(|ui| {
        let own =
            (has_world && theme::button(ui, icon::PENCIL_RULER, "From this world", true)).then_some(OpenEditor(None));
        BLANK_GROUNDS.into_iter().fold(own, |chosen, (name, fields)| {
            theme::button(ui, icon::PLUS, name, false).then_some(OpenEditor(Some(fields))).or(chosen)
        })
    });
    ui.weak(tr("To change a level, open it and choose From this world. Yours are listed first under All levels."));
    row.inner
}
