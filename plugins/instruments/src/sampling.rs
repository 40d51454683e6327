//! When each instrument is read.

use bevy::prelude::*;
use loadpath_connections::Breaks;
use loadpath_core::{Tick, clock::TICKS_PER_SLOW_STEP, path};
use loadpath_diagnostics::Record;

use crate::{Instruments, Kind, Sensors};

impl Kind {
    /// Those that read grids or the record follow the 20 Hz clock.
    fn is_due(&self, now: Tick) -> bool {
        matches!(self, Self::Ruler { .. } | Self::Stopwatch { .. } | Self::LoadCell { .. })
            || now.0.is_multiple_of(TICKS_PER_SLOW_STEP)
    }

    /// The number of the record that a figure follows. No other kind has one.
    fn figure(&self, world: &World) -> Option<f64> {
        let Self::Figure(figure) = self else { return None };
        path::number(&Record::read(world, figure).ok()?)
    }
}

/// The tick whose end is being measured. The clock has not counted it yet.
fn ending(tick: Tick) -> Tick {
    Tick(tick.0 + 1)
}

/// One entry for each instrument. A figure may name any part of the record, so this reads the whole world.
pub(crate) fn read_figures(world: &World) -> Vec<Option<f64>> {
    let now = ending(*world.resource());
    let kinds = world.resource::<Instruments>().placed.iter().map(|placed| &placed.instrument.kind);
    kinds.map(|kind| kind.is_due(now).then(|| kind.figure(world))?).collect()
}

pub(crate) fn sample(
    In(figures): In<Vec<Option<f64>>>,
    tick: Res<Tick>,
    sensors: Sensors,
    breaks: Res<Breaks>,
    mut instruments: ResMut<Instruments>,
) {
    let now = ending(*tick);
    for (index, figure) in figures.into_iter().enumerate() {
        if instruments.placed[index].instrument.kind.is_due(now) {
            instruments.take_reading(index, figure, &sensors, &breaks, now);
        }
    }
    instruments.log(now);
}

/// Reads one instrument between ticks, as an edit does.
pub(crate) fn sample_now(world: &mut World, index: usize) {
    fn read(
        In((index, figure)): In<(usize, Option<f64>)>,
        now: Res<Tick>,
        sensors: Sensors,
        breaks: Res<Breaks>,
        mut instruments: ResMut<Instruments>,
    ) {
        instruments.take_reading(index, figure, &sensors, &breaks, *now);
    }
    let figure = world.resource::<Instruments>().placed[index].instrument.kind.figure(world);
    world.run_system_cached_with(read, (index, figure)).expect("the plugins that an instrument reads are all there");
}

impl Instruments {
    fn take_reading(&mut self, index: usize, figure: Option<f64>, sensors: &Sensors, breaks: &Breaks, now: Tick) {
        let placed = &self.placed[index];
        if let Kind::Stopwatch { start, stop } = &placed.instrument.kind {
            let starts = !placed.mount.started && start.as_ref().is_none_or(|start| start.holds(self, breaks, now));
            // Its own condition stops it once. After that it is the player's to press.
            let first_run = placed.is_running() && placed.mount.banked_ticks == 0;
            if starts || (first_run && stop.as_ref().is_some_and(|stop| stop.holds(self, breaks, now))) {
                self.placed[index].mount.press(now);
            }
        }
        let placed = &mut self.placed[index];
        let mut values = sensors.read(placed, figure, now).unwrap_or_default().into_iter();
        for trace in &mut placed.traces {
            trace.now = values.next().filter(|value| value.is_finite()).unwrap_or(f64::NAN);
            (trace.least, trace.greatest) = (trace.least.min(trace.now), trace.greatest.max(trace.now));
        }
    }
}
