//! The Wind tool, and the example to copy for a new one. It is a crate apart from the wind itself, so that
//! the simulation needs no window. The binary hands [`plugin`] to `loadpath_game::play_with`.

use bevy::prelude::*;
use loadpath_game::toolkit::{
    Gesture, MakeEdit, OptionsCard, Outline, Preview, RegisterTool, Tool, ToolGroup, button, egui, icon, local, tr,
};
use loadpath_sim::Edit;
use loadpath_wind::{FASTEST_M_S, Wind};

/// The arrow under the cursor is this share of its distance long, so that it keeps its size on the screen.
const ARROW_SHARE: f32 = 0.12;

const WIND: Tool = Tool::new("Wind", "Click to blow from where you are toward that point.")
    .in_group(ToolGroup::new(11, "Wind", icon::WIND, KeyCode::KeyN), 0)
    .meeting_water()
    .previewing(Preview::Nothing);

/// What the next click sets.
#[derive(Resource)]
struct Setting {
    speed_m_s: f32,
    gusts: f32,
}

pub fn plugin(app: &mut App) {
    app.insert_resource(Setting { speed_m_s: 20.0, gusts: 0.2 });
    app.add_tool(WIND).edit(plan).preview(preview).options(options);
}

fn plan(gesture: Res<Gesture>, setting: Res<Setting>) -> Option<Edit> {
    Some(Edit::Wind(Wind { gusts: setting.gusts, ..Wind::toward(*gesture.aim?.ray.direction, setting.speed_m_s) }))
}

fn preview(gesture: Res<Gesture>, mut outline: Outline) {
    let Some(aim) = gesture.aim else { return };
    let length_m = ARROW_SHARE * aim.ray.origin.distance(aim.point);
    let tail = aim.point + 0.1 * length_m * aim.normal;
    outline.arrow(tail, tail + length_m * aim.ray.direction.with_y(0.0).normalize_or_zero());
}

fn options(mut card: OptionsCard, mut setting: ResMut<Setting>, wind: Res<Wind>, mut edits: MessageWriter<MakeEdit>) {
    card.show(|ui| {
        if let Some(edit) = show(ui, &mut setting, *wind) {
            edits.write(MakeEdit::new(edit));
        }
    });
}

/// Returns the edit that calms the wind, if the player asks for it.
fn show(ui: &mut egui::Ui, setting: &mut Setting, now: Wind) -> Option<Edit> {
    ui.weak(tr("Speed"));
    ui.add(local(egui::Slider::new(&mut setting.speed_m_s, 1.0..=FASTEST_M_S).step_by(1.0).suffix(" m/s"), 0));
    ui.weak(tr("Gusts"));
    let percent = |share: f64, _| format!("{:.0}%", 100.0 * share);
    ui.add(egui::Slider::new(&mut setting.gusts, 0.0..=0.5).step_by(0.05).custom_formatter(percent));
    let calmed = ui.add_enabled_ui(now.blows(), |ui| button(ui, icon::STOP, "Calm", false)).inner;
    calmed.then(|| Edit::Wind(Wind::default()))
}

#[cfg(test)]
mod tests {
    use bevy::ecs::system::RunSystemOnce;
    use egui_kittest::{Harness, kittest::Queryable};
    use loadpath_game::toolkit::Aim;

    use super::*;

    fn planned(gesture: Gesture) -> Option<Edit> {
        let mut world = World::new();
        world.insert_resource(gesture);
        world.insert_resource(Setting { speed_m_s: 10.0, gusts: 0.0 });
        world.run_system_once(plan).unwrap()
    }

    #[test]
    fn a_click_blows_level_from_the_camera_toward_the_point() {
        let (eye, point) = (Vec3::new(1.0, 9.0, 2.0), Vec3::new(-2.0, 0.0, 6.0));
        let ray = Ray3d::new(eye, Dir3::new(point - eye).unwrap());
        let edit = planned(Gesture::at(Aim { ray, point, normal: Vec3::Y, solid: None, in_air: false }));
        let Some(Edit::Wind(wind)) = edit else { panic!("{edit:?}") };
        // The point is 3 m west and 4 m south of the camera.
        assert!(wind.velocity_m_s().distance(Vec3::new(-6.0, 0.0, 8.0)) < 1e-4, "{wind:?}");
    }

    #[test]
    fn a_click_on_the_sky_does_nothing() {
        assert_eq!(planned(Gesture::default()), None);
    }

    #[test]
    fn only_a_wind_that_blows_can_be_calmed() {
        for (speed_m_s, expected) in [(20.0, vec![Edit::Wind(Wind::default())]), (0.0, vec![])] {
            let now = Wind { speed_m_s, heading_deg: 90.0, gusts: 0.0 };
            let draw = |ui: &mut egui::Ui, edits: &mut Vec<Edit>| {
                edits.extend(show(ui, &mut Setting { speed_m_s: 10.0, gusts: 0.0 }, now));
            };
            let mut card = Harness::new_ui_state(draw, Vec::new());
            card.get_by_label_contains("Calm").click();
            card.run();
            assert_eq!(*card.state(), expected);
        }
    }
}
