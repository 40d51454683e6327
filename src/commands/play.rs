use loadpath_core::input::Invalid;
#[derive(clap::Args, Default)]
pub struct Args {}
pub fn execute(_: Args) -> Result<(), Invalid> {
    Ok(())
}
