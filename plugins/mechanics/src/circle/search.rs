//! Finding the worst circle: a coarse net of toe, face and base circles, and a pattern search from the best of them.

use std::f64::consts::FRAC_PI_2;

use glam::DVec2;

use super::{Circle, Section, Slip};
use crate::Portable;

/// The net has circles of these shares of the greatest depth that their ends allow.
const DEPTHS: [f64; 3] = [0.3, 0.65, 1.0];
const SHALLOWEST: f64 = 0.02;
/// Beside the sharpest bends of the ground, circles end at these multiples of its relief.
const OFFSETS: [f64; 7] = [0.0, -0.3, 0.3, -0.8, 0.8, -2.0, 2.0];
/// A circle runs under the ground for at least this share of its length, and at least this share of the shortest length deep.
const LEAST_BURIED: f64 = 0.75;
const THINNEST: f64 = 0.1;
const MOST_MOVES: usize = 400;

/// How hard to look.
#[derive(Clone, Copy, Debug)]
pub struct Thoroughness {
    slices: usize,
    /// The net's ends are at this many even places, and around this many bends.
    places: usize,
    bends: usize,
    starts: usize,
    /// The pattern search ends at steps of this share of a circle's length.
    finest: f64,
}

impl Thoroughness {
    /// To about 0.1%.
    pub const FINE: Self = Self { slices: 100, places: 16, bends: 6, starts: 8, finest: 1e-4 };
    /// To about 1%, with few enough slices to draw.
    pub const SHOWN: Self = Self { slices: 24, places: 20, bends: 0, starts: 4, finest: 2e-3 };
    /// To about 3%, for a world that searches as it runs.
    pub const QUICK: Self = Self { slices: 16, places: 9, bends: 0, starts: 2, finest: 0.02 };
}

/// How far along the ground a circle's two ends lie, and its share of the greatest depth.
type Guess = [f64; 3];

struct Search<'a> {
    section: &'a Section,
    slices: usize,
    shortest_m: f64,
    /// For each station.
    along_m: Vec<f64>,
}

impl Section {
    /// The circle of least factor of safety among those at least this long. `None` if nothing drives any.
    pub fn worst_slip(&self, shortest_m: f64, thoroughness: Thoroughness) -> Option<Slip> {
        let points: Vec<DVec2> = self.stations.iter().map(|at| DVec2::new(at.x_m, at.ground_m)).collect();
        let mut along_m = vec![0.0];
        points.windows(2).for_each(|pair| along_m.push(along_m[along_m.len() - 1] + pair[0].distance(pair[1])));
        let search = Search { section: self, slices: thoroughness.slices, shortest_m, along_m };
        let ends_m = search.ends_m(&points, thoroughness);
        let pairs = ends_m.iter().enumerate().flat_map(|(place, &a)| ends_m[place + 1..].iter().map(move |&b| (a, b)));
        let guesses = pairs.flat_map(|(first, last)| DEPTHS.map(|depth| [first, last, depth]));
        let mut net: Vec<(f64, Guess)> = guesses.map(|guess| (search.factor(guess), guess)).collect();
        net.sort_by(|a, b| a.0.total_cmp(&b.0));
        let starts = net.into_iter().filter(|start| start.0.is_finite()).take(thoroughness.starts);
        let refined = starts.map(|start| search.refine(start, thoroughness.finest));
        search.slip(refined.min_by(|a, b| a.0.total_cmp(&b.0))?.1)
    }
}

impl Search<'_> {
    fn length_m(&self) -> f64 {
        self.along_m[self.along_m.len() - 1]
    }

    fn ends_m(&self, points: &[DVec2], Thoroughness { places, bends, .. }: Thoroughness) -> Vec<f64> {
        let mut ends_m: Vec<f64> = (0..=places).map(|place| self.length_m() * place as f64 / places as f64).collect();
        let levels = || points.iter().map(|point| point.y);
        let relief_m = levels().fold(f64::MIN, f64::max) - levels().fold(f64::MAX, f64::min);
        let bend =
            |three: &[DVec2]| (three[1] - three[0]).normalize_or_zero().dot((three[2] - three[1]).normalize_or_zero());
        let mut corners: Vec<(f64, &f64)> = points.windows(3).map(bend).zip(&self.along_m[1..]).collect();
        corners.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (_, along_m) in corners.into_iter().take(bends) {
            ends_m.extend(OFFSETS.map(|offset| (along_m + offset * relief_m).clamp(0.0, self.length_m())));
        }
        ends_m.sort_by(f64::total_cmp);
        ends_m.dedup();
        ends_m
    }

    fn point(&self, along_m: f64) -> DVec2 {
        let next = self.along_m.partition_point(|&known| known < along_m).clamp(1, self.along_m.len() - 1);
        let [before, after] = [next - 1, next].map(|place| self.section.stations[place]);
        let share =
            (along_m - self.along_m[next - 1]) / (self.along_m[next] - self.along_m[next - 1]).max(f64::MIN_POSITIVE);
        DVec2::new(before.x_m, before.ground_m).lerp(DVec2::new(after.x_m, after.ground_m), share)
    }

    /// The arcs between two points are nested, so the deepest is the first to touch firm ground or to overhang.
    fn slip(&self, [first_m, last_m, depth]: Guess) -> Option<Slip> {
        let (first, last) = (self.point(first_m), self.point(last_m));
        let chord = last - first;
        if chord.length() < self.shortest_m || chord.x <= 0.0 {
            return None;
        }
        let mut cotangent = f64::NEG_INFINITY;
        for x_m in (0..self.slices).map(|slice| first.x + chord.x * (slice as f64 + 0.5) / self.slices as f64) {
            let firm = DVec2::new(x_m, self.section.at(x_m).firm_m);
            let bend = Some((firm - first).perp_dot(last - firm)).filter(|&bend| bend > 0.0)?;
            cotangent = cotangent.max((firm - first).dot(last - firm) / bend);
        }
        let half_angle = depth * (FRAC_PI_2 - cotangent.max(chord.y.abs() / chord.x).arctangent());
        let center_m = first.midpoint(last) + 0.5 * chord.perp() / half_angle.tangent();
        let circle = Circle { center_m, radius_m: center_m.distance(first), span_m: [first.x, last.x] };
        self.section.slip(circle, self.slices).filter(|Slip { slices, .. }| {
            slices.len() as f64 >= LEAST_BURIED * self.slices as f64
                && slices.iter().any(|slice| slice.top_m - slice.base_m >= THINNEST * self.shortest_m)
        })
    }

    fn factor(&self, guess: Guess) -> f64 {
        self.slip(guess).map_or(f64::INFINITY, |slip| slip.factor_of_safety)
    }

    fn refine(&self, (mut least, mut best): (f64, Guess), finest: f64) -> (f64, Guess) {
        let mut step = 0.15;
        for _ in 0..MOST_MOVES {
            let before = least;
            for (axis, sign) in [0, 1, 2].into_iter().flat_map(|axis| [(axis, 1.0), (axis, -1.0)]) {
                let mut guess = best;
                guess[axis] = match axis {
                    2 => (best[2] + sign * step).clamp(SHALLOWEST, 1.0),
                    _ => (best[axis] + sign * step * (best[1] - best[0])).clamp(0.0, self.length_m()),
                };
                let factor = if guess == best { least } else { self.factor(guess) };
                if factor < least * (1.0 - 0.01 * finest) {
                    (least, best) = (factor, guess);
                }
            }
            step *= if least < before { 1.0 } else { 0.5 };
            if step < finest {
                break;
            }
        }
        (least, best)
    }
}
