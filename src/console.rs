//! Runs `loadpath.exe` and waits for it. The Windows archive has this as `loadpath.com`.
//!
//! A Windows shell does not wait for a program that has no console, nor keep its exit status. It prefers a `.com` to an
//! `.exe` of the same name, so typing `loadpath` runs this, and a double click runs the game with no console.

use std::{
    env,
    process::{Command, ExitCode},
};

fn main() -> ExitCode {
    let program = env::current_exe().map(|own| own.with_file_name(format!("loadpath{}", env::consts::EXE_SUFFIX)));
    match program.and_then(|program| Command::new(program).args(env::args_os().skip(1)).status()) {
        Ok(status) => ExitCode::from(status.code().and_then(|code| u8::try_from(code).ok()).unwrap_or(2)),
        Err(error) => {
            eprintln!("error: cannot start the loadpath program that should be beside this one: {error}");
            ExitCode::from(2)
        }
    }
}
