//! Draws the panels that still take the whole world, until each has a system of its own.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui::Ui};
use egui_phosphor::regular as icon;
use loadpath_sim::{Edit, Origin, Viewpoint};
use loadpath_view::Quality;

use crate::{
    base::{Frame, Pace, Page, SidePanel},
    camera::Eye,
    editing::MakeEdit,
    input::{Chord, Control, Pointer, RegisterKeys, pressed},
    panels::{bench, goals, inspection, instruments, studies, weather::Weather},
    playback::{ReturnToDesign, TestDesign},
    screens::{settings, start::StartBuiltIn, worlds::Worlds},
    session::{Export, ExportTerrain, Load, OpenWorld, ResetWorld, Save, Visit},
    ui::{Cards, Layout, MenuEntry, RegisterUi, SIDE_WIDTH, Switch},
};

pub const STUDY: SidePanel = SidePanel::named("Study");
pub const KEYS: Page = Page::named("Keys");
const WEATHER: SidePanel = SidePanel::named("Weather");
const INSTRUMENTS: SidePanel = SidePanel::named("Instruments");
const WORLDS: Page = Page::named("Worlds");

pub enum Action {
    Edit(Edit, bool),
    Reset,
    TestDesign,
    ReturnToDesign,
    Save(Option<String>),
    Load(Option<PathBuf>),
    Export(Option<PathBuf>),
    Open(Box<Origin>),
    OpenFile(Box<Origin>, PathBuf),
    Start { scenario: &'static str, coached: bool },
    Enter(Box<loadpath_core::state::State>),
    SetQuality(Quality),
    ExportTerrain(&'static str),
}

#[derive(Resource, Default, Deref, DerefMut)]
pub struct Actions(Vec<Action>);

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct DebugOpen(pub bool);

#[derive(Resource, Default)]
struct Memory {
    weather: Weather,
    worlds: Worlds,
    debug: inspection::debug::Debug,
}

pub fn is_debugging(world: &World) -> bool {
    world.resource::<State<DebugOpen>>().get().0
}

pub fn viewpoint(world: &mut World) -> Viewpoint {
    world.run_system_cached(|eye: Eye| eye.viewpoint()).unwrap_or(Viewpoint { at: Vec3::ONE, look_at: Vec3::ZERO })
}

pub fn plugin(app: &mut App) {
    for (place, icon, name, about) in [
        (20, icon::TROPHY, "Challenges", "Protect something, on a budget"),
        (30, icon::GRADUATION_CAP, "Lessons", "Predict, try it, and check the formula"),
        (50, icon::GLOBE_HEMISPHERE_WEST, "Worlds", "New places, your saves, real ground"),
        (60, icon::GEAR_SIX, "Settings", "Theme, size, sound and keys"),
    ] {
        app.add_page(Page::named(name), MenuEntry { place, icon, name, about });
    }
    for (control, key, does) in [
        (Control::Weather, KeyCode::KeyK, "Storms and disasters"),
        (Control::Instruments, KeyCode::KeyI, "Instruments"),
        (Control::Study, KeyCode::KeyU, "Uncertainty study"),
        (Control::Debug, KeyCode::F3, "Debug overlay"),
        (Control::Grip, KeyCode::KeyG, "Work the gripper"),
        (Control::Keys, KeyCode::F1, "This list"),
    ] {
        app.add_control(control, Chord::plain(key), does);
    }
    let switch = |place, icon, tip, control| Switch { place, icon, tip, control: Some(control) };
    let toggle_keys = |now: Res<State<Page>>, mut next: ResMut<NextState<Page>>| {
        next.set(if *now.get() == KEYS { Page::NONE } else { KEYS });
    };
    let claim = |placing: Res<instruments::Placing>, mut pointer: ResMut<Pointer>| {
        if placing.is_active() {
            pointer.claim();
        }
    };
    app.init_resource::<Actions>()
        .init_resource::<Memory>()
        .init_state::<DebugOpen>()
        .add_switch(
            switch(10, icon::CLOUD_LIGHTNING, "Storms and disasters", Control::Weather),
            WEATHER,
            SidePanel::NONE,
        )
        .add_switch(switch(30, icon::RULER, "Instruments", Control::Instruments), INSTRUMENTS, SidePanel::NONE)
        .add_switch(switch(40, icon::CHART_BAR, "How likely is it to fail?", Control::Study), STUDY, SidePanel::NONE)
        .add_switch(
            switch(50, icon::MAGNIFYING_GLASS, "Debug overlay", Control::Debug),
            DebugOpen(true),
            DebugOpen(false),
        )
        .add_systems(Update, (toggle_keys.run_if(pressed(Control::Keys)), claim, take_dropped).in_set(Frame::Input))
        .add_systems(Update, forward.after(Frame::Tools).before(Frame::Act))
        .add_systems(OnExit(WORLDS), |mut memory: ResMut<Memory>| memory.worlds.forget_saves())
        .add_systems(
            EguiPrimaryContextPass,
            (page.in_set(Cards::Page), left.in_set(Cards::Left), side.in_set(Cards::Panel)),
        );
}

fn take_dropped(
    mut drops: MessageReader<FileDragAndDrop>,
    mut memory: ResMut<Memory>,
    mut actions: ResMut<Actions>,
    mut page: ResMut<NextState<Page>>,
) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop
            && memory.worlds.take_dropped(path_buf.clone(), &mut actions)
        {
            page.set(WORLDS);
        }
    }
}

fn forward(world: &mut World) {
    for action in std::mem::take(&mut world.resource_mut::<Actions>().0) {
        match action {
            Action::Edit(edit, same_step) => _ = world.write_message(MakeEdit::continuing(edit, same_step)),
            Action::Reset => _ = world.write_message(ResetWorld),
            Action::TestDesign => _ = world.write_message(TestDesign),
            Action::ReturnToDesign => _ = world.write_message(ReturnToDesign),
            Action::Save(name) => _ = world.write_message(Save(name)),
            Action::Load(folder) => _ = world.write_message(Load(folder)),
            Action::Export(folder) => _ = world.write_message(Export(folder)),
            Action::Open(origin) => _ = world.write_message(OpenWorld::new(*origin)),
            Action::OpenFile(origin, path) => _ = world.write_message(OpenWorld::from_file(*origin, path)),
            Action::Start { scenario, coached } => _ = world.write_message(StartBuiltIn { scenario, coached }),
            Action::Enter(state) => _ = world.write_message(Visit(state)),
            Action::ExportTerrain(ending) => _ = world.write_message(ExportTerrain(ending)),
            Action::SetQuality(quality) => {
                world.insert_resource(quality);
                world.resource_mut::<Pace>().settle();
            }
        }
    }
}

fn draw(world: &mut World, contents: impl FnOnce(&mut World, &mut Layout, &mut Memory, &mut Vec<Action>)) {
    let mut actions = Vec::new();
    world.resource_scope(|world, mut layout: Mut<Layout>| {
        world.resource_scope(|world, mut memory: Mut<Memory>| contents(world, &mut layout, &mut memory, &mut actions));
    });
    world.resource_mut::<Actions>().extend(actions);
}

fn page(world: &mut World) {
    draw(world, |world, layout, memory, actions| match world.resource::<State<Page>>().get().heading() {
        "Worlds" => layout.page_unscrolled(|ui, height| memory.worlds.show(ui, height, world.resource(), actions)),
        "Challenges" => layout.page(|ui| goals::challenge_list(ui, world)),
        "Lessons" => layout.page(|ui| goals::lesson_list(ui, world)),
        "Settings" => layout.page(|ui| settings::show(ui, world, actions)),
        "Keys" => layout.page(|ui| settings::keys(ui, world)),
        _ => {}
    });
}

fn left(world: &mut World) {
    let seconds = world.resource::<Time<Real>>().elapsed_secs_f64();
    if is_debugging(world) {
        draw(world, |world, layout, memory, actions| {
            layout.left("debug", SIDE_WIDTH, |ui| memory.debug.show(ui, world, seconds, actions));
        });
    }
}

fn side(world: &mut World) {
    draw(world, |world, layout, memory, actions| {
        let panel: fn(&mut Ui, &mut World) = match *world.resource::<State<SidePanel>>().get() {
            WEATHER => return layout.side("weather", |ui| memory.weather.show(ui, world, actions)),
            INSTRUMENTS => instruments::panel,
            STUDY => studies::panel,
            SidePanel::NONE if goals::is_active(world) => goals::panel,
            SidePanel::NONE if world.resource::<Origin>().scenario.bench.is_some() => bench::panel,
            _ => return,
        };
        layout.side(&format!("{:?}", world.resource::<State<SidePanel>>().get()), |ui| panel(ui, world));
    });
}
