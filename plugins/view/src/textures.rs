//! Images for the shaders: blank maps, and the two textures that all detail is drawn from, which tile without a seam.

use std::f32::consts::TAU;

use bevy::{
    asset::{RenderAssetUsages, uuid_handle},
    image::{ImageAddressMode, ImageSampler, ImageSamplerDescriptor},
    prelude::*,
    render::render_resource::{Extent3d, TextureDimension, TextureFormat},
};
use loadpath_core::random_stream;
use loadpath_mechanics::Grid;
use rand::RngExt;

/// Red and green are a slope; blue is broad noise, and alpha finer noise.
pub const NOISE: Handle<Image> = uuid_handle!("5d0c3f0e-6c1b-4b5e-9a51-0a7b1c000007");
/// Voronoi cells. Red is the distance from a cell's edge, green its own number, and blue and alpha the way from its middle.
pub const COBBLES: Handle<Image> = uuid_handle!("5d0c3f0e-6c1b-4b5e-9a51-0a7b1c000022");
const PIXELS: usize = 256;
/// The edges of cobbles are sharp, so they need more pixels than the noise.
const COBBLE_PIXELS: usize = 512;
const COBBLES_ACROSS: usize = 12;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, |mut images: ResMut<Assets<Image>>| -> Result {
        Ok(images.insert(&NOISE, repeating(noise())).and(images.insert(&COBBLES, repeating(cobbles())))?)
    });
}

/// A sum of waves that each fit the tile a whole number of times, with a deviation of 0.15.
fn waves(name: &str, fewest: f32, most: f32) -> Grid<f32> {
    let mut stream = random_stream(0, name);
    let mut wave = || {
        let cycles =
            (Vec2::from_angle(stream.random_range(0.0..TAU)) * fewest * (most / fewest).powf(stream.random())).round();
        (cycles * TAU / PIXELS as f32, stream.random_range(0.0..TAU), cycles.length().powf(-0.7))
    };
    let waves: Vec<_> = (0..48).map(|_| wave()).collect();
    let scale = 0.15 / (0.5 * waves.iter().map(|wave| wave.2 * wave.2).sum::<f32>()).sqrt();
    Grid::from_fn(PIXELS, PIXELS, |x, y| {
        scale
            * waves
                .iter()
                .map(|(number, phase, size)| size * (number.x * x as f32 + number.y * y as f32 + phase).sin())
                .sum::<f32>()
    })
}

fn noise() -> Grid<Vec4> {
    let (broad, fine) = (waves("broad noise", 1.5, 12.0), waves("fine noise", 4.0, 30.0));
    Grid::from_fn(PIXELS, PIXELS, |x, y| {
        let next = |index: usize| (index + 1) % PIXELS;
        let slope = Vec2::new(fine[(next(x), y)], fine[(x, next(y))]) - fine[(x, y)];
        (4.5 * slope).extend(broad[(x, y)]).extend(fine[(x, y)]) + 0.5
    })
}

fn cobbles() -> Grid<Vec4> {
    let mut stream = random_stream(0, "cobbles");
    let seeds =
        Grid::from_fn(COBBLES_ACROSS, COBBLES_ACROSS, |_, _| Vec3::from_array([(); 3].map(|()| stream.random())));
    Grid::from_fn(COBBLE_PIXELS, COBBLE_PIXELS, |x, y| {
        let at = Vec2::new(x as f32, y as f32) * COBBLES_ACROSS as f32 / COBBLE_PIXELS as f32;
        let mut near: [_; 9] = std::array::from_fn(|index| {
            let square = at.floor() + Vec2::new((index % 3) as f32, (index / 3) as f32) - 1.0;
            let own = square.rem_euclid(Vec2::splat(COBBLES_ACROSS as f32));
            let seed = seeds[(own.x as usize, own.y as usize)];
            (at - square - 0.1 - 0.8 * seed.xy(), seed.z)
        });
        near.sort_by(|a, b| a.0.length_squared().total_cmp(&b.0.length_squared()));
        let [(out, number), (second, _), ..] = near;
        Vec4::new(second.length() - out.length(), number, 0.5 + 0.5 * out.x, 0.5 + 0.5 * out.y)
    })
}

/// An image of one texel for each cell, to be filled in later.
pub fn map_image((columns, rows): (usize, usize), format: TextureFormat) -> Image {
    let size = Extent3d { width: columns as u32, height: rows as u32, depth_or_array_layers: 1 };
    let texel = vec![0; format.block_copy_size(None).unwrap_or(4) as usize];
    Image::new_fill(size, TextureDimension::D2, &texel, format, RenderAssetUsages::default())
}

fn repeating(mut level: Grid<Vec4>) -> Image {
    let mut image = map_image(level.size(), TextureFormat::Rgba8Unorm);
    // Without smaller copies, distant ground and sea would shimmer.
    let mut bytes = Vec::new();
    image.texture_descriptor.mip_level_count = level.columns().ilog2() + 1;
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
