//! Finding what lies along a line of the map, such as a drain or a gate, from a point beside it.

use bevy::prelude::*;

/// The key of the line that passes nearest to a point, if any is within reach. Of two as near, it is the later.
pub fn nearest_line<K>(lines: impl DoubleEndedIterator<Item = (K, [Vec2; 2])>, at: Vec2, reach_m: f32) -> Option<K> {
    let distances = lines.rev().map(|(key, [from, to])| (key, Segment2d::new(from, to).closest_point(at).distance(at)));
    distances.filter(|near| near.1 <= reach_m).min_by(|a, b| a.1.total_cmp(&b.1)).map(|near| near.0)
}
