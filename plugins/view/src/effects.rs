//! Dust, steam, spray and flame. They are decoration, timed by the simulation's clock so that
//! they pause and slow down with it. Each system in [`sources`] asks for puffs, which live here.

mod sources;

use bevy::{mesh::MeshTag, prelude::*};
use rand::{RngExt, SeedableRng, rngs::SmallRng};

use crate::{
    Quality, ViewSystems, interpolation::DrawnTime, schedule::Scenery, shading::PuffMaterial, textures::NOISE,
};

/// After a longer frame, or a jump in time, only this much is made up for.
const LONGEST_FRAME_S: f64 = 0.5;

/// How a puff looks and moves.
#[derive(Clone, Copy)]
struct PuffKind {
    /// sRGB and opacity.
    color: [u8; 4],
    life_s: f32,
    /// Its size at the end, over that at the start.
    growth: f32,
    lift_m_s2: f32,
    scatter_m_s: f32,
}

/// A request for puffs in this frame.
#[derive(Message)]
struct Emission {
    kind: PuffKind,
    at: Vec3,
    velocity: Vec3,
    size_m: f32,
    /// How many, on average. A fraction is the chance of one more.
    expected: f32,
}

#[derive(Component)]
#[require(Scenery, MeshTag)]
struct Puff {
    kind: PuffKind,
    from: Vec3,
    velocity: Vec3,
    size_m: f32,
    born_s: f64,
}

/// The world's time in this frame.
#[derive(Resource, Default)]
struct PuffClock {
    seconds: f64,
    elapsed_s: f32,
}

#[derive(Resource)]
struct Emitter {
    look: (Mesh3d, MeshMaterial3d<PuffMaterial>),
    random: SmallRng,
}

pub fn plugin(app: &mut App) {
    let emit = (
        sources::breaks,
        sources::steam_and_vents,
        sources::fires,
        sources::splashes,
        sources::slides,
        sources::burning_trees,
        sources::white_water,
        spawn,
    )
        .chain()
        .run_if(|clock: Res<PuffClock>| clock.elapsed_s > 0.0);
    app.add_message::<Emission>()
        .init_resource::<PuffClock>()
        .init_resource::<sources::BreaksSeen>()
        .add_systems(Startup, make_emitter)
        .add_systems(PostUpdate, (restart_clock, sources::skip_past_breaks).in_set(ViewSystems::Clear))
        .add_systems(PostUpdate, (advance_clock, emit, animate).chain().in_set(ViewSystems::Draw));
}

fn make_emitter(mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>, mut materials: ResMut<Assets<PuffMaterial>>) {
    let look =
        (Mesh3d(meshes.add(Rectangle::from_length(1.0))), MeshMaterial3d(materials.add(PuffMaterial { noise: NOISE })));
    commands.insert_resource(Emitter { look, random: SmallRng::seed_from_u64(0) });
}

fn restart_clock(mut clock: ResMut<PuffClock>, time: DrawnTime) {
    clock.seconds = time.seconds();
}

fn advance_clock(mut clock: ResMut<PuffClock>, time: DrawnTime) {
    let seconds = time.seconds();
    *clock = PuffClock { seconds, elapsed_s: (seconds - clock.seconds).clamp(0.0, LONGEST_FRAME_S) as f32 };
}

/// The earlier requests come first when there is no room for all.
fn spawn(
    mut commands: Commands,
    mut emissions: MessageReader<Emission>,
    mut emitter: ResMut<Emitter>,
    puffs: Query<(), With<Puff>>,
    (clock, quality): (Res<PuffClock>, Res<Quality>),
) {
    let Emitter { look, random } = &mut *emitter;
    let most: usize = if *quality == Quality::Low { 120 } else { 500 };
    let mut room = most.saturating_sub(puffs.count());
    for &Emission { kind, at, velocity, size_m, expected } in emissions.read() {
        let count = ((expected + random.random::<f32>()) as usize).min(room);
        room -= count;
        for _ in 0..count {
            let spread = Vec3::from_array([(); 3].map(|()| random.random_range(-1.0..1.0)));
            let puff = Puff {
                kind,
                from: at + 0.3 * size_m * spread,
                velocity: velocity + kind.scatter_m_s * spread,
                size_m,
                born_s: clock.seconds - f64::from(clock.elapsed_s * random.random::<f32>()),
            };
            commands.spawn((puff, look.clone()));
        }
    }
}

fn animate(
    mut commands: Commands,
    mut puffs: Query<(Entity, &Puff, &mut Transform, &mut MeshTag)>,
    clock: Res<PuffClock>,
) {
    for (entity, puff, mut pose, mut tag) in &mut puffs {
        let PuffKind { color: [red, green, blue, opacity], life_s, growth, lift_m_s2, .. } = puff.kind;
        let age_s = (clock.seconds - puff.born_s) as f32;
        let share = age_s / life_s;
        if share >= 1.0 {
            commands.entity(entity).despawn();
            continue;
        }
        pose.translation = puff.from + (puff.velocity + 0.5 * lift_m_s2 * age_s * Vec3::Y) * age_s;
        pose.scale = Vec3::splat(puff.size_m * 1.0.lerp(growth, share.max(0.0).sqrt()));
        // It fades in over the first twelfth of its life, and out over all of it.
        let opacity = f32::from(opacity) * (1.0 - share) * (12.0 * share).min(1.0);
        tag.0 = u32::from_le_bytes([red, green, blue, opacity as u8]);
    }
}
