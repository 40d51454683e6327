//! Starts Bevy's renderer on the adapter that the probe chose.

use std::sync::Arc;

use bevy::{
    prelude::*,
    render::{
        RenderPlugin,
        renderer::{RenderAdapter, RenderAdapterInfo, RenderInstance, RenderQueue, WgpuWrapper},
        settings::{RenderCreation, WgpuSettings},
    },
    tasks::block_on,
    winit::DisplayHandleWrapper,
};
use wgpu::Backend;

use super::Adapter;

/// It takes the place of Bevy's `RenderPlugin`, after the plugin that opens the display.
pub struct RendererPlugin;

impl Plugin for RendererPlugin {
    fn build(&self, app: &mut App) {
        let backend = app.world().resource::<Adapter>().backend;
        debug!("Drawing through {backend:?}");
        let by_hand = (backend == Backend::Gl).then(|| open_gl(app.world().resource())).flatten();
        let render_creation =
            by_hand.unwrap_or_else(|| WgpuSettings { backends: Some(backend.into()), ..default() }.into());
        app.add_plugins(RenderPlugin { render_creation, ..default() });
    }
}

/// Bevy does not tell OpenGL which display it is on, and on Linux it can then show nothing.
fn open_gl(display: &DisplayHandleWrapper) -> Option<RenderCreation> {
    let mut settings = wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(display.0.clone()));
    settings.backends = Backend::Gl.into();
    // Validating indirect calls needs compute shaders, which an old chip lacks.
    settings.flags.remove(wgpu::InstanceFlags::VALIDATION_INDIRECT_CALL);
    let instance = wgpu::Instance::new(settings);
    let adapter = block_on(instance.request_adapter(&default())).ok()?;
    let limits = adapter.limits();
    let wanted = wgpu::DeviceDescriptor {
        required_features: adapter.features() - wgpu::Features::all_experimental_mask(),
        // With more storage textures, Bevy compiles a shader that OpenGL refuses and nothing here uses.
        required_limits: wgpu::Limits {
            max_storage_textures_per_shader_stage: limits.max_storage_textures_per_shader_stage.min(4),
            ..limits
        },
        ..default()
    };
    let (device, queue) = block_on(adapter.request_device(&wanted)).ok()?;
    Some(RenderCreation::manual(
        device.into(),
        RenderQueue(Arc::new(WgpuWrapper::new(queue))),
        RenderAdapterInfo(WgpuWrapper::new(adapter.get_info())),
        RenderAdapter(Arc::new(WgpuWrapper::new(adapter))),
        RenderInstance(Arc::new(WgpuWrapper::new(instance))),
    ))
}
