//! Runs every plugin of the game but the two that need a display and a graphics adapter. Input goes in
//! as the window's own events, and kittest reads back what egui tells a screen reader.

use std::{
    any::Any,
    fs,
    path::PathBuf,
    sync::{PoisonError, RwLock},
    time::{Duration, Instant},
};

use bevy::{
    input::{
        ButtonState,
        keyboard::{Key, KeyboardInput, NativeKey, NativeKeyCode},
        mouse::{MouseButtonInput, MouseScrollUnit, MouseWheel},
        touch::TouchPhase,
    },
    prelude::*,
    render::{RenderPlugin, settings::WgpuSettings, sync_world::SyncWorldPlugin},
    time::TimeUpdateStrategy,
    window::{PrimaryWindow, WindowEvent},
    winit::WinitPlugin,
};
use bevy_egui::{
    EguiContext, EguiFullOutput, EguiOutput, EguiPostUpdateSet,
    egui::{self, accesskit::Role},
};
use egui_kittest::{
    EventQueue, Node,
    kittest::{self, AccessKitNode, NodeT, Queryable},
};
use loadpath_diagnostics::Record;
use loadpath_language::{Language, speak, tr};
use loadpath_sim::{Scenario, Simulation};
use tempfile::TempDir;

use crate::{
    Options,
    base::{Adapter, Notices, Pace, files::Files},
};

pub const SIZE: Vec2 = Vec2::new(980.0, 600.0);
/// What the game's clock is told that each frame took.
const FRAME: Duration = Duration::from_millis(50);
/// An input is served in the next frame, and egui takes a few more to lay a new card out.
const SETTLING_FRAMES: usize = 4;
/// Only there to end a test that has hung.
const PATIENCE: Duration = Duration::from_secs(240);

/// A player's data folder, which outlasts a game.
pub struct Home {
    folder: TempDir,
    _language: Box<dyn Any>,
}

/// The language is the whole program's, so a test that changes it runs alone.
static LANGUAGE: RwLock<()> = RwLock::new(());

/// Holds the language to English for as long as it is kept.
pub fn in_english() -> impl Any {
    let guard = LANGUAGE.read().unwrap_or_else(PoisonError::into_inner);
    speak(Language::built_in("en-US").unwrap());
    guard
}

/// A piece of text as it was drawn.
#[derive(Clone, Debug)]
pub struct Drawn {
    pub text: String,
    pub is_cut: bool,
}

#[derive(Resource, Default)]
struct LastDrawn(Vec<Drawn>);

/// What scrolls out of sight above or below is not cut.
fn note_drawn(output: Single<&EguiFullOutput>, mut context: Single<&mut EguiContext>, mut last: ResMut<LastDrawn>) {
    let screen = context.get_mut().content_rect();
    let drawn = |clipped: &egui::epaint::ClippedShape| {
        let egui::Shape::Text(text) = &clipped.shape else { return None };
        let (place, room) = (text.visual_bounding_rect(), clipped.clip_rect.intersect(screen).expand(1.0));
        let runs_out = place.is_positive() && (place.left() < room.left() || place.right() > room.right());
        Some(Drawn { text: text.galley.text().into(), is_cut: text.galley.elided || runs_out })
    };
    last.0 = output.0.iter().flat_map(|output| &output.shapes).filter_map(drawn).collect();
}

pub struct Game {
    pub app: App,
    pub window: Entity,
}

impl Home {
    pub fn new() -> Self {
        Self::with_settings(r#"language: "en-US", pupil: """#, Box::new(in_english()))
    }

    /// Of a player who has never been asked for a name.
    pub fn of_a_newcomer() -> Self {
        Self::with_settings(r#"language: "en-US""#, Box::new(in_english()))
    }

    pub fn speaking(tag: &str) -> Self {
        let alone = LANGUAGE.write().unwrap_or_else(PoisonError::into_inner);
        Self::with_settings(&format!(r#"language: "{tag}", pupil: """#), Box::new(alone))
    }

    fn with_settings(fields: &str, _language: Box<dyn Any>) -> Self {
        let home = Self { folder: tempfile::tempdir().unwrap(), _language };
        fs::write(home.path("settings.ron"), format!("(volume_percent: 0, engineering: true, {fields})")).unwrap();
        home
    }

    pub fn path(&self, inside: &str) -> PathBuf {
        self.folder.path().join(inside)
    }

    #[track_caller]
    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    pub fn play(&self, scenario: Scenario) -> Game {
        self.start(scenario, false)
    }

    pub fn title_screen(&self) -> Game {
        self.start(Scenario::built_in("island").unwrap(), true)
    }

    fn start(&self, scenario: Scenario, title: bool) -> Game {
        let options = Options { size: SIZE.as_uvec2(), title, ..default() };
        let no_adapter = WgpuSettings { backends: None, ..default() };
        let engine = crate::engine(&options)
            .set(RenderPlugin { render_creation: no_adapter.into(), ..default() })
            .disable::<WinitPlugin>()
            // With no adapter Bevy leaves this out, and then panics when a mesh is despawned.
            .add_before::<RenderPlugin>(SyncWorldPlugin);
        let mut app = App::new();
        app.insert_resource(Adapter { kind: wgpu::DeviceType::Cpu, backend: wgpu::Backend::Noop })
            .insert_resource(Files::in_folder(self.folder.path()))
            .add_plugins((engine, crate::plugin))
            .init_resource::<LastDrawn>()
            .add_systems(
                PostUpdate,
                note_drawn.after(EguiPostUpdateSet::EndPass).before(EguiPostUpdateSet::ProcessOutput),
            )
            .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
        crate::begin(&mut app, Simulation::new(scenario.into()).unwrap(), options).unwrap();
        app.finish();
        app.cleanup();
        app.update();
        let world = app.world_mut();
        let window = world.query_filtered::<Entity, With<PrimaryWindow>>().single(world).unwrap();
        let mut game = Game { app, window };
        game.settle();
        game
    }
}

/// What a widget says, without its icon.
fn text_of(node: &AccessKitNode) -> String {
    let text = if node.role() == Role::Label { node.value() } else { node.label() };
    let is_icon = |letter: char| ('\u{e000}'..='\u{f8ff}').contains(&letter);
    text.unwrap_or_default().replace(is_icon, "").trim().to_owned()
}

impl Game {
    pub fn world(&self) -> &World {
        self.app.world()
    }

    pub fn record(&self) -> Record {
        loadpath_diagnostics::snapshot(self.world())
    }

    /// Fails the test if the game has warned the player of anything.
    #[track_caller]
    fn frame(&mut self) {
        self.app.update();
        let now_s = self.world().resource::<Time<Real>>().elapsed_secs_f64();
        for notice in self.app.world_mut().resource_mut::<Notices>().showing_at(now_s) {
            assert!(!notice.is_error, "{}", notice.text);
        }
    }

    #[track_caller]
    pub fn settle(&mut self) {
        for _ in 0..SETTLING_FRAMES {
            self.frame();
        }
        self.wait_until("the world is ready", |game| game.world().resource::<Pace>().is_ready());
    }

    #[track_caller]
    pub fn wait_until(&mut self, what: &str, done: impl Fn(&Self) -> bool) {
        let deadline = Instant::now() + PATIENCE;
        while !done(self) {
            assert!(Instant::now() < deadline, "waited in vain until {what}; the screen has {:#?}", self.texts());
            self.frame();
        }
    }

    /// The text and the place of each wanted widget, in the last frame.
    fn widgets(&self, wanted: impl Fn(&AccessKitNode) -> bool) -> Vec<(String, egui::Rect)> {
        let output = self.world().try_query::<&EguiOutput>().unwrap().single(self.world()).unwrap();
        let tree = kittest::State::new(self.tree());
        let (unused, mut found) = (EventQueue::default(), Vec::new());
        let root = Node::new(tree.root(), &unused, output.pixels_per_point);
        for node in root.query_all_by(|node| node.bounding_box().is_some()) {
            if wanted(&node.accesskit_node()) {
                found.push((text_of(&node.accesskit_node()), node.rect() * output.pixels_per_point));
            }
        }
        found
    }

    fn texts(&self) -> Vec<String> {
        self.widgets(|_| true).into_iter().map(|(text, _)| text).filter(|text| !text.is_empty()).collect()
    }

    pub fn drawn(&self) -> Vec<Drawn> {
        self.world().resource::<LastDrawn>().0.clone()
    }

    /// What a screen reader is told, as of the last frame.
    pub fn tree(&self) -> egui::accesskit::TreeUpdate {
        let output = self.world().try_query::<&EguiOutput>().unwrap().single(self.world()).unwrap();
        output.platform_output.accesskit_update.clone().unwrap()
    }

    pub fn shows(&self, text: &str) -> bool {
        self.texts().iter().any(|shown| shown.contains(text))
    }

    #[track_caller]
    pub fn wait_for(&mut self, text: &str) {
        self.wait_until(&format!("“{text}” is shown"), |game| game.shows(text));
    }

    /// The middle of a widget, once it can be used and has stopped moving.
    #[track_caller]
    fn locate(&mut self, what: &str, wanted: impl Fn(&AccessKitNode) -> bool) -> Vec2 {
        let usable = |node: &AccessKitNode| wanted(node) && !node.is_disabled();
        self.wait_until(&format!("“{what}” can be used"), |game| !game.widgets(usable).is_empty());
        self.settle();
        let middle = self.widgets(usable)[0].1.center();
        Vec2::new(middle.x, middle.y)
    }

    /// Where a button, a switch or a slider is. Its name is given in English, and may be followed by its key, in brackets.
    #[track_caller]
    pub fn place(&mut self, name: &str) -> Vec2 {
        let name = &tr(name);
        self.locate(name, |node| {
            let text = text_of(node);
            node.role() != Role::Label && (text == *name || text.starts_with(&format!("{name} (")))
        })
    }

    #[track_caller]
    pub fn press(&mut self, name: &str) {
        let place = self.place(name);
        self.click_pixel(place);
    }

    /// Clicks the first text field, and types in it.
    #[track_caller]
    pub fn type_text(&mut self, text: &str) {
        let field =
            self.locate("a text field", |node| matches!(node.role(), Role::TextInput | Role::MultilineTextInput));
        self.click_pixel(field);
        for letter in text.chars() {
            self.stroke(KeyCode::Unidentified(NativeKeyCode::Unidentified), Some(letter));
        }
        self.settle();
    }

    #[track_caller]
    pub fn key(&mut self, key: KeyCode) {
        self.stroke(key, None);
        self.settle();
    }

    /// Presses the key in a place, on a keyboard where it bears this letter.
    #[track_caller]
    pub fn lettered_key(&mut self, place: KeyCode, letter: char, ctrl: bool) {
        let (window, logical_key) = (self.window, Key::Control);
        let hold = |state| KeyboardInput {
            key_code: KeyCode::ControlLeft,
            logical_key: logical_key.clone(),
            state,
            text: None,
            repeat: false,
            window,
        };
        if ctrl {
            self.send(hold(ButtonState::Pressed));
        }
        self.stroke(place, Some(letter));
        if ctrl {
            self.send(hold(ButtonState::Released));
        }
        self.settle();
    }

    #[track_caller]
    fn stroke(&mut self, key_code: KeyCode, letter: Option<char>) {
        let text = letter.map(|letter| letter.to_string().into());
        let logical_key = text.clone().map_or(Key::Unidentified(NativeKey::Unidentified), Key::Character);
        for state in [ButtonState::Pressed, ButtonState::Released] {
            let (logical_key, text, window) = (logical_key.clone(), text.clone(), self.window);
            self.send(KeyboardInput { key_code, logical_key, state, text, repeat: false, window });
        }
    }

    /// Clicks where a point of the world is drawn.
    #[track_caller]
    pub fn click(&mut self, x: f32, y: f32, z: f32) {
        let mut cameras = self.world().try_query_filtered::<(&Camera, &GlobalTransform), With<Camera3d>>().unwrap();
        let (camera, eye) = cameras.single(self.world()).unwrap();
        self.click_pixel(camera.world_to_viewport(eye, Vec3::new(x, y, z)).unwrap());
    }

    #[track_caller]
    pub fn click_pixel(&mut self, position: Vec2) {
        let window = self.window;
        self.app.world_mut().get_mut::<Window>(window).unwrap().set_cursor_position(Some(position));
        self.send(CursorMoved { window, position, delta: None });
        for state in [ButtonState::Pressed, ButtonState::Released] {
            self.send(MouseButtonInput { button: MouseButton::Left, state, window });
        }
        self.settle();
    }

    /// Turns the wheel over the card on the right. It scrolls down for a negative number.
    #[track_caller]
    pub fn scroll_panel(&mut self, pixels: f32) {
        let (window, position) = (self.window, Vec2::new(SIZE.x - 24.0, 200.0));
        self.app.world_mut().get_mut::<Window>(window).unwrap().set_cursor_position(Some(position - 30.0));
        self.send(CursorMoved { window, position: position - 30.0, delta: None });
        self.send(MouseWheel { unit: MouseScrollUnit::Pixel, x: 0.0, y: pixels, window, phase: TouchPhase::Moved });
        (0..4).for_each(|_| self.settle());
    }

    #[track_caller]
    pub fn drop_file(&mut self, path_buf: PathBuf) {
        self.send(FileDragAndDrop::DroppedFile { window: self.window, path_buf });
        self.settle();
    }

    /// Writes an event both ways, as winit does, and runs the frame that reads it.
    #[track_caller]
    pub fn send<M: Message + Clone + Into<WindowEvent>>(&mut self, event: M) {
        self.app.world_mut().write_message::<WindowEvent>(event.clone().into());
        self.app.world_mut().write_message(event);
        self.frame();
    }
}
