//! Escape backs out of one thing. With nothing left to back out of, it opens or closes the menu.

use bevy::prelude::*;

use crate::{
    base::{Frame, Menus, Page, Screen, SidePanel},
    input::Escape,
};

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (close_panel.in_set(Frame::Input), back_out.in_set(Frame::Follow)));
}

fn close_panel(mut escape: ResMut<Escape>, panel: Res<State<SidePanel>>, mut next: ResMut<NextState<SidePanel>>) {
    if escape.is_pressed() && *panel.get() != SidePanel::NONE {
        next.set(SidePanel::NONE);
        escape.mark_used();
    }
}

fn back_out(
    escape: Res<Escape>,
    menus: Menus,
    mut screen: ResMut<NextState<Screen>>,
    mut page: ResMut<NextState<Page>>,
) {
    if !escape.is_left_over() {
        return;
    }
    match menus.screen() {
        _ if menus.has_page() => page.set(Page::NONE),
        Screen::Playing => screen.set(Screen::Menu),
        Screen::Menu => screen.set(Screen::Playing),
        Screen::Title => {}
    }
}
