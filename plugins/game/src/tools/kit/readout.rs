//! The length, angle and cost of a drag, at the cursor, and why a challenge would refuse it.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};
use loadpath_sim::{
    Edit,
    goals::{self, Bill},
};

use super::{Gesture, Snapping, ToolSystems, Toolbox, Usage, gesture::Planned};
use crate::{
    input::Pointer,
    ui::{Cards, Layout, theme},
};

/// What a challenge says of the planned edit.
#[derive(Resource, Clone, Default)]
struct Quote {
    edit: Option<Edit>,
    cost: Option<f64>,
    refusal: Option<String>,
}

pub fn plugin(app: &mut App) {
    let keep =
        |In(fresh): In<Option<Quote>>, mut quote: ResMut<Quote>| fresh.into_iter().for_each(|fresh| *quote = fresh);
    app.init_resource::<Quote>()
        .add_systems(Update, ask.pipe(keep).in_set(ToolSystems::Preview))
        .add_systems(EguiPrimaryContextPass, draw.in_set(Cards::Marks));
}

/// `None` while the plan is the same. The rules read the whole world.
fn ask(world: &World) -> Option<Quote> {
    let is_drag = world.resource::<Toolbox>().in_hand().usage == Usage::Drag;
    let edit = world.resource::<Planned>().0.as_ref().filter(|_| is_drag);
    if edit == world.resource::<Quote>().edit.as_ref() {
        return None;
    }
    let cost = edit.zip(goals::challenge(world)).and_then(|(edit, challenge)| match edit {
        Edit::Build(_) | Edit::Span(_) => Some(Bill::quote(world, challenge, &edit.builds(world)?)),
        Edit::Waterwork(work) => Some(challenge.works.get(work.kind.name())? * work.size(world.resource())),
        Edit::LandDrain(drain) => {
            Some(challenge.works.get("drain")? * f64::from(drain.from.distance(drain.to)) * drain.depth)
        }
        _ => None,
    });
    let refusal = edit.and_then(|edit| goals::permit(world, edit).err());
    // The place in a blueprint's lists means nothing to someone who is drawing.
    let refusal = refusal.map(|error| error.0.rsplit("]: ").next().unwrap_or_default().to_owned());
    Some(Quote { edit: edit.cloned(), cost, refusal })
}

fn draw(layout: Res<Layout>, (quote, gesture, pointer): (Res<Quote>, Res<Gesture>, Res<Pointer>), snapping: Snapping) {
    let (Some(_), Some(start), Some(aim), Some(pixel)) = (&quote.edit, gesture.start, gesture.aim, pointer.mouse_at)
    else {
        return;
    };
    let run = snapping.end_point(aim) - snapping.end_point(start);
    let cost = quote
        .cost
        .filter(|&cost| cost > 0.0)
        .map(|cost| format!("   {}", theme::money(cost.ceil())))
        .unwrap_or_default();
    let refusal = quote.refusal.as_ref().map(|refusal| format!("\n{refusal}")).unwrap_or_default();
    let text = format!(
        "{:.2} m   {:.0}°{cost}{refusal}",
        run.length(),
        run.y.atan2(run.xz().length()).to_degrees().round() + 0.0
    );
    let at = egui::pos2(pixel.x, pixel.y - 8.0) / layout.context().zoom_factor();
    theme::tag(
        layout.context(),
        at,
        text,
        |palette| if quote.refusal.is_some() { palette.alert } else { palette.text },
    );
}
