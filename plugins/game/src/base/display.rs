//! Finding out, before Bevy would panic over it, whether a window can be drawn at all, and through what.

use bevy::{prelude::*, tasks::block_on};
use loadpath_core::input::Invalid;
use loadpath_view::Quality;
use wgpu::{Backend, Backends, DeviceType, DownlevelFlags};

const ELSEWHERE: &str = "Every command but `play` works with no window. Try `loadpath run island --seconds 10`.";

/// The kind of graphics adapter that draws the window.
#[derive(Resource, Clone, Copy)]
pub struct Adapter {
    pub kind: DeviceType,
    pub backend: Backend,
}

impl Adapter {
    /// Bevy's shadows and glow do not work through OpenGL.
    pub fn bears(&self, quality: Quality) -> bool {
        self.backend != Backend::Gl || quality == Quality::Low
    }

    pub fn suits(&self) -> Quality {
        match self.kind {
            _ if !self.bears(Quality::Medium) => Quality::Low,
            DeviceType::Cpu => Quality::Low,
            DeviceType::DiscreteGpu => Quality::High,
            _ => Quality::Medium,
        }
    }
}

/// As winit chooses: Wayland if it is named at all, and otherwise X11.
#[cfg(target_os = "linux")]
fn reach_display() -> Result<(), String> {
    let named = |variable| std::env::var_os(variable).filter(|value| !value.is_empty());
    match named("WAYLAND_DISPLAY") {
        _ if named("WAYLAND_SOCKET").is_some() => Ok(()),
        Some(name) => {
            let socket = std::path::PathBuf::from(named("XDG_RUNTIME_DIR").unwrap_or_default()).join(name);
            let reached = std::os::unix::net::UnixStream::connect(&socket);
            reached.map(drop).map_err(|error| format!("WAYLAND_DISPLAY, {}: {error}", socket.display()))
        }
        None => x11rb::connect(None).map(drop).map_err(|error| error.to_string()),
    }
}

/// The best adapter of some backends, among those that `WGPU_BACKEND` allows.
fn best_of(backends: Backends) -> Option<Adapter> {
    let mut settings = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
    settings.backends &= backends;
    let wanted =
        wgpu::RequestAdapterOptions { power_preference: wgpu::PowerPreference::HighPerformance, ..Default::default() };
    let adapter = block_on(wgpu::Instance::new(settings).request_adapter(&wanted)).ok()?;
    // Bevy's shaders name cube array textures, which OpenGL has from 4.0.
    let is_usable = adapter.get_downlevel_capabilities().flags.contains(DownlevelFlags::CUBE_ARRAY_TEXTURES);
    is_usable.then(|| Adapter { kind: adapter.get_info().device_type, backend: adapter.get_info().backend })
}

pub fn probe() -> Result<Adapter, Invalid> {
    #[cfg(target_os = "linux")]
    if let Err(error) = reach_display() {
        return Err(Invalid::new(format!("there is no display to open a window on ({error}).\n{ELSEWHERE}")));
    }
    let is_hardware = |adapter: &Adapter| adapter.kind != DeviceType::Cpu;
    // An old chip through OpenGL is faster than Vulkan in software.
    let found = best_of(Backends::PRIMARY);
    let adapter = found.filter(is_hardware).or_else(|| {
        let older = best_of(Backends::GL);
        older.filter(is_hardware).or(found).or(older)
    });
    adapter.ok_or_else(|| {
        let remedy = "Loadpath needs Vulkan, Metal, DirectX 12 or OpenGL 4.0. Update the graphics driver; on Debian, \
            mesa-vulkan-drivers includes a software one.";
        Invalid::new(format!("there is no usable graphics adapter.\n{remedy}\n{ELSEWHERE}"))
    })
}
