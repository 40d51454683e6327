//! The material that everything on and around the bench is painted with.

use bevy::{
    asset::uuid_handle, ecs::system::SystemParam, prelude::*, render::render_resource::AsBindGroup, shader::ShaderRef,
};

use crate::shading::linear;

const SHADER: Handle<Shader> = uuid_handle!("5d0c3f0e-6c1b-4b5e-9a51-0a7b1c000101");

/// As `bench.wgsl` numbers them.
#[derive(Clone, Copy)]
pub enum Pattern {
    Plain,
    Tube { bands: f32 },
    Tray { bands: f32 },
    Tiles { size_m: f32 },
    Shadow,
    Glow,
    Ring,
}

#[derive(Asset, TypePath, AsBindGroup, Clone, PartialEq)]
pub struct Coat {
    #[uniform(0)]
    color: Vec4,
    #[uniform(0)]
    style: Vec4,
}

impl Material for Coat {
    fn vertex_shader() -> ShaderRef {
        SHADER.into()
    }

    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }

    fn enable_shadows() -> bool {
        false
    }

    fn alpha_mode(&self) -> AlphaMode {
        if self.color.w < 1.0 { AlphaMode::Blend } else { AlphaMode::Opaque }
    }
}

impl Coat {
    pub fn new(color: (u8, u8, u8), pattern: Pattern, gloss: f32) -> Self {
        let (number, detail) = match pattern {
            Pattern::Plain => (0.0, 0.0),
            Pattern::Tube { bands } => (1.0, bands),
            Pattern::Tray { bands } => (2.0, bands),
            Pattern::Tiles { size_m } => (3.0, size_m),
            Pattern::Shadow => (4.0, 0.0),
            Pattern::Glow => (5.0, 0.0),
            Pattern::Ring => (6.0, 0.0),
        };
        Self { color: linear(color).extend(1.0), style: Vec4::new(number, gloss, detail, 0.0) }
    }

    pub fn see_through(self, opacity: f32) -> Self {
        Self { color: self.color.with_w(opacity), ..self }
    }

    /// Mixed with this share of white.
    pub fn paler(self, share: f32) -> Self {
        Self { color: self.color.lerp(Vec4::ONE, share), ..self }
    }
}

#[derive(Resource, Default)]
struct Made(Vec<(Coat, Handle<Coat>)>);

/// Makes each coat only once, so that like pieces batch.
#[derive(SystemParam)]
pub struct Coats<'w> {
    made: ResMut<'w, Made>,
    assets: ResMut<'w, Assets<Coat>>,
}

impl Coats<'_> {
    pub fn material(&mut self, coat: Coat) -> MeshMaterial3d<Coat> {
        if let Some((_, handle)) = self.made.0.iter().find(|(made, _)| *made == coat) {
            return MeshMaterial3d(handle.clone());
        }
        let handle = self.assets.add(coat.clone());
        self.made.0.push((coat, handle.clone()));
        MeshMaterial3d(handle)
    }
}

pub fn plugin(app: &mut App) {
    app.add_plugins(MaterialPlugin::<Coat>::default()).init_resource::<Made>().add_systems(Startup, load_shader);
}

fn load_shader(mut shaders: ResMut<Assets<Shader>>) -> Result {
    let source = include_str!("../../../../assets/shaders/bench.wgsl");
    Ok(shaders.insert(&SHADER, Shader::from_wgsl(source, "bench.wgsl"))?)
}
