//! Dust, steam, spray and flame. They are decoration, timed by the simulation's clock so that
//! they pause and slow down with it.

use bevy::{mesh::MeshTag, prelude::*};
use loadpath_bodies::Solids;
use loadpath_connections::Breaks;
use loadpath_core::{Materials, TICK_S, Tick, state::Restores};
use loadpath_fluids::{Fluids, SourceKind, is_burning};
use loadpath_terrain::{Slides, Terrain};
use rand::{RngExt, SeedableRng, rngs::SmallRng};

use crate::{
    Quality, Scenery,
    shading::{NOISE, PuffMaterial},
};

#[derive(Clone, Copy)]
struct Kind {
    /// sRGB and opacity.
    color: [u8; 4],
    life_s: f32,
    /// Its size at the end, over that at the start.
    growth: f32,
    lift_m_s2: f32,
    scatter_m_s: f32,
}

const DUST: Kind = Kind { color: [214, 196, 170, 150], life_s: 2.2, growth: 3.0, lift_m_s2: 0.1, scatter_m_s: 1.3 };
const STEAM: Kind = Kind { color: [250, 250, 252, 150], life_s: 3.0, growth: 3.5, lift_m_s2: 1.6, scatter_m_s: 0.7 };
const SMOKE: Kind = Kind { color: [92, 86, 84, 130], life_s: 5.0, growth: 4.0, lift_m_s2: 1.2, scatter_m_s: 0.7 };
const SPRAY: Kind = Kind { color: [236, 248, 255, 220], life_s: 0.9, growth: 2.0, lift_m_s2: -9.8, scatter_m_s: 2.0 };
const FLAME: Kind = Kind { color: [255, 170, 50, 235], life_s: 0.8, growth: 0.4, lift_m_s2: 5.0, scatter_m_s: 0.5 };

#[derive(Component)]
struct Puff {
    kind: Kind,
    from: Vec3,
    velocity: Vec3,
    size_m: f32,
    born_s: f64,
}

#[derive(Resource)]
struct Emitter {
    look: (Mesh3d, MeshMaterial3d<PuffMaterial>),
    dice: SmallRng,
    seconds: f64,
    breaks_seen: u64,
}

/// A kind of puff, where, how fast and how large, and how many of it are expected this frame.
type Emission = (Kind, Vec3, Vec3, f32, f32);

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(
        Startup,
        |mut commands: Commands, mut meshes: ResMut<Assets<Mesh>>, mut materials: ResMut<Assets<PuffMaterial>>| {
            let look = (
                Mesh3d(meshes.add(Rectangle::from_length(1.0))),
                MeshMaterial3d(materials.add(PuffMaterial { noise: NOISE })),
            );
            commands.insert_resource(Emitter { look, dice: SmallRng::seed_from_u64(0), seconds: 0.0, breaks_seen: 0 });
        },
    );
}

fn emissions(world: &World, elapsed_s: f32, breaks_seen: u64) -> Vec<Emission> {
    let (fluids, terrain, materials) =
        (world.resource::<Fluids>(), world.resource::<Terrain>(), world.resource::<Materials>());
    let cell_m = terrain.cell_m() as f32;
    let breaks = world.resource::<Breaks>().since(breaks_seen).iter();
    let mut found: Vec<Emission> =
        breaks.map(|event| (DUST, event.at, Vec3::ZERO, 0.4 + event.area_m2.sqrt() as f32, 1.0)).collect();
    found.extend(fluids.steam().iter().map(|&at| (STEAM, at, Vec3::Y, 1.5 * cell_m, elapsed_s)));
    for vent in fluids.sources().iter().filter(|source| source.kind == SourceKind::Vent) {
        let Some(cell) = terrain.cell_at(vent.at) else { continue };
        let mouth = terrain.point(cell) + Vec3::Y * fluids.lava().depths()[cell] as f32;
        found.push((SMOKE, mouth + Vec3::Y * 2.0, Vec3::new(1.0, 2.0, 0.0), vent.radius, 6.0 * elapsed_s));
        found.push((
            Kind { lift_m_s2: -9.8, life_s: 1.6, scatter_m_s: 2.5, ..FLAME },
            mouth,
            Vec3::Y * 8.0,
            0.3 * vent.radius,
            14.0 * elapsed_s,
        ));
    }
    for (_, solid, body, pose) in world.all_placed() {
        let size_m = solid.shape.volume_m3().cbrt();
        if is_burning(solid, materials) {
            found.extend(
                [(FLAME, 7.0), (SMOKE, 0.7)]
                    .map(|(kind, rate)| (kind, pose.at, Vec3::Y, 0.6 + size_m, rate * elapsed_s)),
            );
        }
        let speed_m_s = body.velocity.length();
        let Some(cell) =
            terrain.cell_at(pose.at.xz()).filter(|&cell| speed_m_s > 3.0 && fluids.water().depth_m(cell) > 0.1)
        else {
            continue;
        };
        let [east, south] = fluids.water().velocity_m_s(cell);
        let (surface_m, through_m_s) = (
            terrain.point(cell).y + fluids.water().depth_m(cell) as f32,
            body.velocity.distance(Vec3::new(east as f32, 0.0, south as f32)),
        );
        if through_m_s > 3.0 && (pose.at.y - surface_m).abs() < size_m + body.velocity.y.abs() * elapsed_s {
            found.push((
                SPRAY,
                pose.at.with_y(surface_m),
                Vec3::Y * (0.4 * through_m_s).min(7.0),
                size_m,
                (8.0 * through_m_s * elapsed_s).min(12.0),
            ));
        }
    }
    let slides = world.resource::<Slides>();
    let dusty = slides.moving_cells().into_iter().filter(|&cell| terrain.moisture()[cell] < 50.0);
    let haze = Kind { color: [205, 180, 150, 60], ..DUST };
    let rate = |cell| 0.02 * slides.speed_m_s(cell).min(3.0) * elapsed_s;
    found.extend(
        dusty.map(|cell| (haze, terrain.point(cell) + Vec3::Y * 2.0 * cell_m, Vec3::Y, 4.0 * cell_m, rate(cell))),
    );
    found
}

pub(crate) fn animate(world: &mut World) {
    let seconds = world.resource::<Tick>().seconds() + world.resource::<Time<Fixed>>().overstep_fraction_f64() * TICK_S;
    let (replaced, logged) = (world.is_resource_changed::<Restores>(), world.resource::<Breaks>().count);
    let most = if *world.resource::<Quality>() == Quality::Low { 120 } else { 500 };
    let mut room = most - world.query::<&Puff>().iter(world).count().min(most);
    world.resource_scope(|world, mut emitter: Mut<Emitter>| {
        let elapsed_s = (seconds - emitter.seconds).clamp(0.0, 0.5) as f32;
        let due =
            if replaced || elapsed_s == 0.0 { Vec::new() } else { emissions(world, elapsed_s, emitter.breaks_seen) };
        (emitter.seconds, emitter.breaks_seen) = (seconds, logged);
        for (kind, at, velocity, size_m, expected) in due {
            let count = ((expected + emitter.dice.random::<f32>()) as usize).min(room);
            room -= count;
            for _ in 0..count {
                let spread = Vec3::from_array([(); 3].map(|()| emitter.dice.random_range(-1.0..1.0)));
                let born_s = seconds - f64::from(elapsed_s * emitter.dice.random::<f32>());
                let puff = Puff {
                    kind,
                    from: at + 0.3 * size_m * spread,
                    velocity: velocity + kind.scatter_m_s * spread,
                    size_m,
                    born_s,
                };
                world.spawn((Scenery, puff, emitter.look.clone(), MeshTag(0)));
            }
        }
    });

    let mut spent = Vec::new();
    for (entity, puff, mut pose, mut tag) in
        world.query::<(Entity, &Puff, &mut Transform, &mut MeshTag)>().iter_mut(world)
    {
        let (age_s, Kind { color: [red, green, blue, opacity], life_s, growth, lift_m_s2, .. }) =
            ((seconds - puff.born_s) as f32, puff.kind);
        let share = age_s / life_s;
        spent.extend((share >= 1.0).then_some(entity));
        pose.translation = puff.from + (puff.velocity + 0.5 * lift_m_s2 * age_s * Vec3::Y) * age_s;
        pose.scale = Vec3::splat(puff.size_m * 1.0.lerp(growth, share.max(0.0).sqrt()));
        tag.0 = u32::from_le_bytes([
            red,
            green,
            blue,
            (f32::from(opacity) * (1.0 - share) * (12.0 * share).min(1.0)) as u8,
        ]);
    }
    spent.into_iter().for_each(|entity| _ = world.despawn(entity));
}
