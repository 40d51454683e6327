//! The shaders and their materials.

use bevy::{
    asset::uuid_handle,
    mesh::MeshVertexBufferLayoutRef,
    pbr::{MaterialPipeline, MaterialPipelineKey},
    prelude::*,
    render::render_resource::{
        AsBindGroup, BlendState, RenderPipelineDescriptor, ShaderType, SpecializedMeshPipelineError,
    },
    shader::ShaderRef,
};
use loadpath_core::materials::Pattern;

use crate::{Quality, textures::NOISE};

const LIGHT: Handle<Shader> = uuid_handle!("5d0c3f0e-6c1b-4b5e-9a51-0a7b1c000001");
const SKY: Handle<Shader> = uuid_handle!("5d0c3f0e-6c1b-4b5e-9a51-0a7b1c000002");
const GROUND: Handle<Shader> = uuid_handle!("5d0c3f0e-6c1b-4b5e-9a51-0a7b1c000003");
const FLUID: Handle<Shader> = uuid_handle!("5d0c3f0e-6c1b-4b5e-9a51-0a7b1c000004");
const SOLID: Handle<Shader> = uuid_handle!("5d0c3f0e-6c1b-4b5e-9a51-0a7b1c000005");
const PUFF: Handle<Shader> = uuid_handle!("5d0c3f0e-6c1b-4b5e-9a51-0a7b1c000006");
const HOLD: Handle<Shader> = uuid_handle!("5d0c3f0e-6c1b-4b5e-9a51-0a7b1c000009");
const PLANT: Handle<Shader> = uuid_handle!("5d0c3f0e-6c1b-4b5e-9a51-0a7b1c000021");

#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub struct SkyMaterial {
    #[texture(0)]
    #[sampler(1)]
    pub noise: Handle<Image>,
}

/// As `light.wgsl` reads it.
#[derive(ShaderType, Clone, Copy, Default, PartialEq)]
pub struct Light {
    pub to_sun: Vec4,
    pub sun: Vec4,
    pub sky: Vec4,
    pub haze: Vec4,
}

/// Whether the ground is drawn by its cheapest shader, which has no overlays.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Poster(bool);

impl From<&GroundMaterial> for Poster {
    fn from(material: &GroundMaterial) -> Self {
        Self(material.is_plain && material.marks == Vec4::ZERO)
    }
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
#[bind_group_data(Poster)]
pub struct GroundMaterial {
    pub is_plain: bool,
    #[uniform(0)]
    pub to_map: Vec4,
    #[uniform(0)]
    pub marks: Vec4,
    #[uniform(0)]
    pub grass: Vec4,
    #[uniform(0)]
    pub light: Light,
    #[texture(1)]
    #[sampler(2)]
    pub noise: Handle<Image>,
    #[texture(3)]
    #[sampler(4)]
    pub state: Handle<Image>,
    #[texture(5)]
    pub aerial: Option<Handle<Image>>,
    #[texture(6)]
    pub cobbles: Handle<Image>,
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub struct PlantMaterial {
    #[uniform(0)]
    pub to_map: Vec4,
    #[uniform(0)]
    pub breeze: Vec4,
    #[uniform(0)]
    pub grass: Vec4,
    #[uniform(0)]
    pub light: Light,
    #[texture(1)]
    #[sampler(2)]
    pub cobbles: Handle<Image>,
    #[texture(3)]
    #[sampler(4)]
    pub state: Handle<Image>,
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub struct FluidMaterial {
    #[uniform(0)]
    pub grid: Vec4,
    #[uniform(0)]
    pub kind: Vec4,
    #[uniform(0)]
    pub seas: Vec4,
    #[texture(1)]
    #[sampler(2)]
    pub noise: Handle<Image>,
    #[texture(3, filterable = false)]
    pub cells: Handle<Image>,
    #[texture(4)]
    pub tints: Handle<Image>,
    #[texture(5)]
    pub cobbles: Handle<Image>,
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub struct SolidMaterial {
    #[uniform(0)]
    pub color: Vec4,
    #[uniform(0)]
    pub pattern: UVec4,
    #[texture(1)]
    #[sampler(2)]
    pub noise: Handle<Image>,
}

/// What a solid's faces show, as `solid.wgsl` numbers them.
#[derive(Clone, Copy, PartialEq)]
pub enum Finish {
    Plain = 0,
    Brick = 1,
    Wood = 2,
    Metal = 3,
    Tiles = 4,
    Window = 5,
    /// Dressed stone, in courses.
    Ashlar = 6,
}

impl From<Pattern> for Finish {
    fn from(pattern: Pattern) -> Self {
        match pattern {
            Pattern::Stone | Pattern::Earth | Pattern::Grass => Self::Plain,
            Pattern::Brick => Self::Brick,
            Pattern::Wood => Self::Wood,
            Pattern::Metal => Self::Metal,
        }
    }
}

impl SolidMaterial {
    /// The color is in linear light, with its opacity.
    pub fn new(color: Vec4, finish: impl Into<Finish>) -> Self {
        Self { color, pattern: UVec4::splat(finish.into() as u32), noise: NOISE }
    }
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub struct PuffMaterial {
    #[texture(0)]
    #[sampler(1)]
    pub noise: Handle<Image>,
}

/// The parts of `Material` that differ: the shaders, whether it casts shadows, and its blending.
macro_rules! material {
    ($kind:ty, $vertex:expr, $fragment:expr, shadows: $shadows:expr, alpha: $alpha:expr) => {
        impl Material for $kind {
            fn vertex_shader() -> ShaderRef {
                $vertex
            }

            fn fragment_shader() -> ShaderRef {
                $fragment.into()
            }

            fn enable_shadows() -> bool {
                $shadows
            }

            fn alpha_mode(&self) -> AlphaMode {
                let alpha: fn(&Self) -> AlphaMode = $alpha;
                alpha(self)
            }
        }
    };
}
// Masked things are drawn after opaque ones, so the sky is shaded only where it shows.
material!(SkyMaterial, ShaderRef::Default, SKY, shadows: false, alpha: |_| AlphaMode::Mask(0.0));
material!(PlantMaterial, PLANT.into(), PLANT, shadows: true, alpha: |_| AlphaMode::Opaque);
material!(FluidMaterial, FLUID.into(), FLUID, shadows: false, alpha: |_| AlphaMode::Blend);
material!(SolidMaterial, SOLID.into(), SOLID, shadows: true, alpha: |solid| {
    if solid.color.w < 1.0 { AlphaMode::Blend } else { AlphaMode::Opaque }
});
material!(PuffMaterial, PUFF.into(), PUFF, shadows: false, alpha: |_| AlphaMode::Blend);

impl Material for GroundMaterial {
    fn vertex_shader() -> ShaderRef {
        GROUND.into()
    }

    fn fragment_shader() -> ShaderRef {
        GROUND.into()
    }

    fn specialize(
        _: &MaterialPipeline,
        pipeline: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        key: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let stages = pipeline
            .fragment
            .iter_mut()
            .map(|fragment| &mut fragment.shader_defs)
            .chain([&mut pipeline.vertex.shader_defs]);
        stages.filter(|_| key.bind_group_data.0).for_each(|definitions| definitions.push("POSTER".into()));
        Ok(())
    }
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub struct HoldMaterial {}

/// It is masked, so that it is drawn after the hull and before the water, and writes depth. But it blends too.
impl Material for HoldMaterial {
    fn fragment_shader() -> ShaderRef {
        HOLD.into()
    }

    fn enable_shadows() -> bool {
        false
    }

    fn enable_prepass() -> bool {
        false
    }

    fn alpha_mode(&self) -> AlphaMode {
        AlphaMode::Mask(0.0)
    }

    fn specialize(
        _: &MaterialPipeline,
        pipeline: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        _: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let targets = pipeline.fragment.iter_mut().flat_map(|fragment| &mut fragment.targets);
        targets.flatten().for_each(|target| target.blend = Some(BlendState::ALPHA_BLENDING));
        Ok(())
    }
}

pub fn plugin(app: &mut App) {
    app.add_plugins((
        MaterialPlugin::<SkyMaterial>::default(),
        MaterialPlugin::<GroundMaterial>::default(),
        MaterialPlugin::<PlantMaterial>::default(),
        MaterialPlugin::<FluidMaterial>::default(),
        MaterialPlugin::<SolidMaterial>::default(),
        MaterialPlugin::<PuffMaterial>::default(),
        MaterialPlugin::<HoldMaterial>::default(),
    ))
    .add_systems(Update, load_shaders.run_if(resource_changed::<Quality>));
}

fn load_shaders(mut shaders: ResMut<Assets<Shader>>, quality: Res<Quality>) -> Result {
    let fine = format!("const FINE: bool = {};", *quality != Quality::Low);
    let sources = [
        (LIGHT, "light.wgsl", include_str!("../../../assets/shaders/light.wgsl")),
        (SKY, "sky.wgsl", include_str!("../../../assets/shaders/sky.wgsl")),
        (GROUND, "ground.wgsl", include_str!("../../../assets/shaders/ground.wgsl")),
        (PLANT, "plant.wgsl", include_str!("../../../assets/shaders/plant.wgsl")),
        (FLUID, "fluid.wgsl", include_str!("../../../assets/shaders/fluid.wgsl")),
        (SOLID, "solid.wgsl", include_str!("../../../assets/shaders/solid.wgsl")),
        (PUFF, "puff.wgsl", include_str!("../../../assets/shaders/puff.wgsl")),
        (HOLD, "hold.wgsl", include_str!("../../../assets/shaders/hold.wgsl")),
    ];
    for (handle, name, source) in sources {
        shaders.insert(&handle, Shader::from_wgsl(source.replace("const FINE: bool = true;", &fine), name))?;
    }
    Ok(())
}

/// An sRGB color, in linear light.
pub fn linear((red, green, blue): (u8, u8, u8)) -> Vec3 {
    LinearRgba::from(Color::srgb_u8(red, green, blue)).to_vec3()
}
