//! Registering a tool.

use std::collections::BTreeMap;

use bevy::{ecs::system::ScheduleSystem, prelude::*};
use bevy_egui::EguiPrimaryContextPass;
use loadpath_sim::Edit;

use super::{Gesture, Tool, ToolGroup, ToolSystems, Toolbox, bar::OptionCards, gesture::Planned};
use crate::input::{Chord, Control, RegisterKeys};

/// The buttons of the tool bar by slot, each with its tools in order.
#[derive(Resource, Default)]
pub struct Rack(pub(super) BTreeMap<u8, (ToolGroup, Vec<Tool>)>);

impl Rack {
    pub fn names(&self) -> Vec<&'static str> {
        self.0.values().flat_map(|(_, tools)| tools).map(|tool| tool.name).collect()
    }

    pub fn named(&self, name: &str) -> Option<Tool> {
        self.0.values().flat_map(|(_, tools)| tools).find(|tool| tool.name.eq_ignore_ascii_case(name)).copied()
    }
}

pub trait RegisterTool {
    /// Puts a tool in the tool bar, and its key in the list of keys.
    ///
    /// # Panics
    /// If its group's slot or key belongs to another.
    fn add_tool(&mut self, tool: Tool) -> ToolBuilder<'_>;
}

/// Gives a tool its systems. Each runs only while the tool is in hand, and may read the [`Gesture`].
pub struct ToolBuilder<'a> {
    app: &'a mut App,
    tool: Tool,
}

/// A run condition.
pub fn in_hand(tool: Tool) -> impl Fn(Res<Toolbox>) -> bool + Clone {
    move |toolbox| toolbox.in_hand() == tool
}

impl RegisterTool for App {
    fn add_tool(&mut self, tool: Tool) -> ToolBuilder<'_> {
        if let Some(group) = tool.group.filter(|_| tool.tab.is_some()) {
            if self.world().resource::<Rack>().0.get(&group.slot).is_none_or(|(known, _)| *known != group) {
                self.add_control(Control::Tools(group.slot), Chord::plain(group.key), group.listed_as);
            }
            let mut rack = self.world_mut().resource_mut::<Rack>();
            let (_, tools) = rack.0.entry(group.slot).or_insert((group, Vec::new()));
            tools.push(tool);
            tools.sort_by_key(|tool| tool.tab);
        }
        ToolBuilder { app: self, tool }
    }
}

impl ToolBuilder<'_> {
    /// A system that returns the edit that the tool would make just now. It runs in every frame, for the preview.
    pub fn edit<Marker>(self, plan: impl IntoSystem<(), Option<Edit>, Marker>) -> Self {
        let keep = |In(edit): In<Option<Edit>>, mut planned: ResMut<Planned>| planned.0 = edit;
        self.app.add_systems(Update, plan.pipe(keep).in_set(ToolSystems::Plan).run_if(in_hand(self.tool)));
        self
    }

    /// A system that draws under the cursor, with the [`Outline`](super::Outline).
    pub fn preview<Marker>(self, draw: impl IntoScheduleConfigs<ScheduleSystem, Marker>) -> Self {
        self.app.add_systems(Update, draw.in_set(ToolSystems::Preview).run_if(in_hand(self.tool)));
        self
    }

    /// A system that runs when the tool is used, for what is not an edit.
    pub fn on_use<Marker>(self, act: impl IntoScheduleConfigs<ScheduleSystem, Marker>) -> Self {
        let fires = |gesture: Res<Gesture>| gesture.fires;
        self.app.add_systems(Update, act.in_set(ToolSystems::Use).run_if(in_hand(self.tool)).run_if(fires));
        self
    }

    /// A system that draws the tool's settings, with the [`OptionsCard`](super::OptionsCard).
    pub fn options<Marker>(self, draw: impl IntoScheduleConfigs<ScheduleSystem, Marker>) -> Self {
        self.app.add_systems(EguiPrimaryContextPass, draw.in_set(OptionCards).run_if(in_hand(self.tool)));
        self
    }
}
