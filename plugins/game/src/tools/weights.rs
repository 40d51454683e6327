//! The Weight and Cart tools, which load a structure with something loose.

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use loadpath_bodies::{BodySpec, CartSpec, Shape};
use loadpath_connections::Blueprint;
use loadpath_core::Materials;
use loadpath_sim::Edit;

use super::{
    BUILDING,
    building::Building,
    kit::{Gesture, OptionsCard, RegisterTool, Tool},
};
use crate::ui::theme::number;

const MATERIAL: &str = "steel";

const WEIGHT: Tool = Tool::new("Weight", "Click to set down a loose weight.").in_group(BUILDING, 4).for_sandbox();
const CART: Tool = Tool::new("Cart", "Click to set down a cart that drives ahead. {TurnLeft} and {TurnRight} turn it.")
    .in_group(BUILDING, 5)
    .for_sandbox();

#[derive(Resource)]
struct Freight {
    mass_kg: f32,
    cart_m_s: f32,
}

pub fn plugin(app: &mut App) {
    app.insert_resource(Freight { mass_kg: 1000.0, cart_m_s: 3.0 });
    app.add_tool(WEIGHT).edit(plan_weight).options(weight_options);
    app.add_tool(CART).edit(plan_cart).options(cart_options);
}

/// A solid cube, resting on what is clicked.
fn plan_weight(gesture: Res<Gesture>, freight: Res<Freight>, materials: Res<Materials>) -> Option<Edit> {
    let (aim, material) = (gesture.aim?, materials.find(MATERIAL).ok()?);
    let size = Vec3::splat((freight.mass_kg / materials[material].density_kg_m3 as f32).cbrt());
    let at = aim.point + aim.normal * 0.5 * size.x / aim.normal.abs().max_element() + 0.002 * Vec3::Y;
    let weight = BodySpec { mass: Some(freight.mass_kg), ..BodySpec::new(Shape::Box { size }, at, MATERIAL) };
    Some(Edit::Build(Blueprint { bodies: vec![weight], ..default() }))
}

fn plan_cart(gesture: Res<Gesture>, freight: Res<Freight>, building: Res<Building>) -> Option<Edit> {
    let aim = gesture.aim?;
    // On a slope it starts higher, so that no wheel is in the ground.
    let at = aim.point + Vec3::Y * (0.01 + aim.normal.xz().length());
    let cart = CartSpec {
        name: None,
        at,
        heading: building.heading_deg,
        mass: freight.mass_kg,
        speed: freight.cart_m_s,
        sprung: true,
    };
    Some(Edit::Build(Blueprint { carts: vec![cart], ..default() }))
}

fn mass(ui: &mut Ui, freight: &mut Freight) {
    number(ui, "Mass", &mut freight.mass_kg, 1.0..=200_000.0, "kg");
}

fn weight_options(mut card: OptionsCard, mut freight: ResMut<Freight>) {
    card.show(|ui| mass(ui, &mut freight));
}

fn cart_options(mut card: OptionsCard, mut freight: ResMut<Freight>) {
    card.show(|ui| {
        mass(ui, &mut freight);
        number(ui, "Speed", &mut freight.cart_m_s, 0.2..=20.0, "m/s");
    });
}
