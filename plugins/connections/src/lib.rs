//! Structures that break by their real stresses.
//!
//! A [`Blueprint`] is cut into [`Part`]s, which are joined by [`Connection`]s, directly or through a
//! [`Joint`]. A structure that the world holds is a frame, which bends, sways and yields. In any other, each welded
//! group is one rigid body, and the forces in its connections come from a static solve. Systems read all this
//! through [`StructureQuery`].
//!
//! ```no_run
//! use bevy::prelude::*;
//! use loadpath_connections::{BeamSpec, Blueprint, StructureQuery};
//! use loadpath_core::{Find, WorldEdit, input::Invalid};
//!
//! fn raise_a_post(world: &mut World) -> Result<(), Invalid> {
//!     let (to, material) = (Vec3::Y * 3.0, "wood".into());
//!     let post = BeamSpec { to, width: 0.1, depth: 0.1, material, anchored: true, ..default() };
//!     Blueprint { beams: vec![post], ..default() }.apply(world).map(drop)
//! }
//!
//! fn list_overloads(structure: StructureQuery) {
//!     for (id, connection) in structure.connections.in_order() {
//!         let (ratio, mode) = connection.utilization.governing();
//!         if ratio > 1.0 {
//!             println!("{id:?} at {:?} is failing in {mode}", connection.pose(&structure));
//!         }
//!     }
//! }
//! ```

mod analysis;
mod building;
mod failure;
mod flexing;
mod graph;
mod groups;
mod inspector;
mod limits;
mod report;
mod scenario;
mod structure;

use bevy::prelude::*;
use loadpath_core::{
    Keep, SavedState,
    clock::{TICKS_PER_SLOW_STEP, TICKS_PER_WEATHER_STEP, every},
    inspection::Inspecting,
    phases::{LoadStage, StructureStage, TerrainStage},
};
use loadpath_diagnostics::Reporting;
use loadpath_terrain::Terrain;

use analysis::{capacity, footings, loading, networks, rating, solving};
use building::growth;
use failure::{budget, cracking, damage, debris, fracture, impacts};
use flexing::{conversion, posting, results, stepping, yielding};

pub use building::{
    blueprint::Blueprint,
    edits::{Remove, RemoveAt},
    members::member_ends,
    placing::{Placed, Repeat, Scatter},
    rework::{MoveJoint, Restyle, Rework},
    spans::{Form, Span},
    specs::{BeamSpec, BlockSpec, End, HingeSpec, IsolatorSpec, LoadSpec, SupportSpec, WallSpec},
    succession::{ElementKind, Vacancies, locate},
    wear::Wear,
};
pub use failure::{
    breaks::{Break, Breaks},
    budget::Budget,
    debris::{Chip, Debris},
};
pub use flexing::{
    Flex,
    conversion::settle_frames_again,
    modes::{ModalProblem, ModalQuery, Modes, PartShape, Shape as ModeShape},
};
pub use graph::{Connection, Joint, Part, Release, Support};
pub use report::unsolved_warning;
pub use scenario::StructureSection;
pub use structure::{Structure, StructureQuery};

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ConnectionSystems {
    /// Posts the point loads on joints, and the pulls of the springs that are tied to frames.
    Loads,
    /// Solves, checks and breaks.
    Step,
    /// Drops the connections of parts that have fallen off the map.
    Tidy,
}

/// Solves and checks every structure in every tick, and breaks what has failed. It needs the plugins
/// of bodies and terrain.
pub struct ConnectionsPlugin;

impl Plugin for ConnectionsPlugin {
    fn build(&self, app: &mut App) {
        let flex =
            (stepping::step, results::bend, results::remember, results::fixed_tensions.pipe(results::move_riders));
        let solve = (
            networks::refresh,
            budget::assign_turns,
            rating::unload_waived,
            loading::gather,
            solving::solve,
            flex.chain(),
        );
        let check = (
            rating::record,
            capacity::look_up,
            rating::rate,
            damage::accumulate,
            yielding::check,
            cracking::shatter,
            budget::hold_small_pieces,
            budget::charge,
        );
        let fail = (
            impacts::return_blows,
            fracture::break_failed,
            fracture::log_breaks,
            budget::crumble.run_if(budget::fragments_may_have_changed),
        );
        let footings = footings::post.run_if(every(TICKS_PER_WEATHER_STEP));

        app.init_resource::<networks::Networks>()
            .init_resource::<fracture::Fractures>()
            .init_resource::<cracking::Shattered>()
            .save_component::<Part>("parts")
            .save_component::<Joint>("joints")
            .save_component::<Connection>("connections")
            .save_resource::<Breaks>("breaks", Keep::Simulated)
            .save_resource::<Debris>("debris", Keep::Simulated)
            .save_resource::<budget::Spending>("collapse_budget", Keep::Simulated)
            .save_resource_if_used::<growth::Growing>("growing", Keep::Simulated)
            .save_resource_if_used::<growth::Batched>("batched_additions", Keep::Counted)
            .after_restore(networks::forget_all)
            .configure_sets(
                FixedUpdate,
                (
                    ConnectionSystems::Loads.in_set(LoadStage::Applied),
                    ConnectionSystems::Step.in_set(StructureStage::Step),
                    ConnectionSystems::Tidy.in_set(TerrainStage::React).run_if(every(TICKS_PER_SLOW_STEP)),
                ),
            )
            .add_systems(
                FixedUpdate,
                (
                    (
                        conversion::sort_all.run_if(|sorted: Res<conversion::Sorted>| !sorted.0),
                        growth::end_batches,
                        loading::post_point_loads,
                        posting::post,
                    )
                        .chain()
                        .in_set(ConnectionSystems::Loads),
                    (cracking::halve_overloaded, solve.chain(), check.chain(), fail.chain(), footings, debris::fly)
                        .chain()
                        .in_set(ConnectionSystems::Step),
                    groups::drop_dangling
                        .run_if(|terrain: Res<Terrain>| terrain.has_just_lost_bodies())
                        .in_set(ConnectionSystems::Tidy),
                ),
            )
            .add_plugins((limits::plugin, flexing::plugin))
            .inspector(inspector::inspect)
            .report("connections", report::connections)
            .report("connections", budget::solves)
            .report("connections", growth::report)
            .report("debris", debris::report)
            .report("debris", budget::fragments)
            .report("rigid_bodies", report::loose_bodies)
            .report("warnings", budget::warnings)
            .report("timing", report::timing)
            .report("supports", report::supports)
            .report("breaks", report::breaks)
            .report("yields", report::yields)
            .report_headline("connections.count", "connections")
            .report_headline("connections.broken", "broken");
    }
}
