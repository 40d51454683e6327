//! The dark theme and the light one, and the widgets that panels share.

use std::ops::RangeInclusive;

use bevy_egui::egui::{self, Color32, FontId, RichText, Stroke, TextStyle, Theme, Ui, emath::Numeric};
use loadpath_language::tr;

use super::typed;

/// What is chosen, or is the next thing to press, is filled with this and lettered in [`INK`].
pub const HIGHLIGHT: Color32 = Color32::from_rgb(255, 190, 82);
pub const INK: Color32 = Color32::from_rgb(20, 34, 48);

/// The colors of the theme in use.
#[derive(Clone, Copy)]
pub struct Palette {
    pub accent: Color32,
    pub text: Color32,
    pub muted: Color32,
    pub alert: Color32,
    /// For a plot's lines and bars.
    pub series: [Color32; 4],
    /// A card, a field sunk into it, a button, and a button under the cursor.
    surfaces: [Color32; 4],
}

const fn rgb(hex: u32) -> Color32 {
    let [_, red, green, blue] = hex.to_be_bytes();
    Color32::from_rgb(red, green, blue)
}

const DARK: Palette = Palette {
    accent: HIGHLIGHT,
    text: rgb(0xEEF3F6),
    muted: rgb(0xA4BAC8),
    alert: rgb(0xFF9678),
    series: [rgb(0x56B4E9), HIGHLIGHT, rgb(0x3CC8A0), rgb(0xDC8CBE)],
    surfaces: [INK, rgb(0x0C1620), rgb(0x2B4256), rgb(0x3E5C74)],
};

/// For a projector, which washes dark colors out.
const LIGHT: Palette = Palette {
    accent: rgb(0x964A00),
    text: rgb(0x0A141E),
    muted: rgb(0x3E5060),
    alert: rgb(0xB42814),
    series: [rgb(0x0062A0), rgb(0xB45000), rgb(0x007050), rgb(0xA03C7C)],
    surfaces: [rgb(0xFCFAF4), rgb(0xECE8DC), rgb(0xE0DACA), rgb(0xCEC6B0)],
};

pub fn palette(ui: &Ui) -> Palette {
    if ui.visuals().dark_mode { DARK } else { LIGHT }
}

pub fn apply(context: &egui::Context) {
    let mut fonts = egui::FontDefinitions::default();
    egui_phosphor::add_to_fonts(&mut fonts, egui_phosphor::Variant::Regular);
    // The code font has the Greek letters and arrows that formulas need.
    fonts.families.entry(egui::FontFamily::Proportional).or_default().push("Hack".into());
    super::fonts::add_fallbacks(&mut fonts);
    context.set_fonts(fonts);
    context.enable_accesskit();
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.style_mut_of(Theme::Dark, |style| dress(style, DARK));
    context.style_mut_of(Theme::Light, |style| dress(style, LIGHT));
}

fn dress(style: &mut egui::Style, palette: Palette) {
    let sizes =
        [(TextStyle::Small, 12.0), (TextStyle::Body, 14.5), (TextStyle::Button, 14.5), (TextStyle::Heading, 20.0)];
    style.text_styles.extend(sizes.map(|(kind, size)| (kind, FontId::proportional(size))));
    style.spacing.item_spacing = egui::vec2(8.0, 7.0);
    style.spacing.button_padding = egui::vec2(9.0, 4.0);
    style.spacing.interact_size.y = 25.0;
    style.interaction.selectable_labels = false;
    style.animation_time = 0.0;
    style.spacing.scroll = egui::style::ScrollStyle::solid();
    let (visuals, [card, sunk, raised, hovered]) = (&mut style.visuals, palette.surfaces);
    (visuals.window_fill, visuals.panel_fill, visuals.extreme_bg_color) = (card, card, sunk);
    (visuals.window_stroke, visuals.menu_corner_radius) = (Stroke::new(1.0, raised), 10.into());
    (visuals.selection.bg_fill, visuals.selection.stroke) = (HIGHLIGHT, Stroke::new(1.0, INK));
    (visuals.weak_text_color, visuals.faint_bg_color) = (Some(palette.muted), card.lerp_to_gamma(raised, 0.3));
    visuals.slider_trailing_fill = true;
    // The typeface is light, and needs the heavier rendering on a pale card too.
    visuals.text_options = egui::Visuals::dark().text_options;
    let widgets = &mut visuals.widgets;
    for (widget, fill) in [
        (&mut widgets.noninteractive, card),
        (&mut widgets.inactive, raised),
        (&mut widgets.hovered, hovered),
        (&mut widgets.active, hovered),
        (&mut widgets.open, hovered),
    ] {
        (widget.bg_fill, widget.weak_bg_fill, widget.corner_radius) = (fill, fill, 7.into());
        (widget.fg_stroke.color, widget.bg_stroke) = (palette.text, Stroke::NONE);
    }
    widgets.noninteractive.bg_stroke = Stroke::new(1.0, raised);
    // This is how the keyboard's focus shows.
    widgets.active.bg_stroke = Stroke::new(2.0, palette.text);
}

fn palette_of(context: &egui::Context) -> Palette {
    if context.theme() == Theme::Dark { DARK } else { LIGHT }
}

pub fn card(context: &egui::Context) -> egui::Frame {
    egui::Frame::new()
        .fill(palette_of(context).surfaces[0])
        .corner_radius(13)
        .inner_margin(egui::Margin::symmetric(12, 8))
}

pub fn heading(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(tr(text)).color(palette(ui).accent).size(15.5));
}

/// Fills the rest of a row from its right end, so that what is added first is rightmost.
pub fn from_right<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), contents).inner
}

/// The `main` one is the next thing to do, and is highlighted.
pub fn button(ui: &mut Ui, mark: &str, text: &str, main: bool) -> bool {
    ui.add(egui::Button::new(format!("{mark} {}", tr(text))).selected(main).min_size(egui::vec2(0.0, 28.0))).clicked()
}

/// One of a row of tabs or options. Returns whether it was clicked.
pub fn choice(ui: &mut Ui, text: &str, chosen: bool) -> bool {
    ui.selectable_label(chosen, tr(text)).clicked()
}

/// A [`choice`] for each value, with its label.
pub fn tabs<'a, T: PartialEq>(ui: &mut Ui, chosen: &mut T, values: impl IntoIterator<Item = (T, &'a str)>) {
    for (value, label) in values {
        if choice(ui, label, *chosen == value) {
            *chosen = value;
        }
    }
}

pub fn icon_button(ui: &mut Ui, icon: &str, tip: &str, on: bool, enabled: bool) -> bool {
    let button = egui::Button::selectable(on, RichText::new(icon).size(19.0)).min_size(egui::vec2(32.0, 32.0));
    let button = ui.add_enabled(enabled, button);
    name_button(&button, tip);
    button.on_hover_text(tr(tip)).on_disabled_hover_text(tr(tip)).clicked()
}

/// An icon with a word under it. The tip is its name to a screen reader.
pub fn worded_button(ui: &mut Ui, (icon, word): (&str, &str), tip: &str, on: bool, enabled: bool) -> bool {
    let word = &tr(word);
    let size = egui::vec2((width_of(ui, word, 11.0) + 4.0).max(42.0), 42.0);
    let button = ui.add_enabled(enabled, egui::Button::selectable(on, "").min_size(size));
    name_button(&button, tip);
    let color = if on { INK } else { palette(ui).text.gamma_multiply(if enabled { 1.0 } else { 0.35 }) };
    for (down, text, size) in [(-7.0, icon, 19.0), (12.0, word, 11.0)] {
        let at = button.rect.center() + egui::vec2(0.0, down);
        ui.painter().text(at, egui::Align2::CENTER_CENTER, text, FontId::proportional(size), color);
    }
    button.on_hover_text(tr(tip)).on_disabled_hover_text(tr(tip)).clicked()
}

/// Of one line, in points.
pub fn width_of(ui: &Ui, text: &str, size: f32) -> f32 {
    ui.painter().layout_no_wrap(text.into(), FontId::proportional(size), INK).size().x
}

/// Type of this size, or as much smaller as makes one line fit a width.
pub fn fitted(ui: &Ui, text: &str, size: f32, width: f32) -> FontId {
    let fitting = (size * (width - 2.0) / width_of(ui, text, size).max(1.0) * 2.0).floor() / 2.0;
    FontId::proportional(fitting.clamp(0.6 * size, size))
}

/// A line to type in. The hint is its name to a screen reader too.
pub fn field(ui: &mut Ui, text: &mut String, hint: &str, width: f32) -> egui::Response {
    let (shown, room) = (tr(hint), width.min(ui.available_width()) - 8.0);
    let shown = RichText::new(&shown).font(fitted(ui, &shown, 14.5, room));
    let field = ui.add(egui::TextEdit::singleline(text).hint_text(shown).desired_width(width));
    name_field(&field, hint);
    field
}

/// Whether Enter has just been pressed in a field.
pub fn is_entered(field: &egui::Response) -> bool {
    field.lost_focus() && field.ctx.input(|input| input.key_pressed(egui::Key::Enter))
}

/// For a screen reader.
pub fn name_field(field: &egui::Response, name: &str) {
    field.ctx.accesskit_node_builder(field.id, |node| node.set_label(tr(name)));
}

/// Has a slider show and take its number as the player's language writes it.
pub fn local<'a>(slider: egui::Slider<'a>, decimals: usize) -> egui::Slider<'a> {
    slider
        .custom_formatter(move |value, _| tr(format!("{value:.decimals$}")))
        .custom_parser(|text| typed::number(text, ""))
}

/// Names a button that has only an icon or is painted by hand, for a screen reader.
pub fn name_button(button: &egui::Response, name: &str) {
    button.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, button.enabled(), tr(name)));
}

/// A number to drag or type, with its unit.
pub fn number<T: Numeric>(
    ui: &mut Ui,
    label: &str,
    value: &mut T,
    range: RangeInclusive<T>,
    unit: &str,
) -> egui::Response {
    let name = (!label.is_empty()).then(|| ui.weak(tr(label)).id);
    let speed = (0.01 * value.to_f64().abs()).max(if T::INTEGRAL { 0.2 } else { 0.005 });
    let suffix = if unit.is_empty() { String::new() } else { format!(" {}", tr(unit)) };
    let shown = |value: f64, _| tr(((value * 1e3).round() / 1e3).to_string());
    let field = ui.add(
        egui::DragValue::new(value)
            .range(range)
            .speed(speed)
            .max_decimals(3)
            .suffix(suffix)
            .custom_parser(|text| typed::number(text, unit))
            .custom_formatter(shown),
    );
    name.into_iter().fold(field, egui::Response::labelled_by)
}

/// A few words that stand on a point of the world, behind the cards.
pub fn tag(context: &egui::Context, at: egui::Pos2, text: String, color: impl Fn(Palette) -> Color32) {
    let (painter, palette) = (context.layer_painter(egui::LayerId::background()), palette_of(context));
    let text = painter.layout(tr(text), FontId::proportional(13.0), color(palette), 280.0);
    let place = egui::Align2::CENTER_BOTTOM.anchor_size(at - egui::vec2(0.0, 12.0), text.size());
    painter.rect_filled(place.expand2(egui::vec2(5.0, 2.0)), 5.0, palette.surfaces[0].gamma_multiply(0.85));
    painter.galley(place.min, text, color(palette));
}

/// With a comma between thousands, which `tr` changes for the language's own mark.
pub fn money(amount: f64) -> String {
    let digits = format!("{amount:.0}");
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    format!("${}", groups.join(","))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// As the Web Content Accessibility Guidelines define it.
    fn contrast(colors: [Color32; 2]) -> f32 {
        let [a, b] = colors
            .map(egui::Rgba::from)
            .map(|color| 0.2126 * color.r() + 0.7152 * color.g() + 0.0722 * color.b() + 0.05);
        a.max(b) / a.min(b)
    }

    #[test]
    fn lettering_stands_out_from_its_card_in_both_themes() {
        for palette in [DARK, LIGHT] {
            for color in [palette.accent, palette.text, palette.muted, palette.alert].into_iter().chain(palette.series)
            {
                assert!(contrast([color, palette.surfaces[0]]) > 4.5, "{color:?}");
            }
        }
    }
}
