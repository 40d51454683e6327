//! What is on the screen. A page or a panel names itself, so that no list here has to know it.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{Frame, WorldReplaced};

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    /// The menu, over a world that is only for show. It ends when the player opens one.
    Title,
    /// The menu, over the player's own world.
    Menu,
    #[default]
    Playing,
}

/// The page that is open in front of the screen, by its heading.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Page(Option<&'static str>);

/// The panel that is open beside the world.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct SidePanel(Option<&'static str>);

impl Page {
    pub const NONE: Self = Self(None);

    pub const fn named(heading: &'static str) -> Self {
        Self(Some(heading))
    }

    pub fn heading(self) -> &'static str {
        self.0.unwrap_or_default()
    }
}

impl SidePanel {
    pub const NONE: Self = Self(None);

    pub const fn named(name: &'static str) -> Self {
        Self(Some(name))
    }
}

/// Reads what is in front of the world.
#[derive(SystemParam)]
pub struct Menus<'w> {
    screen: Res<'w, State<Screen>>,
    page: Res<'w, State<Page>>,
}

impl Menus<'_> {
    pub fn screen(&self) -> Screen {
        *self.screen.get()
    }

    pub fn has_page(&self) -> bool {
        *self.page.get() != Page::NONE
    }

    pub fn cover_world(&self) -> bool {
        self.screen() != Screen::Playing || self.has_page()
    }
}

pub fn plugin(app: &mut App) {
    app.init_state::<Screen>()
        .init_state::<Page>()
        .init_state::<SidePanel>()
        .add_observer(leave_menus)
        .add_systems(Update, log_changes.in_set(Frame::Read));
}

fn leave_menus(_: On<WorldReplaced>, screen: ResMut<NextState<Screen>>, page: ResMut<NextState<Page>>) {
    NextState::set_if_neq(screen.into_inner(), Screen::Playing);
    NextState::set_if_neq(page.into_inner(), Page::NONE);
}

fn log_changes(page: Res<State<Page>>, panel: Res<State<SidePanel>>, mut logged: Local<[Option<&'static str>; 2]>) {
    for ((kind, now), before) in [("Page", page.get().0), ("Panel", panel.get().0)].into_iter().zip(&mut *logged) {
        if std::mem::replace(before, now) != now {
            debug!("{kind}: {}", now.map_or("None".into(), |name| format!("Some({name})")));
        }
    }
}
