//! The flat view from the side, in which a structure is drawn as on paper.

use bevy::{camera::ScalingMode, prelude::*, window::PrimaryWindow};
use loadpath_sim::{Origin, Viewpoint};
use loadpath_terrain::Terrain;

use super::{LookButton, Stance, TakeStance};
use crate::{
    base::{Frame, WorldReplaced},
    input::{Chord, Control, Pointer, RegisterKeys, Steering, pressed},
    ui::SIDE_WIDTH,
};

/// Whatever is farther than this in front of the plane is cut away.
const IN_FRONT_M: f32 = 5.0;
/// With no perspective, depth is even, so a far plane at the horizon would be too coarse.
const DEPTH_M: f32 = 3000.0;
/// It stands in for the sky, which is beyond that.
const BACKDROP: Color = Color::srgb(0.8, 0.89, 0.95);
const HEIGHTS_M: [f32; 2] = [2.0, 400.0];
/// A site is shown with this much ground on each side of it.
const MARGIN_M: f32 = 4.5;

/// A site that climbs is shown with this much over it, between cards that take this much of the height.
const HEADROOM_M: f32 = 3.0;
const CARDS_PX: f32 = 400.0;

/// On the camera, while it looks from the side.
#[derive(Component, Clone, Copy)]
pub struct SideView {
    /// A point of the plane that is drawn in. It is also the middle for symmetry.
    pub center: Vec3,
    /// To the right.
    pub along: Vec3,
    /// The middle of the window, and the height that it shows.
    pub(super) focus: Vec3,
    pub height_m: f32,
    pub(super) left_from: Viewpoint,
}

/// With the view to go back to.
#[derive(Event)]
pub(super) struct EnterSideView(pub Viewpoint);

/// Looks along the other axis of the map.
#[derive(Event)]
pub struct TurnSideView;

/// How a challenge was last seen from the side.
#[derive(Resource, Default)]
struct Remembered(Option<SideView>);

impl SideView {
    /// Toward the camera.
    pub fn normal(&self) -> Vec3 {
        self.along.cross(Vec3::Y)
    }

    /// The point of the plane that is drawn at the same place.
    pub fn flatten(&self, point: Vec3) -> Vec3 {
        point - (point - self.center).project_onto_normalized(self.normal())
    }
}

pub fn plugin(app: &mut App) {
    let toggle = |stance: Res<Stance>, mut take: MessageWriter<TakeStance>| {
        take.write(TakeStance(if *stance == Stance::Side { Stance::Orbit } else { Stance::Side }));
    };
    app.insert_resource(ClearColor(BACKDROP))
        .init_resource::<Remembered>()
        .add_control(Control::SideView, Chord::plain(KeyCode::KeyF), "Flat view from the side")
        .add_observer(enter)
        .add_observer(turn)
        .add_observer(|_: On<WorldReplaced>, mut remembered: ResMut<Remembered>| remembered.0 = None)
        .add_systems(Update, (toggle.run_if(pressed(Control::SideView)), steer).in_set(Frame::Input))
        .add_systems(PostUpdate, place.before(bevy::camera::CameraUpdateSystems).before(TransformSystems::Propagate));
}

/// A challenge's site is seen along its longer side, clear of the cards. Elsewhere the plane goes through what was looked at.
fn enter(
    entered: On<EnterSideView>,
    camera: Single<Entity, With<Camera3d>>,
    window: Single<&Window, With<PrimaryWindow>>,
    (origin, terrain, remembered): (Res<Origin>, Res<Terrain>, Res<Remembered>),
    mut commands: Commands,
) {
    let (left_from, gaze) = (entered.0, entered.0.look_at - entered.0.at);
    let along = Vec3::AXES[gaze.with_y(0.0).abs().max_position()].cross(Vec3::Y).abs();
    let center = left_from.look_at.round();
    let mut side = SideView { center, along, focus: center, height_m: 0.8 * gaze.length(), left_from };
    if let Some(site) =
        origin.scenario.challenge.as_ref().map(|challenge| Rect::from_corners(challenge.site.0, challenge.site.1))
    {
        let (along, length_m) =
            (if site.width() >= site.height() { Vec3::X } else { Vec3::Z }, site.size().max_element());
        let center = site.center().extend(0.0).xzy();
        let ends_m =
            [-0.5, 0.5].map(|end| terrain.height_at((center + along * end * length_m).xz()).unwrap_or_default());
        let card_px = SIDE_WIDTH + 40.0;
        let m_per_px = (length_m + 2.0 * MARGIN_M) / (window.width() - card_px).max(card_px);
        let m_per_px =
            m_per_px.max(((ends_m[0] - ends_m[1]).abs() + HEADROOM_M) / (window.height() - CARDS_PX).max(100.0));
        let focus = center.with_y(ends_m[0].midpoint(ends_m[1]) - 70.0 * m_per_px) + along * 0.5 * card_px * m_per_px;
        let fitted = SideView { center, along, focus, height_m: m_per_px * window.height(), left_from };
        side = SideView { left_from, ..remembered.0.unwrap_or(fitted) };
    }
    commands.entity(*camera).insert(side);
}

fn turn(_: On<TurnSideView>, mut side: Single<&mut SideView>) {
    let along = side.normal().abs();
    (side.focus, side.along) = (side.center.with_y(side.focus.y), along);
}

fn steer(
    mut side: Single<&mut SideView>,
    (pointer, steering, button): (Res<Pointer>, Res<Steering>, Res<LookButton>),
    mouse: Res<ButtonInput<MouseButton>>,
    window: Single<&Window, With<PrimaryWindow>>,
    time: Res<Time<Real>>,
    mut mouse_was_at: Local<Option<Vec2>>,
) {
    let (from, seconds) = (std::mem::replace(&mut *mouse_was_at, pointer.mouse_at), time.delta_secs().min(0.1));
    let is_dragged = button.is_dragging(&mouse, &pointer);
    let dragged = from.zip(pointer.mouse_at).filter(|_| is_dragged).map(|(from, to)| (from - to) / window.height());
    let by_keys = (steering.travel.xz() + steering.look * Vec2::new(1.0, -1.0)) * seconds;
    let shift = (dragged.unwrap_or_default() + by_keys - Vec2::X * 0.06 * pointer.scroll.x) * side.height_m;
    side.focus = side.focus + side.along * shift.x - Vec3::Y * shift.y;
    side.height_m = (side.height_m * (1.0 + 1.5 * steering.zoom * seconds) * 0.88_f32.powf(pointer.scroll.y))
        .clamp(HEIGHTS_M[0], HEIGHTS_M[1]);
}

fn place(camera: Single<(&SideView, &mut Transform, &mut Projection)>, mut remembered: ResMut<Remembered>) {
    let (side, mut eye, mut lens) = camera.into_inner();
    *eye = Transform::from_translation(side.focus + side.normal() * IN_FRONT_M).looking_to(-side.normal(), Vec3::Y);
    *lens = Projection::Orthographic(OrthographicProjection {
        far: DEPTH_M,
        scaling_mode: ScalingMode::FixedVertical { viewport_height: side.height_m },
        ..OrthographicProjection::default_3d()
    });
    remembered.0 = Some(*side);
}
