//! The tool in hand, and turning clicks, holds and drags into uses of it.

use bevy::prelude::*;
use loadpath_core::Id;
use loadpath_sim::{Edit, Origin};

use super::{Aim, SNAP_M, Tool, ToolSystems, Usage, aim::Aiming, rack::Rack};
use crate::{
    base::{Frame, WorldReplaced, next_after},
    camera::Stance,
    editing::MakeEdit,
    input::{Chord, Control, Escape, Pointer, Presses, RegisterKeys, Steering},
};

/// A held tool makes an edit this often, which keeps the log small.
pub const DAB_S: f32 = 0.05;
/// However slow the frame, one dab does no more than this much work.
const LONGEST_DAB_S: f32 = 0.25;
/// The cursor must move this many pixels for a press and release to be a drag.
const DRAG_PIXELS: f32 = 6.0;

#[derive(Resource)]
pub struct Toolbox {
    in_hand: Tool,
    /// Solids that the tool is aimed through, until another is picked.
    pub looks_through: Vec<Id>,
    /// Where the present stroke or drag began, in the world and on the screen.
    start: Option<(Aim, Vec2)>,
    /// Where the button last went down.
    pressed: Option<(Aim, Vec2)>,
    /// Whether `start` is only the end of the last beam of a chain.
    is_chained: bool,
    since_dab_s: f32,
}

/// What the player is doing with the tool in hand, in this frame.
#[derive(Resource, Default)]
pub struct Gesture {
    /// What the cursor is on. It is `None` over the sky or a panel.
    pub aim: Option<Aim>,
    /// Where the present stroke or drag began.
    pub start: Option<Aim>,
    /// How long a held tool has acted for since it last made an edit.
    pub seconds: f32,
    /// What the cursor was last on, in this world.
    pub(crate) last_aim: Option<Aim>,
    /// The ray through the cursor, if the tool has the pointer.
    pub(crate) ray: Option<Ray3d>,
    /// Whether the tool is used now.
    pub(super) fires: bool,
    /// Whether its edit is more of the last undo step.
    pub(crate) same_step: bool,
}

/// The edit that the tool in hand would make.
#[derive(Resource, Default)]
pub(super) struct Planned(pub Option<Edit>);

impl Toolbox {
    pub fn holding(tool: Tool) -> Self {
        Self {
            in_hand: tool,
            looks_through: Vec::new(),
            start: None,
            pressed: None,
            is_chained: false,
            since_dab_s: 0.0,
        }
    }

    pub fn in_hand(&self) -> Tool {
        self.in_hand
    }

    pub fn pick(&mut self, tool: Tool) {
        debug!("Tool: {}", tool.id);
        *self = Self::holding(tool);
    }
}

impl Gesture {
    /// The cursor resting on something, for testing a tool with no window.
    pub fn at(aim: Aim) -> Self {
        Self { aim: Some(aim), ..default() }
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Gesture>()
        .init_resource::<Planned>()
        .add_control(Control::UseTool, Chord::plain(KeyCode::Enter), "Use the tool mid-screen")
        .add_observer(reset)
        .add_systems(
            Update,
            (pick_by_key, drop_drag, drop_on_new_view.run_if(resource_changed::<Stance>)).in_set(Frame::Input),
        )
        .add_systems(Update, (read.in_set(ToolSystems::Aim), commit.in_set(ToolSystems::Commit)));
}

fn reset(_: On<WorldReplaced>, mut toolbox: ResMut<Toolbox>, mut gesture: ResMut<Gesture>) {
    (toolbox.start, *gesture) = (None, default());
}

/// The same drag would mean something else from another view.
fn drop_on_new_view(mut toolbox: ResMut<Toolbox>) {
    toolbox.start = None;
}

fn drop_drag(mut escape: ResMut<Escape>, mut toolbox: ResMut<Toolbox>) {
    if escape.is_pressed() && toolbox.start.take().is_some() {
        escape.mark_used();
    }
}

fn pick_by_key(presses: Res<Presses>, rack: Res<Rack>, mut toolbox: ResMut<Toolbox>) {
    for (_, (_, tools)) in rack.0.iter().filter(|&(&slot, _)| presses.contains(Control::Tools(slot))) {
        let next = next_after(tools, toolbox.in_hand);
        toolbox.pick(next);
    }
}

fn read(
    mut toolbox: ResMut<Toolbox>,
    mut gesture: ResMut<Gesture>,
    mut planned: ResMut<Planned>,
    pointer: Res<Pointer>,
    steering: Res<Steering>,
    origin: Res<Origin>,
    time: Res<Time<Real>>,
    aiming: Aiming,
) {
    let tool = toolbox.in_hand;
    let is_offered = origin.scenario.bench.is_none() || tool.on_bench;
    let cursor = pointer.unclaimed().filter(|_| is_offered && !steering.taken);
    let aim = cursor
        .and_then(|(ray, _)| aiming.find(tool, ray, toolbox.start.map(|(start, _)| start), &toolbox.looks_through));
    let here = aim.zip(cursor.map(|(_, pixel)| pixel));

    toolbox.since_dab_s += time.delta_secs();
    let begins =
        pointer.pressed && (tool.usage == Usage::Hold || (tool.usage == Usage::Drag && toolbox.start.is_none()));
    if begins {
        (toolbox.start, toolbox.since_dab_s) = (here, 2.0 * DAB_S);
        toolbox.is_chained = false;
        aim.inspect(|aim| debug!("Began at {}", aim.point));
    }
    if pointer.pressed {
        toolbox.pressed = here;
    }
    let is_dragged = toolbox.pressed.zip(here).is_some_and(|(from, to)| from.1.distance(to.1) > DRAG_PIXELS);
    if toolbox.is_chained && is_dragged && (pointer.down || pointer.released) {
        (toolbox.start, toolbox.is_chained) = (toolbox.pressed, false);
    }
    let fires = match (tool.usage, toolbox.start.zip(here)) {
        (Usage::Click, _) => pointer.pressed && cursor.is_some(),
        (Usage::Hold, Some(_)) => (begins || pointer.down) && toolbox.since_dab_s >= DAB_S,
        // Either drag and let go, or click at each end.
        (Usage::Drag, Some(((start, _), (end, _)))) if pointer.by_key => {
            pointer.released && start.point.distance(end.point) > SNAP_M
        }
        (Usage::Drag, Some(((_, from), (_, to)))) => pointer.released && from.distance(to) > DRAG_PIXELS,
        (_, None) => false,
    };
    planned.0 = None;
    *gesture = Gesture {
        aim,
        start: toolbox.start.map(|(start, _)| start),
        seconds: toolbox.since_dab_s.min(LONGEST_DAB_S),
        last_aim: aim.or(gesture.last_aim),
        ray: cursor.map(|(ray, _)| ray),
        fires,
        same_step: tool.usage == Usage::Hold && !begins,
    };
    if fires {
        toolbox.since_dab_s = 0.0;
    }
    // A click goes on from where the last beam ended, and a second click there ends the chain.
    let ends_chain = toolbox.is_chained && pointer.released && cursor.is_some();
    if (tool.usage == Usage::Hold && !pointer.down) || (tool.usage == Usage::Drag && fires) || ends_chain {
        toolbox.is_chained = fires && !is_dragged && tool.draws_flat && aiming.eye.side_view().is_some();
        toolbox.start = here.filter(|_| toolbox.is_chained);
    }
}

fn commit(gesture: Res<Gesture>, mut planned: ResMut<Planned>, mut edits: MessageWriter<MakeEdit>) {
    if let Some(edit) = planned.0.take_if(|_| gesture.fires) {
        edits.write(MakeEdit::continuing(edit, gesture.same_step));
    }
}
