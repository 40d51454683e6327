//! The level editor: its panel beside the world, the tools that mark its site and its hazards, and writing its file.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use loadpath_core::{
    Materials,
    input::{Invalid, parse_ron},
};
use loadpath_sim::{Edit, Scenario, goals::LevelDraft};
use loadpath_terrain::Terrain;
use loadpath_village::Village;

use super::{
    challenge::draw_site,
    editor_form::{Asked, Form},
    library::Librarian,
    making::viewpoint,
};
use crate::{
    base::{Act, Frame, Outcome, Pace, Page, Screen, ServeRequests, SidePanel, WorldReplaced},
    camera::Eye,
    panels::instruments::Surface,
    session::{OpenWorld, open},
    tools::{
        self, Gesture, Preview, RegisterTool, Tool, Toolbox,
        kit::{Target, Usage},
    },
    ui::{Cards, Layout},
};

const PANEL: SidePanel = SidePanel::named("Level editor");
const SITE: Tool = Tool::new("Site", "Drag from corner to corner of where the player may build.")
    .used_by(Usage::Drag)
    .aimed_at(Target::Land)
    .previewing(Preview::Nothing);
const SPOT: Tool = Tool::new("Spot", "Click where it is to come from.").aimed_at(Target::Land);
const SPOT_INK: Color = Color::srgb(1.0, 0.4, 0.2);

/// Small, so that a level's tests and studies are quick.
pub(super) const BLANK_GROUNDS: [(&str, &str); 4] = [
    ("A meadow", r#"terrain: Flat(material: "rooted soil"), edges: (all: Open)"#),
    (
        "A hillside",
        r#"terrain: Slope(material: "rooted soil", angle: 28, height: 12, soil_depth: 1.2), edges: (all: Open)"#,
    ),
    ("A valley", "terrain: Valley"),
    (
        "A shore",
        r#"terrain: Slope(material: "rooted soil", angle: 7, height: 3.5, soil_depth: 2), edges: (all: Ocean),
        pools: [(at: (0, 20), level: 1)], strokes: [(through: [(-32, 14), (32, 14)], radius: 26, brush: Paint("sand"))]"#,
    ),
];

/// On new ground with these fields of a scenario, or else on this world.
#[derive(Message)]
pub(super) struct OpenEditor(pub Option<&'static str>);

#[derive(Resource, Default)]
struct Editing {
    draft: Option<LevelDraft>,
    /// The hazard that the Spot tool moves.
    spotting: usize,
}

/// With whether to play it at once.
#[derive(Message)]
struct SaveLevel(bool);

pub(super) fn plugin(app: &mut App) {
    app.add_tool(SITE)
        .preview(mark_site)
        .on_use((|mut toolbox: ResMut<Toolbox>| toolbox.pick(tools::LOOK)).after(mark_site));
    app.add_tool(SPOT).on_use(move_hazard);
    app.init_resource::<Editing>()
        .add_message::<SaveLevel>()
        .add_request(Act::Session, open_editor)
        .add_observer(close)
        .add_systems(
            Update,
            (outline, compose.pipe(save).run_if(on_message::<SaveLevel>)).in_set(Frame::Follow).run_if(in_state(PANEL)),
        )
        .add_systems(EguiPrimaryContextPass, draw.in_set(Cards::Panel).run_if(in_state(PANEL)));
}

/// A draft belongs to its world. It outlasts the panel, so that Escape loses nothing.
fn close(
    _: On<WorldReplaced>,
    mut editing: ResMut<Editing>,
    panel: Res<State<SidePanel>>,
    mut next: ResMut<NextState<SidePanel>>,
) {
    editing.draft = None;
    if *panel.get() == PANEL {
        next.set(SidePanel::NONE);
    }
}

fn open_editor(world: &mut World, OpenEditor(ground): OpenEditor) -> Outcome {
    if let Some(fields) = ground {
        let scenario: Scenario = parse_ron(&format!(r#"(name: "New level", size: 64, resolution: 65, {fields})"#))?;
        open(world, OpenWorld::new(scenario.into()))?;
        world.resource_mut::<Toolbox>().pick(tools::HOUSES);
    }
    let fresh = LevelDraft::of(world);
    world.resource_mut::<Editing>().draft.get_or_insert(fresh);
    world.resource_mut::<Pace>().paused = true;
    world.resource_mut::<NextState<SidePanel>>().set(PANEL);
    world.resource_mut::<NextState<Screen>>().set(Screen::Playing);
    world.resource_mut::<NextState<Page>>().set(Page::NONE);
    Ok(None)
}

fn mark_site(gesture: Res<Gesture>, mut editing: ResMut<Editing>, terrain: Res<Terrain>) {
    if let (Some(draft), Some(start), Some(aim)) = (&mut editing.draft, gesture.start, gesture.aim) {
        let reach = (0.5 * terrain.size_m()).floor();
        let [from, to] = [start, aim].map(|aim| aim.point.xz().round().clamp(-reach, reach));
        draft.challenge.site = (from.min(to), from.max(to));
    }
}

/// Where a hazard comes from, if it has a place.
pub(super) fn spot_of(edit: &mut Edit) -> Option<&mut Vec2> {
    match edit {
        Edit::Eruption(eruption) => Some(&mut eruption.at),
        Edit::AddSource(source) => Some(&mut source.at),
        _ => None,
    }
}

fn move_hazard(gesture: Res<Gesture>, editing: ResMut<Editing>, mut toolbox: ResMut<Toolbox>) {
    let Editing { draft, spotting } = editing.into_inner();
    let spot = draft.as_mut().and_then(|draft| spot_of(&mut draft.hazards.get_mut(*spotting)?.edit));
    if let Some((spot, aim)) = spot.zip(gesture.aim) {
        *spot = aim.point.xz();
        toolbox.pick(tools::LOOK);
    }
}

fn outline(mut gizmos: Gizmos, mut editing: ResMut<Editing>, surface: Surface) {
    let Some(draft) = &mut editing.draft else { return };
    draw_site(&mut gizmos, &surface, draft.challenge.site);
    for &mut at in draft.hazards.iter_mut().filter_map(|timed| spot_of(&mut timed.edit)) {
        gizmos.linestrip(
            surface.drape(&[Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y, Vec2::X].map(|way| at + 2.0 * way)),
            SPOT_INK,
        );
    }
}

fn compose(
    world: &World,
    editing: Res<Editing>,
    eye: Eye,
    mut asked: MessageReader<SaveLevel>,
) -> Option<(Result<String, Invalid>, bool)> {
    let camera =
        if eye.side_view().is_some() { eye.viewpoint() } else { viewpoint(&eye.transform(), world.resource()) };
    Some((editing.draft.as_ref()?.write(world, Some(camera)), asked.read().last()?.0))
}

fn save(
    In(level): In<Option<(Result<String, Invalid>, bool)>>,
    editing: Res<Editing>,
    mut librarian: Librarian,
    mut opens: MessageWriter<OpenWorld>,
) {
    let Some(((text, plays), draft)) = level.zip(editing.draft.as_ref()) else { return };
    let scenario = text.as_ref().ok().and_then(|text| parse_ron::<Scenario>(text).ok());
    if librarian.replace_level(&draft.name, text) && plays {
        opens.write_batch(scenario.map(|scenario| OpenWorld::new(scenario.into())));
    }
}

fn draw(
    mut layout: ResMut<Layout>,
    editing: ResMut<Editing>,
    (village, materials): (Res<Village>, Res<Materials>),
    mut toolbox: ResMut<Toolbox>,
    mut saves: MessageWriter<SaveLevel>,
) {
    let Editing { draft: Some(draft), spotting } = editing.into_inner() else { return };
    match layout.side("level editor", |ui| Form { draft, village: &village, materials: &materials }.show(ui)) {
        Some(Asked::Site) => toolbox.pick(SITE),
        Some(Asked::Tool(tool)) => toolbox.pick(tool),
        Some(Asked::Spot(hazard)) => {
            *spotting = hazard;
            toolbox.pick(SPOT);
        }
        Some(Asked::Save { plays }) => _ = saves.write(SaveLevel(plays)),
        None => {}
    }
}
