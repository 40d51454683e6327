//! How a tool describes itself.

use bevy::prelude::*;

/// A tool's name, how it is held, and how it is aimed. Two tools with the same id are the same tool.
#[derive(Clone, Copy, Debug)]
pub struct Tool {
    pub(super) id: &'static str,
    pub(super) name: &'static str,
    pub(super) hint: &'static str,
    pub(super) group: Option<ToolGroup>,
    /// Its place among its group's tabs, if it has one.
    pub(super) tab: Option<u8>,
    pub(super) usage: Usage,
    pub(super) target: Target,
    pub(super) meets_water: bool,
    pub(super) air: Air,
    pub(super) preview: Preview,
    pub(super) color: Color,
    pub(super) on_bench: bool,
    pub(super) draws_flat: bool,
    pub(super) is_for_sandbox: bool,
}

/// One button of the tool bar. Its key steps through the tools that are in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ToolGroup {
    pub(super) slot: u8,
    pub(super) name: &'static str,
    pub(super) icon: &'static str,
    pub(super) key: KeyCode,
    pub(super) listed_as: &'static str,
    pub(super) purpose: Purpose,
    /// A challenge offers it only if it sells one of these.
    pub(super) wares: &'static [&'static str],
}

/// What the player wants to do. The tool bar has a section for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Purpose {
    Play,
    Shape,
    Pour,
    Construct,
    Examine,
}

/// When a tool acts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    Click,
    /// Many times a second while the button is down. The whole stroke is one step to undo.
    Hold,
    /// At the end of a drag, or on the second of two clicks.
    Drag,
}

/// What a tool can be aimed at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Anything,
    /// Only the ground, through whatever stands on it.
    Land,
    /// Anything, and a beam need not be hit exactly, since the tool snaps to its ends.
    BeamEnds,
}

/// Whether a drag can end in empty air.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Air {
    Never,
    /// Where nothing is nearer, in the upright or level plane that the player has chosen.
    WhereEmpty,
    /// Always, level with its start.
    Level,
}

/// What is shown under the cursor, apart from what the tool draws for itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Preview {
    Nothing,
    /// What would be built, or else the point that the tool snaps to.
    Edit,
    /// The solid under the cursor.
    Solid,
}

impl Tool {
    /// A tool that acts on a click and previews its edit. The hint is one line that says how to use it.
    /// A control in braces, such as `{Undo}`, shows as its key.
    pub const fn new(name: &'static str, hint: &'static str) -> Self {
        Self {
            id: name,
            name,
            hint,
            group: None,
            tab: None,
            usage: Usage::Click,
            target: Target::Anything,
            meets_water: false,
            air: Air::Never,
            preview: Preview::Edit,
            color: Color::srgb(1.0, 0.9, 0.55),
            on_bench: false,
            draws_flat: false,
            is_for_sandbox: false,
        }
    }

    /// Shows it by another name than its id, which may be one that another tool has too.
    pub const fn shown_as(self, name: &'static str) -> Self {
        Self { name, ..self }
    }

    /// Puts it under a button of the tool bar. Lower places come first.
    pub const fn in_group(self, group: ToolGroup, place: u8) -> Self {
        Self { group: Some(group), tab: Some(place), ..self }
    }

    /// Lights a button of the tool bar while it is in hand, though that button does not offer it.
    pub(crate) const fn behind(self, group: ToolGroup) -> Self {
        Self { group: Some(group), tab: None, ..self }
    }

    pub const fn used_by(self, usage: Usage) -> Self {
        Self { usage, ..self }
    }

    pub const fn aimed_at(self, target: Target) -> Self {
        Self { target, ..self }
    }

    /// Aims it at the surface of water, and not at the bed.
    pub const fn meeting_water(self) -> Self {
        Self { meets_water: true, ..self }
    }

    pub const fn in_air(self, air: Air) -> Self {
        Self { air, ..self }
    }

    pub const fn previewing(self, preview: Preview) -> Self {
        Self { preview, ..self }
    }

    /// The color of its [`Outline`](super::Outline).
    pub const fn colored(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// In the side view its clicks make a chain, and what it builds is made on both sides.
    pub(crate) const fn drawing_flat(self) -> Self {
        Self { draws_flat: true, ..self }
    }

    /// No challenge offers it.
    pub(crate) const fn for_sandbox(self) -> Self {
        Self { is_for_sandbox: true, ..self }
    }

    /// Lets it work on the tube-sort bench, which is too small for most tools.
    pub const fn on_bench(self) -> Self {
        Self { on_bench: true, ..self }
    }
}

impl PartialEq for Tool {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl ToolGroup {
    /// Each section of the bar is in order of `slot`, and the game's own buttons have 0 to 12. The settings file knows
    /// the key by its slot too. The player can change `key`, and no other control may begin with it.
    pub const fn new(slot: u8, name: &'static str, icon: &'static str, key: KeyCode) -> Self {
        Self { slot, name, icon, key, listed_as: name, purpose: Purpose::Play, wares: &[] }
    }

    /// The wares are a challenge's `works`, and `earth`, `planting`, `materials` or `live`.
    pub(crate) const fn serving(self, purpose: Purpose, wares: &'static [&'static str]) -> Self {
        Self { purpose, wares, ..self }
    }

    /// Its line in the list of keys, if not its name.
    pub const fn listed_as(self, listed_as: &'static str) -> Self {
        Self { listed_as, ..self }
    }
}
