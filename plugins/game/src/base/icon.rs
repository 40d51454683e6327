//! The window's icon. Wayland and macOS take theirs from the files of the archive.

use bevy::{
    asset::RenderAssetUsages,
    ecs::system::NonSendMarker,
    image::{CompressedImageFormats, ImageSampler, ImageType},
    prelude::*,
    window::WindowCreated,
    winit::WINIT_WINDOWS,
};
use winit::window::Icon;

const PICTURE: &[u8] = include_bytes!("../../../../assets/icon/loadpath.png");

pub fn plugin(app: &mut App) {
    app.add_systems(Update, set_icon.run_if(on_message::<WindowCreated>));
}

fn icon() -> Option<Icon> {
    let (kind, formats) = (ImageType::Extension("png"), CompressedImageFormats::NONE);
    let image = Image::from_buffer(PICTURE, kind, formats, true, ImageSampler::Default, RenderAssetUsages::MAIN_WORLD);
    let image = image.ok()?;
    Icon::from_rgba(image.data.clone()?, image.width(), image.height()).ok()
}

fn set_icon(_on_main_thread: NonSendMarker) {
    WINIT_WINDOWS.with_borrow(|all| all.windows.values().for_each(|window| window.set_window_icon(icon())));
}
