//! What each tube has done in the last second, and whether that counts as settled.

use std::collections::VecDeque;

use bevy::prelude::*;
use loadpath_bodies::Body;
use serde::{Deserialize, Serialize};

use crate::Bin;

/// The control steps that a verdict looks back over, which make one second.
const WINDOW_STEPS: usize = 20;

/// The greatest of each over some ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Motion {
    pub speed_m_s: f32,
    pub spin_rad_s: f32,
    pub drift_m: f32,
    pub penetration_m: f32,
    /// The gap across a contact that carries load. It is reported, and not judged.
    pub gap_m: f32,
    /// A center was outside the center basket's footprint, or under its floor.
    pub outside: bool,
    pub non_finite: bool,
}

impl Motion {
    /// The most that a settled pile may show. They are rules of the task.
    pub const LIMITS: Self = Self {
        speed_m_s: 0.02,
        spin_rad_s: 0.5,
        drift_m: 0.003,
        penetration_m: 0.003,
        gap_m: f32::INFINITY,
        outside: false,
        non_finite: false,
    };

    pub(crate) fn of(body: &Body, basket: Bin) -> Self {
        let finite = [body.center, body.velocity, body.spin].iter().all(|vector| vector.is_finite());
        Self {
            speed_m_s: body.velocity.length(),
            spin_rad_s: body.spin.length(),
            outside: !basket.is_under(body.center),
            // Nothing sleeps on a bench, but for a body that was quarantined.
            non_finite: !finite || !body.pose.rotation.is_finite() || body.asleep,
            ..default()
        }
    }

    pub(crate) fn max(self, other: Self) -> Self {
        Self {
            speed_m_s: self.speed_m_s.max(other.speed_m_s),
            spin_rad_s: self.spin_rad_s.max(other.spin_rad_s),
            drift_m: self.drift_m.max(other.drift_m),
            penetration_m: self.penetration_m.max(other.penetration_m),
            gap_m: self.gap_m.max(other.gap_m),
            outside: self.outside || other.outside,
            non_finite: self.non_finite || other.non_finite,
        }
    }

    /// Each judged figure's name, value, limit and unit.
    pub fn figures(self) -> [(&'static str, f32, f32, &'static str); 4] {
        let limits = Self::LIMITS;
        [
            ("speed", 1e3 * self.speed_m_s, 1e3 * limits.speed_m_s, "mm/s"),
            ("spin", self.spin_rad_s, limits.spin_rad_s, "rad/s"),
            ("drift", 1e3 * self.drift_m, 1e3 * limits.drift_m, "mm"),
            ("penetration", 1e3 * self.penetration_m, 1e3 * limits.penetration_m, "mm"),
        ]
    }

    /// The name of each condition that it breaks.
    pub fn faults(self) -> impl Iterator<Item = &'static str> {
        let exceeded = self.figures().map(|(name, value, limit, _)| (name, value > limit));
        let flags = [("outside the basket", self.outside), ("not finite", self.non_finite)];
        flags.into_iter().chain(exceeded).filter_map(|(name, broken)| broken.then_some(name))
    }

    pub(crate) fn is_quiet(self) -> bool {
        self.faults().next().is_none()
    }
}

/// One tube's recent past.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct MotionHistory {
    /// Over the ticks of the control step in progress.
    pub current: Motion,
    steps: VecDeque<Motion>,
    /// Where each of those steps began, and where the last one ended.
    centers: VecDeque<Vec3>,
}

impl MotionHistory {
    pub fn starting_at(center: Vec3) -> Self {
        Self { centers: [center].into(), ..default() }
    }

    /// Ends a control step, and returns its motion.
    pub fn close_step(&mut self, center: Vec3) -> Motion {
        if self.steps.len() == WINDOW_STEPS {
            self.steps.pop_front();
            self.centers.pop_front();
        }
        self.steps.push_back(self.current);
        self.centers.push_back(center);
        std::mem::take(&mut self.current)
    }

    /// Drift is the greatest distance between any two of the window's centers.
    pub fn last_second(&self) -> Motion {
        let spans = self.centers.iter().flat_map(|a| self.centers.iter().map(|b| a.distance(*b)));
        let drift = Motion { drift_m: spans.fold(0.0, f32::max), ..default() };
        self.steps.iter().copied().fold(drift, Motion::max)
    }
}
