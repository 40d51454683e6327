//! The order of a tick: its phases, and the stages within each.
//!
//! A plugin puts its systems in a stage and never names another plugin. A system that names only its
//! [`Phase`] runs after that phase's stages. Two systems that touch the same data in no stated order
//! are an error at the first tick.

mod unstaged;

use bevy::{
    ecs::schedule::{InternedSystemSet, LogLevel, ScheduleBuildSettings, SingleThreadedExecutor},
    prelude::*,
};

/// The phases of a tick, in the order they run.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    Edits,
    Control,
    Loads,
    RigidBodies,
    Connections,
    Fluids,
    Terrain,
    Scoring,
    Studies,
    /// Runs once [`Tick`](crate::Tick) has counted the tick, so it sees what a save would.
    Diagnostics,
}

/// The stages of [`Phase::Edits`], in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum EditStage {
    /// Edits that are worked out as the world runs, such as a lesson's steps.
    Scripted,
    /// The logged and the timed edits whose tick has come.
    Due,
    /// What an earlier edit set going, such as an eruption's rocks.
    Ongoing,
}

/// The stages of [`Phase::Control`], in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ControlStage {
    /// Empties the inbox of forces.
    ClearLoads,
    /// Machines decide, and set their motors.
    Drive,
    /// Vehicles follow their routes.
    Steer,
}

/// The stages of [`Phase::Loads`], in order. Each source of force has its own, because the order of
/// a sum changes its last bits.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LoadStage {
    /// Point loads that were built in.
    Applied,
    /// The push of moving soil.
    Ground,
    /// Buoyancy, drag and pressure in water and lava.
    Fluid,
    /// The push of moving air.
    Air,
    /// What each mass feels when the ground accelerates.
    Inertia,
    /// What the player holds and stands on.
    Player,
}

/// The stages of [`Phase::RigidBodies`], in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BodyStage {
    /// Moves the bodies by one tick.
    Step,
    /// Poses and contacts are those of the end of the tick.
    React,
}

/// The stages of [`Phase::Connections`], in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StructureStage {
    /// Solves, checks and breaks.
    Step,
    /// Forces and breaks are those of this tick.
    React,
}

/// The stages of [`Phase::Fluids`], in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FluidStage {
    /// Finds what blocks flow.
    Obstacles,
    /// Moves water and lava.
    Flow,
}

/// The stages of [`Phase::Terrain`], in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TerrainStage {
    /// Weathers, screens and moves the ground.
    Step,
    /// Answers what the ground did, such as losing a body over its edge.
    React,
}

/// The stages of [`Phase::Scoring`], in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ScoringStage {
    /// A machine's own score.
    Tasks,
    /// What has come to harm is noted.
    Survey,
    /// Instruments take their readings.
    Measure,
    /// Goals are judged by those readings.
    Judge,
}

/// The stages of [`Phase::Studies`], in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StudyStage {
    /// Reads the figure that a study follows.
    Probe,
}

/// The stages of [`Phase::Diagnostics`], in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DiagnosticsStage {
    /// Writes the record out.
    Log,
    /// Hashes and keeps the state.
    Checkpoint,
}

impl Phase {
    /// In the order they run.
    pub const ALL: [Self; 10] = [
        Self::Edits,
        Self::Control,
        Self::Loads,
        Self::RigidBodies,
        Self::Connections,
        Self::Fluids,
        Self::Terrain,
        Self::Scoring,
        Self::Studies,
        Self::Diagnostics,
    ];

    /// In the order they run.
    fn stages(self) -> Vec<InternedSystemSet> {
        fn sets(stages: &[impl SystemSet]) -> Vec<InternedSystemSet> {
            stages.iter().map(SystemSet::intern).collect()
        }
        match self {
            Self::Edits => sets(&[EditStage::Scripted, EditStage::Due, EditStage::Ongoing]),
            Self::Control => sets(&[ControlStage::ClearLoads, ControlStage::Drive, ControlStage::Steer]),
            Self::Loads => {
                use LoadStage::*;
                sets(&[Applied, Ground, Fluid, Air, Inertia, Player])
            }
            Self::RigidBodies => sets(&[BodyStage::Step, BodyStage::React]),
            Self::Connections => sets(&[StructureStage::Step, StructureStage::React]),
            Self::Fluids => sets(&[FluidStage::Obstacles, FluidStage::Flow]),
            Self::Terrain => sets(&[TerrainStage::Step, TerrainStage::React]),
            Self::Scoring => {
                sets(&[ScoringStage::Tasks, ScoringStage::Survey, ScoringStage::Measure, ScoringStage::Judge])
            }
            Self::Studies => sets(&[StudyStage::Probe]),
            Self::Diagnostics => sets(&[DiagnosticsStage::Log, DiagnosticsStage::Checkpoint]),
        }
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.edit_schedule(FixedUpdate, |schedule| {
        // Threads belong inside the kernels: a shared task pool lets one world stall another.
        schedule.set_executor(SingleThreadedExecutor::new());
        // Passes run in the order they were added, and Bevy's own must come last to see the new edges.
        let settings = ScheduleBuildSettings { ambiguity_detection: LogLevel::Error, ..default() };
        schedule.set_build_settings(ScheduleBuildSettings { auto_insert_apply_deferred: false, ..settings.clone() });
        schedule.add_build_pass(unstaged::UnstagedLast::default()).set_build_settings(settings);

        for pair in Phase::ALL.windows(2) {
            schedule.configure_sets(pair[0].before(pair[1]));
        }
        for phase in Phase::ALL {
            let stages = phase.stages();
            stages.iter().for_each(|stage| _ = schedule.configure_sets(stage.in_set(phase)));
            stages.windows(2).for_each(|pair| _ = schedule.configure_sets(pair[0].before(pair[1])));
        }
    });
}
