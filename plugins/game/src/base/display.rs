//! Finding out, before Bevy would panic over it, whether a window can be drawn at all.

use bevy::{prelude::*, tasks::block_on};
use loadpath_core::input::Invalid;
use loadpath_view::Quality;
use wgpu::{DeviceType, DownlevelFlags};

const ELSEWHERE: &str = "Every command but `play` works with no window. Try `loadpath run island --seconds 10`.";

/// The kind of graphics adapter that draws the window.
#[derive(Resource)]
pub struct Adapter(pub DeviceType);

impl Adapter {
    pub fn suits(&self) -> Quality {
        match self.0 {
            DeviceType::Cpu => Quality::Low,
            DeviceType::DiscreteGpu => Quality::High,
            _ => Quality::Medium,
        }
    }
}

pub fn probe() -> Result<Adapter, Invalid> {
    #[cfg(target_os = "linux")]
    if let Err(error) = x11rb::connect(None) {
        return Err(Invalid::new(format!("there is no display to open a window on ({error}).\n{ELSEWHERE}")));
    }
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let wanted =
        wgpu::RequestAdapterOptions { power_preference: wgpu::PowerPreference::HighPerformance, ..Default::default() };
    let usable =
        |adapter: &wgpu::Adapter| adapter.get_downlevel_capabilities().flags.contains(DownlevelFlags::COMPUTE_SHADERS);
    let adapter = block_on(instance.request_adapter(&wanted)).ok().filter(usable).ok_or_else(|| {
        let remedy =
            "Loadpath needs Vulkan, Metal or DirectX 12; on Debian, mesa-vulkan-drivers includes a software one";
        Invalid::new(format!("there is no usable graphics adapter. {remedy}.\n{ELSEWHERE}"))
    })?;
    Ok(Adapter(adapter.get_info().device_type))
}
