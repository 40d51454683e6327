//! Closing the window in the usual way, which saves, when the system asks the program to end.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering},
};

use bevy::prelude::*;

#[derive(Resource, Clone, Default)]
struct Asked(Arc<AtomicBool>);

pub fn plugin(app: &mut App) {
    app.init_resource::<Asked>().add_systems(Startup, listen).add_systems(Update, close);
}

fn close(asked: Res<Asked>, mut exit: MessageWriter<AppExit>) {
    if asked.0.load(Ordering::Relaxed) {
        exit.write(AppExit::Success);
    }
}

/// Logging out sends one of these.
#[cfg(unix)]
fn listen(asked: Res<Asked>) {
    for signal in [signal_hook::consts::SIGTERM, signal_hook::consts::SIGHUP] {
        if let Err(error) = signal_hook::flag::register(signal, asked.0.clone()) {
            warn!("Signal {signal} will end the game without saving: {error}");
        }
    }
}

/// Windows tells each window that the session is ending, and winit does not pass that on. So an unseen window hears it,
/// and holds back its answer while the game saves and ends.
#[cfg(windows)]
fn listen(asked: Res<Asked>) {
    use winsafe::{co, gui, prelude::*};

    /// Windows waits about five seconds for an answer.
    const PATIENCE: std::time::Duration = std::time::Duration::from_secs(20);

    let asked = asked.clone();
    std::thread::spawn(move || {
        let unseen = gui::WindowMain::new(gui::WindowMainOpts { style: co::WS::OVERLAPPED, ..default() });
        unseen.on().wm_end_session(move |message| {
            if message.is_session_being_ended {
                asked.0.store(true, Ordering::Relaxed);
                std::thread::sleep(PATIENCE);
            }
            Ok(())
        });
        if let Err(error) = unseen.run_main(Some(co::SW::HIDE)) {
            warn!("Logging out will end the game without saving: {error}");
        }
    });
}
