//! Gives the Windows program its icon and its description, and the stack that it has elsewhere.

use std::env;

const STACK_BYTES: u32 = 8 << 20;

fn main() -> std::io::Result<()> {
    println!("cargo::rerun-if-changed=assets/icon/loadpath.ico");
    if env::var_os("CARGO_CFG_WINDOWS").is_none() {
        return Ok(());
    }
    let is_microsofts = env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|linker| linker == "msvc");
    println!("cargo::rustc-link-arg-bins={}{STACK_BYTES}", if is_microsofts { "/STACK:" } else { "-Wl,--stack," });
    winresource::WindowsResource::new()
        .set_icon("assets/icon/loadpath.ico")
        .set("ProductName", "Loadpath")
        .set("FileDescription", "Loadpath")
        .compile()
}
