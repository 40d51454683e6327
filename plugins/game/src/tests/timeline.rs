use loadpath_core::{Tick, state::state_hash};
use loadpath_sim::Simulation;

use super::*;

#[test]
fn a_click_on_the_timeline_goes_to_that_moment_of_an_undisturbed_run() {
    let tumbling = yard(
        r#"sources: [(kind: Spring, at: (0, 3), radius: 2, rate: 2)], supports: [(at: (0, 6, 0), kind: Fixed)],
        beams: [(from: (0, 6, 0), to: (8, 6, 0), width: 0.3, depth: 0.3, material: "masonry")]"#,
    );
    let home = Home::new();
    let mut game = home.play(tumbling.clone());
    game.wait_until("ten seconds have passed", |game| game.world().resource::<Tick>().seconds() >= 10.0);
    game.key(KeyCode::Space);
    let timeline = game.place("Timeline");
    let [early, late] = [-25.0, 30.0].map(|aside| {
        game.click_pixel(timeline + aside * Vec2::X);
        let (tick, mut undisturbed) =
            (game.world().resource::<Tick>().0, Simulation::new(tumbling.clone().into()).unwrap());
        undisturbed.step(tick);
        assert_eq!(state_hash(game.world()), state_hash(undisturbed.world()));
        tick
    });
    assert!(2 * early < late, "{early} and {late}");
}
