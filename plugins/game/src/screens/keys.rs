//! The Keys page, which lists every control and lets the player give it another key.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, RichText, Ui},
};
use loadpath_language::tr;

use crate::{
    base::{Frame, Page},
    input::{Chord, Control, Keymap, RegisterKeys, pressed},
    ui::{Cards, Layout, theme},
};

pub(super) const PAGE: Page = Page::named("Keys");
const COLUMNS: usize = 3;
const POINTER_HELP: &str = "The left button uses the tool, a right drag looks around (with Shift, moves), and the \
    wheel zooms. On a touchpad, pinch or scroll to zoom, and scroll sideways to turn. Tab steps through the menus, and Escape backs out.";

enum Asked {
    /// Gives the next key pressed to a control, or stops waiting for one.
    Rebind(Option<Control>),
    RestoreUsual,
}

pub(super) fn plugin(app: &mut App) {
    app.add_control(Control::Keys, Chord::plain(KeyCode::F1), "This list")
        .add_systems(Update, toggle.in_set(Frame::Input).run_if(pressed(Control::Keys)))
        .add_systems(EguiPrimaryContextPass, draw.in_set(Cards::Page).run_if(in_state(PAGE)));
}

fn toggle(now: Res<State<Page>>, mut next: ResMut<NextState<Page>>) {
    next.set(if *now == PAGE { Page::NONE } else { PAGE });
}

fn draw(mut layout: ResMut<Layout>, mut keymap: ResMut<Keymap>) {
    let entries: Vec<_> = keymap.entries().collect();
    match layout.page(|ui| show(ui, &entries, keymap.rebinding)) {
        Some(Asked::Rebind(control)) => keymap.rebinding = control,
        Some(Asked::RestoreUsual) => keymap.restore_usual(),
        None => {}
    }
}

/// Each entry is a control, its key, and what it does.
fn show(ui: &mut Ui, entries: &[(Control, Chord, &str)], rebinding: Option<Control>) -> Option<Asked> {
    let mut asked = None;
    ui.label(tr(POINTER_HELP));
    ui.horizontal(|ui| {
        ui.weak(tr("Click a key to change it."));
        if ui.small_button(tr("Restore the usual keys")).clicked() {
            asked = Some(Asked::RestoreUsual);
        }
    });
    ui.spacing_mut().item_spacing.y = 2.0;
    (ui.spacing_mut().interact_size.y, ui.spacing_mut().button_padding) = (19.0, egui::vec2(4.0, 1.0));
    ui.columns(COLUMNS, |columns| {
        for (ui, entries) in columns.iter_mut().zip(entries.chunks(entries.len().div_ceil(COLUMNS))) {
            for &(control, chord, does) in entries {
                let waiting = rebinding == Some(control);
                if ui.horizontal(|ui| entry(ui, chord, does, waiting)).inner {
                    asked = Some(Asked::Rebind((!waiting).then_some(control)));
                }
            }
        }
    });
    asked
}

/// Returns whether its key was clicked.
fn entry(ui: &mut Ui, chord: Chord, does: &str, waiting: bool) -> bool {
    let key = if waiting { "Press a key".into() } else { chord.to_string() };
    let button =
        egui::Button::new(RichText::new(tr(&key)).size(13.0)).selected(waiting).min_size(egui::vec2(76.0, 19.0));
    let button = ui.add(button);
    theme::name_button(&button, &format!("{does}: {key}"));
    if button.clicked() {
        // Otherwise Space or Enter would click it again, and not be taken as the new key.
        button.surrender_focus();
    }
    ui.add(egui::Label::new(RichText::new(tr(does)).size(13.0)).wrap());
    button.clicked()
}
