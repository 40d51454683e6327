//! A program written against the supported Rust interface of Loadpath 0.3.0. It must go on compiling and
//! passing in every later release, so it is never edited: mend the library instead.

use std::{path::Path, time::Duration};

use bevy::{prelude::*, time::TimePlugin};
use loadpath_bodies::{BodiesPlugin, BodySystems};
use loadpath_connections::{ConnectionSystems, ConnectionsPlugin};
use loadpath_core::{CorePlugin, Keep, Phase, SavedState, Tick, input::Invalid, state::state_hash};
use loadpath_diagnostics::{DiagnosticsPlugin, DiagnosticsSystems, Record, Reporting};
use loadpath_fluids::{FluidSystems, FluidsPlugin};
use loadpath_sim::{
    Edit, Origin, Quake, Scenario, Simulation, SimulationPlugins, Spoil, Timed, Upsets, Verdict, Viewpoint, audit,
    goals::{Challenge, Lesson},
    instruments::{Instrument, Kind},
};
use loadpath_terrain::{TerrainPlugin, TerrainSpec, TerrainSystems};
use loadpath_tube_sort::{TubeSortPlugin, TubeSortSystems};
use loadpath_uq::{UqPlugin, UqSystems};

fn rainy_yard() -> Scenario {
    let mut yard = Scenario::default();
    yard.name = "Yard".into();
    (yard.seed, yard.size, yard.resolution, yard.rain) = (7, 64.0, 65, 360.0);
    yard.terrain = TerrainSpec::Flat { material: "bedrock".into() };
    yard.camera = Some(Viewpoint { at: Vec3::splat(9.0), look_at: Vec3::ZERO });
    yard.edits.push(Timed { time: 1.0, edit: Edit::Rain(0.0) });
    yard.instruments.push(Instrument { name: "gauge".into(), kind: Kind::DepthGauge { at: Vec2::ZERO } });
    yard
}

#[test]
fn scenarios_are_listed_read_and_changed() -> Result<(), Invalid> {
    let names: Vec<&'static str> = Scenario::built_in_names();
    assert_eq!(names[0], "island");
    let mut island = Scenario::built_in("island")?;
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("island.ron");
    std::fs::write(&file, Scenario::built_in_text("island")?).unwrap();
    assert_eq!(Scenario::read(&file)?, island);
    assert!(island.can_resize());
    island.resize(128.0)?;
    assert_eq!(island.size, 128.0);

    let lesson: Option<Lesson> = Scenario::built_in("overhang")?.lesson;
    let challenge: Option<Challenge> = Scenario::built_in("gorge")?.challenge;
    let solution: Vec<Edit> = challenge.unwrap().solution;
    assert!(lesson.unwrap().seconds > 0.0 && matches!(solution[0], Edit::Build(_)));

    let error: Invalid = Scenario::built_in("ilsand").unwrap_err();
    assert!(error.0.contains("island") && error.to_string() == error.0);
    let _: Box<dyn std::error::Error> = error.into();
    Ok(())
}

#[test]
fn a_world_is_run_edited_saved_audited_and_replayed() -> Result<(), Invalid> {
    let origin: Origin = rainy_yard().into();
    let mut yard = Simulation::new(origin)?;
    yard.run(1.5);
    yard.edit(Edit::Quake(Quake { peak_g: 0.1, frequency_hz: 2.0, seconds: 5.0, heading_deg: 0.0 }))?;
    yard.step(60);
    assert_eq!(yard.tick(), Tick(240));
    assert!(!yard.world().resource::<Upsets>().is_quiet());
    assert!(yard.edit(Edit::Spoil(Spoil::Particle)).is_err(), "no debris is flying");

    let record: Record = yard.snapshot();
    // One second of 360 mm/h on 65 by 65 cells of a square meter.
    assert!((record["water"]["volume_m3"].as_f64().unwrap() - 0.4225).abs() < 1e-4);
    assert!(yard.report().contains("state_hash"));

    let folder = tempfile::tempdir().unwrap();
    let path: &Path = &folder.path().join("yard");
    assert_eq!(yard.save(path)?["state_hash"], record["state_hash"]);
    let Verdict { intact, replay_matches, findings, .. } = audit(path, true);
    assert_eq!((intact, replay_matches, findings), (true, Some(true), vec![]));

    let (recovered, notice) = Simulation::recover(path)?;
    assert_eq!(notice, None);
    let mut again = Simulation::from_the_start_of(yard.world())?;
    again.step(240);
    for copy in [Simulation::load(path)?, recovered, yard.replay()?, again] {
        assert_eq!(state_hash(copy.world()), state_hash(yard.world()));
    }

    let mut fresh = Simulation::from_origin_of(yard.world())?;
    fresh.frame(Duration::from_millis(105));
    assert_eq!(fresh.world_mut().resource::<Tick>().0, 12);
    Ok(())
}

#[derive(Resource, Default, serde::Serialize, serde::Deserialize)]
struct Visits(u64);

fn visit(world: &mut World) {
    world.resource_mut::<Visits>().0 += 1;
}

#[test]
fn an_outside_plugin_joins_every_phase_by_the_public_sets() -> Result<(), Invalid> {
    let mut app = App::new();
    app.add_plugins((TimePlugin, SimulationPlugins))
        .save_resource::<Visits>("visits", Keep::Simulated)
        .report("visits", |world| world.resource::<Visits>().0.into())
        .report_time_loss(|_| None)
        .add_systems(
            FixedUpdate,
            (
                visit.in_set(Phase::Control).after(BodySystems::ClearLoads).after(TubeSortSystems::Control),
                visit.in_set(Phase::Loads).before(ConnectionSystems::Loads),
                visit.in_set(Phase::Loads).after(TerrainSystems::Loads).before(FluidSystems::Loads),
                visit.in_set(Phase::RigidBodies).after(BodySystems::Step),
                visit.in_set(Phase::Connections).after(ConnectionSystems::Step),
                visit.in_set(Phase::Fluids).after(TerrainSystems::FindWalls).after(FluidSystems::Step),
                visit.in_set(Phase::Terrain).after(TerrainSystems::Step).after(ConnectionSystems::Tidy),
                visit.in_set(Phase::Scoring).before(TubeSortSystems::Scoring),
                visit.in_set(Phase::Studies).before(UqSystems::Probe),
                visit.in_set(Phase::Diagnostics).before(DiagnosticsSystems::Log),
            ),
        );
    let added = [
        app.is_plugin_added::<CorePlugin>(),
        app.is_plugin_added::<DiagnosticsPlugin>(),
        app.is_plugin_added::<UqPlugin>(),
        app.is_plugin_added::<BodiesPlugin>(),
        app.is_plugin_added::<TerrainPlugin>(),
        app.is_plugin_added::<FluidsPlugin>(),
        app.is_plugin_added::<ConnectionsPlugin>(),
        app.is_plugin_added::<TubeSortPlugin>(),
    ];
    assert_eq!(added, [true; 8]);
    let _ = (
        CorePlugin,
        DiagnosticsPlugin,
        UqPlugin,
        BodiesPlugin,
        TerrainPlugin,
        FluidsPlugin,
        ConnectionsPlugin,
        TubeSortPlugin,
    );

    Simulation::new(rainy_yard().into())?.hand_over(app.world_mut())?;
    (0..3).for_each(|_| app.world_mut().run_schedule(FixedUpdate));
    assert_eq!(loadpath_diagnostics::snapshot(app.world())["visits"], 30);
    Ok(())
}
