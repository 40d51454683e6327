//! The shaders, their materials, and the one noise texture that they all draw detail from.

use std::f32::consts::TAU;

use bevy::{
    asset::{RenderAssetUsages, uuid_handle},
    image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor},
    mesh::MeshVertexBufferLayoutRef,
    pbr::{MaterialPipeline, MaterialPipelineKey},
    prelude::*,
    render::render_resource::{
        AsBindGroup, BlendState, Extent3d, RenderPipelineDescriptor, SpecializedMeshPipelineError, TextureDimension,
        TextureFormat,
    },
    shader::ShaderRef,
};
use loadpath_core::{materials::Pattern, random_stream};
use loadpath_mechanics::Grid;
use rand::RngExt;

use crate::Quality;

const LIGHT: Handle<Shader> = uuid_handle!("5d0c3f0e-6c1b-4b5e-9a51-0a7b1c000001");
const SKY: Handle<Shader> = uuid_handle!("5d0c3f0e-6c1b-4b5e-9a51-0a7b1c000002");
const GROUND: Handle<Shader> = uuid_handle!("5d0c3f0e-6c1b-4b5e-9a51-0a7b1c000003");
const FLUID: Handle<Shader> = uuid_handle!("5d0c3f0e-6c1b-4b5e-9a51-0a7b1c000004");
const SOLID: Handle<Shader> = uuid_handle!("5d0c3f0e-6c1b-4b5e-9a51-0a7b1c000005");
const PUFF: Handle<Shader> = uuid_handle!("5d0c3f0e-6c1b-4b5e-9a51-0a7b1c000006");
const HOLD: Handle<Shader> = uuid_handle!("5d0c3f0e-6c1b-4b5e-9a51-0a7b1c000009");
/// Tiles without a seam. Red and green are a slope; blue is broad noise, and alpha finer noise.
pub const NOISE: Handle<Image> = uuid_handle!("5d0c3f0e-6c1b-4b5e-9a51-0a7b1c000007");
const NOISE_PIXELS: usize = 256;

#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub struct SkyMaterial {
    #[texture(0)]
    #[sampler(1)]
    pub noise: Handle<Image>,
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub struct GroundMaterial {
    #[uniform(0)]
    pub to_map: Vec4,
    #[uniform(0)]
    pub marks: Vec4,
    #[texture(1)]
    #[sampler(2)]
    pub noise: Handle<Image>,
    #[texture(3)]
    #[sampler(4)]
    pub state: Handle<Image>,
    #[texture(5)]
    pub aerial: Option<Handle<Image>>,
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
pub struct FluidMaterial {
    #[uniform(0)]
    pub grid: Vec4,
    #[uniform(0)]
    pub kind: Vec4,
    #[texture(1)]
    #[sampler(2)]
    pub noise: Handle<Image>,
    #[texture(3, filterable = false)]
    pub cells: Handle<Image>,
    #[texture(4)]
    pub tints: Handle<Image>,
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

impl SolidMaterial {
    /// The color is in linear light, with its opacity.
    pub fn new(color: Vec4, pattern: Pattern) -> Self {
        // As `solid.wgsl` numbers them.
        let number = match pattern {
            Pattern::Stone | Pattern::Earth | Pattern::Grass => 0,
            Pattern::Brick => 1,
            Pattern::Wood => 2,
            Pattern::Metal => 3,
        };
        Self { color, pattern: UVec4::splat(number), noise: NOISE }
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
material!(GroundMaterial, ShaderRef::Default, GROUND, shadows: true, alpha: |_| AlphaMode::Opaque);
material!(FluidMaterial, FLUID.into(), FLUID, shadows: false, alpha: |_| AlphaMode::Blend);
material!(SolidMaterial, SOLID.into(), SOLID, shadows: true, alpha: |solid| {
    if solid.color.w < 1.0 { AlphaMode::Blend } else { AlphaMode::Opaque }
});
material!(PuffMaterial, PUFF.into(), PUFF, shadows: false, alpha: |_| AlphaMode::Blend);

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
        MaterialPlugin::<FluidMaterial>::default(),
        MaterialPlugin::<SolidMaterial>::default(),
        MaterialPlugin::<PuffMaterial>::default(),
        MaterialPlugin::<HoldMaterial>::default(),
    ))
    .add_systems(Startup, |mut images: ResMut<Assets<Image>>| -> Result { Ok(images.insert(&NOISE, noise())?) })
    .add_systems(Update, load_shaders.run_if(resource_changed::<Quality>));
}

fn load_shaders(mut shaders: ResMut<Assets<Shader>>, quality: Res<Quality>) -> Result {
    let fine = format!("const FINE: bool = {};", *quality != Quality::Low);
    let sources = [
        (LIGHT, "light.wgsl", include_str!("../../../assets/shaders/light.wgsl")),
        (SKY, "sky.wgsl", include_str!("../../../assets/shaders/sky.wgsl")),
        (GROUND, "ground.wgsl", include_str!("../../../assets/shaders/ground.wgsl")),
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

/// An image of one texel for each cell, to be filled in later.
pub fn map_image((columns, rows): (usize, usize), format: TextureFormat) -> Image {
    let size = Extent3d { width: columns as u32, height: rows as u32, depth_or_array_layers: 1 };
    let texel = vec![0; format.block_copy_size(None).unwrap_or(4) as usize];
    Image::new_fill(size, TextureDimension::D2, &texel, format, RenderAssetUsages::default())
}

/// A sum of waves that each fit the tile a whole number of times, with a deviation of 0.15.
fn waves(name: &str, fewest: f32, most: f32) -> Grid<f32> {
    let mut stream = random_stream(0, name);
    let mut wave = || {
        let cycles =
            (Vec2::from_angle(stream.random_range(0.0..TAU)) * fewest * (most / fewest).powf(stream.random())).round();
        (cycles * TAU / NOISE_PIXELS as f32, stream.random_range(0.0..TAU), cycles.length().powf(-0.7))
    };
    let waves: Vec<_> = (0..48).map(|_| wave()).collect();
    let scale = 0.15 / (0.5 * waves.iter().map(|wave| wave.2 * wave.2).sum::<f32>()).sqrt();
    Grid::from_fn(NOISE_PIXELS, NOISE_PIXELS, |x, y| {
        scale
            * waves
                .iter()
                .map(|(number, phase, size)| size * (number.x * x as f32 + number.y * y as f32 + phase).sin())
                .sum::<f32>()
    })
}

fn noise() -> Image {
    let (broad, fine) = (waves("broad noise", 1.5, 12.0), waves("fine noise", 4.0, 30.0));
    let mut level = Grid::from_fn(NOISE_PIXELS, NOISE_PIXELS, |x, y| {
        let next = |index: usize| (index + 1) % NOISE_PIXELS;
        let slope = Vec2::new(fine[(next(x), y)], fine[(x, next(y))]) - fine[(x, y)];
        (4.5 * slope).extend(broad[(x, y)]).extend(fine[(x, y)]) + 0.5
    });
    let mut image = map_image(level.size(), TextureFormat::Rgba8Unorm);
    // Without smaller copies, distant ground and sea would shimmer.
    let mut bytes = Vec::new();
    image.texture_descriptor.mip_level_count = NOISE_PIXELS.ilog2() + 1;
    while level.columns() > 0 {
        bytes.extend(
            level.values().iter().flat_map(|texel| texel.to_array().map(|channel| (channel * 255.0).round() as u8)),
        );
        let mean = |x: usize, y: usize| {
            [(0, 0), (1, 0), (0, 1), (1, 1)].iter().map(|(i, j)| level[(2 * x + i, 2 * y + j)]).sum::<Vec4>() / 4.0
        };
        level = Grid::from_fn(level.columns() / 2, level.rows() / 2, mean);
    }
    image.data = Some(bytes);
    let repeat = ImageAddressMode::Repeat;
    image.sampler = ImageSampler::Descriptor(ImageSamplerDescriptor {
        address_mode_u: repeat,
        address_mode_v: repeat,
        ..ImageSamplerDescriptor::linear()
    });
    image
}
