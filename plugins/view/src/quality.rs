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
    /// No shadows, smoothing or surface detail.
    Low,
    /// Shadows and surface detail.
    Medium,
    /// Also smooth edges, sharper shadows, and a glow around lava.
    #[default]
    High,
}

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
    app.init_resource::<Quality>().add_systems(Update, apply.run_if(resource_changed::<Quality>));
}

fn apply(
    mut commands: Commands,
    quality: Res<Quality>,
    camera: Single<Entity, With<Camera3d>>,
    mut sun: Single<&mut DirectionalLight>,
) {
    let high = *quality == Quality::High;
    sun.shadow_maps_enabled = *quality != Quality::Low;
    commands.insert_resource(DirectionalLightShadowMap { size: if high { 2048 } else { 1024 } });
    // The shaders roll their own highlights off, which spares a pass over the whole screen.
    let mut camera = commands.entity(*camera);
    camera.insert((Tonemapping::None, DebandDither::Disabled));
    if high {
        let glow = Bloom {
            intensity: 0.12,
            prefilter: BloomPrefilter { threshold: 1.1, threshold_softness: 0.2 },
            ..Bloom::OLD_SCHOOL
        };
        camera.insert((Msaa::Sample4, ShadowFilteringMethod::Gaussian, glow));
    } else {
        camera.insert((Msaa::Off, ShadowFilteringMethod::Hardware2x2)).remove::<(Bloom, Hdr)>();
    }
}
