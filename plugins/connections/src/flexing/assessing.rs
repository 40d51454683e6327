//! What a frame's modes say of it: how it is damped, and how near its struts are to buckling.

use std::collections::BTreeMap;

use loadpath_bodies::Solids;
use loadpath_core::{Find, TICK_S};
use loadpath_mechanics::dynamics::Filter;

use super::{mesh::Mesh, scene::Scene};
use crate::{Release, analysis::assembly::Assembly};

/// How closely the modes are found. Their values are then good to about its square.
const TOLERANCE: f64 = 0.03;
/// A mode is the frame's own if its links give this share of the stiffness, and not springs, isolators or gravity.
const OWN_SHARE: f64 = 0.25;
/// This many modes are looked through for one that is.
const MOST_MODES: usize = 6;
/// A run of beam takes part in buckling if its compression does this share of the work that the worst run's does.
const BUCKLING_SHARE: f64 = 0.25;

impl Mesh {
    /// The time that multiplies a link's stiffness and its damping ratio to give its damping: 2/ω for the lowest mode.
    /// Damping in proportion to stiffness never drags on a part that only swings or falls.
    pub fn relaxation_s(&self, assemblies: &[&Assembly]) -> f64 {
        let isolators = self.spans.iter().zip(assemblies).flat_map(|(span, assembly)| {
            let sections = assembly.sections.iter().enumerate();
            sections.filter(|(_, section)| !section.capacity.may_yield).map(|(place, _)| span.first_link + place)
        });
        let (isolators, mut found_s): (Vec<usize>, f64) = (isolators.collect(), 0.0);
        for mode in self.model.vibrations(TOLERANCE).take(MOST_MODES) {
            let share = mode.shares.iter().sum::<f64>() - isolators.iter().map(|&link| mode.shares[link]).sum::<f64>();
            found_s = 2.0 / (std::f64::consts::TAU * mode.hertz * share.max(OWN_SHARE));
            if share >= OWN_SHARE {
                break;
            }
        }
        found_s
    }

    /// Gives each link its damping. `relaxations_s` has one for each structure.
    pub fn damp(&mut self, assemblies: &[&Assembly], scene: &Scene, relaxations_s: &[f64]) {
        self.model.set_filter(match relaxations_s.iter().copied().fold(0.0, f64::max) {
            0.0 => Filter::Light,
            slowest_s if slowest_s < TICK_S => Filter::Full,
            _ => Filter::Medium,
        });
        for ((span, assembly), relaxation_s) in self.spans.iter().zip(assemblies).zip(relaxations_s) {
            let own = |place: usize| {
                Some(scene.materials[scene.structure.solid(assembly.members[place].id)?.material].damping_ratio())
            };
            let time_s = |sides: [usize; 2]| {
                let [first, second] = sides.map(own);
                let mean = 0.5 * (first.or(second).unwrap_or(0.0) + second.or(first).unwrap_or(0.0));
                relaxation_s * scene.solver.damping_ratio.unwrap_or(mean)
            };
            for (place, section) in assembly.sections.iter().enumerate() {
                let time_s =
                    match scene.structure.connections.find(section.id).and_then(|connection| connection.release) {
                        Some(Release::Isolator { stiffness, damping }) => damping / stiffness,
                        _ => time_s(section.members),
                    };
                self.model.set_damping(span.first_link + place, time_s);
            }
            for (place, piece) in span.pieces.iter().enumerate() {
                piece.seams.clone().for_each(|seam| self.model.set_damping(seam, time_s([place; 2])));
            }
        }
    }

    /// For each structure, the axial force at which each section would buckle if all the forces grew together. A
    /// section that would take no part in that has none.
    pub fn critical_loads_n(&self, assemblies: &[&Assembly]) -> Vec<Vec<Option<f64>>> {
        let buckling = self.model.buckling(1.0, TOLERANCE);
        let mut works: BTreeMap<(usize, usize), f64> = BTreeMap::new();
        for (place, (span, assembly)) in self.spans.iter().zip(assemblies).enumerate() {
            let at_sections =
                assembly.sections.iter().zip(span.first_link..).map(|(section, link)| (section.run, link));
            let at_seams = span
                .pieces
                .iter()
                .zip(&assembly.members)
                .flat_map(|(piece, member)| piece.seams.clone().map(|seam| (member.run, seam)));
            for (run, link) in at_sections.chain(at_seams) {
                if let Some((run, buckling)) = run.zip(buckling.as_ref()) {
                    *works.entry((place, run.first)).or_default() += buckling.works[link];
                }
            }
        }
        let least = BUCKLING_SHARE * works.values().copied().fold(0.0, f64::max);
        let of_span = |(place, (span, assembly)): (usize, (&super::mesh::Span, &&Assembly))| {
            let of_section = |(section, link): (&crate::analysis::assembly::FrameSection, usize)| {
                let buckling =
                    buckling.as_ref().filter(|_| section.run.is_some_and(|run| works[&(place, run.first)] > least))?;
                Some(-buckling.axial_n[link] * buckling.factor).filter(|&load_n| load_n > 0.0)
            };
            assembly.sections.iter().zip(span.first_link..).map(of_section).collect()
        };
        self.spans.iter().zip(assemblies).enumerate().map(of_span).collect()
    }
}
