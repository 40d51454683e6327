//! Ten seconds of the world as a GIF. They are played again for it, so nothing is recorded during play.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use bevy::{
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured},
};
use loadpath_core::{
    Tick,
    clock::TICK_HZ,
    input::{self, Invalid},
};
use loadpath_sim::{History, Origin, goals, timeline};
use loadpath_studies::Job;

use super::seeking::{go_to, replay_start};
use crate::{
    base::{
        Act, Frame, Notices, Outcome, Pace, ServeRequests, WorldReplaced,
        files::{Files, Shelf},
    },
    input::{Chord, Control, Escape, Pointer, RegisterKeys},
    ui::Layout,
};

pub const FILM_TICKS: u64 = 10 * TICK_HZ;
/// A GIF counts time in hundredths of a second, and this is a whole number of both.
const TICKS_A_FRAME: u64 = TICK_HZ / 10;
/// The film of a lost test goes on for this long after the loss.
const AFTERMATH_S: f64 = 4.0;
const LARGEST: UVec2 = UVec2::new(640, 480);
/// The quantizer learns a frame's colors from one pixel in this many.
const SAMPLING: i32 = 20;

/// Films the last ten seconds, into the exports folder.
#[derive(Message, Clone)]
pub struct FilmLast;

/// Films from now until a tick.
#[derive(Message)]
pub struct FilmNext(pub PathBuf, pub Tick);

/// A film has ended. This holds where it was written, or why it was not.
#[derive(Event)]
pub struct FilmEnded(pub Result<PathBuf, Invalid>);

#[derive(Resource)]
struct Filming {
    path: PathBuf,
    end: Tick,
    /// The player's steps, which going back in time forgets, and whether the clock was already stepped by hand.
    history: History,
    was_manual: bool,
    asked: usize,
    is_cancelled: bool,
    /// Pictures come back from the adapter a few frames later.
    frames: BTreeMap<usize, Result<(UVec2, Vec<u8>), Invalid>>,
}

#[derive(Resource, Default)]
struct Encoding(Vec<Job<PathBuf>>);

pub fn plugin(app: &mut App) {
    let is_filming = resource_exists::<Filming>;
    app.init_resource::<Encoding>()
        .add_request(Act::Time, film_last)
        .add_request(Act::Time, |world, FilmNext(path, end)| begin(world, path, end, None))
        .add_shortcut(Control::Film, Chord::ctrl(KeyCode::KeyG), "Export ten seconds as a GIF", FilmLast)
        .add_observer(|_: On<WorldReplaced>, mut commands: Commands| {
            commands.queue(|world: &mut World| _ = stop(world))
        })
        .add_systems(Update, keep_hands_off.in_set(Frame::Input).run_if(is_filming))
        .add_systems(Update, (advance.run_if(is_filming), collect).in_set(Frame::Follow));
}

fn film_last(world: &mut World, _: FilmLast) -> Outcome {
    let ([earliest, _], now) = (timeline::span(world), *world.resource::<Tick>());
    // A challenge's clock runs on after its test, and the film is of the test.
    let test_s = goals::challenge(world)
        .zip(goals::score(world))
        .map(|(level, score)| score.lost_at_s.map_or(level.seconds, |lost_s| lost_s + AFTERMATH_S));
    let end = test_s.map(Tick::at).filter(|end| end.0 > earliest.0 + TICK_HZ).map_or(now, |end| end.min(now));
    let start = replay_start(end, FILM_TICKS).max(earliest);
    if start.0 + TICKS_A_FRAME > end.0 {
        return Err(Invalid::new("nothing has happened yet that could be filmed"));
    }
    let path = world.resource::<Files>().unused(Shelf::Exports, &world.resource::<Origin>().scenario.name, ".gif")?;
    begin(world, path, end, Some(start))
}

fn begin(world: &mut World, path: PathBuf, end: Tick, start: Option<Tick>) -> Outcome {
    if !world.contains_resource::<Filming>() {
        let history = world.resource::<History>().clone();
        start.map(|start| go_to(world, start)).transpose()?;
        let was_manual = std::mem::replace(&mut world.resource_mut::<Pace>().manual, true);
        world.resource_mut::<Layout>().hidden = true;
        world.insert_resource(Filming {
            path,
            end,
            history,
            was_manual,
            asked: 0,
            is_cancelled: false,
            frames: default(),
        });
    }
    Ok(None)
}

fn stop(world: &mut World) -> Option<Filming> {
    let filming = world.remove_resource::<Filming>()?;
    world.resource_mut::<Layout>().hidden = false;
    entitle(world, "Loadpath".into());
    world.resource_mut::<Pace>().manual = filming.was_manual;
    world.resource_mut::<Pace>().hold();
    Some(filming)
}

/// A card would be in the film, so its progress goes in the title bar.
fn entitle(world: &mut World, title: String) {
    world.query::<&mut Window>().iter_mut(world).for_each(|mut window| window.title.clone_from(&title));
}

fn keep_hands_off(mut filming: ResMut<Filming>, mut pointer: ResMut<Pointer>, mut escape: ResMut<Escape>) {
    pointer.claim();
    if escape.is_pressed() {
        filming.is_cancelled = true;
        escape.mark_used();
    }
}

/// It takes `&mut World` because it runs the ticks itself.
fn advance(world: &mut World) {
    let (filming, now) = (world.resource::<Filming>(), *world.resource::<Tick>());
    let (left, index, is_cancelled) = (filming.end.0.saturating_sub(now.0), filming.asked, filming.is_cancelled);
    if !is_cancelled && (left > 0 || index == 0) {
        entitle(world, format!("Loadpath: filming, {:.1} s to go. Escape cancels.", Tick(left).seconds()));
        if world.resource::<Pace>().is_ready() {
            timeline::step(world, left.min(TICKS_A_FRAME));
            world.resource_mut::<Filming>().asked += 1;
            world.spawn(Screenshot::primary_window()).observe(
                move |shot: On<ScreenshotCaptured>, mut filming: If<ResMut<Filming>>| {
                    filming.frames.insert(index, shrink(shot.image.clone()));
                },
            );
        }
    } else if (is_cancelled || filming.frames.len() == index)
        && let Some(Filming { path, history, frames, .. }) = stop(world)
    {
        timeline::step(world, left);
        world.insert_resource(history);
        let job = (!is_cancelled).then(|| Job::spawn(1, move |_| encode(&path, frames.into_values()).map(|()| path)));
        world.resource_mut::<Encoding>().0.extend(job);
    }
}

fn shrink(image: Image) -> Result<(UVec2, Vec<u8>), Invalid> {
    let whole = image.try_into_dynamic().map_err(|error| Invalid::new(error.to_string()))?;
    let small = whole.thumbnail(LARGEST.x.min(whole.width()), LARGEST.y.min(whole.height())).into_rgb8();
    Ok((small.dimensions().into(), small.into_raw()))
}

fn encode(path: &Path, frames: impl Iterator<Item = Result<(UVec2, Vec<u8>), Invalid>>) -> Result<(), Invalid> {
    let failed = |error: gif::EncodingError| Invalid::new(format!("cannot write {}: {error}", path.display()));
    let (frames, mut bytes) = (frames.collect::<Result<Vec<_>, _>>()?, Vec::new());
    // The window may have been resized meanwhile.
    let size = frames.iter().map(|frame| frame.0).fold(UVec2::ONE, UVec2::max);
    let mut encoder = gif::Encoder::new(&mut bytes, size.x as u16, size.y as u16, &[]).map_err(failed)?;
    encoder.set_repeat(gif::Repeat::Infinite).map_err(failed)?;
    for (size, pixels) in frames {
        let frame = gif::Frame::from_rgb_speed(size.x as u16, size.y as u16, &pixels, SAMPLING);
        encoder.write_frame(&gif::Frame { delay: (100 * TICKS_A_FRAME / TICK_HZ) as u16, ..frame }).map_err(failed)?;
    }
    drop(encoder);
    input::write_file(path, &bytes)
}

fn collect(mut encoding: ResMut<Encoding>, mut notices: ResMut<Notices>, mut commands: Commands) {
    encoding.0.retain_mut(|job| {
        let Some(outcome) = job.poll() else { return true };
        notices.report(outcome.clone().map(|path| Some(format!("Wrote {}", path.display()))));
        commands.trigger(FilmEnded(outcome));
        false
    });
}
