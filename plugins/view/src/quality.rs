//! The three presets.

use bevy::{
    camera::Hdr,
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    light::{DirectionalLightShadowMap, ShadowFilteringMethod},
    post_process::bloom::{Bloom, BloomPrefilter},
    prelude::*,
};

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Quality {
    /// Flat colors and painted shade.
    Low,
    /// Shadows, surface detail and grass.
    Medium,
    /// As `Medium`, with smooth edges, sharper shadows, and a glow around lava.
    #[default]
    High,
}

/// Stills whatever moves only for show.
#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub struct ReducedMotion(pub bool);

impl Quality {
    pub const ALL: [Self; 3] = [Self::Low, Self::Medium, Self::High];

    pub fn name(self) -> &'static str {
        match self {
            Self::Low => "low",
            Self::Medium => "medium",
            Self::High => "high",
        }
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<Quality>()
        .init_resource::<ReducedMotion>()
        .add_systems(Update, apply.run_if(resource_changed::<Quality>));
}

fn apply(
    mut commands: Commands,
    quality: Res<Quality>,
    camera: Single<Entity, With<Camera3d>>,
    mut sun: Single<&mut DirectionalLight>,
) {
    let high = *quality == Quality::High;
    sun.shadow_maps_enabled = *quality != Quality::Low;
    commands.insert_resource(DirectionalLightShadowMap { size: if high { 4096 } else { 2048 } });
    // The shaders roll their own highlights off, which spares a pass over the whole screen.
    let mut camera = commands.entity(*camera);
    camera.insert((Tonemapping::None, DebandDither::Disabled, ShadowFilteringMethod::Gaussian));
    if high {
        let glow = Bloom {
            intensity: 0.12,
            prefilter: BloomPrefilter { threshold: 1.1, threshold_softness: 0.2 },
            ..Bloom::OLD_SCHOOL
        };
        camera.insert((Msaa::Sample4, glow));
    } else {
        camera.insert(Msaa::Off).remove::<(Bloom, Hdr)>();
    }
}
