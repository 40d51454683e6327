//! What differs when the program is started from a desktop and not from a terminal.

use loadpath_core::input::Invalid;

/// A Windows program with no console of its own prints in its parent's, if there is one.
pub fn join_terminal() {
    #[cfg(windows)]
    let _ = winsafe::AttachConsole(winsafe::PidParent::Parent);
}

/// Says why the game did not open, to someone who has no terminal to read it in.
#[cfg(not(target_os = "linux"))]
pub fn alert(error: &Invalid) {
    use std::io::IsTerminal;

    if !std::io::stderr().is_terminal() {
        let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error).set_title("Loadpath");
        dialog.set_description(loadpath_language::tr(&error.0)).show();
    }
}

/// Linux has no message box that every desktop shows.
#[cfg(target_os = "linux")]
pub fn alert(_: &Invalid) {}
