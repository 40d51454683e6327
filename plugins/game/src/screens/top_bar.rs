//! The bar at the top right: the timeline, the speed, and whatever buttons have been registered.

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{self, Align2, FontId, Ui},
};
use egui_phosphor::regular as icon;
use loadpath_core::Tick;
use loadpath_language::tr;
use loadpath_sim::timeline::Timeline;

use crate::{
    base::{Pace, SPEEDS},
    input::{Keymap, Preferences},
    playback::{FirstBreak, Seek},
    ui::{BarButton, Cards, Chosen, Cluster, Face, Layout, theme},
};

/// What the timeline shows.
#[derive(Clone, Copy)]
struct Moments {
    now: Tick,
    span: [Tick; 2],
    first_break: Option<Tick>,
}

/// What the player has done with the bar.
#[derive(Default)]
struct Answer {
    clicked: Option<Entity>,
    sought: Option<Tick>,
    flips_engineering: bool,
}

pub fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, draw.in_set(Cards::Top));
}

fn draw(
    mut layout: ResMut<Layout>,
    buttons: Query<(Entity, &BarButton)>,
    (keys, mut preferences): (Res<Keymap>, ResMut<Preferences>),
    tick: Res<Tick>,
    timeline: Timeline,
    first_break: FirstBreak,
    mut pace: ResMut<Pace>,
    mut scrubber: Local<Scrubber>,
    mut commands: Commands,
) {
    let mut buttons: Vec<_> = buttons.iter().filter(|(_, button)| !button.face.hidden).collect();
    buttons.sort_by_key(|(_, button)| button.place);
    let moments =
        Moments { now: *tick, span: timeline.span(), first_break: first_break.find().map(|event| event.tick) };
    let mut answer = layout.top_right("controls", |ui| {
        show(ui, &buttons, &keys, moments, &mut scrubber, (&mut pace.speed, preferences.engineering))
    });
    if answer.flips_engineering {
        preferences.engineering ^= true;
    }
    if preferences.engineering {
        let own = buttons.iter().filter(|(_, button)| button.cluster == Cluster::Engineering);
        layout.under_top_right("engineering", |ui| {
            in_a_row(ui, |ui| {
                let clicked = own.filter(|(_, button)| show_button(ui, button.face, &keys)).map(|button| button.0);
                answer.clicked = clicked.fold(answer.clicked, |_, entity| Some(entity));
            });
        });
    }
    if let Some(entity) = answer.clicked {
        commands.trigger(Chosen { entity });
    }
    if let Some(tick) = answer.sought {
        commands.write_message(Seek(tick));
    }
}

fn show(
    ui: &mut Ui,
    buttons: &[(Entity, &BarButton)],
    keys: &Keymap,
    moments: Moments,
    scrubber: &mut Scrubber,
    (speed, engineering): (&mut f64, bool),
) -> Answer {
    let mut answer = Answer::default();
    let mut cluster = |ui: &mut Ui, cluster: Cluster, gap: f32| {
        for &(entity, button) in buttons.iter().filter(|(_, button)| button.cluster == cluster) {
            if show_button(ui, button.face, keys) {
                answer.clicked = Some(entity);
            }
        }
        ui.add_space(gap);
    };
    in_a_row(ui, |ui| {
        cluster(ui, Cluster::History, 6.0);
        cluster(ui, Cluster::Time, 4.0);
        answer.sought = ui.scope(|ui| scrubber.show(ui, moments)).inner;
        ui.add_space(4.0);
        egui::ComboBox::from_id_salt("speed").width(56.0).selected_text(tr(format!("{speed}×"))).show_ui(ui, |ui| {
            for choice in SPEEDS {
                ui.selectable_value(speed, choice, tr(format!("{choice}×")));
            }
        });
        cluster(ui, Cluster::Failure, 6.0);
        cluster(ui, Cluster::Panels, 0.0);
        let tip = "Instruments, studies and the solvers' own numbers";
        answer.flips_engineering = theme::worded_button(ui, (icon::FUNCTION, "Detail"), tip, engineering, true);
    });
    answer
}

/// The card hangs from the right, but its buttons read from the left.
fn in_a_row(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let from_the_left = egui::Layout::left_to_right(egui::Align::Center);
    ui.allocate_ui_with_layout(egui::vec2(ui.available_width(), 42.0), from_the_left, |ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (1.0, 6.0);
        contents(ui);
    });
}

fn show_button(ui: &mut Ui, face: Face, keys: &Keymap) -> bool {
    let tip = face.control.map_or_else(|| face.tip.into(), |control| keys.tip(face.tip, control));
    theme::worded_button(ui, (face.icon, face.word), &tip, face.lit, !face.disabled)
}

/// The timeline's handle.
#[derive(Default)]
struct Scrubber {
    /// Where it is being held, in seconds. The world follows once it is let go, since that means replaying.
    held_s: Option<f64>,
}

impl Scrubber {
    /// Returns the moment that the player wants.
    fn show(&mut self, ui: &mut Ui, Moments { now, span, first_break }: Moments) -> Option<Tick> {
        let [first_s, last_s] = span.map(Tick::seconds);
        let mut seconds = self.held_s.unwrap_or(now.seconds());
        ui.spacing_mut().slider_width = 76.0;
        ui.spacing_mut().interact_size.y = 18.0;
        let slider = ui.add(
            egui::Slider::new(&mut seconds, first_s..=last_s.max(first_s + 0.01)).show_value(false).smart_aim(false),
        );
        slider.widget_info(|| egui::WidgetInfo::slider(true, seconds, tr("Timeline")));
        // The slider only follows a button that is down at the end of a frame, which a tap may never be.
        let tap = ui.input(|input| input.pointer.interact_pos().filter(|_| input.pointer.primary_clicked()));
        let tap = tap.filter(|_| slider.contains_pointer() && self.held_s.is_none());
        let rail = slider.rect.shrink2(egui::vec2(7.0, 0.0));
        let tapped_s =
            |at: egui::Pos2| egui::remap_clamp(at.x, rail.x_range(), 0.0..=1.0) as f64 * (last_s - first_s) + first_s;
        seconds = tap.map_or(seconds, tapped_s);
        let moved = self.held_s.is_some() || slider.changed() || tap.is_some();
        self.held_s = (moved && slider.is_pointer_button_down_on()).then_some(seconds);
        if let Some(tick) = first_break {
            let share = (tick.seconds() - first_s) / (last_s - first_s).max(0.01);
            let at = rail.lerp_inside(egui::vec2(share as f32, 1.0)) + egui::vec2(0.0, 4.0);
            ui.painter().text(
                at,
                Align2::CENTER_CENTER,
                icon::CARET_UP,
                FontId::proportional(11.0),
                theme::palette(ui).alert,
            );
        }
        slider.on_hover_text(tr(format!("The timeline: {seconds:.1} s. Drag it to go back.")));
        (moved && self.held_s.is_none()).then(|| Tick::at(seconds.min(last_s)))
    }
}
