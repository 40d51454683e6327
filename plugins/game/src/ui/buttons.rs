//! The entries of the menu and the buttons of the top bar. Each is an entity that its feature spawns and observes.

use bevy::{prelude::*, state::state::FreelyMutableState};
use bevy_egui::EguiPrimaryContextPass;

use super::Cards;
use crate::{
    base::{Frame, Page},
    input::{Control, pressed},
};

/// A menu entry or a button has been clicked.
#[derive(EntityEvent)]
pub struct Chosen {
    pub entity: Entity,
}

#[derive(Component, Clone, Copy)]
pub struct MenuEntry {
    /// Lower ones come first.
    pub place: u8,
    pub icon: &'static str,
    pub name: &'static str,
    pub about: &'static str,
}

/// The runs of buttons in the top bar, from the left. The timeline lies between `Time` and `Failure`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cluster {
    History,
    Time,
    Failure,
    Panels,
    /// They are shown, in a second row, only to a player who has asked for them.
    Engineering,
}

#[derive(Component, Clone, Copy)]
pub struct BarButton {
    pub cluster: Cluster,
    /// Lower ones come first.
    pub place: u8,
    pub face: Face,
}

/// How a button of the top bar looks just now.
#[derive(Clone, Copy, Default)]
pub struct Face {
    pub icon: &'static str,
    /// Under the icon.
    pub word: &'static str,
    pub tip: &'static str,
    /// The tip gives this control's key.
    pub control: Option<Control>,
    pub lit: bool,
    pub disabled: bool,
    pub hidden: bool,
}

impl Face {
    pub fn new(icon: &'static str, word: &'static str, tip: &'static str, control: Control) -> Self {
        Self { icon, word, tip, control: Some(control), ..default() }
    }
}

/// A button that opens and closes something.
#[derive(Clone, Copy)]
pub struct Switch {
    pub cluster: Cluster,
    /// Lower ones come first.
    pub place: u8,
    pub icon: &'static str,
    pub word: &'static str,
    pub tip: &'static str,
    /// Works the switch too.
    pub control: Option<Control>,
}

pub trait RegisterUi {
    /// Adds an entry to the menu, which opens a page.
    fn add_page(&mut self, page: Page, entry: MenuEntry) -> &mut Self;

    /// Adds a button to the top bar, which writes a message. `face` is a system that says how it looks.
    fn add_button<Marker>(
        &mut self,
        cluster: Cluster,
        place: u8,
        face: impl IntoSystem<(), Face, Marker>,
        message: impl Message + Clone,
    ) -> &mut Self;

    /// Adds a button to the top bar, which flips a state between two of its values.
    fn add_switch<S: FreelyMutableState + Copy>(&mut self, switch: Switch, on: S, off: S) -> &mut Self;
}

impl RegisterUi for App {
    fn add_page(&mut self, page: Page, entry: MenuEntry) -> &mut Self {
        self.world_mut().spawn(entry).observe(move |_: On<Chosen>, mut next: ResMut<NextState<Page>>| next.set(page));
        self
    }

    fn add_button<Marker>(
        &mut self,
        cluster: Cluster,
        place: u8,
        face: impl IntoSystem<(), Face, Marker>,
        message: impl Message + Clone,
    ) -> &mut Self {
        let write = move |_: On<Chosen>, mut commands: Commands| _ = commands.write_message(message.clone());
        let button = spawn_button(self, cluster, place, face);
        self.world_mut().entity_mut(button).observe(write);
        self
    }

    fn add_switch<S: FreelyMutableState + Copy>(&mut self, switch: Switch, on: S, off: S) -> &mut Self {
        let Switch { cluster, place, icon, word, tip, control } = switch;
        let face = move |now: Res<State<S>>| Face { icon, word, tip, control, lit: *now.get() == on, ..default() };
        let flip = move |_: On<Chosen>, now: Res<State<S>>, mut next: ResMut<NextState<S>>| {
            next.set(if *now.get() == on { off } else { on });
        };
        let entity = spawn_button(self, cluster, place, face);
        self.world_mut().entity_mut(entity).observe(flip);
        if let Some(control) = control {
            let choose = move |mut commands: Commands| commands.trigger(Chosen { entity });
            self.add_systems(Update, choose.in_set(Frame::Input).run_if(pressed(control)));
        }
        self
    }
}

fn spawn_button<Marker>(app: &mut App, cluster: Cluster, place: u8, face: impl IntoSystem<(), Face, Marker>) -> Entity {
    let entity = app.world_mut().spawn(BarButton { cluster, place, face: default() }).id();
    let wear = move |In(face): In<Face>, mut buttons: Query<&mut BarButton>| {
        if let Ok(mut button) = buttons.get_mut(entity) {
            button.face = face;
        }
    };
    app.add_systems(EguiPrimaryContextPass, face.pipe(wear).before(Cards::Top));
    entity
}
